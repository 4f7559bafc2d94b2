"""Using a power: who may, on whom, and what it does to each of them."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.encounter.actions import Blast, Cure, Outcome, Revive
from rules.encounter.afflictions import is_open_to, succumb
from rules.encounter.attacks import check_able, give_away, strike_with_power
from rules.encounter.draft import Draft
from rules.encounter.effects import has_effect
from rules.encounter.events import Affected, PowerUsed
from rules.encounter.game import Game
from rules.encounter.perform import land, outcomes_of
from rules.encounter.repertoire import Known
from rules.encounter.state import Combatant, Fight
from rules.encounter.turns import await_ruling, end_turn
from rules.errors import Refusal
from rules.names import tag_of
from rules.powers.conditions import UNNOTICED
from rules.powers.power import Power
from rules.text import counted
from rules.working import Bonus, Step, rolled

DAMAGE = "Damage"
UNSEEN_POWER = "Unseen power"
UNAFFECTED = "unaffected"  # Whatever the reason, since that would tell a monster's numbers.


def use_power(draft: Draft, user_id: int, known: Known, target_ids: Sequence[int]) -> None:
    """Spends a use and the turn. With no targets, or no rule for it, the GM says what it does."""
    user, power, fight = draft.combatants[user_id], known.power, draft.fight
    # The hidden come last, so that they take nothing from a roll that players can see.
    targets = sorted((draft.combatants[id_] for id_ in target_ids), key=lambda target: target.hidden)
    check_ready(fight, user, known)
    is_played = draft.game.plays(power) and bool(targets)
    if is_played:
        _check_targets(draft.game, fight, user, power, targets)
    if known.uses:
        draft.update(user_id, spent=(*user.spent, known.name))
    used = PowerUsed(user_id, power.name, known.source, tuple(t.id for t in targets), (), not is_played)
    if not is_played:
        draft.events.append(used)
        await_ruling(draft, user_id)
    elif power.blow:
        draft.events.append(used)
        strike_with_power(draft, user, targets[0], power)
    else:
        # An effect may be named for the power, and that would say what is hidden.
        named = replace(power, name=UNSEEN_POWER, kind_of_harm=power.harm) if user.hidden else power
        _take_effect(draft, used, user, named, targets)
    if power.is_hostile:
        give_away(draft, user_id)
    end_turn(draft, user_id)


def check_ready(fight: Fight, user: Combatant, known: Known) -> None:
    check_able(fight, user, "do that")
    if not known.is_ready:
        way_back = "" if known.source == "potion" else " A day's rest brings it back."
        raise Refusal(f"{user.name} has no {known.power.name} left.{way_back}")
    if user.blows_used:
        raise Refusal(f"{user.name} is in the middle of a routine. Finish it, or pass.")
    if known.source == "spell" and 0 < fight.round <= fight.free_rounds and not fight.surprise_leads:
        raise Refusal("Under AD&D's surprise, the free rounds are without spells.")


def most_targets(user: Combatant, power: Power) -> int | None:
    if power.reach == "split":
        return power.times(user.stats.class_and_level[1])
    return 1 if power.reach in ("one", "self") else None


def likely_targets(game: Game, fight: Fight, user: Combatant, power: Power) -> list[Combatant]:
    """Gives the visible foes or friends that it can be used on. If there are none, it says why."""
    if power.reach == "self":
        them = [user]
    elif power.is_hostile and power.reach != "party":
        them = fight.foes_of(user)
    else:
        them = [c for c in fight.combatants.values() if c.fights_for == user.fights_for and not c.hidden]
    reasons = [objection(game, fight, user, power, target) for target in them]
    if all(reasons):
        raise Refusal(" ".join(list(dict.fromkeys(reasons))[:3]) or f"{user.name} has no foe left standing.")
    return [target for target, reason in zip(them, reasons, strict=True) if not reason]


def objection(game: Game, fight: Fight, user: Combatant, power: Power, target: Combatant) -> str:
    """Says why it cannot be used on that target. It tells nothing that trying would not."""
    if target.system != user.system:
        return f"{target.name} plays another game."
    if target.state == "dead" or target.absence == "fled" or (power.is_hostile and target.felled):
        return f"{target.name} is out of it: {target.status}."
    if power.reach == "self" and target.id != user.id:
        return f"{power.name} is only for the one who uses it."
    if power.once_each and _attempt(user, power) in target.tried_by:
        return f"{user.name} has tried {power.name} on {target.name} already today."
    if power.unaware and not (has_effect(user, UNNOTICED) or (fight.round and fight.is_surprised(target))):
        return f"{power.name} needs a foe who is surprised, or the GM to mark {user.name} {UNNOTICED}."
    if power.blow and not is_of_its_kind(power, target):
        return f"{power.name} cannot be used on {target.name}."
    if power.ends and not (power.amount or power.leaves_effect or has_effect(target, power.ends)):
        return f"{target.name} is not {power.ends}."
    if (power.heals or power.revives) and not (power.leaves_effect or power.ends):
        return game.actions[Revive if power.revives else Cure].objection(target)
    return ""


def is_of_its_kind(power: Power, target: Combatant) -> bool:
    return not power.only or (power.only == "undead") == target.stats.specials.is_undead


def harm_to(game: Game, target: Combatant, power: Power, amount: int, saved: bool) -> int | None:
    """Gives the amount that reaches a target, or None if it is spared."""
    if not power.harms or target.stats.specials.is_immune_to(power.harm):
        return None
    if saved:
        return game.harm_after_save(max(amount, 0)) if power.save_halves else None
    return max(amount, 0)


def is_touched(game: Game, target: Combatant, power: Power) -> bool:
    """Says whether it could do anything to that target. If not, no save is rolled."""
    harms = harm_to(game, target, power, 0, False) is not None
    afflicts = power.leaves_effect and (not power.condition or is_open_to(game, target, power))
    helps = power.heals or power.revives or power.ends
    return is_of_its_kind(power, target) and bool(harms or afflicts or helps)


def _check_targets(game: Game, fight: Fight, user: Combatant, power: Power, targets: list[Combatant]) -> None:
    if (most := most_targets(user, power)) and len(targets) > most:
        raise Refusal(f"{power.name} takes {counted(most, 'target')}, and that is {len(targets)}.")
    for target in targets:
        if reason := objection(game, fight, user, power, target):
            raise Refusal(reason)


def _attempt(user: Combatant, power: Power) -> str:
    """Leaving and joining again gives a character a new id, but no new try."""
    return f"{user.character_id or -user.id} {tag_of(power.name)}"


def _take_effect(
    draft: Draft, used: PowerUsed, user: Combatant, power: Power, targets: list[Combatant]
) -> None:
    level = user.stats.class_and_level[1]
    steps: list[Step] = []
    amount = 0
    if (power.harms or power.heals) and power.reach != "split":
        amount = (step := _amount(draft, power, power.times(level))).total
        steps += [step] * bool(step.faces)
    reached = _reached(draft, power, level, targets, steps)
    draft.events.append(replace(used, steps=tuple(steps)))
    start = len(draft.events)
    for index, target in enumerate(draft.combatants[each.id] for each in targets):
        outcome = Outcome((), target.health, target.state)
        if target.id not in reached:
            outcome = replace(outcome, result=UNAFFECTED)
        elif power.destroys_below and level - target.stats.class_and_level[1] >= power.destroys_below:
            outcome = replace(outcome, state="dead", result="destroyed")
        else:
            if power.reach == "split":
                amount = (
                    step := _amount(draft, power, len(range(index, power.times(level), len(targets))))
                ).total
                outcome = replace(outcome, steps=(step,))
            outcome = _on_one(draft, target, power, amount, outcome)
        land(draft, target, outcome, power.is_hostile, user.id, by_power=True)
        if power.once_each:
            draft.update(target.id, tried_by=(*target.tried_by, _attempt(user, power)))
    # Like effects are then told together.
    draft.events[start:] = sorted(draft.events[start:], key=lambda event: isinstance(event, Affected))


def _amount(draft: Draft, power: Power, times: int) -> Step:
    return rolled("Healing" if power.heals else DAMAGE, power.amount, draft.dice, times)


def _reached(draft: Draft, power: Power, level: int, targets: list[Combatant], steps: list[Step]) -> set[int]:
    """Gives the ids of those that it takes hold of, and adds any rolls for that to `steps`."""

    def hit_dice(target: Combatant) -> int:
        return target.stats.class_and_level[1]

    def total(step: Step) -> int:
        steps.extend([step] * bool(step.faces))
        return step.total

    them = [target for target in targets if is_touched(draft.game, target, power)]
    if power.most_hit_dice:
        notation, adds_level, offset = power.most_hit_dice.partition("level")
        step = rolled("Highest hit dice", notation.rstrip("+") or "0", draft.dice)
        more = (Bonus("level", level), Bonus("", int(offset or 0)))[: bool(adds_level) + bool(offset)]
        most = total(
            replace(step, bonuses=step.bonuses + more, total=step.total + sum(b.value for b in more))
        )
        them = [target for target in them if hit_dice(target) <= most]
    if power.hit_dice or power.creatures:  # None is wasted on one who has the condition.
        them = [target for target in them if power.amount or not has_effect(target, power.condition)]
    if power.creatures:
        count = total(rolled("Creatures", power.creatures, draft.dice))
        them = sorted(them, key=lambda target: (target.hidden, hit_dice(target)))[: max(count, 0)]
    if power.hit_dice:
        left, candidates, them = total(rolled("Hit dice", power.hit_dice, draft.dice)), them, []
        for target in candidates:
            if hit_dice(target) <= left:
                left -= hit_dice(target)
                them.append(target)
    return {target.id for target in them}


def _on_one(draft: Draft, target: Combatant, power: Power, amount: int, outcome: Outcome) -> Outcome:
    game, steps = draft.game, outcome.steps
    if power.save:
        steps += (game.resist(target, power, draft.dice),)
    saved = bool(power.save) and steps[-1].verdict == "saved"
    if (harm := harm_to(game, target, power, amount, saved)) is not None:
        (outcome,) = outcomes_of(draft, Blast(str(harm), ""), [target])
        steps += outcome.steps
    elif power.heals:
        (outcome,) = outcomes_of(draft, Cure(str(max(amount, 0))), [target])
        outcome = replace(outcome, result=outcome.result or "healed")
    elif power.revives and not game.actions[Revive].objection(target):
        (outcome,) = outcomes_of(draft, Revive(), [target])
    outcome = replace(outcome, steps=steps, loses=(power.ends,) * bool(power.ends))
    target = replace(target, health=outcome.health, state=outcome.state)
    if saved or not power.leaves_effect or (power.condition and not is_open_to(game, target, power)):
        return outcome
    return succumb(game, target, outcome, power, draft.dice)
