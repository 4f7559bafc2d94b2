import re
import textwrap
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.bestiary import read_monster
from rules.errors import Refusal
from rules.files.kinds import MONSTERS, write_files
from rules.files.reading import read_file
from rules.games.registry import GAMES
from rules.stat_lines import games_of
from tests.rules.games.d20.blocks import FROM_A_WEB_PAGE, LINE, MARKDOWN, REVISED, SHADOWDARK

D20 = GAMES["d20"]
read = D20.reader.read
GOBLIN = "AC 15, hp 7, Init +2, Atks scimitar +4 (1d6+2)"
EITHER = "AC 12, hp 9, Atks spear +3 (1d6+1)"


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        (f"{GOBLIN} or shortbow +4 (1d6+2)", f"{GOBLIN} or shortbow +4 (1d6+2)"),
        ("ac15 hp7 init+2 atk scimitar +4 1d6+2", GOBLIN),
        ("Initiative: 2; 7 HP; Armour Class: 15; Attack: scimitar +4 to hit, 1d6 + 2 damage", GOBLIN),
        ("AC 15\nHP 7\nInit +2\nAtks: scimitar +4\n(1d6+2)", GOBLIN),
        ("15 AC, hp 7, Init +2, scimitar +4 (5 (1d6+2))", GOBLIN),
        ("15 AC 7 HP +2 init, scimitar (+4 to hit, 1d6+2)", GOBLIN),
        ("7 hp 15 ac, Init d20+2, Atks scimitar 1d20+4 (1d6+2)", GOBLIN),
        ("AC 15, hp 7, Init 1d20+2, Atks scimitar (+4) 1d6+2", GOBLIN),
        (
            "AC 15, hp 7, Init +2, Melee Attack: scimitar +4 (1d6+2), Ranged: bow +4 (1d6)",
            f"{GOBLIN} or bow +4 (1d6)",
        ),
        (f"{GOBLIN} / bow +4 (1d6)", f"{GOBLIN} or bow +4 (1d6)"),
        (f"{GOBLIN} | kick +4 (1d4)", f"{GOBLIN}, kick +4 (1d4)"),
        ("Init 0, Atks claw +6 x2 (1d8)", "Init +0, Atks claw +6 (1d8) x2"),
        ("Init 0, Atks claw (x2) +6 (1d8)", "Init +0, Atks claw +6 (1d8) x2"),
        ("Init 0, Atks two claws +6 (1d8)", "Init +0, Atks claws +6 (1d8) x2"),
        ("Init 0, ATK 2\nClaws +6 (1d8)", "Init +0, Atks Claws +6 (1d8) x2"),
        ("Init 0, ATK 1 touch +3 (chill)", "Init +0, Atks touch +3 (0), Notes: touch: chill"),
        ("Init 0, Atks axe +6 (1d8 + 4 fire)", "Init +0, Atks axe +6 (1d8+4 fire)"),
        ("Init 0, Atks axe +6 (1d8 and 1d6 fire)", "Init +0, Atks axe +6 (1d8 plus 1d6 fire)"),
        ("Init 0, range 20/60", "Init +0, Notes: range 20/60"),
        ("AC 12 (15 with a ward), Init 0", "AC 12, Init +0, Notes: AC 12 (15 with a ward)"),
        ("AC 12, 16 STR 14 DEX", "AC 12, Init +2, Str +3, Dex +2"),
        ("AC 12, Dex +3, Dex 15 or prone", "AC 12, Init +3, Dex +3, Notes: Dex 15 or prone"),
        (
            "AC 12, S+2, D: +1, Co +1, I -3, W +0, Cha -2",
            "AC 12, Init +1, Str +2, Dex +1, Con +1, Int -3, Wis +0, Cha -2",
        ),
        ("Init -1", "Init -1"),
        ("hp 2d6+2, Dex 15", "hp 2d6+2, Init +2, Dex +2"),
        ("AC 9, hp 7, 5, 4, Init 0", "AC 9, hp 7, 5, 4, Init +0"),
        ("Init 0, Atks sword +1 +6 (1d8+4)", "Init +0, Atks sword +1 +6 (1d8+4)"),
        ("Init 0, Atks maul +5 (2d6ro<3+1d4!-1)", "Init +0, Atks maul +5 (2d6ro<3+1d4!-1)"),
        (
            "Init 0, Atks 2 claws +3 (1d4 + 1d6 fire) and nip +1 (1)",
            "Init +0, Atks claws +3 (1d4 plus 1d6 fire) x2, nip +1 (1)",
        ),
        (
            "Init 0, Atks claw +4 (2d4, DC 10 Con save or prone)",
            "Init +0, Atks claw +4 (2d4, save con 10 or prone)",
        ),
        ("Init 0, Fort +3, Ref +1, Saves +1", "Init +0, Dex save +1, Con save +3, Saves +1"),
        (
            "Init 0, CR 1/2, gust (2d6, all, Dex DC 13 for half)",
            "Init +0, CR 1/2 (100 XP), Special: gust (2d6, all, save dex 13 for half)",
        ),
    ],
)
def test_a_line_is_read_as_people_type_it(typed, line):
    stats = read(typed)
    assert (stats.whole_line, stats.marks) == (line, ())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Init 1, AC 15, AC 16", "both “AC 15” and “AC 16”"),
        ("Init 1, hp 20/28", "more than one figure"),
        ("Init 1, STR DEX CON 16 14 12", "more than one figure"),
        ("Init 1, Dex +3, Dex 12", "both “Dex .3” and “Dex 12”"),
        ("Init 1, Atks sword +3 (1d8+4/19-20)", "as damage"),
        ("Init 1, hp 0", "from 1 to 9,999"),
        ("Init 1, Atks sword +3 (1d8/1d10)", "as damage"),
        ("Init 1, Atks sword +3 (101d6)", "dice of one blow"),
        ("Init 1, Atks sword +3 (1d6) x21", "blows of one turn"),
        (f"{MARKDOWN} {FROM_A_WEB_PAGE}", "more than one stat block"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


def test_no_figure_is_guessed_or_dropped_in_silence():
    assert "at +0" in read("Init 0, Atks axe (1d6)").remarks[0]
    assert "“sword +3” is only a note" in read("Init 0, Atks sword +3").marks[0]
    assert "one turn" in D20.reader.cautions(read("Init 0, Atks axe +1 (1d6), bow +1 (1d6)"))[0]


@pytest.mark.parametrize(
    "attack",
    [
        "+4 to hit",
        "Multiattack: claw +6 (1d8)",
        "Atks axe +6/+1 (1d8)",
        "Atks 2 axe +6 (1d8) x3",
        "ATK 1d4 rays",
    ],
)
def test_an_attack_that_is_not_read_is_marked(attack):
    stats = read(f"Init 0, {attack}")
    assert not stats.routines and "is only a note" in stats.marks[0]


def test_modifiers_with_no_signs_get_a_remark():
    assert "no sign is a score" in read("AC 12, Str 3, Dex 2").remarks[0]
    assert not read("AC 12, Str 13, Int 2").remarks


@pytest.mark.parametrize("printed", ["10,000 XP", "10 000 XP", "10.000 XP", "XP 10,000"])
def test_xp_keeps_its_thousands(printed):
    assert read_monster("Wyrm", f"AC 18, CR 12 ({printed})", None, D20).xp == 10_000


@pytest.mark.parametrize(
    "talent", ["Ring of Fire. DEX 15 or burn.", "Ward (INT Spell). AC 16.", "Half-Dead: Level 2 foes flee."]
)
def test_a_talent_on_the_same_line_changes_no_figure(talent):
    stats = read(f"{SHADOWDARK} {talent}")
    assert stats.line == read(SHADOWDARK).line and stats.prose.endswith(talent)


def test_figures_after_a_level_are_no_talents():
    assert read("ATK bite +3 (1d6)\nLV 3\nAC 13\nHP 14").line.startswith("AC 13, hp 14")


def test_shadowdarks_poison_and_talents_are_notes():
    stats = read(f"{SHADOWDARK}\nShell. AC 18 and regains 1d4 HP (if curled up.")
    assert stats.line == (
        "AC 13, hp 14, Init +1, Atks claw +3 (1d4) x2 or bite +3 (1d8), "
        "Str +2, Dex +1, Con +1, Int -3, Wis +0, Cha -2, LV 3"
    )
    assert (
        stats.prose
        == "claw: near; bite: poison; MV near; AL N. Shell. AC 18 and regains 1d4 HP (if curled up."
    )


BODY = MARKDOWN.split("\n", 1)[1]
BARE = re.sub(r"[*|]|-{3,}", "", BODY)


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        " ".join(BODY.split()),
        " ".join(BARE.split()),
        "\n".join(textwrap.fill(line, 40) for line in BARE.splitlines()),
    ],
)
def test_a_5e_block_is_read_with_or_without_its_line_breaks(text):
    drake = read_monster("Drake", text, None, D20)
    assert (drake.stats.line, drake.xp, drake.stats.marks) == (LINE, 2300, ())
    for kept in ("Multiattack. It bites once", "swept off its feet", "Recharge 5-6", "swim 40 ft."):
        assert kept in drake.stats.prose
    assert "Tail Lash, Spit" in drake.stats.remarks[0] and drake.stats.sees_in_the_dark
    assert drake.stats.figures()["attacks"][0] == [
        {"name": "Bite", "bonus": 7, "damage": "2d10+4", "plus": "1d6", "poison": False, "assumed": False}
    ]


