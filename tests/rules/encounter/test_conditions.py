"""Conditions, traits, ranks and morale in play."""

from functools import partial

import pytest

from rules.encounter.effects import set_effect
from rules.encounter.morale import check_morale, morale_due
from rules.encounter.play import play_monsters
from rules.encounter.roster import remove
from rules.encounter.state import Effect
from rules.errors import Refusal
from tests.rules.encounter.engine import Engine

HERO = "Fighter 2, AC 4, hp 30, Atks axe (1d8+1) or bow (1d6)"
ORC = "AC 6, HD 1, hp 20, Atks spear (1d6)"


def fight(*monsters, heroes=1, first="6 1", **rules):
    engine = Engine("classic", **rules)
    for name in "ABC"[:heroes]:
        engine.hero(name, HERO)
    for name, line in zip("xyzuvw", monsters, strict=False):
        engine.add(name, line)
    engine.next(first)
    return engine


def mark(engine, who, name, rounds=None, **bonuses):
    effect = Effect(name, last_round=rounds, **bonuses)
    return engine.move(partial(set_effect, targets=[engine[who]], effect=effect))


@pytest.mark.parametrize("name", ["asleep", "Held", "paralyzed", "webbed", "petrified"])
def test_the_helpless_lose_their_turns_and_are_struck_at_will(name):
    engine = fight(ORC, ORC, heroes=3)
    mark(engine, "x", name)
    with pytest.raises(Refusal, match="x cannot attack"):
        engine.attack("x", "A")
    engine.attack("A", "x", "5", weapon=1)  # 5 +2 +6 +6 falls short by 1.
    assert engine.order() == ["B+C", "y"]
    engine.next()
    engine.attack("A", "x", "")
    assert engine["x"].health.hp == 20 - 9
    assert engine.order() == ["B+C", "x+y" if name == "asleep" else "y"]


def test_one_who_wakes_after_its_turn_has_gone_waits():
    engine = fight(ORC, ORC, heroes=2, first="1 6")
    mark(engine, "x", "asleep")
    engine.next()
    engine.attack("A", "x", "")
    assert engine.order() == ["B"]


def test_one_paralysed_in_a_shared_slot_still_strikes_in_it():
    engine = fight("AC 6, hp 20, Atks claw (1, paralysis)", ORC, heroes=2, first="3 3", initiative="AD&D")
    engine.attack("x", "A", "20 1 1 1")
    assert engine["A"].helpless and engine.order() == ["A+B+y"]
    engine.next("3 3")
    assert engine.order() == ["B+x+y"]


def test_a_side_with_only_the_helpless_is_beaten_and_auto_spares_them():
    engine = fight(ORC, first="1 6")
    mark(engine, "A", "held")
    engine.move(play_monsters)
    assert engine.fight.is_decided and engine["A"].health.hp == 30


def test_the_afraid_flee_as_their_turn_comes():
    engine = fight(ORC, ORC)
    mark(engine, "x", "afraid")
    assert engine.order() == ["A", "y"] and engine["x"].status == "fled"


def test_the_charmed_fight_for_the_other_side():
    engine = fight(ORC, ORC, first="1 6")
    mark(engine, "x", "charmed")
    assert engine.move(play_monsters)[0].whom == engine.ids["y"]
    mark(engine, "y", "charmed")
    assert engine.fight.is_decided


def test_the_blind_are_4_worse_each_way_and_cannot_shoot():
    engine = fight(ORC)
    mark(engine, "A", "blind", attack=-4)  # As GMs typed it before it was a rule: it counts once.
    with pytest.raises(Refusal, match="cannot shoot"):
        engine.attack("A", "x", weapon=1)
    assert engine.attack("A", "x", "1")[0].steps[0].total == 1 + 2 + 6 - 4
    assert engine.attack("x", "A", "1")[0].steps[0].total == 1 + 1 + 4 + 4


