"""Skills as a sheet lists them: `Healing 3, Open Locks 58%, Hear Noise 5-in-6`."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rules.errors import Refusal, quoted
from rules.names import name_key, tidy_name
from rules.text import excess, plain

MAX_SKILLS_LENGTH = 1000
ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")

_SKILL = re.compile(
    r"(?P<name>[^0-9]*?[^\W\d][^\w:=+~.(-]*?(?:\.(?= ))?)[ :=]*(?P<open>\()?"
    r"(?:(?P<in_six>[0-6])[ -]?in[ -]?6|(?P<percent>[0-9]{1,3}) ?%|(?P<bonus>(?:[+-] ?)?[0-9]{1,3}))"
    r"(?(open)\))",
    re.I,
)


class Skill(Struct, frozen=True, array_like=True):
    name: str
    value: int
    kind: Literal["bonus", "percent", "in_six"] = "bonus"

    def __str__(self) -> str:
        return f"{self.name} {self.value}" + {"bonus": "", "percent": "%", "in_six": "-in-6"}[self.kind]


def read_skills(text: str) -> tuple[Skill, ...]:
    """Reads them, and refuses any that would not read back the same once written out."""
    skills = _parse(text)
    if (written := write_skills(skills)) != text and _parse(written) != skills:
        raise Refusal(f"I could not make sense of the skills {quoted(text)}. Type them like Healing 3.")
    return skills


def write_skills(skills: Iterable[Skill]) -> str:
    return ", ".join(map(str, skills))


def _parse(text: str) -> tuple[Skill, ...]:
    if length := excess(text, MAX_SKILLS_LENGTH):
        raise Refusal(f"Skills can take {MAX_SKILLS_LENGTH:,} characters, and these take {length}.")
    skills: dict[str, Skill] = {}
    for entry in filter(None, map(plain, re.split(r"[,;\n]", text))):
        match = _SKILL.fullmatch(entry.rstrip("."))
        if not match:
            raise Refusal(
                f"I could not read the skill {quoted(entry)}. Give each a name and a number, "
                "with commas between: Healing 3, Open Locks 58%, Hear Noise 5-in-6."
            )
        if re.search(r"[^:=] - [0-9]", entry):
            raise Refusal(f"The dash in {quoted(entry)} could be a minus. Write it like Lore 3 or Lore -3.")
        name = tidy_name(match["name"])
        if name_key(name) in skills:
            raise Refusal(f"The skill {quoted(name)} is listed twice.")
        if match["in_six"]:
            skill = Skill(name, int(match["in_six"]), "in_six")
        elif match["percent"]:
            skill = Skill(name, int(match["percent"]), "percent")
        else:
            skill = Skill(name, int(match["bonus"].replace(" ", "")))
        skills[name_key(name)] = skill
    return tuple(skills.values())
