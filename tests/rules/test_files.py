import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.bestiary import Monster, read_monster, starters
from rules.character import Character, filed_health, tidy_character
from rules.errors import Refusal
from rules.files.kinds import CHARACTERS, MONSTERS, write_files
from rules.files.reading import read_file
from rules.files.rows import MAX_FILE_BYTES
from rules.games.classic.stats import ClassicHitPoints
from rules.games.registry import GAMES
from rules.names import name_key
from rules.stat_lines import game_of
from tests.rules.creatures import creature, stats_of
from tests.table import GARRICK, KOBOLD, MORWULF

ORC = 'AC 6, MV 9", HD 1, Atks axe (1d6)'
BOTH = [Monster("explore", "Élan", stats_of(KOBOLD), 8), Monster("classic", "Orc", stats_of(ORC), 1200)]
QUOTED_ORC = '"AC 6, MV 9"", HD 1, Atks axe (1d6)"'
CLEAN = f"name,stats,xp\nÉlan,{KOBOLD},8\nOrc,{QUOTED_ORC},1200\n"
EXTENSIONS = {"json": "json", "csv": "csv", "text": "txt"}


def read(filename, content, kind=MONSTERS):
    reading = read_file(kind, filename, content.encode() if isinstance(content, str) else content)
    assert not reading.faults
    return as_filed(reading.records)


def as_filed(records):
    """A file holds each stat line as it is stored, and not its author's own words."""
    return [
        replace(each, stats=stats_of(each.stats.line))
        if isinstance(each, Monster)
        else replace(each, typed="")
        for each in records
    ]


def faults(filename, content, kind=MONSTERS):
    return read_file(kind, filename, content.encode()).faults


def again(kind, records, format_):
    files = write_files(kind, records, format_)
    assert len(files) <= 10 and all(len(file) <= MAX_FILE_BYTES for file in files)
    return [record for file in files for record in read(f"a.{EXTENSIONS[format_]}", file, kind)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("name,stats,xp", " Monster , Stat Line ,XP"),
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("1200", '"1,200"').replace(",8", ",8.0"),
        f"My monsters, 2nd level,\n\n{CLEAN}name,stats,xp\n",
        f'sep=;\nXP;Name;Stats\n8,00;Élan;"{KOBOLD}"\n1 200;Orc;{QUOTED_ORC}\n',
        f"name\tstats\txp\tgame\nÉlan\t{KOBOLD}\t8\tExplore\nOrc\t{ORC}\t1200\tclassic\n",
    ],
)
def test_csv_reads_alike_however_a_spreadsheet_saved_it(content):
    assert read("a.csv", content) == BOTH


def test_utf_8_is_never_taken_for_another_encoding():
    assert read("a.csv", CLEAN.replace("Élan", "\x1b[32mÉlan"))[0].name == "[32mÉlan"


def test_titles_and_columns_that_are_passed_over_are_named():
    assert read_file(MONSTERS, "a.csv", f"name,stats,Lair\nA,{KOBOLD},cave".encode()).passed_over == [
        "the column “Lair”"
    ]
    assert read_file(MONSTERS, "a.txt", f"Level 2\n\nOrc: {ORC}".encode()).passed_over == [
        "the title “Level 2”"
    ]


def test_each_bad_row_is_named_with_its_cause():
    rows = [f"A,{KOBOLD},1.200", "", "B,strong,", f"C,{ORC},5", f",{KOBOLD},", f"D,{KOBOLD},", f"d,{KOBOLD},"]
    expected = [
        ("Row 2, “A”", "whole number"),
        ("Row 4, “B”", "not a stat line"),
        ("Row 5, “C”", "quotes around"),
        ("Row 6", "no name"),
        ("Row 8, “d”", "Row 7 has that name"),
    ]
    for fault, (place, cause) in zip(
        faults("a.csv", "\n".join(["name,stats,xp", *rows])), expected, strict=True
    ):
        assert fault.startswith(place) and cause in fault


SPANNING = "Sword: P14/A3/K0;\n4/7/9/12 (14);\nLeather: 2"


@pytest.mark.parametrize(
    "content",
    [
        f"Élan\n{SPANNING}\nXP 8\n\nOrc\n{ORC}\nXP: 1,200",
        f'# Monsters\n\nÉlan:\n\n{SPANNING}\n8 XP\n---\nOrc:\nAC 6, MV 9",\nHD 1\nAtks axe (1d6); 1200 XP',
        f"Élan\n{SPANNING.replace(';', '')}; XP 8\nOrc\n{ORC}, XP 1200",
        f"Monsters\nÉlan: {KOBOLD}; 8 XP\nOrc: {ORC}, XP 1200",
        f"1. **Élan** - {KOBOLD}; XP 8\n2. Orc ({ORC})\nXP 1200",
        f"Élan\t{SPANNING}\nxp=8\nOrc, {ORC}\nXP 1200",
    ],
)
def test_plain_text_reads_on_one_line_or_several(content):
    assert read("a.txt", content) == BOTH


