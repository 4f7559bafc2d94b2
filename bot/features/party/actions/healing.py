"""/heal: tending, patching, Revive, cures and rest."""

from bot.features.context import Context
from bot.features.party.actions.moves import Applied, treat
from bot.features.party.actions.targets import (
    Chosen,
    Conditions,
    OnlyIn,
    Reach,
    Target,
    check_battle_is_over,
    choose,
    commanded,
    fitting,
    out_of_battle,
    raisable,
    reach_of,
    target_names,
)
from bot.store.transaction import Tx
from rules.dice.source import Dice
from rules.encounter.game import Outcome
from rules.errors import Refusal
from rules.games.classic import healing as classic
from rules.games.explore import healing as explore
from rules.games.registry import GAMES
from rules.names import find
from rules.text import counted

WOUNDS = OnlyIn("explore", "which has hit points, not wounds. Use /heal cure or /heal rest.")
HIT_POINTS = OnlyIn("classic", "which has no hit points. Use /heal patch, revive or rest.")

TO_TEND: Conditions = (WOUNDS, lambda target: explore.why_not_tend(target.creature))
TO_PATCH: Conditions = (WOUNDS, out_of_battle, lambda target: explore.why_not_patch(target.creature))
TO_REVIVE: Conditions = (WOUNDS, lambda target: explore.why_not_revive(target.creature))
TO_CURE: Conditions = (HIT_POINTS, lambda target: classic.why_not_cure(target.creature))
TO_REST: Conditions = (commanded, out_of_battle)


def tend(tx: Tx, ctx: Context, target: str) -> Applied:
    reach = reach_of(tx, ctx)
    return tend_chosen(tx, ctx, reach, choose(reach, target, *TO_TEND))


def tend_chosen(tx: Tx, ctx: Context, reach: Reach, chosen: Chosen) -> Applied:
    _check_help(reach, chosen)
    return treat(tx, ctx, reach, chosen, "Tended", lambda target, _: explore.tend(target.creature))


def patch(tx: Tx, ctx: Context, target: str, healer: str | None, rolled: str | None) -> Applied:
    reach = reach_of(tx, ctx)
    chosen = choose(reach, target, *TO_PATCH)
    return patch_chosen(tx, ctx, reach, chosen, healer, rolled)


def patch_chosen(
    tx: Tx, ctx: Context, reach: Reach, chosen: Chosen, healer: str | None = None, rolled: str | None = None
) -> Applied:
    check_battle_is_over(tx, ctx, chosen)
    name, skill = _healer(reach, chosen, healer)

    def rule(target: Target, dice: Dice) -> Outcome:
        return explore.patch(target.creature, skill, dice)

    return treat(tx, ctx, reach, chosen, f"Patching by {name}", rule, rolled)


def revive(tx: Tx, ctx: Context, target: str, rolled: str | None) -> Applied:
    reach = reach_of(tx, ctx)
    chosen = choose(reach, target, *TO_REVIVE)
    check_battle_is_over(tx, ctx, chosen)
    _check_help(reach, chosen)
    return treat(tx, ctx, reach, chosen, "Revive", lambda each, _: explore.revive(each.creature), rolled)


def raise_dead(tx: Tx, ctx: Context, target: str, rolled: str | None) -> Applied:
    reach = reach_of(tx, ctx)

    def rule(target: Target, dice: Dice) -> Outcome:
        return GAMES[target.system].raise_dead(target.creature)

    chosen = choose(reach, target, raisable)
    check_battle_is_over(tx, ctx, chosen)
    return treat(tx, ctx, reach, chosen, "Raised from the dead", rule, rolled, with_undo=True)


def revivable_names(tx: Tx, ctx: Context) -> list[str]:
    return list(dict.fromkeys([*target_names(tx, ctx, TO_REVIVE), *target_names(tx, ctx, (raisable,))]))


def cure(tx: Tx, ctx: Context, target: str, amount: str, rolled: str | None) -> Applied:
    reach = reach_of(tx, ctx)
    chosen = choose(reach, target, *TO_CURE)
    check_battle_is_over(tx, ctx, chosen)
    _check_help(reach, chosen)

    def rule(target: Target, dice: Dice) -> Outcome:
        return classic.cure(target.creature, amount, dice)

    return treat(tx, ctx, reach, chosen, "Cure", rule, rolled, with_undo=True)


def rest(
    tx: Tx, ctx: Context, character: str | None, days: int, healer: str | None, rolled: str | None
) -> Applied:
    reach = reach_of(tx, ctx)
    chosen = choose(reach, character, *TO_REST)
    check_battle_is_over(tx, ctx, chosen, days_pass=True)
    helped_by, skill = "", None
    if healer is not None:
        if all(WOUNDS(target) for target in chosen.targets):
            raise Refusal("Healers patch wounds, which only Explore has. Leave out healer.")
        name, skill = _healer(reach, chosen, healer)
        helped_by = f", with {name} as healer"

    def rule(target: Target, dice: Dice) -> Outcome:
        return GAMES[target.system].rest(target.creature, days, skill, dice)

    return treat(tx, ctx, reach, chosen, f"{counted(days, 'day')} of rest", rule, rolled, True, helped_by)


def healer_names(tx: Tx, ctx: Context) -> list[str]:
    return list(fitting(reach_of(tx, ctx), commanded, out_of_battle, _unskilled))


def _check_help(reach: Reach, chosen: Chosen) -> None:
    for target in chosen.targets:
        if not target.ruled and not reach.helpers(target):
            raise Refusal(
                f"You have no character standing beside {target.name}. "
                "Another member of the party can do that, or the GM."
            )


def _unskilled(healer: Target) -> str:
    if WOUNDS(healer) or explore.healing_skill(healer.creature) is None:
        return f"{healer.name} has no Healing skill. /sheet edit adds one, such as Healing 3."
    return ""


def _healer(reach: Reach, chosen: Chosen, typed: str | None) -> tuple[str, int]:
    """The healer's name and skill. Unless one is named, the best that the caller can act for."""
    _check_help(reach, chosen)
    placed = set.intersection(*(set(reach.helpers(target)) for target in chosen.targets))
    if typed is None:
        healers = [p for p in reach.targets.values() if p in placed and not _unskilled(p)]
    else:
        healers = [healer := find(typed, reach.targets, "healer")]
        if reason := commanded(healer) or _unskilled(healer):
            raise Refusal(reason)
        if healer not in placed:
            raise Refusal(
                f"{healer.name} cannot help: a healer must be standing, in the party and in no fight."
            )
    if not healers:
        raise Refusal(
            "Patching takes the Healing skill, and no standing character of yours here has it. "
            "A player whose character does can patch, or /sheet edit adds it, such as Healing 3."
        )
    skills = [(healer.name, explore.healing_skill(healer.creature) or 0) for healer in healers]
    return max(skills, key=lambda named: named[1])
