"""A fight's start and end, and who runs it."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import game_of_party, has_authority, settings_here
from bot.features.fight.actions.access import check_has_a_gm, gm_encounter, live_encounter, solo_encounter
from bot.features.fight.actions.joining import bringing
from bot.features.fight.actions.moves import Played, fight_dice, make_move
from bot.features.lineups import actions as lineups
from bot.store import encounters, parties, sheets
from bot.store.parties import Party
from rules.bestiary import Monster
from rules.encounter.draft import Draft
from rules.encounter.ending import end_fight
from rules.encounter.events import Began, GmsChanged
from rules.encounter.game import SILVER_IN_GOLD
from rules.encounter.play import Move
from rules.encounter.solo import retreat
from rules.encounter.state import Fight
from rules.encounter.surprise import roll_surprise
from rules.errors import Refusal, quoted
from rules.games.registry import GAMES
from rules.house import SURPRISE, Edition
from rules.lineups import Squad, add_squad
from rules.names import tidy_name

MAX_GMS = 10


def start(
    ctx: Context,
    name: str | None,
    system: str | None,
    initiative: Edition | None,
    prepared: str | None,
    with_party: bool = False,
) -> Played:
    settings = settings_here(ctx)
    lineup = lineups.find_lineup(ctx, prepared) if prepared else None
    party = parties.led(ctx)
    if with_party and not party:
        raise Refusal(parties.NONE_LED)
    theirs = game_of_party(ctx, party) if party and (with_party or party.state.delve) else None
    game = GAMES[system or (lineup.system if lineup else theirs or settings.system)]
    if lineup and lineup.system != game.key:
        raise Refusal(
            f"{quoted(lineup.name)} is prepared for {GAMES[lineup.system].title}, not {game.title}."
        )
    rules = {**settings.rules, "initiative": initiative} if initiative else settings.rules
    if initiative and all(rule.name != "initiative" for rule in game.house_rules):
        when = "each round" if game.initiative(rules).every_round else "once"
        raise Refusal(f"In {game.title} everyone rolls initiative {when}. Leave out initiative.")
    fight = Fight(
        tidy_name(name or (lineup.name if lineup else "Encounter")), game.key, (ctx.user_id,), rules
    )
    return begin(ctx, fight, lineups.monsters_of(ctx, lineup) if lineup else [], party, with_party)


def begin(
    ctx: Context,
    fight: Fight,
    monsters: Sequence[tuple[Squad, Monster]],
    party: Party | None,
    with_party: bool,
    then: Move | None = None,
) -> Played:
    """Makes the fight. `party` is the one that its GM leads here, and `then` follows the entrances."""
    if running := encounters.live(ctx.tx, ctx.channel_id):
        who = "Its players, or the GM role," if running.fight.is_solo else "Its GM"
        raise Refusal(
            f"A fight is already running in this channel: {quoted(running.fight.name)}. "
            f"{who} can /encounter end it, or you can start yours in a thread."
        )
    if party:
        gm_ids = tuple(dict.fromkeys((*fight.gm_ids, *party.gm_ids * with_party)))
        fight = replace(
            fight,
            gm_ids=gm_ids,
            party_waits=bool(party.member_ids),
            delve_of=party.id * bool(party.state.delve),
        )
    encounter = encounters.create(ctx.tx, ctx.guild_id, ctx.channel_id, fight, ctx.parent_id)
    bring, left_out = bringing(ctx, encounter, party, 1) if party and with_party else (None, [])

    def set_up(draft: Draft) -> None:
        draft.events.append(Began())
        if bring:
            bring(draft)
        for squad, monster in monsters:
            add_squad(draft, squad, monster, monster.creature(len(draft.combatants) + 1))
        if then:
            then(draft)

    return replace(make_move(ctx, encounter, set_up, undoable=False), left_out=left_out)


def surprise(ctx: Context, party: int, monsters: int, rule: Edition | None, rolled: str | None) -> Played:
    encounter = gm_encounter(ctx)
    edition = rule or SURPRISE.of(encounter.fight.rules)
    move = partial(roll_surprise, party_chance=party, monsters_chance=monsters, edition=edition)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))


def end(ctx: Context, silver: int = 0, gold: int = 0, shares: str = "") -> Played:
    if live_encounter(ctx).fight.is_solo:
        return make_move(ctx, solo_encounter(ctx, has_authority(ctx)), retreat, winds_up=True)
    encounter = gm_encounter(ctx)
    character_ids = [c.character_id for c in encounter.fight.combatants.values() if c.character_id]
    xp_before = {id_: sheet.xp for id_, sheet in sheets.by_ids(ctx.tx, character_ids).items()}
    removed = encounters.absent(ctx.tx, encounter.id, brief=True)
    loot_xp = GAMES[encounter.fight.system].loot_xp(silver + gold * SILVER_IN_GOLD, encounter.fight.rules)
    move = partial(end_fight, removed=removed.values(), loot_xp=loot_xp, shares=shares, xp_before=xp_before)
    played = make_move(ctx, encounter, move)
    return replace(played, cast={**removed, **played.cast})


def change_gms(ctx: Context, member_id: int, remove: bool) -> Played | Party:
    """Changes the fight's GMs, and so its party's. Between fights, it changes the party's."""
    if not encounters.live(ctx.tx, ctx.channel_id) and (here := parties.here(ctx)):
        party = min(here, key=lambda each: ctx.user_id not in each.gm_ids)
        party = replace(party, gm_ids=_new_gms(ctx, party.gm_ids, member_id, remove, "party"))
        parties.save(ctx.tx, party)
        return party
    encounter = live_encounter(ctx)
    check_has_a_gm(encounter.fight)
    took_over = ctx.user_id not in encounter.fight.gm_ids
    gm_ids = _new_gms(ctx, encounter.fight.gm_ids, member_id, remove, "fight")

    def change(draft: Draft) -> None:
        draft.set(gm_ids=gm_ids)
        draft.events.append(GmsChanged(member_id, took_over, remove))

    return make_move(ctx, encounter, change, winds_up=took_over)


def _new_gms(ctx: Context, gm_ids: tuple[int, ...], member_id: int, remove: bool, of: str) -> tuple[int, ...]:
    if ctx.user_id not in gm_ids:
        if remove or (gm_ids and not has_authority(ctx)):
            raise Refusal(
                f"Only this {of}'s GM can change its GMs. Manage Server or the GM role can take it over."
            )
        return (member_id,)
    if remove:
        if member_id not in gm_ids or len(gm_ids) == 1:
            raise Refusal("That member is not a co-GM, or is the only GM. Add another GM first.")
        return tuple(gm_id for gm_id in gm_ids if gm_id != member_id)
    if member_id in gm_ids:
        raise Refusal(f"That member is already a GM of this {of}.")
    if len(gm_ids) >= MAX_GMS:
        raise Refusal(f"A {of} can have {MAX_GMS} GMs. Remove one first.")
    return (*gm_ids, member_id)
