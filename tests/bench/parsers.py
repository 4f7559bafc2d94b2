"""Each parser on usual and hostile text: `python -m tests.bench.parsers [words in a parser's name]`.

A shape is timed at a tenth of the parser's limit and at the limit, so a ratio near 10 is linear.
"""

import gc
import json
import sys
from contextlib import suppress
from functools import cache, partial
from itertools import product
from time import process_time

from rules.bestiary import starters
from rules.checks import skill_meant
from rules.dice.source import TypedDice
from rules.encounter.ending import read_shares
from rules.encounter.naming import find_many
from rules.encounter.state import Fight
from rules.errors import Refusal
from rules.files.kinds import CHARACTERS, MONSTERS
from rules.files.reading import read_file
from rules.files.rows import MAX_FILE_BYTES
from rules.games.classic.combat import save_kind
from rules.games.classic.durations import HOUR, read_duration
from rules.games.classic.load import weigh
from rules.games.registry import GAMES
from rules.lineups import read_lineup
from rules.measures import read_length, read_weights
from rules.names import find, find_listed, name_key, suggest, tidy_name
from rules.skills import read_skills
from rules.stat_lines import doubt_about, take_xp
from tests.bench.bestiary import BLOCK
from tests.rules.creatures import creature

CLASSIC, EXPLORE = GAMES["classic"], GAMES["explore"]
ORC = "AC 6, HD 1, Atks axe (1d6)"
GOBLIN = "AC 15, hp 7, Init +2, Atks scimitar +4 (1d6+2)"
KOBOLD = "Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2"
LIGATURE, MARKS = "\ufdfa", "\u0301\u0316"
NAMES = {monster.name: monster for monster in starters("classic").values()}
PARTY = [creature(name, ORC, n) for n, name in enumerate(("Morwulf", "Ada", "Bors", "Garrick"))]
FIGHT = Fight("Ambush", "classic", (1,), {}, combatants={member.id: member for member in PARTY})
CACHES = [
    value
    for value in gc.get_objects()
    if isinstance(value, type(cache(int))) and value.__module__.startswith("rules.")
]
NOTICEABLE = 0.0005  # In seconds. The ratio of shorter times is mostly noise.

RUNS = [*" \n1a,;:=.-+/()[*_'x", "1 ", "a ", "1,", ", ", "1/", "1a", "()", "(a)", "(1)", "a-", "1.", "1,000"]
RUNS += [LIGATURE, MARKS, "⩶", "½", "word ", " and ", " or "]
CLASSIC_RUNS = ["AC 6 ", "hp 1 ", "Atks ", ", attack ", ", attack a", "claw, ", "claw/", "claw (1d4), "]
CLASSIC_RUNS += ["1d6/", "1-2/", "1x20/", "fighter 1 ", ",F1", "save ", "save a", "SA ", "S1,", "poison "]
CLASSIC_RUNS += ["a x1 ", "a +1 ", "a 1d6 ", "(1 hp)", "a(", "1;", ",1", "a/"]
EXPLORE_RUNS = ["P1/A1/K1 ", "P1", "Incap 1 ", "1/1/1/1 ", "armour ", "incap", "mail", "x1 ", "1 attacks "]
D20_RUNS = ["Dex +1 ", "a +1 (1d6) ", "1d6 plus ", "DC 1 ", "Hit: 1 (1d6) ", "STR 1 ", "|1", "**"]

