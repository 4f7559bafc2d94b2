"""Takes one person's id and words out of a fight, and leaves its numbers as they are."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.encounter import events as happened
from rules.encounter.effects import PRONE
from rules.encounter.events import Event
from rules.encounter.game import Game
from rules.encounter.history import Change
from rules.encounter.state import Combatant, Effect, Fight
from rules.working import Step

NOBODY = 0


class Eraser:
    def __init__(
        self, user_id: int, game: Game, cast: Iterable[Combatant], their_events: Iterable[Event]
    ) -> None:
        """Their words are their characters, and whatever their own events named."""
        self._user_id = user_id
        self._game = game
        everyone = {combatant.id: combatant for combatant in cast}
        self._theirs = {id_ for id_, combatant in everyone.items() if combatant.owner_id == user_id}
        self._effects: set[str] = set()
        self._named_the_fight = False
        for event in their_events:
            match event:
                case happened.Began():
                    self._named_the_fight = True
                case happened.Affected(ended=False):
                    self._effects.add(event.effect.name)
                case happened.Entered() | happened.Left() if everyone[event.whom].character_id is None:
                    self._theirs.add(event.whom)
                case happened.Edited() if {"name", "stats"} & set(event.fields):
                    self._theirs.add(event.whom)

    def fight(self, fight: Fight) -> Fight:
        return replace(
            fight,
            name="Encounter" if self._named_the_fight else fight.name,
            gm_ids=tuple(gm_id for gm_id in fight.gm_ids if gm_id != self._user_id),
            combatants={id_: self.combatant(combatant) for id_, combatant in fight.combatants.items()},
        )

    def combatant(self, combatant: Combatant) -> Combatant:
        combatant = replace(combatant, effects=tuple(map(self._effect, combatant.effects)))
        if combatant.id in self._theirs:
            stats = self._game.without_words(combatant.stats)
            combatant = replace(combatant, name=f"Unknown #{combatant.id}", stats=stats)
        if combatant.owner_id == self._user_id:
            combatant = replace(combatant, owner_id=None, character_id=None, skills="", queued=None)
        return combatant

    def event(self, event: Event, by_them: bool) -> Event:
        match event:
            case happened.GmsChanged() if event.user_id == self._user_id:
                return replace(event, user_id=NOBODY)
            case happened.Affected():
                return replace(event, effect=self._effect(event.effect))
            case happened.Struck() if event.cause and (by_them or event.whom in self._theirs):
                steps = tuple(replace(self._step(step), label="Roll") for step in event.steps)
                return replace(event, cause="Harm or healing", result="", steps=steps)
            case happened.Struck():
                weapon = "" if event.who in self._theirs else event.weapon
                return replace(event, weapon=weapon, steps=tuple(map(self._step, event.steps)))
        return event

    def changes(self, changes: Iterable[Change]) -> tuple[Change, ...]:
        """Only what the log needs to call the others by their names of the time. Undo is lost."""
        return tuple(
            c
            for c in changes
            if c.subject and c.subject not in self._theirs and c.field in ("name", "hidden")
        )

    def _effect(self, effect: Effect) -> Effect:
        """Prone is the game's word, and a rule hangs on it."""
        if effect.name not in self._effects or effect.name.lower() == PRONE:
            return effect
        return replace(effect, name=f"Effect {sorted(self._effects).index(effect.name) + 1}")

    def _step(self, step: Step) -> Step:
        bonuses = (replace(bonus, name=self._effect(Effect(bonus.name)).name) for bonus in step.bonuses)
        return replace(step, bonuses=tuple(bonuses))
