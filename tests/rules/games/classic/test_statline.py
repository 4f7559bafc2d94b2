import re

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rules.character import Character, tidy_character
from rules.errors import Refusal
from rules.games.classic.statline import READER, write_stats
from rules.games.classic.stats import Blow
from rules.hit_points.figures import SimpleDice
from rules.hit_points.routines import Routine
from tests.rules.creatures import figures_from

read_stats = figures_from(READER)

GARRICK = (
    'Fighter 5, S16, I15, W11, D18, C13, X15, AC -2, MV 9", hp 23, Atks Sword +8 (1d8+3) x2 or Spear +7 (1d6)'
)
# As Delta's D&D Hotspot prints him.
GARRICK_IN_FULL = (
    "Garrick, Dwarven Fighter Level 5 (Lawful). S16, I15, W11, D18, C13, X15. Magic: Sword +1, +3 vs. "
    'trolls, Potion of Fire Resistance (3 doses), Displacer Cloak. Thus: AC -2, MV 9", hp 23, Atks Sword, '
    "magic +8 (1d8+3) or Spear, thrown +7 (1d6), Spec Infravision 60', Resist Magic +4, Rapid Strike feat "
    "(x2 melee atks), Cloak gives +2 to targeted saves, etc."
)
SCORPION = "AC 3, HD 5+5, Atks claw (1d10), claw (1d10), sting (1d4, poison)"


def blows(stats):
    return " or ".join(
        " ".join(f"{blow.damage}{'p' * blow.poison}" for blow in routine.blows) for routine in stats.routines
    )


@pytest.mark.parametrize("line", [GARRICK, GARRICK_IN_FULL])
def test_garrick(line):
    stats = read_stats(line)
    assert (stats.character_class, stats.level, stats.armour_class, stats.hp) == ("fighter", 5, -2, 23)
    assert [score for _, score in stats.abilities] == [16, 15, 11, 18, 13, 15]
    assert blows(stats) == "1d8+3 1d8+3 or 1d6"
    assert [[blow.bonus for blow in routine.blows] for routine in stats.routines] == [[8, 8], [7]]
    assert " +8 (1d8+3) x2 or Spear" in write_stats(stats) and blows(
        READER.parse(write_stats(stats))
    ) == blows(stats)


def test_garrick_resists_magic_and_his_cloak_is_a_note():
    stats = read_stats(GARRICK_IN_FULL)
    assert [stats.save_bonus(kind) for kind in ("spells", "wands", "poison", "")] == [4, 4, 0, 0]
    assert any(note.startswith("Spec Infravision 60'") for note in stats.notes)
    assert any("Cloak gives +2 to targeted saves" in note for note in stats.notes)


def test_the_scorpion():
    stats = read_stats(SCORPION)
    claw, sting = Blow("claw", 5, SimpleDice(1, 10, 0), False), Blow("sting", 5, SimpleDice(1, 4, 0), True)
    assert stats.routines == (Routine.of("claw/claw/sting", (claw, claw, sting)),)
    assert (stats.armour_class, stats.level, stats.hit_dice, stats.hp) == (3, 5, SimpleDice(5, 6, 5), None)


PRINTED = [
    ('AC 7 [12] HD 1-1 #AT 2 D 1-6/1-6 MV 12" Save F2 ML 8', 7, "1d6-1", None, "1d6 1d6"),
    ("ac0,hd3*,hp0,dmg2-8", 0, "3d6", 0, "2d4"),
    ("hp: 9,999; AC: −2", -2, "None", 9999, "1d6"),
    ("6 kobolds (AC 7, HD ½, hp 3 each, #AT 1, D 1-4, MV (40'), Save NM).", 7, "1d3", 3, "1d4"),
    ("AC 6, HD 1 (4hp), Att 1 × axe (1d8 or by weapon), SV D12 W13 P14 B15 S16 (1)", 6, "1d6", 4, "1d8"),
    ("HD 2d8; AC 6[13]; Atk 2 claws (1d3), bite (1d6); Move 9; Save 17", 6, "2d8", None, "1d3 1d3 1d6"),
    ("ARMOR CLASS: 3\nHIT DICE: 4\nNO. OF ATTACKS: 2\nDAMAGE/ATTACK: 1-10/1-4", 3, "4d6", None, "1d10 1d4"),
    ("AC 5, 2 HD, 9 hp, 2 attacks, damage 1d4", 5, "2d6", 9, "1d4 1d4"),
    ("AC 7, HD 1-4 hp, spear (1d8)", 7, "1d4", None, "1d8"),
    ("AC 7 HD 1 hp 4", 7, "1d6", 4, "1d6"),
    ("Cleric 3, AC 4", 4, "3d6", None, "1d6"),
]


