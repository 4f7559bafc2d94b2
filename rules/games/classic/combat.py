"""Target 20, from the blog Delta's D&D Hotspot: a d20 plus bonuses succeeds on 20 or more."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.actions import NO_EFFECT, Blast, Outcome, Swing
from rules.games.classic.stats import NO_DAMAGE, TARGET, Blow, ClassicHitPoints, ClassicStats, Creature
from rules.hit_points.figures import SimpleDice, roll_d20, roll_throw
from rules.hit_points.health import blast_all, suffer
from rules.house import HouseRule, HouseRules
from rules.names import find, name_key
from rules.skills import Skill
from rules.working import HIT, MISS, Bonus, Step, add_up, judged

FATIGUE = 2
MIN_DAMAGE = 1
SAVE_BONUSES = {"spells": 0, "breath": 1, "stone": 2, "wands": 3, "death": 4, "poison": 4}

_OTHER_SAVE_NAMES = {
    "spells": r"spell|magic|(?:(?:rods?|staffs?|staves|spells?)(?:\W+(?:or |and )?|$))+",
    "breath": r"dragon(?:'?s)?(?: breath)?|breath (?:weapon|attack)s?",
    "stone": r"(?:(?:petrif\w+|paraly\w+|(?:turn(?:ed|ing)? to )?stone)(?:\W+(?:or |and )?|$))+",
    "wands": r"(?:magic(?:al)? |rods?\W+sta(?:ffs?|ves)\W+(?:or |and )?)wands?",
    "death": r"death (?:rays?|magic|spells?)",
}


TARGET_21 = HouseRule("target_21", False, "Classic: attacks need 21, as on the AD&D fighter table")
NATURAL_ROLLS = HouseRule("natural_rolls", False, "Classic: a natural 20 always hits, and a 1 always misses")

ClassicSwing = Swing[ClassicStats, ClassicHitPoints]


def blow_of(swing: ClassicSwing) -> Blow:
    return swing.attacker.stats.routines[swing.weapon].blow(swing.blow)


def attack_bonuses(swing: ClassicSwing, defender: Creature) -> tuple[Bonus, ...]:
    armour_class = defender.stats.armour_class - swing.defence
    return (
        Bonus("Attack", blow_of(swing).bonus),
        Bonus("fatigue", -FATIGUE if swing.attacker.health.exposure else 0),
        *swing.modifiers,
        Bonus("AC", armour_class, secret=True),
        Bonus("foe's fatigue", FATIGUE if defender.health.exposure else 0),
    )


def face_needed(swing: ClassicSwing, defender: Creature, rules: HouseRules) -> int:
    """The lowest face that hits. It may be past either end of the die."""
    if swing.is_sure:
        return 1
    needed = TARGET + TARGET_21.of(rules) - sum(bonus.value for bonus in attack_bonuses(swing, defender))
    return min(max(needed, 2), 20) if NATURAL_ROLLS.of(rules) else needed


def damage_of(swing: ClassicSwing) -> SimpleDice:
    throw = blow_of(swing).damage
    if swing.is_harmless or throw == NO_DAMAGE:
        return NO_DAMAGE
    return SimpleDice(0, 0, max(throw.most, MIN_DAMAGE)) if swing.is_sure else throw


def poisons(swing: ClassicSwing, defender: Creature) -> bool:
    return blow_of(swing).poison and not (swing.is_harmless or defender.stats.specials.is_immune_to("poison"))


def strike(
    swing: ClassicSwing, defender: Creature, rules: HouseRules, dice: Dice
) -> Outcome[ClassicHitPoints]:
    blow = blow_of(swing)
    steps = () if swing.is_sure else (_to_hit(swing, defender, rules, dice),)
    if steps and steps[0].verdict == MISS:
        return Outcome(steps, defender.health, defender.state, weapon=blow.name)
    if swing.is_harmless:
        return Outcome(steps, defender.health, defender.state, NO_EFFECT, blow.name)
    outcome = Outcome(steps, defender.health, defender.state, "no damage")
    if (throw := damage_of(swing)) != NO_DAMAGE:
        damage = roll_throw("Helpless: most damage" if swing.is_sure else "Damage", throw, dice)
        verdicts = [f"at least {MIN_DAMAGE}"] * (damage.total < MIN_DAMAGE) + [f"×{swing.times}"] * (
            swing.times > 1
        )
        damage = replace(damage, verdict=", ".join(verdicts))
        outcome = suffer(defender, max(damage.total, MIN_DAMAGE) * swing.times, (*steps, damage))
    if poisons(swing, defender):
        outcome = _poisoned(outcome, save(defender, "poison", blow.poison_save, None, dice))
    return replace(outcome, weapon=blow.name, riders=swing.riders)


def _to_hit(swing: ClassicSwing, defender: Creature, rules: HouseRules, dice: Dice) -> Step:
    face, needed = dice.face(20), face_needed(swing, defender, rules)
    return replace(
        add_up("To hit", face, [face], attack_bonuses(swing, defender), dice, sides=20),
        against=f"{TARGET + TARGET_21.of(rules)}, needs {needed} on the die",
        verdict=HIT if face >= needed else MISS,
    )


def blast(action: Blast, victims: Sequence[Creature], rules: HouseRules, dice: Dice) -> list[Outcome]:
    """One roll of damage for all. A save halves it."""
    return blast_all(action.amount, victims, partial(_blasted, against=action.save, dice=dice), dice)


def _blasted(victim: Creature, damage: int, against: str, dice: Dice) -> Outcome[ClassicHitPoints]:
    if not against:
        return suffer(victim, damage, ())
    if save_kind(against) == "poison" and victim.stats.specials.is_immune_to("poison"):
        return Outcome((), victim.health, victim.state, NO_EFFECT)
    throw = save(victim, against, 0, None, dice)
    outcome = suffer(victim, damage // 2 if throw.verdict == "saved" else damage, ())
    return _poisoned(outcome, throw) if save_kind(against) == "poison" else replace(outcome, steps=(throw,))


def save_kind(against: str) -> str:
    for kind, names in _OTHER_SAVE_NAMES.items():
        if re.fullmatch(names, name_key(against)):
            return kind
    return find(against, {kind: kind for kind in SAVE_BONUSES}, "kind of save") if against else ""


def save_bonuses(creature: Creature, kind: str) -> tuple[Bonus, ...]:
    stats = creature.stats
    return (
        Bonus("level", stats.level, secret=True),
        Bonus(kind, SAVE_BONUSES.get(kind, 0)),
        Bonus("Saves", stats.save_bonus(kind), secret=bool(stats.save_bonus(kind))),
    )


def save(creature: Creature, against: str, bonus: int, target: int | None, dice: Dice) -> Step:
    kind = save_kind(against)
    bonuses = (*save_bonuses(creature, kind), Bonus("bonus", bonus))
    step = roll_d20(f"Save vs {kind}" if kind else "Save", bonuses, dice)
    return judged(step, TARGET if target is None else target, "saved", "failed")


def check(creature: Creature, skill: Skill, bonus: int, target: int | None, dice: Dice) -> Step:
    """Level and Dexterity count for a thief, and for anyone whose sheet lists the skill."""
    stats = creature.stats
    trained = stats.character_class == "thief" or creature.skill(skill.name)
    bonuses = (
        Bonus("level", stats.level if trained else 0),
        Bonus("Dexterity", stats.modifier("dexterity") if trained else 0),
        Bonus(skill.name, skill.value),
        Bonus("bonus", bonus),
    )
    return judged(
        roll_d20(skill.name, bonuses, dice), TARGET if target is None else target, "success", "failure"
    )


def _poisoned(outcome: Outcome[ClassicHitPoints], throw: Step) -> Outcome[ClassicHitPoints]:
    state = outcome.state if throw.verdict == "saved" else "dead"
    return replace(outcome, steps=(*outcome.steps, throw), state=state)
