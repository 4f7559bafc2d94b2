"""A solo delve's fights: starting one, and the two things that any of its players can do for all."""

from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import settings_here
from bot.features.fight.actions import lifecycle
from bot.features.fight.actions.access import live_encounter, solo_encounter
from bot.features.fight.actions.moves import Played, make_move
from bot.store import parties
from bot.store.parties import Party
from rules.encounter import solo
from rules.encounter.draft import Draft
from rules.encounter.effects import add_effect
from rules.encounter.rounds import start_round
from rules.encounter.state import Effect, Fight
from rules.encounter.surprise import apply_surprise
from rules.encounter.tactics import play_turn
from rules.house import AUTO_MONSTERS, AUTO_ROUNDS, OPEN_NUMBERS, PLAYERS_TYPE_FACES
from rules.lineups import Squad
from rules.party.clock import TURNS_BETWEEN_RESTS
from rules.party.state import Delve, Meeting
from rules.solo.meetings import monster_of

WEARY = Effect("weary", attack=-1)
_WITH_NO_GM = {
    AUTO_MONSTERS.name: True,
    AUTO_ROUNDS.name: True,
    OPEN_NUMBERS.name: False,
    PLAYERS_TYPE_FACES.name: False,
}


def is_in(ctx: Context, party: Party) -> bool:
    """Says whether the caller has a character in it, living or dead."""
    return any(sheet.creature.owner_id == ctx.user_id for sheet in parties.members(ctx.tx, party))


def begin(ctx: Context, party: Party, delve: Delve, meeting: Meeting) -> Played:
    """It takes two moves, since the sheets must be held before play can run on to the end."""
    fight = Fight("The fight", delve.system, (), {**settings_here(ctx).rules, **_WITH_NO_GM}, is_solo=True)
    monsters = [(Squad(meeting.count, meeting.name), monster_of(delve.system, meeting))]
    set_up = lifecycle.begin(ctx, fight, monsters, party, with_party=True)

    def open_fight(draft: Draft) -> None:
        apply_surprise(draft, meeting.surprise)
        if not meeting.surprise.surprised:
            draft.events.pop()  # The card has told all that there is to it.
        if delve.since_rest > TURNS_BETWEEN_RESTS:
            add_effect(draft, draft.fight.standing("party"), WEARY)
        start_round(draft)

    return replace(make_move(ctx, set_up.encounter, open_fight, undoable=False), left_out=())


def retreat(ctx: Context) -> Played:
    return make_move(ctx, solo_encounter(ctx), solo.retreat)


def play_on(ctx: Context) -> Played:
    """Plays whoever is awaited, as Auto would, so that no absent player can hold up the rest."""

    def move(draft: Draft) -> None:
        if not (awaited := draft.fight.awaited()):
            start_round(draft)
        for combatant in awaited:
            play_turn(draft, combatant.id, None)

    party = parties.by_id(ctx.tx, live_encounter(ctx).fight.delve_of)
    return make_move(ctx, solo_encounter(ctx, has_authority=bool(party and is_in(ctx, party))), move)
