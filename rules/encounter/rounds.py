"""The GM's Next, and the start of a round: initiative, effects that end, and regeneration."""

from rules.encounter.actions import Regenerate
from rules.encounter.draft import Draft
from rules.encounter.effects import expire_effects
from rules.encounter.events import RoundBegan
from rules.encounter.perform import perform
from rules.encounter.turns import open_first_slot, pass_turn
from rules.errors import Refusal


def next_turn(draft: Draft) -> None:
    """Closes the open slot, or starts the next round."""
    draft.set(awaits_ruling=False)
    if draft.fight.slot is None:
        start_round(draft)
        return
    if draft.dice.typed:
        raise Refusal(
            "This round is still open, so Next rolls nothing. Leave out rolled to skip those awaited."
        )
    for combatant in draft.fight.awaited():
        pass_turn(draft, combatant.id, skipped=True)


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
        _set_initiative(draft, places := kept | dict(rolls))
        if form.lasts and fight.round == 1:  # Those who rolled as they entered are told too.
            rolls = sorted(places.items())
        rolls.sort(key=lambda roll: -form.bonus(draft.combatants[roll[0]]))
    for combatant in list(draft.combatants.values()):
        surprised = fight.is_surprised(combatant)
        # Undo can take a round back from under a hidden combatant that had a turn in it.
        acted_in = fight.round if surprised else min(combatant.acted_in, fight.round - 1)
        draft.update(combatant.id, acted_in=acted_in, waiting=surprised, blows_used=0)
    free_for = leading if fight.round <= fight.free_rounds else None
    draft.events.append(RoundBegan(fight.round, tuple(rolls), tuple(side_rolls), free_for, draft.dice.typed))
    expire_effects(draft)
    _regenerate(draft)
    open_first_slot(draft)


def _regenerate(draft: Draft) -> None:
    """One who is down stays down."""
    rule = draft.game.actions.get(Regenerate)
    for c in list(draft.combatants.values()):
        if rule and c.stats.specials.regenerates and c.in_action and not (c.hidden or rule.objection(c)):
            perform(draft, Regenerate(c.stats.specials.regenerates), [c.id], cause="Regeneration")


def _set_initiative(draft: Draft, faces: dict[int, int]) -> None:
    for combatant_id in list(draft.combatants):
        draft.update(combatant_id, initiative=faces.get(combatant_id))