def test_a_second_weapon_may_have_its_own_line():
    (hero,) = read("a.txt", "Ada\nAxe: P9/A1/K1\nBow: P8/A2/K0\nIncap 14\nSkills: Healing 3", CHARACTERS)
    assert (hero.stats, hero.skills) == ("Axe: P9/A1/K1; Bow: P8/A2/K0; 2/5/8/11 (14)", "Healing 3")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Monsters\n\nRat: P1/A1/K1; Incap 8\nBat: P2/A1/K1; Incap 8", "a creature or a weapon"),
        ("Rat: P1/A1/K1\nBat: P2/A1/K1; Incap 8", "Line 1, “Rat”: The stat line needs five thresholds"),
        (f"Rat: P1/A1\n\nOrc: {ORC}", "Line 1"),
        (f"Orc: {ORC}\n\nOgre", "Line 3, “Ogre”: It has no stat line"),
        (ORC, "no name"),
    ],
)
def test_doubtful_text_is_refused_with_the_cause(content, cause):
    (fault,) = faults("a.txt", content)
    assert cause in fault


@pytest.mark.parametrize(
    ("filename", "content", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b"name,stats\n", "no monsters"),
        ("a.csv", b"name,AC\nOrc,6", "no header"),
        ("a.csv", b"name,stats,Name\n", "more than one name"),
        ("a.csv", b'name,stats\na,"' + b"x" * 200_000, "Row 2"),
        ("a.csv", b"name,stats\n" + b"a,b\n" * 2001, "more than 2,000"),
        ("a.txt", b"1\n" * 40_001, "more than 40,000 lines"),
        ("a.xlsx", b"PK\x03\x04\x14\x00\x00\x00", "Save it as CSV"),
        ("a.json", b'{"version": 1,\n"monsters": [,]}', "line 2"),
        ("a.json", b'{"version": 2, "monsters": []}', "version"),
        ("a.json", b'{"version": 1, "characters": []}', "list of monsters"),
        ("a.json", b'{"version": 1, "version": 1}', "twice"),
        ("a.json", b"[" * 100_000, "too deep"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(filename, content, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(MONSTERS, filename, content)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "x" * 61}, "can have 60"),
        ({"name": "\ud800"}, "not text"),
        ({"name": 5}, "Expected str"),
        ({"stats": "P1/A1/K1; 7/10/9/16 (19)"}, "9 comes after 10"),
        ({"skills": "Healing"}, "could not read the skill"),
        ({"system": "classic"}, "is for Explore"),
        ({"xp": -1}, "XP can be"),
        ({"owner_id": 1}, "unknown field owner_id"),
        ({"weapon": 1}, "no weapon"),
        ({"state": "down"}, "needs its health"),
        ({"state": "down", "health": {}}, "cannot be down"),
        ({"health": {"incap": 3}}, "cannot be standing"),
        ({"health": {"wounds": -1}}, "wounds can be"),
        ({"health": {"wounds": 10**30}}, "wounds"),
        ({"health": {"wound": 1}}, "no field called"),
        ({"health": {"wounds_tried": 1}}, "more than wounds"),
        ({"health": {"hp": 1}}, "no meaning in Explore"),
        ({"stats": GARRICK, "health": {"hp": 24, "max_hp": 23}}, "more than max_hp"),
        ({"stats": GARRICK, "health": {"hp": 99, "max_hp": 99}}, "has hp 23"),
        ({"stats": GARRICK, "health": {"max_hp": 23}}, "0 hit points"),
        ({"stats": GARRICK, "load": "shield", "load_strength": 0}, "Strength"),
    ],
)
def test_json_is_checked_like_typed_input(fields, cause):
    document = {"version": 1, "characters": [{"name": "Ada", "stats": MORWULF} | fields]}
    (fault,) = faults("a.json", json.dumps(document), CHARACTERS)
    assert fault.startswith("Entry 1") and cause in fault


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "'=1+1"])
def test_a_name_like_a_formula_stays_text_in_csv(name):
    monsters = [Monster("explore", name, stats_of(KOBOLD), 8)]
    assert write_files(MONSTERS, monsters, "csv")[0].decode().splitlines()[1].startswith(f"'{name},")
    assert again(MONSTERS, monsters, "csv") == monsters


@pytest.mark.parametrize("format_", EXTENSIONS)
@given(name=st.text(min_size=1, max_size=15) | st.text("'\"=,;:|*#- aé1", min_size=1, max_size=8))
def test_any_name_comes_back_from_any_format(format_, name):
    monsters = [
        read_monster(f"{name}x", KOBOLD, 0, game_of(KOBOLD)),
        read_monster(f"x{name}", ORC, 7, game_of(ORC)),
    ]
    assert again(MONSTERS, monsters, format_) == as_filed(monsters)


