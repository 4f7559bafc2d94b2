"""Applies healing or a hazard where the health is held: in the fight, or on the sheets."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.features import payloads
from bot.features.context import Call, dice_for
from bot.features.fight.actions.moves import Played, make_move
from bot.features.party.actions.targets import Chosen, Patient, Ward, ward_of
from bot.store import sheets
from bot.store.encounters import Encounter
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules.dice.source import Dice
from rules.encounter.attacks import apply_outcome
from rules.encounter.draft import Draft
from rules.encounter.game import MOST_STEPS, TOO_MANY_STEPS, Care, Outcome
from rules.encounter.state import Health, State
from rules.errors import Refusal
from rules.games.registry import GAMES

Rule = Callable[[Patient, Dice], Outcome]


class Treated(Struct, frozen=True):
    """What was written to the sheets, or else `played` in the fight."""

    cause: str
    outcomes: Sequence[tuple[Patient, Outcome]]
    passed_over: Sequence[Patient]
    encounter_id: int  # The ended fight that `needs` is for.
    needs: set[Care]
    undo_id: int | None = None
    played: Played | None = None


class _Earlier(Struct, frozen=True):
    """A sheet before it was treated, and how that left it."""

    sheet_id: int
    version: int
    health: Health
    state: State
    unchanged_since: int | None
    left: tuple[Health, State]


class _Undo(Struct, frozen=True):
    cause: str
    sheets: tuple[_Earlier, ...]


def treat(
    tx: Tx,
    call: Call,
    ward: Ward,
    chosen: Chosen,
    cause: str,
    rule: Rule,
    rolled: str | None = None,
    with_undo: bool = False,
    helped_by: str = "",
) -> Treated:
    """A move in the fight can always be undone. `with_undo` gives the sheets a button for it.

    `helped_by` ends the cause in the reply. It names a character, so it is not stored.
    """
    patients = chosen.patients
    if len({patient.in_fight for patient in patients}) > 1:
        raise Refusal("Some of those are in the fight and some are not. Use one command for each lot.")
    dice = dice_for(call, rolled, all(p.ruled or ward.rules_for(p).players_type_faces for p in patients))
    outcomes, steps = [], 0
    for patient in patients:
        outcomes.append((patient, outcome := rule(patient, dice)))
        if (steps := steps + len(outcome.steps)) > MOST_STEPS:
            raise Refusal(TOO_MANY_STEPS)

    def move(draft: Draft) -> None:
        for patient, outcome in outcomes:
            apply_outcome(draft, patient.creature.id, outcome, cause)

    if ward.encounter and patients[0].in_fight:
        played = make_move(tx, call, ward.encounter, move, dice)
        return Treated(cause, (), chosen.passed_over, 0, set(), played=played)
    dice.finish()
    earlier = tuple(
        _write(tx, patient.sheet, outcome.health, outcome.state)
        for patient, outcome in outcomes
        if patient.sheet
        and (outcome.health, outcome.state) != (patient.creature.health, patient.creature.state)
    )
    undo_id = payloads.keep(tx, call, _Undo(cause, earlier)) if with_undo and earlier else None
    return Treated(
        cause + helped_by, outcomes, chosen.passed_over, *_needs(tx, ward.encounter, patients), undo_id
    )


def undo(tx: Tx, call: Call, undo_id: int) -> Treated:
    """For the GM, or for the player who did it."""
    payload = payloads.spend(tx, call, undo_id, _Undo, "undo", "That has been undone already.")
    ward = ward_of(tx, call)
    reached = {patient.creature.character_id: patient for patient in ward.patients.values()}
    outcomes = []
    for earlier in payload.content.sheets:
        patient = reached.get(earlier.sheet_id)
        if not patient or not (patient.led or payload.user_id == call.user_id):
            raise Refusal("Only the party's GM can undo that, or the player who did it.")
        sheet, now = patient.sheet, (patient.creature.health, patient.creature.state)
        if not sheet or patient.fights_elsewhere or now != earlier.left:
            raise Refusal(f"{patient.name}'s sheet has changed since, so that can no longer be undone.")
        # After any other change, such as to XP, the sheet is no longer as a fight's end left it.
        by_fight = earlier.unchanged_since if sheet.version == earlier.version else None
        _write(tx, sheet, earlier.health, earlier.state, by_fight)
        outcomes.append((patient, Outcome((), earlier.health, earlier.state)))
    needs = _needs(tx, ward.encounter, [patient for patient, _ in outcomes])
    return Treated(f"Undone: {payload.content.cause}", outcomes, (), *needs)


def death(patient: Patient, _: Dice) -> Outcome:
    return Outcome((), patient.creature.health, "dead")


def veterans(encounter: Encounter) -> set[int]:
    """The characters that saw a fight to its end."""
    return {c.character_id for c in encounter.fight.combatants.values() if c.character_id is not None}


def _write(tx: Tx, sheet: Sheet, health: Health, state: State, by_fight: int | None = None) -> _Earlier:
    creature = sheet.creature
    saved = sheets.save(tx, replace(sheet, creature=replace(creature, health=health, state=state)), by_fight)
    return _Earlier(
        sheet.id, saved.version, creature.health, creature.state, sheet.unchanged_since, (health, state)
    )


def _needs(tx: Tx, encounter: Encounter | None, patients: Sequence[Patient]) -> tuple[int, set[Care]]:
    """What is left to settle after the channel's last fight, if these were in it."""
    ids = veterans(encounter) if encounter and encounter.fight.ended else set()
    if not encounter or ids.isdisjoint(patient.creature.character_id for patient in patients):
        return 0, set()
    present = [sheet for sheet in sheets.by_ids(tx, ids).values() if sheet.encounter_id is None]
    return encounter.id, {care for sheet in present for care in GAMES[sheet.system].aftercare(sheet.creature)}
