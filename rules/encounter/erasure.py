"""Takes one person's id and words out of a fight, and leaves its numbers and others' words as they are."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, assert_never

from msgspec.structs import replace

from rules.encounter import events as happened
from rules.encounter import roster
from rules.encounter.draft import Draft
from rules.encounter.events import Event
from rules.encounter.game import Game
from rules.encounter.history import Change
from rules.encounter.naming import free_names
from rules.encounter.state import Combatant, Effect
from rules.encounter.stats import UnreadStats, with_notes
from rules.names import name_key
from rules.powers.conditions import LABEL, condition_named
from rules.working import Step

NOBODY = 0


def withdraw(draft: Draft, user_id: int) -> None:
    """The move by which a member goes: their characters leave, and their hirelings pass to the GM."""
    draft.events.append(happened.Forgotten())
    theirs = [combatant for combatant in draft.combatants.values() if combatant.owner_id == user_id]
    for combatant in theirs:
        draft.update(combatant.id, owner_id=None, queued=None)
    roster.remove(draft, [combatant for combatant in theirs if combatant.is_players_own])
    draft.set(gm_ids=tuple(gm_id for gm_id in draft.fight.gm_ids if gm_id != user_id))


def without_labels(creature: Combatant) -> Combatant:
    """Numbers its effects that are not the game's own words, since a GM may have named them."""
    effects = (
        effect if condition_named(effect.name) is not LABEL else replace(effect, name=f"Effect {number}")
        for number, effect in enumerate(creature.effects, 1)
    )
    return replace(creature, effects=tuple(effects))


