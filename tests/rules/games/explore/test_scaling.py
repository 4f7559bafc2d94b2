import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.errors import Refusal
from rules.games.explore.scaling import HUMAN, MATERIALS, Bonuses, scale_creature, scale_item
from rules.games.explore.statline import READER, write_stats
from rules.measures import write_weight

KOBOLD = READER.read("Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2")
ARCHER = READER.read("Sword: P15/A5/K4; Bow: P10/A4/K2; 7/10/13/16 (19); Mail & Steel Cap: 5")


def measures(creature):
    return creature.height.text, creature.weight.text


def test_a_dwarf():
    dwarf = scale_creature(size=-1, height=-1, hardiness=1)
    assert measures(dwarf) == ("4'6\"", "125 lb")
    assert dwarf.bonuses == Bonuses(strength=-1, kill=-1, survive=0, armour=0, encumbrance=0, athletics=-1)


def test_a_giant_twice_a_humans_height():
    assert scale_item(length="6'", to_length="12'").size == 5
    giant = scale_creature(size=5)
    assert (*measures(giant), giant.bonuses.kill) == ("12'", "1,000 lb", 5)
    assert write_stats(scale_creature(size=5, build=3).stats) == "P12/A2/K8; 2/7/11/15 (19)"


def test_size_plus_3():
    expected = Bonuses(strength=3, kill=3, survive=3, armour=0, encumbrance=3, athletics=0)
    assert scale_creature(size=3).bonuses == expected


@pytest.mark.parametrize("material", ["stone", " STO", "150", "165 lb/ft³", "150 lb/cu ft"])
def test_a_stone_statue(material):
    statue = scale_creature(material=material)
    assert (*measures(statue), statue.worth_gp) == ("6'", "500 lb", None)
    assert statue.bonuses == Bonuses(strength=6, kill=6, survive=3, armour=3, encumbrance=0, athletics=0)


def test_a_gold_statue():
    statue = scale_creature(material="Gold")
    assert (statue.weight.text, statue.worth_gp) == ("4,000 lb", 64_000)
    assert (statue.bonuses.kill, statue.bonuses.armour, statue.bonuses.survive) == (18, 9, 9)


def test_an_ogres_dagger_is_a_short_sword():
    assert scale_item(length="1'4\"", size=3).length.end.text == "2'"


def test_a_halflings_armour():
    armour = scale_item(weight="16, 3 and 1 lb", size=-3)
    assert [weight.end.text for weight in armour.weights] == ["6 lb", "1 lb", "6 oz"]
    assert write_weight(armour.total_weight) == "7 lb 6 oz"


def test_a_ballista():
    ballista = scale_item(length="1'8\"", to_length="5'", weight="2 oz")
    assert (ballista.size, ballista.kill, ballista.weights[0].end.text) == (8, 8, "2 lb")


def test_a_stone_kobold_at_size_plus_3():
    scaled = scale_creature(KOBOLD, size=3, material="stone")
    assert write_stats(scaled.stats) == "Sword: P14/A3/K9; 7/11/15/19 (23); Armour 5"


def test_every_weapon_is_scaled():
    assert [weapon.kill for weapon in scale_creature(ARCHER, size=2).stats.weapons] == [6, 4]


def test_typed_thresholds_stand_while_survive_is_unchanged():
    uneven = READER.read("P10/A1/K1; 3/4/5/15 (16); Fur: 1")
    assert scale_creature(uneven, height=2).stats == replace(uneven, typed="")
    assert scale_creature(uneven, size=-3, material="stone").stats.thresholds == (6, 7, 8, 18, 19)


def test_a_light_material_leaves_no_less_than_no_armour():
    assert scale_creature(KOBOLD, material="10").stats.armour == 0


@given(st.sampled_from([HUMAN, KOBOLD, ARCHER]), st.integers(-40, 40))
def test_growing_and_shrinking_again_gives_the_same_line(base, size):
    assert scale_creature(scale_creature(base, size=size).stats, size=-size).stats == replace(base, typed="")


@given(
    st.sampled_from([HUMAN, KOBOLD, ARCHER]),
    st.integers(-30, 30),
    st.integers(-40, 40),
    st.integers(-40, 40),
    st.sampled_from([*MATERIALS, "2"]),
)
def test_a_scaled_line_reads_back_with_its_bonuses(base, size, hardiness, build, material):
    scaled = scale_creature(base, size=size, hardiness=hardiness, build=build, material=material)
    stats = READER.read(write_stats(scaled.stats))
    assert replace(stats, typed="") == scaled.stats
    assert stats.weapons[0].kill == base.weapons[0].kill + scaled.bonuses.kill
    assert stats.unarmoured[-1] == base.unarmoured[-1] + scaled.bonuses.survive
    assert stats.armour == base.armour + scaled.bonuses.armour


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"build": 41}, "Build runs from -40 to"),
        ({"size": 40, "material": "gold"}, "too large for the weight ladder"),
        ({"size": -30, "height": -30}, "too small for the height"),
        ({"material": "stoen"}, "Nearest: stone"),
        ({"material": "-5"}, "more than zero"),
        ({"material": "9000"}, "too large for the density ladder"),
        ({"base": READER.read("P1/A1/K999; Incap 14"), "size": 1}, "too large for a stat line"),
    ],
)
def test_an_impossible_creature_is_refused_with_the_cause(options, cause):
    with pytest.raises(Refusal, match=cause):
        scale_creature(**options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 3}, "length, its usual weight, or both"),
        ({"weight": "2", "to_length": "5'"}, "usual length too"),
        ({"length": "2", "to_length": "5'", "size": 1}, "not both"),
        ({"weight": "1 oz", "size": -30}, "too small for the weight ladder"),
    ],
)
def test_an_impossible_item_is_refused_with_the_cause(options, cause):
    with pytest.raises(Refusal, match=cause):
        scale_item(**options)
