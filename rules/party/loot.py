"""The purse, its split, and what members are given or use up."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.encounter.ending import read_shares, share_of
from rules.encounter.game import SILVER_IN_GOLD, Game
from rules.encounter.state import Combatant
from rules.encounter.stats import Stats
from rules.errors import Refusal
from rules.party.draft import PartyDraft
from rules.party.gear import GOLD, SILVER, Item, count_of
from rules.party.state import MAX_COINS, MAX_ITEMS, Purse
from rules.powers.power import Potions
from rules.powers.reading import MAX_SPELLS, read_special

_ARMS = re.compile(
    r"(?i)\+[1-9]|\b(?:armou?r|mail|plate|leather|shield|sword|axe|mace|spear|dagger|bow|sling)"
)


def purse_text(purse: Purse) -> str:
    parts = [f"{count:,} {coin}" for count, coin in ((purse.gold, GOLD), (purse.silver, SILVER)) if count]
    if purse.valuables:
        gold, silver = divmod(purse.valuables, SILVER_IN_GOLD)
        parts.append(f"gems and jewelry worth {f'{purse.valuables:,} sp' if silver else f'{gold:,} gp'}")
    return ", ".join([*parts, *purse.items]) or "nothing"


def worth(purse: Purse) -> int:
    """Gives what its money comes to, in silver."""
    return purse.gold * SILVER_IN_GOLD + purse.silver + purse.valuables


def add_to_purse(party: PartyDraft, loot: Purse) -> None:
    """Coins that are negative are spent, and the purse makes change."""
    purse = party.state.purse
    gold, silver = purse.gold + loot.gold, purse.silver + loot.silver
    if gold * SILVER_IN_GOLD + silver < 0:
        raise Refusal(f"The purse has only {purse_text(Purse(purse.gold, purse.silver))} in coin.")
    changed = -gold if gold < 0 else min(silver // SILVER_IN_GOLD, 0)  # Gold gained for silver.
    purse = Purse(
        gold + changed,
        silver - changed * SILVER_IN_GOLD,
        purse.valuables + loot.valuables,
        purse.items + loot.items,
    )
    if max(purse.gold, purse.silver, purse.valuables) > MAX_COINS or len(purse.items) > MAX_ITEMS:
        raise Refusal(
            f"A purse holds {MAX_COINS:,} of each coin and {MAX_ITEMS} items. Share some out first."
        )
    party.set(purse=purse)
    spent = Purse(max(-loot.gold, 0), max(-loot.silver, 0))
    gained = replace(loot, gold=max(loot.gold, 0), silver=max(loot.silver, 0))
    for verb, part in (("Into the purse", gained), ("Spent", spent)):
        if part != Purse():
            party.tell("💰", f"{verb}: {purse_text(part)}.")


def split(party: PartyDraft, shares: str) -> None:
    """Sells the gems, and gives each share its coin and XP. What will not divide stays in the purse."""
    purse, living = party.state.purse, party.living
    weights = {member.id: share_of(member) for member in living} | read_shares(shares, living)
    if not (whole := sum(weights.values())):
        raise Refusal("No one alive in the party has a share.")
    if not purse.has_money:
        raise Refusal("The purse has no coin to split. Take a hoard, or add to it with /party loot.")
    sold = party.creatures.game.in_coin(purse.valuables, party.rules)
    gold, silver = purse.gold + sold[0], purse.silver + sold[1]
    left = Purse(gold, silver, 0, purse.items)
    party.tell("💰", f"The split, of {purse_text(Purse(gold, silver))}:")
    for member in living:
        share = Purse(int(gold * weights[member.id] / whole), int(silver * weights[member.id] / whole))
        if share.has_money:
            left = replace(left, gold=left.gold - share.gold, silver=left.silver - share.silver)
            _pay(party, member, share)
    if (left.gold, left.silver) == (gold, silver):
        raise Refusal(f"{purse_text(Purse(gold, silver))} is too little to give anyone a coin.")
    party.set(purse=left)


def _pay(party: PartyDraft, member: Combatant, share: Purse) -> None:
    game, before = party.creatures.games[member.system], party.xp[member.id]
    for coin, count in ((GOLD, share.gold), (SILVER, share.silver)):
        if count:
            party.carry(member, Item(coin, coin, count))
    party.xp[member.id] += (xp := game.loot_xp(worth(share), party.rules))
    reward = game.xp_reward(member.stats, before, before + xp)
    party.tell("", f"{member.name}: {purse_text(share)}, +{xp:,} XP" + f", {reward}" * bool(reward))


def give_item(party: PartyDraft, name: str, member: Combatant) -> None:
    """Takes it from the purse. A potion or a plain bonus goes into the stat line, where it works."""
    items = list(party.state.purse.items)
    items.remove(name)
    party.set(purse=replace(party.state.purse, items=tuple(items)))
    party.tell("🎁", f"{member.name} takes the {name}.")
    change_gear(party, member, [Item(name.lower(), name, 1)])


def change_gear(party: PartyDraft, member: Combatant, changes: Sequence[Item]) -> None:
    """A potion or a plain bonus comes and goes in the stat line too."""
    game, unchanged = party.creatures.games[member.system], []
    for item in changes:
        member = party.creatures.combatants[member.id]
        if _change_potions(party, member, item):
            continue
        _make_change(party, member, item)
        party.carry(member, item)
        if equipped := game.equip(member.stats, item.name, item.count > 0):
            _restat(party, game, member, equipped)
            party.tell("", f"Now {party.creatures.combatants[member.id].stats.line}")
        elif _ARMS.search(item.name):
            unchanged.append(item.name)
    if unchanged:
        party.tell("", f"The stat line is as it was. /sheet edit changes it for {', '.join(unchanged)}.")


def _make_change(party: PartyDraft, member: Combatant, spent: Item) -> None:
    gear = party.gear[member.id]
    short = -spent.count - (count_of(gear, SILVER) or 0) if spent.key == SILVER else 0
    if 0 < (gold := -(-short // SILVER_IN_GOLD)) <= (count_of(gear, GOLD) or 0):
        party.carry(member, Item(GOLD, GOLD, -gold))
        party.carry(member, Item(SILVER, SILVER, gold * SILVER_IN_GOLD))


def _change_potions(party: PartyDraft, member: Combatant, item: Item) -> bool:
    """Says whether it is a potion. Those that have been drunk leave the line at the same time."""
    if not isinstance(potions := read_special(item.name), Potions):
        return False
    member = without_empties(party.creatures.games[member.system], member)
    left = Counter(member.stats.specials.potions)
    left[name := potions.names[0]] += item.count * len(potions.names)
    if left[name] < 0:
        raise Refusal(f"{member.name} has {member.stats.specials.potions.count(name)} of {name}.")
    if left.total() > MAX_SPELLS:
        raise Refusal(f"{member.name} can have {MAX_SPELLS} potions, and that would be {left.total()}.")
    stats = replace(member.stats, specials=replace(member.stats.specials, potions=tuple(left.elements())))
    _restat(party, party.creatures.games[member.system], member, stats)
    party.creatures.update(member.id, spent=member.spent)
    return True


def without_empties(game: Game, creature: Combatant) -> Combatant:
    """Takes the potions that it has drunk out of its stat line."""
    specials = creature.stats.specials
    if not any(name in specials.potions for name in creature.spent):
        return creature
    left = tuple((Counter(specials.potions) - Counter(creature.spent)).elements())
    stats = game.reader.rewrite(replace(creature.stats, specials=replace(specials, potions=left)))
    return replace(
        creature, stats=stats, spent=tuple(name for name in creature.spent if name not in specials.potions)
    )


def _restat(party: PartyDraft, game: Game, member: Combatant, stats: Stats) -> None:
    if member.id in party.busy:
        raise Refusal(f"{member.name} is in a fight, and that changes their stat line. Wait for its end.")
    party.creatures.update(member.id, stats=game.reader.rewrite(stats))
