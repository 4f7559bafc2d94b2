"""Whom a caller may heal or put in harm's way, and on what footing."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from bot.features.context import Call, settings_here
from bot.features.fight.actions.access import sight_here
from bot.features.sheets.actions.characters import PARTY, RAISING, by_name, find_listed, playing_here
from bot.store import encounters, parties, sheets
from bot.store.encounters import Encounter
from bot.store.parties import Party
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules.encounter import naming
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import HouseRules
from rules.names import name_key


class Patient(Struct, frozen=True):
    creature: Combatant
    system: str
    sheet: Sheet | None  # None in this channel's fight, whose combatant holds the health.
    parties: frozenset[Party]
    own: bool
    led: bool  # The caller is its GM.

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def in_fight(self) -> bool:
        return self.sheet is None

    @property
    def fights_elsewhere(self) -> bool:
        return self.sheet is not None and self.sheet.encounter_id is not None

    @property
    def commanded(self) -> bool:
        return self.own or self.led

    @property
    def ruled(self) -> bool:
        """The caller has the last word: as its GM, or as the player of a character in no party."""
        return self.led or (self.own and not self.parties)


class Ward(Struct, frozen=True):
    """Everyone within the caller's reach in this channel."""

    encounter: Encounter | None  # The channel's newest fight, even if it has ended.
    rules: HouseRules  # For those who are not in the fight.
    patients: Mapping[str, Patient]
    groups: Mapping[str, Sequence[Patient]]
    active: Patient | None  # The character that the caller plays here.
    spare: Patient | None  # Between fights, their active one, for a command of its game alone.

    def rules_for(self, patient: Patient) -> HouseRules:
        return self.encounter.fight.rules if self.encounter and patient.in_fight else self.rules

    def helpers(self, patient: Patient) -> list[Patient]:
        """The caller's characters that are on their feet and placed to help this patient."""
        return [
            helper
            for helper in self.patients.values()
            if helper.commanded and helper.creature.in_action and not helper.fights_elsewhere
            if helper.in_fight == patient.in_fight and (patient.ruled or helper.parties & patient.parties)
        ]


class Chosen(Struct, frozen=True):
    patients: Sequence[Patient]
    passed_over: Sequence[Patient] = ()  # Members of a group that it cannot apply to.


Fitness = Callable[[Patient], str]  # Why a command cannot apply to a patient, or nothing.
Conditions = tuple[Fitness, ...]


def ward_of(tx: Tx, call: Call) -> Ward:
    encounter = encounters.newest(tx, call.channel_id)
    own = sheets.owned_by(tx, call.guild_id, call.user_id)
    joined = {party for theirs in parties.of_characters(tx, [s.id for s in own]).values() for party in theirs}
    gm_ids = sorted({call.user_id} | {gm_id for channel_id, gm_id in joined if channel_id == call.channel_id})
    members = sorted(
        (s for gm in gm_ids for s in parties.members(tx, call.channel_id, gm)), key=lambda s: s.id
    )
    reached = {sheet.id: sheet for sheet in (*own, *members)}
    parties_of = parties.of_characters(tx, reached)

    patients: dict[str, Patient] = {}
    groups: dict[str, Sequence[Patient]] = {}
    if sight := sight_here(tx, call):
        its_parties = frozenset((call.channel_id, gm_id) for gm_id in sight.fight.gm_ids)
        sides = {c.side for c in sight.fight.combatants.values() if c.owner_id == call.user_id}
        fighters = {
            c.id: Patient(c, sight.fight.system, None, its_parties, c.owner_id == call.user_id, sight.is_gm)
            for c in sight.fight.combatants.values()
            if sight.is_gm or c.side in sides or c.character_id in reached
        }
        named = naming.by_name(fighter.creature for fighter in fighters.values())
        patients = {name: fighters[combatant.id] for name, combatant in named.items()}
        if sight.is_gm:
            groups = {
                name: [fighters[c.id] for c in them] for name, them in naming.groups(sight.fight).items()
            }
    fighting = {patient.creature.character_id for patient in patients.values()}
    taken = set(map(name_key, patients))
    for name, sheet in by_name(s for s in reached.values() if s.id not in fighting).items():
        theirs = frozenset(parties_of[sheet.id])
        led = (call.channel_id, call.user_id) in theirs
        patient = Patient(sheet.creature, sheet.system, sheet, theirs, sheet.owner_id == call.user_id, led)
        patients[f"{name} (sheet)" if name_key(name) in taken else name] = patient
    if party := [patient for patient in patients.values() if patient.led and not patient.in_fight]:
        groups.setdefault(PARTY, sorted(party, key=lambda patient: patient.creature.character_id or 0))
    playing = playing_here(tx, call)
    active = next((p for p in patients.values() if playing and p.creature.character_id == playing.id), None)
    spare = next((p for p in patients.values() if not sight and own and p.sheet == own[0]), None)
    return Ward(encounter, settings_here(tx, call).rules, patients, groups, active, spare)


