"""Explore, as the encounter engine sees it."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.game import SILVER_IN_GOLD, AttackChoice, Initiative, Outcome
from rules.encounter.state import Combatant, Health, State
from rules.errors import Refusal, quoted
from rules.games.explore import checks, combat, falling, healing, statline
from rules.games.explore.distance import shot_bonus
from rules.house import HouseRules
from rules.text import counted, plain
from rules.working import Bonus, Step

XP_A_SKILL_POINT = 10

_EACH_COMBATANT_EACH_ROUND = Initiative(by_side=False, every_round=True)
_WOUND_DICE = (8, 10, 12, 20, 100)


class Explore:
    key = "explore"
    title = "Explore"
    example = statline.EXAMPLE

    recognises = staticmethod(statline.looks_like_stats)
    tidy_stats = staticmethod(statline.tidy_stats)
    lacks = staticmethod(statline.lacks)
    cautions = staticmethod(statline.cautions)
    doubt = staticmethod(statline.doubt)
    strike = staticmethod(combat.strike)
    check = staticmethod(checks.check)
    save = staticmethod(checks.save)
    fall = staticmethod(falling.fall)
    rest = staticmethod(healing.rest)
    raise_dead = staticmethod(healing.raise_dead)
    aftercare = staticmethod(healing.aftercare)
    outlook = staticmethod(healing.outlook)
    range_bonus = staticmethod(shot_bonus)

    def editable(self, stats: str, typed: str) -> str:
        return typed or statline.write_stats(statline.read_stats(stats), short=True)

    def notes(self, stats: str) -> Sequence[str]:
        return ()

    def without_words(self, stats: str) -> str:
        line = statline.read_stats(stats)
        weapons = tuple(
            replace(weapon, name=f"Weapon #{n}" + f" x{weapon.blows}" * (weapon.blows > 1))
            for n, weapon in enumerate(line.weapons, 1)
        )
        return statline.write_stats(replace(line, weapons=weapons, armour_name=""))

    def arms(self, stats: str) -> Sequence[AttackChoice]:
        return [AttackChoice(weapon.name, weapon.blows) for weapon in statline.read_stats(stats).weapons]

    def default_xp(self, stats: str) -> int:
        return 0

    def fresh_health(self, stats: str, dice: Dice) -> Health:
        return Health()

    def with_rolls(self, stats: str, health: Health) -> str:
        return stats

    def restat(self, creature: Combatant, stats: str) -> Combatant:
        return replace(creature, stats=stats)

    def amend(
        self, creature: Combatant, state: State | None, wounds: int | None, hp: int | None
    ) -> Combatant:
        if hp is not None:
            raise Refusal("Explore has no hit points. Set wounds instead.")
        health = creature.health
        if wounds is not None:
            health = replace(health, wounds=wounds, wounds_tried=min(health.wounds_tried, wounds))
        if state == "down" and not health.incap:
            health = replace(health, incap=combat.INCAPACITATED, untended=True)
        elif state == "standing":
            health = replace(health, incap=0, incap_tried=0, untended=False)
        return replace(creature, health=health, state=state or creature.state)

    def initiative(self, rules: HouseRules) -> Initiative:
        return _EACH_COMBATANT_EACH_ROUND

    def blast(
        self, victims: Sequence[Combatant], amount: str, save: str, rules: HouseRules, dice: Dice
    ) -> list[Outcome]:
        """A kill roll at `amount` for each victim who does not reach the `save` target."""
        kill = Bonus("Kill", _figure(amount, "In Explore the amount is a Kill bonus, such as 4 or -1"))
        target = _figure(save, "In Explore the save is the total to reach, such as 14") if save else None
        outcomes = []
        for victim in victims:
            saves: tuple[Step, ...] = () if target is None else (checks.save(victim, "", 0, target, dice),)
            if saves and saves[0].verdict == "saved":
                outcomes.append(Outcome(saves, victim.health, victim.state))
                continue
            outcome = combat.kill_roll(
                victim, kill, statline.read_stats(victim.stats).thresholds, rules, dice
            )
            outcomes.append(replace(outcome, steps=saves + outcome.steps))
        return outcomes

    def is_hurt(self, health: Health) -> bool:
        return bool(health.wounds or health.patched or health.incap)

    def gauge(self, health: Health, exact: bool) -> str:
        """The wound die that would sit beside the figure: a d6's face, or a bigger die past 6."""
        parts = []
        if health.wounds > 6:
            sides = next((sides for sides in _WOUND_DICE if sides >= health.wounds), None)
            parts.append(f"W{health.wounds}" + (f" (d{sides})" if sides else ""))
        elif health.wounds:
            parts.append(f"W{health.wounds} {'⚀⚁⚂⚃⚄⚅'[health.wounds - 1]}")
        if health.patched:
            parts.append(f"P{health.patched}")
        return " ".join(parts) or ("" if health.incap else "unhurt")

    def export_health(self, health: Health, exact: bool) -> dict[str, int | str]:
        return {"wounds": health.wounds, "patched": health.patched, "incapacitation_wounds": health.incap}

    def loot_xp(self, silver: int, gold: int, rules: HouseRules) -> int:
        """1 for each silver piece."""
        return silver + gold * SILVER_IN_GOLD

    def xp_reward(self, before: int, after: int) -> str:
        points = after // XP_A_SKILL_POINT - before // XP_A_SKILL_POINT
        return counted(points, "skill point") if points > 0 else ""


def _figure(text: str, wanted: str) -> int:
    match = re.fullmatch(r"k?([+-]?[0-9]{1,3})", plain(text).replace(" ", ""), re.I)
    if not match:
        raise Refusal(f"{wanted}, and {quoted(text)} is not one.")
    return int(match[1])
