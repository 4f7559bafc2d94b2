"""Sampled blows, held to their exact odds."""

from collections import Counter
from math import inf

import numpy as np
import pytest

from rules.odds.blow import BlowOdds, Spread, sum_of_dice
from rules.odds.budget import Budget
from rules.odds.forecast_tables import FELLS, KILLS, MISSES, BlowTable

DRAWS = 400_000
BLOWS = [
    BlowOdds(0.65, 0.0, 0.0, Spread(0, (0.5, 0.25, 0.0, 0.25))),
    BlowOdds(0.9, 0.3, 0.001, Spread(26, sum_of_dice(26, 6))),
    BlowOdds(0.5, 0.5, 0.25, Spread(3)),
    BlowOdds(1.0, 0.0, 0.0, Spread(3)),
    BlowOdds(0.0, 0.0, 0.0, Spread(3)),
]


def test_each_result_comes_as_often_as_its_odds_say():
    table, rng = BlowTable(BLOWS.__getitem__, tells_misses=True), np.random.default_rng(1)
    for case, odds in enumerate(BLOWS):
        drawn = Counter(table.draw(np.full(DRAWS, case), rng, Budget(inf)).tolist())
        chances = {MISSES: 1 - odds.hits, FELLS: odds.fells - odds.kills, KILLS: odds.kills}
        for harm, share in enumerate(odds.harm.chances, odds.harm.least):
            chances[harm] = share * (odds.hits - odds.fells)
        assert all(chances.get(result) for result in drawn)
        for result, chance in chances.items():
            assert drawn[result] == pytest.approx(chance * DRAWS, abs=5 * (chance * DRAWS) ** 0.5 + 2)
