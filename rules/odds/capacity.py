"""How many of a monster can the party take?"""

from bisect import bisect_left
from collections import Counter
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.naming import split_number
from rules.encounter.state import MAX_COMBATANTS, Fight
from rules.odds.budget import SECOND
from rules.odds.forecast import Estimate, forecast

FIGHTS_A_TRIAL = 20_000
BUDGET_A_TRIAL = SECOND // 2


class Capacity(Struct, frozen=True):
    name: str
    count: int
    risk: Estimate | None  # With that many, unless it is none.
    risk_with_more: Estimate | None  # With one more, unless the fight is full.
    has_allies: bool  # Other monsters fight beside them.


def capacity(fight: Fight, most_risk: float, seed: int) -> Capacity:
    """Unhurt copies of the commonest standing monster take the place of its kind.

    The risk is that of anything but a victory with no one down.
    """
    monsters = [c for c in fight.fighting("monsters") if c.side == "monsters"] or fight.standing("monsters")
    ((stats, _),) = Counter(monster.stats.line for monster in monsters).most_common(1)
    model = next(monster for monster in monsters if monster.stats.line == stats)
    model = replace(model, health=type(model.health)(), opening=None, blows_used=0, spent=())
    others = {
        id_: c
        for id_, c in fight.combatants.items()
        if (c.able or c.in_action) and (c.side, c.stats.line) != ("monsters", stats)
    }
    room = MAX_COMBATANTS - len(others)
    first_id = max(fight.combatants) + 1

    @cache
    def risk(count: int) -> Estimate:
        copies = {id_: replace(model, id=id_) for id_ in range(first_id, first_id + count)}
        trial = forecast(replace(fight, combatants=others | copies), seed, FIGHTS_A_TRIAL, BUDGET_A_TRIAL)
        return Estimate(1 - trial.unscathed.value, trial.unscathed.margin)

    # Doubling first keeps the trials small, since the answer usually is.
    safe, beyond = 0, 1
    while beyond <= room and risk(beyond).value <= most_risk:
        safe, beyond = beyond, beyond * 2
    safe += bisect_left(range(safe + 1, min(beyond, room + 1)), True, key=lambda n: risk(n).value > most_risk)
    return Capacity(
        split_number(model.name)[0],
        safe,
        risk(safe) if safe else None,
        risk(safe + 1) if safe < room else None,
        any(monster.stats.line != stats for monster in monsters),
    )
