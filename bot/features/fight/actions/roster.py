"""What the GM does to a fight's roster: adding, removing, editing and harming."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from bot.context import Context
from bot.features.bestiary import actions as bestiary
from bot.features.fight.actions.access import gm_encounter, live_encounter
from bot.features.fight.actions.by_hand import typed_damage
from bot.features.fight.actions.moves import Played, fight_dice, make_move
from rules.bestiary import Monster, read_monster, singular_keys
from rules.encounter import attacks, effects, roster
from rules.encounter.game import Game
from rules.encounter.naming import find_many, hidden_namesakes
from rules.encounter.state import Combatant, Effect, Side, Status
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.lineups import GIVES_HIT_POINTS, Squad, add_squad, checked, read_squad
from rules.names import name_key, tidy_name
from rules.stat_lines import read_stats

# Whom a group's new state passes over.
_SPARED_BY_STATE: dict[Status | None, Callable[[Combatant], bool]] = {
    **dict.fromkeys(("fled", "surrendered"), lambda combatant: combatant.felled),
    **dict.fromkeys(("down", "dead"), lambda combatant: combatant.absence == "fled"),
}
_OPENS_WITH_A_COUNT = re.compile(r"(?i)\s*d?[0-9]")


def add(
    ctx: Context,
    name: str,
    stats: str | None = None,
    count: int | None = None,
    side: Side | None = None,
    xp: int | None = None,
    hidden: bool = False,
    player_id: int | None = None,
    rolled: str | None = None,
) -> Played:
    encounter = gm_encounter(ctx)
    game = GAMES[encounter.fight.system]
    squad, monster = _squad(ctx, game, name, stats, count, xp)
    side = side or ("monsters" if player_id is None else "party")
    if player_id is not None and (hidden or side != "party"):
        raise Refusal("A player can run only a visible member of the party.")
    xp = monster.xp if xp is None else xp
    model = replace(monster.creature(encounter.next_id, side), xp=xp, owner_id=player_id, hidden=hidden)
    move = partial(add_squad, squad=squad, monster=monster, model=model)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))


def _squad(
    ctx: Context, game: Game, name: str, stats: str | None, count: int | None, xp: int | None
) -> tuple[Squad, Monster]:
    """A name may bring a count and hit points, unless it is a monster's whole name."""
    if stats and re.fullmatch(r"(?i)hp:? ?[0-9][0-9, ]*", stats.strip()):
        name, stats = f"{name} {stats}", None
    has_figures = _OPENS_WITH_A_COUNT.match(name) or GIVES_HIT_POINTS.search(name)
    squad = read_squad(name) if has_figures else Squad(0, name)
    if stats is not None:
        squad = squad if isinstance(squad.count, str) or squad.hit_points else Squad(0, name)
        monster = read_monster(squad.name, stats, xp, game)
    else:
        if squad.name != name and name_key(name) in bestiary.by_keys(ctx, game.key, [name_key(name)]):
            squad = Squad(0, name)
        monster = _listed_or_bare(ctx, game, squad.name)
    if squad.count and count not in (None, squad.count):
        raise Refusal(f"The name says {squad.count}, and count says {count}. Leave one out.")
    return checked(replace(squad, count=squad.count or count or 0)), monster


def _listed_or_bare(ctx: Context, game: Game, name: str) -> Monster:
    """Where no figure is needed, any name will do. A mere prefix may then be meant whole."""
    if not game.reader.is_lenient:
        return bestiary.find_monster(ctx, game.key, name)
    keys = list(singular_keys(name))
    known = bestiary.by_keys(ctx, game.key, keys)
    listed = (known[key] for key in keys if key in known)
    return next(listed, None) or Monster(game.key, tidy_name(name), game.reader.read(""), 0)


def remove(ctx: Context, names: str) -> Played:
    encounter = gm_encounter(ctx)
    return make_move(ctx, encounter, partial(roster.remove, combatants=find_many(encounter.fight, names)))


def edit(ctx: Context, names: str, stats: str | None, rolled: str | None, **values: Any) -> Played:
    """`values` are the other fields of an `Edit`, by their stored names."""
    encounter, change = gm_encounter(ctx), convert(values, roster.Edit)
    if stats is not None:
        change = replace(change, stats=read_stats(GAMES[encounter.fight.system], stats))
    combatants = find_many(encounter.fight, names, _SPARED_BY_STATE.get(change.state))
    if change.hidden is False:
        combatants = hidden_namesakes(encounter.fight, combatants)
    move = partial(roster.edit, combatants=combatants, change=change)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))


def effect(ctx: Context, names: str, effect: Effect) -> Played:
    """A time of 0 ends the effect."""
    encounter = gm_encounter(ctx)
    targets = find_many(encounter.fight, names)
    return make_move(ctx, encounter, partial(effects.set_effect, targets=targets, effect=effect))


def damage(ctx: Context, names: str, amount: str, save: str = "", rolled: str | None = None) -> Played:
    fight = live_encounter(ctx).fight
    if GAMES[fight.system].players_deal_harm and ctx.user_id not in fight.gm_ids:
        return typed_damage(ctx, names, amount, save, rolled)
    encounter = gm_encounter(ctx)
    victims = find_many(encounter.fight, names, lambda combatant: combatant.felled)
    move = partial(attacks.blast, victims=victims, amount=amount, save=save)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))
