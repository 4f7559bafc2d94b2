"""The duel and the forecast under every form of initiative, held to the live engine."""

from functools import partial
from itertools import product
from math import sqrt

import pytest
from msgspec.structs import replace

from rules.dice.source import TypedDice
from rules.encounter import attacks
from rules.encounter.game import Initiative
from rules.encounter.rounds import next_turn
from rules.encounter.state import Effect, Order
from rules.encounter.turns import pass_turn
from rules.games.registry import GAMES
from rules.odds.duel import duel_odds
from rules.odds.forecast import forecast
from tests.rules.odds.fights import USUAL, after, fight_of, fighter, hp, played_live, seeded
from tests.rules.odds.live import LIVE_FIGHTS, check_forecast

SURE = "AC 9, hp 2, Atks jab +20 (2)"  # Whoever strikes first wins.
BRUTE = "AC 9, hp 6, Atks club +7 (1d6+3)"
SLOW = "AC 9, hp 4, Atks jab +20 (2)"  # The second round decides.


def quickness(combatant):
    return combatant.xp - 50


def quick(bonus, line=BRUTE, system="classic", **fields):
    return fighter(system, line, xp=50 + bonus, **fields)


ONCE_EACH = Initiative(20, by_side=False, every_round=False, ties="in turn", modifier=quickness)
OFTEN_TIED = replace(ONCE_EACH, die=2)
FORMS = [
    Initiative(3, by_side, every_round, ties, quickness)
    for by_side, every_round, ties in product((False, True), (False, True), ("together", "again", "in turn"))
]


def form_name(form):
    return f"{'sides' if form.by_side else 'each'}, {'always' if form.every_round else 'once'}, {form.ties}"


@pytest.fixture
def use(monkeypatch):
    def use(form):
        for game in GAMES.values():
            monkeypatch.setattr(type(game), "initiative", lambda self, rules: form)

    return use


@pytest.mark.parametrize("form", FORMS, ids=form_name)
@pytest.mark.parametrize(("line", "edge"), [(SURE, 0), (SLOW, -1)])
def test_a_duel_agrees_with_the_live_engine_and_the_forecast(use, form, line, edge):
    use(form)
    first, second, dice = quick(edge, line), quick(0, line), seeded()
    exact, fight = duel_odds(USUAL, first, second), fight_of("classic", [first], [second])
    ends = [played_live(fight, dice) for _ in range(LIVE_FIGHTS // 2)]
    standing = [(bool(end.fighting("party")), bool(end.fighting("monsters"))) for end in ends]
    for chance, who in ((exact.wins, (True, False)), (exact.both_fall, (False, False))):
        error = sqrt(chance * (1 - chance) / len(ends))
        assert standing.count(who) / len(ends) == pytest.approx(chance, abs=4 * error + 1e-9)
    victory = forecast(fight, 1).victory
    assert victory.value == pytest.approx(exact.wins, abs=2 * victory.margin)


@pytest.mark.parametrize(("edge", "leads"), [(0, 210), (1, 229), (-1, 171), (19, 400), (-19, 0)])
def test_a_tie_goes_to_the_higher_bonus_and_then_to_the_first(use, edge, leads):
    use(ONCE_EACH)
    odds = duel_odds(USUAL, quick(edge, SURE), quick(0, SURE))
    assert (odds.wins, odds.both_fall) == pytest.approx((leads / 400, 0))


def test_a_duel_of_giants_agrees_with_the_forecast(use):
    use(ONCE_EACH)
    first = quick(3, "AC 2, hp 546, Atks bite +14 (6d10+8) x3")
    second = quick(-1, "AC 0, hp 480, Atks blast +17 (26d6) x2")
    exact, result = duel_odds(USUAL, first, second), forecast(fight_of("classic", [first], [second]), 1)
    assert result.victory.value == pytest.approx(exact.wins, abs=2 * result.victory.margin)
    assert result.rounds.value == pytest.approx(exact.rounds, abs=2 * result.rounds.margin)


@pytest.mark.parametrize("form", FORMS, ids=form_name)
def test_a_forecast_agrees_with_the_live_engine(use, form):
    use(form)
    check_forecast(fight_of("classic", [quick(-2), quick(1)], [quick(1), quick(0)]))


@pytest.mark.parametrize("form", [OFTEN_TIED, Initiative(3, True, True, "together")], ids=form_name)
def test_wounds_count_at_once_unless_blows_land_together(use, form):
    use(form)
    rats = [quick(0, "giant rat", "explore")] * 5
    check_forecast(fight_of("explore", [quick(0, "troll", "explore")], rats))


def under_way():
    """No. 2 has passed. No. 3 is up, and No. 4, who tied with it, waits. No. 1 is last, below 0."""
    party = [quick(-4, health=hp(6)), quick(2, health=hp(6))]
    monsters = [quick(-1, health=hp(6)), quick(-1, health=hp(6))]
    fight = after(fight_of("classic", party, monsters), next_turn, TypedDice("2 9 1 1"))
    fight = after(fight, partial(pass_turn, combatant_id=2), seeded())
    assert (fight.slot, fight.up, fight.combatants[1].initiative) == (0, 3, -2)
    return fight


def mid_routine():
    party = [quick(0, health=hp(1)), quick(0, health=hp(6)), quick(0, health=hp(6))]
    fight = fight_of("classic", party, [quick(1, f"{BRUTE} x2", health=hp(6))])
    fight = after(fight, next_turn, TypedDice("5 5 5 4"))
    fight = after(fight, partial(attacks.attack, attacker_id=4, order=Order(1, 0)), TypedDice("20 6"))
    assert (fight.up, fight.combatants[4].blows_used) == (4, 1)
    return fight


def with_a_sleeper():
    """The monster who wakes the sleeper has always tied with it, so the sleeper loses that turn."""
    sleeper = quick(0, SURE.replace("hp 2", "hp 9"), initiative=5, effects=(Effect("asleep"),))
    waker = quick(1, f"{SURE}, breath (all, 1d2 damage)", initiative=5)
    return fight_of("classic", [sleeper, quick(0, initiative=1)], [waker], round=1)


SCENES = {
    "from the start": lambda: fight_of("classic", [quick(5), quick(-3)], [quick(0), quick(2), quick(-9)]),
    "under way": under_way,
    "mid-routine": mid_routine,
    "some have rolled": lambda: fight_of(
        "classic", [quick(0, initiative=0), quick(-12)], [quick(0, initiative=-3), quick(-9)], round=2
    ),
    "surprise": lambda: fight_of(
        "classic", [quick(9)] * 4, [quick(-5)] * 2, surprised="party", free_rounds=1, surprise_leads=True
    ),
    "ghouls": lambda: fight_of("classic", [quick(1)] * 3, [quick(0, "ghoul")] * 2),
    "a sleeper": with_a_sleeper,
    "alike, but for conditions and powers": lambda: fight_of(
        "classic",
        [quick(0, effects=(Effect("hasted", last_round=2),)), quick(0), quick(0, effects=(Effect("blind"),))],
        [quick(1, f"{BRUTE}, wail (all, save or afraid, 1/day)")] * 2,
    ),
}


@pytest.mark.parametrize("scene", SCENES)
def test_each_rolls_once_and_ties_go_in_turn(use, scene):
    use(ONCE_EACH)
    check_forecast(SCENES[scene]())
