"""House rules. Each default is the game as its author plays it."""

from typing import Literal

from msgspec import Struct

Edition = Literal["OD&D", "AD&D"]


class HouseRules(Struct, frozen=True, omit_defaults=True):
    extra_die_at_ten: bool = False
    deadly_blows: bool = False
    target_21: bool = False
    natural_rolls: bool = False
    silver_standard: bool = False
    initiative: Edition = "OD&D"
    surprise: Edition = "OD&D"
    open_numbers: bool = False
    players_type_faces: bool = False
    auto_monsters: bool = False
    auto_rounds: bool = False
    queue_attacks: bool = False
