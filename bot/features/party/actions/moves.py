"""Takes an action on the chosen: as a move in their fight, or else as the same move on their sheets."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import settings_here
from bot.features.fight.actions.moves import Played, make_move
from bot.features.party.actions.targets import Chosen, Reach, Target
from bot.store import encounters, parties, party_journal, sheets
from bot.store.encounters import Encounter
from bot.store.parties import Party
from bot.store.party_journal import PartyEntry
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules.dice.source import Dice
from rules.encounter.actions import Action
from rules.encounter.draft import Draft
from rules.encounter.events import Event
from rules.encounter.game import Care, aftercare
from rules.encounter.history import Change, changes_between, differences
from rules.encounter.perform import perform
from rules.encounter.play import Move
from rules.encounter.state import Combatant, Fight
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import PLAYERS_TYPE_FACES, HouseRules
from rules.party.draft import Note, PartyDraft, PartyMove
from rules.party.state import PartyState

THE_PARTY = 0  # In a change, in place of a character's id.
SHEET_FIELDS = {"sheet_xp": "xp", "sheet_load": "load"}  # By the name that a change has for each.


class Applied(Struct, frozen=True):
    """What was written to the sheets and the party, or else `played` in the fight."""

    cause: str
    events: Sequence[Event] = ()
    sheets: Mapping[int, Sheet] = {}  # As they are now.
    party: Party | None = None
    rules: HouseRules = {}
    notes: Sequence[Note] = ()
    hungry: Mapping[int, int] = {}  # The days that each has just gone without food.
    encounter_id: int = 0  # The ended fight that `needs` is for.
    needs: frozenset[Care] = frozenset()
    undo_id: int | None = None
    passed_over: Sequence[Target] = ()
    played: Played | None = None

    @property
    def cast(self) -> dict[int, Combatant]:
        return {id_: sheet.creature for id_, sheet in self.sheets.items()}


def apply(
    ctx: Context, chosen: Chosen, action: Action, cause: str, rolled: str | None = None, by: str = ""
) -> Applied:
    """`by` ends the cause in the reply. It names a character, so it is not stored."""
    move = partial(perform, action=action, target_ids=[t.creature.id for t in chosen.targets], cause=cause)
    return replace(apply_move(ctx, chosen, move, cause, rolled), cause=cause + by)


def apply_move(ctx: Context, chosen: Chosen, move: Move, cause: str, rolled: str | None = None) -> Applied:
    """The move may change any of the chosen. Between fights, it is in the game of the first."""
    reach, targets = chosen.reach, chosen.targets
    if len({target.in_fight for target in targets}) > 1:
        raise Refusal("Some of those are in the fight and some are not. Use one command for each lot.")
    if reach.encounter and targets[0].in_fight:
        played = make_move(ctx, reach.encounter, move, _dice(ctx, chosen, rolled))
        return Applied(cause, passed_over=chosen.passed_over, played=played)
    return apply_between_fights(ctx, chosen, lambda party: move(party.creatures), cause, rolled)


def apply_between_fights(
    ctx: Context, chosen: Chosen, move: PartyMove, cause: str, rolled: str | None, party: Party | None = None
) -> Applied:
    theirs = [target.sheet for target in chosen.targets if target.sheet]
    is_solo, dice = any(target.is_solo for target in chosen.targets), _dice(ctx, chosen, rolled)
    applied = change_party(ctx, party, theirs, chosen.reach.rules, move, cause, dice, is_final=is_solo)
    applied = replace(applied, passed_over=chosen.passed_over)
    return applied if is_solo else with_needs(ctx.tx, chosen.reach, applied)


def move_party(ctx: Context, party: Party, move: PartyMove, cause: str) -> Applied:
    members, rules = parties.members(ctx.tx, party), settings_here(ctx).rules
    return change_party(ctx, party, members, rules, move, cause, is_final=party.is_solo)


def change_party(
    ctx: Context,
    party: Party | None,
    members: Sequence[Sheet],
    rules: HouseRules,
    move: PartyMove,
    cause: str,
    dice: Dice | None = None,
    is_final: bool = False,
) -> Applied:
    """Makes a move between fights, and stores it. Unless it `is_final`, the journal keeps it for undo."""
    state = party.state if party else PartyState()
    system = state.delve.system if state.delve else members[0].system if members else next(iter(GAMES))
    before = Fight("", system, (), rules, combatants={sheet.id: sheet.creature for sheet in members})
    xp, gear = ({sheet.id: getattr(sheet, field) for sheet in members} for field in ("xp", "load"))
    busy = {sheet.id for sheet in members if sheet.encounter_id}
    draft = PartyDraft(state, Draft(before, GAMES, dice or ctx.dice, ctx.dice), xp, gear, busy)
    move(draft)
    draft.dice.finish()
    after = {
        s.id: replace(s, creature=draft.creatures.combatants[s.id], xp=draft.xp[s.id], load=draft.gear[s.id])
        for s in members
    }
    changes = [*changes_between(before, draft.creatures.fight, {})]
    changes += [
        Change(sheet.id, name, old, new)
        for sheet in members
        for name, field in SHEET_FIELDS.items()
        if (old := getattr(sheet, field)) != (new := getattr(after[sheet.id], field))
    ]
    if party and draft.state != state:
        changes += differences(THE_PARTY, state, draft.state)
        parties.save(ctx.tx, party := replace(party, state=draft.state))
    events = tuple(draft.creatures.events)
    if changes := [] if is_final else changes:
        entry = PartyEntry(ctx.id, ctx.user_id, party.id if party else None, tuple(changes), cause, events)
        follows = last_fight_move(encounters.newest(ctx.tx, ctx.channel_id))
        owner_ids = (after[change.subject].owner_id for change in changes if change.subject)
        party_journal.append(ctx, follows, entry, owner_ids)
    saved = save_sheets(ctx.tx, members, after)
    return Applied(
        cause, events, saved, party, rules, draft.notes, draft.hungry, undo_id=ctx.id if changes else None
    )


def save_sheets(tx: Tx, before: Sequence[Sheet], after: Mapping[int, Sheet]) -> dict[int, Sheet]:
    return {
        old.id: old if after[old.id] == old else sheets.save(tx, after[old.id], old.unchanged_since)
        for old in before
    }


def with_needs(tx: Tx, reach: Reach, applied: Applied) -> Applied:
    """Adds what is left to settle after the channel's last fight, if its cast were in that."""
    encounter = reach.encounter
    if not encounter or not encounter.fight.ended or (ids := veterans(encounter)).isdisjoint(applied.sheets):
        return applied
    present = [sheet for sheet in sheets.by_ids(tx, ids).values() if sheet.encounter_id is None]
    needs = frozenset(care for sheet in present for care in aftercare(GAMES[sheet.system], sheet.creature))
    return replace(applied, encounter_id=encounter.id, needs=needs)


def _dice(ctx: Context, chosen: Chosen, rolled: str | None) -> Dice:
    may_type = all(
        each.ruled or PLAYERS_TYPE_FACES.of(chosen.reach.rules_for(each)) for each in chosen.targets
    )
    return ctx.dice_for(rolled, may_type and not any(each.is_solo for each in chosen.targets))


def last_fight_move(encounter: Encounter | None) -> str:
    """Names the move that a fight's own undo would take."""
    return f"{encounter.id}:{encounter.undo[-1].number if encounter.undo else 0}" if encounter else ""


def veterans(encounter: Encounter) -> set[int]:
    """The characters that saw a fight to its end."""
    return {c.character_id for c in encounter.fight.combatants.values() if c.character_id is not None}
