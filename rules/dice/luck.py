"""Faces rolled beside what fair dice give, with a verdict that does not cry wolf.

Each die size is tested for a high or low average and for uneven faces, and all the dice together for
their average. Every test gives an upper bound on its chance that holds for any number of rolls, and the
bounds are multiplied by the number of tests. So fair dice are called unusual at most 1 time in 100.
"""

from collections import defaultdict
from collections.abc import Mapping
from math import exp, lgamma, log, sqrt
from typing import Literal

from msgspec import Struct

FEWEST_ROLLS = 20
MAX_BANDS = 20
UNUSUAL = 0.01

Verdict = Literal["too few", "fair", "high", "low", "uneven"]

_SAID: dict[Verdict, str] = {
    "too few": f"Too few rolls to judge: it takes {FEWEST_ROLLS}.",
    "fair": "Nothing unusual: within what fair dice do.",
    "high": "Unusually high. Fair dice look this odd less than 1 time in 100.",
    "low": "Unusually low. Fair dice look this odd less than 1 time in 100.",
    "uneven": "Unusually uneven. Fair dice look this odd less than 1 time in 100.",
}


class Band(Struct, frozen=True):
    """One face, or on a large die a run of faces."""

    lowest: int
    highest: int
    seen: int
    expected: float


class DieLuck(Struct, frozen=True):
    sides: int
    rolls: int
    mean: float
    fair_mean: float
    bands: tuple[Band, ...]
    verdict: Verdict


class Luck(Struct, frozen=True):
    dice: tuple[DieLuck, ...]  # The most rolled first.
    rolls: int
    verdict: Verdict

    @property
    def said(self) -> str:
        """The verdict as a plain sentence."""
        return _SAID[self.verdict]


def judge_luck(counts: Mapping[tuple[int, int], int]) -> Luck:
    """`counts` says how often each (sides, face) was rolled."""
    sizes: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for (sides, face), count in counts.items():
        if sides > 1 and count:
            sizes[sides][face] = count
    rolls = {sides: sum(faces.values()) for sides, faces in sizes.items()}
    pips = {sides: sum(face * count for face, count in faces.items()) for sides, faces in sizes.items()}
    # Each size's distance from its fair total, in standard deviations of one die.
    excess = {
        sides: (pips[sides] - n * (sides + 1) / 2) / sqrt((sides**2 - 1) / 12) for sides, n in rolls.items()
    }
    threshold = UNUSUAL / (1 + 2 * sum(n >= FEWEST_ROLLS for n in rolls.values()))

    dice = []
    for sides in sorted(sizes, key=lambda sides: (-rolls[sides], sides)):
        bands = _bands(sides, sizes[sides], rolls[sides])
        verdict = _by_average(excess[sides], rolls[sides], threshold)
        if verdict == "fair" and _unevenness_chance(bands, rolls[sides]) < threshold:
            verdict = "uneven"
        dice.append(DieLuck(sides, rolls[sides], pips[sides] / rolls[sides], (sides + 1) / 2, bands, verdict))

    overall = _by_average(sum(excess.values()), sum(rolls.values()), threshold)
    if overall == "fair" and (odd := {die.verdict for die in dice} - {"fair", "too few"}):
        overall = odd.pop() if len(odd) == 1 else "uneven"
    return Luck(tuple(dice), sum(rolls.values()), overall)


def _bands(sides: int, faces: Mapping[int, int], rolls: int) -> tuple[Band, ...]:
    width = -(-sides // MAX_BANDS)
    seen: defaultdict[int, int] = defaultdict(int)
    for face, count in faces.items():
        seen[(face - 1) // width] += count
    spans = [(lowest, min(lowest + width - 1, sides)) for lowest in range(1, sides + 1, width)]
    return tuple(
        Band(lowest, highest, seen[index], rolls * (highest - lowest + 1) / sides)
        for index, (lowest, highest) in enumerate(spans)
    )


def _by_average(excess: float, rolls: int, threshold: float) -> Verdict:
    """A fair die's tails are no heavier than a normal curve's of the same spread, which gives the bound."""
    if rolls < FEWEST_ROLLS:
        return "too few"
    if 2 * exp(-(excess**2) / (2 * rolls)) >= threshold:
        return "fair"
    return "high" if excess > 0 else "low"


def _unevenness_chance(bands: tuple[Band, ...], rolls: int) -> float:
    """How much likelier the counts are from a fair die than from an unknown loaded one.

    By Markov's inequality, fair dice bring this ratio below x with a chance of at most x. Unlike chi-squared,
    that holds when faces are expected only once or twice. Loadings from gross to slight are averaged.
    """
    evidence = []
    for steadiness in (1, 10, 100, 1000, 10_000):
        weight = steadiness * len(bands)
        ratio = lgamma(weight) - lgamma(weight + rolls)
        for band in bands:
            share = band.expected / rolls
            ratio += lgamma(weight * share + band.seen) - lgamma(weight * share) - band.seen * log(share)
        evidence.append(exp(min(ratio, 100)))
    return 1 / max(sum(evidence) / len(evidence), 1)