@pytest.mark.parametrize(("line", "armour_class", "hit_dice", "hp", "damage"), PRINTED)
def test_lines_as_modules_print_them(line, armour_class, hit_dice, hp, damage):
    stats = read_stats(line)
    assert (stats.armour_class, str(stats.hit_dice), stats.hp) == (armour_class, hit_dice, hp)
    assert (blows(stats), stats.abilities) == (damage, ())


ATTACKS = {
    "Attacks: 2 claws/1 bite Damage: 1-3/1-6": "1d3 1d3 1d6",
    "Atks claw/claw/sting (1d10/1d10/1d4 + poison)": "1d10 1d10 1d4p",
    "Atks claw, claw, bite, D 1-3/1-3/2-12": "1d3 1d3 2d6",
    "#AT 3, D 1-10/2-7/4-14 + poison": "1d10 1d6+1 2d6+2p",
    "#AT 1 or 2, D 3-12": "3d4 or 3d4 3d4",
    "D 1-4 or 2-5": "1d4 or 1d4+1",
    "D 1": "1",
    "Dmg d8": "1d8",
    "Atks 2 claws (1d4) + 1 bite (1d6)": "1d4 1d4 1d6",
    "Atks bite (1d6) plus poison": "1d6p",
    "Atks bite (poison)": "1d6p",
    "Atks claw (1d4), sting (poison)": "1d4 0p",
    "SV D12 W13 P14 B15 S16 (1)": "1d6",
    "Atks bite (poison), D 1-4": "1d4p",
    "Atks bite (1d6, no poison)": "1d6",
    "Atks gaze (petrify), bite (1d10)": "1d10",
    "Atks dagger (1d4-2), or bow d6 x2": "1d4-2 or 1d6 1d6",
    "Atks axe (1d8); bow (1d6)": "1d8",
    "#AT 1, D by weapon +2": "1d6+2",
    "Atks sword (by weapon -1, poison)": "1d6-1p",
    "Atks claws 1d3/1d3": "1d3 1d3",
    "claw (1d4), bite (1d8)": "1d4 1d8",
    "D 1-8, carries 2d6 sp": "1d8",
}


@pytest.mark.parametrize("attacks", ATTACKS)
def test_attacks(attacks):
    assert blows(read_stats(f"AC 5, HD 2, {attacks}")) == ATTACKS[attacks]


@pytest.mark.parametrize(
    ("who", "melee", "missile"),
    [
        ("Fighter 5, Str 16, Dex 8", 7, 4),
        ("F5 S13", 6, 5),
        ("Level 5 Dwarf Thief", 3, 3),
        ("Cleric 1, Str 5", -2, 0),
        ("5th-level magic-user", 2, 2),
        ("HD 1/2", 1, 1),
        ("HD 6+3, casts spells as 5th-level cleric", 6, 6),
        ("HD 3, Save as Fighter 8", 3, 3),
    ],
)
def test_an_attack_bonus_is_derived_unless_typed(who, melee, missile):
    stats = read_stats(f"{who}, AC 5, hp 9, Atks mace (1d6) or longbow (1d6) or fist +0 (1)")
    assert [routine.blows[0].bonus for routine in stats.routines] == [melee, missile, 0]


@pytest.mark.parametrize(
    ("attacks", "damage"),
    [
        ("dagger (1d4), Spells: fireball (5d6), magic missile (1d6+1)", "1d4"),
        ("Atks dagger (1d4) Spells known: fireball (5d6)", "1d4"),
        ("Spells: fireball (5d6); dagger (1d4)", "1d4"),
        ("Atks dagger (1d4), Gear: oil (1d8)", "1d4"),
        ("dagger (1d4), 2 potions of healing (1d6+1)", "1d4"),
        ("potion of healing (1d6+1)", "1d6"),
        ("dagger 1d4 x2 or short bow 1d6", "1d4 1d4 or 1d6"),
        ("Atks sword (1d8), dagger (1d4)", "1d8 1d4"),
    ],
)
def test_a_character_strikes_only_with_weapons(attacks, damage):
    assert blows(read_stats(f"Wizard 5, AC 9, hp 12, {attacks}")) == damage


@pytest.mark.parametrize("strength", ["Str 18/76", "S18/00", "Strength: 18 (51)"])
def test_exceptional_strength_is_18(strength):
    stats = read_stats(f"Fighter 3, {strength}, AC 3")
    assert (stats.abilities, stats.notes) == ((("strength", 18),), ())


