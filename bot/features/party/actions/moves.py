"""Takes an action on the chosen: as a move in their fight, or else as the same move on their sheets."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.moves import Played, make_move
from bot.features.party.actions.targets import Chosen, Reach, Target
from bot.store import party_journal, sheets
from bot.store.encounters import Encounter
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules.encounter.actions import Action
from rules.encounter.events import Event
from rules.encounter.game import Care, aftercare
from rules.encounter.perform import perform
from rules.encounter.play import Move, play
from rules.encounter.state import Combatant, Fight
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import PLAYERS_TYPE_FACES


class Applied(Struct, frozen=True):
    """What was written to the sheets, or else `played` in the fight."""

    cause: str
    events: Sequence[Event] = ()
    cast: Mapping[int, Combatant] = {}  # As they are now.
    encounter_id: int = 0  # The ended fight that `needs` is for.
    needs: frozenset[Care] = frozenset()
    undo_id: int | None = None
    passed_over: Sequence[Target] = ()
    played: Played | None = None


def apply(
    ctx: Context, chosen: Chosen, action: Action, cause: str, rolled: str | None = None, by: str = ""
) -> Applied:
    """`by` ends the cause in the reply. It names a character, so it is not stored."""
    move = partial(perform, action=action, target_ids=[t.creature.id for t in chosen.targets], cause=cause)
    return apply_move(ctx, chosen, move, cause + by, rolled)


def apply_move(ctx: Context, chosen: Chosen, move: Move, cause: str, rolled: str | None = None) -> Applied:
    """The move may change any of the chosen. Between fights, it is in the game of the first."""
    reach, targets = chosen.reach, chosen.targets
    if len({target.in_fight for target in targets}) > 1:
        raise Refusal("Some of those are in the fight and some are not. Use one command for each lot.")
    dice = ctx.dice_for(rolled, all(t.ruled or PLAYERS_TYPE_FACES.of(reach.rules_for(t)) for t in targets))
    if reach.encounter and targets[0].in_fight:
        played = make_move(ctx, reach.encounter, move, dice)
        return Applied(cause, passed_over=chosen.passed_over, played=played)
    theirs = [target.sheet for target in targets if target.sheet]
    party = Fight("", theirs[0].system, (), reach.rules, combatants={s.id: s.creature for s in theirs})
    result = play(party, GAMES, move, dice, ctx.dice)
    if result.changes:
        party_journal.append(ctx, last_fight_move(reach.encounter), result)
    applied = Applied(cause, result.events, result.fight.combatants, passed_over=chosen.passed_over)
    return write_sheets(ctx.tx, reach, theirs, replace(applied, undo_id=ctx.id if result.changes else None))


def write_sheets(tx: Tx, reach: Reach, before: Sequence[Sheet], applied: Applied) -> Applied:
    """Saves its cast, and adds what is left to settle after the channel's last fight, if they were in it."""
    for sheet in before:
        if applied.cast[sheet.id] != sheet.creature:
            sheets.save(tx, replace(sheet, creature=applied.cast[sheet.id]), sheet.unchanged_since)
    encounter = reach.encounter
    if not encounter or not encounter.fight.ended or (ids := veterans(encounter)).isdisjoint(applied.cast):
        return applied
    present = [sheet for sheet in sheets.by_ids(tx, ids).values() if sheet.encounter_id is None]
    needs = frozenset(care for sheet in present for care in aftercare(GAMES[sheet.system], sheet.creature))
    return replace(applied, encounter_id=encounter.id, needs=needs)


def last_fight_move(encounter: Encounter | None) -> str:
    """Names the move that a fight's own undo would take."""
    return f"{encounter.id}:{encounter.undo[-1].number if encounter.undo else 0}" if encounter else ""


def veterans(encounter: Encounter) -> set[int]:
    """The characters that saw a fight to its end."""
    return {c.character_id for c in encounter.fight.combatants.values() if c.character_id is not None}