HIT = "Hit: 5 (1d4 +\n3) piercing damage"
SCORES = FROM_A_WEB_PAGE[FROM_A_WEB_PAGE.index("STR") : FROM_A_WEB_PAGE.index("Challenge")]


def sneak(old="", new=""):
    assert old in FROM_A_WEB_PAGE
    (monster,) = read_file(MONSTERS, "page.txt", FROM_A_WEB_PAGE.replace(old, new).encode()).records
    return monster


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (HIT, "Hit 5 (1d4 + 3) piercing damage"),
        (HIT, "Hit: 5(1d4 + 3) pierc-\ning damage"),
        (HIT, "Hit: (1d4 + 3) magical piercing damage"),
        (HIT, "Hit: The target takes 1d4 + 3 piercing"),
        ("Melee or Ranged Weapon Attack: ", ""),
        ("Melee or Ranged ", ""),
        (SCORES, "STR 7 (-2) INT 10 (+0)\nDEX 16 (+3) WIS 9 (-1)\nCON 12 (+1) CHA 11 (+0)\n"),
        (SCORES, "STR DEX CON\n7 16 12\nINT WIS CHA\n10 9 11\n"),
        ("Class 13\nHit Points 9 (2d6 + 2)", "Class\n13\nHit Points\n9(2d6\n+ 2)"),
        ("Class 13\nHit Points", "Class :: 13\n:\nHit Points ::"),
        ("REED SNEAK", "Beasts\n{{monster,frame\n## Reed Sneak"),
        ("fey, chaotic", "fey,\nchaotic"),
        ("fey, chaotic neutral", "fey"),
        ("neutral\n", "neutral\nInitiative +3 (13)\n"),
        ("SNEAK\n", "SNEAK\nLegacy This is old. Learn More\n"),
    ],
)
def test_a_block_is_the_same_however_it_was_copied(old, new):
    monster = sneak(old, new)
    assert (monster.name, monster.stats.line, monster.stats.marks) == ("Reed Sneak", sneak().stats.line, ())


