"""The one way that an action changes creatures, in a fight or between fights."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from rules.encounter.actions import MAX_STEPS, TOO_MANY_STEPS, Action, Outcome, Rest
from rules.encounter.afflictions import afflict
from rules.encounter.draft import Draft
from rules.encounter.effects import add_effect, end_effect, has_effect, pass_turns
from rules.encounter.events import Struck
from rules.encounter.state import Combatant
from rules.encounter.turns import is_simultaneous, rejoin
from rules.errors import Refusal
from rules.powers.conditions import TURNS_IN
from rules.powers.power import POTION


def perform(
    draft: Draft, action: Action, target_ids: Sequence[int], actor_id: int | None = None, cause: str = ""
) -> None:
    """Rolls for every target, and then applies the outcomes. With no actor, `cause` says what it was."""
    targets = [draft.combatants[id_] for id_ in target_ids]
    outcomes = outcomes_of(draft, action, targets)
    for target, outcome in zip(targets, outcomes, strict=True):
        if isinstance(action, Rest):
            outcome = _rested(draft, target, outcome)
        land(draft, target, outcome, action.lands_with_the_slot, actor_id, cause)
    if isinstance(action, Rest):
        for target in targets:
            pass_turns(draft, target.id, action.days * TURNS_IN["day"])


def _rested(draft: Draft, target: Combatant, outcome: Outcome) -> Outcome:
    """Gives back all its uses, but no potion."""
    drunk = tuple(name for name in target.spent if name.startswith(POTION))
    draft.update(target.id, spent=drunk, tried_by=())
    if drunk == target.spent:
        return outcome
    return replace(outcome, result=", ".join(filter(None, (outcome.result, "spells and powers are back"))))


def outcomes_of(draft: Draft, action: Action, targets: Sequence[Combatant]) -> list[Outcome]:
    """Has each target's game resolve the action, and rolls for whatever rides on it."""
    outcomes: list[Outcome] = []
    steps = 0
    for system, alike in groupby(targets, lambda target: target.system):  # A party may mix games.
        game, them = draft.games[system], list(alike)
        if not (rule := game.actions.get(type(action))):
            raise Refusal(f"{them[0].name} plays {game.title}, {game.no_rule}")
        for outcome in rule.resolve(action, them, draft.fight.rules, draft.dice):
            for rider in outcome.riders:
                outcome = afflict(game, targets[len(outcomes)], outcome, rider, draft.dice)
            outcomes.append(outcome)
            if (steps := steps + len(outcome.steps)) > MAX_STEPS:
                raise Refusal(TOO_MANY_STEPS)
    return outcomes


def land(
    draft: Draft,
    target: Combatant,
    outcome: Outcome,
    harms: bool,
    who: int | None,
    cause: str = "",
    by_power: bool = False,
) -> None:
    """Applies an outcome and records it. What `harms` lands with a shared slot, and all else at once."""
    whom, is_hurt = target.id, (outcome.health, outcome.state) != (target.health, target.state)
    was_up = draft.fight.is_up(target)
    simultaneous = harms and bool(is_hurt or outcome.gains) and is_simultaneous(draft)
    # One who stays down keeps a blow that is owed.
    if not harms and (not (target.felled or target.helpless) or outcome.state != target.state):
        draft.update(whom, opening=None)
    if simultaneous and target.opening is None and target.in_action:
        draft.update(whom, opening=target.health)
    if is_hurt:
        after = draft.update(whom, health=outcome.health, state=outcome.state)
        if after.felled != target.felled:
            draft.update(whom, felled_by=who)
        if after.felled and not was_up:
            draft.update(whom, opening=None)  # It has no blow in this slot still to strike.
    status = draft.combatants[whom].status
    draft.events.append(
        Struck(
            whom, outcome.steps, outcome.result, outcome.health, status, who, outcome.weapon, cause, by_power
        )
    )
    woken = [each.name for each in target.conditions if each.harm_ends] if harms and is_hurt else []
    for name in (*outcome.loses, *woken):
        if has_effect(draft.combatants[whom], name):
            end_effect(draft, [draft.combatants[whom]], name, quietly=draft.combatants[whom].felled)
    for effect in outcome.gains:
        add_effect(draft, [draft.combatants[whom]], effect, shortens=False)
    if not harms:
        rejoin(draft, target)