# The parser, its limit, a usual input, the frames that a run is put in, and runs of its own.
CLASSIC_FRAMES = ["{}", "AC 6, HD 1, {}", "AC 6, HD 1, {}!", "AC 6, HD 1, Atks {}", "AC 6, HD 1, Atks a{})("]
CLASSIC_FRAMES += ["AC 6, HD 1, Atks a{}[]", "AC 6, HD 1, Atks a ({})", "AC 6, HD 1, Dmg 1{}", "AC 6, F1, {}"]
CLASSIC_FRAMES += ["AC 6, HD 1, {}" + "1" * 40]
EXPLORE_FRAMES = ["{}", "{} P1/A1/K1; Incap 9", "P1/A1/K1; Incap 9; {}", "P1/A1/K1; Incap 9; a{}!"]
EXPLORE_FRAMES += ["P1/A1/K1; Incap 9; {}: 1"]
D20_FRAMES = [
    "{}",
    "AC 15, hp 7, {}",
    "AC 15, Atks {}",
    "AC 15, Atks a +1 ({})",
    "Armor Class 15\nHit Points 7\n{}",
]
FRAMES = ["{}", "a{}!", "1{}!", "a{} 1"]
PARSERS = {
    **{
        f"{game.key} {name}": (getattr(game.reader, name), 1000, usual, frames, runs)
        for game, usual, frames, runs in (
            (CLASSIC, ORC, CLASSIC_FRAMES, CLASSIC_RUNS),
            (EXPLORE, KOBOLD, EXPLORE_FRAMES, EXPLORE_RUNS),
            (GAMES["d20"], GOBLIN, D20_FRAMES, CLASSIC_RUNS + D20_RUNS),
        )
        for name in ("read", "recognises", "lacks")
    },
    "doubt": (doubt_about, 1000, ORC, CLASSIC_FRAMES + EXPLORE_FRAMES, CLASSIC_RUNS + EXPLORE_RUNS),
    "take_xp": (lambda text: take_xp(text, None), 2000, f"{ORC}, XP 8", FRAMES, ["XP 1 ", ",000"]),
    "skills": (read_skills, 1000, "Healing 3, Open Locks 58%", FRAMES, ["a!", "a 1,"]),
    "skill meant": (lambda text: skill_meant(text, PARTY), 200, "Climbing", FRAMES, ["untrained "]),
    "tidy_name": (tidy_name, 2000, "Kobold Chief", FRAMES, []),
    "find": (lambda text: find(text, NAMES, "monster"), 2000, "ogr", FRAMES, []),
    "suggest": (lambda text: suggest(text, NAMES), 2000, "ogr", FRAMES, []),
    "list": (lambda text: find_listed(text, NAMES, {}, str), 2000, "Ada, Bors", FRAMES, []),
    "combatants": (partial(find_many, FIGHT), 2000, "Ada, Bors", FRAMES, ["Ada,", "visible "]),
    "line-up": (lambda text: read_lineup(text, NAMES), 2000, "8 kobolds, ogre", FRAMES, ["orc,", " x"]),
    "shares": (lambda text: read_shares(text, PARTY), 2000, "Morwulf 1/2", FRAMES, ["Ada 1,", ": "]),
    "load": (
        weigh,
        2000,
        "chain mail, 2 spears",
        [*FRAMES, "a ({})"],
        ["(pike)", "pike,", "1 gp ", "plate "],
    ),
    "duration": (lambda text: read_duration(text, HOUR), 200, "1h30", FRAMES, ["1h", "1 and "]),
    "length": (read_length, 60, "4 ft 6", FRAMES, []),
    "weights": (read_weights, 200, "16, 3 and 1 lb", FRAMES, []),
    "save kind": (save_kind, 200, "poison", FRAMES, []),
    "typed faces": (TypedDice, 4000, "7 2, 5 6", FRAMES, []),
}


def seconds(parse, text, rounds=3):
    """The best round, with nothing remembered from the one before."""
    times = []
    while len(times) < rounds and sum(times) < 0.1:
        for cached in CACHES:
            cached.cache_clear()
        started = process_time()
        with suppress(Refusal):
            parse(text)
        times.append(process_time() - started)
    return min(times)


