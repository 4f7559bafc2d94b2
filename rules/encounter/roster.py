"""Entering a fight, leaving it, and the GM's corrections."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.draft import Draft
from rules.encounter.events import Edited, Entered, Left
from rules.encounter.naming import free_names, numbered, split_number
from rules.encounter.state import MOST_COMBATANTS, Combatant, State
from rules.encounter.turns import fall_in, rejoin
from rules.errors import Refusal
from rules.names import name_key, tidy_name


class Edit(Struct, frozen=True):
    name: str | None = None
    wounds: int | None = None
    hp: int | None = None
    initiative: int | None = None
    stats: str | None = None
    hidden: bool | None = None
    state: State | None = None


def add_copies(draft: Draft, model: Combatant, count: int) -> None:
    """Each copy has its own health. Ids run on from the model's."""
    _check_room(draft, count)
    for index, name in enumerate(_claim_names(draft, model, count)):
        health = draft.game.fresh_health(model.stats, draft.dice)
        copy = replace(model, id=model.id + index, name=name, health=health)
        _seat(draft, draft.game.amend(copy, None, None, None))


def enter(draft: Draft, combatant: Combatant) -> None:
    _check_room(draft, 1)
    _seat(draft, replace(combatant, name=_claim_names(draft, combatant, 1)[0]))


def remove(draft: Draft, combatants: Sequence[Combatant]) -> None:
    for combatant in combatants:
        del draft.combatants[combatant.id]
        draft.events.append(Left(combatant.id))


def edit(draft: Draft, combatants: Sequence[Combatant], change: Edit) -> None:
    asked = tuple(field for field in change.__struct_fields__ if getattr(change, field) is not None)
    if not asked:
        raise Refusal("Nothing to change. Give name, wounds, hp, initiative, stats, hidden or state.")
    for index, combatant in enumerate(combatants):
        before = after = draft.combatants[combatant.id]
        if change.hidden and before.character_id is not None:
            raise Refusal(f"{before.name} is a player's character, and cannot be hidden.")
        if change.stats is not None:
            after = with_stats(draft, after, change.stats)
        if (change.state, change.wounds, change.hp) != (None, None, None):
            after = draft.game.amend(after, change.state, change.wounds, change.hp)
            still_acts = after.felled and change.state is None and before.felled
            after = replace(after, opening=after.opening if still_acts else None)
            after = replace(after, felled_by=after.felled_by if after.felled else None)
        if change.initiative is not None:
            after = replace(after, initiative=change.initiative)
        if change.hidden is not None:
            after = replace(after, hidden=change.hidden)
        if change.name is not None:
            name = tidy_name(change.name)
            number = split_number(before.name)[1] or index + 1
            after = replace(after, name=numbered(name, number) if len(combatants) > 1 else name)
        if after.hidden != before.hidden:
            after = replace(after, name=_claim_names(draft, after, 1)[0])
        draft.combatants[before.id] = after
        rejoin(draft, before)
        if after.hidden != before.hidden:
            draft.events.append(Left(after.id) if after.hidden else Entered(after.id))
        else:
            draft.events.append(Edited(after.id, asked, after.health, after.state))
    _check_names(draft)


def with_stats(draft: Draft, combatant: Combatant, stats: str) -> Combatant:
    """Keeps the weapon in hand if the new line still has it."""
    game = draft.game
    held = game.arms(combatant.stats)[combatant.weapon].name
    changed = game.restat(combatant, game.tidy_stats(stats))
    names = [arms.name for arms in game.arms(changed.stats)]
    return replace(changed, weapon=names.index(held) if held in names else 0, blows_used=0, queued=None)


def _check_room(draft: Draft, count: int) -> None:
    if len(draft.combatants) + count > MOST_COMBATANTS:
        raise Refusal(f"A fight holds {MOST_COMBATANTS} combatants. The GM can /encounter remove some first.")


def _check_names(draft: Draft) -> None:
    seen: set[tuple[bool, str]] = set()
    for combatant in draft.combatants.values():
        if (key := (combatant.hidden, name_key(combatant.name))) in seen:
            raise Refusal(f"There is already a combatant called {combatant.name}. Pick another name.")
        seen.add(key)


def _claim_names(draft: Draft, newcomer: Combatant, count: int) -> list[str]:
    """Hidden and visible combatants are numbered apart, or a gap in the numbers would give one away."""
    others = [c for c in draft.combatants.values() if c.hidden == newcomer.hidden and c.id != newcomer.id]
    names = free_names(newcomer.name, count, others)
    first = numbered(split_number(newcomer.name)[0], 1)
    if all(name_key(other.name) != name_key(first) for other in others):
        for other in others:
            # A lone Kobold becomes Kobold 1 when more arrive, so that `Kobold` means them all.
            lone = other.owner_id is None and name_key(other.name) == name_key(split_number(newcomer.name)[0])
            if lone and name_key(first) not in map(name_key, names):
                draft.update(other.id, name=numbered(other.name, 1))
    return names


def _seat(draft: Draft, combatant: Combatant) -> None:
    draft.combatants[combatant.id] = draft.newcomers[combatant.id] = combatant
    steps = fall_in(draft, combatant.id)
    waits = draft.fight.slot is not None and draft.combatants[combatant.id].acted_in == draft.fight.round
    draft.events.append(Entered(combatant.id, steps, waits))
