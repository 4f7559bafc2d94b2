"""Ready-made Explore characters, which are Killroll's own, and spending skill points."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.careers import Advance, Advanced, Box, Careers, Made
from rules.games.explore.scaling import scale_creature, scale_item
from rules.games.explore.statline import READER, write_stats
from rules.games.explore.stats import Creature
from rules.house import HouseRules
from rules.measures import write_weight
from rules.names import name_key
from rules.skills import Skill, read_skills, write_skills
from rules.text import counted

XP_A_SKILL_POINT = 10
COMMON_SKILLS = ("Healing", "Save", "Athletics", "Acrobatics", "Search", "Stealth")
MAX_OFFERED = 25
_PACK = "6 torches, 7 days of rations, waterskin, 50' rope"


class Calling(Struct, frozen=True):
    stats: str  # A human's.
    skills: str
    weapons: str
    armour: str
    pounds: str  # Each piece of a human's armour.


_CALLINGS = {
    "warrior": Calling(
        "Sword+Shield: P15/A5/K3; Incap 14; Mail: 5",
        "Athletics 1, Save 2",
        "sword, shield",
        "mail",
        "16, 3, 1",
    ),
    "archer": Calling(
        "Sword: P14/A4/K1; Bow: P10/A6/K2, range 240'; Incap 14; Leather: 2",
        *("Athletics 2, Search 2, Stealth 2, Save 1", "sword, bow, 20 arrows", "leather", "6, 1"),
    ),
    "healer": Calling(
        "Staff: P14/A3/K1; Incap 14; Leather: 2; Spells: Revive",
        "Healing 4, Save 2",
        "staff, herbs",
        "leather",
        "6, 1",
    ),
}
# Size, height and hardiness. The small are a rank quicker to parry for each two of size.
_PEOPLES = {"human": (0, 0, 0), "dwarf": (-1, -1, 1), "halfling": (-3, 0, 1)}


class ExploreCareers(Careers):
    callings = tuple(f"{people} {calling}" for people in _PEOPLES for calling in _CALLINGS)
    advancing, joint = "Raise a skill", "; "
    companions = 2
    boxes = (
        Box("Weapons", "Each with its Parry, Attack and Kill", "Sword: P15/A5/K4; Bow: P10/A4/K2"),
        Box("Incap", "The kill total that fells you with no armour. A human's is 14", "14", "Incap {}"),
        Box("Armour", "What it adds to each threshold", "5", "Armour {}", required=False),
    )

    def make(self, calling: str, scores: Sequence[int], rules: HouseRules, dice: Dice) -> Made:
        people, _, work = calling.partition(" ")
        (size, height, hardiness), human = _PEOPLES[people], _CALLINGS[work]
        scaled = scale_creature(READER.read(human.stats), size=size, height=height, hardiness=hardiness)
        weapons = tuple(replace(weapon, parry=weapon.parry + -size // 2) for weapon in scaled.stats.weapons)
        skills = {skill.name: skill.value for skill in read_skills(human.skills)}
        skills["Athletics"] = skills.get("Athletics", 0) + scaled.bonuses.athletics
        pounds = write_weight(scale_item(weight=human.pounds, size=size).total_weight)
        return Made(
            calling,
            write_stats(replace(scaled.stats, weapons=weapons), short=True),
            write_skills(Skill(name, value) for name, value in skills.items() if value),
            f"{human.weapons}, {human.armour} ({pounds}), {_PACK}",
        )

    def advances(self, creature: Creature, xp: int) -> list[Advance]:
        listed = [skill for skill in creature.skills if skill.kind == "bonus"]
        skills = [*listed, *(Skill(name, 0) for name in COMMON_SKILLS if not creature.skill(name))]
        return [
            Advance(
                f"{skill.value + 1} {name_key(skill.name)}",
                f"{skill.name} to {skill.value + 1} · {_points(skill)}",
            )
            for skill in skills
            if _cost(skill) <= xp // XP_A_SKILL_POINT - creature.points_spent
        ][:MAX_OFFERED]

    def advance(self, creature: Creature, key: str, dice: Dice) -> Advanced:
        name = key.partition(" ")[2]
        old = creature.skill(name) or Skill(name.title(), 0)
        new = replace(old, value=old.value + 1)
        skills = (
            [new if skill == old else skill for skill in creature.skills]
            if old in creature.skills
            else [*creature.skills, new]
        )
        raised = replace(
            creature,
            skills=read_skills(write_skills(skills)),
            points_spent=creature.points_spent + _cost(old),
        )
        return Advanced(raised, f"raises {new.name} from {old.value} to {new.value}, for {_points(old)}")

    def progress(self, creature: Creature, xp: int) -> str:
        spent = f", {creature.points_spent:,} spent" * bool(creature.points_spent)
        return counted(points, "skill point") + spent if (points := xp // XP_A_SKILL_POINT) else ""


def _cost(skill: Skill) -> int:
    """Raising a skill to rank n costs n, and at least 1."""
    return max(skill.value + 1, 1)


def _points(skill: Skill) -> str:
    return counted(_cost(skill), "point")
