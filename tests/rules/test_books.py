"""Stat blocks as books print them."""

import pytest

from rules.bestiary import read_monster
from rules.files.kinds import MONSTERS
from rules.files.reading import read_file
from rules.games.registry import GAMES
from tests.rules.books import BLOCKS, NAMES, PROSE, as_a_pdf, book, described_first, with_pages, with_prose

SAVED = {
    "plain": lambda layout: book(layout).encode(),
    "with no empty lines": lambda layout: book(layout, "\n").encode(),
    "among prose": lambda layout: with_prose(layout).encode(),
    "by Notepad": lambda layout: with_prose(layout).replace("\n", "\r\n").encode("utf-16"),
    "as ANSI": lambda layout: book(layout).replace("\n", "\r\n").encode("windows-1252"),
    "from a PDF": lambda layout: as_a_pdf(with_prose(layout)).encode(),
    "from a narrow PDF": lambda layout: as_a_pdf(with_prose(layout), 33).encode(),
}
IN_MARKDOWN = ("markdown", "bold")  # No PDF is.

IN_BLOCKS = ("labelled", "dual", "tabbed", "advanced", "ascending")
NEWTS = [(name, 6, "3d6+1", "1d3 1d3 1d8p", 120) for name in NAMES]


def blows(monster):
    return " or ".join(
        " ".join(blow["damage"] + "p" * blow["poison"] + "?" * blow["assumed"] for blow in choice)
        for choice in monster.stats.figures()["attacks"]
    )


def summary(reading):
    return [(m.name, m.stats.armour_class, str(m.stats.hit_dice), blows(m), m.xp) for m in reading.records]


def read(text, name="a.txt"):
    return read_file(MONSTERS, name, text.encode())


@pytest.mark.parametrize(
    ("layout", "saved"),
    [(each, how) for each in BLOCKS for how in SAVED if not (each in IN_MARKDOWN and "PDF" in how)],
)
def test_every_layout_however_it_was_saved(layout, saved):
    reading = read_file(MONSTERS, "a.txt", SAVED[saved](layout))
    assert (reading.faults, reading.marks) == ([], [])
    assert summary(reading) == NEWTS


@pytest.mark.parametrize("layout", IN_BLOCKS)
@pytest.mark.parametrize("width", [28, 34, 42, 55, 68, 90])
def test_no_piece_of_a_description_is_taken_for_the_name_or_a_field(layout, width):
    assert summary(read(as_a_pdf(described_first(layout), width))) == NEWTS


@pytest.mark.parametrize("layout", [*IN_BLOCKS, "one line", "in brackets"])
@pytest.mark.parametrize("furniture", ["{}", "{}\nThe Fen Book", "\nBEASTS OF THE FEN {}\n"])
@pytest.mark.parametrize("lines_a_page", [5, 7])
def test_a_page_may_end_anywhere(layout, furniture, lines_a_page):
    assert summary(read(with_pages(as_a_pdf(with_prose(layout)), lines_a_page, furniture))) == NEWTS


@pytest.mark.parametrize(
    "text",
    [
        "## Eel\nLong.\n### Statistics\n- **AC**: 6\n- **HD**: 2\n- **Attacks**: bite (1d8)\n- **XP**: 20",
        "# [Eel](/wiki/eel)\n* AC: 6\n* HD: 2\n* Attacks: bite (1d8)\n* XP: 20",
        "Eel [edit]\n*AC:* 6\n*HD:* 2\n*Attacks:* bite (1d8)\n*XP:* 20",
        "### Eel\n\n| AC | HD | Attacks | XP |\n|--|--|--|--|\n| 6 | 2 | bite (1d8) | 20 |",
        "| Name | AC | HD | Attacks | XP |\n|---|---|---|---|---|\n| **Eel** | 6 | 2 | bite (1d8) | 20 |",
        "Eel\nArmor Class:\n6\nHit Dice:\n2\nAttacks:\nbite (1d8)\nXP:\n20",
        "Fen list\n\nName: Eel\nAC: 6\nHD: 2\nAttacks: bite (1d8)\nXP: 20",
        "Eel\nAC: 6\nHD: 2\nDamage: 1d8\nXP: 20\nDamage reduction: Half from arrows.",
        "Eel\nAC: 6\nHD: 2\n\nEels of the Fen 12\n\nAttacks: bite (1d8)\nXP: 20",
        "Eel\nAC: 6\nHD: 2\nDamage: 1d8\nSpecial: Hurt by\nSilver of some kind\nSize: M\nLevel/XP: 2/20",
        "4. Weir. The water is deep and cold here. Eel (3):\nAC 6, HD 2, D 1d8, XP 20.",
    ],
)
def test_other_ways_to_print_a_block(text):
    assert summary(read(text)) == [("Eel", 6, "2d6", "1d8", 20)]


