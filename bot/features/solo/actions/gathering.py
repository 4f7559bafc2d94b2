"""Who goes on a solo delve: beginning one, joining it, hiring companions, and giving it up."""

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import chosen_system, rules_here
from bot.features.fight.actions.moves import Played, make_move
from bot.features.party.actions.membership import new_retainer, take_out
from bot.features.party.actions.moves import Applied, move_party
from bot.features.sheets.actions import careers
from bot.features.sheets.actions.careers import Rolled
from bot.features.solo.actions.steps import (
    Scene,
    Stale,
    fight_id_of,
    go_on_from,
    own_party,
    resume,
    solo_party,
    take_step,
)
from bot.store import encounters, parties, sheets
from bot.store.encounters import Encounter
from bot.store.parties import Party
from bot.store.sheets import Sheet
from rules.bestiary import read_monster
from rules.dice.source import any_of
from rules.encounter import solo
from rules.encounter.stats import UnreadStats
from rules.errors import Refusal
from rules.games.registry import DEFAULT_SYSTEM, GAMES
from rules.party.draft import PartyDraft
from rules.party.gear import TORCH, Item, changed, count_of
from rules.party.names import new_name
from rules.skills import read_skills
from rules.solo import surface
from rules.solo.features import DEEPEST_LEVEL
from rules.solo.travel import is_outside

ANY, NEW = 0, -1  # In place of a character's id.
MAX_PLAYERS = 6
SHARE = "1/2"


class NoneFree(Struct, frozen=True):
    """The caller's characters all stay out, so a new one is offered."""

    names: list[str]
    system: str
    party_id: int = 0


class Abandoned(Struct, frozen=True):
    """Who came out, after any retreat that was `played` and what the party's last fight left behind."""

    sheets: list[Sheet]
    played: Played | None = None
    aftermath: Applied | None = None


def their_delve(ctx: Context, anywhere: bool = False) -> Party | None:
    """Gives the solo party that the caller is in: this channel's, or with `anywhere` any in the server."""
    memberships = parties.of_characters(ctx.tx, [sheet.id for sheet in sheets.owned_by(ctx)]).values()
    theirs = [each for joined in memberships for each in joined if not each.gm_ids]
    found = [each for each in theirs if each.channel_id == ctx.channel_id] or theirs * anywhere
    return parties.by_id(ctx.tx, found[0].party_id) if found else None


def start(
    ctx: Context, system: str | None = None, level: int | None = None, sheet_id: int = ANY
) -> Scene | Stale | Encounter | NoneFree:
    """For one who is on a delve here already, it shows that."""
    if not ctx.guild_id:
        raise Refusal("A delve needs a channel in a server.")
    if party := their_delve(ctx):
        return resume(ctx, party.id)
    if (level or 1) > DEEPEST_LEVEL:
        raise Refusal(f"A solo dungeon has {DEEPEST_LEVEL} levels.")
    system = _system(ctx, system)
    if isinstance(found := _adventurer(ctx, system, sheet_id), NoneFree):
        return found
    for deserted in parties.here(ctx, with_solo=True):
        if deserted.is_solo and not _players(ctx, deserted):
            parties.disband(ctx.tx, deserted)
    return _admit(ctx, parties.found(ctx, ctx.channel_id, ()), found, system, level or 1)


def join(ctx: Context, party_id: int, sheet_id: int) -> Scene | NoneFree:
    """At the entrance, a player can also change their character for a new one."""
    party = _between_fights(solo_party(ctx, party_id))
    delve, players = party.state.delve, [s for s in _players(ctx, party) if not surface.is_lost(s.creature)]
    assert delve and delve.crawl
    theirs = [sheet for sheet in players if sheet.owner_id == ctx.user_id]
    if theirs and not (sheet_id == NEW and is_outside(delve)):
        raise Refusal(f"{theirs[0].name} is in this delve already.")
    if (other := their_delve(ctx)) and other.id != party.id:
        raise Refusal("You are on another delve in this channel. Finish it, or use /delve end.")
    if len(players) - len(theirs) >= MAX_PLAYERS:
        raise Refusal(f"A solo delve takes {MAX_PLAYERS} players. /delve start solo: True begins another.")
    if isinstance(found := _adventurer(ctx, delve.system, sheet_id), NoneFree):
        return replace(found, party_id=party.id)
    for sheet in theirs:
        party = take_out(ctx, party, sheet)
    return _admit(ctx, party, found, delve.system, delve.level)


def wanted_companions(party: Party, members: list[Sheet]) -> int:
    """A lone character of the first level is offered them, at the entrance."""
    delve = party.state.delve
    if not (delve and is_outside(delve)) or members[1:] or members[0].creature.stats.class_and_level[1] > 1:
        return 0
    return careers.careers_of(delve.system).companions


