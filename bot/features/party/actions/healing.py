"""/heal, /hazard fall and the buttons after a fight: whom each is for, and the action that it takes."""

from collections.abc import Mapping

from msgspec import Struct

from bot.context import STALE, Context
from bot.features.fight.actions.access import newest_encounter
from bot.features.party.actions.moves import Applied, apply, veterans
from bot.features.party.actions.targets import (
    Chosen,
    Target,
    Treatment,
    checked,
    choose,
    commanded,
    fitting,
    has_not_fled,
    out_of_battle,
    reach_of,
    target_names,
)
from rules.encounter.actions import Cure, Death, Fall, Patch, RaiseDead, Rest, Revive, Tend
from rules.encounter.game import Care, aftercare
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.measures import read_length, write_length
from rules.names import find
from rules.text import counted

EVERYONE = 0  # In place of a character's id.

_NO_ONE = {
    "tend": "No one in your party needs tending now.",
    "patch": "No one in your party has a wound that is still to have today's attempt.",
    "leave": "No one in your party is still down and in danger.",
}


def _raisable(target: Target) -> str:
    if target.creature.state != "dead":
        return f"{target.name} is not dead. Leave out raise_dead."
    return "" if target.ruled else f"Only {target.name}'s GM can raise them from the dead."


TEND = Treatment(Tend, needs_helper=True)
PATCH = Treatment(Patch, (out_of_battle,), "their fight", needs_helper=True)
REVIVE = Treatment(Revive, (), "their fight", needs_helper=True)
RAISE = Treatment(RaiseDead, (_raisable,), "their fight")
CURE = Treatment(Cure, (), "their fight", needs_helper=True)
REST = Treatment(Rest, (commanded, out_of_battle), "their party's fight")
FALL = Treatment(Fall, (commanded, has_not_fled))


def tend(ctx: Context, patient: str) -> Applied:
    return apply(ctx, choose(ctx, patient, TEND), Tend(), "Tended")


def patch(ctx: Context, patient: str | Chosen, healer: str | None, rolled: str | None) -> Applied:
    chosen = choose(ctx, patient, PATCH) if isinstance(patient, str) else patient
    name, skill = _healer(chosen, healer)
    return apply(ctx, chosen, Patch(skill), "Patching", rolled, f" by {name}")


def revive(ctx: Context, patient: str, raise_dead: bool, rolled: str | None) -> Applied:
    if raise_dead:
        return apply(ctx, choose(ctx, patient, RAISE), RaiseDead(), "Raised from the dead", rolled)
    return apply(ctx, choose(ctx, patient, REVIVE), Revive(), "Revive", rolled)


def cure(ctx: Context, patient: str, amount: str, rolled: str | None) -> Applied:
    return apply(ctx, choose(ctx, patient, CURE), Cure(amount), "Cure", rolled)


def rest(ctx: Context, who: str | None, days: int, healer: str | None, rolled: str | None) -> Applied:
    chosen, cause = choose(ctx, who, REST), f"{counted(days, 'day')} of rest"
    if healer is None:
        return apply(ctx, chosen, Rest(days), cause, rolled)
    if all(map(PATCH.is_foreign_to, chosen.targets)):
        raise Refusal("Healers patch wounds, which only Explore has. Leave out healer.")
    name, skill = _healer(checked(ctx, TEND, chosen), healer)
    return apply(ctx, chosen, Rest(days, skill), cause, rolled, f", with {name} as healer")


def fall(ctx: Context, height: str, character: str | None, rolled: str | None) -> Applied:
    chosen = choose(ctx, character, FALL, harms=True)
    return apply(ctx, chosen, Fall(height), f"A fall of {write_length(read_length(height))}", rolled)


def revivable_names(ctx: Context) -> list[str]:
    return list(dict.fromkeys([*target_names(ctx, REVIVE), *target_names(ctx, RAISE)]))


def healer_names(ctx: Context) -> list[str]:
    return [name for name, each in fitting(reach_of(ctx), REST).items() if _skill(each) is not None]


def _skill(healer: Target) -> int | None:
    skill = None if PATCH.is_foreign_to(healer) else healer.creature.skill("Healing")
    return skill.value if skill and skill.kind == "bonus" else None


def _healer(chosen: Chosen, typed: str | None) -> tuple[str, int]:
    """The healer's name and skill. Unless one is named, the best that the caller can act for."""
    reach = chosen.reach
    placed = set.intersection(*(set(reach.helpers(target)) for target in chosen.targets))
    if typed is None:
        healers = [each for each in reach.targets.values() if each in placed and _skill(each) is not None]
    else:
        healers = [healer := find(typed, reach.targets, "healer")]
        if reason := commanded(healer):
            raise Refusal(reason)
        if _skill(healer) is None:
            raise Refusal(f"{healer.name} has no Healing skill. /sheet edit adds one, such as Healing 3.")
        if healer not in placed:
            raise Refusal(
                f"{healer.name} cannot help: a healer must be standing, in the party and in no fight."
            )
    if not healers:
        raise Refusal(
            "Patching takes the Healing skill, and no standing character of yours here has it. "
            "A player whose character does can patch, or /sheet edit adds it, such as Healing 3."
        )
    return max(((healer.name, _skill(healer) or 0) for healer in healers), key=lambda named: named[1])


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
        return apply(ctx, checked(ctx, TEND, chosen), Tend(), "Tended")
    if care == "patch":
        return patch(ctx, checked(ctx, PATCH, chosen), None, None)
    return apply(ctx, chosen, Death(), "Left behind")
