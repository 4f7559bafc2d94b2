"""Classic D&D, as the encounter engine sees it."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.game import SILVER_IN_GOLD, AttackChoice, Initiative, Outcome
from rules.encounter.state import Combatant, Health, State
from rules.errors import Refusal
from rules.games.classic import combat, hazards, healing, statline
from rules.games.classic.routines import UNNAMED, name_routines
from rules.house import HouseRules

XP_A_HIT_DIE = 100


class Classic:
    key = "classic"
    title = "classic D&D"
    example = "AC 6, HD 1, Atks axe (1d6)"

    recognises = staticmethod(statline.looks_like_stats)
    lacks = staticmethod(statline.lacks)
    doubt = staticmethod(statline.doubt)
    editable = staticmethod(statline.editable)
    strike = staticmethod(combat.strike)
    check = staticmethod(combat.check)
    save = staticmethod(combat.save)
    fall = staticmethod(hazards.fall)
    rest = staticmethod(healing.rest)
    aftercare = staticmethod(healing.aftercare)
    outlook = staticmethod(healing.outlook)

    def tidy_stats(self, text: str) -> str:
        return statline.write_stats(statline.read_stats(text))

    def notes(self, stats: str) -> Sequence[str]:
        return statline.read_stats(stats).notes

    def cautions(self, stats: str) -> Sequence[str]:
        return statline.cautions(statline.read_stats(stats))

    def without_words(self, stats: str) -> str:
        line = statline.read_stats(stats)
        choices = [tuple(replace(blow, name=UNNAMED) for blow in choice.blows) for choice in line.routines]
        return statline.write_stats(replace(line, routines=name_routines(choices), notes=(), move=""))

    def arms(self, stats: str) -> Sequence[AttackChoice]:
        return [
            AttackChoice(routine.name, len(routine.blows)) for routine in statline.read_stats(stats).routines
        ]

    def default_xp(self, stats: str) -> int:
        return XP_A_HIT_DIE * statline.read_stats(stats).level

    def fresh_health(self, stats: str, dice: Dice) -> Health:
        line = statline.read_stats(stats)
        hp = line.hp or 0
        if line.hp is None and line.hit_dice:
            hp = max(combat.roll_throw("Hit dice", line.hit_dice, dice).total, 1)
        return Health(hp=hp, max_hp=hp)

    def with_rolls(self, stats: str, health: Health) -> str:
        line = statline.read_stats(stats)
        if line.hp is not None:
            return stats
        return self.tidy_stats(statline.write_stats(replace(line, hp=health.max_hp)))

    def restat(self, creature: Combatant, stats: str) -> Combatant:
        health, most = creature.health, statline.read_stats(stats).hp
        if most is not None and most != statline.read_stats(creature.stats).hp:
            health = healing.with_maximum(creature, most)
        return self.amend(replace(creature, stats=stats, health=health), None, None, None)

    def raise_dead(self, creature: Combatant) -> Outcome:
        raised = self.amend(creature, "standing", None, max(creature.health.hp, 1))
        return Outcome((), raised.health, raised.state)

    def amend(
        self, creature: Combatant, state: State | None, wounds: int | None, hp: int | None
    ) -> Combatant:
        if wounds is not None:
            raise Refusal("Classic D&D has no wounds. Set hp instead.")
        health = creature.health
        if hp is not None:
            if hp > health.max_hp and creature.character_id is not None:
                raise Refusal(
                    f"{creature.name} has at most {health.max_hp} hp. Change the stats to raise that."
                )
            health = replace(health, hp=hp, max_hp=max(health.max_hp, hp))
            if hp + health.exposure > health.max_hp:
                health = Health(hp=hp, max_hp=health.max_hp)
        if not health.hp and state == "standing":
            raise Refusal(f"{creature.name} is at 0 hit points. Set hp as well.")
        if state is None and not health.hp and creature.state != "dead":
            state = "down"
        elif state is None and hp and creature.state == "down":
            state = "standing"
        return replace(creature, health=health, state=state or creature.state)

    def initiative(self, rules: HouseRules) -> Initiative:
        return Initiative(by_side=True, every_round=rules.initiative == "AD&D")

    def range_bonus(self, distance: str, prone: bool) -> int:
        raise Refusal("Range ranks belong to Explore. In classic D&D, give the modifier as the bonus.")

    def blast(
        self, victims: Sequence[Combatant], amount: str, save: str, rules: HouseRules, dice: Dice
    ) -> list[Outcome]:
        return combat.blast(victims, amount, save, dice)

    def is_hurt(self, health: Health) -> bool:
        return health.hp < health.max_hp

    def gauge(self, health: Health, exact: bool) -> str:
        if exact:
            return f"{health.hp}/{health.max_hp} hp" + (", fatigued" if health.exposure else "")
        if not health.hp:
            return ""
        if health.hp >= health.max_hp:
            return "unhurt"
        return "hurt" if health.hp * 2 > health.max_hp else "badly hurt"

    def export_health(self, health: Health, exact: bool) -> dict[str, int | str]:
        if exact:
            return {"hp": health.hp, "max_hp": health.max_hp, "exposure": health.exposure}
        return {"health": self.gauge(health, exact) or "out"}

    def loot_xp(self, silver: int, gold: int, rules: HouseRules) -> int:
        """1 for each coin of the standard metal."""
        return (silver + gold * SILVER_IN_GOLD) // (1 if rules.silver_standard else SILVER_IN_GOLD)

    def xp_reward(self, before: int, after: int) -> str:
        return ""
