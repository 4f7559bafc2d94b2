"""The two ends of a solo delve: setting out, and coming home or not."""

from contextlib import suppress

from rules.encounter.actions import Death, Rest
from rules.encounter.perform import perform
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.party import clock, loot
from rules.party.draft import PartyDraft
from rules.party.gear import GOLD, OIL, SILVER, TORCH, Item, changed, count_of
from rules.party.state import Crawl, Delve, Purse
from rules.powers.conditions import condition_named
from rules.solo.travel import crawl_of, is_outside, relight
from rules.text import counted

FULL_STOCK = {TORCH: 6, OIL: 2}
ROOMS_TO_A_STAIR = 4  # On each level above the one where a delve begins.
DAYS_IN_TOWN = 1000  # As many as anyone needs.


def set_out(party: PartyDraft, system: str, level: int) -> None:
    crawl = Crawl(ways=(*[ROOMS_TO_A_STAIR] * (level - 1), 0), deepest=level)
    party.set(delve=Delve(system, level, crawl=crawl))
    party.tell("🗝️", "A stair goes down under the hill. No one is GM: I deal the rooms and run the monsters.")


def equip(party: PartyDraft, member: Combatant) -> None:
    """The town makes up the torches and the oil of one who keeps count of them."""
    for fuel, full in FULL_STOCK.items():
        if (count := count_of(party.gear[member.id], fuel)) is not None and count < full:
            with suppress(Refusal):  # Their list is full.
                party.carry(member, Item(fuel, fuel, full - count))
    relight(party)


def come_home(party: PartyDraft) -> None:
    """The loot is shared out, and only now becomes XP. Then they rest until they are whole."""
    deeds = f"Daylight! {_deeds(party).capitalize()}."
    party.tell("🌤️", "The dungeon can wait." if is_outside(party.delve) else deeds)
    _share_out(party)
    _mourn(party)
    if any(member.health.is_hurt or member.felled or member.spent for member in party.living):
        party.tell("🛏️", "In town, you rest until you are whole.")
    events, ids = party.creatures.events, [member.id for member in party.living]
    told = len(events)
    perform(party.creatures, Rest(DAYS_IN_TOWN), ids)
    del events[told:]
    for member in filter(is_lost, party.living):
        party.tell("🗿", f"{member.name} is still {member.helpless}, and rest will not mend that.")
    party.set(delve=None)


def _share_out(party: PartyDraft) -> None:
    """One whose gear has no room to list the coin still has its XP."""
    kept, most = {}, loot.worth(party.state.purse)
    for member in party.living if party.state.purse.has_money else ():
        try:
            changed(changed(party.gear[member.id], Item(GOLD, GOLD, most)), Item(SILVER, SILVER, most))
        except Refusal:
            kept[member.id], party.gear[member.id] = party.gear[member.id], ""
            party.tell("🎒", f"{member.name}'s gear is too long a list to take the coin.")
    with suppress(Refusal):  # There is none, or too little to share.
        loot.split(party, "")
    party.gear |= kept


def is_lost(member: Combatant) -> bool:
    """Says whether it is dead, or helpless beyond what rest can mend."""
    return member.state == "dead" or any(each.helpless and each.outlasts_rest for each in member.conditions)


def end_if_lost(party: PartyDraft, cause: str) -> None:
    """If no one will ever stand again, all perish. With no player's character alive, it is over."""
    if not any(map(_will_stand, party.living)) and party.living:
        perform(party.creatures, Death(), [member.id for member in party.living], cause="With no one to help")
    if not any(member.is_players_own for member in party.living):
        for member in party.creatures.combatants.values():
            if member.is_players_own:
                party.tell("🪦", f"Here lies {member.name}, lost to {cause} on level {party.delve.level}.")
        keeps = f" The dungeon keeps {loot.purse_text(party.state.purse)}." * (party.state.purse != Purse())
        party.tell("", f"That was {_deeds(party)}.{keeps}")
        party.set(delve=None)


def _will_stand(member: Combatant) -> bool:
    is_timed = all(effect.turns for effect in member.effects if condition_named(effect.name).helpless)
    return member.state == "standing" and is_timed


def _mourn(party: PartyDraft) -> None:
    if dead := [member.name for member in party.creatures.combatants.values() if member.state == "dead"]:
        party.tell("🪦", f"Left below: {', '.join(dead)}.")


def _deeds(party: PartyDraft) -> str:
    crawl = crawl_of(party)
    deepest = f", as deep as level {crawl.deepest}," * (crawl.deepest > 1)
    time = clock.time_text(party.delve.turn - 1)
    return f"{counted(crawl.rooms, 'room')}{deepest} and {counted(crawl.beaten, 'monster')} beaten, in {time}"
