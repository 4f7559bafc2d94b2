"""House rules. Each is declared once, and its default is the game as its author plays it."""

from collections.abc import Mapping
from typing import Generic, Literal, TypeVar, cast

from msgspec import Struct

Edition = Literal["OD&D", "AD&D"]
Wait = Literal["never", "1 hour", "4 hours", "12 hours", "24 hours", "48 hours", "72 hours"]
HouseRules = Mapping[str, bool | str]  # Each one's value, by its name.
T = TypeVar("T", bound=bool | str)


class HouseRule(Struct, Generic[T], frozen=True):
    name: str  # As it is stored, and as an option of /settings.
    default: T
    description: str
    kind: object = bool  # Or a `Literal` of its choices.

    def of(self, rules: HouseRules) -> T:
        return cast(T, rules.get(self.name, self.default))


SURPRISE = HouseRule[Edition](
    "surprise", "OD&D", "Surprise gives one free round (OD&D) or one for each pip (AD&D)", Edition
)
OPEN_NUMBERS = HouseRule("open_numbers", False, "Players see monsters' Parry, thresholds, AC and hit points")
PLAYERS_TYPE_FACES = HouseRule(
    "players_type_faces", False, "Players may type the faces of real dice in fights and healing"
)
AUTO_MONSTERS = HouseRule("auto_monsters", False, "Play by post: monsters take their turns by themselves")
AUTO_ROUNDS = HouseRule("auto_rounds", False, "Play by post: each new round starts by itself")
QUEUE_ATTACKS = HouseRule(
    "queue_attacks", False, "Play by post: an early attack is queued for the player's turn"
)
REMINDER = HouseRule[Wait](
    "reminder", "never", "Play by post: ping whoever is awaited, once, after so long", Wait
)
FULL_WORKING = HouseRule("full_working", False, "Each blow shows every die and bonus, as Details does")
SUPPLIES = HouseRule("supplies", True, "Torches, oil and rations are used up, for those who carry any")
IN_EVERY_GAME = (
    SURPRISE,
    OPEN_NUMBERS,
    PLAYERS_TYPE_FACES,
    AUTO_MONSTERS,
    AUTO_ROUNDS,
    QUEUE_ATTACKS,
    REMINDER,
    FULL_WORKING,
    SUPPLIES,
)
