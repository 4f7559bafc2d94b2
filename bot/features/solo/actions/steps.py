"""One step of a solo delve: the choice is made and stored, and any fight that it leads to begins."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.moves import Played
from bot.features.party.actions.moves import Applied, move_party
from bot.features.sheets.actions.careers import Rolled
from bot.features.solo.actions import fights
from bot.store import encounters, parties
from bot.store.encounters import Encounter
from bot.store.parties import Party
from rules.errors import Refusal
from rules.party.draft import PartyDraft, PartyMove
from rules.solo import crawl, meetings, surface
from rules.solo.crawl import Outlook
from rules.solo.travel import crawl_of, set_crawl

OVER = "That delve is over. /delve start solo: True begins another."


class Scene(Struct, frozen=True):
    """What a step led to. With no `outlook`, the delve is over, or else a fight has been `played`."""

    applied: Applied
    outlook: Outlook | None = None
    played: Played | None = None
    rolled: Sequence[Rolled] = ()  # A character that has just been made for it.


class Stale(Struct, frozen=True):
    party_id: int


def solo_party(ctx: Context, party_id: int) -> Party:
    party = parties.by_id(ctx.tx, party_id)
    if not party or not party.is_solo or party.guild_id != ctx.guild_id:
        raise Refusal(OVER)
    return party


def own_party(ctx: Context, party_id: int) -> Party:
    party = solo_party(ctx, party_id)
    if not fights.is_in(ctx, party):
        raise Refusal("You are not in this delve. Tap Join, or begin your own with /delve start solo: True.")
    return party


def fight_id_of(party: Party) -> int:
    """Gives the id of the fight that it is in, or has yet to go on from, or else 0."""
    delve = party.state.delve
    return delve.crawl.fight_id if delve and delve.crawl else 0


def choose(ctx: Context, party_id: int, step: int, choice: str) -> Scene | Stale:
    party = own_party(ctx, party_id)
    if not party.state.delve or party.state.delve.step != step:
        return Stale(party.id)
    if encounters.live(ctx.tx, ctx.channel_id):
        raise Refusal(
            "Another fight is running in this channel, and yours must wait for its end. "
            "In a thread, a delve need wait for no one."
        )
    return take_step(ctx, party, lambda draft: crawl.choose(draft, choice))


def resume(ctx: Context, party_id: int, fight_id: int = 0) -> Scene | Stale | Encounter:
    """Shows where the delve stands, going on from any fight that has ended. A button names its fight."""
    party = own_party(ctx, party_id)
    if fight_id not in (0, fight_id_of(party)):
        return Stale(party.id)
    if not fight_id_of(party):
        return take_step(ctx, party, lambda _: None, steps=0)
    encounter = encounters.by_id(ctx.tx, fight_id_of(party))
    if encounter and not encounter.fight.ended:
        return encounter
    return go_on_from(ctx, party, encounter)


def go_on_from(ctx: Context, party: Party, encounter: Encounter | None) -> Scene:
    """Settles a fight that has ended, or that is no longer kept."""
    return take_step(
        ctx, party, partial(meetings.after_the_fight, ended=encounter.fight if encounter else None)
    )


def take_step(ctx: Context, party: Party, move: PartyMove, steps: int = 1) -> Scene:
    """A delve that ends takes its party and its companions with it."""
    outlook = None

    def step(draft: PartyDraft) -> None:
        nonlocal outlook
        meeting = draft.state.delve and crawl_of(draft).meeting
        move(draft)
        if draft.state.delve:
            draft.set_delve(step=draft.delve.step + steps)
            surface.end_if_lost(draft, meeting.who if meeting else "a trap")
        outlook = crawl.outlook(draft) if draft.state.delve else None

    applied = move_party(ctx, party, step, "A solo delve")
    party = applied.party or party
    if not (delve := party.state.delve):
        parties.disband(ctx.tx, party)
    elif delve.crawl and (meeting := delve.crawl.meeting) and meeting.is_joined:
        played = fights.begin(ctx, party, delve, meeting)
        move_party(ctx, party, lambda draft: set_crawl(draft, fight_id=played.encounter.id), "A fight")
        return Scene(applied, played=played)
    return Scene(replace(applied, party=party), outlook)
