"""Seeing and deleting one's own data."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.moves import make_move
from bot.features.fight.actions.reports import Log, log
from bot.store import encounters, expiry, journal, parties, personal, sheets
from bot.store.personal import Rows
from bot.store.transaction import Tx
from rules.dice.source import CountedDice, Dice
from rules.encounter.erasure import NOBODY, Eraser, withdraw, without_labels
from rules.games.registry import GAMES


class Held(Struct, frozen=True):
    user_id: int
    rows: dict[str, Rows]  # By table.
    logs: Iterable[tuple[int, Log]]  # Each fight's id, and its log as they may see it.


def export(ctx: Context) -> Held:
    """All of it is read as it is gone through."""
    found = (encounters.by_id(ctx.tx, id_) for id_, _ in personal.fights_of(ctx.tx, ctx.user_id))
    logs = ((encounter.id, log(ctx, encounter)) for encounter in found if encounter)
    return Held(ctx.user_id, personal.rows_of(ctx.tx, ctx.user_id), logs)


def begin(ctx: Context, guild_ids: Collection[int]) -> Counter[str]:
    """Their characters go first, so that none can join a fight while the fights are being gone through."""
    if deleted := personal.begin_deletion(ctx.tx, ctx.user_id, guild_ids):
        expiry.ask_for_wipe(ctx.tx)
    return deleted


def study(tx: Tx, eraser: Eraser, encounter_id: int, numbers: range) -> None:
    for entry in journal.entries(tx, encounter_id, numbers):
        eraser.study(entry.user_id, entry.events, entry.changes)


def erase_from_fight(tx: Tx, eraser: Eraser, encounter_id: int, studied: int, dice: Dice) -> bool:
    """Takes them out of a fight as it stands, and out of its journal from `studied` on.

    It goes on for everyone else, and its channel is told. Says whether it knew of them.
    """
    if not (encounter := encounters.by_id(tx, encounter_id)):
        return False
    user_id, unstudied = eraser.user_id, range(studied, journal.EVERY_NUMBER.stop)
    study(tx, eraser, encounter_id, unstudied)
    cast = {**encounters.absent(tx, encounter_id), **encounter.fight.combatants}
    if not eraser.is_mentioned and all(combatant.owner_id != user_id for combatant in cast.values()):
        return False
    if not encounter.fight.ended:
        ctx = Context(tx, CountedDice(dice), 0, encounter.guild_id, 0, NOBODY)
        played = make_move(ctx, encounter, partial(withdraw, user_id=user_id), undoable=False)
        encounter, cast = played.encounter, cast | dict(played.cast)
    fight = encounter.fight
    erased = {c.id: c for c in eraser.cast(list(cast.values()), encounter.seen, GAMES[fight.system])}
    fight = replace(
        fight,
        name="Encounter" if eraser.named_the_fight else fight.name,
        gm_ids=tuple(gm_id for gm_id in fight.gm_ids if gm_id != user_id),
        combatants={id_: erased[id_] for id_ in fight.combatants},
    )
    erase_from_journal(tx, eraser, encounter_id, unstudied)
    encounter = replace(encounter, fight=fight, undo=(), redo=(), step=encounter.step + 1)
    encounters.save(tx, encounter, (c for c in erased.values() if c != cast[c.id]))
    return True


def erase_from_party(tx: Tx, party_id: int, user_id: int) -> None:
    """Their retainers pass to the GM. If they were a GM, their words go; and with its last GM, the party."""
    if not (party := parties.by_id(tx, party_id)):
        return
    was_gm = user_id in party.gm_ids
    for sheet in parties.members(tx, party):
        creature = without_labels(sheet.creature) if was_gm else sheet.creature
        erased = replace(
            sheet, creature=creature, player_id=None if sheet.player_id == user_id else sheet.player_id
        )
        if erased != sheet:
            sheets.save(tx, erased, sheet.unchanged_since)
    if not was_gm:
        return
    personal.forget_moves_in(tx, party.channel_id)
    if gm_ids := tuple(gm_id for gm_id in party.gm_ids if gm_id != user_id):
        purse, delve = party.state.purse, party.state.delve
        items = tuple(f"Item {number}" for number, _ in enumerate(purse.items, 1))
        state = replace(
            party.state, purse=replace(purse, items=items), delve=delve and replace(delve, wanderer=None)
        )
        parties.save(tx, replace(party, gm_ids=gm_ids, state=state))
    else:
        parties.disband(tx, party)


def erase_from_journal(tx: Tx, eraser: Eraser, encounter_id: int, numbers: range) -> None:
    for entry in journal.entries(tx, encounter_id, numbers):
        by_them = entry.user_id == eraser.user_id
        events = tuple(eraser.event(event, by_them) for event in entry.events)
        entry = replace(entry, events=events, changes=eraser.changes(entry.changes))
        journal.rewrite(tx, encounter_id, replace(entry, user_id=NOBODY) if by_them else entry)


def end(tx: Tx, user_id: int, wipe: bool) -> None:
    personal.end_deletion(tx, user_id)
    if wipe:
        expiry.ask_for_wipe(tx)
