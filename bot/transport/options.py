"""Options that commands share, which of them give something away, and which were typed in the wrong box."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import discord
from discord import AppCommandOptionType as OptionType
from discord.app_commands import Command, Range, allowed_contexts, allowed_installs

from rules.errors import Refusal, quoted
from rules.files.rows import MAX_PASTE
from rules.games.registry import GAMES
from rules.lineups import GIVES_HIT_POINTS
from rules.text import excess

T = TypeVar("T")

if TYPE_CHECKING:
    System = str
else:
    System = Literal[*GAMES]

MAX_FIELD_LENGTH = 2000  # In a form.

Name = Range[str, 1, 200]  # Longer than any name, so that the refusal can say why.
Names = Range[str, 1, 2000]
Notation = Range[str, 1, 2000]  # Longer than any roll, so that the refusal can say why.
StatLine = Range[str, 1, 6000]
Rolled = Range[str, 1, 4000] | None
Measure = Range[str, 1, 60]
Modifier = Range[int, -99, 99]

SAY = "A line of your own narration"
Narration = Range[str, 1, 300]
ROLLED = "Faces from real dice, in order, such as 7 2, 5 6"
ADVANTAGE = "d20 games: roll two dice, and keep the higher"
DISADVANTAGE = "d20 games: roll two dice, and keep the lower"
SECRET = "Only you and the GM see the result"
CHARACTER = "Your character that is playing here, if left out"
# In a GM's hands these hold a monster's numbers, or a trace of what is hidden.
_SECRET_OPTIONS = {"stats", "xp", "hp", "hidden", "defence", "save", "prepared", "rolled"}
_LISTS = {"combatant", "targets", "patient", "character"}
_COMBATANTS = {*_LISTS, "target", "attacker", "caster"}
_SIGHT = re.compile(r"(?i)\b(?:hidden|visible)\b")
_SHOWS_EVERY_FACE = {"attack", "encounter auto", "encounter surprise", "encounter join", "init"}

_STAT_LINES = {"stats", "attacker", "defender", "first", "second", "base"}
_IN_STAT_LINES = {"hp", "xp"}


def anywhere(command: T) -> T:
    """Marks a command, or a group, that also works in DMs and as a user's own app."""
    in_any_place = allowed_contexts(guilds=True, dms=True, private_channels=True)
    return allowed_installs(guilds=True, users=True)(in_any_place(command))


def hold_secrets(interaction: discord.Interaction[Any], moves_as_gm: bool) -> bool:
    """Whether a command's options may hold what players must not know.

    It looks at the options alone. If it looked at the fight, the reply's shape would give away the hidden.
    """
    if not (command := interaction.command):
        return False
    moves_as_gm &= command.qualified_name not in _SHOWS_EVERY_FACE
    return any(
        (moves_as_gm and (name in _SECRET_OPTIONS or (name in _LISTS and re.search("[,;]", value))))
        or (moves_as_gm and name == "name" and GIVES_HIT_POINTS.search(value))
        or (moves_as_gm and command.qualified_name == "cast" and name in _COMBATANTS)
        or (name in _COMBATANTS and _SIGHT.search(str(value)))
        for name, value in interaction.namespace
    )


def refuse_misplaced(interaction: discord.Interaction[Any]) -> None:
    """Refuses an option that was typed into another's box, as a phone makes it easy to do."""
    if not isinstance(command := interaction.command, Command):
        return
    for box, value in interaction.namespace:
        if not isinstance(value, str):
            continue
        with_value, alone = _misplaced(command, box)
        found = with_value.search(value)
        if not found and (found := alone.search(value)) and found[1].lower() in interaction.namespace:
            continue
        if found:
            option = next(filter(None, found.groups())).lower()
            raise Refusal(
                f"{quoted(found[0].strip(' ,;'))} is in the box for {box}, where it would not count. "
                f"Take it out, and pick {option} from the command's list of options."
            )


def refuse_overlong(interaction: discord.Interaction[Any]) -> None:
    """Refuses text that would outgrow its box once symbols are spelt out. One character can become 18."""
    data: Any = interaction.data
    fields = (box["component"] for box in data.get("components", ()))
    for box, value in (
        *interaction.namespace,
        *((field["custom_id"], field.get("value")) for field in fields),
    ):
        if isinstance(value, str) and not value.isascii():
            command = interaction.command
            options = command.parameters if isinstance(command, Command) else ()
            most = next((o.max_value for o in options if o.display_name == box), None)
            most = most or (MAX_PASTE if box in ("blocks", "notes") else MAX_FIELD_LENGTH)
            if length := excess(value, int(most)):
                raise Refusal(f"The box for {box} takes {most:,} characters, and that is {length}.")


def drop_nuls(data: Any) -> None:
    """Takes NULs out of a command's options or a form's fields, in place. PostgreSQL cannot store one."""
    if isinstance(value := data.get("value"), str) and "\0" in value:
        data["value"] = value.replace("\0", "")
    for part in (*data.get("options", ()), *data.get("components", ())):
        drop_nuls(part.get("component", part))


@cache
def _misplaced(command: Command[Any, ..., Any], box: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Patterns for an option's name with a value, and for a switch's name by itself."""
    names = "|".join(option.display_name for option in command.parameters)
    if box in _STAT_LINES:  # Their own labels, such as Size and Skills, start with a capital.
        names = "(?i:count)|" + "|".join(sorted(set(names.split("|")) - _IN_STAT_LINES))
    else:
        names = f"(?i:{names})"
    switches = [option.display_name for option in command.parameters if option.type is OptionType.boolean]
    setting = rf"(?i:({'|'.join(switches) or '(?!)'})(?: ?= ?(?:yes|no)|[ :=]+(?:true|false))\b)"
    # A roll reads `secret` for itself, and `Kobold (hidden)` is a way to name a combatant.
    bare = "|".join(switch for switch in switches if switch != "secret" and box not in _COMBATANTS) or "(?!)"
    return (
        re.compile(rf"(?<![^\s,;])(?:{setting}|({names}) ?:)"),
        re.compile(rf"(?i)[\s,;(]({bare})\)?(?:\.?$|[,;])"),
    )
