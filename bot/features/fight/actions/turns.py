"""Taking turns: attack, pass, flee, and the GM's Next and Auto."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.context import STALE, Context
from bot.features.fight.actions.access import (
    Sight,
    check_has_a_gm,
    controls,
    gm_encounter,
    live_encounter,
    sight_of,
)
from bot.features.fight.actions.moves import Played, fight_dice, make_move, saying
from bot.features.fight.actions.reports import public_entries
from bot.features.rolling.actions.rolls import tally
from bot.store import sheets
from bot.store.encounters import Encounter
from rules.dice.source import CountedDice
from rules.encounter import attacks, morale, rounds, turns
from rules.encounter.naming import find_one
from rules.encounter.play import play_monsters
from rules.encounter.solo import retreat
from rules.encounter.state import Combatant, Order, Side
from rules.encounter.tactics import nearness
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import QUEUE_ATTACKS
from rules.names import find

MAX_TAPS_ON_A_BOARD = 20
NOT_THEIRS = "{} is not yours to act for. Only its player and the GM can."
Pick = str | int  # A typed name, or the number that a button gives a combatant or a weapon.


class TurnMenu(Struct, frozen=True):
    encounter: Encounter
    sight: Sight
    actors: Sequence[Combatant]  # Those that the caller could act for now.
    actor: Combatant
    weapon: int
    early: bool  # The attack would be queued.
    advantage: int = 0

    @property
    def targets(self) -> list[Combatant]:
        return sorted(self.sight.fight.foes_of(self.actor), key=nearness)


def attack(
    ctx: Context,
    target: Pick,
    attacker: Pick | None = None,
    weapon: Pick | None = None,
    distance: str = "",
    bonus: int = 0,
    rolled: str | None = None,
    may_queue: bool = True,
    say: str | None = None,
    or_another: bool = False,
    advantage: tuple[bool, bool] = (False, False),
) -> Played:
    encounter = live_encounter(ctx)
    sight = sight_of(encounter.fight, ctx)
    fight = sight.fight
    foe = picked(encounter, sight, target, [c for c in fight.combatants.values() if c.in_action])
    may_queue = may_queue and QUEUE_ATTACKS.of(fight.rules)
    if attacker is None:
        actor = possible_actors(ctx, sight, may_queue, against=foe)[0]
        if actor.fights_for == foe.fights_for and ctx.stamp:
            is_charmed = ", being charmed" * (actor.fights_for != actor.side)
            raise Refusal(f"{foe.name} is no foe of {actor.name}'s{is_charmed}. Tap another, or More.")
        if actor.fights_for == foe.fights_for and actor.owner_id != ctx.user_id:
            raise Refusal(
                f"{actor.name} is up, and is on {foe.name}'s side. Name the attacker that you mean."
            )
    else:
        actor = own_combatant(encounter, sight, ctx, attacker)
    edge = GAMES[fight.system].advantage(*advantage)
    if bonus > 0 or edge > 0:
        check_has_a_gm(fight)
    order = Order(foe.id, _weapon(actor, weapon), distance, bonus, or_another, edge)
    dice = fight_dice(encounter, ctx, rolled)
    if ctx.stamp and foe.felled:
        raise Refusal(f"{foe.name} is already {foe.state}. Pick another, on the newest message.")
    if not fight.is_up(actor) and (ctx.stamp or not sight.is_gm):
        if not may_queue:
            raise Refusal(not_their_turn(sight, actor))
        if dice.typed:
            raise Refusal("A queued attack is rolled on its turn, so it cannot take typed faces.")
        queue = partial(attacks.queue_attack, attacker_id=actor.id, order=order)
        return make_move(ctx, encounter, saying(say, actor.id, queue))
    counted = CountedDice(dice)
    strike = partial(attacks.attack, attacker_id=actor.id, order=order)
    played = make_move(ctx, encounter, saying(say, actor.id, strike), counted)
    if not (actor.hidden or foe.hidden):
        tally(ctx, counted)
    return played


def attack_from_board(ctx: Context, step: int, foe: int) -> Played:
    """Several may tap one board, but each once: a second tap could act for their next combatant."""
    encounter = live_encounter(ctx)
    since = encounter.step - step
    if since > MAX_TAPS_ON_A_BOARD or (
        since > 0 and any(entry.user_id == ctx.user_id for entry in public_entries(ctx.tx, encounter, since))
    ):
        raise Refusal(STALE)
    return attack(ctx, foe)


def make_standing(ctx: Context, who: int) -> Played:
    encounter = live_encounter(ctx)
    actor = own_combatant(encounter, sight_of(encounter.fight, ctx), ctx, who)
    if not actor.queued:
        raise Refusal(f"{actor.name} has no attack queued now.")
    order = replace(actor.queued, is_standing=True)
    return make_move(ctx, encounter, partial(attacks.queue_attack, attacker_id=actor.id, order=order))


def pass_turn(ctx: Context, combatant: Pick | None = None, say: str | None = None) -> Played | TurnMenu:
    """A button that could mean several combatants asks which, so that a double tap passes no one twice."""
    encounter = live_encounter(ctx)
    sight = sight_of(encounter.fight, ctx)
    fight = sight.fight
    if combatant is None:
        queued = [c for c in fight.combatants.values() if c.queued and c.owner_id == ctx.user_id]
        up = any(controls(sight, ctx, c) for c in fight.awaited())
        actors = queued if queued and not up else possible_actors(ctx, sight, may_queue=False)
        if ctx.stamp and len(actors) > 1:
            return TurnMenu(encounter, sight, actors, actors[0], 0, early=False)
        actor = actors[0]
    else:
        actor = own_combatant(encounter, sight, ctx, combatant)
    if fight.is_up(actor) or (sight.is_gm and not ctx.stamp and fight.has_turn_left(actor)):
        return make_move(
            ctx, encounter, saying(say, actor.id, partial(turns.pass_turn, combatant_id=actor.id))
        )
    if actor.queued:
        return make_move(
            ctx, encounter, saying(say, actor.id, partial(attacks.cancel_queued, attacker_id=actor.id))
        )
    raise Refusal(not_their_turn(sight, actor))


def spend_turn(
    ctx: Context, combatant: Pick | None, deed: str | None = None, say: str | None = None
) -> Played:
    """On a deed in the player's own words, or with none on fleeing."""
    encounter = live_encounter(ctx)
    sight = sight_of(encounter.fight, ctx)
    actor = (
        own_combatant(encounter, sight, ctx, combatant)
        if combatant
        else possible_actors(ctx, sight, False)[0]
    )
    check_turn(ctx, sight, actor)
    attacks.check_able(sight.fight, actor, "do that")
    if deed is None and sight.fight.is_solo:
        return make_move(ctx, encounter, saying(say, actor.id, retreat))
    if deed is None:
        return make_move(ctx, encounter, saying(say, actor.id, partial(turns.flee, combatant_id=actor.id)))
    if not (words := " ".join(deed.split())):
        raise Refusal("Say what they do, such as: kicks over the brazier.")
    return make_move(
        ctx, encounter, saying(say, actor.id, partial(turns.do_deed, combatant_id=actor.id, words=words))
    )


