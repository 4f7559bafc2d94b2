"""Initiative, slots and rounds."""

from rules.encounter.draft import Draft
from rules.encounter.effects import expire_effects
from rules.encounter.events import Passed, RoundBegan
from rules.encounter.state import Combatant, Fight
from rules.errors import Refusal
from rules.working import Step, add_up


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
    combatant = draft.update(combatant_id, acted_in=draft.fight.round, blows_used=0, queued=None)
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
    if fight.slot is None:
        return False
    sides = [c.side for c in draft.combatants.values() if fight.rank(c) == fight.slot and not c.hidden]
    return len(set(sides) if draft.game.initiative(fight.rules).by_side else sides) > 1


def start_round(draft: Draft) -> None:
    if not any(combatant.state == "standing" for combatant in draft.combatants.values()):
        raise Refusal("No one is standing. Players can /encounter join, and the GM can /encounter add.")
    draft.set(round=draft.fight.round + 1)
    fight = draft.fight
    free = fight.round <= fight.free_rounds
    leading = fight.leader_in(fight.round)
    rolls: list[tuple[int, int]] = []
    side_rolls: list[tuple[int, int]] = []
    form = draft.game.initiative(fight.rules)
    if not form.by_side:
        rolls = [(c.id, draft.dice.face(6)) for c in draft.combatants.values() if c.state == "standing"]
        draft.set(leading=leading)
        _set_initiative(draft, dict(rolls))
    elif leading or form.every_round or not fight.sides_have_order:
        while not leading and (not side_rolls or (not form.every_round and len(set(side_rolls[-1])) == 1)):
            side_rolls.append((draft.dice.face(6), draft.dice.face(6)))
        party, monsters = side_rolls[-1] if side_rolls else (0, 0)
        draft.set(leading=leading, party_roll=party, monsters_roll=monsters)
        _set_initiative(draft, {c.id: _side_roll(draft.fight, c) for c in draft.combatants.values()})
    for combatant in list(draft.combatants.values()):
        if free and combatant.side == fight.surprised:
            draft.update(combatant.id, acted_in=fight.round)
        elif combatant.blows_used:
            draft.update(combatant.id, blows_used=0)
    free_for = leading if free else None
    draft.events.append(RoundBegan(fight.round, tuple(rolls), tuple(side_rolls), free_for, draft.dice.typed))
    expire_effects(draft)
    _open_first_slot(draft)


def fall_in(draft: Draft, combatant_id: int) -> tuple[Step, ...]:
    """Gives a place in the order to one who enters or stands up in the middle of a fight."""
    fight, combatant = draft.fight, draft.combatants[combatant_id]
    steps: tuple[Step, ...] = ()
    if combatant.initiative is None and fight.round:
        if draft.game.initiative(fight.rules).by_side:
            combatant = draft.update(combatant_id, initiative=_side_roll(fight, combatant))
        elif fight.slot is not None:
            face = draft.dice.face(6)
            steps = (add_up("Initiative", face, [face], (), draft.dice),)
            combatant = draft.update(combatant_id, initiative=face)
    surprised = combatant.side == fight.surprised and fight.round <= fight.free_rounds
    if fight.slot is None or surprised or (fight.rank(combatant) or 0) > fight.slot:
        draft.update(combatant_id, acted_in=fight.round)
    return steps


def rejoin(draft: Draft, before: Combatant) -> None:
    """Call after changing a combatant. One who stands up falls in; one revealed keeps an unused turn."""
    after = draft.combatants[before.id]
    if after.state != "standing":
        return
    revealed = before.hidden and not after.hidden
    if not before.able or (revealed and after.initiative is None):
        fall_in(draft, before.id)
    elif revealed and draft.fight.slot is None:
        _open_first_slot(draft)


def _side_roll(fight: Fight, combatant: Combatant) -> int:
    return fight.party_roll if combatant.side == "party" else fight.monsters_roll


def _set_initiative(draft: Draft, faces: dict[int, int]) -> None:
    for combatant_id in list(draft.combatants):
        draft.update(combatant_id, initiative=faces.get(combatant_id))


def _open_first_slot(draft: Draft) -> None:
    fight = draft.fight
    ranks = (
        fight.rank(combatant) for combatant in draft.combatants.values() if fight.has_turn_left(combatant)
    )
    draft.set(slot=max((rank for rank in ranks if rank is not None), default=None))
