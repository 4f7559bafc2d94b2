"""/hazard exposure and recover."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct, field

from bot.context import Context
from bot.features.party.actions.moves import Applied, apply
from bot.features.party.actions.targets import (
    Chosen,
    Reach,
    Target,
    Treatment,
    choose,
    commanded,
    fitting,
    has_not_fled,
    reach_of,
)
from bot.store import payloads
from bot.store.payloads import Payload
from rules.encounter.actions import Death
from rules.errors import Refusal
from rules.games.classic.hazards import Exposure, Recovery, read_exposure
from rules.games.classic.stats import HitPoints, Lack

_NO_RULE = "which has no hit points for exposure to take."
EXPOSE = Treatment(Exposure, (commanded, has_not_fled), no_rule=_NO_RULE)
RECOVER = Treatment(Recovery, (commanded,), "their party's fight", no_rule=_NO_RULE)

_Key = tuple[int, int, int]  # A fight and a combatant in it, or else a sheet.


class FatalExposure(Struct, frozen=True):
    """Exposure that kills outright, once the GM confirms it."""

    id: int
    exposure: Exposure
    targets: Sequence[Target]


class _Unconfirmed(Payload, frozen=True):
    kind = "exposure"

    exposure: Exposure = field(name="exposure")
    keys: tuple[_Key, ...] = field(name="keys")


def expose(
    ctx: Context, lack: Lack, duration: str, character: str | None, rolled: str | None
) -> Applied | FatalExposure:
    """Typed faces say that the damage is to be rolled, however long the game's turn."""
    chosen = choose(ctx, character, EXPOSE, harms=True)
    exposure = read_exposure(lack, duration)
    if exposure.fatal and rolled is None:
        keys = tuple(_key(chosen.reach, target) for target in chosen.targets)
        return FatalExposure(payloads.keep(ctx, _Unconfirmed(exposure, keys)), exposure, chosen.targets)
    return apply(ctx, chosen, exposure, str(exposure), rolled)


def settle(ctx: Context, id_: int, dies: bool) -> Applied:
    asked = payloads.spend(ctx, id_, _Unconfirmed, "settle", "That has been settled already.")
    reach = reach_of(ctx)
    reached = {_key(reach, target): target for target in fitting(reach, EXPOSE).values() if target.ruled}
    if not all(key in reached for key in asked.keys):
        raise Refusal(
            "Only their GM can settle that, and only while they are where they were. "
            "The GM can use /hazard exposure again."
        )
    chosen = Chosen(reach, [reached[key] for key in asked.keys])
    return apply(ctx, chosen, Death() if dies else asked.exposure, str(asked.exposure))


def recover(
    ctx: Context, lack: Lack | None, duration: str, character: str | None, rolled: str | None
) -> Applied:
    chosen = choose(ctx, character, RECOVER)
    if waiting := next((target for target in chosen.targets if target.in_fight and not target.led), None):
        raise Refusal(f"{waiting.name} is in a fight. Until it ends, only its GM can let time pass.")
    healths = (cast(HitPoints, target.creature.health) for target in chosen.targets)
    suffered = {each for health in healths for each, lost in health.lacks.items() if lost}
    if lack not in suffered and (lack or len(suffered) > 1):
        raise Refusal(f"Set lack to the one that has ended: {' or '.join(sorted(suffered))}.")
    ended = read_exposure(lack or suffered.pop(), duration)
    return apply(ctx, chosen, Recovery(ended.lack, ended.units), f"{ended.time} with {ended.lack}", rolled)


def _key(reach: Reach, target: Target) -> _Key:
    place = (reach.encounter.id, target.creature.id) if reach.encounter and target.in_fight else (0, 0)
    return *place, target.creature.character_id or 0
