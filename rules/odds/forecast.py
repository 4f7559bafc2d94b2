"""How a fight is likely to end, from playing it many times.

Everyone does as Auto would, and characters keep the weapon in hand, until one side has no one fighting.
"""

from bisect import bisect_left
from collections import Counter
from math import sqrt

import numpy as np
from msgspec import Struct

from rules.encounter.state import SIDES, Fight
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.odds.attack import check_size, odds_for
from rules.odds.budget import BLOW_PRICE, SECOND, Budget, Spent
from rules.odds.forecast_batch import BULK_PRICE, DEAD, Batch
from rules.odds.forecast_conditions import Bits
from rules.odds.forecast_tables import Array
from rules.odds.forecast_turns import RoundTables, wounds_counted

FIGHTS = 100_000
BUDGET = 3 * SECOND
MAX_ROUNDS = 200
MIN_BATCH = 1_000
MAX_BATCH = 100_000
MAX_CELLS = 1_200_000  # Combatants times fights, in one batch.
SURE = 1.96  # Standard errors in a margin: 19 times in 20.


class Estimate(Struct, frozen=True):
    value: float
    margin: float


class Risk(Struct, frozen=True):
    name: str
    down: Estimate  # The dead and the helpless included.
    dead: Estimate
    harm: Estimate  # Wounds taken from now on, or hit points lost. One who falls has lost them all.


class Forecast(Struct, frozen=True):
    fights: int
    victory: Estimate
    unscathed: Estimate  # A victory with no one down.
    anyone_down: Estimate
    wipe: Estimate
    undecided: Estimate
    horizon: int  # The rounds after which a fight counts as undecided.
    rounds: Estimate  # From now, with the round under way as the first.
    risks: tuple[Risk, ...]  # For each of the party who stands now.


