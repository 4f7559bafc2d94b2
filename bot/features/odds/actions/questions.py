"""Questions about odds, with nothing in them that the caller may not know. Workers answer them."""

from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import rules_here, system_here
from bot.features.fight.actions.access import sight_here
from bot.features.lineups import actions as lineups
from bot.features.odds.actions.fighters import Fighter, fighter_names, find_fighters, from_round_one, of_sheet
from bot.features.rolling.actions import macros
from bot.features.sheets.actions.characters import led_members
from rules.bestiary import Monster
from rules.dice.notation import parse, uses_names
from rules.dice.tree import Parsed
from rules.encounter import roster
from rules.encounter.draft import Draft
from rules.encounter.naming import free_names
from rules.encounter.state import MAX_COMBATANTS, Combatant, Fight, Order, Side
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import OPEN_NUMBERS, HouseRules
from rules.lineups import Squad, names_only, read_lineup
from rules.names import find, name_key
from rules.odds.attack import Attack


class DiceQuestion(Struct, frozen=True):
    parsed: Parsed
    seed: int


class DuelQuestion(Struct, frozen=True):
    rules: HouseRules
    first: Combatant
    second: Combatant
    foes: int


class FightQuestion(Struct, frozen=True):
    fight: Fight
    seed: int
    most_risk: float | None  # Also asks how many monsters the party can take.
    revealed: int = 0  # Hidden combatants that are counted in.


def dice(ctx: Context, text: str) -> DiceQuestion:
    return DiceQuestion(parse(text, macros.meanings(ctx) if uses_names(text) else None), _seed(ctx))


def attack(
    ctx: Context,
    attacker: str,
    defender: str,
    wounds: int | None,
    hp: int | None,
    weapon: str | None,
    distance: str,
    bonus: int,
    advantage: tuple[bool, bool],
) -> Attack:
    striker, struck = find_fighters(ctx, [(attacker, "Attacker"), (defender, "Defender")])
    actor, fight = striker.creature, striker.fight
    held = actor.weapon if weapon is None else find(weapon, actor.stats.named_choices, "weapon")
    order = Order(
        struck.creature.id, held, distance, bonus, advantage=GAMES[actor.system].advantage(*advantage)
    )
    target = _hurt(_at_next_blow(struck), wounds, hp)
    in_slot = fight is not None and fight.is_up(actor)
    return Attack(rules_here(ctx), _at_next_blow(striker), target, order, in_slot)


def weapon_names(ctx: Context, attacker: str | None) -> list[str]:
    return list(find_fighters(ctx, [(attacker or "", "")])[0].creature.stats.named_choices)


def duel(
    ctx: Context, first: str, second: str, wounds: int | None, hp: int | None, foes: int
) -> DuelQuestion:
    ours, theirs = find_fighters(ctx, [(first, "First"), (second, "Second")])
    pair = _hurt(from_round_one(ours), wounds, hp), _hurt(from_round_one(theirs), None, None)
    return DuelQuestion(rules_here(ctx), *pair, foes)


def encounter(
    ctx: Context, prepared: str | None, monsters: str | None, party: str | None, risk: float | None
) -> FightQuestion:
    most_risk = None if risk is None else risk / 100
    if prepared is not None and monsters is not None:
        raise Refusal("Give a prepared fight or monsters, not both.")
    if prepared is not None:
        lineup = lineups.find_lineup(ctx, prepared)
        heroes = _party(ctx, party, lineup.system)
        fight = _planned(ctx, lineup.name, heroes, lineups.monsters_of(ctx, lineup))
    elif monsters is not None:
        heroes = _party(ctx, party, None)
        found = lineups.read_monsters(ctx, heroes[0][1].creature.system, monsters)
        title = ", ".join(f"{squad.count or squad.bounds[0]} × {each.name}" for squad, each in found)
        fight = _planned(ctx, title, heroes, found)
    elif party is not None:
        raise Refusal("A party needs foes. Give monsters, such as 8 kobolds, or a prepared fight.")
    else:
        return _current(ctx, most_risk)
    return FightQuestion(fight, _seed(ctx), most_risk)


