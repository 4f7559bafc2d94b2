import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.games.classic.combat import save_kind
from rules.games.classic.stats import ClassicHitPoints
from rules.games.registry import GAMES
from tests.rules import creatures

SAVE_NAMES = {
    "spells": ["spell", "Magic", "rod", "staff", "rod/staff", "Rods, staves or spells", "sp"],
    "breath": ["dragon breath", "Dragon’s Breath", "breath weapon"],
    "stone": ["petrification", "paralysis", "paralysis or turn to stone"],
    "wands": ["wand", "magic wand", "magic wands", "rod, staff or wand"],
    "death": ["death ray", "death spell", "d"],
}


@pytest.mark.parametrize("kind", SAVE_NAMES)
def test_the_usual_names_for_saves(kind):
    assert {save_kind(name) for name in SAVE_NAMES[kind]} == {kind}


def test_a_save_that_could_be_either_is_refused():
    with pytest.raises(Refusal, match="kind of save"):
        save_kind("fireball")


@given(st.integers(0, 23), st.integers(0, 23), st.lists(st.integers(1, 60), max_size=4))
def test_changing_the_maximum_and_back_neither_heals_nor_harms(hp, thirst, maximums):
    health = ClassicHitPoints(hp=hp, max_hp=23, lost_to_water=min(thirst, 23 - hp))
    creature = creatures.creature("Garrick", "AC 2, hp 23", state="standing" if hp else "down", health=health)
    for most in [*maximums, 23]:
        creature = GAMES["classic"].restat(creature, creatures.stats_of(f"AC 2, hp {most}"))
        assert 0 <= creature.health.hp <= creature.health.max_hp - creature.health.exposure
        assert creature.health.max_hp == most and creature.felled == (hp == 0)
    assert creature.health.hp == hp