@pytest.mark.parametrize(
    "names", [["Attack Dog", "Treasure Mimic", "Six Eyes"], ["Guard 1", "Guard 2", "Guard 3"]]
)
def test_a_name_may_look_like_a_label_a_count_or_a_header(names):
    blocks = [BLOCKS[layout].format(name=name) for layout, name in zip(IN_BLOCKS, names, strict=False)]
    assert [m.name for m in read("\n\n".join(["Fen list", *blocks])).records] == names


@pytest.mark.parametrize("width", [30, 42, 50, 500])
@pytest.mark.parametrize(
    "room",
    [
        "5. Kennel. Straw lies on the floor. Hound of the Fens: AC 7, HD 2, D 1d4. "
        "Old Orl: AC 4, HD 3, D 1d8.",
        "5. Kennel\nIn this 20' x 30' room is a Hound of the Fens (AC 7, HD 2, D 1d4) "
        "that will attack at once. Old Orl (AC 4, HD 3, D 1d8) feeds it.",
    ],
)
def test_a_paragraph_gives_each_of_its_monsters_its_whole_name(room, width):
    found = [(m.name, blows(m)) for m in read(as_a_pdf(room, width)).records]
    assert found == [("Hound of the Fens", "1d4"), ("Old Orl", "1d8")]


@pytest.mark.parametrize("stats", ["AC 6, HD 1, Atks axe (1d6)", "AC 6\nHD 1\nAtks axe (1d6)"])
def test_a_line_under_the_last_attack_is_a_note(stats):
    (orc,) = read(f"Orc\n{stats}\nHates elves").records
    assert orc.stats.line == "AC 6, HD 1, Atks axe (1d6), Notes (Hates elves)"


def test_a_line_that_starts_with_a_hash_may_be_a_field():
    room = "By the old well sit two newts (AC 6, HD 1,\n#AT 2, D 1d4/1d4) and an eel (AC 7, HD 2, D 1d8)."
    assert [(m.name, blows(m)) for m in read(room).records] == [("Newts", "1d4 1d4"), ("Eel", "1d8")]


def test_capitals_in_a_description_do_not_make_a_name():
    prose = "They serve none but the Reed\nQueen and the Hags of Sallow\nMere by night"
    assert summary(read(BLOCKS["dual"].format(name=f"Mire Newt\n{prose}"))) == NEWTS[:1]


def test_a_block_with_only_hit_dice_is_named_and_not_dropped():
    reading = read(book("dual") + "\n\nSlime\nArmor Class: Always hit\nHit Dice: 2\nMove: 1")
    assert "“Slime”" in reading.faults[0]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("AC 5, HD 3, Attacks: 2 claws, 1 bite, Damage: 1d4 claw, 1d10 bite", "1d4 1d4 1d10"),
        ("AC 5, HD 3, Attacks: 1 bite, 1 sting, Damage: 2d6 bite, 1d4 + poison sting", "2d6 1d4p"),
        ("AC 5, HD 1, Atks nip (1 plus non-lethal poison)", "1"),
        ("AC 5, HD 1, Atk 1, Dam 1d6, SA Poison", "1d6p"),
        ("AC 5, HD 1, Attacks 1 × horn/kick (2d4)", "2d4"),
        ("AC 5, HD 1, Atks fist or cudgel (1d10)", "1d10 or 1d10"),
        ("AC 5, HD 1, Attacks: 3 (2 claws, 1 bite)", "1d6? 1d6? 1d6?"),
        ("HD 1 AC 5 1d8 D1 MV 6", "1d8"),
        ("AC 5, HD 1, Damage: 1d4 + 1 point of Wisdom", "1d4"),
        ("Armor Class 9 Hit Points 7 (2d6)", "1d6?"),
        ("AC 5, HD 1, Attacks None", "0"),
        ("AC 5, HD 1, Atks 2 feelers (paralysis)", "0 0"),
        ("AC 5, HD 1, Atks 2 tentacles (0, paralysis)", "0 0"),
        ("AC 5, HD 1, Atks slam (1d6 + 1d6 acid)", "2d6"),
        ("AC 5, HD 1, Attacks 1 × bite (1d8), 1 × stare (sleep)", "1d8"),
        ("AC 5, HD 1, Attacks [2 × claw (1d4), 1 × bite (2d6)] or breath", "1d4 1d4 2d6"),
        ("AC 5, HD 1/6, Atk 0", "0"),
        ("AC 5, HD 1, Atks axe (1d6)\nHates elves and will chase them for a mile or more.", "1d6"),
        ("AC 5, HD 1, Atks Claw (1d3)\nBite (1d8)", "1d3 1d8"),
        ("AC: 5\nHD: 1\nMove: 6, Sw 12\nDamage: 1d8\nDamage reduction: Half from arrows", "1d8"),
        ("AC 5, HD 1, Attacks: 1 fist + breath, Damage: 4d10 fist + poison gas breath", "4d10"),
        ("AC 5, HD 1, Attacks: 1 weapon or special, Damage: 1d8 or by weapon or special", "1d8"),
        ("AC 5, HD 1, Attacks: 1 bite + gulp on 19 or 20, Damage: 1d8 bite", "1d8"),
    ],
)
def test_the_blows(line, expected):
    assert blows(read_monster("Newt", line, None, GAMES["classic"])) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Newt: AC 11 ascending, HD 2, Atks club (1d6)", {"ac": 9}),
        ("Newt: AC [14], HD 2", {"ac": 6}),
        ("Newt: AC 4, Hit Dice: 40 hit points, Atks fist (2d8)", {"hp": 40, "hit_dice": None}),
        ("Newt\nArmor Class: 7\nHit Dice ½\nMorale: 6", {"hit_dice": "1d3", "morale": 6}),
        ("Sergeant (Ftr6): HP 31; AC 4[15]; Atk glaive (1d10)", {"hp": 31, "level": 6, "bonus": 6}),
        ("Sergeant (Ftr6): HP 31; AC 4[15]; Atk +1 glaive (1d10+1)", {"bonus": 7}),
        ("Newt: AC 5, HD 1, Atk 1, Dam 1d6, SA HitBonus (2)", {"bonus": 3}),
        ("Newt: AC 5, HD 1, THAC0 15, Atks bite (1d6)", {"bonus": 5}),
        (
            "MIRE NEWT\nA slow hunter of the fens.\n"
            "**AC** 13, **HP** 14, **ATK** 2 claw (near) +3 (1d4) or 1 bite +3 "
            "(1d8 + poison), **MV** near, **S** +2 **D** +0 **C** +1 "
            "**I** -3 **W** +0 **Ch** -2, **AL** N, **LV** 3",
            {"ac": 7, "hp": 14, "level": 3, "bonus": 3},
        ),
    ],
)
def test_the_figures(text, expected):
    (monster,) = read(text).records
    figures = monster.stats.figures()
    assert (figures | figures["attacks"][0][0]).items() >= expected.items()


