"""Characters entering a fight, one by one or as a party, and leaving it."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.access import gm_encounter, live_encounter, walk_ins
from bot.features.fight.actions.moves import Played, fight_dice, make_move
from bot.features.sheets.actions.characters import RAISING, check_not_delving_solo, own_sheet
from bot.store import encounters, parties, sheets
from bot.store.encounters import Encounter
from bot.store.parties import Party
from bot.store.sheets import Sheet
from rules.encounter import effects, roster
from rules.encounter.draft import Draft
from rules.encounter.play import Move
from rules.encounter.state import Combatant, Effect
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import name_key
from rules.party import clock
from rules.party.state import PartyState
from rules.powers.conditions import BLIND


class Departed(Struct, frozen=True):
    name: str
    place: str


def join(ctx: Context, character: str | None = None, rolled: str | None = None) -> Played:
    encounter = live_encounter(ctx)
    game = GAMES[encounter.fight.system]
    if encounter.fight.is_solo:
        raise Refusal("This fight is a solo delve's. Tap Join on the card that follows it.")
    if game.walk_in_with and all(sheet.system != game.key for sheet in sheets.owned_by(ctx)):
        raise Refusal(f"You have no sheet for {game.title}, and need none. Join with {game.walk_in_with}.")
    sheet = own_sheet(ctx, character)
    if absent := [
        c for c in encounter.fight.combatants.values() if c.character_id == sheet.id and c.stood_in_for
    ]:
        return make_move(
            ctx, encounter, partial(roster.edit, combatants=absent, change=roster.Edit(auto=False))
        )
    if reason := _cannot_join(encounter, sheet):
        raise Refusal(reason)
    check_not_delving_solo(ctx.tx, sheet)
    party = next((party for party in parties.here(ctx) if sheet.id in party.member_ids), None)
    combatant = replace(
        as_entering(ctx, encounter, party, [sheet])[0], id=encounter.next_id, stood_in_for=False
    )
    move = partial(roster.enter, combatant=combatant)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))


def bring_party(ctx: Context) -> Played:
    encounter = gm_encounter(ctx)
    if not (party := parties.led(ctx)):
        raise Refusal(parties.NONE_LED)
    move, left_out = bringing(ctx, encounter, party, encounter.next_id)
    return replace(make_move(ctx, encounter, move), left_out=left_out)


def bringing(ctx: Context, encounter: Encounter, party: Party, first_id: int) -> tuple[Move, list[str]]:
    """Gives the move that brings in all its members who can come, and why any other living one cannot."""
    members = [sheet for sheet in parties.members(ctx.tx, party) if sheet.encounter_id != encounter.id]
    reasons = {sheet.id: _cannot_join(encounter, sheet) for sheet in members}
    coming = as_entering(ctx, encounter, party, [sheet for sheet in members if not reasons[sheet.id]])
    left_out = [
        reasons[sheet.id] for sheet in members if reasons[sheet.id] and sheet.creature.state != "dead"
    ]
    if not coming:
        raise Refusal(
            " ".join(left_out[:3])
            or "No one in the party is left to bring. Players join it with /party join."
        )
    if any(effects.has_effect(c, BLIND) for c in coming) and party.state.delve:
        left_out.append("Those with no light are blind. /encounter effect, with rounds: 0, ends that.")

    def bring(draft: Draft) -> None:
        draft.set(party_waits=False)
        for id_, combatant in enumerate(coming, max(first_id, max(draft.combatants, default=0) + 1)):
            roster.enter(draft, replace(combatant, id=id_))

    return bring, left_out


def as_entering(
    ctx: Context, encounter: Encounter, party: Party | None, those: list[Sheet]
) -> list[Combatant]:
    """Each has its place in the marching order, and is blind if it needs a light that the party lacks."""
    state, is_dark = party.state if party else PartyState(), False
    if party and state.delve:
        members = parties.members(ctx.tx, party)
        gear = {sheet.id: sheet.load for sheet in members}
        is_dark = clock.is_dark(
            state.delve, [sheet.creature for sheet in members], gear, encounter.fight.rules
        )
    entering, fight = [], encounter.fight
    for sheet in those:
        place = state.order.index(sheet.id) if sheet.id in state.order else None
        combatant = replace(sheet.creature, place=place, stood_in_for=sheet.id in state.absent)
        if is_dark and not (combatant.stats.sees_in_the_dark or effects.has_effect(combatant, BLIND)):
            combatant = replace(combatant, effects=(*combatant.effects, Effect(BLIND)))
        if encounter.version and (earlier := encounters.as_it_left(ctx.tx, encounter.id, sheet.id)):
            combatant = roster.returning(
                combatant, earlier, fight.round, GAMES[fight.system].initiative(fight.rules).lasts
            )
        entering.append(combatant)
    return entering


def _cannot_join(encounter: Encounter, sheet: Sheet) -> str:
    game = GAMES[encounter.fight.system]
    if sheet.system != game.key:
        return (
            f"{sheet.name} is a character for {GAMES[sheet.system].title}, and this fight is {game.title}. "
            "Pick another with /encounter join, or make one with /sheet roll."
        )
    if sheet.encounter_id == encounter.id:
        return f"{sheet.name} is already in this fight. To bring another, name it in /encounter join."
    if sheet.encounter_id is not None:
        return f"{sheet.name} is in another fight. Use /encounter leave to take them out of it first."
    if sheet.creature.felled:
        way_back = RAISING if sheet.creature.state == "dead" else "See /heal."
        return f"{sheet.name} is {sheet.creature.state}, and cannot fight. {way_back}"
    return ""


def leave(ctx: Context, character: str | None = None) -> Played | Departed:
    """Takes a character out of its fight, wherever that is, and out of this channel's party."""
    here = encounters.newest(ctx.tx, ctx.channel_id)
    sheetless = walk_ins(here.fight, ctx) if here and not here.fight.ended else []
    meant = [c for c in sheetless if character is None or name_key(c.name) == name_key(character)]
    if here and meant:
        return make_move(ctx, here, partial(roster.remove, combatants=meant[:1]), winds_up=True)
    sheet = own_sheet(ctx, character)
    if character is None:
        theirs = sheets.owned_by(ctx)
        joined = {id_ for party in parties.here(ctx) for id_ in party.member_ids}
        in_party = [other for other in theirs if other.id in joined]
        fighting = [other for other in theirs if other.encounter_id is not None]
        in_this_fight = [other for other in fighting if here and other.encounter_id == here.id]
        likeliest = in_this_fight or in_party or fighting or [sheet]
        sheet = sheet if sheet in likeliest else likeliest[0]
    check_not_delving_solo(ctx.tx, sheet)
    was_in_party = parties.leave(ctx.tx, parties.here(ctx), sheet.id)
    fighting_here = here is not None and sheet.encounter_id == here.id
    if was_in_party and not fighting_here:
        return Departed(sheet.name, "this channel's party")
    # A fight in a deleted or closed channel must not hold a character for ever.
    encounter = here if fighting_here else sheet.encounter_id and encounters.by_id(ctx.tx, sheet.encounter_id)
    if not encounter:
        raise Refusal(f"{sheet.name} is in no fight, and in no party in this channel.")
    leaving = [c for c in encounter.fight.combatants.values() if c.character_id == sheet.id]
    played = make_move(ctx, encounter, partial(roster.remove, combatants=leaving), winds_up=True)
    if was_in_party:
        played = replace(played, left_out=[f"{sheet.name} has left the party too. /party join rejoins it."])
    return played if fighting_here else Departed(sheet.name, "their fight in another channel")
