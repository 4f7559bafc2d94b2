"""Where faces come from: a stream of random bytes, or a player's real dice."""

import re
import struct
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from rules.dice.limits import MAX_DICE
from rules.errors import Refusal, quoted
from rules.text import counted, plain

_BATCH = 1024
_FATE_FACES = {"-": -1, "-1": -1, "0": 0, "1": 1, "+": 1, "+1": 1}

T = TypeVar("T")


class Dice:
    """A source of faces. Every rule that rolls is handed one."""

    typed = False

    def faces(self, sides: int, count: int) -> list[int]:
        """Gives `count` faces in order, each from 1 to `sides`."""
        raise NotImplementedError

    def face(self, sides: int) -> int:
        return self.faces(sides, 1)[0]

    def fate_faces(self, count: int) -> list[int]:
        """Gives `count` Fate dice: -1, 0 or 1."""
        return [face - 2 for face in self.faces(3, count)]

    def finish(self) -> None:
        """Called after the last roll, to refuse typed faces that are left over."""


class RandomDice(Dice):
    """Fair dice drawn from `random_bytes`, which is `os.urandom` in play. Give each thread its own."""

    def __init__(self, random_bytes: Callable[[int], bytes]) -> None:
        self._random_bytes = random_bytes
        self._ready: defaultdict[int, bytearray] = defaultdict(bytearray)  # Unused faces, by die size.

    def faces(self, sides: int, count: int) -> list[int]:
        if sides > 255:
            return self._large_faces(sides, count)
        ready = self._ready[sides]
        while len(ready) < count:
            ready += self._random_bytes(_BATCH).translate(*_byte_faces(sides))
        faces = list(ready[:count])
        del ready[:count]
        return faces

    def _large_faces(self, sides: int, count: int) -> list[int]:
        fair_below = 2**32 - 2**32 % sides
        if count == 1 and (number := int.from_bytes(self._random_bytes(4), "little")) < fair_below:
            return [number % sides + 1]  # The usual case, without the cost of unpacking.
        faces: list[int] = []
        while missing := count - len(faces):
            numbers = struct.unpack(f"<{missing}I", self._random_bytes(4 * missing))
            faces += [number % sides + 1 for number in numbers if number < fair_below]
        return faces


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """Each byte's face, and the bytes to throw away because they would favour the low faces."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


class TypedDice(Dice):
    """Faces from real dice, such as `7 2, 5 6`."""

    typed = True

    def __init__(self, text: str) -> None:
        words = re.findall(r"[^\s,;]+", plain(text))
        for word in words:
            if word not in _FATE_FACES and not re.fullmatch(r"[0-9]{1,7}", word):
                raise Refusal(f"{quoted(word)} is not a face. Type the faces as numbers, such as 7 2, 5 6.")
        self._faces: list[str] = words
        self._used = 0

    def _next(self, die: str) -> str:
        if self._used == len(self._faces):
            raise Refusal(f"Too few faces: after the {self._used} that you typed, a {die} is needed.")
        self._used += 1
        return self._faces[self._used - 1]

    def face(self, sides: int) -> int:
        word = self._next(f"d{sides}")
        face = int(word) if word.isdigit() else -1
        if face == 0 and sides in (10, 100):
            return sides
        if not 1 <= face <= sides:
            raise Refusal(f"Face number {self._used} is {word}, which a d{sides} cannot show.")
        return face

    def faces(self, sides: int, count: int) -> list[int]:
        return [self.face(sides) for _ in range(count)]

    def fate_faces(self, count: int) -> list[int]:
        faces = []
        for _ in range(count):
            if (word := self._next("Fate die")) not in _FATE_FACES:
                raise Refusal(f"Face number {self._used} is {word}, but a Fate die shows -1, 0 or +1.")
            faces.append(_FATE_FACES[word])
        return faces

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refusal(
                f"Too many faces: you typed {len(self._faces)}, and this takes {counted(self._used, 'face')}."
            )


class CountedDice(Dice):
    """Passes faces through and keeps them, up to the most that one command may throw."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._runs: list[tuple[int, list[int]]] = []
        self.typed = dice.typed
        self.thrown = 0

    @property
    def drawn(self) -> list[tuple[int, int]]:
        """Each die's sides and face."""
        return [(sides, face) for sides, faces in self._runs for face in faces]

    def faces(self, sides: int, count: int) -> list[int]:
        self._spend(count)
        faces = self._dice.faces(sides, count)
        self._runs.append((sides, faces.copy()))
        return faces

    def fate_faces(self, count: int) -> list[int]:
        self._spend(count)
        faces = self._dice.fate_faces(count)
        self._runs.append((3, [face + 2 for face in faces]))  # A Fate die is a d3.
        return faces

    def finish(self) -> None:
        self._dice.finish()

    def _spend(self, count: int) -> None:
        self.thrown += count
        if self.thrown > MAX_DICE:
            raise Refusal(f"One command can throw {MAX_DICE:,} dice, and that takes more. Do it in parts.")


def any_of(items: Sequence[T], dice: Dice) -> T:
    """Picks one at random. With only one, no die is thrown."""
    return items[dice.face(len(items)) - 1] if len(items) > 1 else items[0]
