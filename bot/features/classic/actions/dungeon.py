"""/dungeon: rolls that are the GM's to see, until the GM shows them."""

from collections.abc import Callable, Iterable

from bot.context import Context
from bot.features.bestiary import actions as bestiary
from bot.features.channel import rules_here
from bot.features.private_results import actions as findings
from bot.features.private_results.actions import PrivateResult
from rules.bestiary import Monster
from rules.dice.source import Dice
from rules.games.classic.dungeon import Wandering, monster_level, roll_wandering
from rules.games.classic.stats import ClassicStats
from rules.house import HouseRules

Telling = Callable[[Dice, HouseRules], str]


def roll_privately(ctx: Context, rolled: str | None, tell: Telling) -> PrivateResult:
    dice = ctx.dice_for(rolled)
    text = tell(dice, rules_here(ctx))
    dice.finish()
    return findings.keep(ctx, text)


def wander(ctx: Context, level: int, rolled: str | None) -> Wandering:
    dice = ctx.dice_for(rolled)
    wandering = roll_wandering(level, dice)
    dice.finish()
    return wandering


def classic_monsters(ctx: Context) -> list[Monster]:
    listed = bestiary.listing(ctx, "classic", brief=False)
    return listed.own + listed.starters


def any_of_level(level: int, luck: int, monsters: Iterable[Monster]) -> Monster | None:
    """Picks by `luck`, a large random number. It takes the whole bestiary, so it is a job for a worker."""
    fitting = [m for m in monsters if isinstance(m.stats, ClassicStats) and monster_level(m.stats) == level]
    return fitting[luck % len(fitting)] if fitting else None
