"""The dungeon clock: turns of ten minutes, light, searching and rest."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from rules.bestiary import Monster
from rules.encounter.actions import Rest
from rules.encounter.effects import has_effect, pass_turns
from rules.encounter.perform import perform
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.house import SUPPLIES, HouseRules
from rules.party.draft import PartyDraft
from rules.party.gear import LANTERN, OIL, RATION, TORCH, Item, count_of
from rules.party.state import Delve, Wanderer
from rules.party.wandering import NUMERALS, roll_feet, roll_number, roll_reaction, roll_wandering
from rules.powers.conditions import LIGHT
from rules.text import counted
from rules.working import Step, chance_in_6

BURNS_FOR = {TORCH: 6, LANTERN: 24}  # Turns.
TURNS_BETWEEN_RESTS = 5
USUAL_IN_6 = 2
# What each takes a d6 for: the ability that helps, and what comes of it.
TRIES = {
    "Search": ("intelligence", "finds", "nothing"),
    "Listen": ("intelligence", "hears", "nothing"),
    "Force a door": ("strength", "opens it", "fails"),
}

MonsterOfLevel = Callable[[int], Monster | None]


def begin(party: PartyDraft, delve: Delve) -> None:
    if party.state.delve:
        raise Refusal("The party is on a delve already. /delve end ends it.")
    party.set(delve=replace(delve, step=party.state.steps))
    party.tell("🗝️", "The delve begins.")
    first_light(party)


def first_light(party: PartyDraft) -> None:
    """Lights the delve's first torch, as soon as anyone in the party has one."""
    if SUPPLIES.of(party.rules) and not party.delve.light:
        for kind in [kind for kind in BURNS_FOR if _bearers(party, kind)][:1]:
            _kindle(party, kind)


def end(party: PartyDraft) -> None:
    party.tell("🌤️", f"The delve is over, after {time_text(party.delve.turn - 1)}.")
    party.set(delve=None, steps=party.delve.step + 1)


def time_text(turns: int) -> str:
    hours, tens = divmod(turns, 6)
    return " ".join(
        [counted(hours, "hour")] * bool(hours) + [f"{tens * 10} minutes"] * bool(tens or not hours)
    )


def pass_turn(party: PartyDraft, rests: bool = False) -> None:
    """Burns the light and runs effects down."""
    delve = party.delve
    since_rest = 0 if rests else delve.since_rest + 1
    party.set_delve(
        turn=delve.turn + 1, light_left=max(delve.light_left - 1, 0), since_rest=since_rest, wanderer=None
    )
    if delve.light_left == 1:
        party.tell("💨", f"The {delve.light} goes out.")
    for member in party.present:
        pass_turns(party.creatures, member.id, 1)


def pass_fights(party: PartyDraft, fights: Sequence[int]) -> None:
    """Each of these ended fights has taken a turn."""
    if fights:
        party.tell(
            "⚔️", "The fight took a turn." if len(fights) == 1 else f"{len(fights)} fights took a turn each."
        )
        party.set_delve(last_fight=max(fights))
    for _ in fights:
        pass_turn(party)


def check_for_wanderers(party: PartyDraft, pick: MonsterOfLevel) -> None:
    delve = party.delve
    if not delve.every or (delve.turn - 1) % delve.every:
        return
    if level := roll_wandering(delve.level, party.dice).monster_level:
        meet(party, level, pick(level))


def meet(party: PartyDraft, level: int, monster: Monster | None, how: str = "Wandering") -> None:
    if not monster:
        party.tell(
            "👣", f"A level {NUMERALS[level]} monster comes by. Your bestiary has none.", is_secret=True
        )
        return
    count = roll_number(monster.stats, level, party.delve.level, len(party.able), party.dice)
    feet, reaction = roll_feet(party.dice), roll_reaction(party.able, party.dice)
    party.set_delve(wanderer=Wanderer(monster.name, count, feet, reaction.total))
    party.tell("👣", f"{how}: {count} × {monster.name}, {feet} feet away.", reaction, is_secret=True)


