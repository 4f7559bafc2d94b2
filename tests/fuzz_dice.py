"""Throws random text at the parser, roller and reply: `python -m tests.fuzz_dice [SECONDS] [SEED]`."""

import random
import sys
import time

from msgspec.structs import replace

from rules.dice.limits import MAX_TEXT_LENGTH
from rules.dice.notation import parse
from rules.dice.roll import roll
from rules.dice.shown import show
from rules.dice.source import RandomDice
from rules.errors import Refusal

NAMES = {
    "attack": "1d20+5>=15 sword",
    "stats": "6#4d6k3",
    "fire": "2d6[fire]-1",
    "minus": "-@fire",
    "loop": "1+@loop",
    "twice": "@fire*@fire",
    "Open Locks": -2,
    "zero": 0,
}
DICE = ["d20", "1d20", "4d6", "2d10o", "3d10", "4dF", "d%", "d2", "1d1", "999d6", "d1000000", "2", "0", "17"]
DICE += ["d66", "d666", "2d066"]
MODIFIERS = [
    "kh",
    "k3",
    "kl1",
    "d1",
    "dh",
    "!",
    "!!",
    "!>=2",
    "!<3",
    "ro1",
    "rr<3",
    "rr>1",
    "cs>=4",
    "o",
    " adv",
]
PIECES = [
    *DICE,
    *MODIFIERS,
    *(f"@{name}" for name in NAMES),
    *"+-*/()[]#x@<>=!%.,:;_~`\\{}'\" \n\0dkore0123456789−–×÷≥²½٣ſİ🎲\u200b\ud800\ufdfa\uff11\uff20",
    *[" dis", " fire", "[cold]", ">=10", " <= -3", "20#", "3 ", "9" * 20],
    *["d66", "d066", " ! ", " x", " h1", " times", " advantge", " rolled 3"],
]
SLOW_SECONDS = 0.5


def expression(rng, depth=0):
    choice = rng.random()
    if choice < 0.5 or depth > 4:
        return rng.choice(DICE) + "".join(rng.choices(MODIFIERS, k=rng.choice([0, 0, 1, 1, 2, 3])))
    if choice < 0.6:
        return f"@{rng.choice(list(NAMES))}"
    if choice < 0.7:
        return rng.choice(["({})", "-{}", "{}[a]", "{} adv"]).format(expression(rng, depth + 1))
    return expression(rng, depth + 1) + rng.choice(["+", " - ", "*", "/"]) + expression(rng, depth + 1)


def random_text(rng):
    """A likely roll with up to three slips, a jumble, or one piece over and over."""
    style = rng.random()
    if style < 0.15:
        return "".join(rng.choices(PIECES, k=rng.randint(0, 12)))
    text = rng.choice(["", "", "", "3#", "20x"]) + expression(rng) + rng.choice(["", "", " >= 9", " a label"])
    for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
        at = rng.randint(0, len(text))
        slip = "".join(rng.choices(PIECES, k=rng.randint(0, 2))) * (
            rng.randint(1, 250) if style > 0.95 else 1
        )
        text = text[:at] + slip + text[at + rng.randint(0, 1) :]
    return text


def check(text, dice):
    """Whether `text` rolled. Anything but a roll or a well-formed refusal raises."""
    try:
        parsed = parse(text, NAMES)
        rolled = roll(parsed, dice)
    except Refusal as refusal:
        assert 0 < len(refusal.message) < 2500
        assert refusal.place is None or 0 <= refusal.place[1] <= len(refusal.place[0])
        return False
    if len(parsed.echo) <= MAX_TEXT_LENGTH:
        assert parse(parsed.echo) == replace(parsed, label="")
    reply = show(rolled, lambda words: words.replace("*", r"\*"))
    assert len(reply) <= 2000
    assert reply.endswith(f"**{rolled.totals[-1]}**")
    return True


def main(seconds=600, seed=0):
    rng = random.Random(seed)
    dice = RandomDice(rng.randbytes)
    tried = rolled = faults = 0
    slowest = 0.0
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        text, started = random_text(rng), time.process_time()
        tried += 1
        try:
            rolled += check(text, dice)
            slowest = max(slowest, took := time.process_time() - started)
            assert took < SLOW_SECONDS, "slow"
        except Exception as fault:
            faults += 1
            print(f"{text!a}: {fault!a}", flush=True)
    print(f"{tried:,} texts, {rolled:,} rolled, {faults} faults, slowest {slowest * 1000:.0f} ms")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
