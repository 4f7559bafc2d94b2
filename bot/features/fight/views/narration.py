"""Tells what happened in a fight, for replies and for the log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, assert_never

from msgspec.structs import replace

from bot.features.fight.actions.access import Sight
from bot.features.fight.views.blows import BriefBlows, is_a_miss
from bot.features.fight.views.condition import condition, turns_text
from bot.features.fight.views.standing import roll_call
from bot.features.settings.views import rule_line
from bot.transport.figures import TYPED, signed, step_line, typed_mark
from bot.transport.text import Style
from rules.encounter import events as happened
from rules.encounter.casting import UNAFFECTED
from rules.encounter.effects import bonuses_of
from rules.encounter.events import Event, actor_of
from rules.encounter.history import Change
from rules.encounter.secrecy import UNSEEN
from rules.encounter.state import Absence, Combatant, Status, other_side
from rules.encounter.stats import Health
from rules.games.registry import GAMES
from rules.powers.conditions import PRONE, condition_named
from rules.text import counted

_VERBS = {"spell": "casts", "potion": "uses a", "power": "uses"}
_SIDE_NAMES = {"party": "the party", "monsters": "the monsters"}


class Narrator:
    """Each teller takes a run of like events, such as eight kobolds entering."""

    def __init__(
        self, sight: Sight, cast: Mapping[int, Combatant], style: Style, in_brief: bool = False
    ) -> None:
        """Told `in_brief`, a blow or a round's order takes one line."""
        self._in_brief = in_brief
        self._sight = sight
        self._cast = cast
        self._style = style
        self._former_names: dict[int, str] = {}

    def lines(self, events: Sequence[Event], changes: Iterable[Change] = ()) -> Iterator[str]:
        self._former_names = {change.subject: change.old for change in changes if change.field == "name"}
        for _, run in groupby(events, self._likeness):
            alike: list[Any] = list(run)
            if self._is_brief(alike[0]):
                yield from BriefBlows(self._cast, self._style, self.name, self._left_by).lines(alike)
            else:
                yield from self._tell(alike[0], alike)

    def _likeness(self, event: Event) -> object:
        if self._in_brief and isinstance(event, happened.Struck) and not event.by_power:
            return (event.who, event.cause) if event.cause or event.who is None else "blow"
        return _likeness(event, self._cast)

    def _harm_to_many(self, run: Sequence[happened.Struck]) -> Iterator[str]:
        style = self._style
        yield self._cause(run[0])
        for event in run:
            knows = self._sight.knows_numbers(self._cast[event.whom])
            parts = [
                *(step_line(step, style, knows) for step in event.steps),
                style.text(event.result),
                self._left_by(event),
            ]
            yield f"{style.indent}{self.name(event.whom)}: {' · '.join(filter(None, parts))}"

    def _cause(self, event: happened.Struck) -> str:
        return f"✴️ {self._style.text(event.cause)}" + (f" by {self.name(event.who)}" if event.who else "")

    def _is_brief(self, event: Event) -> bool:
        return (
            self._in_brief
            and isinstance(event, happened.Struck)
            and event.who is not None
            and not (event.by_power or event.cause)
        )

    def _left_by(self, blow: happened.Struck) -> str:
        return self.condition(blow.whom, blow.health, blow.state)

    def headline(self, events: Sequence[Event]) -> str:
        events = [event for event in events if not isinstance(event, happened.Said)]
        ran_on = len({actor_of(event) for event in events}) > 1
        return next(self.lines(events), "a change") + (" (and all that followed)" if ran_on else "")

    def name(self, combatant_id: int) -> str:
        return self._style.bold(
            "Something unseen" if combatant_id == UNSEEN else self._cast[combatant_id].name
        )

    def condition(
        self, combatant_id: int, health: Health, status: Status, absence: Absence | None = None
    ) -> str:
        combatant = self._cast[combatant_id]
        exact = self._sight.knows_numbers(combatant)
        return condition(combatant.side, health, status, exact, absence, self._style)

    def _names(self, ids: Sequence[int], one: str = "", many: str = "") -> str:
        return (
            f"{self._style.names([self._cast[id_].name for id_ in ids])} {many if ids[1:] else one}".rstrip()
        )

    def _tell(self, event: Event, run: Sequence[Any]) -> Iterable[str]:
        """`event` is the first of its run. mypy fails on a kind that is left out."""
        style, fight = self._style, self._sight.fight
        match event:
            case happened.Began():
                return [f"⚔️ {style.bold(fight.name)} begins, in {GAMES[fight.system].title}."]
            case happened.Entered():
                return self._entered(run)
            case happened.Left():
                return [f"📤 {self._names([each.whom for each in run], 'leaves', 'leave')} the fight."]
            case happened.Edited():
                return self._edited(run)
            case happened.Affected():
                return self._affected(run)
            case happened.SurpriseRolled():
                return self._surprise(event)
            case happened.RoundBegan():
                return self._round(event)
            case happened.Struck() if self._in_brief and not event.by_power and run[1:]:
                return self._harm_to_many(run)
            case happened.Struck():
                return self._by_power(run) if event.by_power else self._struck(run)
            case happened.PowerUsed():
                return self._power_used(event)
            case happened.Fled():
                return [f"🏃 {self._names([each.who for each in run], 'flees', 'flee')}."]
            case happened.Deed():
                return [f"🎭 {self.name(event.who)}: {style.text(event.words) or 'a deed'}"]
            case happened.Said():
                return [f"💬 {self.name(event.who)}: {style.text(event.words)}"] * bool(event.words)
            case happened.Ruled():
                return ["⚖️ The GM has ruled, and play goes on."]
            case happened.MoraleChecked():
                return self._morale(event)
            case happened.Passed():
                verbs = ("is skipped", "are skipped") if event.skipped else ("passes", "pass")
                if not (event.skipped or any(self._cast[each.who].stats.can_attack for each in run)):
                    verbs = "is done", "are done"  # As their button says.
                return [f"⏭️ {self._names([each.who for each in run], *verbs)}."]
            case happened.Queued():
                if event.target_id is None:
                    return [f"🕓 The attack that {self.name(event.who)} queued is off."]
                target = self.name(event.target_id) + ", or else another" * event.is_standing
                return [f"🕓 {self.name(event.who)} queues an attack on {target}."]
            case happened.Paused():
                button = "Auto" if event.in_round else "Next"
                return [f"⏸️ The fight has run by itself for long enough. {button} goes on."]
            case happened.GmsChanged():
                change = "is no longer a GM" if event.removed else "is now a co-GM"
                role = "takes over as GM" if event.took_over else change
                return [f"👑 {style.member(event.user_id)} {role} of this fight."]
            case happened.Forgotten():
                return ["🗑️ A member has deleted their data, so the moves until now cannot be undone."]
            case happened.RulesChanged():
                rules = (style.indent + rule_line(name, value, style) for name, value in event.rules)
                return ["📜 The GM changed this fight's rules.", *rules]
            case happened.Ended():
                return self._ended(event)
            case happened.Rewound():  # It is told by the entry that it recalls.
                return ()
        assert_never(event)

    def _entered(self, run: Sequence[happened.Entered]) -> Iterator[str]:
        waiting = ", to act next round" if run[0].waits else ""
        yield f"📥 {self._names([event.whom for event in run], 'enters', 'enter')} the fight{waiting}."
        for event in run:
            if event.hit_dice and self._sight.knows_numbers(self._cast[event.whom]):
                yield f"{self._style.indent}{self.name(event.whom)}: {step_line(event.hit_dice, self._style)}"
        steps = [step for event in run for step in event.steps]
        if steps:
            typed = typed_mark(steps[0].typed)
            totals = self._style.code(", ".join(str(step.total) for step in steps))
            is_worked = steps[0].bonuses and not steps[1:]
            told = step_line(steps[0], self._style) if is_worked else f"Initiative {totals}{typed}"
            yield self._style.indent + told

    def _edited(self, run: Sequence[happened.Edited]) -> Iterator[str]:
        first, ids = run[0], [event.whom for event in run]
        told = []
        if former := [self._former_names[id_] for id_ in ids if id_ in self._former_names]:
            told.append(f"formerly {self._style.names(former)}")
        if "stats" in first.fields:
            told.append("new stats")
        if first.initiative is not None:
            told.append(f"initiative {first.initiative}")
        if first.auto is not None:
            told.append("played by Auto" if first.auto else "back with their player")
        if first.rank:
            told.append(f"{first.rank} rank")
        if not told or {"wounds", "hp", "state"} & set(first.fields):
            told.append(f"now {self.condition(first.whom, first.health, first.state, first.absence)}")
        yield f"✏️ {self._names(ids)}: {', '.join(told)}"

    def _affected(self, run: Sequence[happened.Affected]) -> Iterator[str]:
        effect, names = run[0].effect, self._names([event.whom for event in run])
        if run[0].ended:
            yield f"⌛ {self._style.bold(effect.name)} ends for {names}."
            return
        attack, defence = bonuses_of(effect)
        details = [f"{signed(attack)} attack"] if attack else []
        if defence and all(self._sight.knows_numbers(self._cast[event.whom]) for event in run):
            details.append(f"{signed(defence)} defence")
        if effect.last_round is not None:
            details.append(f"to the end of round {effect.last_round}")
        name, condition = self._style.bold(effect.name), condition_named(effect.name)
        if condition.in_books and condition.name != PRONE:
            told = f"{'💤' if condition.helpless else '✨'} {names} {'are' if run[1:] else 'is'} {name}"
        else:
            told = f"✨ {name} on {names}"
        told += "" if effect.turns is None else f" for {turns_text(effect.turns)}"
        yield told + (f": {', '.join(details)}." if details else ".")

    def _surprise(self, event: happened.SurpriseRolled) -> Iterator[str]:
        style = self._style
        if event.surprised:
            then = ", then the first move" if event.leads else ""
            gained = f"{counted(event.free_rounds, 'free round')}{then}"
            yield f"❗ {style.bold('Surprise!')} For {_SIDE_NAMES[other_side(event.surprised)]}, {gained}."
        else:
            verdict = "Both sides are surprised" if event.feet else "No one is surprised"
            yield f"❕ {style.bold(verdict)}: no free round."
        for side, face, chance in zip(("Party", "Monsters"), event.faces, event.chances, strict=True):
            verdict = "surprised" if face <= chance else "ready"
            yield f"{style.indent}{side} {style.code(str(face))} vs {chance} in 6 → {style.bold(verdict)}"
        if feet := event.feet or event.apart:
            yield f"{style.indent}Distance {style.bold(f'{feet} feet')}"
        if event.typed:
            yield f"{style.indent}({TYPED})"

    def _round(self, event: happened.RoundBegan) -> Iterator[str]:
        style = self._style
        free = f", free for {_SIDE_NAMES[event.free_for]}" if event.free_for else ""
        typed = typed_mark(event.typed)
        heading = f"🔔 {style.bold(f'Round {event.round}')}{free}{typed}"
        names = (lambda ids: roll_call([self._cast[id_] for id_ in ids])) if self._in_brief else self._names
        slots = groupby(sorted(event.rolls, key=lambda roll: -roll[1]), lambda roll: roll[1])
        order = [f"{style.code(str(face))} {names([id_ for id_, _ in rolls])}" for face, rolls in slots]
        order += [
            f"Party {style.code(str(p))}, monsters {style.code(str(m))}{', a tie' * (p == m)}"
            for p, m in event.side_rolls
        ]
        if self._in_brief:
            yield " · ".join([heading, *order])
        else:
            yield from (heading, *(style.indent + line for line in order))

    def _struck(self, run: Sequence[happened.Struck]) -> Iterator[str]:
        style = self._style
        if run[0].whom == UNSEEN and run[0].who:
            yield f"⚔️ {self.name(run[0].who)} attacks something unseen."
            return
        for index, event in enumerate(run):
            target = self.name(event.whom)
            if event.who is None or event.cause:
                yield f"{self._cause(event)}: {target}"
            elif not index or run[index - 1].weapon != event.weapon:
                weapon = f" · {style.text(event.weapon)}" if event.weapon else ""
                yield f"⚔️ {self.name(event.who)} attacks {target}{weapon}"
            knows = self._sight.knows_numbers(self._cast[event.whom])
            for step in event.steps:
                yield style.indent + step_line(step, style, knows)
            if not is_a_miss(event):
                now = f"{target} {self._left_by(event)}"
                yield style.indent + (f"{now} · {style.text(event.result)}" if event.result else now)

    def _power_used(self, event: happened.PowerUsed) -> Iterator[str]:
        style, verb = self._style, _VERBS[event.source]
        power = (
            style.bold(event.power)
            if event.power
            else event.source
            if event.source == "potion"
            else f"a {event.source}"
        )
        on = f" on {self._names(event.targets)}" if event.for_the_gm and event.targets else ""
        ruling = " Nothing comes of it." if self._sight.fight.is_solo else " The GM says what it does."
        ruling *= event.for_the_gm
        yield f"🪄 {self.name(event.who)} {verb} {power}{on}.{ruling}"
        knows = event.who != UNSEEN and self._sight.knows_numbers(self._cast[event.who])
        yield from (style.indent + step_line(step, style, knows) for step in event.steps)

    def _by_power(self, run: Sequence[happened.Struck]) -> Iterator[str]:
        """A line for each target. One whose only news is a condition is told with that."""
        style = self._style
        for event in run:
            knows = self._sight.knows_numbers(self._cast[event.whom])
            parts = [step_line(step, style, knows) for step in event.steps]
            if event.result != UNAFFECTED and (
                event.result or (event.steps and (event.state != "standing" or event.health.is_hurt))
            ):
                parts += [self._left_by(event), style.text(event.result)]
            if parts:
                yield f"{style.indent}{self.name(event.whom)}: {' · '.join(filter(None, parts))}"
        if spared := [event.whom for event in run if event.result == UNAFFECTED]:
            yield f"{style.indent}{self._names(spared)}: {UNAFFECTED}"

    def _morale(self, event: happened.MoraleChecked) -> Iterator[str]:
        knows = all(self._sight.knows_numbers(self._cast[id_]) for id_, _ in event.verdicts)
        yield f"🏴 {step_line(event.step, self._style, knows)}"
        for verdict in dict.fromkeys(verdict for _, verdict in event.verdicts):
            ids = [id_ for id_, each in event.verdicts if each == verdict]
            verb, space, rest = verdict.partition(" ")
            yield f"{self._style.indent}{self._names(ids, verdict, verb.removesuffix('s') + space + rest)}."

    def _ended(self, event: happened.Ended) -> Iterator[str]:
        style = self._style
        yield f"🏁 {style.bold(self._sight.fight.name)} is over."
        if self._sight.fight.is_solo:  # Its loot is still to be found, and its companions are many.
            own = [award for award in event.awards if self._cast[award.whom].is_players_own]
            yield from (f"⭐ {self.name(award.whom)} +{award.xp:,} XP" for award in own)
            return
        if total := event.monster_xp + event.loot_xp:
            yield f"⭐ {style.bold(f'{total:,} XP')}: {event.monster_xp:,} for foes, {event.loot_xp:,} loot."
        for award in event.awards:
            reward = f", {award.reward}" if award.reward else ""
            yield f"{style.indent}{self.name(award.whom)} +{award.xp:,} XP{reward}"


def as_last_seen(cast: Mapping[int, Combatant], changes: Sequence[Change]) -> Mapping[int, Combatant]:
    """One whom these changes hide goes by the name that players knew."""
    hidden_ids = {change.subject for change in changes if change.field == "hidden" and change.new}
    known = {
        change.subject: replace(cast[change.subject], name=change.old)
        for change in changes
        if change.field == "name" and change.subject in hidden_ids
    }
    return {**cast, **known} if known else cast


def _likeness(event: Event, cast: Mapping[int, Combatant]) -> object:
    match event:
        case happened.Entered():
            return "entered", event.waits
        case happened.Left():
            return "left"
        case happened.Edited():
            return event.fields, event.health, event.state, event.absence, event.rank, cast[event.whom].side
        case happened.Affected():
            return event.effect, event.ended
        case happened.Passed():
            return "passed", event.skipped
        case happened.Fled():
            return "fled"
        case happened.Struck():
            return event.who, event.by_power or event.whom, event.by_power
    return id(event)
