"""Damage and healing that a player has worked out for themselves, in a game that lets them."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from bot.context import STALE, Context
from bot.features.fight.actions.access import Sight, controls, live_encounter, sight_of
from bot.features.fight.actions.moves import Played, fight_dice, make_move
from bot.features.fight.actions.turns import check_turn, own_combatant, picked, possible_actors
from bot.store.encounters import Encounter
from rules.encounter import attacks
from rules.encounter.actions import Cure
from rules.encounter.naming import find_many
from rules.encounter.perform import perform
from rules.encounter.state import Combatant
from rules.encounter.tactics import nearness
from rules.errors import Refusal
from rules.games.registry import GAMES

Deal = Literal["damage", "heal"]


class Dealing(Struct, frozen=True):
    encounter: Encounter
    sight: Sight
    deal: Deal
    actor: Combatant
    targets: Sequence[Combatant]


def whom(ctx: Context, deal: Deal) -> Dealing:
    """Gives those whom it could be for, the likeliest first."""
    encounter = live_encounter(ctx)
    sight = sight_of(encounter.fight, ctx)
    actor = possible_actors(ctx, sight, may_queue=False)[0]
    them = [c for c in sight.fight.visible().combatants.values() if c.state != "dead" and c.absence != "fled"]
    if deal == "damage":
        them = sorted((c for c in them if not c.felled), key=lambda c: (c.side == actor.side, nearness(c)))
    else:
        them = [c for c in them if not GAMES[c.system].actions[Cure].objection(c)]
        them.sort(key=lambda c: (c.side != actor.side, not c.felled))
    if not them:
        raise Refusal("No one is standing." if deal == "damage" else "No one is hurt.")
    return Dealing(encounter, sight, deal, actor, them)


def chosen(ctx: Context, deal: Deal, who: int, picks: str) -> Dealing:
    """`picks` are the targets' numbers, with commas between."""
    encounter = live_encounter(ctx)
    sight = sight_of(encounter.fight, ctx)
    check_turn(ctx, sight, actor := own_combatant(encounter, sight, ctx, who))
    targets = [picked(encounter, sight, int(number), ()) for number in picks.split(",")]
    if any(target.hidden or target.state == "dead" for target in targets):
        raise Refusal(STALE)
    return Dealing(encounter, sight, deal, actor, targets)


def deal_out(ctx: Context, deal: Deal, who: int, picks: str, amount: str, save: str) -> Played:
    """It does not end the turn, which may have more of the same."""
    dealing = chosen(ctx, deal, who, picks)
    if deal == "damage":
        move = partial(attacks.blast, victims=dealing.targets, amount=amount, save=save, by=dealing.actor.id)
        return make_move(ctx, dealing.encounter, move)
    ids = [target.id for target in dealing.targets]
    move = partial(perform, action=Cure(amount), target_ids=ids, actor_id=dealing.actor.id, cause="Healing")
    return make_move(ctx, dealing.encounter, move)


def typed_damage(ctx: Context, names: str, amount: str, save: str, rolled: str | None) -> Played:
    """A player's /damage: to anyone on their turn, and to their own at any time."""
    encounter = live_encounter(ctx)
    sight = sight_of(encounter.fight, ctx)
    victims = find_many(sight.fight, names, lambda combatant: combatant.felled)
    is_their_own = all(controls(sight, ctx, victim) for victim in victims)
    by = None if is_their_own else possible_actors(ctx, sight, may_queue=False)[0].id
    move = partial(attacks.blast, victims=victims, amount=amount, save=save, by=by)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))
