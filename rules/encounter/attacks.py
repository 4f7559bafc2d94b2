"""Attacks, whether struck now or queued, and harm to many at once."""

from collections.abc import Sequence

from rules.encounter.actions import Blast, Swing
from rules.encounter.draft import Draft
from rules.encounter.effects import PRONE, has_effect
from rules.encounter.events import Queued
from rules.encounter.game import Game
from rules.encounter.perform import perform
from rules.encounter.state import Combatant, Order, other_side
from rules.encounter.turns import end_turn, is_simultaneous
from rules.errors import Refusal
from rules.working import Bonus


def attack(draft: Draft, attacker_id: int, order: Order) -> None:
    """Strikes the attacker's whole routine. If the target falls first, the blows left may go to another."""
    attacker = draft.combatants[attacker_id]
    _check(draft, attacker, order)
    in_slot = is_simultaneous(draft) and draft.fight.is_up(attacker)
    choice = attacker.stats.choices[order.weapon]
    if choice.uses is not None and not attacker.blows_used:
        draft.update(attacker_id, spent=(*attacker.spent, choice.name))
    target = draft.combatants[order.target_id]  # A routine's blows all find its wounds as the first did.
    for blow in range(attacker.blows_used, choice.blows):
        perform(draft, aim(draft.game, attacker, target, order, blow, in_slot), [target.id], attacker_id)
        if draft.combatants[target.id].felled:
            if blow + 1 < choice.blows and draft.fight.standing(other_side(attacker.side)):
                draft.update(attacker_id, weapon=order.weapon, blows_used=blow + 1, queued=None)
                return
            break
    if choice.uses is None:
        draft.update(attacker_id, weapon=order.weapon)
    elif attacker.blows_used:  # One that can run out is in hand only until its last blow.
        draft.update(attacker_id, weapon=0)
    end_turn(draft, attacker_id)


def aim(
    game: Game, attacker: Combatant, defender: Combatant, order: Order, blow: int = 0, in_slot: bool = False
) -> Swing:
    """A blow with all its modifiers. `in_slot` is for one struck in turn in a simultaneous slot."""
    modifiers = [Bonus(effect.name, effect.attack) for effect in attacker.effects]
    if order.distance:
        modifiers.append(Bonus("range", game.range_bonus(order.distance, has_effect(defender, PRONE))))
    modifiers.append(Bonus("bonus", order.bonus))
    defence = sum(effect.defence for effect in defender.effects)
    stood = defender.opening if in_slot and defender.opening is not None else defender.health
    return Swing(attacker, order.weapon, blow, tuple(modifiers), defence, stood)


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
    perform(draft, Blast(amount, save), [victim.id for victim in living], cause="Damage")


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
    if not attacker.blows_used and attacker.uses_left(order.weapon) == 0:
        name = attacker.stats.choices[order.weapon].name
        raise Refusal(f"{attacker.name} has no use of {name} left. Rest brings it back.")
