"""Blows in brief: a line each, and one line for a run of misses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from bot.transport.figures import faces_shown
from bot.transport.text import Style
from rules.encounter.events import Struck
from rules.encounter.secrecy import UNSEEN
from rules.encounter.state import Combatant
from rules.working import CHAIN, CRITICAL, MAY_HIT, MISS, Step


def is_a_miss(blow: Struck) -> bool:
    return bool(blow.steps) and blow.steps[-1].verdict == MISS


class BriefBlows:
    """A player's own blow, an open die's chain and a felling blow show all their dice."""

    def __init__(
        self,
        cast: Mapping[int, Combatant],
        style: Style,
        name: Callable[[int], str],
        condition: Callable[[Struck], str],
    ) -> None:
        self._cast, self._style, self._name, self._condition = cast, style, name, condition

    def lines(self, blows: Sequence[Struck]) -> Iterator[str]:
        for _, alike in groupby(blows, self._likeness):
            run = list(alike)
            typed = " ✍️" * any(step.typed and step.faces for blow in run for step in blow.steps)
            if run[0].whom == UNSEEN:
                yield f"⚔️ {self._name(run[0].who or UNSEEN)} attacks something unseen."
            else:
                yield (self._misses(run) if is_a_miss(run[0]) else self._hit(run[0])) + typed

    def _likeness(self, blow: Struck) -> object:
        if blow.whom == UNSEEN:
            return UNSEEN, blow.who
        if not is_a_miss(blow) or _has_a_chain(blow):
            return id(blow)
        return MISS, blow.who if self._is_a_players(blow) else self._cast[blow.whom].side

    def _is_a_players(self, blow: Struck) -> bool:
        return bool((attacker := self._cast.get(blow.who or UNSEEN)) and attacker.player_id)

    def _misses(self, run: Sequence[Struck]) -> str:
        by_attacker = [
            f"{self._name(who or UNSEEN)} {' '.join(self._dice(blow.steps[0]) for blow in theirs)}".rstrip()
            for who, theirs in groupby(run, lambda blow: blow.who)
        ]
        targets = ", ".join(map(self._name, dict.fromkeys(blow.whom for blow in run)))
        return f"💨 {', '.join(by_attacker)} {'miss' if by_attacker[1:] else 'misses'} {targets}."

    def _hit(self, blow: Struck) -> str:
        aimed = [step for step in blow.steps[:1] if step.is_to_hit]
        fells, style = blow.state in ("down", "dead"), self._style
        verdict = aimed[0].verdict if aimed else ""
        is_great = verdict == CRITICAL or _has_a_chain(blow)
        has_a_moment = fells or is_great or self._is_a_players(blow)
        mark = "💀" if fells else "💥" if is_great else "⚔️"
        verb = f"rolls {style.bold(str(aimed[0].total))} to hit" if verdict == MAY_HIT else "hits"
        told = [self._name(blow.who or UNSEEN), *map(self._dice, aimed), "fells" if fells else verb]
        weapon = f" with {style.text(blow.weapon or 'a blow')}" * has_a_moment
        harm = [step for step in blow.steps[len(aimed) :] if not step.against]
        saves = [step for step in blow.steps[len(aimed) :] if step.against]
        told += [
            "the helpless" * (not aimed and bool(harm)),
            self._name(blow.whom) + weapon,
            *(self._dice(step) for step in harm if has_a_moment),
        ]
        outcome = ["critical" * (verdict == CRITICAL), *(step.verdict for step in harm if not fells)]
        outcome.append(style.text(blow.result))
        outcome += [f"{style.text(step.label.lower())} {self._dice(step)} {step.verdict}" for step in saves]
        outcome += [self._condition(blow)] * (blow.state != "down" and verdict != MAY_HIT)
        if outcome[-1].partition(" ")[2] in outcome[:-1]:  # A first wound is all that there is to tell.
            outcome.remove(outcome[-1].partition(" ")[2])
        said = " · ".join(filter(None, outcome))
        return f"{mark} {' '.join(filter(None, told))}{f': {said}' if said else '.'}"

    def _dice(self, step: Step) -> str:
        return faces_shown(step, self._style) if step.faces else ""


def _has_a_chain(blow: Struck) -> bool:
    return any(CHAIN in step.faces for step in blow.steps)
