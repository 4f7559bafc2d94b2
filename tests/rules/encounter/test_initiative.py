"""Each form of initiative that a game can state."""

from functools import partial

import pytest

from rules.encounter.surprise import roll_surprise
from rules.errors import Refusal
from tests.rules.encounter.engine import Engine

KOBOLD = "P14/A3/K0; Incap 12"
ORC = "AC 9, hp 3, Atks axe +10 (3)"


def sparks(**quick):
    engine = Engine("sparks")
    for name, bonus in quick.items():
        engine.add(name, f"Zap 3, Grit 3, Quick {bonus}", "party" if name == "A" else "monsters")
    return engine


def pair(system, line, **rules):
    engine = Engine(system, **rules)
    engine.hero("A", line)
    engine.add("B", line)
    return engine


def test_in_explore_everyone_rolls_again_each_round_and_ties_share_a_slot():
    engine = pair("explore", KOBOLD)
    engine.add("C", KOBOLD)
    engine.next("2 5 2")
    assert engine.order() == ["B", "A+C"]
    engine.next("6 1 3")
    assert engine.order() == ["A", "C", "B"]


def test_sides_that_roll_once_roll_a_tie_again_and_keep_their_order():
    engine = pair("classic", ORC)
    (began,) = engine.next("4 4 1 6")
    assert began.side_rolls == ((4, 4), (1, 6)) and engine.order() == ["B", "A"]
    engine.next("")
    assert engine.order() == ["B", "A"]


def test_one_felled_in_a_shared_slot_still_strikes_in_it():
    engine = pair("classic", ORC, initiative="AD&D")
    engine.next("3 3")
    engine.attack("A", "B", "20")
    assert engine["B"].felled and engine.fight.awaited() == [engine["B"]]
    engine.attack("B", "A", "20")
    assert engine["A"].felled and engine.fight.slot is None


def test_a_die_and_a_modifier_are_rolled_once_for_the_whole_fight():
    engine = sparks(A=-3, B=2)
    (began,) = engine.next("1 12")
    assert began.rolls == ((2, 14), (1, -2)) and engine.order() == ["B", "A"]
    (began,) = engine.next("")
    assert began.rolls == () and engine.order() == ["B", "A"]


def test_a_total_of_nothing_is_a_place_in_the_order():
    engine = sparks(A=-1, B=-2, C=0)
    engine.next("1 1 1")
    assert engine.order() == ["C", "A", "B"]


def test_ties_in_turn_go_to_the_higher_modifier_and_then_to_the_first_to_enter():
    engine = sparks(A=0, B=2, C=0)
    engine.next("7 5 7")
    assert engine.order() == ["B", "A", "C"]


def test_each_turn_of_a_tie_is_a_moment_of_its_own_and_the_fallen_lose_theirs():
    engine = sparks(A=1, B=0, C=0)
    engine.next("5 6 6")
    first = engine.fight.turn
    engine.attack("A", "B", "8")
    assert engine.fight.turn != first and engine.order() == ["C"]


def test_a_latecomer_rolls_the_games_die_and_waits_if_its_place_has_passed():
    engine = sparks(A=0, B=0)
    engine.next("8 4")
    (entered,) = engine.add("C", "Zap 1, Grit 1, Quick 2", rolled="10")
    assert entered.steps[0].total == 12 and entered.waits and engine.order() == ["A", "B"]
    engine.add("D", "Zap 1, Grit 1", rolled="")
    engine.next("5")
    assert engine.order() == ["C", "A", "D", "B"]


def test_the_hidden_hold_no_one_up_and_cut_in_when_revealed():
    engine = sparks(A=0, B=0)
    engine.add("C", "Zap 1, Grit 1", hidden=True)
    engine.next("8 4 12")
    assert engine.fight.awaited() == [engine["A"]]
    engine.edit("C", hidden=False)
    assert engine.order() == ["C", "A", "B"]


@pytest.mark.parametrize(("edition", "rounds"), [("OD&D", [["A"], ["A", "B"]]), ("AD&D", [["A"], ["A"]])])
def test_surprise_gives_free_rounds_whatever_the_dice_say(edition, rounds):
    engine = pair("explore", KOBOLD)
    engine.move(partial(roll_surprise, party_chance=2, monsters_chance=2, edition=edition), "5 2 3")
    for order in rounds:
        engine.next("1 6")
        assert engine.order() == order


def test_a_refused_move_leaves_the_fight_as_it_was():
    engine = sparks(A=0, B=0)
    before = engine.fight
    with pytest.raises(Refusal, match="d12 cannot show"):
        engine.next("3 13")
    assert engine.fight is before and before.round == 0