class Eraser:
    """It studies the journal from the start, to learn who typed what. Then it erases, from the end back.

    A word's first use says whose it is, so an erasure that is cut short can be taken up again.
    """

    def __init__(self, user_id: int) -> None:
        self.user_id = user_id
        self.is_mentioned = False
        self.named_the_fight = False
        self._entered: set[int] = set()
        self._brought: set[int] = set()
        self._characters: set[int] = set()  # Theirs, which lose even a name that the GM gave.
        self._typed: dict[tuple[int, str, str], bool] = {}  # By combatant, field and text: whether they did.
        self._armed: set[int] = set()  # Those that have had a stat line of theirs.
        self._retyped: set[int] = set()  # Another's line may hide words of theirs in how it was typed.
        self._own_names: dict[int, str] = {}  # What each was called before they renamed it.
        self._new_names: dict[int, str] = {}
        self._effects: dict[str, str] = {}  # What stands in for each name.
        self._others_effects: set[str] = set()

    def study(self, user_id: int, events: Sequence[Event], changes: Iterable[Change]) -> None:
        """Takes in one journal entry, and who made it."""
        by_them = user_id == self.user_id
        self.is_mentioned |= by_them
        for event in events:
            match event:
                case happened.Rewound():
                    return
                case happened.Began():
                    self.named_the_fight = by_them
                case happened.Entered() if event.whom not in self._entered:
                    self._entered.add(event.whom)
                    if by_them:
                        self._brought.add(event.whom)
                        self._armed.add(event.whom)
                case happened.GmsChanged():
                    self.is_mentioned |= event.user_id == self.user_id
                case happened.Affected(ended=False) if by_them:
                    self._effects.setdefault(event.effect.name, f"Effect {len(self._effects) + 1}")
                case happened.Affected(ended=False):
                    self._others_effects.add(event.effect.name)
        for change in changes:
            if change.subject and change.field in ("name", "stats"):
                self._study_edit(change, by_them)

    def cast(self, cast: Sequence[Combatant], seen: Sequence[int], game: Game) -> list[Combatant]:
        """Everyone who has been in the fight, erased. Call it before `event` and `changes`."""
        self._characters = {c.id for c in cast if c.owner_id == self.user_id and c.is_players_own}
        others = {
            c.id for c in cast if c.is_players_own
        } - self._characters  # Their GM may have brought them.
        self._brought -= others
        self._armed -= others - self._retyped
        numbers = {id_: number for number, id_ in enumerate(seen, 1)}
        taken = {name_key(combatant.name) for combatant in cast}
        unseen = iter(free_names("Unseen", len(cast) + 1, cast))
        erased = []
        for combatant in cast:
            id_, name, stats = combatant.id, combatant.name, combatant.stats
            if self._is_theirs(id_, "name", name):
                name = f"Unknown #{numbers[id_]}" if id_ in numbers else next(unseen)
                # A monster's earlier name may be one that players never saw.
                own = (
                    self._own_names.get(id_)
                    if combatant.character_id and id_ not in self._characters
                    else None
                )
                name = own if own and name_key(own) not in taken else name
            if self._is_theirs(id_, "stats", stats.whole_line):
                unread = isinstance(stats, UnreadStats)
                stats = UnreadStats(line="Unknown") if unread else game.reader.anonymous(stats)
                combatant = replace(combatant, spent=())
            elif id_ in self._retyped:
                stats = replace(stats, typed="")
            if combatant.owner_id == self.user_id and combatant.share:
                combatant = replace(combatant, owner_id=None, queued=None)
            elif combatant.owner_id == self.user_id:
                combatant = replace(combatant, owner_id=None, character_id=None, skills=(), queued=None)
            self._new_names[id_] = name
            effects = tuple(map(self._effect, combatant.effects))
            erased.append(replace(combatant, name=name, stats=stats, effects=effects))
        return erased

    def event(self, event: Event, by_them: bool) -> Event:
        """Gives it without their words. mypy fails on a kind that is left out."""
        match event:
            case happened.GmsChanged() if event.user_id == self.user_id:
                return replace(event, user_id=NOBODY)
            case happened.Affected():
                return replace(event, effect=self._effect(event.effect))
            case happened.Struck() if event.cause and by_them:
                steps = tuple(replace(self._step(step), label="Roll") for step in event.steps)
                return replace(event, cause="Harm or healing", result="", steps=steps)
            case happened.Struck():
                weapon = "" if event.who in self._armed or event.who in self._characters else event.weapon
                return replace(event, weapon=weapon, steps=tuple(map(self._step, event.steps)))
            case happened.PowerUsed() if by_them or event.who in self._armed | self._characters:
                return replace(event, power="")
            case happened.Deed() | happened.Said() if by_them:
                return replace(event, words="")
            case happened.PowerUsed() | happened.Deed() | happened.Said() | happened.Fled():
                return event
            case happened.MoraleChecked():
                return event
            case happened.Began() | happened.Entered() | happened.Left() | happened.Edited():
                return event
            case happened.SurpriseRolled() | happened.RoundBegan() | happened.Passed() | happened.Queued():
                return event
            case happened.Paused() | happened.GmsChanged() | happened.Forgotten() | happened.RulesChanged():
                return event
            case happened.Ended() | happened.Rewound() | happened.Ruled():
                return event
        assert_never(event)

    def changes(self, changes: Iterable[Change]) -> tuple[Change, ...]:
        """Keeps what the log needs to name everyone as they were, and what a later eraser studies."""
        kept = []
        for change in changes:
            if change.subject and change.field == "name":
                old, new = (self._name(change.subject, name) for name in (change.old, change.new))
                kept += [replace(change, old=old, new=new)] if old != new else []
            elif change.field == "stats":
                lines = (_text(change.old), _text(change.new))
                old, new = ("" if self._is_theirs(change.subject, "stats", line) else line for line in lines)
                kept.append(replace(change, old=old, new=new))
            elif change.field == "hidden":
                kept.append(change)
        return tuple(kept)

    def _study_edit(self, change: Change, by_them: bool) -> None:
        """An edit that brings no new word, such as a number or a figure, leaves the text its author's."""
        id_, field = change.subject, change.field
        change = replace(change, old=_text(change.old), new=_text(change.new))
        if by_them and field == "stats":
            self._retyped.add(id_)
        was_theirs = self._typed.setdefault((id_, field, change.old), id_ in self._brought)
        is_theirs = by_them if _words(change.new) - _words(change.old) else was_theirs
        if self._typed.setdefault((id_, field, change.new), is_theirs):
            if field == "stats":
                self._armed.add(id_)
            elif not was_theirs:
                self._own_names[id_] = change.old

    def _is_theirs(self, id_: int, field: str, text: str) -> bool:
        return id_ in self._characters or self._typed.get((id_, field, text), id_ in self._brought)

    def _name(self, id_: int, name: str) -> str:
        return self._new_names[id_] if self._is_theirs(id_, "name", name) else name

    def _effect(self, effect: Effect) -> Effect:
        """A condition is the game's word, and a rule hangs on it."""
        if effect.name in self._others_effects or condition_named(effect.name) is not LABEL:
            return effect
        return replace(effect, name=self._effects.get(effect.name, effect.name))

    def _step(self, step: Step) -> Step:
        bonuses = (replace(bonus, name=self._effect(Effect(bonus.name)).name) for bonus in step.bonuses)
        return replace(step, bonuses=tuple(bonuses))


def _text(value: Any) -> str:
    """Gives a stored name, or the line of stored stats. An earlier erasure leaves only the line."""
    return with_notes(value["line"], value["prose"]) if isinstance(value, dict) else str(value)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.casefold()))
