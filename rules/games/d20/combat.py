"""Attacks, saves and checks: a d20 and a bonus, against an armour class or a DC."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from rules.dice.notation import parse
from rules.dice.source import Dice
from rules.dice.tree import Bracketed, Chain, Node, with_pools
from rules.encounter.actions import NO_EFFECT, Blast, Outcome, Rest, Swing
from rules.errors import Refusal, quoted
from rules.games.d20.stats import ANY_SAVE, IN_ORDER, SHORT, Blow, Creature, D20HitPoints, D20Stats
from rules.hit_points.figures import roll_d20
from rules.hit_points.health import blast_all, mended, suffer
from rules.house import HouseRules
from rules.names import find, name_key
from rules.powers.power import Power
from rules.skills import Skill
from rules.working import CRITICAL, HIT, MAY_HIT, MISS, Bonus, Step, judged, rolled_as, with_advantage

FUMBLE, NATURAL = 1, 20
# What a save may be against, and the ability that counts.
SAVES = {name.title(): name[:3] for name in IN_ORDER}
SAVES |= {"Fortitude": "con", "Reflex": "dex", "Will": "wis", "Death": ANY_SAVE}

_DC = re.compile(r"\(?\b(?:dc ?)?([0-9]{1,2})\b\)?")
_FILLER = re.compile(r"\b(?:save|saving throw|for half|half|vs\.?|against)\b|[,:]")

D20Swing = Swing[D20Stats, D20HitPoints]


def blow_of(swing: D20Swing) -> Blow:
    return swing.attacker.stats.routines[swing.weapon].blow(swing.blow)


def attack_bonuses(swing: D20Swing) -> tuple[Bonus, ...]:
    return Bonus("Attack", blow_of(swing).bonus), *swing.modifiers


def face_needed(swing: D20Swing, armour_class: int) -> int:
    """Gives the lowest face that hits. A 20 always does, and a 1 never."""
    needed = armour_class + swing.defence - sum(bonus.value for bonus in attack_bonuses(swing))
    return min(max(needed, FUMBLE + 1), NATURAL)


def damage_of(swing: D20Swing, defender: Creature, is_critical: bool) -> Node:
    """Gives the dice of the blow's damage, without any kind that the defender is immune to."""
    is_immune = defender.stats.specials.is_immune_to
    parts = (each.dice for each in blow_of(swing).damage if not (swing.is_harmless or is_immune(each.kind)))
    return damage_dice("+".join(parts) or "0", is_critical)


@lru_cache(maxsize=1024)
def damage_dice(notation: str, is_critical: bool) -> Node:
    """A critical hit rolls each die twice, and adds the rest once."""
    if re.fullmatch("[0-9+]+", notation):
        return sum(map(int, notation.split("+")))
    dice = parse(notation).expression
    return with_pools(dice, lambda pool: Bracketed(Chain(pool, (("+", pool),)))) if is_critical else dice


def strike(swing: D20Swing, defender: Creature, rules: HouseRules, dice: Dice) -> Outcome[D20HitPoints]:
    """A blow at the helpless is critical with no roll. At one with no armour class, the table judges it."""
    steps: tuple[Step, ...] = () if swing.is_sure else (_to_hit(swing, defender, dice),)
    verdict = steps[0].verdict if steps else CRITICAL
    outcome = Outcome(steps, defender.health, defender.state, weapon=blow_of(swing).name)
    if verdict == MISS:
        return outcome
    if swing.is_harmless:
        return replace(outcome, result=NO_EFFECT)
    damage = rolled_as("Damage", damage_of(swing, defender, verdict == CRITICAL), dice)
    damage = replace(damage, verdict=f"×{swing.times}" * (swing.times > 1))
    points, steps = max(damage.total, 0) * swing.times, (*steps, damage)
    if verdict == MAY_HIT:
        return replace(outcome, steps=steps, result=f"if that hits, deal {points} with /damage")
    return replace(suffer(defender, points, steps), weapon=outcome.weapon, riders=swing.riders)


def _to_hit(swing: D20Swing, defender: Creature, dice: Dice) -> Step:
    step = with_advantage(swing.advantage, partial(roll_d20, "To hit", attack_bonuses(swing), dice))
    face, armour = step.total - sum(bonus.value for bonus in step.bonuses), defender.stats.armour_class
    if armour is None:
        verdict = MISS if face == FUMBLE else MAY_HIT
    else:
        verdict = HIT if face >= face_needed(swing, armour) else MISS
        step = replace(step, against=f"AC {armour + swing.defence}")
    return replace(step, verdict=CRITICAL if face == NATURAL else verdict)


def blast(action: Blast, victims: Sequence[Creature], rules: HouseRules, dice: Dice) -> list[Outcome]:
    """One roll of damage for all. A save, such as `Dex 15`, halves it."""
    if action.save and _read_save(action.save)[1] is None:
        raise Refusal(f"{quoted(action.save)} has no DC. Give the save as Dex 15.")

    def blasted(victim: Creature, damage: int) -> Outcome[D20HitPoints]:
        steps = (save(victim, action.save, 0, None, dice),) if action.save else ()
        return suffer(victim, damage // 2 if steps and steps[0].verdict == "saved" else damage, steps)

    return blast_all(action.amount, victims, blasted, dice)


def rest(action: Rest, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[D20HitPoints]:
    """A night's rest gives back every hit point."""
    return mended(patient, patient.health.curable + patient.health.past_maximum, ())


def save(creature: Creature, against: str, bonus: int, target: int | None, dice: Dice) -> Step:
    kind, printed = _read_save(against)
    if None not in (printed, target) and printed != target:
        raise Refusal(f"That gives the DC twice, as {printed} and {target}. Keep one.")
    bonuses = (*save_bonuses(creature, SAVES.get(kind, ANY_SAVE)), Bonus("bonus", bonus))
    step = roll_d20(f"{kind} save" if kind else "Save", bonuses, dice)
    return judged(step, printed if target is None else target, "saved", "failed")


def resist(creature: Creature, power: Power, dice: Dice) -> Step:
    return save(creature, ability_for(power), power.save_bonus, power.save_target, dice)


def ability_for(power: Power) -> str:
    """The kinds of save that older games have count no ability."""
    return power.save if power.save in SHORT else ANY_SAVE


def save_bonuses(creature: Creature, ability: str) -> tuple[Bonus, ...]:
    bonus = creature.stats.save_bonus(ability)
    return (Bonus(ability.title() or "Saves", bonus, secret=bool(bonus)),)


def check(creature: Creature, skill: Skill, bonus: int, target: int | None, dice: Dice) -> Step:
    step = roll_d20(skill.name, (Bonus("", skill.value), Bonus("bonus", bonus)), dice)
    return judged(step, target, "success", "failure")


def _read_save(text: str) -> tuple[str, int | None]:
    """Reads `Dex`, `Dex 15` or `DC 15 Dexterity save` into its kind and its DC."""
    key = name_key(text)
    dc = _DC.search(key)
    words = _FILLER.sub("", _DC.sub("", key, count=1)).strip()
    kind = find(words, {kind: kind for kind in SAVES}, "kind of save") if words else ""
    return kind, int(dc[1]) if dc else None
