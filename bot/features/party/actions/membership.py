"""Which party a caller means, and joining it, leaving it, hiring for it and ordering it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.bestiary.actions import find_monster
from bot.features.channel import game_of_party, settings_here
from bot.features.sheets.actions.characters import by_name, check_not_delving_solo, listed_sheets, own_sheet
from bot.store import parties, sheets
from bot.store.parties import Party
from bot.store.sheets import Sheet
from rules.bestiary import read_monster
from rules.encounter.ending import read_share
from rules.encounter.state import MAX_COMBATANTS, Combatant
from rules.errors import Refusal, quoted
from rules.games.registry import GAMES
from rules.house import HouseRules
from rules.names import find, find_whole, name_key, tidy_name
from rules.stat_lines import check_no_doubt, game_of, is_stat_line

MAX_RETAINERS = 20
NO_PARTY = "There is no party here yet. Its GM founds one with /party show."
DISBANDED = "The party, which had no members, is no more."
USUAL_SHARE = "1/2"


class Roster(Struct, frozen=True):
    """A party as it stands, and what has just happened to it."""

    party: Party
    members: Sequence[Sheet]
    rules: HouseRules
    news: str = ""
    gone: Sheet | None = None
    is_anothers: bool = False  # The caller has no part in it.


def roster_of(ctx: Context, party: Party, news: str = "") -> Roster:
    return Roster(party, parties.members(ctx.tx, party), settings_here(ctx).rules, news)


def their_party(ctx: Context) -> Party | None:
    """The one here that the caller leads, or else that they play in."""
    if led := parties.led(ctx):
        return led
    here = parties.here(ctx)
    own = {sheet.id for sheet in sheets.owned_by(ctx)} if here else set()
    return next((party for party in here if own & {*party.member_ids}), None)


def led_party(ctx: Context) -> Party:
    if not (party := their_party(ctx)):
        raise Refusal(parties.NONE_LED)
    return led_party_by_id(ctx, party.id)


def party_by_id(ctx: Context, party_id: int) -> Party:
    if not (party := next((each for each in parties.here(ctx) if each.id == party_id), None)):
        raise Refusal("That party is no more. /party show shows any that is here.")
    return party


def led_party_by_id(ctx: Context, party_id: int) -> Party:
    if ctx.user_id not in (party := party_by_id(ctx, party_id)).gm_ids:
        raise Refusal("Only the party's GM can do that.")
    return party


def is_fighting(ctx: Context, party: Party) -> bool:
    running = parties.running_fights(ctx.tx, ctx.guild_id, ctx.channel_id, party.member_ids, False)
    return any(fight.is_its_partys for fight in running)


def show(ctx: Context) -> Roster | list[Party]:
    """Gives the caller's party or the only one here, or else all that there are to choose from."""
    those = [party] if (party := their_party(ctx)) else parties.here(ctx)
    return replace(roster_of(ctx, those[0]), is_anothers=not party) if len(those) == 1 else those


def found(ctx: Context) -> Party:
    """Gives the party that the caller leads here, which is new if they led none."""
    return parties.led(ctx) or parties.found(ctx, ctx.parent_id or ctx.channel_id, [ctx.user_id])


def join(ctx: Context, character: str | int | None, party_id: int = 0) -> Roster | list[Party]:
    """With no party named, and several that it could be, it gives those."""
    sheet = _own(ctx, character)
    shown = roster_of(ctx, party_by_id(ctx, party_id)) if party_id else show(ctx)
    if not isinstance(shown, Roster):
        if not shown:
            raise Refusal(NO_PARTY)
        return shown
    party = shown.party
    if sheet.id in party.state.absent:
        party = replace(
            party, state=replace(party.state, absent=tuple(i for i in party.state.absent if i != sheet.id))
        )
        parties.save(ctx.tx, party)
        return roster_of(
            ctx,
            party,
            f"{sheet.name}'s player is back." + " Join takes over in the fight." * bool(sheet.encounter_id),
        )
    if sheet.id in party.member_ids:
        raise Refusal(f"{sheet.name} is in this party already. To bring another, name it in /party join.")
    if party.state.delve and sheet.system != party.state.delve.system:
        game = GAMES[party.state.delve.system]
        raise Refusal(
            f"This party's delve is for {game.title}, and {sheet.name} is not. /sheet roll makes one who is."
        )
    check_not_delving_solo(ctx.tx, sheet)
    _check_room(party)
    return roster_of(ctx, parties.join(ctx.tx, party, sheet.id), f"{sheet.name} joins the party.")


