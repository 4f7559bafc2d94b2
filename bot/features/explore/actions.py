"""/size creature: a human or a bestiary entry, scaled."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from bot.context import Context
from bot.features.bestiary import actions as bestiary
from bot.features.private_results import actions as private_results
from rules.bestiary import Monster, starters
from rules.errors import Refusal
from rules.games.explore.scaling import HUMAN, ScaledCreature, scale_creature, scaled_xp
from rules.games.registry import GAMES
from rules.names import MAX_NAME_LENGTH, name_key, tidy_name
from rules.stat_lines import check_no_doubt, is_stat_line, read_stats

SYSTEM = "explore"
HUMAN_NAME = "Human"


class Ranks(Struct, frozen=True):
    size: int
    height: int
    hardiness: int
    build: int
    material: str


class Scaled(Struct, frozen=True):
    kept_id: int
    base: str
    ranks: Ranks
    creature: ScaledCreature
    monster: Monster
    saved: bool


def scale(ctx: Context, base: str | None, ranks: Ranks, save_as: str | None) -> Scaled:
    model = _base(ctx, base)
    stats = model.stats
    creature = scale_creature(stats, **asdict(ranks))
    name = _name(model.name, creature.material, ranks.size) if save_as is None else tidy_name(save_as)
    xp = scaled_xp(stats, model.xp, creature.stats)
    monster = Monster(SYSTEM, name, creature.stats, xp)
    if save_as is not None:
        bestiary.save_monster(ctx, monster)
    kept = private_results.keep(ctx, monster=monster)
    return Scaled(kept.id, model.name, ranks, creature, monster, saved=save_as is not None)


def base_names(ctx: Context) -> list[str]:
    return list(dict.fromkeys([HUMAN_NAME, *bestiary.monster_names(ctx, SYSTEM).values()]))


def _base(ctx: Context, typed: str | None) -> Monster[Any]:
    if typed is None:
        return _unlisted(HUMAN_NAME, HUMAN)
    if is_stat_line(typed):
        check_no_doubt(typed, SYSTEM)
        return _unlisted("Creature", read_stats(GAMES[SYSTEM], typed))
    key = name_key(typed)
    if key not in bestiary.monster_names(ctx, SYSTEM):
        if key == name_key(HUMAN_NAME):
            return _base(ctx, None)
        if any(key in bestiary.monster_names(ctx, other) for other in GAMES):
            raise Refusal(f"Size ranks scale Explore's stat lines, and your {typed} is for another game.")
    return bestiary.find_monster(ctx, SYSTEM, typed)


def _unlisted(name: str, stats: Any) -> Monster:
    """Its XP is reckoned from the kobold's, the one figure that the blog gives."""
    kobold: Monster[Any] = starters(SYSTEM)["kobold"]
    return Monster(SYSTEM, name, stats, scaled_xp(kobold.stats, kobold.xp, stats))


def _name(base: str, material: str, size: int) -> str:
    """Never the base's own name, which a save would then shadow."""
    made_of = f"{material.title()} " if material.isalpha() and material != "flesh" else ""
    sized = f" (size {size:+})" if size else "" if made_of else " (scaled)"
    return made_of + base[: MAX_NAME_LENGTH - len(made_of + sized)].rstrip() + sized