@pytest.mark.parametrize(
    ("old", "new", "read_as"),
    [
        (HIT, f"{HIT} and 3 (1d6) fire damage", "(1d4+3 piercing plus 1d6 fire)"),
        (HIT, "Hit: 9 (1d4 + 1d6 + 3)", "(1d4+1d6+3)"),
        ("9 (2d6 + 2)", "2d6 + 2", "hp 2d6+2, Init +3"),
        ("Challenge", "Saves Con +5\nChallenge", "Con save +5"),
        (HIT, "Hit: 5 (ld4 + 3) piercing damage", "could not read the damage of “Thorn”"),
        ("Class 13", "Class 11 + the spell's level", "only its first figure"),
        ("WIS\n9 (-1)\n", "", "no Wis"),
    ],
)
def test_a_blocks_figure_is_read_or_marked(old, new, read_as):
    stats = sneak(old, new).stats
    assert read_as in " ".join((stats.line, *stats.marks))


@pytest.mark.parametrize(
    "text",
    [f"{FROM_A_WEB_PAGE}{'A' * 11_000}!", FROM_A_WEB_PAGE.replace(SCORES, f"{'1' * 11_000}\n")],
    ids=["capitals", "digits"],
)
def test_a_long_run_in_a_block_is_read_quickly(text):
    start = time.process_time()
    read(text)
    assert time.process_time() - start < 0.3


