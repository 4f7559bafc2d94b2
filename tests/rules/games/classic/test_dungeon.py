import csv
from collections import Counter
from importlib.resources import files

import pytest

from rules.dice.source import TypedDice
from rules.errors import Refusal
from rules.games.classic.dungeon import monster_level
from rules.games.classic.statline import READER
from rules.party.wandering import Wandering, roll_wandering
from rules.solo.rooms import elevator_descends
from tests.rules.creatures import figures_from

read_stats = figures_from(READER)

BESTIARY = list(
    csv.DictReader(files("rules.games.classic").joinpath("bestiary.csv").read_text().splitlines())
)


@pytest.mark.parametrize(
    ("dungeon_levels", "faces_for_each_level"),
    [
        ([1], [3, 2, 1, 0, 0, 0]),
        ([2], [2, 2, 1, 1, 0, 0]),
        ([3], [1, 1, 2, 1, 1, 0]),
        ([4, 5], [0, 1, 1, 2, 1, 1]),
        ([6, 7], [0, 0, 1, 1, 2, 2]),
        ([8, 9], [0, 0, 0, 1, 2, 3]),
        ([10, 12], [0, 0, 0, 0, 2, 4]),
        ([13, 50], [0, 0, 0, 0, 0, 6]),
    ],
)
def test_the_wandering_table(dungeon_levels, faces_for_each_level):
    expected = [level for level, faces in enumerate(faces_for_each_level, 1) for _ in range(faces)]
    for depth in dungeon_levels:
        assert [roll_wandering(depth, TypedDice(f"1 {n}")).monster_level for n in range(1, 7)] == expected


@pytest.mark.parametrize("face", range(2, 7))
def test_five_times_in_six_nothing_comes(face):
    assert roll_wandering(3, TypedDice(str(face))) == Wandering(face)


def test_there_is_no_dungeon_level_0():
    with pytest.raises(Refusal, match="start at 1"):
        roll_wandering(0, TypedDice("1 1"))


def test_an_elevator_descends_one_time_in_six():
    assert [face for face in range(1, 7) if elevator_descends(face)] == [6]


def test_hit_dice_give_the_monster_level():
    dice = ["1/2", "1+1", "2", "3", "4+1", "5+5", "6", "7", "9", "10", "20"]
    assert [monster_level(read_stats(f"AC 5, HD {hd}")) for hd in dice] == [1, 1, 2, 3, 3, 4, 4, 5, 5, 6, 6]


def test_the_bestiary_has_bare_numbers_for_every_level():
    monsters = {row["name"]: read_stats(row["stats"]) for row in BESTIARY}
    assert len(monsters) == len(BESTIARY)
    assert not any(stats.notes for stats in monsters.values())
    levels = Counter(map(monster_level, monsters.values()))
    assert all(levels[level] >= 3 for level in range(1, 7))
    assert monster_level(monsters["Giant Scorpion"]) == 4
