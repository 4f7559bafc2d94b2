"""A power's save and what follows a failed one: a condition, poison, death or a drain."""

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.actions import Outcome
from rules.encounter.effects import has_effect
from rules.encounter.game import Game
from rules.encounter.state import Combatant, Effect, State
from rules.powers.conditions import CONDITIONS, DEAD, DRAINED, POISONED, TURNS_IN
from rules.powers.power import Power
from rules.text import counted
from rules.working import rolled


def afflict(game: Game, before: Combatant, outcome: Outcome, rider: Power, dice: Dice) -> Outcome:
    """Adds to a blow's outcome what rides on it."""
    target = replace(before, health=outcome.health, state=outcome.state)
    if not is_open_to(game, target, rider) or has_effect(target, rider.condition):
        return outcome
    if rider.save:
        outcome = replace(outcome, steps=(*outcome.steps, game.resist(target, rider, dice)))
        if outcome.steps[-1].verdict == "saved":
            return outcome
    return succumb(game, target, outcome, rider, dice)


def is_open_to(game: Game, target: Combatant, power: Power) -> bool:
    """Says whether the power's condition could still do anything to it."""
    if target.stats.specials.is_immune_to(CONDITIONS[power.condition].immunity):
        return False
    condition = CONDITIONS[power.condition]
    reaches_the_fallen = (
        state_after(game, power) == "dead" or condition.name == DRAINED or condition.is_helpful
    )
    return target.state != "dead" if reaches_the_fallen else not target.felled


def state_after(game: Game, power: Power) -> State | None:
    """Gives the state that a failed save leaves, where it leaves no effect."""
    if power.condition == POISONED and not power.lasts:
        return game.poison_leaves
    return "dead" if power.condition == DEAD else None


def succumb(game: Game, target: Combatant, outcome: Outcome, power: Power, dice: Dice) -> Outcome:
    """Gives the outcome for one who had no save or failed it, with any duration rolled."""
    if state := state_after(game, power):
        return replace(outcome, health=game.amend(target, state, None, None).health, state=state)
    if power.condition == DRAINED:
        told = f"energy drain: the GM takes {counted(int(power.amount), 'level')}"
        return replace(outcome, result=", ".join(filter(None, (outcome.result, told))))
    effect = Effect(power.condition or power.name, power.attack, power.defence)
    if power.lasts:
        notation, unit = power.duration
        step = rolled(f"{unit.title()}s", notation, dice)
        time = max(step.total, 1)
        outcome = replace(outcome, steps=outcome.steps + (step,) * bool(step.faces))
        effect = (
            replace(effect, last_round=time)
            if unit == "round"
            else replace(effect, turns=time * TURNS_IN[unit])
        )
    return replace(outcome, gains=(*outcome.gains, effect))
