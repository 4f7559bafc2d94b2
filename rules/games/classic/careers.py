"""Rolling a classic character, its kit, and going up a level."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.careers import Advance, Advanced, Box, Careers, Made
from rules.encounter.stats import is_missile
from rules.games.classic.classes import CLASSES, spells_a_day, xp_for
from rules.games.classic.statline import READER
from rules.games.classic.stats import Blow, ClassicStats, Creature, modifier_of
from rules.games.classic.treasure import SILVER_STANDARD
from rules.hit_points.figures import MAX_LEVEL
from rules.hit_points.health import amend, with_maximum
from rules.hit_points.routines import Routine
from rules.house import HouseRules
from rules.skills import ABILITIES
from rules.working import Bonus, Step, add_up, rolled

UNARMOURED = 9
LEAST_FIRST_DIE = 3
FIRST_SPELL = "Sleep"
THIEF_SKILLS = "Open Locks 0, Find Traps 0, Stealth 0, Climb 0, Pick Pockets 0"


class Ware(Struct, frozen=True):
    gear: str
    cost: int
    armour: int = 0  # Taken from the armour class.
    weapon: str = ""
    die: int = 0


def _weapon(name: str, cost: int, die: int, more: str = "") -> Ware:
    return Ware(name + more, cost, weapon=name, die=die)


_PACK = Ware("6 torches, 7 days of iron rations, waterskin, 50' rope", 8)
_CHAIN, _LEATHER, _SHIELD = Ware("chain mail", 50, 4), Ware("leather armour", 15, 2), Ware("shield", 10, 1)
_SWORD, _SPEAR, _MACE = _weapon("sword", 10, 8), _weapon("spear", 1, 6), _weapon("mace", 5, 6)
_DAGGER, _STAFF, _SLING = _weapon("dagger", 3, 4), _weapon("staff", 1, 6), _weapon("sling", 1, 4)
_BOW, _LANTERN = _weapon("short bow", 30, 6, ", 20 arrows"), Ware("lantern, 2 oil", 14)
# In the order of buying. Of each group, the first that the money reaches is bought. 30 buys all that matters.
_KITS: dict[str, tuple[tuple[Ware, ...], ...]] = {
    "fighter": ((_PACK,), (_SPEAR,), (_CHAIN, _LEATHER), (_SHIELD,), (_SWORD,), (_BOW, _SLING)),
    "cleric": ((_PACK,), (_MACE,), (_CHAIN, _LEATHER), (_SHIELD,), (_SLING,)),
    "wizard": ((_PACK,), (_STAFF,), (_SLING,), (_LANTERN,)),
    "thief": ((_PACK,), (_DAGGER,), (_LEATHER,), (_SWORD,), (_BOW, _SLING)),
}


class ClassicCareers(Careers):
    callings = tuple(CLASSES)
    advancing, joint = "Level up", ", "
    companions = 4
    boxes = (
        Box("Class, level and abilities", "Abilities may be left out", "Fighter 2, Str 16, Dex 9"),
        Box("Armour class and hit points", "No armour is AC 9, and lower is better", "AC 4, hp 11"),
        Box(
            "Attacks, then any spells",
            "Damage in brackets, or between choices, and Spells: before any spells",
            "staff (1d6) or sling (1d4), Spells: Sleep",
            "Atks {}",
        ),
    )

    def roll_scores(self, dice: Dice) -> tuple[Step, ...]:
        steps = [rolled(ability.title(), "3d6", dice) for ability in ABILITIES]
        return tuple(replace(s, verdict=f"{m:+}" if (m := modifier_of(s.total)) else "") for s in steps)

    def make(self, calling: str, scores: Sequence[int], rules: HouseRules, dice: Dice) -> Made:
        strength, _, _, dexterity, constitution, _ = map(modifier_of, scores)
        faces = [dice.face(CLASSES[calling].hit_die)]
        while faces[-1] < LEAST_FIRST_DIE:
            faces.append(dice.face(CLASSES[calling].hit_die))
        shown, bonuses = [" → ".join(map(str, faces))], [Bonus("Constitution", constitution)]
        hit_points = add_up("Hit points", faces[-1], shown, bonuses, dice, CLASSES[calling].hit_die)
        money = rolled("Gold before gear, in tens", "3d6", dice)
        kit, change = _bought(calling, money.total * 10)
        # Its best weapon for melee is listed first.
        weapons = sorted((ware for ware in kit if ware.weapon), key=lambda w: (is_missile(w.weapon), -w.die))
        attacks = (
            f"{w.weapon} (1d{w.die}{f'{strength:+}' if strength and not is_missile(w.weapon) else ''})"
            for w in weapons
        )
        parts = [
            f"{calling.title()} 1",
            *(f"{a[:3].title()} {n}" for a, n in zip(ABILITIES, scores, strict=True)),
        ]
        parts += [f"AC {UNARMOURED - sum(ware.armour for ware in kit) - dexterity}", f"hp {hit_points.total}"]
        parts += [
            f"Atks {' or '.join(attacks)}",
            *[f"Spells: {FIRST_SPELL}"] * bool(spells_a_day(calling, 1)),
        ]
        coins = [f"{change} {'sp' if SILVER_STANDARD.of(rules) else 'gp'}"] * bool(change)
        gear = ", ".join([*(ware.gear for ware in (*kit[1:], kit[0])), *coins])
        return Made(calling, ", ".join(parts), THIEF_SKILLS * (calling == "thief"), gear, (hit_points, money))

    def advances(self, creature: Creature, xp: int) -> list[Advance]:
        level = creature.stats.level + 1
        return [Advance(str(level), f"Level {level}")] if is_ready(creature.stats, xp) else []

    def advance(self, creature: Creature, key: str, dice: Dice) -> Advanced:
        """Each blow gains what the class's own bonus gains, so a typed bonus keeps its edge."""
        old, table = creature.stats, CLASSES[creature.stats.character_class]
        new = replace(old, level=old.level + 1)
        if new.level <= table.last_die:
            face = dice.face(table.hit_die)
            step = add_up(
                "Hit die",
                face,
                [face],
                [Bonus("Constitution", old.modifier("constitution"))],
                dice,
                table.hit_die,
            )
        else:
            step = add_up("Hit points", table.flat_gain, (), (), dice)
        better = new.attack_bonus(False) - old.attack_bonus(False)

        def raised(blow: Blow) -> Blow:
            return replace(blow, bonus=blow.bonus + better)

        routines = tuple(Routine.of(each.name, map(raised, each.blows)) for each in old.routines)
        most = creature.health.max_hp + max(step.total, 1)
        new = READER.rewrite(replace(new, routines=routines, hp=most, hit_dice=None))
        creature = replace(creature, stats=new, health=with_maximum(creature, most))
        gains = [f"{most} hit points", *[f"{better:+} to hit"] * bool(better), "+1 to saves"]
        slots = spells_a_day(new.character_class, new.level)
        gains += ["more spells to Prepare"] * (slots != spells_a_day(old.character_class, old.level))
        state = creature.state if creature.state == "dead" else None
        return Advanced(amend(creature, state, None), f"is level {new.level}: {', '.join(gains)}", (step,))

    def progress(self, creature: Creature, xp: int) -> str:
        stats = creature.stats
        if not stats.character_class or stats.level >= MAX_LEVEL:
            return ""
        needed = xp_for(stats.character_class, stats.level + 1)
        return (
            f"ready for level {stats.level + 1}" if xp >= needed else f"level {stats.level + 1} at {needed:,}"
        )


def is_ready(stats: ClassicStats, xp: int) -> bool:
    has_a_next = bool(stats.character_class) and stats.level < MAX_LEVEL
    return has_a_next and xp >= xp_for(stats.character_class, stats.level + 1)


def _bought(calling: str, money: int) -> tuple[list[Ware], int]:
    kit = []
    for group in _KITS[calling]:
        if ware := next((ware for ware in group if ware.cost <= money), None):
            kit.append(ware)
            money -= ware.cost
    return kit, money
