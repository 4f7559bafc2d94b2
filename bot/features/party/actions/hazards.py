"""/hazard: falls, exposure and recovery from it."""

from collections.abc import Sequence

from msgspec import Struct

from bot.features import payloads
from bot.features.context import Context
from bot.features.party.actions.moves import Applied, death, treat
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
    reach_of,
)
from bot.store.transaction import Tx
from rules.dice.source import Dice
from rules.encounter.game import Outcome
from rules.errors import Refusal
from rules.games.classic import hazards
from rules.games.classic.hazards import Exposure, Lack
from rules.games.registry import GAMES
from rules.measures import read_length, write_length


def _fled(target: Target) -> str:
    return f"{target.name} has fled, and is past harm." if target.creature.absence == "fled" else ""


def _unexposed(target: Target) -> str:
    return "" if target.creature.health.exposure else f"{target.name} has lost nothing to exposure."


_HIT_POINTS = OnlyIn("classic", "which has no hit points for exposure to take.")

TO_FALL: Conditions = (commanded, _fled)
TO_EXPOSE: Conditions = (commanded, _HIT_POINTS, _fled)
TO_RECOVER: Conditions = (commanded, _HIT_POINTS, _unexposed)

_Key = tuple[int, int, int]  # A fight and a combatant in it, or else a sheet.


class FatalExposure(Struct, frozen=True):
    """Exposure that kills outright, once the GM confirms it."""

    id: int
    exposure: Exposure
    targets: Sequence[Target]


class _Unconfirmed(Struct, frozen=True):
    exposure: Exposure
    keys: tuple[_Key, ...]


def fall(tx: Tx, ctx: Context, height: str, character: str | None, rolled: str | None) -> Applied:
    reach = reach_of(tx, ctx)
    chosen = _victims(reach, character, TO_FALL)

    def rule(target: Target, dice: Dice) -> Outcome:
        return GAMES[target.system].fall(target.creature, height, reach.rules_for(target), dice)

    cause = f"A fall of {write_length(read_length(height))}"
    return treat(tx, ctx, reach, chosen, cause, rule, rolled, with_undo=True)


def expose(
    tx: Tx, ctx: Context, lack: Lack, duration: str, character: str | None, rolled: str | None
) -> Applied | FatalExposure:
    """Typed faces say that the damage is to be rolled, however long the game's turn."""
    reach = reach_of(tx, ctx)
    chosen = _victims(reach, character, TO_EXPOSE)
    exposure = hazards.read_exposure(lack, duration)
    if exposure.fatal and rolled is None:
        keys = tuple(_key(reach, target) for target in chosen.targets)
        return FatalExposure(payloads.keep(tx, ctx, _Unconfirmed(exposure, keys)), exposure, chosen.targets)
    return _roll_exposure(tx, ctx, reach, chosen, exposure, rolled)


def settle_peril(tx: Tx, ctx: Context, peril_id: int, dies: bool) -> Applied:
    peril = payloads.spend(
        tx, ctx, peril_id, _Unconfirmed, "settle", "That has been settled already."
    ).content
    reach = reach_of(tx, ctx)
    reached = {_key(reach, target): target for target in fitting(reach, *TO_EXPOSE).values() if target.ruled}
    if not all(key in reached for key in peril.keys):
        raise Refusal(
            "Only their GM can settle that, and only while they are where they were. "
            "The GM can use /hazard exposure again."
        )
    chosen = Chosen([reached[key] for key in peril.keys])
    if dies:
        return treat(tx, ctx, reach, chosen, str(peril.exposure), death, with_undo=True)
    return _roll_exposure(tx, ctx, reach, chosen, peril.exposure)


def recover(
    tx: Tx, ctx: Context, lack: Lack | None, duration: str, character: str | None, rolled: str | None
) -> Applied:
    reach = reach_of(tx, ctx)
    chosen = choose(reach, character, *TO_RECOVER)
    check_battle_is_over(tx, ctx, chosen, days_pass=True)
    if waiting := next((p for p in chosen.targets if p.in_fight and not p.led), None):
        raise Refusal(f"{waiting.name} is in a fight. Until it ends, only its GM can let time pass.")
    suffered = {each for target in chosen.targets for each in hazards.lacks_suffered(target.creature)}
    if lack not in suffered and (lack or len(suffered) > 1):
        raise Refusal(f"Set lack to the one that has ended: {' or '.join(sorted(suffered))}.")
    ended = hazards.read_exposure(lack or suffered.pop(), duration)

    def rule(target: Target, dice: Dice) -> Outcome:
        return hazards.recover(target.creature, ended.lack, ended.units, dice)

    return treat(tx, ctx, reach, chosen, f"{ended.time} with {ended.lack}", rule, rolled, with_undo=True)


def _victims(reach: Reach, typed: str | None, conditions: Conditions) -> Chosen:
    """Harm never falls on a whole party by default."""
    if typed is None and not reach.active and reach.groups:
        raise Refusal("Say who: set character to one or more names, or to party.")
    return choose(reach, typed, *conditions)


def _roll_exposure(
    tx: Tx, ctx: Context, reach: Reach, chosen: Chosen, exposure: Exposure, rolled: str | None = None
) -> Applied:
    def rule(target: Target, dice: Dice) -> Outcome:
        return hazards.expose(target.creature, exposure, dice)

    return treat(tx, ctx, reach, chosen, str(exposure), rule, rolled, with_undo=True)


def _key(reach: Reach, target: Target) -> _Key:
    fight_id = reach.encounter.id if reach.encounter and target.in_fight else 0
    return fight_id, target.creature.id, target.creature.character_id or 0
