"""The choices of a solo delve, and what comes of each."""

from msgspec import Struct
from msgspec.structs import replace

from rules.errors import Refusal
from rules.party import clock
from rules.party.draft import PartyDraft
from rules.solo import features, meetings, surface, travel
from rules.solo.rooms import DARES, SHAPES_REMEMBERED, deal_room
from rules.solo.travel import crawl_of, set_crawl

GO_ON, SEARCH, REST, DESCEND, HEAD_BACK = "Go on", "Search", "Rest", "Descend", "Head back"
FIGHT, TALK, FLEE, DROP = "Fight", "Talk", "Flee", "Drop the silver"
_ON_MEETING = {FIGHT: meetings.fight, TALK: meetings.talk, FLEE: meetings.flee}


class Outlook(Struct, frozen=True):
    """What the players know as they choose."""

    choices: list[str]
    turns_home: int
    is_dark: bool
    escape_in_6: int


def outlook(party: PartyDraft) -> Outlook:
    meeting = crawl_of(party).meeting
    escape = meetings.escape_in_6(party, meeting) if meeting else 0
    return Outlook(choices(party), travel.turns_home(party), travel.is_dark(party), escape)


def choices(party: PartyDraft) -> list[str]:
    """With no player's character on its feet, the companions only make for home."""
    crawl, purse = crawl_of(party), party.state.purse
    if crawl.meeting:
        return [FIGHT, *[TALK] * (not crawl.meeting.has_talked), FLEE]
    if not party.able:
        return [REST]
    is_led = any(member.is_players_own for member in party.able)
    offered = {
        crawl.dare: is_led and crawl.dare,
        GO_ON: is_led or crawl.cut_off,
        SEARCH: is_led and crawl.can_search and not travel.is_dark(party),
        DESCEND: is_led and crawl.has_stairs and features.can_descend(party),
        REST: party.delve.since_rest >= clock.TURNS_BETWEEN_RESTS
        or any(m.helpless and not surface.is_lost(m) for m in party.living),
        DROP: purse.silver and travel.pace(party, purse.gold) > travel.pace(party),
        HEAD_BACK: not crawl.cut_off,
    }
    return [choice for choice, is_offered in offered.items() if is_offered]


def choose(party: PartyDraft, choice: str) -> None:
    if choice not in choices(party):
        raise Refusal("The party can no longer do that. Pick another.")
    if meeting := crawl_of(party).meeting:
        _ON_MEETING[choice](party, meeting)
    elif choice in DARES:
        features.dare(party, DARES[choice])
    else:
        _OTHERWISE[choice](party)


def _go_on(party: PartyDraft) -> None:
    crawl = crawl_of(party)
    room = deal_room(party.dice, crawl.shapes)
    *above, here = crawl.ways
    travel.pass_turn(party)
    set_crawl(
        party,
        rooms=crawl.rooms + 1,
        shapes=(*crawl.shapes, room.shape)[-SHAPES_REMEMBERED:],
        ways=(*above, here + (not crawl.cut_off)),
        cut_off=max(crawl.cut_off - 1, 0),
        dare="",
        has_stairs=False,
        has_treasure=room.has_treasure,
        can_search=bool(room.feature),
        has_hint=bool(room.hint),
    )
    party.tell("🚪", room.text)
    if room.feature:
        features.come_upon(party, room.feature)
    else:
        meetings.meet(party)
    if crawl.cut_off == 1 and not crawl_of(party).cut_off:
        party.tell("🧭", "From here, there is a way back at last.")
    if crawl_of(party).has_hint and not travel.is_dark(party):
        party.tell("🔍", room.hint)


def _search(party: PartyDraft) -> None:
    """The dice stay unseen, so a search that finds nothing may be worth another."""
    if clock.try_in_6(party, SEARCH) and crawl_of(party).has_treasure:
        party.tell("🔍", "A hiding place!")
        meetings.find_treasure(party)
        set_crawl(party, has_treasure=False, can_search=False, has_hint=False)
    else:
        party.tell("🔍", "You search, and find nothing.")
    travel.pass_turn(party)
    meetings.check_for_wanderers(party)


def _rest(party: PartyDraft) -> None:
    party.tell("⛺", "You rest, and listen.")
    travel.pass_turn(party, rests=True)
    meetings.check_for_wanderers(party)


def _descend(party: PartyDraft) -> None:
    features.descend(party)
    party.tell("⬇️", f"You go down to level {party.delve.level}.")
    _go_on(party)


def _drop(party: PartyDraft) -> None:
    party.tell("💰", f"You leave {party.state.purse.silver:,} sp behind, and walk the faster.")
    party.set(purse=replace(party.state.purse, silver=0))


def _head_back(party: PartyDraft) -> None:
    """Goes on until the surface, or until wanderers come."""
    if travel.is_outside(party.delve):
        set_crawl(party, ways=(0,))
    travel.leave_room(party)
    if travel.rooms_home(crawl_of(party)):
        party.tell("↩️", "You retrace your steps.")
    while travel.rooms_home(crawl_of(party)):
        travel.retrace(party)
        meetings.check_for_wanderers(party)
        if crawl_of(party).meeting:
            return
    surface.come_home(party)


_OTHERWISE = {
    GO_ON: _go_on,
    SEARCH: _search,
    REST: _rest,
    DESCEND: _descend,
    DROP: _drop,
    HEAD_BACK: _head_back,
}
