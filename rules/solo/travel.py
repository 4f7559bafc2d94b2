"""Time, light and load on a solo delve, and how far it is to the surface."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from rules.encounter.game import FULL_PACE
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.party import clock
from rules.party.draft import PartyDraft
from rules.party.gear import GOLD, SILVER, Item, changed, count_of
from rules.party.state import Crawl, Delve


def crawl_of(party: PartyDraft) -> Crawl:
    if not party.delve.crawl:
        raise Refusal("That delve has a GM.")
    return party.delve.crawl


def set_crawl(party: PartyDraft, **fields: Any) -> None:
    crawl = replace(crawl_of(party), **fields)
    party.set_delve(crawl=replace(crawl, deepest=max(crawl.deepest, len(crawl.ways))), level=len(crawl.ways))


def leave_room(party: PartyDraft) -> None:
    """Takes away the choices that this room offered."""
    set_crawl(party, dare="", has_stairs=False, can_search=False, has_hint=False)


def is_outside(delve: Delve) -> bool:
    """Says whether the party has yet to go in."""
    return delve.turn == 1


def pass_turn(party: PartyDraft, rests: bool = False) -> None:
    clock.pass_turn(party, rests)
    relight(party)


def relight(party: PartyDraft) -> None:
    with suppress(Refusal):  # The card says that they are in the dark.
        clock.first_light(party)
        if party.delve.light and not party.delve.light_left:
            clock.light(party)


def is_dark(party: PartyDraft) -> bool:
    """Says whether there is no light, and no one who can do without."""
    has_eyes = any(member.stats.sees_in_the_dark for member in party.able)
    return not has_eyes and clock.is_dark(party.delve, party.living, party.gear, party.rules)


def pace(party: PartyDraft, coins: int | None = None) -> int:
    """Gives the rooms that it retraces in a turn: the slowest member's, less one for each who is carried."""
    purse, bearers = party.state.purse, party.able
    each = (purse.gold + purse.silver if coins is None else coins) // max(len(bearers), 1)
    slowest = min((_pace_of(party, member, each) for member in bearers), default=FULL_PACE)
    return max(slowest - (len(party.living) - len(bearers)), 1)


def _pace_of(party: PartyDraft, member: Combatant, coins: int) -> int:
    gear = party.gear[member.id]
    for coin in (GOLD, SILVER):  # Their own savings stay in town.
        if saved := count_of(gear, coin):
            gear = changed(gear, Item(coin, coin, -saved))
    return party.creatures.game.pace(member.stats, gear, coins)


def rooms_home(crawl: Crawl) -> int:
    """Each stair counts as a room."""
    return sum(crawl.ways) + len(crawl.ways) - 1


def turns_home(party: PartyDraft) -> int:
    return -(-rooms_home(crawl_of(party)) // pace(party))


def retrace(party: PartyDraft) -> None:
    """Goes one turn's way towards the surface."""
    ways = list(crawl_of(party).ways)
    for _ in range(pace(party)):
        if ways[-1]:
            ways[-1] -= 1
        elif ways[1:]:
            ways.pop()
    set_crawl(party, ways=tuple(ways))
    pass_turn(party)
