"""What /dungeon, /load, and /hazard exposure and recover do."""

from collections.abc import Callable, Sequence
from typing import cast

from msgspec import Struct, field
from msgspec.structs import replace

from bot.context import Context
from bot.features.bestiary import actions as bestiary
from bot.features.channel import rules_here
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
from bot.features.private_results import actions as private_results
from bot.features.private_results.actions import PrivateResult
from bot.features.sheets.actions.characters import commanded_sheet, playing_here
from bot.store import payloads, sheets
from bot.store.payloads import Payload
from bot.store.sheets import Sheet
from rules.bestiary import Monster
from rules.dice.source import Dice
from rules.encounter.actions import Death
from rules.errors import Refusal
from rules.games.classic.health import Exposure, Recovery, read_exposure
from rules.games.classic.load import Load, weigh
from rules.games.classic.stats import ClassicHitPoints, ClassicStats, Lack
from rules.games.classic.treasure import SILVER_STANDARD, GemRule, Hoard, roll_hoard
from rules.house import HouseRules
from rules.party.wandering import Wandering, roll_wandering
from rules.text import plain

HoardWording = Callable[[int, Hoard, Sequence[str], bool], str]
WanderingWording = Callable[[int, Wandering, Monster | None, bool], str]
Telling = Callable[[Dice, HouseRules], str]
NO_LOAD = "Load in stone belongs to classic D&D, and this character is for another game."
NOTHING = ("none", "nothing")
_NO_RULE = "which has no rule for exposure."
EXPOSE = Treatment(Exposure, (commanded, has_not_fled), no_rule=_NO_RULE)
RECOVER = Treatment(Recovery, (commanded,), "their party's fight", no_rule=_NO_RULE)

_Key = tuple[int, int, int]  # A fight and a combatant in it, or else a sheet.


def roll_privately(ctx: Context, rolled: str | None, tell: Telling) -> PrivateResult:
    dice = ctx.dice_for(rolled)
    text = tell(dice, rules_here(ctx))
    dice.finish()
    return private_results.keep(ctx, text)


def treasure(
    ctx: Context, level: int, gems: GemRule, rolled: str | None, wording: HoardWording
) -> PrivateResult:
    dice = ctx.dice_for(rolled)
    hoard = roll_hoard(level, dice, gems, SILVER_STANDARD.of(rules_here(ctx)))
    dice.finish()
    loot = hoard.as_loot(ctx.dice)
    return private_results.keep(ctx, wording(level, hoard, loot.items, dice.typed), loot=loot)


def wander(ctx: Context, level: int, rolled: str | None, wording: WanderingWording) -> PrivateResult:
    dice = ctx.dice_for(rolled)
    wandering = roll_wandering(level, dice)
    dice.finish()
    monster = (
        bestiary.any_of_level(ctx, "classic", wandering.monster_level) if wandering.monster_level else None
    )
    return private_results.keep(ctx, wording(level, wandering, monster, dice.typed), monster)


class Carried(Struct, frozen=True):
    load: Load | None  # None once it is cleared.
    name: str = ""  # The character's, if there is one.
    kept: bool = False
    replaced: str = ""  # The load that the sheet had before.


def carry(ctx: Context, items: str | None, strength: int | None, name: str | None) -> Carried:
    """A GM may weigh a party member's load, but only its player changes the sheet."""
    sheet = _bearer(ctx, name)
    if sheet is None:
        return Carried(weigh(items or "", strength))
    strong, own = cast(ClassicStats, sheet.creature.stats).ability("strength"), sheet.owner_id == ctx.user_id
    if own and plain(items or "").lower() in NOTHING:
        sheets.save(ctx.tx, replace(sheet, load="", load_strength=None))
        return Carried(None, sheet.name, kept=True, replaced=sheet.load)
    if items is None and not sheet.load:
        raise Refusal(f"{sheet.name} has no load yet. List the items, as in chain mail, shield, 2 spears.")
    if strength is None and (items is None or strong is None):
        strength = sheet.load_strength
    listed = sheet.load if items is None else "; ".join(items.splitlines()).strip()
    load = weigh(listed, strong if strength is None else strength)
    changed = replace(sheet, load=listed, load_strength=None if strength == strong else strength)
    if own and changed != sheet:
        sheets.save(ctx.tx, changed)
    return Carried(
        load, sheet.name, own or changed == sheet, sheet.load if own and listed != sheet.load else ""
    )


def _bearer(ctx: Context, name: str | None) -> Sheet | None:
    if name is None:
        likely = (playing_here(ctx), *sheets.owned_by(ctx)[:1])
        return next((sheet for sheet in likely if sheet and sheet.system == "classic"), None)
    sheet = commanded_sheet(ctx, name)
    if sheet.system != "classic":
        raise Refusal(f"{NO_LOAD} Leave out character to weigh the items alone.")
    return sheet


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
    healths = (cast(ClassicHitPoints, target.creature.health) for target in chosen.targets)
    suffered = {each for health in healths for each, lost in health.lacks.items() if lost}
    if lack not in suffered and (lack or len(suffered) > 1):
        raise Refusal(f"Set lack to the one that has ended: {' or '.join(sorted(suffered))}.")
    ended = read_exposure(lack or suffered.pop(), duration)
    return apply(ctx, chosen, Recovery(ended.lack, ended.units), f"{ended.time} with {ended.lack}", rolled)


def _key(reach: Reach, target: Target) -> _Key:
    place = (reach.encounter.id, target.creature.id) if reach.encounter and target.in_fight else (0, 0)
    return *place, target.creature.character_id or 0
