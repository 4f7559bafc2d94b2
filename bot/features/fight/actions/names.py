"""The names in a fight that autocomplete offers, as the caller may see them."""

from bot.context import Context
from bot.features.fight.actions.access import controls, live_encounter, sight_of
from rules.encounter.naming import by_name, find_one, groups


def target_names(ctx: Context) -> list[str]:
    """Standing foes of whoever the caller would act for come first."""
    sight = sight_of(live_encounter(ctx).fight, ctx)
    acting = next((c.side for c in sight.fight.awaited() if controls(sight, ctx, c)), "party")
    named = by_name(sight.fight.combatants.values())
    return sorted(
        (name for name in named if not named[name].felled), key=lambda name: named[name].side == acting
    )


def actor_names(ctx: Context) -> list[str]:
    sight = sight_of(live_encounter(ctx).fight, ctx)
    named = by_name(c for c in sight.fight.combatants.values() if controls(sight, ctx, c))
    return sorted(
        (name for name in named if named[name].able), key=lambda name: not sight.fight.is_up(named[name])
    )


def roster_names(ctx: Context) -> list[str]:
    """Combatants, groups and sides."""
    fight = sight_of(live_encounter(ctx).fight, ctx).fight
    return list(dict.fromkeys([*groups(fight), *by_name(fight.combatants.values())]))


def weapon_names(ctx: Context, attacker: str | None) -> list[str]:
    sight = sight_of(live_encounter(ctx).fight, ctx)
    actor = find_one(sight.fight, attacker or next(iter(actor_names(ctx)), ""))
    return list(actor.stats.named_choices) if controls(sight, ctx, actor) else []
