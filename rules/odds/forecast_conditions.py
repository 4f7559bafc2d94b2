"""The conditions that come and go in many fights at once. Each is a bit in a combatant's marks."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from rules.encounter.game import Game
from rules.encounter.state import Combatant, Effect
from rules.encounter.tactics import auto_powers
from rules.odds.forecast_tables import Array
from rules.powers.conditions import CONDITIONS, Condition, condition_named
from rules.powers.power import Power

FOR_GOOD = 255  # More rounds than a forecast plays.


def inflicted_by(game: Game, combatant: Combatant) -> Iterator[Power]:
    """Gives all that may ride on its blows, and the powers that Auto uses for it."""
    yield from combatant.stats.riders()
    if combatant.owner_id is None:
        yield from (known.power for known in auto_powers(game, combatant))


class Bits:
    """The conditions of one fight that change who acts, for whom, or how."""

    def __init__(self, game: Game, cast: list[Combatant]) -> None:
        alike = {(c.stats, c.owner_id): c for c in cast}.values()
        inflicted = [power.condition for c in alike for power in inflicted_by(game, c)]
        names = {*inflicted, *(condition.name for c in cast for condition in c.conditions)}
        changing = (c for c in CONDITIONS.values() if c.name in names and _changes_play(c))
        self.of = {condition.name: 1 << place for place, condition in enumerate(changing)}
        self.helpless, self.harm_ends, self.flees, self.changes_side = (
            sum(bit for name, bit in self.of.items() if getattr(CONDITIONS[name], flag))
            for flag in ("helpless", "harm_ends", "flees", "changes_side")
        )

    def without(self, combatant: Combatant) -> Combatant:
        """Takes them out of its effects. Any bonus that was given with one stays, beyond its own."""
        effects = []
        for effect in combatant.effects:
            if (condition := condition_named(effect.name)).name in self.of:
                attack, defence = effect.attack - condition.attack, effect.defence - condition.defence
                effect = Effect("", effect.attack and attack, effect.defence and defence, effect.last_round)
            effects.append(effect)
        return replace(combatant, effects=tuple(effects))

    def marked(self, combatant: Combatant, marks: int) -> Combatant:
        gained = (Effect(name) for name, bit in self.of.items() if marks & bit)
        return replace(combatant, effects=(*combatant.effects, *gained))


class Marks:
    """`now` has a row for each combatant and a column for each fight."""

    def __init__(self, bits: Bits, cast: list[Combatant], fights: int, round_: int) -> None:
        self.bits, self._start = bits, round_
        self.now = np.zeros((len(cast), fights), np.uint16)
        # By bit, for those that any has for a number of rounds. They count from `_start`, to fit a byte.
        self._last_rounds: dict[int, Array] = {}
        for row, combatant in enumerate(cast):
            for effect in combatant.effects:
                cells = np.arange(row * fights, (row + 1) * fights)
                self.gain(condition_named(effect.name).name, cells, effect.last_round)

    def gain(self, condition: str, cells: Array, last_rounds: Array | int | None) -> None:
        if bit := self.bits.of.get(condition):
            if last_rounds is not None and bit not in self._last_rounds:
                self._last_rounds[bit] = np.full(self.now.shape, FOR_GOOD, np.uint8)
            if (known := self._last_rounds.get(bit)) is not None:
                had = known.take(cells) * (self.now.take(cells) & bit > 0)
                last = FOR_GOOD if last_rounds is None else np.clip(last_rounds - self._start, 0, FOR_GOOD)
                known.ravel()[cells] = np.maximum(had, last)
            self.now.ravel()[cells] |= bit

    def wake(self, cells: Array) -> None:
        self.now.ravel()[cells] &= ~np.uint16(self.bits.harm_ends)

    def expire(self, round_: int) -> Array:
        """Gives the cells in which any has ended."""
        ended = np.zeros_like(self.now)
        for bit, last_rounds in self._last_rounds.items():
            ended |= (last_rounds < round_ - self._start) * np.uint16(bit)
        ended &= self.now
        self.now ^= ended
        return np.flatnonzero(ended > 0)

    def keep(self, fights: Array) -> None:
        self.now = self.now.take(fights, axis=1)
        self._last_rounds = {bit: last.take(fights, axis=1) for bit, last in self._last_rounds.items()}


def _changes_play(c: Condition) -> bool:
    return c.helpless or c.flees or c.changes_side or c.no_missiles or c.doubles_blows
