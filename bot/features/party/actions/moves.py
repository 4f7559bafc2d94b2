"""Applies healing or a hazard where the health is held: in the fight, or on the sheets."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.features import payloads
from bot.features.context import Context, dice_for
from bot.features.fight.actions.moves import Played, make_move
from bot.features.party.actions.targets import Chosen, Reach, Target, reach_of
from bot.store import sheets
from bot.store.encounters import Encounter
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules.dice.source import Dice
from rules.encounter.attacks import apply_outcome
from rules.encounter.draft import Draft
from rules.encounter.game import MAX_STEPS, TOO_MANY_STEPS, Care, Outcome
from rules.encounter.state import Health, State
from rules.errors import Refusal
from rules.games.registry import GAMES

Rule = Callable[[Target, Dice], Outcome]


class Applied(Struct, frozen=True):
    """What was written to the sheets, or else `played` in the fight."""

    cause: str
    outcomes: Sequence[tuple[Target, Outcome]]
    passed_over: Sequence[Target]
    encounter_id: int  # The ended fight that `needs` is for.
    needs: set[Care]
    undo_id: int | None = None
    played: Played | None = None


class _Earlier(Struct, frozen=True):
    """A sheet before it was treated, and how that left it."""

    sheet_id: int
    version: int
    health: Health
    state: State
    unchanged_since: int | None
    left: tuple[Health, State]


class _Undo(Struct, frozen=True):
    cause: str
    sheets: tuple[_Earlier, ...]


def treat(
    tx: Tx,
    ctx: Context,
    reach: Reach,
    chosen: Chosen,
    cause: str,
    rule: Rule,
    rolled: str | None = None,
    with_undo: bool = False,
    helped_by: str = "",
) -> Applied:
    """A move in the fight can always be undone. `with_undo` gives the sheets a button for it.

    `helped_by` ends the cause in the reply. It names a character, so it is not stored.
    """
    targets = chosen.targets
    if len({target.in_fight for target in targets}) > 1:
        raise Refusal("Some of those are in the fight and some are not. Use one command for each lot.")
    dice = dice_for(ctx, rolled, all(p.ruled or reach.rules_for(p).players_type_faces for p in targets))
    outcomes, steps = [], 0
    for target in targets:
        outcomes.append((target, outcome := rule(target, dice)))
        if (steps := steps + len(outcome.steps)) > MAX_STEPS:
            raise Refusal(TOO_MANY_STEPS)

    def move(draft: Draft) -> None:
        for target, outcome in outcomes:
            apply_outcome(draft, target.creature.id, outcome, cause)

    if reach.encounter and targets[0].in_fight:
        played = make_move(tx, ctx, reach.encounter, move, dice)
        return Applied(cause, (), chosen.passed_over, 0, set(), played=played)
    dice.finish()
    earlier = tuple(
        _write(tx, target.sheet, outcome.health, outcome.state)
        for target, outcome in outcomes
        if target.sheet and (outcome.health, outcome.state) != (target.creature.health, target.creature.state)
    )
    undo_id = payloads.keep(tx, ctx, _Undo(cause, earlier)) if with_undo and earlier else None
    return Applied(
        cause + helped_by, outcomes, chosen.passed_over, *_needs(tx, reach.encounter, targets), undo_id
    )


def undo(tx: Tx, ctx: Context, undo_id: int) -> Applied:
    """For the GM, or for the player who did it."""
    payload = payloads.spend(tx, ctx, undo_id, _Undo, "undo", "That has been undone already.")
    reach = reach_of(tx, ctx)
    reached = {target.creature.character_id: target for target in reach.targets.values()}
    outcomes = []
    for earlier in payload.content.sheets:
        target = reached.get(earlier.sheet_id)
        if not target or not (target.led or payload.user_id == ctx.user_id):
            raise Refusal("Only the party's GM can undo that, or the player who did it.")
        sheet, now = target.sheet, (target.creature.health, target.creature.state)
        if not sheet or target.fights_elsewhere or now != earlier.left:
            raise Refusal(f"{target.name}'s sheet has changed since, so that can no longer be undone.")
        # After any other change, such as to XP, the sheet is no longer as a fight's end left it.
        by_fight = earlier.unchanged_since if sheet.version == earlier.version else None
        _write(tx, sheet, earlier.health, earlier.state, by_fight)
        outcomes.append((target, Outcome((), earlier.health, earlier.state)))
    needs = _needs(tx, reach.encounter, [target for target, _ in outcomes])
    return Applied(f"Undone: {payload.content.cause}", outcomes, (), *needs)


def death(target: Target, _: Dice) -> Outcome:
    return Outcome((), target.creature.health, "dead")


def veterans(encounter: Encounter) -> set[int]:
    """The characters that saw a fight to its end."""
    return {c.character_id for c in encounter.fight.combatants.values() if c.character_id is not None}


def _write(tx: Tx, sheet: Sheet, health: Health, state: State, by_fight: int | None = None) -> _Earlier:
    creature = sheet.creature
    saved = sheets.save(tx, replace(sheet, creature=replace(creature, health=health, state=state)), by_fight)
    return _Earlier(
        sheet.id, saved.version, creature.health, creature.state, sheet.unchanged_since, (health, state)
    )


def _needs(tx: Tx, encounter: Encounter | None, targets: Sequence[Target]) -> tuple[int, set[Care]]:
    """What is left to settle after the channel's last fight, if these were in it."""
    ids = veterans(encounter) if encounter and encounter.fight.ended else set()
    if not encounter or ids.isdisjoint(target.creature.character_id for target in targets):
        return 0, set()
    present = [sheet for sheet in sheets.by_ids(tx, ids).values() if sheet.encounter_id is None]
    return encounter.id, {care for sheet in present for care in GAMES[sheet.system].aftercare(sheet.creature)}
