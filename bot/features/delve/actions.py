"""/delve, and the buttons of its card."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.bestiary import actions as bestiary
from bot.features.channel import game_of_party, settings_here, system_here
from bot.features.fight.actions import lifecycle
from bot.features.fight.actions.moves import Played
from bot.features.lineups import actions as lineups
from bot.features.party.actions import membership
from bot.features.party.actions.moves import Applied, move_party
from bot.features.private_results import actions as private_results
from bot.features.private_results.actions import PrivateResult
from bot.features.solo.actions import gathering
from bot.features.solo.actions.gathering import Abandoned
from bot.features.solo.actions.steps import Scene, Stale, resume
from bot.store import encounters, parties, sheets
from bot.store.encounters import Encounter
from bot.store.lineups import of_gm as lineups_of_gm
from bot.store.parties import Party
from rules.bestiary import Monster
from rules.encounter.state import Fight
from rules.encounter.surprise import USUAL_CHANCE, roll_surprise
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import SURPRISE
from rules.lineups import Squad
from rules.names import tag_of
from rules.party import clock
from rules.party.draft import PartyDraft, PartyMove
from rules.party.loot import purse_text
from rules.party.state import Delve
from rules.party.wandering import roll_feet, roll_monster_level
from rules.solo.rooms import as_told_to_a_gm, deal_room

MAX_LEVEL = 999
STALE = "That card is from an earlier turn. Use the newest, or /delve start shows it again."
REST, DOWN, UP = "Rest", "Down a level", "Up a level"


class Tap(Struct, frozen=True):
    """What a card's button was made for."""

    party_id: int
    step: int


class FightMenu(Struct, frozen=True):
    tap: Tap
    lineups: list[str]


def start(
    ctx: Context, level: int | None, system: str | None, every: int | None, party_id: int = 0
) -> Applied:
    """On a delve that is under way, it shows the card again, with any new level or rate of wanderers."""
    party = (
        membership.party_by_id(ctx, party_id)
        if party_id
        else membership.their_party(ctx) or membership.found(ctx)
    )
    if party.state.delve and (level, system, every) == (None, None, None):
        return card(ctx, party.id)
    membership.led_party_by_id(ctx, party.id)
    if delve := party.state.delve:
        if system not in (None, delve.system):
            raise Refusal(f"This delve is for {GAMES[delve.system].title}. /delve end ends it.")
        changes = {"level": level or delve.level, "every": delve.every if every is None else every}
        return _step(ctx, party, lambda draft: draft.set_delve(**changes), "A change to the delve")
    system = system or game_of_party(ctx, party) or system_here(ctx)
    fought = parties.last_ended_fight(ctx.tx, party)
    delve = Delve(system, level or 1, 1 if every is None else every, fought)
    return move_party(ctx, party, partial(clock.begin, delve=delve), "The start of the delve")


def start_or_resume(
    ctx: Context, level: int | None, system: str | None, every: int | None
) -> Applied | Scene | Stale | Encounter:
    """With no options, one who is on a solo delve here, and leads no other, is shown that."""
    if (level, system, every) == (None, None, None) and (solo := _solo_delve(ctx)):
        return resume(ctx, solo.id)
    return start(ctx, level, system, every)


def card(ctx: Context, party_id: int) -> Applied:
    """Any fight that has ended since takes its turn first."""
    party = membership.party_by_id(ctx, party_id)
    if not (delve := party.state.delve):
        raise Refusal("The delve is over. /party show shows the party.")
    if parties.fights_since(ctx.tx, party, delve.last_fight) and membership.their_party(ctx) == party:
        return _step(ctx, party, lambda _: None, "The fight's turn")
    return move_party(ctx, party, lambda _: None, "")


def end_theirs(ctx: Context) -> Applied | Abandoned:
    """Ends the delve that the caller is GM of here, or else gives up their solo one."""
    if solo := _solo_delve(ctx, anywhere=True):
        return gathering.abandon(ctx, solo)
    return end(ctx)