def check_turn(ctx: Context, sight: Sight, actor: Combatant) -> None:
    """By a typed command, the GM may act for anyone at any time."""
    if not sight.fight.is_up(actor) and (ctx.stamp or not sight.is_gm):
        raise Refusal(not_their_turn(sight, actor))


def check_morale(ctx: Context) -> Played:
    return make_move(ctx, gm_encounter(ctx), morale.check_morale)


def resolve(ctx: Context) -> Played:
    return make_move(ctx, gm_encounter(ctx), turns.resolve)


def attack_menu(
    ctx: Context, attacker: int | None = None, weapon: int | None = None, advantage: int = 0
) -> TurnMenu:
    encounter = live_encounter(ctx)
    sight = sight_of(encounter.fight, ctx)
    actors = possible_actors(ctx, sight, QUEUE_ATTACKS.of(sight.fight.rules))
    actor = next((actor for actor in actors if attacker in (None, encounter.number_of(actor))), None)
    if actor is None:
        raise Refusal(STALE)
    attacks.check_armed(actor)
    menu = TurnMenu(
        encounter, sight, actors, actor, _weapon(actor, weapon), not sight.fight.is_up(actor), advantage
    )
    if not menu.targets:
        raise Refusal(f"{actor.name} has no foe left standing. Tap Pass.")
    return menu


