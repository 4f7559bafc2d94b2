"""The one way that an action changes creatures, in a fight or between fights."""

from collections.abc import Sequence
from itertools import groupby

from rules.encounter.actions import MAX_STEPS, TOO_MANY_STEPS, Action, Outcome
from rules.encounter.draft import Draft
from rules.encounter.effects import add_effect, end_effect, has_effect
from rules.encounter.events import Struck
from rules.encounter.state import Combatant
from rules.encounter.turns import is_simultaneous, rejoin
from rules.errors import Refusal


def perform(
    draft: Draft, action: Action, target_ids: Sequence[int], actor_id: int | None = None, cause: str = ""
) -> None:
    """Rolls for every target, and then applies the outcomes. With no actor, `cause` says what it was."""
    targets = [draft.combatants[id_] for id_ in target_ids]
    outcomes, steps = [], 0
    for system, alike in groupby(targets, lambda target: target.system):  # A party may mix games.
        game, them = draft.games[system], list(alike)
        if not (rule := game.actions.get(type(action))):
            raise Refusal(f"{them[0].name} plays {game.title}, {game.no_rule}")
        for outcome in rule.resolve(action, them, draft.fight.rules, draft.dice):
            outcomes.append(outcome)
            if (steps := steps + len(outcome.steps)) > MAX_STEPS:
                raise Refusal(TOO_MANY_STEPS)
    simultaneous = action.lands_with_the_slot and is_simultaneous(draft)
    for before, outcome in zip(targets, outcomes, strict=True):
        # One who stays down keeps a blow that is owed.
        if not action.lands_with_the_slot and (not before.felled or outcome.state != before.state):
            draft.update(before.id, opening=None)
        if action.restores_uses:
            draft.update(before.id, spent=())
        _apply(draft, draft.combatants[before.id], outcome, simultaneous, actor_id, cause)
        if not action.lands_with_the_slot:
            rejoin(draft, before)


def _apply(
    draft: Draft, before: Combatant, outcome: Outcome, simultaneous: bool, who: int | None, cause: str
) -> None:
    whom = before.id
    if (outcome.health, outcome.state) != (before.health, before.state):
        after = draft.update(whom, health=outcome.health, state=outcome.state)
        if simultaneous and before.opening is None and before.in_action:
            draft.update(whom, opening=before.health)
        if after.felled != before.felled:
            draft.update(whom, felled_by=who)
        if after.felled and not draft.fight.is_up(before):
            draft.update(whom, opening=None)  # It has no blow in this slot still to strike.
    status = draft.combatants[whom].status
    draft.events.append(
        Struck(whom, outcome.steps, outcome.result, outcome.health, status, who, outcome.weapon, cause)
    )
    for name in outcome.loses:
        if has_effect(before, name):
            end_effect(draft, [draft.combatants[whom]], name)
    for effect in outcome.gains:
        add_effect(draft, [draft.combatants[whom]], effect)
