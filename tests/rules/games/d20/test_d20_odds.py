from collections import Counter
from random import Random

import pytest

from rules.dice.source import RandomDice
from rules.encounter.attacks import aim
from rules.encounter.state import Combatant, Effect, Order
from rules.games.d20.combat import strike
from rules.games.registry import GAMES
from rules.odds.attack import Attack, attack_odds

D20 = GAMES["d20"]


def fighter(id_, line, **fields):
    stats = D20.reader.read(line)
    return Combatant(id_, "One", "party", stats, D20.fresh_health(stats, None), **fields)


@pytest.mark.parametrize(("advantage", "hits"), [(0, 0.5), (1, 0.75), (-1, 0.25)])
def test_the_chance_to_hit(advantage, hits):
    attack = Attack(
        {}, fighter(1, "Atks axe +4 (1)"), fighter(2, "AC 15, hp 1"), Order(2, 0, advantage=advantage)
    )
    assert attack_odds(attack).fells == pytest.approx(hits)


@pytest.mark.parametrize(
    ("damage", "armour", "advantage", "effects"),
    [
        ("1d4-2", 12, 0, ()),
        ("1d6+1 plus 1d4 fire", 40, 1, ()),
        ("2d4kh1+1d3!", 2, -1, ()),
        ("1d6*2", 15, 0, (Effect("asleep"),)),
    ],
)
def test_the_odds_are_those_of_the_rolls(damage, armour, advantage, effects):
    attacker, order = fighter(1, f"Atks axe +4 ({damage})"), Order(2, 0, advantage=advantage)
    defender = fighter(2, f"AC {armour}, hp 500", effects=effects)
    swing, dice = aim(D20, attacker, defender, order), RandomDice(Random(1).randbytes)
    rolled = Counter(500 - strike(swing, defender, {}, dice).health.hp for _ in range(6000))
    exact = attack_odds(Attack({}, attacker, defender, order)).stands
    assert max(rolled) < len(exact) and sum(exact) == pytest.approx(1)
    assert [rolled[harm] / 6000 for harm in range(len(exact))] == pytest.approx(exact, abs=0.02)
