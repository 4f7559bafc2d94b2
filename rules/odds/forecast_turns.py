"""What each combatant does on its turn, as tables that the rules of live play fill in."""

from functools import cache, partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rules.dice.notation import parse
from rules.dice.source import Dice
from rules.encounter.afflictions import is_open_to, state_after
from rules.encounter.attacks import aim, can_shoot
from rules.encounter.casting import harm_to, is_touched
from rules.encounter.effects import has_effect
from rules.encounter.state import Combatant, Fight, Order, State
from rules.encounter.tactics import auto_powers, first_weapon, has_no_blow
from rules.games.registry import GAMES
from rules.odds.attack import odds_for, wounded, wounds_in_slot
from rules.odds.blow import BlowOdds, Spread
from rules.odds.dice import dice_odds
from rules.odds.distribution import Distribution
from rules.odds.forecast_conditions import Bits
from rules.odds.forecast_tables import FELLS, Array, BlowTable, ChanceTable
from rules.powers.power import Power

_NOTHING = BlowOdds(0.0, 0.0, 0.0, Spread(0))


class Affliction(Struct, frozen=True):
    """What a failed save leaves: a state, or else the condition for some rounds or for good."""

    condition: str
    state: State | None
    rounds: Distribution | None
    takes_hold: ChanceTable  # On one who stands.


class Blow(Struct, frozen=True):
    table: BlowTable
    riders: list[Affliction]


class PowerTables(Struct, frozen=True):
    """A case of `harm` is the defender's, then the amount above the least, then whether it saved."""

    reaches_one: bool
    amount: Distribution  # Of one roll.
    rolls: int
    saves: ChanceTable
    harm: BlowTable
    affliction: Affliction | None  # On one who has not saved.

    def harm_cases(self, cases: Array, amounts: Array, saved: Array) -> Array:
        above = amounts - self.rolls * int(self.amount.values[0])
        harm_cases: Array = (cases.astype(np.intp) * _span(self.amount, self.rolls) + above) * 2 + saved
        return harm_cases


class Turn(Struct, frozen=True):
    actor: Combatant  # With the conditions that it has.
    routine: list[Blow]
    shoots: bool
    powers: list[PowerTables]
    needs_no_roll: bool  # To use a power.


class RoundTables:
    """Every turn of a fight, under one round's effects. Alike combatants share their tables.

    A defender's case counts its wounds, then its kind, then its marks.
    """

    def __init__(self, fight: Fight, cast: list[Combatant], bits: Bits, round_: int) -> None:
        self._rules, self._game, self._bits = fight.rules, GAMES[fight.system], bits
        alike = [bits.without(_as_a_blow_finds(combatant)).in_round(round_) for combatant in cast]
        self._kinds = list(dict.fromkeys(alike))
        numbers = {kind: number for number, kind in enumerate(self._kinds)}
        self._markings = 1 << len(bits.of)
        self.kind_of = [numbers[kind] for kind in alike]
        self.first_cases = np.array(self.kind_of, np.int32) * self._markings
        self.cases_a_wound = len(self._kinds) * self._markings
        self._turns: dict[tuple[int, int, int | None], Turn] = {}

    def turn(self, row: int, marks: int, weapon: int | None = None) -> Turn:
        """`weapon` is that of a routine which has been begun."""
        if (key := (self.kind_of[row], marks, weapon)) not in self._turns:
            actor = self._bits.marked(self._kinds[key[0]], marks)
            if weapon is None:
                keeps = actor.owner_id is not None and (
                    can_shoot(actor) or not actor.stats.shoots(actor.weapon)
                )
                weapon = actor.weapon if keeps else first_weapon(actor)
            powers = auto_powers(self._game, actor) if actor.owner_id is None else []
            self._turns[key] = Turn(
                actor,
                [] if weapon is None else [self._blow(actor, weapon, n) for n in range(actor.blows(weapon))],
                weapon is not None and actor.stats.shoots(weapon),
                [self._power(actor, known.power) for known in powers],
                has_no_blow(actor),
            )
        return self._turns[key]

    def _defender(self, case: int) -> Combatant:
        wounds, rest = divmod(case, self.cases_a_wound)
        kind, marks = divmod(rest, self._markings)
        return self._bits.marked(wounded(self._kinds[kind], wounds), marks)

    def _blow(self, actor: Combatant, weapon: int, number: int) -> Blow:
        def odds_of(case: int) -> BlowOdds:
            defender = self._defender(case)
            swing = aim(self._game, actor, defender, Order(0, weapon), number)
            return _NOTHING if swing.is_harmless else odds_for(defender).blow(swing, defender, self._rules)

        riders = aim(self._game, actor, actor, Order(0, weapon), number).riders
        afflictions = [self._affliction(rider, ChanceTable(partial(self._rides, rider))) for rider in riders]
        return Blow(BlowTable(odds_of, tells_misses=bool(riders)), afflictions)

    def _rides(self, rider: Power, case: int) -> float:
        defender = self._defender(case)
        is_open = is_open_to(self._game, defender, rider) and not has_effect(defender, rider.condition)
        return 1 - self._saves(rider, case) if is_open else 0.0

    def _saves(self, power: Power, case: int) -> float:
        return odds_for(defender := self._defender(case)).saves(defender, power) if power.save else 0.0

    def _power(self, actor: Combatant, power: Power) -> PowerTables:
        amount = _distribution(power.amount if power.harms else "0")
        rolls = power.times(actor.stats.class_and_level[1])

        def odds_of(harm_case: int) -> BlowOdds:
            case, above = divmod(harm_case // 2, _span(amount, rolls))
            defender, total = self._defender(case), above + rolls * int(amount.values[0])
            harm = harm_to(self._game, defender, power, total, saved=bool(harm_case % 2))
            if harm is None or not is_touched(self._game, defender, power):
                return _NOTHING
            return odds_for(defender).blast(min(harm, FELLS - 1), defender, self._rules)

        def is_open(case: int) -> float:
            defender = self._defender(case)
            return is_touched(self._game, defender, power) and is_open_to(self._game, defender, power)

        affliction = self._affliction(power, ChanceTable(is_open)) if power.condition else None
        saves = ChanceTable(partial(self._saves, power))
        return PowerTables(power.reach == "one", amount, rolls, saves, BlowTable(odds_of), affliction)

    def _affliction(self, power: Power, takes_hold: ChanceTable) -> Affliction:
        notation, unit = power.duration
        rounds = _distribution(notation) if unit == "round" else None
        return Affliction(power.condition, state_after(self._game, power), rounds, takes_hold)


def wounds_counted(combatant: Combatant) -> int:
    """Gives the wounds that a forecast starts its count at: those of the open slot, or all that may heal."""
    if combatant.stats.specials.regenerates:
        return odds_for(combatant).wounds(combatant.health)
    return wounds_in_slot(combatant)


def _span(amount: Distribution, rolls: int) -> int:
    return (amount.span - 1) * rolls + 1


@cache
def _distribution(notation: str) -> Distribution:
    return (
        Distribution.certain(int(notation))
        if notation.isdigit()
        else dice_odds(parse(notation), Dice()).totals
    )


def _as_a_blow_finds(combatant: Combatant) -> Combatant:
    """Hit points change no blow's odds, and wounds count from the slot's opening."""
    c = wounded(combatant, -wounds_counted(combatant))
    kind = Combatant(0, "", c.side, c.stats, c.health, c.skills, weapon=c.weapon, effects=c.effects)
    return replace(kind, owner_id=c.owner_id and 1)
