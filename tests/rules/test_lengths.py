"""Limits that hold however text is spelt, and the refusals that name them."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.bestiary import read_monster
from rules.errors import Refusal
from rules.files.kinds import CHARACTERS, MONSTERS
from rules.files.reading import read_file
from rules.games.classic.load import weigh
from rules.games.registry import GAMES
from rules.lineups import Squad, read_lineup
from rules.measures import read_length
from rules.names import tidy_name
from rules.skills import read_skills
from rules.stat_lines import game_of, take_xp
from rules.text import plain
from tests.table import KOBOLD

ORC = "AC 6, HD 1, Atks axe (1d6)"
LIGATURE = "\ufdfa"  # 18 characters, spelt out.


@pytest.mark.parametrize(
    ("read", "text", "limit"),
    [
        (tidy_name, LIGATURE * 4, "A name can have 60 characters, and .* has 72"),
        (GAMES["classic"].reader.read, f"{ORC}, {LIGATURE * 55}", "1,000 characters, and that has 1,018"),
        (GAMES["explore"].reader.read, LIGATURE * 56, "1,000 characters, and that has 1,008"),
        (game_of, LIGATURE * 200, "1,000 characters, and that has 3,600"),
        (read_skills, LIGATURE * 56, "1,000 characters, and these take 1,008"),
        (weigh, LIGATURE * 112, "2,000 characters, and that has 2,016"),
        (read_length, LIGATURE * 4, "60 characters, and that has 72"),
    ],
    ids=["name", "classic", "explore", "either game", "skills", "load", "length"],
)
def test_a_limit_holds_with_symbols_spelt_out(read, text, limit):
    with pytest.raises(Refusal, match=f"{limit} with its symbols spelt out"):
        read(text)


@pytest.mark.parametrize("name", ["é" * 60, "ß" * 60, "한" * 60, "🐉" * 60, "a" * 58 + "™"])
def test_a_name_may_reach_the_limit_in_any_script(name):
    assert tidy_name(name) == name


def test_an_xp_clause_does_not_count_towards_a_stat_lines_length():
    line = f"{ORC}, Notes ({'a' * 964})"
    assert len(line) == 1000
    assert read_monster("Orc", f"{line}, XP 1,200", None, GAMES["classic"]).xp == 1200


def test_xp_may_follow_a_number_with_commas():
    assert take_xp("hp 1,000,25 XP", None) == ("hp 1,000", 25)


@given(st.text("ae\u0301\u0316\u0327\u0f73\u0344\uff9eか\u1100\u1161\u11a8é!🐉", max_size=9), st.data())
def test_a_long_run_of_accents_is_normalised_as_unicode_says(start, data):
    marks = data.draw(st.text("\u0301\u0300\u0316\u0327\u0f73\u0344\uff9e\u0903!", min_size=70, max_size=150))
    text = start + marks + start
    assert plain(text) == unicodedata.normalize("NFKC", text)


def test_items_may_be_ten_brackets_deep():
    assert weigh("(" * 10 + "pike" + ")" * 10).stone == 1
    assert weigh("sack (pike), " * 100).stone == 100
    with pytest.raises(Refusal, match="10 brackets deep"):
        weigh("(" * 990 + "pike" + ")" * 990)


def test_a_lineup_may_have_runs_of_spaces():
    assert read_lineup("2 orcs   ,  and   , wolf   x 3", ()) == [Squad(2, "orcs"), Squad(3, "wolf")]


def test_a_file_may_have_200_columns_and_any_empty_ones_after_them():
    empty = ", " * 16_000
    content = f"name,stats{',c' * 198}{empty}\nA,{KOBOLD}{',x' * 198}{empty}\nname,stats{',c' * 198}\n"
    reading = read_file(MONSTERS, "a.csv", content.encode())
    assert ([monster.name for monster in reading.records], reading.faults) == (["A"], [])


@pytest.mark.parametrize(
    ("filename", "content", "cause"),
    [
        ("a.csv", "name,stats" + ",c" * 199, "Row 1 has 201 columns, and a file can have 200"),
        ("a.csv", "name,stats\n\na" + "," * 200 + "b", "Row 3 has 201 columns, and a file can have 200"),
        ("a.csv", "name,stats" + "," * 300_000 + "\n" + "a\n" * 300_000, "more than 2,000 monsters"),
        # The open quote would be refused, if reading went on that far.
        ("a.csv", "name,stats\n" + "a\n" * 2001 + '"' + "x" * 200_000, "more than 2,000 monsters"),
        ("a.json", json.dumps({"version": 1, "monsters": [{}] * 2001}), "more than 2,000 monsters"),
        ("a.txt", f"Orc: {ORC}\n" * 2001, "more than 2,000 monsters"),
        ("a.txt", "Orc\n" + "a" * 6001, "6,000 characters, and line 2 has 6,001"),
        ("a.txt", LIGATURE * 334, "6,000 characters, and line 1 has 6,012 with its symbols spelt out"),
        ("a.txt", f"{LIGATURE * 200}\n" * 600, "spelt out, that file has more than 2,097,152 characters"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_file_past_a_limit_is_refused_with_the_limit(filename, content, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(MONSTERS, filename, content.encode())


def test_titles_do_not_count_as_creatures():
    content = "Chapter\n\n" * 60 + "".join(f"Orc {number}: {ORC}\n" for number in range(50))
    reading = read_file(CHARACTERS, "a.txt", content.encode())
    assert (len(reading.records), len(reading.passed_over)) == (50, 60)


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ("name", "A name can have 60"),
        ("stats", "A stat line can have 1,000"),
        ("skills", "Skills can take 1,000"),
        ("load", "A list of items can have 2,000"),
        ("xp", "XP can have 100"),
        ("system", "A system can have 100"),
    ],
)
def test_a_long_field_is_refused_with_its_own_limit(field, cause):
    document = {"version": 1, "characters": [{"name": "Ada", "stats": ORC, field: "1" * 5000}]}
    (fault,) = read_file(CHARACTERS, "a.json", json.dumps(document).encode()).faults
    assert cause in fault
