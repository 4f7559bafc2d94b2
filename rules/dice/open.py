"""Explore's open dice: a d10 reads 0 to 9, and a 0 is replaced by two more."""

from rules.dice.source import Dice


def roll_open(dice: Dice, count: int) -> tuple[int, list[str]]:
    """The total of `count` open dice, and each die with its nesting, such as `0→(2+4)`."""
    faces = [face % 10 for face in dice.faces(10, count)]
    first_replacement: dict[int, int] = {}
    for index, face in enumerate(faces):  # Grows as it goes: replacements are rolled in the order they fell.
        if face == 0:
            first_replacement[index] = len(faces)
            faces += [face % 10 for face in dice.faces(10, 2)]
    shown = [str(face) for face in faces]
    for index, first in reversed(first_replacement.items()):
        shown[index] = f"0→({shown[first]}+{shown[first + 1]})"
    return sum(faces), shown[:count]
