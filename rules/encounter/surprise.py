"""Surprise, from Delta's D&D Hotspot. It serves every game."""

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.draft import Draft
from rules.encounter.events import SurpriseRolled
from rules.encounter.state import Side
from rules.errors import Refusal
from rules.house import Edition

USUAL_CHANCE = 2
FEET_A_PIP = 5


def roll_surprise(
    draft: Draft, party_chance: int, monsters_chance: int, edition: Edition, apart: int = 0
) -> None:
    if draft.fight.round:
        raise Refusal("Surprise is rolled before round 1, and this fight has begun.")
    apply_surprise(
        draft, replace(surprise_roll(party_chance, monsters_chance, edition, draft.dice), apart=apart)
    )


def apply_surprise(draft: Draft, roll: SurpriseRolled) -> None:
    draft.set(surprised=roll.surprised, free_rounds=roll.free_rounds, surprise_leads=roll.leads)
    draft.events.append(roll)


def surprise_roll(party_chance: int, monsters_chance: int, edition: Edition, dice: Dice) -> SurpriseRolled:
    """Each side is surprised if its d6 shows its chance or less."""
    party, monsters = dice.face(6), dice.face(6)
    lost_by_party = party if party <= party_chance else 0
    lost_by_monsters = monsters if monsters <= monsters_chance else 0
    feet = dice.face(6) * FEET_A_PIP if lost_by_party or lost_by_monsters else 0
    if edition == "OD&D":
        lost_by_party, lost_by_monsters = min(lost_by_party, 1), min(lost_by_monsters, 1)
    free_rounds = abs(lost_by_party - lost_by_monsters)
    surprised: Side | None = None
    if free_rounds:
        surprised = "party" if lost_by_party > lost_by_monsters else "monsters"
    leads = edition == "OD&D" and surprised is not None
    chances = (party_chance, monsters_chance)
    return SurpriseRolled((party, monsters), chances, surprised, free_rounds, leads, feet, dice.typed)
