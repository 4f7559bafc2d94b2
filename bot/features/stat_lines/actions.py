"""Commands that take in a stat line. One that could mean two things waits for its author to say which."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from bot.context import Context, Stamp
from bot.features.bestiary import actions as bestiary
from bot.features.channel import chosen_system
from bot.features.fight.actions import roster
from bot.features.fight.actions.access import gm_encounter
from bot.features.fight.actions.moves import Played
from bot.features.sheets.actions import sheets
from bot.store import payloads
from bot.store.payloads import Payload
from bot.store.sheets import Sheet
from rules.bestiary import Monster
from rules.stat_lines import doubt_about, games_of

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
    question: str
    answers: list[str]


class _Waiting(Payload, frozen=True):
    kind = "question"

    command: str = field(name="command")
    arguments: dict[str, Any] = field(name="arguments")
    answers: list[dict[str, str]] = field(name="answers")  # What each changes in the arguments.
    encounter_id: int | None = field(name="encounter_id")


def is_for_a_fight(command: str) -> bool:
    return command.startswith("encounter")


def enter(ctx: Context, command: str, arguments: dict[str, Any]) -> Entered | Asked:
    def ask(question: str, option: str, answers: Sequence[tuple[str, str]]) -> Asked:
        encounter_id = gm_encounter(ctx).id if is_for_a_fight(command) else None
        waiting = _Waiting(command, arguments, [{option: value} for _, value in answers], encounter_id)
        return Asked(payloads.keep(ctx, waiting), question, [label for label, _ in answers])

    line, system = arguments["stats"], arguments.get("system")
    if line and not system:
        games = games_of(line, usual := chosen_system(ctx))
        system = usual if usual in [game.key for game in games] else None
        if command in ("sheet create", "bestiary add"):
            if games[1:] and not system:
                return ask("Which game is that stat line for?", "system", [(g.title, g.key) for g in games])
            arguments = arguments | {"system": system or ""}
    if line and (doubt := doubt_about(line, system)):
        return ask(doubt.question, "stats", doubt.readings)
    return _ACTIONS[command](ctx, **arguments)


def answer(ctx: Context, question_id: int, reading: int) -> Entered | Asked:
    waiting = payloads.spend(ctx, question_id, _Waiting, "answer", "That has been answered already.")
    if waiting.encounter_id:
        ctx = replace(ctx, stamp=Stamp(waiting.encounter_id))
    arguments = waiting.arguments | waiting.answers[reading]
    if "system" in waiting.answers[reading]:  # That game may have a question of its own.
        return enter(ctx, waiting.command, arguments)
    return _ACTIONS[waiting.command](ctx, **arguments)