def test_cautions_outlast_saving():
    def saved(line):
        return READER.cautions(read_stats(write_stats(read_stats(line))))

    assert saved("Fighter 5, S16, AC 2, hp 30, Atks Sword +1 (1d8)") == [
        "Sword hits at +1 in all, as typed, in place of this fighter's +7. To add the two, type +8.",
        "Damage is as typed, without Strength's +2. To count it, add it to the dice.",
    ]
    assert saved("AC 7, HD 3, #AT 8, D paralysis") == ["Attack has no damage dice given, so 1d6 is assumed."]
    for line in (GARRICK, SCORPION, "AC 7, HD 3, Atks bite +1 (1d6)", "AC 7, HD 3, D 1-6"):
        assert saved(line) == []


def test_each_boundary_between_ability_modifiers():
    scores = (3, 5, 6, 8, 9, 12, 13, 15, 16, 18)
    modifiers = [read_stats(f"AC 5, HD 1, Dex {score}").modifier("dexterity") for score in scores]
    assert modifiers == [-2, -2, -1, -1, 0, 0, 1, 1, 2, 2]
    assert read_stats(SCORPION).modifier("dexterity") == 0


def test_saves_add_up_and_a_condition_keeps_one_a_note():
    stats = read_stats("AC 5, HD 1, Saves +2, Saves +4 vs spells, Saves +13 vs fire")
    assert [stats.save_bonus(kind) for kind in ("", "spells", "breath")] == [2, 6, 2]
    assert stats.notes == ("Saves +13 vs fire",)


def test_routines_have_names_of_their_own():
    stats = read_stats("AC 5, HD 1, Atks Spear (1d6) or spear (1d8)")
    assert [routine.name for routine in stats.routines] == ["Spear", "spear 2"]


MARKED = {
    "AC 5, HD 1, #AT 3/2": "how many attacks “3/2” is",
    "AC 5, HD 1, D 1-6 plus 2": "could not read the damage",
    "Thief 4, AC 7, hp 12, dagger 1d4, short bow 1d6": r"dagger \(1d4\) or bow",
    "Thief 4, AC 7, hp 12, 3 daggers (1d4)": "weapons to choose from",
    "Fighter 3, AC 3, long sword 1d8/1d12": r"long sword \(1d8\) or long sword \(1d12\)",
    "AC 3, HD 2, Atks long sword (1d8/1d12)": "more than one damage",
    "AC 5, HD 1, #AT 1-4": "how many attacks",
    "AC 5, HD 1, #AT 2, D 1-4/1-4/1-8": "damage for 3",
    "AC 5, HD 1, Atks claw, bite (1d6)": "has no damage",
    "AC 5, HD 1, Atks bite (1d6+1d4)": "could not read the damage",
    "AC 5, HD 1, Atks bite (1d6), D 1-8": "both",
}


@pytest.mark.parametrize("line", MARKED)
def test_an_attack_that_is_not_sure_marks_a_monster_and_is_refused_on_a_sheet(line):
    assert re.search(MARKED[line], " ".join(READER.read(line).marks))
    with pytest.raises(Refusal, match=MARKED[line]):
        tidy_character(Character("Ada", line))


@pytest.mark.parametrize(
    ("line", "written", "remark"),
    [
        ("AC 15, HD 1", "AC 5, HD 1,", "AC 15 is ascending, and became 5."),
        ("AC 2/4, HD 1", "AC 2, HD 1,", "is a choice"),
        ("AC 7 or 5, HD 1", "AC 7, HD 1,", "is a choice"),
        ("AC 5, HD 6-8", "AC 5, HD 6,", "HD 6-8 is a choice, and I took 6."),
        ("AC 5, HD 6 to 8", "AC 5, HD 6,", "is a choice"),
        ("Fighter 4/Wizard 3, AC 5", "Fighter 4, AC 5,", "took"),
    ],
)
def test_what_is_converted_or_chosen_is_said(line, written, remark):
    stats = READER.read(line)
    assert stats.line.startswith(written) and remark in " ".join(stats.remarks) and not stats.marks


