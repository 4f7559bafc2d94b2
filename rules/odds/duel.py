"""The exact odds of a duel, and of several foes in a row.

An attacker's own harm does not change its blows. So each fighter's decline is worked out alone,
round by round, and initiative matters only in a round that would fell both.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, product

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.game import Initiative
from rules.encounter.state import Combatant, Order
from rules.games.registry import GAMES
from rules.house import HouseRules
from rules.odds.attack import Attack, blow_odds, odds_for, turn_harm, wounded
from rules.odds.budget import BLOW_PRICE, SECOND, Budget, Spent
from rules.odds.distribution import Chances
from rules.odds.left_out import fit_to_duel

BUDGET = 2 * SECOND
ROUND_PRICE = 30_000
NEGLIGIBLE = 1e-13
AFTER_ALL_EFFECTS = 10**9


class DuelOdds(Struct, frozen=True):
    outlasts: tuple[float, ...]  # The chance that the first stands after each foe.
    loses: float
    both_fall: float
    undecided: float  # Still going when the budget ran out.
    rounds: float  # The mean, for all the foes together.
    harm: float  # What the first takes on average, when it wins.

    @property
    def wins(self) -> float:
        return self.outlasts[-1]


def duel_odds(rules: HouseRules, first: Combatant, second: Combatant, foes: int = 1) -> DuelOdds:
    """Works out a duel from round 1, with `first` as the one who entered first.

    Each foe is as `second` stands and brings new initiative. Timed effects end with the first of them.
    """
    first, second = fit_to_duel(first), fit_to_duel(second)
    form = GAMES[first.system].initiative(rules)
    ours, theirs = _Decline(rules, second, first), _Decline(rules, first, second)
    standing = ours.start
    outlasts: list[float] = []
    loses = both_fall = rounds = 0.0
    budget = Budget(BUDGET)
    for foe in range(foes):
        opening = AFTER_ALL_EFFECTS if foe else 1
        won = np.zeros(1)
        each_round = zip(
            ours.rounds(standing, opening, budget),
            theirs.rounds(theirs.start, opening, budget),
            _orders(form, form.bonus(first) - form.bonus(second)),
            strict=True,
        )
        with suppress(Spent):
            for (before, after), (foe_before, foe_after), (lead, tie) in each_round:
                we_stood, they_stood = float(before.sum()), float(foe_before.sum())
                if we_stood * they_stood < NEGLIGIBLE:
                    break
                we_fall, they_fall = we_stood - float(after.sum()), they_stood - float(foe_after.sum())
                won = _added(_added(won, they_fall * lead * before), they_fall * (1 - lead) * after)
                loses += we_fall * (they_stood - they_fall * (1 - lead))
                both_fall += we_fall * they_fall * tie
                rounds += we_stood * they_stood
        standing = won
        outlasts.append(float(won.sum()))
    wins = outlasts[-1]
    harm = _mean(standing) - _mean(ours.start) if wins > NEGLIGIBLE else 0.0
    undecided = max(1 - wins - loses - both_fall, 0.0)
    return DuelOdds(tuple(outlasts), loses, both_fall, undecided, rounds, max(harm, 0.0))


def _orders(form: Initiative, edge: int) -> Iterator[tuple[float, float]]:
    """Gives each round's chances that the first, with `edge` more bonus, leads, and that both act at once."""
    added = 0 if form.by_side else edge
    gaps = [ours + added - theirs for ours, theirs in product(range(form.die), repeat=2)]
    ahead, level = sum(gap > 0 for gap in gaps) / len(gaps), gaps.count(0) / len(gaps)
    for round_ in count(1):
        lead, tie = ahead, level
        if form.by_side:
            # Sides that roll once still roll after a round that they tied.
            tie = 0.0 if form.ties == "again" else level ** (1 if form.every_round else round_)
            lead = (1 - tie) / 2
        yield (lead + tie * (edge >= 0), 0.0) if form.ties == "in turn" else (lead, tie)


class _Decline:
    """One fighter under another's attacks. Its state is the chance of standing with each amount of harm."""

    def __init__(self, rules: HouseRules, attacker: Combatant, defender: Combatant) -> None:
        order = Order(defender.id, attacker.weapon)
        self._attack = Attack(rules, replace(attacker, blows_used=0), defender, order)
        self._hp = odds_for(defender).hit_points(defender)
        self._endings = {e.last_round for e in (*attacker.effects, *defender.effects) if e.last_round}
        self._turns: dict[int, Chances] = {}  # By how many endings have passed; a row for each wound total.
        self.start = np.array(self._hp.chances[::-1] if self._hp else [1.0])

    def rounds(self, before: Chances, first: int, budget: Budget) -> Iterator[tuple[Chances, Chances]]:
        """Its state before and after each round's attack."""
        for round_ in count(first):
            turns = self._turns_in(round_, 1 if self._hp else len(before), budget)
            budget.spend(ROUND_PRICE + len(before) * (20 + turns.shape[1] / 2))
            if self._hp:
                after = np.convolve(before, turns[0])[: self._hp.most].astype(float, copy=False)
            else:
                after = np.zeros(len(before) + turns.shape[1] - 1)
                for wounds, chances in enumerate(turns.T):
                    after[wounds : wounds + len(before)] += before * chances
            after[after < NEGLIGIBLE**2] = 0
            after = after[: 1 + after.nonzero()[0].max(initial=0)]
            yield before, after
            before = after

    def _turns_in(self, round_: int, rows: int, budget: Budget) -> Chances:
        phase = sum(ending < round_ for ending in self._endings)
        known = self._turns.get(phase, np.zeros(0))
        if len(known) < rows:
            attack = replace(self._attack, attacker=self._attack.attacker.in_round(round_))
            defender = attack.defender.in_round(round_)
            more = [
                turn_harm(blow_odds(replace(attack, defender=wounded(defender, wounds))))
                for wounds in range(len(known), rows)
            ]
            self._turns[phase] = known = np.vstack([known, more]) if len(known) else np.array(more)
            budget.spend(len(more) * (3 * BLOW_PRICE + 20 * known.shape[1] ** 2))
        return known[:rows]


def _added(first: Chances, second: Chances) -> Chances:
    """Reuses the longer array."""
    shorter, longer = sorted((first, second), key=len)
    longer[: len(shorter)] += shorter
    return longer


def _mean(chances: Chances) -> float:
    return float(chances @ np.arange(len(chances)) / chances.sum())
