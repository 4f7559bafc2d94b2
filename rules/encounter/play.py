"""One move, and all the play that follows from it with no one's say."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from rules.dice.source import CountedDice, Dice
from rules.encounter.attacks import attack, cancel_queued
from rules.encounter.draft import Draft
from rules.encounter.events import Event, Paused
from rules.encounter.game import Game
from rules.encounter.history import Change, changes_between
from rules.encounter.state import Combatant, Fight, Order, other_side
from rules.encounter.turns import open_next_slot_if_done, pass_turn, start_round
from rules.errors import Refusal
from rules.house import AUTO_MONSTERS, AUTO_ROUNDS

MAX_SELF_RUN_ROUNDS = 10
MAX_SELF_RUN_EVENTS = 200
MAX_SELF_RUN_DICE = 5000  # It leaves room in a command's budget for the longest turn.

Move = Callable[[Draft], None]


class Result(Struct, frozen=True):
    fight: Fight
    events: tuple[Event, ...]
    changes: tuple[Change, ...]


def play(fight: Fight, games: Mapping[str, Game], move: Move, dice: Dice, live_dice: CountedDice) -> Result:
    """`dice` serve the move, and `live_dice` what follows it."""
    draft = Draft(fight, games, dice, live_dice)
    move(draft)
    dice.finish()
    draft.dice = live_dice
    # A change that players cannot see must set nothing going.
    if draft.fight.visible() != fight.visible():
        _run_on(draft)
        for combatant in [c for c in draft.combatants.values() if c.queued and not c.able]:
            cancel_queued(draft, combatant.id)
    return Result(draft.fight, tuple(draft.events), changes_between(fight, draft.fight, draft.newcomers))


def play_monsters(draft: Draft, target_id: int | None = None) -> None:
    """Plays the GM's combatants up to the next player's turn."""
    if not (due := _gm_run(draft)):
        raise Refusal("No monster is up now. Next moves the fight on.")
    target = draft.combatants.get(target_id or 0)
    if target and all(combatant.side == target.side for combatant in due):
        raise Refusal(f"{target.name} is on their own side. Pick a foe, or use /attack.")
    while due:
        for combatant in due:
            if _pauses(draft):
                return
            _play_for(draft, combatant.id, target_id)
        open_next_slot_if_done(draft)
        due = _gm_run(draft)


def _run_on(draft: Draft) -> None:
    last_round = draft.fight.round + MAX_SELF_RUN_ROUNDS
    while not draft.fight.ended:
        open_next_slot_if_done(draft)
        fight = draft.fight
        if fight.slot is not None:
            queued = [c for c in draft.combatants.values() if c.queued and fight.is_up(c)]
            due = queued[:1] or (_gm_run(draft) if AUTO_MONSTERS.of(fight.rules) else [])
            if not due:
                return
            for combatant in due:
                if _pauses(draft):
                    return
                if queued:
                    _play_queued(draft, combatant)
                else:
                    _play_for(draft, combatant.id, None)
        elif (
            not AUTO_ROUNDS.of(fight.rules)
            or not fight.round
            or fight.is_decided
            or _pauses(draft, fight.round >= last_round)
        ):
            return
        else:
            start_round(draft)


def _pauses(draft: Draft, out_of_rounds: bool = False) -> bool:
    """Whether play has run by itself for long enough. If so, that is told once."""
    spent = len(draft.events) >= MAX_SELF_RUN_EVENTS or draft.live_dice.thrown >= MAX_SELF_RUN_DICE
    paused = Paused(in_round=draft.fight.slot is not None)
    if (spent or out_of_rounds) and paused not in draft.events[-1:]:
        draft.events.append(paused)
    return spent or out_of_rounds


def _gm_run(draft: Draft) -> list[Combatant]:
    return [combatant for combatant in draft.fight.awaited() if combatant.owner_id is None]


def _play_for(draft: Draft, combatant_id: int, target_id: int | None) -> None:
    while draft.fight.is_up(combatant := draft.combatants[combatant_id]):
        foes = [foe.id for foe in draft.fight.standing(other_side(combatant.side))]
        usable = (n for n in range(len(combatant.stats.choices)) if combatant.uses_left(n) != 0)
        weapon = combatant.weapon if combatant.blows_used else next(usable, None)
        if not foes or weapon is None:
            pass_turn(draft, combatant_id)
            return
        foe_id = target_id if target_id in foes else _any_of(foes, draft.live_dice)
        attack(draft, combatant_id, Order(foe_id, weapon))


def _any_of(ids: list[int], dice: Dice) -> int:
    return ids[dice.face(len(ids)) - 1] if len(ids) > 1 else ids[0]


def _play_queued(draft: Draft, combatant: Combatant) -> None:
    order = combatant.queued
    target = draft.combatants.get(order.target_id) if order else None
    if order and target and target.in_action and not target.hidden:
        attack(draft, combatant.id, order)
    else:
        cancel_queued(draft, combatant.id)
