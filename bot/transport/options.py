"""Options that many commands share."""

from typing import TYPE_CHECKING, Literal, TypeVar

from discord.app_commands import Range, allowed_contexts, allowed_installs

from rules.games.registry import GAMES

T = TypeVar("T")

if TYPE_CHECKING:
    System = str
else:
    System = Literal[*GAMES]

MAX_FIELD_LENGTH = 2000  # In a form.

Name = Range[str, 1, 200]  # Longer than any name, so that the refusal can say why.
Names = Range[str, 1, 2000]
Notation = Range[str, 1, 2000]  # Longer than any roll, so that the refusal can say why.
StatLine = Range[str, 1, 2000]
Rolled = Range[str, 1, 4000]
Measure = Range[str, 1, 60]
Modifier = Range[int, -99, 99]

ROLLED = "Faces from real dice, in order, such as 7 2, 5 6"
SECRET = "Only you and the GM see the result"
CHARACTER = "Your character that is playing here, if left out"


def anywhere(command: T) -> T:
    """Marks a command, or a group, that also works in DMs and as a user's own app."""
    in_any_place = allowed_contexts(guilds=True, dms=True, private_channels=True)
    return allowed_installs(guilds=True, users=True)(in_any_place(command))