REFUSED = {
    "HD 2": "needs an armour class",
    "AC 5": "needs hit dice or hit points",
    "AC 5, AC 6, HD 1": "AC twice",
    "AC 7 [15], HD 1": "disagree",
    "AC 5, hp 10000": "9,999",
    "AC 5, hp 2d6": "more than one figure",
    "AC 5, HD 1½": "as hit dice",
    "AC 5, HD 1, D6": "Dexterity or damage",
    "AC 5, HD 1, D 8-2": "no range",
    "AC 5, HD 1, Atks bite (1d6": "bracket",
    "AC 5, HD 1, Atks claw (1d4) x20, bite (1d6)": "20 blows",
    "AC 5, HD 1, Atks " + " or ".join(["axe (1d6)"] * 11): "10 attacks",
    "AC 5, HD 1, Atks sword or": "make sense of the attacks",
    "AC 5, HD 1, " + "a" * 1000: "1,000 characters",
}


@pytest.mark.parametrize("line", REFUSED)
def test_what_is_missing_or_contradictory_is_refused(line):
    with pytest.raises(Refusal, match=REFUSED[line]):
        read_stats(line)


def test_a_stat_line_is_told_from_a_name_and_from_explore():
    assert READER.recognises("hd 1 ac0")
    assert not any(map(READER.recognises, ["Isaac 2", "Orc 3", "Sword: P14/A3/K0; 4/7/9/12 (14); Armour 2"]))


@given(st.permutations(GARRICK.split(", ")), st.sampled_from([", ", "; ", ",", "\n", " "]))
def test_any_order_and_separator(parts, separator):
    assert read_stats(separator.join(parts)) == read_stats(GARRICK)


NAMES = ["claw", "Sword, magic", "Sword +1", "two-handed axe", "short bow", "Épée", "attack", "Dawn's Edge"]
DAMAGE = st.builds(SimpleDice, st.integers(1, 99), st.integers(1, 100), st.integers(-99, 99))
BLOWS = st.tuples(
    st.builds(
        Blow,
        st.sampled_from(NAMES),
        st.integers(-5, 20),
        DAMAGE | st.builds(SimpleDice, st.just(0), st.just(0), st.integers(0, 9)),
        st.booleans(),
        st.just(False),
    ),
    st.sampled_from([1, 2, 5]),
)


def typed(blow, times):
    return f"{blow.name} {blow.bonus:+} ({blow.damage}{', poison' * blow.poison})" + f" x{times}" * (
        times > 1
    )


@given(
    st.sampled_from(["HD 1/2", "HD 1-1", "HD 9+2", "HD 1/8", "hp 0", "Wizard 9, Str 3", "Level 4, hp 9"]),
    st.integers(-30, 11),
    st.lists(st.lists(BLOWS, min_size=1, max_size=4), min_size=1, max_size=4),
    st.sampled_from(["", "ML 8", "Saves -1 vs stone", "Spec flies (AC 2; hp 3)", "MV 120' (40')"]),
)
def test_what_is_written_reads_back(who, armour_class, routines, extra):
    attacks = " or ".join(", ".join(typed(*run) for run in routine) for routine in routines)
    written = READER.read(f"{who}, AC {armour_class}, Atks {attacks}, {extra}").line
    stats = READER.parse(written)
    assert stats.armour_class == armour_class
    meant = [tuple(blow for blow, times in routine for _ in range(times)) for routine in routines]
    assert [routine.blows for routine in stats.routines] == meant


LINES = [GARRICK_IN_FULL, SCORPION, *(row[0] for row in PRINTED), *ATTACKS, *list(REFUSED)[:-1]]
PARTS = sorted({part for line in LINES for part in line.split(", ")})
WORDS = sorted({word for line in LINES for word in line.split()})


STARTS = {
    "AC 5, HD 2, ": {"armour_class": 5, "hit_dice": SimpleDice(2, 6, 0)},
    "AC 0, hp 0, Atks ": {"armour_class": 0, "hp": 0},
    "Thief 4, AC -1, ": {"armour_class": -1, "character_class": "thief", "level": 4},
}


@settings(max_examples=500)
@given(
    st.sampled_from(list(STARTS)),
    st.lists(st.sampled_from(PARTS), max_size=4).map(", ".join)
    | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)
    | st.text(max_size=20),
)
def test_any_line_is_refused_or_reads_back_with_the_figures_that_it_opened_with(start, rest):
    try:
        written = READER.read(start + rest).line
    except Refusal:
        reject()  # Hypothesis fails the test if it finds too few that are accepted.
    stats = READER.parse(written)
    assert {field: getattr(stats, field) for field in STARTS[start]} == STARTS[start]


@pytest.mark.parametrize("name", ["Sword + shield", "bite + hug", "strike + breath", "Sword, magic"])
def test_a_stored_blow_whose_name_has_a_joint_in_it_stays_one_blow(name):
    line = f"AC 5, HD 2, Atks {name} (1d8) x2"
    assert READER.read(line).line == line
