"""One move, and all the play that follows from it with no one's say."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import CountedDice, Dice
from rules.encounter.attacks import attack, can_shoot, cancel_queued
from rules.encounter.draft import Draft
from rules.encounter.events import Event, Paused
from rules.encounter.game import Game
from rules.encounter.history import Change, changes_between
from rules.encounter.rounds import start_round
from rules.encounter.solo import referee
from rules.encounter.state import Combatant, Fight
from rules.encounter.tactics import nearness, play_turn
from rules.encounter.turns import move_on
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
    if target and all(combatant.fights_for == target.fights_for for combatant in due):
        raise Refusal(f"{target.name} is on their own side. Pick a foe, or use /attack.")
    draft.set(awaits_ruling=False)
    while due:
        for combatant in due:
            if _pauses(draft):
                return
            play_turn(draft, combatant.id, target_id)
        move_on(draft)
        due = _gm_run(draft)


def _run_on(draft: Draft) -> None:
    last_round = draft.fight.round + MAX_SELF_RUN_ROUNDS
    while not draft.fight.ended:
        move_on(draft)
        fight = draft.fight
        if fight.is_solo and referee(draft):
            continue
        if fight.slot is not None:
            queued = [c for c in draft.combatants.values() if c.queued and fight.is_up(c)]
            due = queued[:1] or (
                _gm_run(draft) if AUTO_MONSTERS.of(fight.rules) and not fight.awaits_ruling else []
            )
            if not due:
                return
            for combatant in due:
                if _pauses(draft):
                    return
                if queued:
                    _play_queued(draft, combatant)
                else:
                    play_turn(draft, combatant.id, None)
        elif (
            not AUTO_ROUNDS.of(fight.rules)
            or not fight.round
            or fight.awaits_ruling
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
    return [combatant for combatant in draft.fight.awaited() if combatant.player_id is None]


def _play_queued(draft: Draft, combatant: Combatant) -> None:
    order = combatant.queued
    target = draft.combatants.get(order.target_id) if order else None
    is_possible = order and (
        can_shoot(combatant) or not (order.distance or combatant.stats.shoots(order.weapon))
    )
    is_there = target and target.in_action and not target.hidden
    if order and order.is_standing and not is_there and (foes := draft.fight.visible().foes_of(combatant)):
        order, is_there = replace(order, target_id=min(foes, key=nearness).id), True
    if order and is_there and is_possible:
        attack(draft, combatant.id, order)
        if (
            order.is_standing and draft.combatants[combatant.id].blows_used
        ):  # Its next blows find another too.
            draft.update(combatant.id, queued=order)
    else:
        cancel_queued(draft, combatant.id)