def forecast(fight: Fight, seed: int, fights: int = FIGHTS, budget: float = BUDGET) -> Forecast:
    """Plays as many of `fights` as the budget allows. Hidden combatants take no part, as in live play."""
    for side in SIDES:
        if not fight.fighting(side):
            raise Refusal(f"No one is standing for the {side}, so there is no fight to forecast.")
    run = _Run(fight, seed, Budget(budget))
    largest = min(MAX_BATCH, MAX_CELLS // len(run.cast))
    # The first batch shows what a fight costs, so it is sized for fights that never end.
    affordable = int(budget / (MAX_ROUNDS * BULK_PRICE * 2 * run.blows))
    tally, work = run.play(min(fights, largest, max(affordable, MIN_BATCH)))
    each = work / tally.fights
    while tally.horizon == MAX_ROUNDS:
        # Half is kept back for the long fights and rare blows that a bigger batch meets.
        size = min(fights - tally.fights, largest, int(run.budget.left / 2 / each))
        if size < min(fights - tally.fights, MIN_BATCH) or not size:
            break
        more, _ = run.play(size)
        if more.horizon < MAX_ROUNDS:  # Its quick fights alone would be no fair sample.
            break
        tally.merge(more)
    return run.summary(tally)


class _Tally:
    def __init__(self, party: int) -> None:
        self.fights = 0
        self.horizon = MAX_ROUNDS
        self.counts: Counter[str] = Counter()
        self.lengths = np.zeros(MAX_ROUNDS + 1, np.int64)
        self.members = np.zeros((party, 4))  # Times down, times dead, and the sums of harm and its square.

    def add(self, batch: Batch, which: Array, party: list[int], rounds: int) -> None:
        """Counts the fights that `which` marks."""
        down = batch.down(party) & which
        anyone_down, we_stand = down.any(axis=0), batch.lines["party"].holds() & which
        victory = we_stand & ~batch.lines["monsters"].holds()
        fights, stood, won = _times(which), _times(we_stand), _times(victory)
        self.counts.update(
            victory=won,
            unscathed=won - _times(victory & anyone_down),
            anyone_down=_times(anyone_down),
            wipe=fights - stood,
            undecided=stood - won,
        )
        self.fights += fights
        self.lengths[rounds] += fights
        for row, is_down, sums in zip(party, down, self.members, strict=True):
            taken = batch.harm[row] * which
            dead = _times((batch.state[row] == DEAD) & which)
            sums += _times(is_down), dead, taken.sum(), np.square(taken, dtype=np.int32).sum()

    def merge(self, other: "_Tally") -> None:
        self.fights += other.fights
        self.counts.update(other.counts)
        self.lengths += other.lengths
        self.members += other.members

    def chance(self, times: float) -> Estimate:
        """With Agresti and Coull's margin, which is not 0 for what was never seen."""
        centre = (times + 2) / (self.fights + 4)
        return Estimate(times / self.fights, SURE * sqrt(centre * (1 - centre) / (self.fights + 4)))

    def mean(self, total: float, squares: float, start: float = 0) -> Estimate:
        mean = total / self.fights
        return Estimate(
            max(mean - start, 0), SURE * sqrt(max(squares / self.fights - mean**2, 0) / self.fights)
        )


def _times(happened: Array | np.bool) -> int:
    return int(np.count_nonzero(happened))


class _Run:
    def __init__(self, fight: Fight, seed: int, budget: Budget) -> None:
        self.fight, self.budget = fight, budget
        self.rng = np.random.Generator(np.random.SFC64(seed))
        self.cast = [c for c in fight.combatants.values() if (c.able or c.in_action) and not c.hidden]
        self.bits = Bits(GAMES[fight.system], self.cast)
        for combatant in self.cast:
            for weapon in {0, combatant.weapon}:
                check_size(combatant, weapon)
        self.blows = sum(c.blows(c.weapon) for c in self.cast)
        self.party = [i for i, c in enumerate(self.cast) if c.side == "party" and not c.felled]
        self.hit_points = [hp for c in self.cast if (hp := odds_for(c).hit_points(c))]
        self.endings = sorted({e.last_round for c in self.cast for e in c.effects if e.last_round})
        self.tables: dict[int, RoundTables] = {}  # By how many endings have passed.

    def play(self, fights: int) -> tuple[_Tally, int]:
        """Also gives the price of the work that grows with `fights`."""
        batch = Batch(self.fight, self.cast, self.bits, self.hit_points, fights, self.rng, self.budget)
        tally = _Tally(len(self.party))
        under_way = self.fight.slot is not None
        for rounds in range(1, MAX_ROUNDS + 1):
            round_ = self.fight.round + rounds - under_way
            try:
                if round_ == self.fight.round:
                    batch.finish_round(self._tables(round_))
                else:
                    batch.play_round(round_, self._tables(round_))
            except Spent:
                tally.horizon = rounds - 1
                break
            goes_on = batch.lines["party"].holds() & batch.lines["monsters"].holds()
            if not goes_on.all():
                tally.add(batch, ~goes_on, self.party, rounds)
                batch.keep(goes_on.nonzero()[0])
            if tally.fights == fights:
                break
        tally.add(batch, np.ones(fights - tally.fights, bool), self.party, rounds)
        return tally, batch.work + 1

    def summary(self, tally: _Tally) -> Forecast:
        risks = []
        for index, (down, dead, harm, squares) in zip(self.party, tally.members.tolist(), strict=True):
            taken = tally.mean(harm, squares, self._starting_harm(index))
            risks.append(Risk(self.cast[index].name, tally.chance(down), tally.chance(dead), taken))
        lengths, rounds = tally.lengths, np.arange(MAX_ROUNDS + 1)
        chances = {name: tally.chance(times) for name, times in tally.counts.items()}
        return Forecast(
            fights=tally.fights,
            horizon=tally.horizon,
            rounds=tally.mean(float(lengths @ rounds), float(lengths @ rounds**2)),
            risks=tuple(risks),
            **chances,
        )

    def _starting_harm(self, index: int) -> float:
        if self.hit_points:
            hp = self.hit_points[index]
            return -sum(points * chance for points, chance in enumerate(hp.chances, hp.least))
        return wounds_counted(self.cast[index])

    def _tables(self, round_: int) -> RoundTables:
        phase = bisect_left(self.endings, round_)
        if phase not in self.tables:
            self.tables[phase] = RoundTables(self.fight, self.cast, self.bits, round_)
            self.budget.spend(BLOW_PRICE * self.blows)
        return self.tables[phase]