def _current(ctx: Context, most_risk: float | None) -> FightQuestion:
    if not (sight := sight_here(ctx)):
        raise Refusal(
            "There is no fight in this channel. Give monsters, such as 8 kobolds, or a prepared fight."
        )
    if not (sight.is_gm or OPEN_NUMBERS.of(sight.fight.rules)):
        raise Refusal("A forecast rests on the monsters' numbers, so only this fight's GM can ask for one.")
    draft = Draft(sight.fight, GAMES, ctx.dice)
    if hidden := [c for c in draft.combatants.values() if c.hidden and c.in_action]:
        roster.edit(draft, hidden, roster.Edit(hidden=False))
    return FightQuestion(draft.fight, _seed(ctx), most_risk, len(hidden))


def _party(ctx: Context, typed: str | None, system: str | None) -> list[tuple[int, Fighter]]:
    """Unless it is typed, the party of the caller's fight here, or else the one that they are GM of."""
    if typed is not None:
        known = set(map(name_key, fighter_names(ctx)))
        with names_only(typed):
            squads = read_lineup(typed, known)
            if any(isinstance(squad.count, str) or squad.hit_points for squad in squads):
                raise Refusal("A party takes plain counts and names, such as 4 dwarves.")
            counts, names = [squad.bounds[0] for squad in squads], [squad.name for squad in squads]
            _check_count(sum(counts))
            fighters = find_fighters(ctx, [(name, "Hero") for name in names], system)
        if fallen := next((each.creature for each in fighters if each.creature.felled), None):
            raise Refusal(f"{fallen.name} is {fallen.state}, and cannot fight. Leave them out.")
        return list(zip(counts, fighters, strict=True))
    sight = sight_here(ctx)
    fighting = sight.fight.standing("party") if sight and sight.is_gm else []
    in_fight = [Fighter(member, sight.fight) for member in fighting if sight]
    led = [each for sheet in led_members(ctx) if not (each := of_sheet(ctx.tx, sheet)).creature.felled]
    for key in [system] if system else [system_here(ctx), *GAMES]:
        for members in (in_fight, led):
            if chosen := [(1, member) for member in members if member.creature.system == key]:
                return chosen
    game = f" for {GAMES[system].title}" if system else ""
    raise Refusal(
        f"You have no standing party{game} in this channel. Characters who join your fights are one. "
        "Or give party, such as 4 dwarves."
    )


def _planned(
    ctx: Context, name: str, party: list[tuple[int, Fighter]], monsters: list[tuple[Squad, Monster]]
) -> Fight:
    entries: list[tuple[int, Combatant, Side]] = [(n, from_round_one(each), "party") for n, each in party]
    entries += [
        (len(list(alike)), replace(each.creature(), stats=stats), "monsters")
        for squad, each in monsters
        for stats, alike in groupby(squad.copies(each, None))
    ]
    _check_count(sum(count for count, _, _ in entries))
    cast: dict[int, Combatant] = {}
    for count, model, side in entries:
        for copy in free_names(model.name, count, cast.values()):
            id_ = len(cast) + 1
            cast[id_] = replace(model, id=id_, name=copy, side=side, absence=None)
    return Fight(name, party[0][1].creature.system, (ctx.user_id,), rules_here(ctx), combatants=cast)


def _check_count(count: int) -> None:
    if count > MAX_COMBATANTS:
        raise Refusal(f"That is {count} combatants, and a fight holds {MAX_COMBATANTS}. Use fewer.")


def _hurt(creature: Combatant, wounds: int | None, hp: int | None) -> Combatant:
    if (wounds, hp) != (None, None):
        creature = replace(GAMES[creature.system].amend(creature, None, wounds, hp), opening=None)
    if creature.felled:
        raise Refusal(f"{creature.name} is already {creature.state}. Pick one who is standing.")
    return creature


def _at_next_blow(fighter: Fighter) -> Combatant:
    """Between rounds, without the effects that the next round will end."""
    fight = fighter.fight
    return fighter.creature.in_round(fight.round_to_play) if fight else fighter.creature


def _seed(ctx: Context) -> int:
    """Workers roll dice of their own, since the live ones serve one thread."""
    return int.from_bytes(bytes(ctx.dice.faces(255, 8)))
