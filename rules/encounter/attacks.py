"""Attacks, whether struck now or queued, and harm to many at once."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.encounter.actions import Blast, Swing
from rules.encounter.draft import Draft
from rules.encounter.effects import bonuses_of, end_effect, has_effect
from rules.encounter.events import Queued
from rules.encounter.game import Game
from rules.encounter.perform import perform
from rules.encounter.state import Combatant, Fight, Order, other_side
from rules.encounter.stats import is_missile
from rules.encounter.turns import end_turn, is_simultaneous
from rules.errors import Refusal
from rules.measures import read_length
from rules.powers.conditions import MAGIC_WEAPON, MISSILES_AT_THE_HELPLESS, PRONE, UNNOTICED
from rules.powers.power import Power
from rules.working import Bonus

_MAGIC = re.compile(r"(?i)\b(?:magic(?:al)?|enchanted|holy)\b|\+[1-9]")
_BITES = {"hit only by magic": _MAGIC, "hit only by silver": re.compile(rf"{_MAGIC.pattern}|\bsilver")}


def attack(draft: Draft, attacker_id: int, order: Order) -> None:
    """Strikes the attacker's whole routine. If the target falls first, the blows left may go to another."""
    attacker = draft.combatants[attacker_id]
    _check(draft, attacker, order)
    in_slot = is_simultaneous(draft) and draft.fight.is_up(attacker)
    choice, blows = attacker.stats.choices[order.weapon], attacker.blows(order.weapon)
    if choice.uses is not None and not attacker.blows_used:
        draft.update(attacker_id, spent=(*attacker.spent, choice.name))
    target = draft.combatants[order.target_id]  # A routine's blows all find its wounds as the first did.
    for blow in range(attacker.blows_used, blows):
        perform(draft, aim(draft.game, attacker, target, order, blow, in_slot), [target.id], attacker_id)
        now = draft.combatants[target.id]
        if now.felled:
            if blow + 1 < blows and draft.fight.fighting(other_side(attacker.fights_for)):
                draft.update(attacker_id, weapon=order.weapon, blows_used=blow + 1, queued=None)
                give_away(draft, attacker_id)
                return
            break
        target = replace(target, effects=now.effects) if now.effects != target.effects else target
    if choice.uses is None:
        draft.update(attacker_id, weapon=order.weapon)
    elif attacker.blows_used:  # One that can run out is in hand only until its last blow.
        draft.update(attacker_id, weapon=0)
    give_away(draft, attacker_id)
    end_turn(draft, attacker_id)


def strike_with_power(draft: Draft, attacker: Combatant, target: Combatant, power: Power) -> None:
    """Strikes one blow, such as a backstab, with the weapon in hand or else the first that is no missile."""
    check_armed(attacker)
    stats = attacker.stats
    weapon = next((n for n in (attacker.weapon, *range(len(stats.choices))) if not stats.shoots(n)), None)
    if weapon is None or target.id == attacker.id:
        raise Refusal(f"{power.name} needs a foe, and a weapon that is no missile.")
    in_slot = is_simultaneous(draft) and draft.fight.is_up(attacker)
    swing = aim(draft.game, attacker, target, Order(target.id, weapon, bonus=power.attack), 0, in_slot)
    perform(draft, replace(swing, times=power.times(stats.class_and_level[1])), [target.id], attacker.id)
    draft.update(attacker.id, weapon=weapon)


def give_away(draft: Draft, attacker_id: int) -> None:
    """One who has attacked is no longer unnoticed."""
    if (attacker := draft.combatants[attacker_id]).effects and has_effect(attacker, UNNOTICED):
        end_effect(draft, [attacker], UNNOTICED)