def _solo_delve(ctx: Context, anywhere: bool = False) -> Party | None:
    """Gives the caller's, unless they are GM of a delve here."""
    is_leading = (party := parties.led(ctx)) and party.state.delve
    return None if is_leading else gathering.their_delve(ctx, anywhere)


def end(ctx: Context, tap: Tap | None = None) -> Applied:
    party = _tapped(ctx, tap) if tap else membership.led_party(ctx)
    return _step(ctx, party, clock.end, "The end of the delve")


def take_turn(ctx: Context, tap: Tap, what: str) -> Applied:
    """Does one of the GM's things. All but listening and forcing a door take a turn."""
    party = _tapped(ctx, tap)

    def move(draft: PartyDraft) -> None:
        clock.first_light(draft)
        if what in clock.TRIES:
            clock.try_in_6(draft, what)
        if what in (DOWN, UP):
            if not 1 <= (level := draft.delve.level + (1 if what == DOWN else -1)) <= MAX_LEVEL:
                raise Refusal("There is no level that way. End the delve to leave the dungeon.")
            draft.set_delve(level=level)
        if what in _TOLD:
            draft.tell(*_TOLD[what])
        if what not in ("Listen", "Force a door"):
            clock.pass_turn(draft, rests=what == REST)
            clock.check_for_wanderers(draft, partial(bestiary.any_of_level, ctx, draft.delve.system))

    return _step(ctx, party, move, what)


_TOLD = {
    "Search": ("🔍", "The party searches."),
    "Listen": ("👂", "The party listens."),
    REST: ("⛺", "The party rests."),
    DOWN: ("⬇️", "The party goes down a level."),
    UP: ("⬆️", "The party goes up a level."),
}


def light(ctx: Context, tap: Tap) -> Applied:
    """Any member may. It takes no step, so the GM's button for a wanderer still works."""
    party, own = _tapped(ctx, tap, by_gm=False), [sheet.id for sheet in sheets.owned_by(ctx)]
    if ctx.user_id not in party.gm_ids and {*own}.isdisjoint(party.member_ids):
        raise Refusal("Only the party can do that. Join it with /party join.")
    return _step(ctx, party, partial(clock.light, first_choice=own), "Light", steps=0)


def treasure(ctx: Context, tap: Tap) -> PrivateResult:
    delve = _tapped(ctx, tap).state.under_way
    hoard = GAMES[delve.system].hoard(delve.level, settings_here(ctx).rules, ctx.dice)
    return private_results.keep(
        ctx, f"💰 A hoard on level {delve.level}: **{purse_text(hoard)}**", loot=hoard
    )


def fight(ctx: Context, tap: Tap) -> Played | FightMenu:
    """With this turn's wanderers, if any have come. Otherwise it asks whom."""
    delve = (party := _tapped(ctx, tap)).state.under_way
    if not (wanderer := delve.wanderer):
        return fight_menu(ctx, tap)
    monster = bestiary.find_monster(ctx, delve.system, wanderer.name)
    return _fight(ctx, party, [(Squad(wanderer.count, monster.name), monster)], wanderer.feet)


def fight_menu(ctx: Context, tap: Tap) -> FightMenu:
    system = _tapped(ctx, tap).state.under_way.system
    return FightMenu(tap, [name for name, lineup in lineups_of_gm(ctx).items() if lineup.system == system])


def fight_these(ctx: Context, tap: Tap, monsters: str) -> Played:
    party = _tapped(ctx, tap)
    return _fight(ctx, party, lineups.read_monsters(ctx, party.state.under_way.system, monsters))


def fight_prepared(ctx: Context, tap: Tap, tag: int) -> Played:
    party = _tapped(ctx, tap)
    if not (lineup := next((each for name, each in lineups_of_gm(ctx).items() if tag_of(name) == tag), None)):
        raise Refusal("That line-up has been discarded. Tap Fight again.")
    return _fight(ctx, party, lineups.monsters_of(ctx, lineup))