def next_turn(ctx: Context, rolled: str | None = None) -> Played:
    encounter = gm_encounter(ctx)
    return make_move(ctx, encounter, rounds.next_turn, fight_dice(encounter, ctx, rolled))


def auto(ctx: Context, target: str | None = None, rolled: str | None = None) -> Played:
    encounter = gm_encounter(ctx)
    fight = encounter.fight.visible()
    foe = find_one(fight, target) if target else None
    if foe and not foe.in_action:
        raise Refusal(f"{foe.name} is not standing: {foe.status}. Pick another target, or leave it out.")
    move = partial(play_monsters, target_id=foe.id if foe else None)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))


def picked(encounter: Encounter, sight: Sight, pick: Pick, likely: Sequence[Combatant]) -> Combatant:
    if isinstance(pick, str):
        return find_one(sight.fight, pick, likely)
    if not 0 < pick <= len(encounter.seen) or encounter.seen[pick - 1] not in sight.fight.combatants:
        raise Refusal(STALE)
    return sight.fight.combatants[encounter.seen[pick - 1]]


def own_combatant(encounter: Encounter, sight: Sight, ctx: Context, pick: Pick) -> Combatant:
    combatant = picked(encounter, sight, pick, sight.fight.awaited())
    if not controls(sight, ctx, combatant):
        raise Refusal(NOT_THEIRS.format(combatant.name))
    return combatant


def possible_actors(
    ctx: Context, sight: Sight, may_queue: bool, against: Combatant | None = None
) -> list[Combatant]:
    """Who the caller could mean to act for, the likeliest first."""
    fight = sight.fight
    actors = [c for c in fight.awaited() if controls(sight, ctx, c)]
    if not actors:
        theirs = [c for c in fight.combatants.values() if c.owner_id == ctx.user_id]
        actors = [c for c in theirs if may_queue and c.in_action and not c.helpless]
        if not actors and sight.is_gm:
            raise Refusal("It is no one's turn. Use /encounter next, or name who acts.")
        if not actors and not theirs:
            command = GAMES[fight.system].walk_in_with or "/encounter join"
            raise Refusal(f"You have no character in this fight. Tap Join, or use {command}.")
        if not actors:
            raise Refusal(not_their_turn(sight, theirs[0]))
    active = None
    if sum(c.owner_id == ctx.user_id and c.character_id is not None for c in actors) > 1:
        active = sheets.owned_by(ctx)[0].id
    foes_side: Side | None = against.fights_for if against else None
    return sorted(
        actors,
        key=lambda c: (
            c is against,
            c.fights_for == foes_side,
            c.queued is not None,
            c.owner_id != ctx.user_id,
            c.owner_id is not None and c.character_id is None,
            c.owner_id is not None and c.character_id != active,
        ),
    )


def _weapon(actor: Combatant, weapon: Pick | None) -> int:
    if weapon is None:
        return actor.weapon
    if isinstance(weapon, str):
        return find(weapon, actor.stats.named_choices, "weapon", "For a spell or a power, use /cast.")
    if weapon >= len(actor.stats.choices):
        raise Refusal(STALE)
    return weapon


def not_their_turn(sight: Sight, actor: Combatant) -> str:
    fight = sight.fight
    if not actor.able:
        command = "effect" if actor.helpless else "edit"
        way_back = "See /heal" if actor.felled else f"The GM changes that with /encounter {command}"
        return f"{actor.name} cannot act: {attacks.why_unable(actor)}. {way_back}."
    if fight.slot is None:
        return f"It is not {actor.name}'s turn. The GM starts round {fight.round + 1} with Next."
    awaited = [combatant.name for combatant in fight.awaited()]
    waiting = f"Waiting for {', '.join(awaited[:5])}{' and others' if awaited[5:] else ''}."
    if fight.is_surprised(actor):
        return f"{actor.name} is surprised, and cannot act until round {fight.free_rounds + 1}. {waiting}"
    if actor.waiting:
        return f"{actor.name} came too late for this round, and acts in the next. {waiting}"
    if actor.acted_in == fight.round:
        return f"{actor.name} has had this round's turn. {waiting}"
    return f"It is not {actor.name}'s turn. {waiting}"
