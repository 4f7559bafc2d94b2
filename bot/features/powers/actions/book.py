"""A GM's own powers, and what spells' names mean at a table."""

from msgspec import Struct

from bot.context import Context
from bot.features.channel import system_here
from bot.store import parties, powers
from bot.store.sheets import Sheet
from rules.encounter.game import Game
from rules.encounter.repertoire import Book
from rules.encounter.state import Fight
from rules.errors import Refusal, quoted
from rules.games.registry import GAMES
from rules.names import find, find_whole, name_key, tidy_name
from rules.powers.power import Power
from rules.powers.reading import read_power, read_spells
from rules.text import plain

MAX_POWERS = 200


class Saved(Struct, frozen=True):
    power: Power
    replaced: Power | None
    game: Game


class Listing(Struct, frozen=True):
    own: list[Power]
    built_in: list[Power]
    game: Game


def book_of_fight(ctx: Context, fight: Fight) -> Book:
    return GAMES[fight.system].powers | powers.of_gms(ctx, fight.gm_ids)


def book_of_sheet(ctx: Context, sheet: Sheet) -> Book:
    """Its GMs' powers count, those of this channel first. In no party, its player's own do."""
    joined = parties.of_characters(ctx.tx, [sheet.id])[sheet.id]
    joined.sort(key=lambda party: (party.channel_id not in (ctx.channel_id, ctx.parent_id), party))
    gm_ids = [gm_id for party in joined for gm_id in party.gm_ids]
    return GAMES[sheet.system].powers | powers.of_gms(ctx, gm_ids or [sheet.owner_id])


def own_names(ctx: Context) -> list[str]:
    return [power.name for power in powers.of_gms(ctx, [ctx.user_id]).values()]


def every_name(ctx: Context) -> list[str]:
    listed = listing(ctx, None)
    return [power.name for power in (*listed.own, *listed.built_in)]


def add(ctx: Context, name: str, effect: str) -> Saved:
    name = tidy_name(plain(name))
    if read_spells(name) != (name,):
        raise Refusal(
            f"A stat line could not list {quoted(name)}. Name it in up to six words, with no figures."
        )
    power, own = read_power(name, effect), powers.of_gms(ctx, [ctx.user_id])
    if len(own) >= MAX_POWERS and name_key(name) not in own:
        raise Refusal(f"You have {MAX_POWERS} powers, which is the limit. /power delete one first.")
    powers.save(ctx, power)
    return Saved(power, own.get(name_key(name)), GAMES[system_here(ctx)])


def listing(ctx: Context, name: str | None, system: str | None = None) -> Listing:
    """With a name, only that one."""
    game, own = GAMES[system or system_here(ctx)], powers.of_gms(ctx, [ctx.user_id])
    built_in = [power for key, power in game.powers.items() if key not in own]
    if name is None:
        return Listing(list(own.values()), built_in, game)
    others = (power for other in GAMES.values() for power in other.powers.values())
    power = find(name, {each.name: each for each in (*others, *built_in, *own.values())}, "power")
    return Listing([power], [], game) if power in own.values() else Listing([], [power], game)


def delete(ctx: Context, name: str) -> Power:
    own = {power.name: power for power in powers.of_gms(ctx, [ctx.user_id]).values()}
    power = find_whole(name, own, "power of your own")
    powers.remove(ctx, power.name)
    return power
