"""A forecast's lines, held to the front rank of live play."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from rules.encounter.tactics import front_rank
from rules.odds.forecast_lines import Line
from tests.rules.odds.fights import fighter

FIGHTS = 6
PICKS = 20_000


@pytest.mark.parametrize("size", [1, 2, 8, 9, 16, 17, 33, 64, 65, 100])
@pytest.mark.parametrize("shoots", [False, True])
def test_each_foe_within_reach_is_as_likely(size, shoots):
    random, rng, orc = Random(size), np.random.default_rng(1), fighter("classic", "orc")
    cast = [
        replace(orc, id=row, rank=random.choice(["front", None, "back"]), place=random.choice([None, row]))
        for row in range(size)
    ]
    line = Line(cast, list(range(size)), np.ones(size, bool), FIGHTS)
    fighting = rng.random((size, FIGHTS)) < np.linspace(0, 1, FIGHTS)
    rows, fights = np.indices(fighting.shape).reshape(2, -1)
    line.put(rows, fights, fighting.ravel())
    line.drop(np.array([size - 1]), np.array([3]))
    fighting[size - 1, 3] = False
    assert line.holds().tolist() == fighting.any(axis=0).tolist()
    for fight in line.holds().nonzero()[0]:
        foes = [cast[row] for row in fighting[:, fight].nonzero()[0]]
        reached = [foe.id for foe in (foes if shoots else front_rank(foes))]
        picked = Counter(np.broadcast_to(line.pick(np.full(PICKS, fight), shoots, rng), PICKS).tolist())
        share = PICKS / len(reached)
        assert picked == pytest.approx(dict.fromkeys(reached, share), abs=5 * share**0.5)
