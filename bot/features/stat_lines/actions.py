"""Commands that take in a stat line. One that could mean two things waits for its author to say which."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.features import payloads
from bot.features.bestiary import actions as bestiary
from bot.features.context import Context, Stamp
from bot.features.fight.actions import roster
from bot.features.fight.actions.access import gm_encounter
from bot.features.fight.actions.moves import Played
from bot.features.sheets.actions import sheets
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules.bestiary import Monster
from rules.encounter.game import Doubt
from rules.games.registry import doubt_about

Entered = Sheet | Monster | Played

# A waiting question stores its command's name and arguments.
_ACTIONS: dict[str, Callable[..., Entered]] = {
    "sheet create": sheets.create,
    "sheet edit": sheets.edit,
    "bestiary add": bestiary.add,
    "bestiary edit": bestiary.edit,
    "encounter add": roster.add,
    "encounter edit": roster.edit,
}


class Asked(Struct, frozen=True):
    id: int
    doubt: Doubt


class _Waiting(Struct, frozen=True):
    command: str
    arguments: dict[str, Any]
    lines: list[str]
    encounter_id: int | None


def is_for_a_fight(command: str) -> bool:
    return command.startswith("encounter")


def enter(tx: Tx, ctx: Context, command: str, arguments: dict[str, Any]) -> Entered | Asked:
    if not (arguments["stats"] and (doubt := doubt_about(arguments["stats"]))):
        return _ACTIONS[command](tx, ctx, **arguments)
    encounter_id = gm_encounter(tx, ctx).id if is_for_a_fight(command) else None
    waiting = _Waiting(command, arguments, [line for _, line in doubt.readings], encounter_id)
    return Asked(payloads.keep(tx, ctx, waiting), doubt)


def answer(tx: Tx, ctx: Context, question_id: int, reading: int) -> Entered:
    waiting = payloads.spend(
        tx, ctx, question_id, _Waiting, "answer", "That has been answered already."
    ).content
    if waiting.encounter_id:
        ctx = replace(ctx, stamp=Stamp(waiting.encounter_id))
    return _ACTIONS[waiting.command](tx, ctx, **waiting.arguments | {"stats": waiting.lines[reading]})