def choose(ward: Ward, typed: str | None, *conditions: Fitness) -> Chosen:
    """Names and groups, with commas between. With none, the caller's character, or else the GM's party."""
    if typed is None and ward.active:
        asked: list[Sequence[Patient] | Patient] = [ward.active]
        spare = ward.spare
        if spare and any(isinstance(c, OnlyIn) and c(ward.active) and not c(spare) for c in conditions):
            asked = [spare]
    elif typed is None and PARTY in ward.groups:
        asked = [ward.groups[PARTY]]
    elif typed is None or not ward.patients:
        raise Refusal("You have no character here, and lead no party. Make one with /sheet create.")
    else:
        asked = find_listed(typed, ward.patients, ward.groups, "one of yours, or of your party here,")
    fit: dict[Patient, None] = {}
    unfit: dict[Patient, str] = {}
    for entry in asked:
        for patient in [entry] if isinstance(entry, Patient) else entry:
            if not (reason := _unfit(patient, conditions)):
                fit[patient] = None
            elif entry is patient:
                raise Refusal(reason)
            else:
                unfit[patient] = reason
    if not fit:
        raise Refusal(" ".join(list(unfit.values())[:3]))
    absent = []
    if any(entry is ward.groups.get(PARTY) for entry in asked):
        absent = [p for p in ward.patients.values() if p.led and not (p.in_fight or p in fit or p in unfit)]
    return Chosen(list(fit), [*unfit, *absent])


def check_battle_is_over(tx: Tx, call: Call, chosen: Chosen, days_pass: bool = False) -> None:
    """For one who has left a fight, it goes on. Days stand still for the rest of its party too."""
    outside = {p.sheet.id: p for p in chosen.patients if p.sheet}
    for id_, channel_id, gm_ids in parties.running_fights(
        tx, call.guild_id, call.channel_id, outside, days_pass
    ):
        if call.user_id not in gm_ids:
            place = "this channel" if channel_id == call.channel_id else "another channel"
            if any(party[0] == channel_id for party in outside[id_].parties):
                raise Refusal(
                    f"{outside[id_].name}'s party is in a fight in {place}. Only its GM can do that now."
                )
            raise Refusal(f"{outside[id_].name} left a fight in {place}. Wait for its end, or join it again.")


def fitting(ward: Ward, *conditions: Fitness) -> dict[str, Patient]:
    return {name: patient for name, patient in ward.patients.items() if not _unfit(patient, conditions)}


def patient_names(tx: Tx, call: Call, conditions: Conditions) -> list[str]:
    """For autocomplete: the groups, then the fallen, the hurt and the rest."""
    ward = ward_of(tx, call)
    fit = fitting(ward, *conditions)
    members = set(fit.values())

    def urgency(name: str) -> tuple[bool, bool]:
        patient = fit[name]
        return not patient.creature.felled, not GAMES[patient.system].is_hurt(patient.creature.health)

    groups = [name for name, group in ward.groups.items() if not members.isdisjoint(group)]
    return list(dict.fromkeys([*groups, *sorted(fit, key=urgency)]))


def commanded(patient: Patient) -> str:
    return (
        "" if patient.commanded else f"{patient.name} is not yours. Only their player and the GM can do that."
    )


def raisable(patient: Patient) -> str:
    """The one condition under which the dead are fit."""
    if patient.creature.state != "dead":
        return f"{patient.name} is not dead. Leave out raise_dead."
    return "" if patient.ruled else f"Only {patient.name}'s GM can raise them from the dead."


def out_of_battle(patient: Patient) -> str:
    return f"{patient.name} is in a fight, and that waits for the battle's end." if patient.in_fight else ""


class OnlyIn(Struct, frozen=True):
    """A condition: the patient plays this game."""

    system: str
    reason: str

    def __call__(self, patient: Patient) -> str:
        if patient.system == self.system:
            return ""
        return f"{patient.name} plays {GAMES[patient.system].title}, {self.reason}"


def _unfit(patient: Patient, conditions: Sequence[Fitness]) -> str:
    if patient.fights_elsewhere:
        return f"{patient.name} is in a fight in another channel. Do that there, or once it has ended."
    if patient.creature.state == "dead" and raisable not in conditions:
        return f"{patient.name} is dead. {RAISING}"
    return next(filter(None, (condition(patient) for condition in conditions)), "")
