"""/heal, /hazard fall and the buttons after a fight: whom each is for, and the action that it takes."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct, field
from msgspec.structs import replace

from bot.context import STALE, Context
from bot.features.fight.actions.access import newest_encounter
from bot.features.party.actions.membership import led_party_by_id
from bot.features.party.actions.moves import Applied, apply, apply_between_fights, apply_move, veterans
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
from bot.features.sheets.actions.characters import PARTY
from bot.store import parties, payloads
from bot.store.payloads import Payload
from rules.encounter.actions import Cure, Death, Fall, Patch, RaiseDead, Rest, Revive, Tend
from rules.encounter.draft import Draft
from rules.encounter.game import Care, aftercare
from rules.encounter.perform import perform
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.measures import read_length, write_length
from rules.names import find
from rules.party.clock import rest_days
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
    return rest_chosen(ctx, choose(ctx, who, REST), days, healer, rolled)


def rest_chosen(ctx: Context, chosen: Chosen, days: int, healer: str | None, rolled: str | None) -> Applied:
    """Where a GM rests the whole of a party, the days are the party's too. A `healer` of "" is the best."""
    _check_not_delving(ctx, chosen)
    action, cause, by = Rest(days), f"{counted(days, 'day')} of rest", ""
    if healer is not None:
        if all(map(PATCH.is_foreign_to, chosen.targets)):
            raise Refusal("Healers patch wounds, which only Explore has. Leave out healer.")
        name, skill = _healer(checked(ctx, TEND, chosen), healer or None)
        action, by = Rest(days, skill), f", with {name} as healer"
    ids = [target.creature.id for target in chosen.targets]
    accounted = {target.creature.character_id for target in (*chosen.targets, *chosen.passed_over)}
    party = next(
        (p for p in chosen.reach.parties if ctx.user_id in p.gm_ids and accounted >= {*p.member_ids}), None
    )
    move = partial(rest_days, rest=action, ids=ids, cause=cause)
    return offer_hunger(
        ctx, replace(apply_between_fights(ctx, chosen, move, cause, rolled, party), cause=cause + by)
    )


def _check_not_delving(ctx: Context, chosen: Chosen) -> None:
    """On a delve, days pass for all or for none."""
    names = {target.sheet.id: target.name for target in chosen.targets if target.sheet}
    for id_, memberships in parties.of_characters(ctx.tx, names).items():
        for each in (each for each in memberships if each.gm_ids and ctx.user_id not in each.gm_ids):
            if (party := parties.by_id(ctx.tx, each.party_id)) and party.state.delve:
                raise Refusal(f"{names[id_]} is on a delve, so only the party's GM can call a day's rest.")


def rest_a_day(ctx: Context, party_id: int, days: int) -> Applied:
    """The party's button, with its best healer. `days` is the count that it was made at."""
    party = led_party_by_id(ctx, party_id)
    if party.state.days != days:
        raise Refusal("That day has been rested already. /party show gives a fresh card.")
    chosen = choose(ctx, PARTY, REST)
    has_healer = any(_skill(target) is not None and target.creature.able for target in chosen.targets)
    is_needed = any(target.creature.health.is_hurt for target in chosen.targets)
    return rest_chosen(ctx, chosen, 1, "" if has_healer and is_needed else None, None)


class _Hungry(Payload, frozen=True):
    kind = "hunger"

    days: tuple[tuple[int, int], ...] = field(name="days")  # Each character's id, and its days without food.


def offer_hunger(ctx: Context, rested: Applied) -> Applied:
    """Keeps who went hungry behind a button, where their game has a rule for it."""
    hungry = {
        id_: days for id_, days in rested.hungry.items() if GAMES[rested.sheets[id_].system].hunger(days)
    }
    if hungry:
        payloads.keep(ctx, _Hungry(tuple(hungry.items())))
    return replace(rested, hungry=hungry)


def starve(ctx: Context, offer_id: int) -> Applied:
    days = dict(payloads.spend(ctx, offer_id, _Hungry, "apply", "That has been applied already.").days)
    reach = reach_of(ctx)
    hungry = [each for each in fitting(reach, REST).values() if each.ruled and each.creature.id in days]
    if not hungry:
        raise Refusal("Only their GM can apply that, and only between fights.")

    def move(draft: Draft) -> None:
        for creature in (target.creature for target in hungry):
            if action := GAMES[creature.system].hunger(days[creature.id]):
                perform(draft, action, [creature.id], cause="Hunger")

    return apply_move(ctx, Chosen(reach, hungry), move, "Hunger")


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
    reach, encounter = reach_of(ctx), newest_encounter(ctx) if ctx.stamp else None
    if encounter and not encounter.fight.ended:
        raise Refusal(STALE)
    gm_ids = (
        encounter.fight.gm_ids if encounter else [gm_id for party in reach.parties for gm_id in party.gm_ids]
    )
    if care == "leave" and ctx.user_id not in gm_ids:
        raise Refusal("Only the GM says who was left behind.")
    ids = veterans(encounter) if encounter else {id_ for party in reach.parties for id_ in party.member_ids}
    needy = {
        name: target
        for name, target in fitting(reach, Treatment(Death)).items()
        if target.creature.character_id in ids and not target.in_fight
        if care in aftercare(GAMES[target.creature.system], target.creature)
        if target.led or care != "leave"
    }
    if not needy:
        raise Refusal(_NO_ONE[care])
    if pick is None and (len(needy) > 1 or care == "leave"):
        return Whom(encounter.id if encounter else 0, care, needy)
    chosen = Chosen(reach, [p for p in needy.values() if pick in (None, EVERYONE, p.creature.character_id)])
    if not chosen.targets:
        raise Refusal("That has been seen to since. Tap the button again for a fresh list.")
    if care == "tend":
        return apply(ctx, checked(ctx, TEND, chosen), Tend(), "Tended")
    if care == "patch":
        return patch(ctx, checked(ctx, PATCH, chosen), None, None)
    return apply(ctx, chosen, Death(), "Left behind")
