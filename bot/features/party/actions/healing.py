"""/heal: tending, patching, Revive, cures and rest."""

from bot.features.context import Call
from bot.features.party.actions.moves import Treated, treat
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
    out_of_battle,
    patient_names,
    raisable,
    ward_of,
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

TO_TEND: Conditions = (WOUNDS, lambda patient: explore.why_not_tend(patient.creature))
TO_PATCH: Conditions = (WOUNDS, out_of_battle, lambda patient: explore.why_not_patch(patient.creature))
TO_REVIVE: Conditions = (WOUNDS, lambda patient: explore.why_not_revive(patient.creature))
TO_CURE: Conditions = (HIT_POINTS, lambda patient: classic.why_not_cure(patient.creature))
TO_REST: Conditions = (commanded, out_of_battle)


def tend(tx: Tx, call: Call, patient: str) -> Treated:
    ward = ward_of(tx, call)
    return tend_chosen(tx, call, ward, choose(ward, patient, *TO_TEND))


def tend_chosen(tx: Tx, call: Call, ward: Ward, chosen: Chosen) -> Treated:
    _check_help(ward, chosen)
    return treat(tx, call, ward, chosen, "Tended", lambda patient, _: explore.tend(patient.creature))


def patch(tx: Tx, call: Call, patient: str, healer: str | None, rolled: str | None) -> Treated:
    ward = ward_of(tx, call)
    chosen = choose(ward, patient, *TO_PATCH)
    return patch_chosen(tx, call, ward, chosen, healer, rolled)


def patch_chosen(
    tx: Tx, call: Call, ward: Ward, chosen: Chosen, healer: str | None = None, rolled: str | None = None
) -> Treated:
    check_battle_is_over(tx, call, chosen)
    name, skill = _healer(ward, chosen, healer)

    def rule(patient: Patient, dice: Dice) -> Outcome:
        return explore.patch(patient.creature, skill, dice)

    return treat(tx, call, ward, chosen, f"Patching by {name}", rule, rolled)


def revive(tx: Tx, call: Call, patient: str, rolled: str | None) -> Treated:
    ward = ward_of(tx, call)
    chosen = choose(ward, patient, *TO_REVIVE)
    check_battle_is_over(tx, call, chosen)
    _check_help(ward, chosen)
    return treat(tx, call, ward, chosen, "Revive", lambda each, _: explore.revive(each.creature), rolled)


def raise_dead(tx: Tx, call: Call, patient: str, rolled: str | None) -> Treated:
    ward = ward_of(tx, call)

    def rule(patient: Patient, dice: Dice) -> Outcome:
        return GAMES[patient.system].raise_dead(patient.creature)

    chosen = choose(ward, patient, raisable)
    check_battle_is_over(tx, call, chosen)
    return treat(tx, call, ward, chosen, "Raised from the dead", rule, rolled, with_undo=True)


def revivable_names(tx: Tx, call: Call) -> list[str]:
    return list(dict.fromkeys([*patient_names(tx, call, TO_REVIVE), *patient_names(tx, call, (raisable,))]))


def cure(tx: Tx, call: Call, patient: str, amount: str, rolled: str | None) -> Treated:
    ward = ward_of(tx, call)
    chosen = choose(ward, patient, *TO_CURE)
    check_battle_is_over(tx, call, chosen)
    _check_help(ward, chosen)

    def rule(patient: Patient, dice: Dice) -> Outcome:
        return classic.cure(patient.creature, amount, dice)

    return treat(tx, call, ward, chosen, "Cure", rule, rolled, with_undo=True)


def rest(
    tx: Tx, call: Call, character: str | None, days: int, healer: str | None, rolled: str | None
) -> Treated:
    ward = ward_of(tx, call)
    chosen = choose(ward, character, *TO_REST)
    check_battle_is_over(tx, call, chosen, days_pass=True)
    helped_by, skill = "", None
    if healer is not None:
        if all(WOUNDS(patient) for patient in chosen.patients):
            raise Refusal("Healers patch wounds, which only Explore has. Leave out healer.")
        name, skill = _healer(ward, chosen, healer)
        helped_by = f", with {name} as healer"

    def rule(patient: Patient, dice: Dice) -> Outcome:
        return GAMES[patient.system].rest(patient.creature, days, skill, dice)

    return treat(tx, call, ward, chosen, f"{counted(days, 'day')} of rest", rule, rolled, True, helped_by)


def healer_names(tx: Tx, call: Call) -> list[str]:
    return list(fitting(ward_of(tx, call), commanded, out_of_battle, _unskilled))


def _check_help(ward: Ward, chosen: Chosen) -> None:
    for patient in chosen.patients:
        if not patient.ruled and not ward.helpers(patient):
            raise Refusal(
                f"You have no character standing beside {patient.name}. "
                "Another member of the party can do that, or the GM."
            )


def _unskilled(healer: Patient) -> str:
    if WOUNDS(healer) or explore.healing_skill(healer.creature) is None:
        return f"{healer.name} has no Healing skill. /sheet edit adds one, such as Healing 3."
    return ""


def _healer(ward: Ward, chosen: Chosen, typed: str | None) -> tuple[str, int]:
    """The healer's name and skill. Unless one is named, the best that the caller can act for."""
    _check_help(ward, chosen)
    placed = set.intersection(*(set(ward.helpers(patient)) for patient in chosen.patients))
    if typed is None:
        healers = [p for p in ward.patients.values() if p in placed and not _unskilled(p)]
    else:
        healers = [healer := find(typed, ward.patients, "healer")]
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
