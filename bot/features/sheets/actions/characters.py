"""Which characters a caller can reach, and how each stands now."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TypeVar

from msgspec import Struct

from bot.context import Context
from bot.features.channel import chosen_system
from bot.store import encounters, parties, sheets
from bot.store.encounters import Encounter
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules.encounter.naming import numbered
from rules.encounter.repertoire import Book
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.names import find, find_listed, name_key

NO_CHARACTER = (
    "You have no character in this server. Roll one with /sheet roll, or type one with /sheet create."
)
RAISING = "Their GM, or their player if they are in no party, can use /heal revive with raise_dead."
JOINING = "A player's character is in your party once it has joined that, or one of your fights here."
PARTY = "party"

T = TypeVar("T")


class SheetStatus(Struct, frozen=True):
    sheet: Sheet
    creature: Combatant  # During a fight, that fight's combatant.
    encounter: Encounter | None
    book: Book | None = None  # What its spells' names mean at its table, where that has been looked up.


def own_sheet(ctx: Context, name: str | None = None) -> Sheet:
    """With no name, the one that is playing here."""
    theirs = sheets.owned_by(ctx)
    if not theirs:
        raise Refusal(NO_CHARACTER)
    return _playing(ctx, theirs) if name is None else find(name, by_name(theirs), "character of yours")


def playing_here(ctx: Context) -> Sheet | None:
    """The character that a command means when it names none, if the caller has any."""
    theirs = sheets.owned_by(ctx)
    return _playing(ctx, theirs) if theirs else None


def _playing(ctx: Context, theirs: list[Sheet]) -> Sheet:
    """The one in this fight, else a living one of the channel's game, else the active one."""
    active = theirs[0]
    if len(theirs) == 1:
        return active
    here = encounters.live(ctx.tx, ctx.channel_id)
    fighting = {c.character_id: c for c in here.fight.combatants.values()} if here else {}
    system = chosen_system(ctx) or active.system
    joined = {id_ for party in parties.here(ctx, with_solo=True) for id_ in party.member_ids}

    def unlikeliness(sheet: Sheet) -> tuple[bool, ...]:
        return (
            sheet.id not in fighting,
            sheet.encounter_id is not None,
            not sheet.active,
            sheet.id not in joined,
        )

    living = [s for s in theirs if s.system == system and fighting.get(s.id, s.creature).state != "dead"]
    return min(living or [s for s in theirs if s.id in fighting] or [active], key=unlikeliness)


def own_names(ctx: Context) -> list[str]:
    return [sheet.name for sheet in sheets.owned_by(ctx)]


def led_members(ctx: Context) -> list[Sheet]:
    """The characters that the caller is GM of, in this channel."""
    return parties.members(ctx.tx, *(party for party in parties.here(ctx) if ctx.user_id in party.gm_ids))


def commanded(ctx: Context) -> dict[str, Sheet]:
    """By name: the caller's own characters, then the party that they lead and retainers that they run."""
    here = parties.here(ctx)
    led_ids = {id_ for party in here if ctx.user_id in party.gm_ids for id_ in party.member_ids}
    others = [s for s in parties.members(ctx.tx, *here) if s.id in led_ids or s.player_id == ctx.user_id]
    return by_name([*sheets.owned_by(ctx), *others])


def commanded_sheet(ctx: Context, name: str | None = None) -> Sheet:
    if name is None:
        return own_sheet(ctx)
    return find(name, commanded(ctx), "character of yours, or in your party here,", JOINING)


def check_not_delving_solo(tx: Tx, sheet: Sheet) -> None:
    if parties.is_delving_solo(tx, sheet.id):
        raise Refusal(parties.ON_A_SOLO_DELVE.format(sheet.name))


def by_name(found: Iterable[Sheet]) -> dict[str, Sheet]:
    """Two players may have picked one name, so later ones are numbered."""
    named: dict[str, Sheet] = {}
    taken: set[str] = set()
    for sheet in {sheet.id: sheet for sheet in found}.values():
        name, number = sheet.name, 1
        while name_key(name) in taken:
            number += 1
            name = numbered(sheet.name, number)
        taken.add(name_key(name))
        named[name] = sheet
    return named


def find_members(typed: str, named: Mapping[str, T], groups: Mapping[str, T], what: str) -> list[T]:
    """Gives what each name or group in a list stands for. A refusal says how one joins a party."""
    by_prefix = partial(find, named={**groups, **named}, what=what, way_out=JOINING)
    return find_listed(typed, named, groups, by_prefix) or [by_prefix(typed)]


def listed_sheets(typed: str, named: Mapping[str, Sheet], party: list[Sheet], what: str) -> list[Sheet]:
    """Each once, however often the list names it."""
    singly = {name: [sheet] for name, sheet in named.items()}
    found = find_members(typed, singly, {PARTY: party} if party else {}, what)
    return list({sheet.id: sheet for entry in found for sheet in entry}.values())


def status_of(tx: Tx, sheet: Sheet) -> SheetStatus:
    encounter = encounters.running(tx, sheet.encounter_id) if sheet.encounter_id else None
    if encounter is None:
        return SheetStatus(sheet, sheet.creature, None)
    combatant = next(c for c in encounter.fight.combatants.values() if c.character_id == sheet.id)
    return SheetStatus(sheet, combatant, encounter)