def shaped(frame, run, size, measure):
    """The run as often as it fits. Brackets are opened and then closed, as well as left odd."""
    times = (size - len(frame)) // measure(run)
    return frame.format(run * (times // 3) + ")" * (times // 3) if run == "a(" else run * max(times, 1))


def spelt_out(run):
    return max(len(run), len(name_key(run)))


def time_parser(name, parse, limit, usual, frames, runs):
    timed = []
    for frame, run in product(frames, [*RUNS, *runs]):
        for measure in (len, spelt_out) if spelt_out(run) > len(run) else (len,):
            texts = [shaped(frame, run, size, measure) for size in (limit // 10, limit)]
            small, large = (seconds(parse, text) for text in texts)
            ratio = large / small * 10 * len(texts[0]) / len(texts[1])
            timed.append((large, ratio, ascii(frame.format(f"<{run}>"))))
    worst, its_ratio, shape = max(timed)
    steepest = max(((ratio, each) for large, ratio, each in timed if large > NOTICEABLE), default=None)
    once, tenfold = seconds(parse, usual), seconds(parse, ", ".join([usual] * 10))
    print(
        f"{name:20}{once * 1e3:7.3f}{tenfold / once:6.1f}x{worst * 1e3:9.2f}{its_ratio:6.1f}x  {shape}",
        end="",
    )
    print("  steepest {:.1f}x {}".format(*steepest) if steepest else "", flush=True)


def filled(line, size, head="", most=MAX_FILE_BYTES):
    """As many lines as fit, each with its own number and its own letters."""
    lines, room = [head], size - len(head)
    for number in range(most * size // MAX_FILE_BYTES):
        text = line.replace("#", str(number)).replace("@", "".join(chr(97 + int(d)) for d in str(number)))
        if (room := room - len(text.encode())) < 0:
            break
        lines.append(text)
    return "".join(lines)


def lines_of(line, head="", most=MAX_FILE_BYTES):
    return lambda size: filled(line, size, head, most)


def json_of(entry):
    return lambda size: filled(f"{json.dumps(entry)},", size - 4, '{"version":1,"monsters":[') + "{}]}"


HEADER = "name,stats\n"
FILES = {
    "usual.csv": lambda size: filled(f'Orc #,"{ORC}, hp 1#"\n', size // 14, HEADER),
    "usual.txt": lambda size: filled(f"Orc #: {ORC}, hp 1#\n", size // 14),
    "usual.json": lambda size: json_of({"name": "Orc #", "stats": f"{ORC}, hp 1#"})(size // 9),
    "empty columns.csv": lambda size: "name,stats" + "," * (size // 3) + "\n" + "a\n" * (size // 3 - 9),
    "columns.csv": lambda size: "name,stats" + ",a" * (size // 4) + "\n" + "a\n" * (size // 4 - 9),
    "full rows.csv": lines_of("a,b" + ",@" * 198 + "\n", "name,stats" + ",c" * 198 + "\n"),
    "short cells.csv": lines_of("a,b" + ",a-" * 172 + "\n", "name,stats" + ",c" * 198 + "\n"),
    "long cells.csv": lines_of("a,b" + f",@{'a' * 95}" * 10 + "\n", "name,stats" + ",c" * 10 + "\n"),
    "headers.csv": lines_of(HEADER),
    "empty rows.csv": lines_of("\n"),
    "commas.csv": lines_of(","),
    "rows.csv": lines_of("a\n", HEADER),
    "ligatures.csv": lines_of(f"a,{LIGATURE * 30_000}\n", HEADER),
    "marks.csv": lines_of(f"a,{MARKS * 25_000}\n", HEADER),
    "entries.json": json_of({}),
    "marks.json": lambda size: '{"version":1,"monsters":[{"name":"a","stats":"%s"}]}' % (MARKS * (size // 5)),
    "spaces.txt": lines_of(f"a{' ' * 3900}b AC 6, HD 1, @\n"),
    "digits.txt": lines_of(f"a{'1' * 3900} AC 6 @\n"),
    "ligatures.txt": lines_of(f"{LIGATURE * 3900}#\n"),
    "fewer ligatures.txt": lines_of(f"{LIGATURE * 200}#\n"),
    "marks.txt": lines_of(f"{MARKS * 1900}#\n"),
    "usual book.txt": lambda size: filled(BLOCK.format(n="#", a=3, b=4) + "\n", size, most=2000),
    "one name.txt": lines_of("Orc\nAC: 6\nHD: 1\nhp: #\n\n", most=2000),
    "titles.txt": lines_of("a\n\n", most=39_000),
    "one creature.txt": lines_of("AC 6, Atks a (1d6), b (1) @\n", "Orc\n", 39_000),
    "second weapons.txt": lines_of("P1/A1/K1; 1/2/3/4 @ b c d\n", "Orc\n"),
    "no hit dice.txt": lines_of("a 1\nAC 6, Atks a, b, c/d/e @\n", "Orc\n", 19_000),
    "notes.txt": lines_of(f"Orc # {ORC}, @ {'word ' * 95}\n"),
    "labels.txt": lines_of(f"Orc, # {ORC}, @ {'SA a ' * 95}\n"),
    "attacks.txt": lines_of(f"Orc, a AC 6, F9, Atks {' or '.join(['@ +1 (1d6), b (1d4), c (1d8)'] * 10)}\n"),
    "blows.csv": lines_of(
        f'#,"AC 6, F9, Atks {" or ".join(["@ +1 (1d6)" + ",b(1),c(2)" * 4] * 10)}"\n', HEADER
    ),
    "blows.txt": lines_of(f"Orc # AC 6, F9, Atks {' or '.join(['@ +1' + '/a' * 19] * 10)}\n", most=2000),
    "weapons.txt": lines_of(
        "Orc #\n" + "".join(f"@{n}: P1/A1/K1\n" for n in "abcdefghij") + "Incap 9\n\n", most=2000
    ),
    "sheets.csv": lines_of(f'#,"{ORC}","{"(pike)" * 330}"\n', "name,stats,load\n", 50),
}


def time_file(name, make):
    read = partial(read_file, CHARACTERS if name.startswith("sheets") else MONSTERS, name)
    small, large = (seconds(read, make(size).encode(), 1) for size in (MAX_FILE_BYTES // 10, MAX_FILE_BYTES))
    print(f"{name:20}{large:9.2f}{large / small:6.1f}x", flush=True)


def main():
    wanted = " ".join(sys.argv[1:])
    print(f"{'':20}{'usual, ms':>14}{'worst, ms':>16}")
    for name, details in PARSERS.items():
        if wanted in f"parsers {name}":
            time_parser(name, *details)
    read_file(MONSTERS, "a.txt", ORC.encode())  # Loads the decoder.
    print(f"\n{'1 MB':20}{'seconds':>9}")
    for name, make in FILES.items():
        if wanted in f"files {name}":
            time_file(name, make)


if __name__ == "__main__":
    main()
