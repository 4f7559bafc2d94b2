"""Who is in a fight, and what the GM does to them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from bot.context import Context
from bot.features.bestiary import actions as bestiary
from bot.features.fight.actions.access import gm_encounter, live_encounter
from bot.features.fight.actions.moves import Played, fight_dice, make_move
from bot.features.sheets.actions.characters import RAISING, own_sheet
from bot.store import encounters, parties, sheets
from rules.bestiary import Monster, read_monster
from rules.encounter import attacks, effects, roster
from rules.encounter.game import Game
from rules.encounter.naming import find_many, hidden_namesakes
from rules.encounter.state import Combatant, Effect, Side, Status
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.lineups import GIVES_HIT_POINTS, Squad, add_squad, checked, read_squad
from rules.names import name_key
from rules.stat_lines import read_stats

# Whom a group's new state passes over.
_SPARED_BY_STATE: dict[Status | None, Callable[[Combatant], bool]] = {
    **dict.fromkeys(("fled", "surrendered"), lambda combatant: combatant.felled),
    **dict.fromkeys(("down", "dead"), lambda combatant: combatant.absence == "fled"),
}
_OPENS_WITH_A_COUNT = re.compile(r"(?i)\s*d?[0-9]")


class Departed(Struct, frozen=True):
    name: str
    place: str


def join(ctx: Context, character: str | None = None, rolled: str | None = None) -> Played:
    encounter = live_encounter(ctx)
    sheet = own_sheet(ctx, character)
    game = GAMES[encounter.fight.system]
    if sheet.system != game.key:
        raise Refusal(
            f"{sheet.name} is a character for {GAMES[sheet.system].title}, and this fight is {game.title}. "
            "Pick another with /encounter join, or make one with /sheet create."
        )
    if sheet.encounter_id == encounter.id:
        raise Refusal(f"{sheet.name} is already in this fight. To bring another, name it in /encounter join.")
    if sheet.encounter_id is not None:
        raise Refusal(f"{sheet.name} is in another fight. Use /encounter leave to take them out of it first.")
    if sheet.creature.felled:
        way_back = RAISING if sheet.creature.state == "dead" else "See /heal."
        raise Refusal(f"{sheet.name} is {sheet.creature.state}, and cannot fight. {way_back}")
    combatant = replace(sheet.creature, id=encounter.next_id)
    if earlier := encounters.as_it_left(ctx.tx, encounter.id, sheet.id):
        combatant = roster.returning(combatant, earlier, encounter.fight.round)
    move = partial(roster.enter, combatant=combatant)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))


def leave(ctx: Context, character: str | None = None) -> Played | Departed:
    """Takes a character out of its fight, wherever that is, and out of this channel's party."""
    sheet = own_sheet(ctx, character)
    here = encounters.newest(ctx.tx, ctx.channel_id)
    if character is None:
        theirs = sheets.owned_by(ctx)
        joined = parties.in_channel(ctx.tx, ctx.channel_id, [other.id for other in theirs])
        in_party = [other for other in theirs if other.id in joined]
        fighting = [other for other in theirs if other.encounter_id is not None]
        in_this_fight = [other for other in fighting if here and other.encounter_id == here.id]
        likeliest = in_this_fight or in_party or fighting or [sheet]
        sheet = sheet if sheet in likeliest else likeliest[0]
    was_in_party = parties.leave(ctx.tx, ctx.channel_id, sheet.id)
    fighting_here = here is not None and sheet.encounter_id == here.id
    if was_in_party and not fighting_here:
        return Departed(sheet.name, "this channel's party")
    # A fight in a deleted or closed channel must not hold a character for ever.
    encounter = here if fighting_here else sheet.encounter_id and encounters.by_id(ctx.tx, sheet.encounter_id)
    if not encounter:
        raise Refusal(f"{sheet.name} is in no fight, and in no party in this channel.")
    leaving = [c for c in encounter.fight.combatants.values() if c.character_id == sheet.id]
    played = make_move(ctx, encounter, partial(roster.remove, combatants=leaving), winds_up=True)
    return played if fighting_here else Departed(sheet.name, "their fight in another channel")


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
        monster = bestiary.find_monster(ctx, game.key, squad.name)
    if squad.count and count not in (None, squad.count):
        raise Refusal(f"The name says {squad.count}, and count says {count}. Leave one out.")
    return checked(replace(squad, count=squad.count or count or 0)), monster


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
    encounter = gm_encounter(ctx)
    victims = find_many(encounter.fight, names, lambda combatant: combatant.felled)
    move = partial(attacks.blast, victims=victims, amount=amount, save=save)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))
