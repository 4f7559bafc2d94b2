"""The language of powers, in each game's stat lines."""

import pytest

from rules.powers.power import Power, Trait
from rules.powers.reading import read_special
from tests.rules.creatures import stats_of

SPECIALS = {
    "gaze (save or petrified)": Power("gaze", save="stone", condition="petrified"),
    "breath (6d6, all, save breath for half, 3/day)": Power(
        "breath", "6d6", reach="all", save="breath", save_halves=True, uses=3
    ),
    "wail (all, save -2 or afraid for 2d4 rounds)": Power(
        "wail", reach="all", save="spells", save_bonus=-2, condition="afraid", lasts="2d4 rounds"
    ),
    "regenerate 3": Trait("regenerate", "3"),
    "immune to fire": Trait("immune to", "fire"),
    "undead": Trait("undead"),
}


@pytest.mark.parametrize("text", SPECIALS)
@pytest.mark.parametrize("line", ["AC 5, HD 2, Atks bite (1d6), ", "Bite: P12/A3/K2; Incap 12; "])
def test_each_is_read_in_every_game_and_written_as_it_was(line, text):
    stats = stats_of(line + text)
    assert [*stats.specials.powers, *stats.specials.traits] == [SPECIALS[text]]
    assert text in stats.line and not stats.notes


@pytest.mark.parametrize("text", ["gaze (save or sneeze)", "breath (6d6, all, twice)", "cloak (red)"])
def test_one_unknown_part_makes_it_a_note(text):
    assert read_special(text) is None
    assert stats_of(f"AC 5, HD 2, Atks bite (1d6), Special: {text}").notes == (f"Special: {text}",)


def test_what_rides_on_a_blow():
    ghoul = stats_of("AC 6, HD 2, Atks claw (1d3, paralysis), bite (1d8, poison +2)")
    claw, bite = ghoul.routines[0].blows
    assert claw.riders == (Power(save="stone", condition="paralysed", lasts="2d4 turns"),)
    assert (bite.poison, bite.poison_save) == (True, 2)
    wasp = stats_of("Sting: P12/A3/K2, save 14 or paralysed; Incap 9; Spells: Revive, Light x2; ML 7")
    assert [(rider.save_target, rider.condition) for rider in wasp.weapons[0].riders] == [(14, "paralysed")]
    assert (wasp.specials.spells, wasp.specials.morale) == (("Revive", "Light", "Light"), 7)


def test_an_armour_that_is_named_like_a_trait_stays_an_armour():
    assert stats_of("Bite: P12/A3/K2; 5/8/11/14 (17); Regenerate: 3").armour == 3
