"""The buttons after a fight: Tend, Patch and Left behind."""

from collections.abc import Mapping

from msgspec import Struct

from bot.context import STALE, Context
from bot.features.fight.actions.access import newest_encounter
from bot.features.party.actions import healing
from bot.features.party.actions.moves import Applied, apply, veterans
from bot.features.party.actions.targets import Chosen, Target, Treatment, checked, fitting, reach_of
from rules.encounter.actions import Death, Tend
from rules.encounter.game import Care, aftercare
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
    targets: Mapping[str, Target]


def settle(ctx: Context, care: Care, pick: int | None = None) -> Applied | Whom:
    """A tap that could mean several asks whom, so that a double tap acts once. Left behind always asks."""
    encounter = newest_encounter(ctx)
    if not encounter.fight.ended:
        raise Refusal(STALE)
    if care == "leave" and ctx.user_id not in encounter.fight.gm_ids:
        raise Refusal("Only the GM says who was left behind.")
    reach, ids = reach_of(ctx), veterans(encounter)
    needy = {
        name: target
        for name, target in fitting(reach, Treatment(Death)).items()
        if target.creature.character_id in ids
        if care in aftercare(GAMES[target.creature.system], target.creature)
        if target.led or care != "leave"
    }
    if not needy:
        raise Refusal(_NO_ONE[care])
    if pick is None and (len(needy) > 1 or care == "leave"):
        return Whom(encounter.id, care, needy)
    chosen = Chosen(reach, [p for p in needy.values() if pick in (None, EVERYONE, p.creature.character_id)])
    if not chosen.targets:
        raise Refusal("That has been seen to since. Tap the button again for a fresh list.")
    if care == "tend":
        return apply(ctx, checked(ctx, healing.TEND, chosen), Tend(), "Tended")
    if care == "patch":
        return healing.patch(ctx, checked(ctx, healing.PATCH, chosen), None, None)
    return apply(ctx, chosen, Death(), "Left behind")