def hire(ctx: Context, party_id: int) -> Scene:
    """They march in front, and carry no light of their own."""
    party = own_party(ctx, party_id)
    members = parties.members(ctx.tx, party)
    if not (count := wanted_companions(party, members)):
        raise Refusal("Companions are for a lone character of the first level, at the entrance.")
    game, schools = GAMES[members[0].system], careers.careers_of(members[0].system)
    for _ in range(count):
        scores = [step.total for step in schools.roll_scores(ctx.dice)]
        made = schools.make(schools.callings[0], scores, rules_here(ctx), ctx.dice)
        name = new_name((sheet.name for sheet in members), ctx.dice)
        model = replace(
            read_monster(name, made.stats, 0, game).creature(side="party"), skills=read_skills(made.skills)
        )
        gear = changed(made.gear, Item(TORCH, TORCH, -(count_of(made.gear, TORCH) or 0)))
        members.insert(-1, new_retainer(ctx, party, model, SHARE, None, gear))
        party = parties.join(ctx.tx, party, members[-2].id)
    order = tuple(sheet.id for sheet in members)

    def fall_in(draft: PartyDraft) -> None:
        draft.set(order=order)
        draft.tell("🤝", f"{', '.join(s.name for s in members[:-1])} will go first, for a half share each.")

    return take_step(ctx, replace(party, member_ids=order), fall_in)


def abandon(ctx: Context, party: Party) -> Abandoned:
    """The caller's characters come out as they are, with no loot, once any fight has had its due."""
    played = aftermath = None
    if fight_id := fight_id_of(party):
        if (encounter := encounters.running(ctx.tx, fight_id)) and not encounter.fight.ended:
            if _has_others(ctx, party):
                raise Refusal("The party is in a fight. Tap Flee, or wait for its end.")
            played = make_move(ctx, encounter, solo.retreat, winds_up=True)
        aftermath = go_on_from(ctx, party, encounters.by_id(ctx.tx, fight_id)).applied
        party = aftermath.party or party
    if not party.state.delve:
        return Abandoned([], played, aftermath)
    theirs = [sheet for sheet in _players(ctx, party) if sheet.owner_id == ctx.user_id]
    for sheet in theirs:
        party = take_out(ctx, party, sheet)
    if _has_others(ctx, party):
        move_party(ctx, party, lambda draft: draft.set_delve(step=draft.delve.step + 1), "A departure")
    else:
        parties.disband(ctx.tx, party)
    return Abandoned(theirs, played, aftermath)


def _has_others(ctx: Context, party: Party) -> bool:
    return any(s.owner_id != ctx.user_id and s.creature.state != "dead" for s in _players(ctx, party))


def _system(ctx: Context, system: str | None) -> str:
    """Unless it is given: the channel's game, or else that of the caller's character."""
    if system and not GAMES[system].careers:
        games = " or ".join(game.title for game in GAMES.values() if game.careers)
        raise Refusal(f"A solo delve is for {games}, which have starter monsters. Give that as its system.")
    likely = (system, chosen_system(ctx), *(sheet.system for sheet in sheets.owned_by(ctx)))
    return next((key for key in likely if key and GAMES[key].careers), DEFAULT_SYSTEM)


def _adventurer(ctx: Context, system: str, sheet_id: int) -> Sheet | Rolled | NoneFree:
    """Gives a character of the caller's that is in no party and no fight, or else rolls one."""
    fit = [s for s in sheets.owned_by(ctx) if s.system == system and s.creature.able and sheet_id != NEW]
    memberships = parties.of_characters(ctx.tx, [sheet.id for sheet in fit])
    free = [
        sheet
        for sheet in fit
        if not (sheet.encounter_id or memberships[sheet.id] or isinstance(sheet.creature.stats, UnreadStats))
    ]
    if free:
        return min(free, key=lambda sheet: sheet.id != sheet_id)
    if fit:
        return NoneFree([sheet.name for sheet in fit], system)
    schools = careers.careers_of(system)
    rolling = careers.Rolling(ctx.id, ctx.user_id, system, "", schools.roll_scores(ctx.dice), None)
    return careers.finish(ctx, rolling, any_of(schools.callings, ctx.dice), becomes_active=False)


def _admit(ctx: Context, party: Party, found: Sheet | Rolled, system: str, level: int) -> Scene:
    sheet = found.sheet if isinstance(found, Rolled) else found

    def arrive(draft: PartyDraft) -> None:
        if draft.state.delve:
            draft.tell("📥", f"{sheet.name} joins the party.")
        else:
            surface.set_out(draft, system, level)
        if draft.state.order:
            draft.set(order=(*draft.state.order, sheet.id))
        surface.equip(draft, sheet.creature)

    scene = take_step(ctx, parties.join(ctx.tx, party, sheet.id), arrive)
    return replace(scene, rolled=[found] if isinstance(found, Rolled) else ())


def _between_fights(party: Party) -> Party:
    if fight_id_of(party):
        raise Refusal("The party is in a fight. Join on the card that follows it.")
    return party


def _players(ctx: Context, party: Party) -> list[Sheet]:
    return [sheet for sheet in parties.members(ctx.tx, party) if not sheet.retainer_of]
