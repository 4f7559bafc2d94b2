"""Holds a forecast to the live engine's play of the same fight."""

from math import sqrt
from statistics import fmean, pvariance

import pytest

from rules.odds.forecast import forecast
from tests.rules.odds.fights import played_live, seeded

LIVE_FIGHTS = 1000


def check_forecast(fight):
    dice = seeded()
    result = forecast(fight, 1)
    ends = [played_live(fight, dice) for _ in range(LIVE_FIGHTS)]

    def agrees(estimate, measure):
        values = [measure(end) for end in ends]
        variance = max(pvariance(values), (estimate.margin / 2) ** 2 * result.fights)
        return estimate.value == pytest.approx(fmean(values), abs=4 * sqrt(variance / LIVE_FIGHTS) + 1e-9)

    party = fight.standing("party")
    assert agrees(result.victory, lambda end: bool(end.fighting("party")))
    assert agrees(result.wipe, lambda end: not end.fighting("party"))
    assert agrees(result.anyone_down, lambda end: any(is_down(end.combatants[member.id]) for member in party))
    assert agrees(result.rounds, lambda end: end.round - fight.round + (fight.slot is not None))
    for member, risk in zip(party, result.risks, strict=True):
        assert agrees(risk.down, lambda end, id_=member.id: is_down(end.combatants[id_]))
        assert agrees(risk.dead, lambda end, id_=member.id: end.combatants[id_].state == "dead")
        assert agrees(risk.harm, lambda end, member=member: harm_since(member, end.combatants[member.id]))


def is_down(combatant):
    return not combatant.absence and bool(combatant.felled or combatant.helpless)


def harm_since(before, after):
    if before.system == "explore":
        return after.health.wounds - before.health.wounds
    return (before.health.hp or after.health.max_hp) - (0 if after.felled else after.health.hp)