def light(party: PartyDraft, first_choice: Iterable[int] = ()) -> None:
    """Fills the lantern if it can, and else lights a torch. Those in `first_choice` give theirs first."""
    if (delve := party.delve).light_left > 1:
        raise Refusal(
            f"The {delve.light} has {counted(delve.light_left, 'turn')} left. Light another on its last."
        )
    if not (kinds := [kind for kind in BURNS_FOR if _bearers(party, kind)]):
        raise Refusal("No one has a torch, or a lantern and oil. /gear +6 torches adds some.")
    _kindle(party, kinds[-1], set(first_choice))


def is_dark(delve: Delve, members: Iterable[Combatant], gear: Mapping[int, str], rules: HouseRules) -> bool:
    """A party whose gear has no word of torches or oil does not track its light."""
    living = [member for member in members if member.state != "dead"]
    if delve.light_left or not SUPPLIES.of(rules) or any(has_effect(member, LIGHT) for member in living):
        return False
    return any(count_of(carried, fuel) is not None for carried in gear.values() for fuel in (TORCH, OIL))


def try_in_6(party: PartyDraft, what: str) -> bool:
    """Each who can act has a try. Only the GM sees a die that the characters could not know."""
    ability, passed, failed = TRIES[what]
    if not party.able:
        raise Refusal("No one in the party can act.")
    steps = [in_6(party, member, ability, passed, failed) for member in party.able]
    party.tell("🔍", f"{what}:", *steps, is_secret=ability != "strength")
    return any(step.verdict == passed for step in steps)


def rest_days(party: PartyDraft, rest: Rest, ids: Sequence[int], cause: str) -> None:
    """Each day eats a day's rations, from those who list any."""
    perform(party.creatures, rest, ids, cause=cause)
    for member in (party.creatures.combatants[id_] for id_ in ids if SUPPLIES.of(party.rules)):
        if (days := count_of(party.gear[member.id], RATION)) is not None:
            if days:
                party.carry(member, Item(RATION, "rations", -min(days, rest.days)), keeps_none=True)
            if days < rest.days:
                party.hungry[member.id] = rest.days - days
                party.tell("🍖", f"{member.name} went {counted(rest.days - days, 'day')} without food.")
            elif days == rest.days:
                party.tell("🍖", f"{member.name} has eaten the last of their rations.")
    party.set(days=party.state.days + rest.days)
    if party.state.delve:
        party.set_delve(step=party.delve.step + 1, light_left=0, since_rest=0, wanderer=None)


def in_6(party: PartyDraft, member: Combatant, ability: str, passed: str, failed: str) -> Step:
    return chance_in_6(member.name, USUAL_IN_6 + member.stats.modifier(ability), passed, failed, party.dice)


def _bearers(party: PartyDraft, kind: str) -> list[Combatant]:
    """Gives those who have fuel for that kind of light, the best stocked first."""
    if kind == LANTERN and not any(count_of(party.gear[member.id], LANTERN) for member in party.present):
        return []
    stock = {member.id: count_of(party.gear[member.id], _fuel(kind)) or 0 for member in party.present}
    return sorted(
        (member for member in party.present if stock[member.id]), key=lambda member: -stock[member.id]
    )


def _kindle(party: PartyDraft, kind: str, first_choice: Collection[int] = ()) -> None:
    bearer = min(_bearers(party, kind), key=lambda member: member.id not in first_choice)
    if SUPPLIES.of(party.rules):
        party.carry(bearer, Item(_fuel(kind), _fuel(kind), -1), keeps_none=True)
    party.set_delve(light=kind, light_left=BURNS_FOR[kind])
    party.tell("🔥", f"{bearer.name} lights a {kind}." if bearer.able else f"{bearer.name}'s {kind} is lit.")


def _fuel(kind: str) -> str:
    return OIL if kind == LANTERN else kind
