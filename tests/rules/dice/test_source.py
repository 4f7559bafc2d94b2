import random
import struct
from collections import Counter
from itertools import cycle, islice

import pytest

from rules.dice.source import CountedDice, RandomDice, TypedDice
from rules.errors import Refusal


def dice_from(data):
    stream = cycle(data)
    return RandomDice(lambda count: bytes(islice(stream, count)))


def test_every_byte_in_turn_gives_every_face_equally_often():
    for sides in range(1, 256):
        each = 256 // sides * 5
        faces = dice_from(range(256)).faces(sides, each * sides)
        assert Counter(faces) == dict.fromkeys(range(1, sides + 1), each)


@pytest.mark.parametrize("sides", [257, 1000, 999_999, 1_000_000])
def test_a_large_die_throws_away_the_numbers_that_would_favour_low_faces(sides):
    fair = 2**32 // sides * sides
    dice = dice_from(struct.pack("<4I", 2**32 - 1, fair, fair - 1, 0))
    assert dice.faces(sides, 2) == [sides, 1]


def test_no_face_is_used_twice():
    dice = dice_from(range(256))
    assert [dice.face(20), *dice.faces(20, 3), dice.face(20)] == [1, 2, 3, 4, 5]


def test_counted_dice_keep_each_face_and_a_fate_die_as_a_d3():
    dice = CountedDice(TypedDice("4 2 0 - +"))
    assert (dice.faces(6, 2), dice.face(10), dice.fate_faces(2)) == ([4, 2], 10, [-1, 1])
    assert dice.drawn == [(6, 4), (6, 2), (10, 10), (3, 1), (3, 3)]


def test_random_fate_dice_show_all_three_faces():
    assert set(RandomDice(random.Random(0).randbytes).fate_faces(60)) == {-1, 0, 1}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3", "Too few"),
        ("3 4 5", "Too many"),
        ("3 7", "a d6 cannot"),
        ("3 -1", "a d6 cannot"),
        ("3 x", "not a face"),
    ],
)
def test_wrong_typed_faces_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        dice = TypedDice(typed)
        dice.faces(6, 2)
        dice.finish()


def test_a_typed_fate_face_must_be_one():
    with pytest.raises(Refusal, match="Fate die shows"):
        TypedDice("2").fate_faces(1)
