"""Timed and lasting effects, such as prone."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.encounter.draft import Draft
from rules.encounter.events import Affected
from rules.encounter.state import Combatant, Effect
from rules.errors import Refusal
from rules.names import find, name_key, tidy_name

MAX_EFFECTS = 10
PRONE = "prone"  # The one effect whose name a rule reads.


def add_effect(draft: Draft, targets: Sequence[Combatant], effect: Effect) -> None:
    """Its `last_round` counts the round under way as 1, so it ends for all its targets together."""
    last_round = effect.last_round and effect.last_round + draft.fight.round_to_play - 1
    effect = replace(effect, name=tidy_name(effect.name), last_round=last_round)
    for target in targets:
        others = _without(target, effect.name)
        if len(others) >= MAX_EFFECTS:
            raise Refusal(f"{target.name} has {MAX_EFFECTS} effects, which is the limit. End one first.")
        draft.update(target.id, effects=(*others, effect))
        draft.events.append(Affected(target.id, effect))


def end_effect(draft: Draft, targets: Sequence[Combatant], name: str) -> None:
    names = {name_key(effect.name): effect.name for target in targets for effect in target.effects}
    key = find(name, {shown: key for key, shown in names.items()}, "effect on them")
    for target in targets:
        for effect in target.effects:
            if name_key(effect.name) == key:
                _end(draft, target.id, effect)


def expire_effects(draft: Draft) -> None:
    for combatant in list(draft.combatants.values()):
        for effect in combatant.effects:
            if not effect.lasts_into(draft.fight.round):
                _end(draft, combatant.id, effect)


def has_effect(combatant: Combatant, name: str) -> bool:
    return any(name_key(effect.name) == name_key(name) for effect in combatant.effects)


def _end(draft: Draft, combatant_id: int, effect: Effect) -> None:
    draft.update(combatant_id, effects=_without(draft.combatants[combatant_id], effect.name))
    draft.events.append(Affected(combatant_id, effect, ended=True))


def _without(combatant: Combatant, name: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in combatant.effects if name_key(effect.name) != name_key(name))
