"""Effects on creatures: conditions, bonuses and labels, and how they end."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.encounter.draft import Draft
from rules.encounter.events import Affected
from rules.encounter.state import Combatant, Effect
from rules.errors import Refusal
from rules.names import find, name_key, tidy_name
from rules.powers.conditions import LABEL, TURNS_IN, condition_named

MAX_EFFECTS = 10


def set_effect(draft: Draft, targets: Sequence[Combatant], effect: Effect) -> None:
    """The GM's word: adds the effect, or with a time of 0 ends it."""
    if None not in (effect.last_round, effect.turns):
        raise Refusal("Give rounds or turns, not both. A turn outlasts any fight.")
    if 0 in (effect.last_round, effect.turns):
        end_effect(draft, targets, effect.name)
    else:
        add_effect(draft, targets, effect)


def add_effect(draft: Draft, targets: Sequence[Combatant], effect: Effect, shortens: bool = True) -> None:
    """Its `last_round` counts the round under way as 1, so it ends for all its targets together."""
    last_round = effect.last_round and effect.last_round + draft.fight.round_to_play - 1
    condition = condition_named(name := tidy_name(effect.name))
    lingers = effect.turns is not None or ((condition.lingers or effect.lingers) and last_round is None)
    effect = replace(effect, name=condition.name or name, last_round=last_round, lingers=lingers)
    for target in targets:
        others = _without(target, effect.name)
        if not shortens and any(
            each not in others and _length(each) > _length(effect) for each in target.effects
        ):
            continue
        if condition is LABEL and sum(condition_named(each.name) is LABEL for each in others) >= MAX_EFFECTS:
            raise Refusal(f"{target.name} has {MAX_EFFECTS} effects, which is the limit. End one first.")
        draft.update(target.id, effects=(*others, effect))
        draft.events.append(Affected(target.id, effect))


def end_effect(draft: Draft, targets: Sequence[Combatant], name: str, quietly: bool = False) -> None:
    names = {_key(effect.name): effect.name for target in targets for effect in target.effects}
    typed = names.get(_key(name), name)
    key = find(typed, {shown: key for key, shown in names.items()}, "effect on them")
    for target in targets:
        for effect in target.effects:
            if _key(effect.name) == key:
                _end(draft, target.id, effect, quietly)


def pass_turns(draft: Draft, combatant_id: int, turns: int) -> None:
    """Runs its effects down outside a fight. Of those with no time, a day's rest ends nearly all."""
    for effect in draft.combatants[combatant_id].effects:
        if effect.turns is not None and effect.turns > turns:
            effects = draft.combatants[combatant_id].effects
            left = replace(effect, turns=effect.turns - turns)
            draft.update(combatant_id, effects=tuple(left if each is effect else each for each in effects))
        elif (
            effect.turns
            or effect.last_round
            or (turns >= TURNS_IN["day"] and not condition_named(effect.name).outlasts_rest)
        ):
            _end(draft, combatant_id, effect)


def expire_effects(draft: Draft) -> None:
    for combatant in list(draft.combatants.values()):
        for effect in combatant.effects:
            if not effect.lasts_into(draft.fight.round):
                _end(draft, combatant.id, effect)


def has_effect(combatant: Combatant, name: str) -> bool:
    return any(_key(effect.name) == _key(name) for effect in combatant.effects)


def bonuses_of(effect: Effect) -> tuple[int, int]:
    """Gives its bonuses to attack and defence. Those that were given take the place of a condition's own."""
    condition = condition_named(effect.name)
    return effect.attack or condition.attack, effect.defence or condition.defence


def _length(effect: Effect) -> tuple[bool, int, int]:
    return (effect.turns, effect.last_round) == (None, None), effect.turns or 0, effect.last_round or 0


def _key(name: str) -> str:
    return condition_named(name).name or name_key(name)


def _end(draft: Draft, combatant_id: int, effect: Effect, quietly: bool = False) -> None:
    draft.update(combatant_id, effects=_without(draft.combatants[combatant_id], effect.name))
    if not quietly:
        draft.events.append(Affected(combatant_id, effect, ended=True))


def _without(combatant: Combatant, name: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in combatant.effects if _key(effect.name) != _key(name))