def aim(
    game: Game, attacker: Combatant, defender: Combatant, order: Order, blow: int = 0, in_slot: bool = False
) -> Swing:
    """A blow with all its modifiers. `in_slot` is for one struck in turn in a simultaneous slot."""
    if attacker.effects:
        blow %= attacker.stats.choices[order.weapon].blows  # Haste goes through the routine again.
    name, riders = attacker.stats.blow(order.weapon, blow)
    shoots = bool(order.distance) or is_missile(name)
    modifiers = [Bonus(effect.name, bonuses_of(effect)[0]) for effect in attacker.effects]
    if order.distance:
        modifiers.append(Bonus("range", game.range_bonus(order.distance, has_effect(defender, PRONE))))
    if (helpless := defender.helpless) and shoots:
        modifiers.append(Bonus(helpless, MISSILES_AT_THE_HELPLESS))
    modifiers.append(Bonus("bonus", order.bonus))
    defence = sum(bonuses_of(effect)[1] for effect in defender.effects)
    stood = defender.opening if in_slot and defender.opening is not None else defender.health
    needs = (_BITES.get(trait.kind) for trait in defender.stats.specials.traits)
    is_harmless = any(words and not words.search(name) for words in needs) and not has_effect(
        attacker, MAGIC_WEAPON
    )
    return Swing(
        *(attacker, order.weapon, blow, tuple(modifiers), defence, stood),
        is_sure=bool(helpless) and not shoots,
        is_harmless=is_harmless,
        riders=riders,
        advantage=order.advantage,
    )


def can_shoot(combatant: Combatant) -> bool:
    return not any(condition.no_missiles for condition in combatant.conditions)


def check_able(fight: Fight, actor: Combatant, verb: str) -> None:
    """A GM may act for one who is away."""
    if not actor.able and (actor.status != "away" or actor.helpless):
        raise Refusal(f"{actor.name} cannot {verb}: {why_unable(actor)}.")
    if actor.helpless and not fight.is_up(actor):
        raise Refusal(f"{actor.name} cannot {verb}: {actor.helpless}.")


def check_armed(actor: Combatant) -> None:
    if not actor.stats.can_attack:
        raise Refusal(f"{actor.name} has no attack on record. Use /roll, and then tap Damage.")


def why_unable(combatant: Combatant) -> str:
    return combatant.status if combatant.felled else combatant.helpless or combatant.status


def queue_attack(draft: Draft, attacker_id: int, order: Order) -> None:
    attacker = draft.combatants[attacker_id]
    _check(draft, attacker, order)
    aim(draft.game, attacker, draft.combatants[order.target_id], order)  # Refuses a bad range now.
    if attacker.queued == order:
        raise Refusal(f"{attacker.name} has that attack queued already.")
    draft.update(attacker_id, queued=order)
    draft.events.append(Queued(attacker_id, order.target_id, order.is_standing))


def cancel_queued(draft: Draft, attacker_id: int) -> None:
    draft.update(attacker_id, queued=None)
    draft.events.append(Queued(attacker_id))


def blast(draft: Draft, victims: Sequence[Combatant], amount: str, save: str, by: int | None = None) -> None:
    living = [victim for victim in victims if victim.state != "dead" and victim.absence != "fled"]
    living.sort(key=lambda victim: victim.hidden)  # A roll for all is shown with the first.
    if not living:
        raise Refusal(f"{victims[0].name} is past harm: {victims[0].absence or victims[0].state}.")
    perform(draft, Blast(amount, save), [victim.id for victim in living], by, "Damage")


def _can_be_attacked(combatant: Combatant) -> bool:
    return combatant.able or combatant.status in ("standing", "away", "surrendered")


def _check(draft: Draft, attacker: Combatant, order: Order) -> None:
    target = draft.combatants[order.target_id]
    check_able(draft.fight, attacker, "attack")
    check_armed(attacker)
    if not can_shoot(attacker) and (order.distance or attacker.stats.shoots(order.weapon)):
        raise Refusal(f"{attacker.name} is blind, and cannot shoot. Pick another weapon.")
    if (
        order.distance
        and (most := attacker.stats.greatest_range(order.weapon))
        and read_length(order.distance) > most
    ):
        raise Refusal(f"That weapon's greatest range is {most:,}'.")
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
