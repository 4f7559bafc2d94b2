"""Morale, after Delta's D&D Hotspot: when it is due, and who breaks. It serves every game."""

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.draft import Draft
from rules.encounter.events import MoraleChecked
from rules.encounter.state import SIDES, Absence, Combatant, Fight, Side
from rules.errors import Refusal
from rules.working import Step, rolled

FEARLESS = 12
FLEES, FIGHTS_ON, TO_THE_DEATH = "flees", "fights on", "fights to the death"
# From each total of 2d6 up, for those with no morale of their own.
TABLE = {2: "surrenders", 3: FLEES, 6: "withdraws", 9: FIGHTS_ON, 12: TO_THE_DEATH}
_LEAVES: dict[str, Absence] = {"surrenders": "surrendered", FLEES: "fled", "withdraws": "fled"}
_A_THIRD_LOST, _LAST_ONE = 1, 2


def roll_morale(bonus: int, dice: Dice) -> Step:
    step = rolled("Morale", f"2d6{bonus:+}", dice)
    return replace(step, verdict=TABLE[max(least for least in TABLE if least <= max(step.total, min(TABLE)))])


def morale_due(fight: Fight) -> Side | None:
    """Gives a side whose losses call for a check that it has not had, the monsters first."""
    if fight.ended or not fight.round:
        return None
    is_whole = not any(c.effects or c.absence or c.state != "standing" for c in fight.combatants.values())
    if is_whole and not any(fight.carried_off):
        return None
    due = (side for side in SIDES[::-1] if _losses(fight, side) > fight.morale_checks[SIDES.index(side)])
    return next((side for side in due if _checkers(fight, side) and not fight.is_decided), None)


def check_morale(draft: Draft) -> None:
    """One roll serves the side, and each holds it against its own morale."""
    if not (side := morale_due(draft.fight)):
        raise Refusal("No morale check is due now. /dungeon morale rolls one at any time.")
    step, them = roll_morale(0, draft.dice), _checkers(draft.fight, side)
    verdicts = {c.id: _verdict(step, c.stats.specials.morale) for c in them}
    checks = list(draft.fight.morale_checks)
    checks[SIDES.index(side)] = (
        _LAST_ONE if set(verdicts.values()) == {TO_THE_DEATH} else _losses(draft.fight, side)
    )
    draft.set(morale_checks=tuple(checks))
    for id_, verdict in verdicts.items():
        if verdict in _LEAVES:
            draft.update(id_, absence=_LEAVES[verdict], blows_used=0)
    own = sorted({morale for c in them if (morale := c.stats.specials.morale)})
    against = f"ML {', '.join(map(str, own))}" if own else ""
    draft.events.append(MoraleChecked(replace(step, against=against, verdict=""), tuple(verdicts.items())))


def _verdict(step: Step, morale: int | None) -> str:
    if morale is None:
        return step.verdict
    return FLEES if step.total > morale else FIGHTS_ON


def _losses(fight: Fight, side: Side) -> int:
    """Those who are helpless or charmed are lost too. The hidden, and those who are away, do not count."""
    members = [c for c in fight.combatants.values() if c.side == side and not c.hidden and c.status != "away"]
    left = sum(map(_is_left, members))
    in_all = len(members) + fight.carried_off[SIDES.index(side)]
    if left == 1 < in_all:
        return _LAST_ONE
    return _A_THIRD_LOST if left and 3 * left <= 2 * in_all else 0


def count_removed(draft: Draft, combatant: Combatant) -> None:
    """One who was lost stays a loss, though the GM clears it away."""
    if not (_is_left(combatant) or combatant.hidden or combatant.status == "away"):
        counts = zip(SIDES, draft.fight.carried_off, strict=True)
        draft.set(carried_off=tuple(count + (side == combatant.side) for side, count in counts))


def _is_left(combatant: Combatant) -> bool:
    return combatant.in_action and not combatant.helpless and combatant.fights_for == combatant.side


def _checkers(fight: Fight, side: Side) -> list[Combatant]:
    """A player decides for their own character."""
    return [
        c
        for c in fight.standing(side)
        if _is_left(c) and not c.is_players_own and c.stats.checks_morale
        if not c.stats.specials.is_undead and c.stats.specials.morale != FEARLESS
    ]
