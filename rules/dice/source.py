"""Where faces come from: a stream of random bytes, or a player's real dice."""

import re
from collections.abc import Callable
from typing import Protocol

from rules.errors import Refusal, quoted
from rules.text import counted, plain


class Dice(Protocol):
    """A source of faces. Every rule that rolls is handed one."""

    typed: bool

    def face(self, sides: int) -> int:
        """One face, from 1 to `sides`."""

    def faces(self, sides: int, count: int) -> list[int]:
        """`count` faces, in order."""

    def finish(self) -> None:
        """Called after the last roll, to refuse typed faces that are left over."""


class RandomDice:
    """Fair dice drawn from `random_bytes`, which is `os.urandom` in play."""

    typed = False

    def __init__(self, random_bytes: Callable[[int], bytes]) -> None:
        self._random_bytes = random_bytes

    def face(self, sides: int) -> int:
        fair_below = 2**32 - 2**32 % sides
        while (number := int.from_bytes(self._random_bytes(4))) >= fair_below:
            pass
        return number % sides + 1

    def faces(self, sides: int, count: int) -> list[int]:
        return [self.face(sides) for _ in range(count)]

    def finish(self) -> None:
        pass


class TypedDice:
    """Faces from real dice, such as `7 2, 5 6`."""

    typed = True

    def __init__(self, text: str) -> None:
        words = re.findall(r"[^\s,;]+", plain(text))
        for word in words:
            if not re.fullmatch(r"[0-9]{1,7}", word):
                raise Refusal(f"{quoted(word)} is not a face. Type the faces as numbers, such as 7 2, 5 6.")
        self._faces = [int(word) for word in words]
        self._used = 0

    def face(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise Refusal(f"Too few faces: after the {self._used} that you typed, a d{sides} is needed.")
        face = self._faces[self._used]
        self._used += 1
        if face == 0 and sides in (10, 100):
            return sides
        if not 1 <= face <= sides:
            raise Refusal(f"Face number {self._used} is {face}, which a d{sides} cannot show.")
        return face

    def faces(self, sides: int, count: int) -> list[int]:
        return [self.face(sides) for _ in range(count)]

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refusal(
                f"Too many faces: you typed {len(self._faces)}, and this takes {counted(self._used, 'face')}."
            )


class CountedDice:
    """Passes faces through and keeps them, as (sides, face), for /luck."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.typed = dice.typed
        self.drawn: list[tuple[int, int]] = []

    def face(self, sides: int) -> int:
        return self.faces(sides, 1)[0]

    def faces(self, sides: int, count: int) -> list[int]:
        faces = self._dice.faces(sides, count)
        self.drawn += [(sides, face) for face in faces]
        return faces

    def finish(self) -> None:
        self._dice.finish()
