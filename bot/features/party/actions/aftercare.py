"""The buttons after a fight: Tend, Patch and Left behind."""

from collections.abc import Mapping

from msgspec import Struct

from bot.features.context import Call
from bot.features.fight.actions.access import STALE, newest_encounter
from bot.features.party.actions import healing
from bot.features.party.actions.moves import Treated, death, treat, veterans
from bot.features.party.actions.targets import Chosen, Patient, fitting, ward_of
from bot.store.transaction import Tx
from rules.encounter.game import Care
from rules.errors import Refusal
from rules.games.registry import GAMES

EVERYONE = 0  # In place of a character's id.

_NO_ONE = {
    "tend": "No one in your party needs tending now.",
    "patch": "No one in your party has a wound that is still to have today's attempt.",
    "leave": "No one in your party is still down and in danger.",
}


class Whom(Struct, frozen=True):
    encounter_id: int
    care: Care
    patients: Mapping[str, Patient]


def settle(tx: Tx, call: Call, care: Care, pick: int | None = None) -> Treated | Whom:
    """A tap that could mean several asks whom, so that a double tap acts once. Left behind always asks."""
    encounter = newest_encounter(tx, call)
    if not encounter.fight.ended:
        raise Refusal(STALE)
    if care == "leave" and call.user_id not in encounter.fight.gm_ids:
        raise Refusal("Only the GM says who was left behind.")
    ward, ids = ward_of(tx, call), veterans(encounter)
    needy = {
        name: patient
        for name, patient in fitting(ward).items()
        if patient.creature.character_id in ids and care in GAMES[patient.system].aftercare(patient.creature)
        if patient.led or care != "leave"
    }
    if not needy:
        raise Refusal(_NO_ONE[care])
    if pick is None and (len(needy) > 1 or care == "leave"):
        return Whom(encounter.id, care, needy)
    chosen = Chosen([p for p in needy.values() if pick in (None, EVERYONE, p.creature.character_id)])
    if not chosen.patients:
        raise Refusal("That has been seen to since. Tap the button again for a fresh list.")
    if care == "tend":
        return healing.tend_chosen(tx, call, ward, chosen)
    if care == "patch":
        return healing.patch_chosen(tx, call, ward, chosen)
    return treat(tx, call, ward, chosen, "Left behind", death, with_undo=True)
