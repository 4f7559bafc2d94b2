"""A player's characters."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.sheet_sync import carried_home
from bot.features.powers.actions.book import book_of_fight, book_of_sheet
from bot.features.sheets.actions.characters import (
    NO_CHARACTER,
    PARTY,
    RAISING,
    SheetStatus,
    by_name,
    check_not_delving_solo,
    commanded,
    commanded_sheet,
    led_members,
    listed_sheets,
    own_sheet,
    status_of,
)
from bot.store import parties, sheets
from bot.store.sheets import Sheet
from rules.character import (
    MAX_CHARACTERS,
    MAX_XP,
    Character,
    FiledEffect,
    creature_of,
    filed_health,
    tidy_character,
)
from rules.errors import Refusal
from rules.files.kinds import CHARACTERS, Identity
from rules.games.registry import GAMES
from rules.names import name_key
from rules.party.loot import without_empties
from rules.skills import write_skills
from rules.stat_lines import read_stats

XpMode = Literal["add", "share", "set"]


class Awarded(Struct, frozen=True):
    sheet: Sheet
    xp_before: int


class Overwritten(Struct, frozen=True):
    """A change that an import made to a sheet, and a GM who is to be told of it."""

    old: Sheet
    new: Sheet
    channel_id: int
    gm_id: int


class SideEffects(Struct, frozen=True):
    warnings: Sequence[str] = ()
    overwritten: Sequence[Overwritten] = ()


def create(
    ctx: Context, name: str, stats: str, skills: str = "", system: str = "", gear: str | None = None
) -> Sheet:
    character = tidy_character(Character(name, stats, system, skills, load=gear))
    theirs = sheets.owned_by(ctx)
    _check_name_is_free(character.name, theirs)
    if len(theirs) >= MAX_CHARACTERS:
        raise Refusal(
            f"You have {MAX_CHARACTERS} characters here, which is the limit. /sheet delete one first."
        )
    return sheets.create(ctx.tx, replace(_written(ctx, character, None), active=not theirs))


def show(ctx: Context, name: str | int | None) -> SheetStatus:
    if not isinstance(name, int):
        sheet = commanded_sheet(ctx, name)
    elif not (found := [each for each in commanded(ctx).values() if each.id == name]):
        raise Refusal("Only its player and its party's GM can see that sheet.")
    else:
        sheet = found[0]
    status = status_of(ctx.tx, sheet)
    book = (
        book_of_fight(ctx, status.encounter.fight) if status.encounter else book_of_sheet(ctx, status.sheet)
    )
    return replace(status, book=book)


def show_all(ctx: Context) -> tuple[list[SheetStatus], list[SheetStatus]]:
    """The caller's own, and the rest of the party that they lead here."""
    own = sheets.owned_by(ctx)
    party = [sheet for sheet in led_members(ctx) if sheet.owner_id != ctx.user_id or sheet.retainer_of]
    if not own and not party:
        raise Refusal(NO_CHARACTER)
    return [status_of(ctx.tx, sheet) for sheet in own], [status_of(ctx.tx, sheet) for sheet in party]


def use(ctx: Context, name: str) -> tuple[Sheet, Sheet]:
    """Gives the active character, and the one that commands mean in this channel."""
    sheet = own_sheet(ctx, name)
    sheets.make_active(ctx.tx, sheet)
    return sheet, own_sheet(ctx)


def changeable(ctx: Context, name: str | None) -> Sheet:
    return _as_edited(out_of_fight(own_sheet(ctx, name)))


def _as_edited(sheet: Sheet) -> Sheet:
    """The form lists only the potions that are left."""
    return replace(sheet, creature=without_empties(GAMES[sheet.system], sheet.creature))


def edit(ctx: Context, id_: int, version: int, name: str, stats: str, skills: str) -> Sheet:
    sheet = unchanged(ctx, id_, version)
    read_stats(GAMES[sheet.system], stats)
    character = tidy_character(Character(name, stats, sheet.system, skills, xp=sheet.xp))
    _check_name_is_free(character.name, [other for other in sheets.owned_by(ctx) if other.id != id_])
    return sheets.save(ctx.tx, _written(ctx, character, _as_edited(sheet)))


def delete(ctx: Context, id_: int, version: int) -> Sheet:
    sheet = unchanged(ctx, id_, version)
    sheets.remove(ctx.tx, sheet)
    if sheet.active and (others := sheets.owned_by(ctx)):
        sheets.make_active(ctx.tx, others[0])
    return sheet


def party_names(ctx: Context) -> list[str]:
    names = list(by_name(led_members(ctx)))
    return [PARTY, *names] if names else []


