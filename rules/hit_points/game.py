"""The part of a game, and of its reader, that follows from having hit points."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter import actions as act
from rules.encounter.actions import Rule, for_each
from rules.encounter.game import Game
from rules.encounter.reader import Reader
from rules.encounter.state import Combatant, State
from rules.errors import Refusal
from rules.hit_points import health as harm
from rules.hit_points.figures import MAX_HIT_POINTS, figure, roll_throw
from rules.hit_points.health import HitPoints, HitPointStats, P

T = TypeVar("T", bound=HitPointStats)


WITH_HIT_POINTS: dict[type[act.Action], Rule] = {
    **act.IN_EVERY_GAME,
    act.Fall: for_each(harm.fall),
    act.Cure: for_each(harm.cure, harm.why_not_cure),
    act.Regenerate: for_each(harm.regenerate, harm.why_not_cure),
    act.RaiseDead: for_each(harm.raise_dead),
}


class HitPointGame(Game[T, P]):
    no_rule = "which has hit points, not wounds. Use /heal cure or /heal rest."

    def amend(
        self, creature: Combatant[T, P], state: State | None, wounds: int | None, hp: int | None
    ) -> Combatant[T, P]:
        if wounds is not None:
            raise Refusal(f"{self.title[0].upper()}{self.title[1:]} has no wounds. Set hp instead.")
        return harm.amend(creature, state, hp)

    def fresh_health(self, stats: T, dice: Dice) -> P:
        hp = stats.hp or 0
        if stats.hp is None and stats.hit_dice:
            hp = max(roll_throw("Hit dice", stats.hit_dice, dice).total, 1)
        return self.health(hp, hp)

    def restat(self, creature: Combatant[T, P], stats: T) -> Combatant[T, P]:
        health, was = creature.health, creature.stats.hp if isinstance(creature.stats, self.stats) else None
        if stats.hp not in (None, was):
            health = harm.with_maximum(creature, stats.hp or 0)
        return self.amend(replace(creature, stats=stats, health=health), None, None, None)

    def check_health(self, creature: Combatant[T, P]) -> None:
        health, most = creature.health, creature.stats.hp
        for part, points in (("hp", health.hp), ("hp plus exposure", health.hp + health.exposure)):
            if points > health.max_hp:
                raise Refusal(f"In health, {part} cannot be more than max_hp.")
        super().check_health(creature)
        if most not in (None, health.max_hp):
            raise Refusal(f"The stat line has hp {most}, but max_hp is {health.max_hp}. Make them agree.")

    def range_bonus(self, distance: str, prone: bool) -> int:
        raise Refusal(f"Range ranks belong to Explore. In {self.title}, give the modifier as the bonus.")


class HitPointReader(Reader[T]):
    fewest_hit_points = 0

    def copies(self, stats: T, hit_points: Sequence[int]) -> list[T]:
        listed = hit_points or ((stats.hp or 0, *stats.more_hp) if stats.more_hp else ())
        each = (
            replace(
                stats, hp=figure(str(hp), "Hit points", self.fewest_hit_points, MAX_HIT_POINTS), more_hp=()
            )
            for hp in listed
        )
        return [replace(copy, line=self.write(copy), typed="") for copy in each]

    def with_rolls(self, stats: T, health: HitPoints) -> T:
        if stats.hp is not None or not health.are_known:
            return stats
        return replace(self.rewrite(replace(stats, hp=health.max_hp)), typed=stats.typed)
