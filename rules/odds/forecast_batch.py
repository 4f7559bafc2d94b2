"""Many copies of one fight, played together. Each array has a column for each fight that is still going."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_

import numpy as np
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.actions import Regenerate
from rules.encounter.state import SIDES, Combatant, Fight, Side, other_side
from rules.encounter.tactics import POWER_ON, auto_powers
from rules.games.registry import GAMES
from rules.odds.attack import odds_for, wounds_in_slot
from rules.odds.blow import Spread, sum_of_dice
from rules.odds.budget import Budget
from rules.odds.distribution import Distribution
from rules.odds.forecast_conditions import Bits, Marks
from rules.odds.forecast_lines import Line
from rules.odds.forecast_order import TurnOrder
from rules.odds.forecast_tables import FELLS, KILLS, MISSES, Array, sample
from rules.odds.forecast_turns import Affliction, Blow, PowerTables, RoundTables, Turn, wounds_counted

STANDING, DOWN, DEAD, FLED = range(4)
STEP_PRICE = 60_000  # For one blow, in however many fights.
STRIKE_PRICE = 46  # For each of those fights.
CELL_PRICE = 2  # For each combatant of each fight, in each slot.
REALIGNING_PRICE = 30  # For each who leaves or joins a line, unless a plain fight's blow fells it.
_USES_A_POWER = sum(sum_of_dice(2, 6)[POWER_ON - 2 :])
_UNLIMITED = 10_000
_LOT = 16_000  # Fights in which a turn is played at once. Its arrays then fit the processor's cache.
BULK_PRICE = STRIKE_PRICE + STEP_PRICE / _LOT  # For each blow, where lots are full.


class Batch:
    def __init__(
        self,
        fight: Fight,
        cast: list[Combatant],
        bits: Bits,
        hit_points: list[Spread],
        fights: int,
        rng: np.random.Generator,
        budget: Budget,
    ) -> None:
        self._fight, self._cast, self._bits, self._rng, self._budget = fight, cast, bits, rng, budget
        self._order = TurnOrder(fight, cast, fights, rng)
        self._has_hit_points, self._round = bool(hit_points), fight.round
        self._in_party = np.array([[combatant.side == "party"] for combatant in cast])
        self.work = 0  # The part of the price that grows with the number of fights.

        def for_all(values: list[int], kind: type) -> Array:
            return np.array(values, kind)[:, None].repeat(fights, axis=1)

        self.state = for_all([DOWN if c.felled else STANDING for c in cast], np.int8)
        # Wounds, as `wounds_counted` has them; or hit points, as a debt that fells at 0.
        self.harm = for_all([wounds_counted(c) for c in cast], np.int16)
        for row, hp in enumerate(hit_points):
            self.harm[row] = -sample(hp, fights, rng) if hp.most > hp.least else -hp.least
        self._unhurt = {
            row: self._when_healed(row) for row, c in enumerate(cast) if c.stats.specials.regenerates
        }
        self._uses = {
            row: for_all([_UNLIMITED if known.left is None else known.left for known in powers], np.int16)
            for row, c in enumerate(cast)
            if (powers := auto_powers(GAMES[fight.system], c))
        }
        self._marks = Marks(bits, cast, fights, fight.round) if bits.of else None
        in_first_fight = np.arange(len(cast)) * fights
        self.lines = {
            side: Line(
                cast,
                [row for row, c in enumerate(cast) if c.side == side or bits.changes_side],
                self._stands_for(side, in_first_fight, self._in_party[:, 0], fighting=True),
                fights,
            )
            for side in SIDES
        }

    def finish_round(self, tables: RoundTables) -> None:
        """Plays the rest of the round that is under way."""
        fight, cast = self._fight, self._cast
        now = np.array([[fight.is_up(combatant)] for combatant in cast])
        later = np.array([[combatant.acted_in < fight.round] for combatant in cast]) & ~now
        stood = self.harm - np.array([[wounds_in_slot(combatant)] for combatant in cast], np.int16)
        self._slot(now.repeat(self.state.shape[1], axis=1), stood, tables, resumes=True)
        self._slots(self._order.under_way() * later, tables, resumes=True)

    def play_round(self, round_: int, tables: RoundTables) -> None:
        self._round = round_
        if self._marks:
            self._realign(self._marks.expire(round_))
        for row, unhurt in self._unhurt.items():
            healed = np.maximum(self.harm[row] - self._cast[row].stats.specials.regenerates, unhurt)
            np.copyto(self.harm[row], healed, where=self.state[row] == STANDING)
        self._slots(self._order.start_round(round_), tables, resumes=False)

    def down(self, rows: list[int]) -> Array:
        """Says which of them are felled or helpless."""
        state = self.state[rows]
        is_down: Array = state != STANDING
        if self._marks:
            is_down = (state != FLED) & (is_down | (self._marks.now[rows] & self._bits.helpless > 0))
        return is_down

    def keep(self, fights: Array) -> None:
        self._order.keep(fights)
        for line in self.lines.values():
            line.keep(fights)
        if self._marks:
            self._marks.keep(fights)
        self.state, self.harm = self.state.take(fights, axis=1), self.harm.take(fights, axis=1)
        self._unhurt = {row: unhurt.take(fights) for row, unhurt in self._unhurt.items()}
        self._uses = {row: uses.take(fights, axis=1) for row, uses in self._uses.items()}

    def _when_healed(self, row: int) -> Array:
        """Gives the harm that it has once it has regenerated all that it can."""
        creature, game = self._cast[row], GAMES[self._fight.system]
        if not creature.health.is_hurt:
            unhurt: Array = self.harm[row].copy()
            return unhurt
        (outcome,) = game.actions[Regenerate].resolve(
            Regenerate(FELLS), [creature], self._fight.rules, Dice()
        )
        hp = odds_for(creature).hit_points(replace(creature, health=outcome.health))
        return np.full(self.harm.shape[1], -hp.least if hp else 0, np.int16)

    def _slots(self, ranks: Array, tables: RoundTables, resumes: bool) -> None:
        """Each fight opens the highest slot that it has left, until none has any."""
        ranks = ranks * (self.state == STANDING)
        stood = self.harm if self._has_hit_points else np.empty_like(self.harm)
        while (highest := ranks.max(axis=0)).any():
            # Who acts, and the wounds that blows find, are fixed as the slot opens.
            up = ranks == highest + (highest == 0)
            ranks *= ~up
            if self._marks and self._bits.helpless:
                able = self._marks.now & self._bits.helpless == 0
                up &= able
                if self._order.in_turn:  # The helpless lose their turn when any who tied with them is up.
                    ranks *= able | (self._order.slots(ranks) != self._order.slots(highest))
            if self._marks and self._bits.flees:
                afraid = up & (self._marks.now & self._bits.flees > 0)
                self._flee(np.flatnonzero(afraid))
                up &= ~afraid
            stood[:] = self.harm
            self._slot(up, stood, tables, resumes)
            ranks *= self.state == STANDING

    def _slot(self, up: Array, stood: Array, tables: RoundTables, resumes: bool) -> None:
        self._pay(STEP_PRICE // 2, CELL_PRICE * up.size * (3 if self._marks else 1))
        shared = None
        is_by_side = self._order.by_side and not self._order.in_turn
        if is_by_side and (self._bits.changes_side or not self._has_hit_points):
            # Blows land one by one within a side's own turn.
            in_party = self._in_party[:, 0]
            shared = up[in_party].any(axis=0) & up[~in_party].any(axis=0)
        for rows in self._together(np.flatnonzero(up.any(axis=1)).tolist(), tables, resumes):
            row = rows[0]
            combatant, acts = self._cast[row], reduce(or_, (up[each] for each in rows))
            begun = combatant.blows_used if resumes else 0
            weapon = combatant.weapon if begun else None
            if shared is not None and not self._has_hit_points:
                stood = np.where(shared, stood, self.harm)
            if not self._marks:
                self._turn(row, tables.turn(row, 0, weapon), begun, tables, acts, stood)
                continue
            marks = reduce(or_, (self._marks.now[each] * up[each] for each in rows))
            if shared is not None:
                acts = acts & (shared | ((self.state[row] == STANDING) & (marks & self._bits.helpless == 0)))
            marks &= ~np.uint16(self._bits.helpless)  # It was able as the slot opened.
            for each in _each_of(marks, acts):
                self._turn(row, tables.turn(row, each, weapon), begun, tables, acts & (marks == each), stood)

    def _together(self, rows: list[int], tables: RoundTables, resumes: bool) -> Iterable[list[int]]:
        """Groups the rows whose turns one pass can play: those who are alike, if no fight has two up."""
        if resumes or not self._order.in_turn:
            return ([row] for row in rows)
        alike = defaultdict(list)
        for row in rows:
            alike[-1 - row if row in self._uses else tables.kind_of[row]].append(row)
        return alike.values()

    def _turn(self, row: int, turn: Turn, begun: int, tables: RoundTables, acts: Array, stood: Array) -> None:
        if turn.actor.flees:
            self._flee(acts.nonzero()[0] + row * len(acts))
            return
        foes = other_side(turn.actor.fights_for)
        acting = (acts & self.lines[foes].holds()).nonzero()[0]
        for start in range(0, len(acting), _LOT):
            fights = acting[start : start + _LOT]
            striking = (
                self._use_powers(row, turn, tables, fights, foes) if turn.powers and not begun else fights
            )
            self._routine(turn.routine[begun:], turn.shoots, tables, striking, foes, stood)

    def _use_powers(self, row: int, turn: Turn, tables: RoundTables, fights: Array, foes: Side) -> Array:
        """Uses a power where Auto would, and gives the other fights."""
        uses = self._uses[row]
        luck = self._rng.random((len(uses), len(fights))) * (uses.take(fights, axis=1) > 0)
        uses_one = luck.any(axis=0) & (turn.needs_no_roll | (self._rng.random(len(fights)) < _USES_A_POWER))
        best = luck.max(axis=0)
        for number, power in enumerate(turn.powers):
            if len(using := fights.compress(uses_one & (luck[number] == best))):
                uses[number, using] -= 1
                self._use(power, tables, using, foes)
        return fights.compress(~uses_one)

    def _routine(
        self, routine: list[Blow], shoots: bool, tables: RoundTables, fights: Array, foes: Side, stood: Array
    ) -> None:
        """The blows stay on one random foe until it falls."""
        line = self.lines[foes]
        targets = line.pick(fights, shoots, self._rng)
        for blow in routine:
            self._pay(STEP_PRICE, STRIKE_PRICE * len(fights))
            if not len(fights):
                return
            cells = targets * self.harm.shape[1] + fights
            results = blow.table.draw(self._cases(tables, targets, cells, stood), self._rng, self._budget)
            fell = self._suffer(cells, np.maximum(results, 0) if blow.riders else results)
            if len(fell):
                if self._marks or line.has_ranks:
                    self._pay_to_realign(len(fell))
                fallen, thinned = _those(targets, fell), fights.take(fell)
                for side in SIDES if self._bits.changes_side else (foes,):
                    self.lines[side].drop(fallen, thinned)
            if blow.riders or self._bits.harm_ends:
                self._afflict(cells, results > 0, results != MISSES, blow.riders, tables)
                fell = (self.state.take(cells) != STANDING).nonzero()[0]
            if blow is not routine[-1] and len(fell):
                thinned = fights.take(fell)
                if targets.ndim:
                    targets[fell] = line.pick(thinned, shoots, self._rng)
                if len(over := fell[~line.holds().take(thinned)]):
                    rest = np.delete(np.arange(len(fights)), over)
                    fights, targets = fights.take(rest), _those(targets, rest)

    def _use(self, power: PowerTables, tables: RoundTables, fights: Array, foes: Side) -> None:
        """One roll of its amount serves all its targets."""
        width = self.harm.shape[1]
        if power.reaches_one:
            targets, columns = self.lines[foes].pick(fights, True, self._rng), np.arange(len(fights))
        else:
            rows = self.lines[foes].rows[:, None]
            reached = self._stands_for(foes, rows * width + fights, self._in_party.take(rows), fighting=False)
            places = np.flatnonzero(reached)
            targets, columns = rows.take(places // len(fights)), places % len(fights)
        self._pay(3 * STEP_PRICE, STRIKE_PRICE * (2 * len(columns) + power.rolls * len(fights)))
        if len(columns):
            cells = targets * width + fights.take(columns)
            cases = self._cases(tables, targets, cells, self.harm)
            amounts = self._roll(power.amount, (power.rolls, len(fights))).sum(axis=0).take(columns)
            saved = power.saves.draw(cases, self._rng, self._budget)
            results = power.harm.draw(power.harm_cases(cases, amounts, saved), self._rng, self._budget)
            self._realign(cells.take(self._suffer(cells, results)))
            self._afflict(cells, results > 0, ~saved, [power.affliction] if power.affliction else [], tables)

    def _cases(self, tables: RoundTables, targets: Array, cells: Array, wounds: Array) -> Array:
        first: Array = tables.first_cases.take(targets)
        if self._has_hit_points:
            cases = first if first.ndim else np.full(len(cells), first)
        else:
            cases = wounds.take(cells).astype(first.dtype)
            cases *= tables.cases_a_wound
            cases += first
        if self._marks:
            cases += self._marks.now.take(cells)
        return cases

    def _suffer(self, cells: Array, results: Array) -> Array:
        """Gives the places among `cells` where the target fell."""
        if self._has_hit_points:
            harm = np.minimum(self.harm.take(cells) + results, 0)  # FELLS is more than anyone has.
            falls = harm == 0
        else:
            falls = results >= FELLS
            harm = self.harm.take(cells) + results * ~falls
        self.harm.ravel()[cells] = harm
        fell: Array = falls.nonzero()[0]
        if len(fell):
            self.state.ravel()[cells.take(fell)] = np.int8(DOWN) + (results.take(fell) == KILLS)
        return fell

    def _afflict(
        self, cells: Array, hurt: Array, exposed: Array, afflictions: list[Affliction], tables: RoundTables
    ) -> None:
        """Afflicts those who are `exposed`. Those who were `hurt` wake, though not from what this gives."""
        gains = []
        for affliction in afflictions:
            state = self.state.take(cells)
            is_open = (state != DEAD) if affliction.state == "dead" else (state == STANDING)
            open_ = cells.compress(exposed & is_open)
            if not len(open_):
                continue
            self._pay(STEP_PRICE, STRIKE_PRICE * len(open_))
            cases = self._cases(tables, open_ // self.harm.shape[1], open_, self.harm)
            taken = open_.compress(affliction.takes_hold.draw(cases, self._rng, self._budget))
            if affliction.state:
                self.state.ravel()[taken] = DEAD if affliction.state == "dead" else DOWN
                self.harm.ravel()[taken] *= not self._has_hit_points
                self._realign(taken)
            else:
                gains.append((affliction, taken))
        if not self._marks:
            return
        if self._bits.harm_ends:
            woken = cells.compress(hurt & (self._marks.now.take(cells) & self._bits.harm_ends > 0))
            self._marks.wake(woken)
            self._realign(woken)
        for affliction, taken in gains:
            last_rounds = None
            if affliction.rounds:
                last_rounds = np.maximum(self._roll(affliction.rounds, (len(taken),)), 1) + self._round - 1
            self._marks.gain(affliction.condition, taken, last_rounds)
            self._realign(taken)

    def _flee(self, cells: Array) -> None:
        cells = cells[self.state.take(cells) == STANDING]
        self.state.ravel()[cells] = FLED
        self._realign(cells)

    def _realign(self, cells: Array) -> None:
        """Puts those who have changed in the line that they now fight in, if any."""
        if len(cells):
            self._pay_to_realign(len(cells))
            rows = cells // self.harm.shape[1]
            fights, in_party = cells - rows * self.harm.shape[1], self._in_party.take(rows)
            for side, line in self.lines.items():
                line.put(rows, fights, self._stands_for(side, cells, in_party, fighting=True))

    def _stands_for(self, side: Side, cells: Array, in_party: Array, fighting: bool) -> Array:
        """Says which of them stand for that side. With `fighting`, the helpless do not."""
        stands, for_party = self.state.take(cells) == STANDING, in_party
        if self._marks:
            marks = self._marks.now.take(cells)
            stands &= marks & (self._bits.helpless * fighting) == 0
            for_party = for_party ^ (marks & self._bits.changes_side > 0)
        on_its_side: Array = stands & (for_party == (side == "party"))
        return on_its_side

    def _roll(self, dice: Distribution, shape: tuple[int, ...]) -> Array:
        return dice.values.take(dice.chances.cumsum().searchsorted(self._rng.random(shape)), mode="clip")

    def _pay_to_realign(self, count: int) -> None:
        steps = 2 if any(line.has_ranks for line in self.lines.values()) else 1
        each = REALIGNING_PRICE + 3 * len(self._cast)  # A large cast misses the cache.
        self._pay(steps * STEP_PRICE, count * each)

    def _pay(self, fixed: int, growing: int) -> None:
        self.work += growing
        self._budget.spend(fixed + growing)


def _those(rows: Array, places: Array) -> Array:
    """Gives the rows at those places. A single number stands for all of them."""
    return rows.take(places) if rows.ndim else rows


def _each_of(marks: Array, acts: Array) -> list[int]:
    """Gives the different marks of those who act."""
    marked = acts & (marks > 0)
    unmarked = [0] if (acts & ~marked).any() else []
    return [*unmarked, *np.bincount(marks.compress(marked)).nonzero()[0].tolist()]
