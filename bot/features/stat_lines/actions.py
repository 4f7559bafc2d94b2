"""Commands that take in a stat line. One that could mean two things waits for its author to say which."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.features import payloads
from bot.features.bestiary import actions as bestiary
from bot.features.context import Call, Stamp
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


def enter(tx: Tx, call: Call, command: str, arguments: dict[str, Any]) -> Entered | Asked:
    if not (arguments["stats"] and (doubt := doubt_about(arguments["stats"]))):
        return _ACTIONS[command](tx, call, **arguments)
    encounter_id = gm_encounter(tx, call).id if is_for_a_fight(command) else None
    waiting = _Waiting(command, arguments, [line for _, line in doubt.readings], encounter_id)
    return Asked(payloads.keep(tx, call, waiting), doubt)


def answer(tx: Tx, call: Call, question_id: int, reading: int) -> Entered:
    waiting = payloads.spend(
        tx, call, question_id, _Waiting, "answer", "That has been answered already."
    ).content
    if waiting.encounter_id:
        call = replace(call, stamp=Stamp(waiting.encounter_id))
    return _ACTIONS[waiting.command](tx, call, **waiting.arguments | {"stats": waiting.lines[reading]})