def leave(ctx: Context, character: str | None) -> Roster:
    """A GM can send away any member. A retainer who goes is gone for good, and so is an empty party."""
    if not (party := their_party(ctx)):
        raise Refusal("You have no character in a party here.")
    is_gm, members = ctx.user_id in party.gm_ids, parties.members(ctx.tx, party)
    if is_gm and not members and not party.state.purse.has_money and not party.state.purse.items:
        parties.disband(ctx.tx, party)
        return Roster(replace(party, gm_ids=()), (), {}, DISBANDED)
    named = by_name(
        s for s in members if (is_gm and character) or (s.owner_id == ctx.user_id and not s.retainer_of)
    )
    if character is None and len(named) != 1:
        raise Refusal("Say who leaves: give character.")
    sheet = find(character, named, "one of this party") if character else next(iter(named.values()))
    if sheet.encounter_id and (sheet.retainer_of or is_fighting(ctx, party)):
        raise Refusal(f"{sheet.name} is in a fight. Use /encounter leave, or wait for its end.")
    party = take_out(ctx, party, sheet)
    if sheet.retainer_of:
        sheets.remove(ctx.tx, find_whole(character or "", named, "one of this party"))
    return replace(
        roster_of(ctx, party, f"{sheet.name} leaves the party."), gone=sheet if sheet.retainer_of else None
    )


def take_out(ctx: Context, party: Party, sheet: Sheet) -> Party:
    parties.leave(ctx.tx, [party], sheet.id)
    return replace(party, member_ids=tuple(id_ for id_ in party.member_ids if id_ != sheet.id))


def hire(ctx: Context, name: str, stats: str, player_id: int | None, share: str | None) -> Roster:
    """`stats` is a stat line, or the name of one in the bestiary."""
    party = led_party(ctx)
    system = game_of_party(ctx, party) or settings_here(ctx).system
    if is_stat_line(stats):
        check_no_doubt(stats, system)
        monster = read_monster(name, stats, None, game_of(stats, system))
    else:
        monster = replace(find_monster(ctx, system, stats), name=tidy_name(name))
    if (part := read_share(share or USUAL_SHARE)) is None or part > 1:
        raise Refusal(f"I could not read the share {quoted(share or '')}. Type a part, such as 1/2, or 0.")
    sheet = new_retainer(ctx, party, monster.creature(side="party"), str(part), player_id)
    return roster_of(ctx, parties.join(ctx.tx, party, sheet.id), f"{sheet.name} is hired.")


def new_retainer(
    ctx: Context, party: Party, model: Combatant, share: str, player_id: int | None, gear: str = ""
) -> Sheet:
    members, game = parties.members(ctx.tx, party), GAMES[model.system]
    _check_room(party)
    if sum(bool(sheet.retainer_of) for sheet in members) >= MAX_RETAINERS:
        raise Refusal(f"A party can have {MAX_RETAINERS} retainers. /party leave sends one away.")
    if any(name_key(sheet.name) == name_key(model.name) for sheet in members):
        raise Refusal(f"The party has one called {model.name} already. Pick another name.")
    creature = game.amend(
        replace(model, health=game.fresh_health(model.stats, ctx.dice), share=share, xp=0), None, None, None
    )
    creature = replace(creature, stats=game.reader.with_rolls(creature.stats, creature.health))
    sheet = Sheet(
        0, ctx.guild_id, ctx.user_id, creature, load=gear, retainer_of=party.id, player_id=player_id
    )
    return sheets.create(ctx.tx, sheet)


def order(ctx: Context, names: str) -> Roster:
    """Any member may set it. Those who are not named follow, and `none` gives it up."""
    if not (party := their_party(ctx)):
        raise Refusal("You have no party here. /party show shows any that there is.")
    named = by_name(members := parties.members(ctx.tx, party))
    if name_key(names) == "none" and "none" not in map(name_key, named):
        party, news = replace(party, state=replace(party.state, order=())), "There is no marching order now."
    else:
        ids = tuple(
            dict.fromkeys(
                s.id for s in (*listed_sheets(names, named, members, "one of this party"), *members)
            )
        )
        party, news = (
            replace(party, state=replace(party.state, order=ids), member_ids=ids),
            "The marching order is set.",
        )
    parties.save(ctx.tx, party)
    return roster_of(ctx, party, news)


def mark_absent(ctx: Context, party_id: int, ids: Sequence[int]) -> Roster:
    party = led_party_by_id(ctx, party_id)
    parties.save(ctx.tx, party := replace(party, state=replace(party.state, absent=tuple(ids))))
    return roster_of(
        ctx,
        party,
        "That is from the next fight. In this one, use /encounter edit auto." * is_fighting(ctx, party),
    )


def member_names(ctx: Context) -> list[str]:
    return list(by_name(parties.members(ctx.tx, party))) if (party := their_party(ctx)) else []


def _own(ctx: Context, character: str | int | None) -> Sheet:
    if not isinstance(character, int):
        return own_sheet(ctx, character)
    if not (sheet := next((each for each in sheets.owned_by(ctx) if each.id == character), None)):
        raise Refusal("That character is not yours. Roll your own with /sheet roll, or use /party join.")
    return sheet


def _check_room(party: Party) -> None:
    if len(party.member_ids) >= MAX_COMBATANTS:
        raise Refusal(
            f"A party can have {MAX_COMBATANTS} members. Its GM can send some away with /party leave."
        )
