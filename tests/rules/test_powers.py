"""The language of powers, in each game's stat lines."""

from collections import Counter

import pytest

from rules.bestiary import starters
from rules.errors import Refusal
from rules.games.classic.dungeon import monster_level
from rules.games.registry import GAMES
from rules.powers.power import Power, Trait
from rules.powers.reading import read_power, read_special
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


@pytest.mark.parametrize("power", [p for game in GAMES.values() for p in game.powers.values()], ids=str)
def test_a_built_in_power_reads_back_and_a_stat_line_can_list_it(power):
    assert read_power(power.name, power.effect) == power
    for line in ("Wizard 3, AC 9, hp 5, Atks staff (1d6), Spells: Web, ", "P12/A3/K2; Incap 12; Spells: "):
        stats = stats_of(f"{line}{power.name} x2")
        assert (stats.specials.spells + stats.specials.potions).count(power.name) >= 2 and not stats.notes


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ("2d6, tickles", "tickles"),
        ("save for half", "needs an amount"),
        ("1d6, 2d6", "says again"),
        ("heal 1d6, save or blind", "either heals or hinders"),
        ("several", "does nothing"),
        ("save or held, no save", "Keep one"),
    ],
)
def test_a_power_that_does_not_hang_together_is_refused(effect, cause):
    with pytest.raises(Refusal, match=cause):
        read_power("Hex", effect)


@pytest.mark.parametrize(
    "text", ["2 potions of healing", "Potion of Healing x2", "Potions: healing x2", "Gear: healing potion x2"]
)
def test_potions(text):
    stats = stats_of(f"Fighter 1, AC 4, hp 8, Atks axe (1d8), {text}")
    assert (stats.specials.potions, stats.notes) == (("Potion of Healing",) * 2, ())


@pytest.mark.parametrize(
    ("released", "now"),
    [
        (
            "claw (1d3) x2, bite (1d4), Notes (ML 9; claw (1d3, paralysis); undead; smells)",
            "claw (1d3, save or paralysed) x2, bite (1d4), ML 9, Special: undead, Notes (smells)",
        ),
        ("bite (1d8, poison), Notes (bite (1d8, poison +2))", "bite (1d8, poison +2)"),
        (
            "tentacles (1d6 assumed), Notes (tentacles (paralysis))",
            "tentacles (1d6 assumed, save or paralysed)",
        ),
        ("mace (1d6), Notes (Spells; Cure Light Wounds)", "mace (1d6), Spells: Cure Light Wounds"),
        ("mace (1d6), Notes (Fighter 9, undead)", "mace (1d6), Notes (Fighter 9, undead)"),
    ],
)
def test_the_first_releases_notes_are_read_for_powers_and_nothing_else(released, now):
    assert stats_of(f"AC 6, HD 2, Atks {released}").line == f"AC 6, HD 2, Atks {now}"


def test_the_classic_starters_fill_every_level_and_are_wholly_read():
    monsters = [monster.stats for monster in starters("classic").values()]
    assert len(monsters) >= 60 and min(Counter(map(monster_level, monsters))[n] for n in range(1, 7)) >= 7
    for stats in monsters:
        assert stats_of(stats.line).routines == stats.routines and not (stats.notes or stats.marks)
        assert all(name.lower() in GAMES["classic"].powers for name in stats.specials.spells)


@pytest.mark.parametrize("line", ["AC 5, HD 8, Atks fist (2d8), ", "Fist: P12/A3/K2; Incap 12; "])
@pytest.mark.parametrize("listed", ["sleep and poison", "Sleep, poison", "sleep/poison", "sleep, and poison"])
def test_a_list_of_immunities_is_no_attack(line, listed):
    stats = stats_of(f"{line}immune to {listed}")
    assert stats.specials.traits == (Trait("immune to", "sleep"), Trait("immune to", "poison"))
    assert stats.line.count("poison") == 1


def test_a_drain_has_its_levels_however_it_is_typed():
    assert (
        read_power("Hex", "drained")
        == read_power("Hex", "energy drain")
        == Power("Hex", "1", condition="drained")
    )
