"""Parse, roll and reply text, beside the d20 package: `python -m tests.bench.dice`."""

import os
from statistics import geometric_mean
from time import process_time

import d20
from discord.utils import escape_markdown

from rules.dice.notation import parse
from rules.dice.roll import roll
from rules.dice.shown import show
from rules.dice.source import CountedDice, RandomDice

# Ours, and d20's spelling where it differs.
CASES = {
    "1d20+5": None,
    "2d20kh1+7": None,
    "4d6kh3": None,
    "8d6": None,
    "2d6ro<3+4": None,
    "3d6rr1": None,
    "5d10!": "5d10e10",
    "(1d8+4)*2": None,
    "1d8[slashing]+2d6[fire]+3": None,
    "1d12+2+3d4kh1": None,
    "1d1000": None,
    "20d20kh10": None,
    "100d6": None,
}
ROLLS = 500
ROUNDS = 7
DICE = RandomDice(os.urandom)


def ours(text):
    return show(roll(parse(text), CountedDice(DICE)), escape_markdown)


def theirs(text):
    return str(d20.roll(text))


def microseconds(reply, texts):
    started = process_time()
    for text in texts:
        reply(text)
    return (process_time() - started) / len(texts) * 1e6


def compare(text, spelling, unseen):
    """The best round of each. Adding a new number to each roll defeats both caches."""
    rounds = []
    for first in range(0, ROUNDS * ROLLS, ROLLS):
        ends = [f"+{first + number}" if unseen else "" for number in range(ROLLS)]
        mine = microseconds(ours, [text + end for end in ends])
        rounds.append((mine, microseconds(theirs, [spelling + end for end in ends])))
    return map(min, zip(*rounds, strict=True))


def main():
    for unseen in (False, True):
        print(f"\n{'never seen' if unseen else 'repeated':28}{'ours, µs':>10}{'d20, µs':>10}{'ratio':>8}")
        ratios = []
        for text, spelling in CASES.items():
            mine, rival = compare(text, spelling or text, unseen)
            ratios.append(rival / mine)
            print(f"{text:28}{mine:10.1f}{rival:10.1f}{rival / mine:7.1f}x")
        print(f"geometric mean {geometric_mean(ratios):.1f}x, least {min(ratios):.1f}x")


if __name__ == "__main__":
    main()