@pytest.mark.parametrize("format_", EXTENSIONS)
def test_every_starter_and_a_sheet_come_back(format_):
    monsters = [replace(m, stats=stats_of(m.stats.line)) for game in GAMES for m in starters(game).values()]
    assert again(MONSTERS, monsters, format_) == as_filed(monsters)
    sheets = [
        tidy_character(Character("Garrick", GARRICK, skills="Hide 5%", xp=0, load="-2 spears, 50' rope"))
    ]
    assert again(CHARACTERS, sheets, format_) == as_filed(sheets)


@pytest.mark.parametrize("format_", EXTENSIONS)
def test_an_export_at_the_limits_imports_again(format_):
    stats = stats_of(f"{ORC}, Notes ({'🐉' * 950})")
    monsters = [Monster("classic", f"{'🐉' * 56}{number:04}", stats, 1_000_000) for number in range(2000)]
    assert len({name_key(monster.name) for monster in monsters}) == MONSTERS.most
    assert again(MONSTERS, monsters, format_) == monsters


def test_the_manuals_examples_import():
    manual = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8")
    examples = dict(re.findall(r"```(\w+)\n(.*?)```", manual, re.S))
    for format_ in ("csv", "text"):
        monsters = read(f"a.{EXTENSIONS[format_]}", examples[format_])
        assert [(m.name, m.xp) for m in monsters] == [("Kobold Chief", 12), ("Orc Guard", 100)]
    assert read("a.json", examples["json"], CHARACTERS)[0].health == {"wounds": 2}


def test_health_comes_back_after_an_edit_has_lowered_hit_points_below_what_exposure_took():
    starved = creature("Garrick", GARRICK, health=ClassicHitPoints(hp=13, max_hp=23, lost_to_food=10))
    edited = GAMES["classic"].restat(starved, stats_of(GARRICK.replace("hp 23", "hp 5")))
    sheets = [tidy_character(Character("Garrick", edited.stats.line, health=filed_health(edited.health)))]
    assert again(CHARACTERS, sheets, "json")[0].health == filed_health(edited.health)


@pytest.mark.parametrize("cell", ["D 1-10", "hp 20", "#AT 2", "club (1d10)", "Atks club", "Leather: 2"])
def test_statistics_in_an_ignored_column_are_refused(cell):
    (fault,) = faults("a.csv", f"name,stats,notes\nOgre,AC 5 HD 4, {cell}")
    assert f"“{cell}” reads as statistics" in fault


@pytest.mark.parametrize("cell", ["Room D1", "D 12", "carries 2d6 sp", "2d6", "attacks at night", "page 12"])
def test_other_words_in_an_ignored_column_are_passed_over(cell):
    assert len(read("a.csv", f"name,stats,notes\nOgre,AC 5 HD 4, {cell}")) == 1


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Rat, Giant AC 7, HD 1\nRat, Sewer, AC 8, HD 1", ["Rat, Giant", "Rat, Sewer"]),
        ("Beetle, Oil (AC 4, HD 2)", ["Beetle, Oil"]),
        ("Orc AC 6, HD 1\nGuard 2 AC 5, HD 1\nDwarf HD 1, AC 4", ["Orc", "Guard 2", "Dwarf"]),
        ("3 Goblins: AC 6, HD 1\n6 kobolds (AC 7, HD 1/2)", ["Goblins", "kobolds"]),
        ("Guard 1\nAC 5, HD 1\nGuard 2\nAC 4, HD 1", ["Guard 1", "Guard 2"]),
        (f"Guard 1\n{KOBOLD}\nGuard 2\n{KOBOLD}", ["Guard 1", "Guard 2"]),
        ("Orc: AC 6, HD 1\nMorale 8\nOgre AC 5, HD 4", ["Orc", "Ogre"]),
        ("Bors, Fighter 5, AC 2, hp 9\nAda, Thief AC 7, Level 3", ["Bors", "Ada"]),
    ],
)
def test_names_as_modules_print_them(text, names):
    assert [monster.name for monster in read("a.txt", text)] == names


def test_a_line_with_no_name_is_shown_the_way_out():
    assert "as in Orc: AC 6" in faults("a.txt", "Fighter 5 AC 2, hp 9")[0]


@pytest.mark.parametrize("space", [" ", "\N{NO-BREAK SPACE}", "  "])
@pytest.mark.parametrize("line", ["AC 2, HD 2, Atks sting (1d4), {}", "Sting: P12/A3/K0; Incap 12; {}"])
def test_a_list_of_immunities_is_read_however_it_is_spaced(line, space):
    text = "Imp: " + line.format("immune to fire and poison".replace(" ", space))
    (imp,) = read_file(MONSTERS, "a.txt", text.encode()).records
    assert imp.stats.specials.is_immune_to("fire") and imp.stats.specials.is_immune_to("poison")
