"""Attacks, and all else that changes a combatant's health."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.encounter.draft import Draft
from rules.encounter.effects import is_prone
from rules.encounter.events import Queued, Struck
from rules.encounter.game import Game, Outcome, Swing
from rules.encounter.state import Combatant, Order, other_side
from rules.encounter.turns import end_turn, is_simultaneous, rejoin
from rules.errors import Refusal
from rules.working import Bonus


def attack(draft: Draft, attacker_id: int, order: Order) -> None:
    """The attacker's whole routine. If the target falls first, the blows left may go to another."""
    attacker = draft.combatants[attacker_id]
    _check(draft, attacker, order)
    simultaneous = is_simultaneous(draft)
    in_slot = simultaneous and draft.fight.is_up(attacker)
    blows = draft.game.arms(attacker.stats)[order.weapon].blows
    target = draft.combatants[order.target_id]
    for blow in range(attacker.blows_used, blows):
        # A routine's blows all find the target's wounds as the first did.
        swing = aim(draft.game, attacker, target, order, blow, in_slot)
        swing = replace(swing, defender=draft.combatants[target.id])
        outcome = draft.game.strike(swing, draft.fight.rules, draft.dice)
        _harm(draft, order.target_id, outcome, simultaneous, who=attacker_id)
        if draft.combatants[order.target_id].felled:
            if blow + 1 < blows and draft.fight.standing(other_side(attacker.side)):
                draft.update(attacker_id, weapon=order.weapon, blows_used=blow + 1, queued=None)
                return
            break
    draft.update(attacker_id, weapon=order.weapon)
    end_turn(draft, attacker_id)


def aim(
    game: Game, attacker: Combatant, defender: Combatant, order: Order, blow: int = 0, in_slot: bool = False
) -> Swing:
    """A blow with all its modifiers. `in_slot` is for one struck in turn in a simultaneous slot."""
    modifiers = [Bonus(effect.name, effect.attack) for effect in attacker.effects]
    if order.distance:
        modifiers.append(Bonus("range", game.range_bonus(order.distance, is_prone(defender))))
    modifiers.append(Bonus("bonus", order.bonus))
    defence = sum(effect.defence for effect in defender.effects)
    stood = defender.opening if in_slot and defender.opening is not None else defender.health
    return Swing(attacker, defender, order.weapon, blow, tuple(modifiers), defence, stood)


def queue_attack(draft: Draft, attacker_id: int, order: Order) -> None:
    attacker = draft.combatants[attacker_id]
    _check(draft, attacker, order)
    aim(draft.game, attacker, draft.combatants[order.target_id], order)  # Refuses a bad range now.
    if attacker.queued == order:
        raise Refusal(f"{attacker.name} has that attack queued already.")
    draft.update(attacker_id, queued=order)
    draft.events.append(Queued(attacker_id, order.target_id))


def cancel_queued(draft: Draft, attacker_id: int) -> None:
    draft.update(attacker_id, queued=None)
    draft.events.append(Queued(attacker_id))


def blast(draft: Draft, victims: Sequence[Combatant], amount: str, save: str) -> None:
    living = [victim for victim in victims if victim.state != "dead" and victim.absence != "fled"]
    living.sort(key=lambda victim: victim.hidden)  # A roll for all is shown with the first.
    if not living:
        raise Refusal(f"{victims[0].name} is past harm: {victims[0].absence or victims[0].state}.")
    outcomes = draft.game.blast(living, amount, save, draft.fight.rules, draft.dice)
    simultaneous = is_simultaneous(draft)
    for victim, outcome in zip(living, outcomes, strict=True):
        _harm(draft, victim.id, outcome, simultaneous, cause="Damage")


def apply_outcome(draft: Draft, combatant_id: int, outcome: Outcome, cause: str) -> None:
    """Healing or a hazard. It takes effect at once, even in a simultaneous slot."""
    before = draft.combatants[combatant_id]
    if not before.felled or outcome.state != before.state:  # One who stays down keeps a blow that is owed.
        draft.update(combatant_id, opening=None)
    _harm(draft, combatant_id, outcome, simultaneous=False, cause=cause)
    rejoin(draft, before)


def _can_be_attacked(combatant: Combatant) -> bool:
    return combatant.able or combatant.status in ("away", "surrendered")


def _check(draft: Draft, attacker: Combatant, order: Order) -> None:
    target = draft.combatants[order.target_id]
    if not attacker.able and attacker.status != "away":
        raise Refusal(f"{attacker.name} cannot attack: {attacker.status}.")
    if target.id == attacker.id:
        raise Refusal(f"{attacker.name} is the attacker. Pick another target.")
    if not _can_be_attacked(target):
        raise Refusal(f"{target.name} is out of the fight: {target.status}. Pick another target.")
    if attacker.blows_used and order.weapon != attacker.weapon:
        raise Refusal(
            f"{attacker.name} is in the middle of a routine. Finish it with the same weapon, or pass."
        )


def _harm(
    draft: Draft, whom: int, outcome: Outcome, simultaneous: bool, who: int | None = None, cause: str = ""
) -> None:
    before = draft.combatants[whom]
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
