"""Which pictures there are, and how a message writes those that Discord holds as the application's emoji."""

import re
from collections.abc import Iterable, Mapping
from contextvars import ContextVar

SIDE_MARKS = {"party": "🔴", "monsters": "🟩"}
# By a die's sides. An open d10 reads 0 to 9.
FACES = {sides: range(sides != 10, sides + 1) for sides in (20, 10, 6, 8, 4, 12)}
WOUNDS = range(1, 21)
FULL = 8  # A gauge of hit points is drawn in eighths.

_MENTION = re.compile(r"<:\w+:\d+>")
_STRUCK_OUT_OR_FACE = re.compile(r"~~.*?~~|\d+")


def face_name(sides: int, face: int) -> str:
    return f"d{sides}_{face}"


def dropped_name(sides: int, face: int) -> str:
    return f"d{sides}_{face}_out"


def wounds_name(side: str, wounds: int) -> str:
    return f"{side}_w{wounds}"


def gauge_name(side: str, eighths: int) -> str:
    return f"{side}_hp{eighths}"


# Every picture, in the order of uploading, with the text that stands in for it.
STAND_INS = {
    **{face_name(sides, face): f"`{face}`" for sides, faces in FACES.items() for face in faces},
    **{gauge_name(side, n): mark for n in range(1, FULL + 1) for side, mark in SIDE_MARKS.items()},
    **{wounds_name(side, n): mark for n in WOUNDS for side, mark in SIDE_MARKS.items()},
    **{dropped_name(sides, face): f"~~{face}~~" for sides, faces in FACES.items() for face in faces},
}


class Die:
    """The pictures of one size of die."""

    def __init__(self, sides: int, named: Mapping[str, str]) -> None:
        self.faces = {face: named[face_name(sides, face)] for face in FACES[sides]}
        self._written = {str(face): picture for face, picture in self.faces.items()}
        for face in self.faces:
            if dropped := named.get(dropped_name(sides, face)):
                self._written[f"~~{face}~~"] = dropped

    def drawn(self, dice: Iterable[str]) -> str:
        """Draws dice as written, such as `4` or `6!→3`. A whole chain that is struck out stays text."""
        known = self._written.get
        return " ".join([known(die) or _STRUCK_OUT_OR_FACE.sub(self._one, die) for die in dice])

    def _one(self, found: re.Match[str]) -> str:
        return self._written.get(found[0], found[0])


class Pictures:
    """The pictures that one bot can show."""

    def __init__(self) -> None:
        self.know({})

    def know(self, ids: Mapping[str, int]) -> None:
        """Takes the application's emoji, by name. A die is drawn only once it has all its faces."""
        self.named = {name: f"<:{name}:{id_}>" for name, id_ in ids.items() if name in STAND_INS}
        self.dice = {
            sides: Die(sides, self.named)
            for sides, faces in FACES.items()
            if all(face_name(sides, face) in self.named for face in faces)
        }
        self._stand_ins = {picture: STAND_INS[name] for name, picture in self.named.items()}

    def as_text(self, message: str) -> str:
        """Puts text in the place of each picture."""
        return _MENTION.sub(lambda found: self._stand_ins.get(found[0], found[0]), message)


# A bot's tasks inherit its pictures. Anywhere else, as in a worker, there are none.
PICTURES = ContextVar("pictures", default=Pictures())  # noqa: B039
