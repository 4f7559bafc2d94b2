"""/damage and /encounter effect: in the channel's fight, or else on the party's sheets."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions import roster
from bot.features.fight.actions.access import sight_here
from bot.features.fight.actions.moves import Played
from bot.features.fight.actions.names import roster_names
from bot.features.party.actions import targets
from bot.features.party.actions.moves import Applied, apply, apply_move
from bot.features.party.actions.targets import Target, Treatment, choose, commanded, reach_of
from rules.encounter.actions import Blast, Death
from rules.encounter.effects import set_effect
from rules.encounter.state import Effect
from rules.errors import Refusal
from rules.names import NotFound, name_key
from rules.powers.conditions import AS_EFFECTS


def _ruled(target: Target) -> str:
    return "" if target.ruled else f"Only {target.name}'s GM can do that."


DAMAGE = Treatment(Blast, (commanded,))
EFFECT = Treatment(Death, (_ruled,))  # Every game has that action, and it too is for any who live.


def damage(ctx: Context, names: str, amount: str, save: str, rolled: str | None) -> Played | Applied:
    return _in_or_out(
        ctx,
        names,
        lambda: roster.damage(ctx, names, amount, save, rolled),
        lambda: apply(ctx, choose(ctx, names, DAMAGE, harms=True), Blast(amount, save), "Damage", rolled),
    )


def effect(ctx: Context, names: str, effect: Effect) -> Played | Applied:
    def on_sheets() -> Applied:
        chosen = choose(ctx, names, EFFECT, harms=True)
        creatures = [target.creature for target in chosen.targets]
        move = partial(set_effect, targets=creatures, effect=replace(effect, lingers=True))
        return apply_move(ctx, chosen, move, "An effect")

    return _in_or_out(ctx, names, lambda: roster.effect(ctx, names, effect), on_sheets)


def target_names(ctx: Context) -> list[str]:
    return roster_names(ctx) if sight_here(ctx) else targets.target_names(ctx, DAMAGE)


def effect_names(ctx: Context) -> list[str]:
    sight = sight_here(ctx)
    creatures = (
        sight.fight.combatants.values() if sight else (t.creature for t in reach_of(ctx).targets.values())
    )
    return list(
        dict.fromkeys([*(effect.name for creature in creatures for effect in creature.effects), *AS_EFFECTS])
    )


def _in_or_out(
    ctx: Context, names: str, in_fight: Callable[[], Played], on_sheets: Callable[[], Applied]
) -> Played | Applied:
    """During a fight, a name that it does not have may be that of a member who has stayed out."""
    if not sight_here(ctx):
        if not reach_of(ctx).targets:
            raise Refusal("There is no fight in this channel, and you have no party here. See /party show.")
        return on_sheets()
    try:
        return in_fight()
    except NotFound:
        outside = (
            name for name, target in reach_of(ctx).targets.items() if target.led and not target.in_fight
        )
        if not any(name_key(name).startswith(name_key(names.split(",")[0])) for name in outside):
            raise
    return on_sheets()
