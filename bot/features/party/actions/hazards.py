"""/hazard: falls, exposure and recovery from it."""

from collections.abc import Sequence

from msgspec import Struct

from bot.features import payloads
from bot.features.context import Call
from bot.features.party.actions.moves import Treated, death, treat
from bot.features.party.actions.targets import (
    Chosen,
    Conditions,
    OnlyIn,
    Patient,
    Ward,
    check_battle_is_over,
    choose,
    commanded,
    fitting,
    ward_of,
)
from bot.store.transaction import Tx
from rules.dice.source import Dice
from rules.encounter.game import Outcome
from rules.errors import Refusal
from rules.games.classic import hazards
from rules.games.classic.hazards import Exposure, Lack
from rules.games.registry import GAMES
from rules.measures import read_length, write_length


def _fled(patient: Patient) -> str:
    return f"{patient.name} has fled, and is past harm." if patient.creature.absence == "fled" else ""


def _unexposed(patient: Patient) -> str:
    return "" if patient.creature.health.exposure else f"{patient.name} has lost nothing to exposure."


_HIT_POINTS = OnlyIn("classic", "which has no hit points for exposure to take.")

TO_FALL: Conditions = (commanded, _fled)
TO_EXPOSE: Conditions = (commanded, _HIT_POINTS, _fled)
TO_RECOVER: Conditions = (commanded, _HIT_POINTS, _unexposed)

_Key = tuple[int, int, int]  # A fight and a combatant in it, or else a sheet.


class Peril(Struct, frozen=True):
    """Exposure that kills outright, once the GM confirms it."""

    id: int
    exposure: Exposure
    patients: Sequence[Patient]


class _Unconfirmed(Struct, frozen=True):
    exposure: Exposure
    keys: tuple[_Key, ...]


def fall(tx: Tx, call: Call, height: str, character: str | None, rolled: str | None) -> Treated:
    ward = ward_of(tx, call)
    chosen = _victims(ward, character, TO_FALL)

    def rule(patient: Patient, dice: Dice) -> Outcome:
        return GAMES[patient.system].fall(patient.creature, height, ward.rules_for(patient), dice)

    cause = f"A fall of {write_length(read_length(height))}"
    return treat(tx, call, ward, chosen, cause, rule, rolled, with_undo=True)


def expose(
    tx: Tx, call: Call, lack: Lack, duration: str, character: str | None, rolled: str | None
) -> Treated | Peril:
    """Typed faces say that the damage is to be rolled, however long the game's turn."""
    ward = ward_of(tx, call)
    chosen = _victims(ward, character, TO_EXPOSE)
    exposure = hazards.read_exposure(lack, duration)
    if exposure.fatal and rolled is None:
        keys = tuple(_key(ward, patient) for patient in chosen.patients)
        return Peril(payloads.keep(tx, call, _Unconfirmed(exposure, keys)), exposure, chosen.patients)
    return _roll_exposure(tx, call, ward, chosen, exposure, rolled)


def settle_peril(tx: Tx, call: Call, peril_id: int, dies: bool) -> Treated:
    peril = payloads.spend(
        tx, call, peril_id, _Unconfirmed, "settle", "That has been settled already."
    ).content
    ward = ward_of(tx, call)
    reached = {
        _key(ward, patient): patient for patient in fitting(ward, *TO_EXPOSE).values() if patient.ruled
    }
    if not all(key in reached for key in peril.keys):
        raise Refusal(
            "Only their GM can settle that, and only while they are where they were. "
            "The GM can use /hazard exposure again."
        )
    chosen = Chosen([reached[key] for key in peril.keys])
    if dies:
        return treat(tx, call, ward, chosen, str(peril.exposure), death, with_undo=True)
    return _roll_exposure(tx, call, ward, chosen, peril.exposure)


def recover(
    tx: Tx, call: Call, lack: Lack | None, duration: str, character: str | None, rolled: str | None
) -> Treated:
    ward = ward_of(tx, call)
    chosen = choose(ward, character, *TO_RECOVER)
    check_battle_is_over(tx, call, chosen, days_pass=True)
    if waiting := next((p for p in chosen.patients if p.in_fight and not p.led), None):
        raise Refusal(f"{waiting.name} is in a fight. Until it ends, only its GM can let time pass.")
    suffered = {each for patient in chosen.patients for each in hazards.lacks_suffered(patient.creature)}
    if lack not in suffered and (lack or len(suffered) > 1):
        raise Refusal(f"Set lack to the one that has ended: {' or '.join(sorted(suffered))}.")
    ended = hazards.read_exposure(lack or suffered.pop(), duration)

    def rule(patient: Patient, dice: Dice) -> Outcome:
        return hazards.recover(patient.creature, ended.lack, ended.units, dice)

    return treat(tx, call, ward, chosen, f"{ended.time} with {ended.lack}", rule, rolled, with_undo=True)


def _victims(ward: Ward, typed: str | None, conditions: Conditions) -> Chosen:
    """Harm never falls on a whole party by default."""
    if typed is None and not ward.active and ward.groups:
        raise Refusal("Say who: set character to one or more names, or to party.")
    return choose(ward, typed, *conditions)


def _roll_exposure(
    tx: Tx, call: Call, ward: Ward, chosen: Chosen, exposure: Exposure, rolled: str | None = None
) -> Treated:
    def rule(patient: Patient, dice: Dice) -> Outcome:
        return hazards.expose(patient.creature, exposure, dice)

    return treat(tx, call, ward, chosen, str(exposure), rule, rolled, with_undo=True)


def _key(ward: Ward, patient: Patient) -> _Key:
    fight_id = ward.encounter.id if ward.encounter and patient.in_fight else 0
    return fight_id, patient.creature.id, patient.creature.character_id or 0
