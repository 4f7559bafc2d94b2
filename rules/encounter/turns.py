"""Slots and turns within a round."""

from rules.encounter.draft import Draft
from rules.encounter.events import Deed, Fled, Passed, Ruled
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.house import AUTO_MONSTERS, AUTO_ROUNDS
from rules.working import Bonus, Step, add_up


def pass_turn(draft: Draft, combatant_id: int, skipped: bool = False) -> None:
    end_turn(draft, combatant_id)
    draft.events.append(Passed(combatant_id, skipped))


def flee(draft: Draft, combatant_id: int) -> None:
    end_turn(draft, combatant_id)
    draft.update(combatant_id, absence="fled")
    draft.events.append(Fled(combatant_id))


def do_deed(draft: Draft, combatant_id: int, words: str) -> None:
    end_turn(draft, combatant_id)
    draft.events.append(Deed(combatant_id, words))
    await_ruling(draft, combatant_id)


def await_ruling(draft: Draft, combatant_id: int) -> None:
    """Where play runs by itself, it waits for the GM to say what a player's move has done."""
    rules = draft.fight.rules
    if (
        not draft.fight.is_solo
        and draft.combatants[combatant_id].player_id is not None
        and (AUTO_MONSTERS.of(rules) or AUTO_ROUNDS.of(rules))
    ):
        draft.set(awaits_ruling=True)


def resolve(draft: Draft) -> None:
    if not draft.fight.awaits_ruling:
        raise Refusal("Nothing waits for the GM's ruling now.")
    draft.set(awaits_ruling=False)
    draft.events.append(Ruled())


def end_turn(draft: Draft, combatant_id: int) -> None:
    combatant = draft.update(
        combatant_id, acted_in=draft.fight.round, waiting=False, blows_used=0, queued=None
    )
    if combatant.felled:
        draft.update(combatant_id, opening=None)


def _open_next_slot_if_done(draft: Draft) -> None:
    fight = draft.fight
    if fight.slot is None or any(map(fight.is_up, draft.combatants.values())):
        return
    for combatant in list(draft.combatants.values()):
        if combatant.opening is not None:
            draft.update(combatant.id, opening=None)
    open_first_slot(draft)


def move_on(draft: Draft) -> None:
    """Opens slots until one has someone who acts. Those who are afraid flee as theirs opens."""
    _open_next_slot_if_done(draft)
    while afraid := [c for c in draft.combatants.values() if c.flees and draft.fight.is_up(c)]:
        for combatant in afraid:
            flee(draft, combatant.id)
        _open_next_slot_if_done(draft)


def is_simultaneous(draft: Draft) -> bool:
    """Blows land together in a shared slot, but one by one within a side's own turn."""
    fight = draft.fight
    if fight.slot is None or fight.up is not None:
        return False
    sides = [c.side for c in draft.combatants.values() if fight.slot_of(c) == fight.slot and not c.hidden]
    return len(set(sides) if draft.game.initiative(fight.rules).by_side else sides) > 1


def fall_in(draft: Draft, combatant_id: int) -> tuple[Step, ...]:
    """Gives a place in the order to one who enters or stands up in the middle of a fight."""
    fight, combatant = draft.fight, draft.combatants[combatant_id]
    steps: tuple[Step, ...] = ()
    if combatant.initiative is None and (fight.round or combatant.walked_in):
        form = draft.game.initiative(fight.rules)
        if form.by_side:
            combatant = draft.update(combatant_id, initiative=fight.side_initiative(combatant.side))
        elif fight.slot is not None or combatant.walked_in:
            face, bonus = draft.dice.face(form.die), Bonus("", form.bonus(combatant))
            steps = (add_up("Initiative", face, [face], [bonus], draft.dice, form.die),)
            combatant = draft.update(combatant_id, initiative=steps[0].total)
    too_late = fight.slot is None or (fight.slot_of(combatant) or 0) > fight.slot
    if (too_late or fight.is_surprised(combatant)) and combatant.acted_in < fight.round:
        draft.update(combatant_id, acted_in=fight.round, waiting=True)
    return steps


def rejoin(draft: Draft, before: Combatant) -> None:
    """Call after changing a combatant. One who stands up falls in; one revealed keeps an unused turn."""
    after = draft.combatants[before.id]
    if not after.in_action:
        return
    revealed = before.hidden and not after.hidden
    if not before.able or (revealed and after.initiative is None):
        fall_in(draft, before.id)
    elif not after.hidden and (revealed or after.initiative != before.initiative):
        _cut_in(draft)


def _cut_in(draft: Draft) -> None:
    """Whoever is now first in the order is up, unless a shared slot's blows have begun to land."""
    fight = draft.fight
    if fight.slot is None or all(c.opening is None or c.hidden for c in draft.combatants.values()):
        open_first_slot(draft)


def open_first_slot(draft: Draft) -> None:
    fight, form = draft.fight, draft.game.initiative(draft.fight.rules)
    waiting = [c for c in draft.combatants.values() if fight.has_turn_left(c) and c.initiative is not None]
    first = max(
        waiting, key=lambda combatant: (fight.slot_of(combatant), form.bonus(combatant)), default=None
    )
    slot = fight.slot_of(first) if first else None
    draft.set(slot=slot, up=first.id if first and form.ties == "in turn" else None)
    for c in [c for c in draft.combatants.values() if c.helpless and c.acted_in < fight.round]:
        has_gone_by = slot is None or (fight.slot_of(c) or 0) >= slot
        if has_gone_by and not (c.hidden or c.able):
            draft.update(c.id, acted_in=fight.round)