def test_a_book_may_mix_layouts():
    book = (
        f"# Beasts\n\nSome words.\n\n{MARKDOWN}\n## Fey\n\n{FROM_A_WEB_PAGE}\n{REVISED}\nNEWT\n{SHADOWDARK}"
    )
    reading = read_file(MONSTERS, "book.md", book.encode())
    found = [
        (m.name, m.system, m.xp, m.stats.initiative, m.stats.line.split("Atks ")[1].split(",")[0])
        for m in reading.records
    ]
    assert found[1:] == [
        ("Reed Sneak", "d20", 50, 3, "Thorn +5 (1d4+3 piercing)"),
        ("Bog Hound", "d20", 100, 4, "Bite +4 (1d8+2 piercing)"),
        ("NEWT", "d20", 0, 1, "claw +3 (1d4) x2 or bite +3 (1d8)"),
    ]
    assert reading.records[0].stats.line == LINE and not (reading.faults or reading.doubts)
    assert "Dex save +4" in reading.records[2].stats.line and "in water" in reading.records[2].stats.prose


def test_notes_are_cut_at_their_limit_and_that_is_told():
    stats = read(f"{GOBLIN}, Notes: {'word ' * 900}")
    assert len(stats.prose) == 3999 and "cut the last 499" in stats.remarks[0]
    assert read_monster("Imp", f"{GOBLIN}, Notes: its horn is worth XP 300", None, D20).xp == 0


@pytest.mark.parametrize(
    ("line", "usual", "games"),
    [
        (GOBLIN, "classic", ["d20"]),
        (EITHER, None, ["classic", "d20"]),
        ("AC 8, hp 22, Atks slam +3 (1d6+1)", None, ["classic", "d20"]),
        (SHADOWDARK, None, ["classic", "d20"]),
        ("AC 14, HD 1, Atks axe +1 (1d6)", "d20", ["classic"]),
        ("Fighter 2, AC 6, hp 9, Init +1, Atks axe +3 (1d6)", None, ["classic"]),
        ("AC 14, HD 1, Init +1, Atks axe +1 (1d6)", "classic", ["classic", "d20"]),
        ("Fighter 2, AC 10, hp 9, Init +1, Atks axe (1d6)", "classic", ["classic", "d20"]),
        ("AC 4, hp 9, Init +1, Atks axe (1d6)", None, ["classic"]),
        ("AC 4, hp 9, Init +1, Atks axe +0 (1d6)", "classic", ["d20"]),
        ("AC 6, hp 9, Atks axe (1d6)", None, ["classic"]),
        ("AC 6, hp 9, Atks axe (1d6)", "d20", ["classic", "d20"]),
        ("AC 14, Atks axe (1d6)", "classic", ["classic"]),
        ("hp 9", None, []),
        ("hp 9", "d20", ["d20"]),
        ("Sword: P14/A3/K0; Incap 12; Init +1", "d20", ["explore"]),
    ],
)
def test_which_games_a_line_could_be_for(line, usual, games):
    assert [game.key for game in games_of(line, usual)] == games


@pytest.mark.parametrize("format_", ["json", "csv", "text"])
@pytest.mark.parametrize("usual", [None, "classic", "d20"])
def test_an_export_comes_back_whole_in_any_channel(format_, usual):
    drake, zombie = (read_monster(n, s, None, D20) for n, s in (("Drake", BODY), ("Husk", "AC 5, hp 9")))
    knight = read_monster("Knight", "AC 6, hp 9, Atks axe +3 (1d6)", None, GAMES["classic"])
    for monsters in ([drake, zombie, knight], [knight]):
        (data,) = write_files(MONSTERS, monsters, format_)
        reading = read_file(MONSTERS, f"monsters.{format_}", data, usual=usual)
        assert [*map(MONSTERS.filed, reading.records)] == [*map(MONSTERS.filed, monsters)]
        assert not reading.doubts


WORDS = [*GOBLIN.split(), *LINE.split(), "Notes:", "(", ")", "or", "x2", "\n", "LV", "Hit:", "Melee Attack:"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        stats = read(text)
    except Refusal:
        return
    assert read(stats.whole_line).whole_line == stats.whole_line
    assert [game.key for game in games_of(stats.whole_line)] == ["d20"]
