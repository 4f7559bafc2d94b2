"""What traps, tricks and stairs do to a party that has no GM."""

from collections.abc import Callable
from contextlib import suppress

from rules.dice.source import any_of
from rules.encounter.actions import Action, Fall, Regenerate
from rules.encounter.perform import perform
from rules.errors import Refusal
from rules.party import clock
from rules.party.draft import PartyDraft
from rules.party.gear import TORCH, Item, count_of
from rules.solo import meetings
from rules.solo.rooms import Feature, elevator_descends
from rules.solo.travel import crawl_of, is_dark, leave_room, pass_turn, relight, set_crawl

DEEPEST_LEVEL = 20
MAX_ROOMS_CUT_OFF = 5
TORCHES_FOUND = TURNS_LOST = 2
HEALED = 3  # Hit points or wounds.


def come_upon(party: PartyDraft, feature: Feature) -> None:
    party.tell("⚠️" if feature.trap else "", feature.text)
    if feature.trap and not is_dark(party):
        keenest = max(party.able, key=lambda member: member.stats.modifier("intelligence"))
        step = clock.in_6(party, keenest, "intelligence", "sees it in time", "too late")
        party.tell("", "", step)
        if step.verdict == "sees it in time":
            return
    if feature.dare:
        set_crawl(party, dare=feature.dare)
    elif feature.does:
        EFFECTS[feature.does](party)


def dare(party: PartyDraft, feature: Feature) -> None:
    text, does = any_of(feature.outcomes, party.dice)
    party.tell("🎲", text)
    set_crawl(party, dare="")
    if does:
        EFFECTS[does](party)


def descend(party: PartyDraft, cut_off: int = 0) -> None:
    leave_room(party)
    set_crawl(party, ways=(*crawl_of(party).ways, 0), cut_off=cut_off)


def can_descend(party: PartyDraft) -> bool:
    """One who is cut off goes no deeper, so that the way back is never far."""
    return not crawl_of(party).cut_off and party.delve.level < DEEPEST_LEVEL


def _hurt(party: PartyDraft, action: Action, cause: str) -> None:
    perform(party.creatures, action, [any_of(party.able, party.dice).id], cause=cause)
    meetings.tend(party)


def _heal(party: PartyDraft) -> None:
    rule = party.creatures.game.actions[Regenerate]
    if hurt := [member.id for member in party.living if not rule.objection(member)]:
        perform(party.creatures, Regenerate(HEALED), hurt, cause="Healing")


def _torches(party: PartyDraft) -> None:
    for member in [each for each in party.living if count_of(party.gear[each.id], TORCH) is not None][:1]:
        with suppress(Refusal):  # Their list is full.
            party.carry(member, Item(TORCH, TORCH, TORCHES_FOUND))
        relight(party)


def _shortcut(party: PartyDraft) -> None:
    *above, here = crawl_of(party).ways
    set_crawl(party, ways=(*above, here // 2), cut_off=0)
    party.tell("🧭", "The way home is shorter.")


def _delay(party: PartyDraft) -> None:
    party.tell("⏳", f"It takes {clock.time_text(TURNS_LOST)} to find the true one.")
    for _ in range(TURNS_LOST):
        pass_turn(party)


def _gust(party: PartyDraft) -> None:
    if party.delve.light_left and party.delve.light == TORCH:
        party.tell("💨", "The torch is put out.")
        party.set_delve(light_left=0)
        relight(party)


def _bars(party: PartyDraft) -> None:
    party.tell("⛓️", "Bars block the way back. There must be a way round.")
    set_crawl(party, cut_off=crawl_of(party).cut_off or party.dice.face(3))


def _down(party: PartyDraft) -> None:
    if not can_descend(party):
        party.tell("", "It jams after a few feet, and you climb out.")
        return
    descend(party, cut_off=MAX_ROOMS_CUT_OFF - 3 + party.dice.face(3))
    party.tell(
        "🕳️", f"Down to level {party.delve.level}, with no climbing back. There must be another way up."
    )


def _chute(party: PartyDraft) -> None:
    if can_descend(party):
        set_crawl(party, rooms=crawl_of(party).rooms - 1)  # They never reach the room.
    _down(party)


EFFECTS: dict[str, Callable[[PartyDraft], None]] = {
    "harm": lambda party: _hurt(party, party.creatures.game.trap(party.delve.level), "A trap"),
    "pit": lambda party: _hurt(party, Fall("10'"), "A fall of 10'"),
    "heal": _heal,
    "torches": _torches,
    "shortcut": _shortcut,
    "delay": _delay,
    "gust": _gust,
    "alarm": lambda party: meetings.meet(party, is_wandering=True),
    "treasure": meetings.find_treasure,
    "stairs": lambda party: set_crawl(party, has_stairs=True),
    "bars": _bars,
    "down": _down,
    "chute": _chute,
    "elevator": lambda party: (_down if elevator_descends(party.dice.face(6)) else _bars)(party),
}