@pytest.mark.parametrize(
    ("trait", "weapon", "bites"),
    [
        ("hit only by magic", "axe", False),
        ("hit only by magic", "silver axe", False),
        ("hit only by magic", "axe +1", True),
        ("hit only by silver", "silver axe", True),
        ("hit only by silver", "magic axe", True),
    ],
)
def test_some_need_a_better_weapon(trait, weapon, bites):
    engine = fight(f"{ORC}, {trait}", f"AC 4, hp 9, Atks {weapon} +3 (2)")
    engine.attack("y", "x", "20")
    assert engine["x"].health.hp == 20 - 2 * bites
    mark(engine, "A", "magic weapon")
    engine.attack("A", "x", "20 1")
    assert engine["x"].health.hp == 18 - 2 * bites


def test_undead_ignore_poison_and_a_drain_is_only_told():
    engine = fight(f"{ORC}, undead", "AC 4, hp 9, Atks bite (2, poison, energy drain)")
    assert engine.attack("y", "x", "20")[0].result == "2 damage, energy drain: the GM takes 1 level"
    assert (engine["x"].state, engine["x"].stats.level) == ("standing", 1)


def test_regeneration_stops_at_the_maximum_and_at_a_fall():
    engine = fight(f"{ORC}, regenerate 3", ORC)
    for hp, then in ((10, 13), (19, 20), (0, 0)):
        engine.edit("x", hp=hp)
        engine.order()
        engine.next()
        assert engine["x"].health.hp == then


def test_melee_goes_to_the_front_rank_and_missiles_anywhere():
    hit = {"spear": set(), "bow": set()}
    engine = fight("AC 6, hp 9, Atks spear (0)", "AC 6, hp 9, Atks bow (0)", heroes=3, first="1 6")
    engine.edit("A", rank="front")
    engine.edit("C", rank="back")
    for _ in range(25):
        for blow in engine.move(play_monsters):
            hit[blow.weapon].add(blow.whom)
        engine.order()
        engine.next()
    assert hit == {"spear": {1}, "bow": {1, 2, 3}}
    mark(engine, "A", "paralysed")
    assert engine.move(play_monsters)[0].whom == engine.ids["B"]


def test_auto_breathes_on_7_while_it_has_a_use():
    engine = fight("AC 2, hp 9, Atks bite (1), breath (2, all, 1/day)", heroes=2, first="1 6")
    for rolled, lost in (("3 3 1", 0), ("3 4", 4), ("1", 4)):
        engine.move(play_monsters, rolled)
        assert 60 - engine["A"].health.hp - engine["B"].health.hp == lost
        engine.order()
        engine.next()


def test_morale_is_due_at_a_third_and_for_the_last_one():
    engine = fight(*[f"{ORC}, ML 7"] * 6)
    for name, is_due in zip("xyzuv", (False, True, False, False, True), strict=True):
        engine.edit(name, hp=0)
        assert (morale_due(engine.fight) == "monsters") == is_due
        if is_due:
            engine.move(check_morale, "3 4")
    assert engine["w"].in_action and morale_due(engine.fight) is None


@pytest.mark.parametrize(
    ("rolled", "statuses"),
    [("1 1", ["standing", "surrendered"]), ("4 4", ["fled", "fled"]), ("4 5", ["fled", "standing"])],
)
def test_one_roll_is_held_against_each_ones_morale(rolled, statuses):
    engine = fight(f"{ORC}, ML 7", ORC, f"{ORC}, ML 12", f"{ORC}, undead", ORC, ORC)
    engine.edit("v", hp=0)
    mark(engine, "w", "asleep")
    engine.move(check_morale, rolled)
    assert [engine[name].status for name in "xyzuw"] == [*statuses, *["standing"] * 3]


def test_a_power_never_shortens_a_condition():
    engine = fight(
        "AC 6, hp 9, dread (all, paralysed for 1 round, no save), Atks none", heroes=2, first="1 6"
    )
    mark(engine, "A", "paralysed", rounds=5)
    engine.move(play_monsters)
    assert [engine[name].effects[0].last_round for name in "AB"] == [5, 1]


def test_the_fallen_count_for_morale_once_they_are_removed():
    engine = fight(ORC, ORC, ORC)
    engine.edit("x", hp=0)
    engine.move(partial(remove, combatants=[engine["x"]]))
    assert morale_due(engine.fight) == "monsters"
