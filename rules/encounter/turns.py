"""Initiative, slots and rounds."""

from rules.encounter.draft import Draft
from rules.encounter.effects import expire_effects
from rules.encounter.events import Passed, RoundBegan
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.working import Bonus, Step, add_up


def next_turn(draft: Draft) -> None:
    """Closes the open slot, or starts the next round."""
    if draft.fight.slot is None:
        start_round(draft)
        return
    if draft.dice.typed:
        raise Refusal(
            "This round is still open, so Next rolls nothing. Leave out rolled to skip those awaited."
        )
    for combatant in draft.fight.awaited():
        pass_turn(draft, combatant.id, skipped=True)


def pass_turn(draft: Draft, combatant_id: int, skipped: bool = False) -> None:
    end_turn(draft, combatant_id)
    draft.events.append(Passed(combatant_id, skipped))


def end_turn(draft: Draft, combatant_id: int) -> None:
    combatant = draft.update(
        combatant_id, acted_in=draft.fight.round, waiting=False, blows_used=0, queued=None
    )
    if combatant.felled:
        draft.update(combatant_id, opening=None)


def open_next_slot_if_done(draft: Draft) -> None:
    fight = draft.fight
    if fight.slot is None or any(map(fight.is_up, draft.combatants.values())):
        return
    for combatant in list(draft.combatants.values()):
        if combatant.opening is not None:
            draft.update(combatant.id, opening=None)
    _open_first_slot(draft)


def is_simultaneous(draft: Draft) -> bool:
    """Blows land together in a shared slot, but one by one within a side's own turn."""
    fight = draft.fight
    if fight.slot is None or fight.up is not None:
        return False
    sides = [c.side for c in draft.combatants.values() if fight.rank(c) == fight.slot and not c.hidden]
    return len(set(sides) if draft.game.initiative(fight.rules).by_side else sides) > 1


def start_round(draft: Draft) -> None:
    if not any(combatant.in_action for combatant in draft.combatants.values()):
        raise Refusal("No one is standing. Players can /encounter join, and the GM can /encounter add.")
    settled = draft.fight.sides_have_order
    draft.set(round=draft.fight.round + 1)
    fight = draft.fight
    leading = fight.leader_in(fight.round)
    rolls: list[tuple[int, int]] = []
    side_rolls: list[tuple[int, int]] = []
    form = draft.game.initiative(fight.rules)
    if form.by_side:
        if not leading and (form.every_round or not settled):
            while not side_rolls or (form.ties == "again" and len(set(side_rolls[-1])) == 1):
                side_rolls.append((draft.dice.face(form.die), draft.dice.face(form.die)))
            draft.set(party_roll=side_rolls[-1][0], monsters_roll=side_rolls[-1][1])
        draft.set(leading=None)  # The sides' own places say who leads.
        _set_initiative(draft, {c.id: draft.fight.side_initiative(c.side) for c in draft.combatants.values()})
    else:
        everyone = draft.combatants.values()
        kept = {c.id: c.initiative for c in everyone if c.initiative is not None and not form.every_round}
        rollers = [c for c in everyone if c.in_action and c.id not in kept]
        rolls = [(c.id, draft.dice.face(form.die) + form.bonus(c)) for c in rollers]
        draft.set(leading=leading)
        _set_initiative(draft, kept | dict(rolls))
    for combatant in list(draft.combatants.values()):
        surprised = fight.is_surprised(combatant)
        # Undo can take a round back from under a hidden combatant that had a turn in it.
        acted_in = fight.round if surprised else min(combatant.acted_in, fight.round - 1)
        draft.update(combatant.id, acted_in=acted_in, waiting=surprised, blows_used=0)
    free_for = leading if fight.round <= fight.free_rounds else None
    draft.events.append(RoundBegan(fight.round, tuple(rolls), tuple(side_rolls), free_for, draft.dice.typed))
    expire_effects(draft)
    _open_first_slot(draft)


def fall_in(draft: Draft, combatant_id: int) -> tuple[Step, ...]:
    """Gives a place in the order to one who enters or stands up in the middle of a fight."""
    fight, combatant = draft.fight, draft.combatants[combatant_id]
    steps: tuple[Step, ...] = ()
    if combatant.initiative is None and fight.round:
        form = draft.game.initiative(fight.rules)
        if form.by_side:
            combatant = draft.update(combatant_id, initiative=fight.side_initiative(combatant.side))
        elif fight.slot is not None:
            face = draft.dice.face(form.die)
            steps = (add_up("Initiative", face, [face], [Bonus("", form.bonus(combatant))], draft.dice),)
            combatant = draft.update(combatant_id, initiative=steps[0].total)
    too_late = fight.slot is None or (fight.rank(combatant) or 0) > fight.slot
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
        _open_first_slot(draft)


def _set_initiative(draft: Draft, faces: dict[int, int]) -> None:
    for combatant_id in list(draft.combatants):
        draft.update(combatant_id, initiative=faces.get(combatant_id))


def _open_first_slot(draft: Draft) -> None:
    fight, form = draft.fight, draft.game.initiative(draft.fight.rules)
    waiting = [c for c in draft.combatants.values() if fight.has_turn_left(c) and c.initiative is not None]
    first = max(waiting, key=lambda combatant: (fight.rank(combatant), form.bonus(combatant)), default=None)
    draft.set(slot=first and fight.rank(first), up=first.id if first and form.ties == "in turn" else None)
