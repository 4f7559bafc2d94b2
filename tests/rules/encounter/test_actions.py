"""Actions: their outcomes, their uses, and the play that follows by itself."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.encounter.actions import Cure, Death, Fall, Rest
from rules.encounter.attacks import queue_attack
from rules.encounter.ending import end_fight
from rules.encounter.events import Affected, Paused, Struck
from rules.encounter.perform import perform
from rules.encounter.play import play_monsters
from rules.encounter.state import Order
from rules.errors import Refusal
from tests.rules.encounter.engine import Engine
from tests.rules.odds.fights import seeded

DAZE = 1


@pytest.fixture
def engine():
    engine = Engine("sparks")
    engine.hero("Wren", "Zap 2, Grit 9, Daze x1")
    engine.add("Imp", "Zap 1, Grit 3", xp=10)
    engine.next("9 2")
    return engine


def act(engine, action, *names, rolled=None):
    return engine.move(partial(perform, action=action, target_ids=[engine.ids[n] for n in names]), rolled)


def test_a_use_is_spent_refused_even_to_the_gm_and_restored_by_rest(engine):
    engine.attack("Wren", "Imp", weapon=DAZE)
    assert (engine["Wren"].uses_left(DAZE), engine["Wren"].weapon) == (0, 0)
    for move in (partial(queue_attack, attacker_id=1, order=Order(2, DAZE)), None):
        with pytest.raises(Refusal, match="no use of Daze left"):
            engine.move(move) if move else engine.attack("Wren", "Imp", weapon=DAZE)
    act(engine, Rest(1), "Wren")
    assert engine["Wren"].uses_left(DAZE) == 1


def test_a_condition_lasts_from_the_round_in_which_it_is_gained(engine):
    engine.order()
    engine.next()
    _, gained = engine.attack("Wren", "Imp", weapon=DAZE)
    assert gained.effect.last_round == 3
    for ends in (False, True):
        engine.order()
        assert (Affected(2, gained.effect, ended=True) in engine.next()) == ends


def test_an_outcome_can_end_a_condition(engine):
    engine.attack("Wren", "Imp", weapon=DAZE)
    _, ended = engine.attack("Wren", "Imp", "8")
    assert ended.ended and not engine["Imp"].effects


def test_an_action_that_the_game_has_no_rule_for_is_refused(engine):
    with pytest.raises(Refusal, match="Wren plays Sparks, which has no rule"):
        act(engine, Fall("30'"), "Wren")


def test_one_who_is_cured_in_time_keeps_a_turn():
    engine = Engine("classic")
    engine.hero("A", "AC 9, hp 3")
    engine.add("B", "AC 9, hp 3, Atks axe (3)")
    engine.add("C", "AC 9, hp 3")
    engine.next("1 6")
    engine.attack("B", "A", "20")
    assert engine["A"].felled_by == 2
    act(engine, Cure("2"), "A")
    assert engine["A"].felled_by is None and engine.order() == ["C", "A"]


def test_the_blows_left_of_a_routine_go_to_another_foe():
    engine = Engine("classic")
    engine.hero("A", "AC 9, hp 3, Atks axe (3) x3")
    for name in "BC":
        engine.add(name, "AC 9, hp 3")
    engine.next("6 1")
    engine.attack("A", "B", "20")
    assert engine.fight.awaited() == [engine["A"]]
    assert len(engine.attack("A", "C", "1 1")) == 2 and engine.order() == ["C"]


def test_a_queued_attack_is_struck_when_its_turn_comes(engine):
    engine.order()
    engine.move(partial(queue_attack, attacker_id=1, order=Order(2, DAZE)))
    assert engine["Wren"].uses_left(DAZE) == 1
    assert [event.weapon for event in engine.next() if isinstance(event, Struck)] == ["Daze"]


def test_play_that_runs_by_itself_pauses():
    engine = Engine("explore", auto_monsters=True, auto_rounds=True)
    for side in ("party", "monsters"):
        engine.add(side.title(), "P999/A0/K0; Incap 14", side)
    assert engine.next()[-1] == Paused() and engine.fight.round == 11


def test_xp_goes_to_the_living_for_the_fallen_who_were_seen(engine):
    engine.hero("Moss", "Zap 1, Grit 1")
    engine.add("Lurker", "Zap 1, Grit 1", xp=500, hidden=True)
    act(engine, Death(), "Imp", "Moss", "Lurker")
    (ended,) = engine.move(partial(end_fight, removed=(), loot_xp=5, shares="", xp_before={}))
    assert [(award.whom, award.xp) for award in ended.awards] == [(1, 15)]


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("explore", "Claw x2: P9/A3/K2; Incap 12"),
        ("classic", "AC 9, HD 2, Atks 2 claws (1d4), sting (1, poison)"),
        ("sparks", "Zap 1, Grit 3"),
    ],
)
@given(st.integers(0, 999), st.integers(1, 4))
def test_any_fight_comes_to_an_end_and_no_one_acts_twice_in_a_round(system, line, seed, size):
    engine = Engine(system)
    engine.live = seeded(seed)
    for number in range(size * 2):
        engine.add(f"No {number}.", line, ("party", "monsters")[number % 2])
    while not engine.fight.is_decided:
        engine.next()
        attackers = [event.who for event in engine.move(play_monsters) if isinstance(event, Struck)]
        assert engine.fight.slot is None and engine.fight.round < 100
        assert all(attackers.count(id_) <= engine["No 0."].stats.choices[0].blows for id_ in attackers)