def test_if_one_armour_class_in_a_file_ascends_they_all_do_but_those_in_brackets():
    reading = read("Slug: AC 11, HD 1\nCrab: AC 17, HD 1\nEel: AC 7 [12], HD 1")
    assert [m.stats.armour_class for m in reading.records] == [9, 3, 7]
    assert reading.remarks[0] == "Slug: AC 11 is ascending, and became 9."


def test_a_room_gives_each_of_its_monsters_and_hit_points_for_each_copy():
    room = (
        f"12. GUARD ROOM\n{PROSE} Three fen guards (AC 6, HD 1, hp 7, 5, 4, #AT 1, DG 1d6) dice here with "
        "their captain (AC 4, HD 3, hp 16, D 1-8)."
    )
    for text in (room, as_a_pdf(room)):
        guards, captain = read(text).records
        assert (guards.name, guards.stats.hp, guards.stats.more_hp) == ("Fen guards", 7, (5, 4))
        assert (captain.name, blows(captain)) == ("Captain", "1d8")


def test_a_name_that_a_book_uses_twice_is_told_apart_and_a_repeat_is_dropped():
    newt = BLOCKS["labelled"].format(name="Newt")
    reading = read("\n\n".join([newt, newt, newt.replace("3 + 1", "5"), newt.replace("3 + 1", "5 + 2")]))
    assert [m.name for m in reading.records] == ["Newt", "Newt, 5 HD", "Newt, 5 HD (2)"]


def test_a_block_that_lacks_a_figure_is_named_and_does_not_swallow_the_next():
    reading = read(book("labelled", "\n").replace("Armor Class: 6\n", "", 1).replace("XP: 120", "XP:", 1))
    assert [m.name for m in reading.records] == NAMES[1:]
    assert "“Mire Newt”" in reading.faults[0] and "needs an armour class" in reading.faults[0]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_spreadsheet_with_a_column_for_each_statistic(separator, encoding):
    rows = [
        "Fen beasts||||||||",
        "",
        "Monster|AC|MV|HD|Atk|Dam|Special|XP|Page",
        "Mire Newt|6.0|6|3+1|3.0|1d3/1d3/1d8|Poison|120|4",
        "||||||||",
        "Puffball|9|-|1/2|0|0|-||5",
        "Bog Rat|7|12|02-Jan|1|1d3|-|5|6",
    ]
    reading = read_file(MONSTERS, "a.csv", "\r\n".join(rows).replace("|", separator).encode(encoding))
    assert [(m.name, blows(m), m.xp) for m in reading.records] == [
        ("Mire Newt", "1d3 1d3 1d8p", 120),
        ("Puffball", "0", 100),
    ]
    assert "into the date “02-Jan”" in reading.faults[0] and reading.passed_over == ["the column “Page”"]


def test_a_stat_line_with_the_word_monster_among_its_commas_is_no_header():
    (orc,) = read("Name: Orc\nStats: Fighter 4, AC 3, hp 20, Monster, Atks axe (1d6)").records
    assert orc.stats.notes == ("Monster",)