def award_xp(ctx: Context, amount: int, name: str | None, mode: XpMode) -> list[Awarded]:
    """With no name, or `party`, every living member of the party."""
    party = led_members(ctx)
    if not party:
        raise Refusal("Only a party's GM can change XP. Players join yours with /party join.")
    living = [sheet for sheet in party if status_of(ctx.tx, sheet).creature.state != "dead"]
    if not living and name_key(name or PARTY) == PARTY:
        raise Refusal(
            "Everyone in your party is dead. Name a character to change its XP, "
            "or bring one back with /heal revive and raise_dead."
        )
    what = "character in your party here"
    party = living if name is None else listed_sheets(name, by_name(party), living, what)
    if mode == "share":
        amount = int(amount / len(party))
    awards = [Awarded(replace(s, xp=amount if mode == "set" else s.xp + amount), s.xp) for s in party]
    for award in awards:
        if not 0 <= award.sheet.xp <= MAX_XP:
            raise Refusal(
                f"{award.sheet.name} has {award.xp_before:,} XP, and cannot have {award.sheet.xp:,}. "
                "Give a smaller amount."
            )
    sheets.put(ctx.tx, [award.sheet for award in awards])
    return awards


def identities(ctx: Context) -> set[Identity]:
    return {CHARACTERS.identity(Character(sheet.name, "")) for sheet in sheets.owned_by(ctx)}


def own_characters(ctx: Context) -> list[Character]:
    """The active one first. One in a fight is as hurt as it is there."""
    return [_filed(status_of(ctx.tx, sheet)) for sheet in sheets.owned_by(ctx)]


def put(ctx: Context, characters: Sequence[Character]) -> SideEffects:
    """Each is written over any of its name."""
    theirs = {name_key(sheet.name): sheet for sheet in sheets.owned_by(ctx)}
    written = [_written(ctx, character, theirs.get(name_key(character.name))) for character in characters]
    if not theirs:
        written[0] = replace(written[0], active=True)
    sheets.put(ctx.tx, written)
    warnings = [
        f"{sheet.name} is still dead, since the file gives no health. {RAISING} "
        "For a new character of that name, /sheet delete the old one first."
        for sheet, character in zip(written, characters, strict=True)
        if sheet.creature.state == "dead" and character.health is None
    ]
    pairs = [(old, new) for new in written if (old := theirs.get(name_key(new.name))) and _gms_care(old, new)]
    ids = [old.id for old, _ in pairs]
    for old, _ in pairs:
        check_not_delving_solo(ctx.tx, old)
    joined = parties.of_characters(ctx.tx, ids)
    gms = {id_: {(each.channel_id, gm_id) for each in joined[id_] for gm_id in each.gm_ids} for id_ in ids}
    for fight in parties.running_fights(ctx.tx, ctx.guild_id, ctx.channel_id, ids, False):
        gms[fight.character_id] |= {(fight.channel_id, gm_id) for gm_id in fight.gm_ids}
    told = [
        Overwritten(old, new, channel_id, gm_id)
        for old, new in pairs
        for channel_id, gm_id in sorted(gms[old.id])
        if gm_id != ctx.user_id
    ]
    return SideEffects(warnings, told)


def _gms_care(old: Sheet, new: Sheet) -> bool:
    """XP, harm, uses and effects are the GM's to give."""
    given = attrgetter("xp", "creature.health", "creature.state", "creature.spent", "creature.effects")
    return given(old) != given(new)


def _check_name_is_free(name: str, others: Sequence[Sheet]) -> None:
    if any(name_key(sheet.name) == name_key(name) for sheet in others):
        raise Refusal(f"You already have a character called {name}. Change it with /sheet edit.")


def out_of_fight(sheet: Sheet) -> Sheet:
    if sheet.encounter_id is not None:
        raise Refusal(f"{sheet.name} is in a fight. Wait for its end, or use /encounter leave first.")
    return sheet


def unchanged(ctx: Context, id_: int, version: int | None) -> Sheet:
    """Gives the caller's sheet for a form or a button, if it is in no fight and still at that version."""
    sheet = sheets.by_ids(ctx.tx, [id_]).get(id_)
    if sheet is None or (sheet.guild_id, sheet.owner_id) != (ctx.guild_id, ctx.user_id):
        raise Refusal("That character has been deleted, or is not yours. /sheet list shows yours.")
    if version not in (out_of_fight(sheet).version, None):
        raise Refusal(f"{sheet.name}'s sheet has changed since you opened that. Run the command again.")
    return sheet


def _written(ctx: Context, character: Character, old: Sheet | None) -> Sheet:
    same_game = old is not None and old.system == character.system
    creature = creature_of(character, old.creature if old and same_game else None, ctx.dice)
    sheet = Sheet(0, ctx.guild_id, ctx.user_id, creature)
    if old:
        sheet = replace(out_of_fight(old), creature=creature)
    if character.xp is not None:
        sheet = replace(sheet, xp=character.xp)
    # CSV and plain text have no place for a typed Strength, so the same load keeps its own.
    if not same_game or character.load not in (None, sheet.load) or character.health is not None:
        sheet = replace(sheet, load=character.load or "", load_strength=character.load_strength)
    return sheet


def _filed(status: SheetStatus) -> Character:
    sheet = status.sheet
    creature = carried_home(sheet, status.creature)
    return Character(
        sheet.name,
        creature.stats.whole_line,
        sheet.system,
        write_skills(creature.skills),
        sheet.xp,
        sheet.load,
        sheet.load_strength,
        creature.weapon,
        creature.state,
        filed_health(creature.health),
        points_spent=creature.points_spent or None,
        spent=creature.spent,
        effects=tuple(FiledEffect(e.name, e.attack, e.defence, e.turns) for e in creature.effects),
    )