def roll_foes(ctx: Context, tap: Tap) -> Applied:
    """Rolls wanderers with no check, for the GM to see before the fight."""
    return _unseen(ctx, _tapped(ctx, tap), partial(_meet, ctx=ctx, how="Wandering"))


def deal(ctx: Context, tap: Tap) -> Applied:
    """Deals the GM a room from the solo tables. What a trap or a trick does is theirs to apply."""

    def move(draft: PartyDraft) -> None:
        room, tell = deal_room(draft.dice), partial(draft.tell, is_secret=True)
        draft.set_delve(wanderer=None)
        tell("🚪", room.text)
        if room.feature:
            tell("⚠️" if room.feature.trap else "", as_told_to_a_gm(room.feature, draft.dice))
        else:
            _meet(draft, ctx, "Here")
        if room.hint:
            tell("🔍", room.hint)
        whose = "hidden" if room.feature else "guarded"
        tell(
            "💰",
            f"There is {whose} treasure: Treasure, in your menu." if room.has_treasure else "No treasure.",
        )

    return _unseen(ctx, _tapped(ctx, tap), move)


def _meet(draft: PartyDraft, ctx: Context, how: str) -> None:
    level = roll_monster_level(draft.delve.level, draft.dice)
    clock.meet(draft, level, bestiary.any_of_level(ctx, draft.delve.system, level), how)


def _unseen(ctx: Context, party: Party, move: PartyMove) -> Applied:
    """A move that players are not told of leaves their card as it is."""
    return move_party(ctx, party, move, "A roll of the GM's")


def _fight(ctx: Context, party: Party, monsters: list[tuple[Squad, Monster]], feet: int = 0) -> Played:
    delve, rules = party.state.under_way, settings_here(ctx).rules
    if any(monster.system != delve.system for _, monster in monsters):
        raise Refusal(STALE)
    if parties.fights_since(ctx.tx, party, delve.last_fight):
        raise Refusal("The last fight's turn has yet to pass. Tap Go on under it, or /delve start.")
    if not delve.light:
        delve = (party := move_party(ctx, party, clock.first_light, "Light").party or party).state.under_way
    party = replace(
        party, state=replace(party.state, delve=replace(delve, step=delve.step + 1, wanderer=None))
    )
    parties.save(ctx.tx, party)
    surprise = partial(
        roll_surprise,
        party_chance=USUAL_CHANCE,
        monsters_chance=USUAL_CHANCE,
        edition=SURPRISE.of(rules),
        apart=feet or roll_feet(ctx.dice),
    )
    return lifecycle.begin(
        ctx, Fight("Encounter", delve.system, (ctx.user_id,), rules), monsters, party, True, surprise
    )


def _tapped(ctx: Context, tap: Tap, by_gm: bool = True) -> Party:
    party = (membership.led_party_by_id if by_gm else membership.party_by_id)(ctx, tap.party_id)
    if party.state.under_way.step != tap.step:
        raise Refusal(STALE)
    return party


def _step(ctx: Context, party: Party, move: PartyMove, cause: str, steps: int = 1) -> Applied:
    """Makes a move that takes the card on. Time stands still while the party fights."""
    delve, encounter = party.state.under_way, encounters.live(ctx.tx, ctx.channel_id)
    if membership.is_fighting(ctx, party) or (encounter and encounter.fight.delve_of == party.id):
        raise Refusal("The party is in a fight, which takes a turn. End that first.")
    fights = parties.fights_since(ctx.tx, party, delve.last_fight)

    def step(draft: PartyDraft) -> None:
        draft.set_delve(step=delve.step + steps)
        clock.pass_fights(draft, fights)
        move(draft)

    return move_party(ctx, party, step, cause)
