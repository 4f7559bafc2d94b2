"""Exact attacks, against the rules page and against the live rules."""

from collections import Counter
from math import sqrt

import pytest
from msgspec.structs import replace

from rules.dice.notation import parse
from rules.encounter import attacks
from rules.encounter.draft import Draft
from rules.encounter.state import Effect, Order
from rules.errors import Refusal
from rules.games.classic.stats import ClassicHitPoints
from rules.games.explore.odds import TOTALS, open_dice
from rules.games.explore.stats import Wounds
from rules.games.registry import GAMES
from rules.odds.attack import Attack, attack_odds, glance
from rules.odds.dice import dice_odds
from tests.rules.odds.fights import GARRICK, MORWULF, USUAL, fight_of, fighter, hp, seeded


def attack(system, attacker, defender, rules=USUAL):
    return Attack(rules, fighter(system, attacker), fighter(system, defender), Order(0, 0))


@pytest.mark.parametrize("count", [1, 2, 3])
def test_open_dice_agree_with_the_general_solver(count):
    totals = dice_odds(parse(f"{count}d10o"), seeded()).totals
    solved = dict(zip(totals.values.tolist(), totals.chances.tolist(), strict=True))
    assert open_dice(count) == pytest.approx([solved.get(total, 0) for total in TOTALS], abs=1e-13)
    assert sum(open_dice(count)) == pytest.approx(1, abs=1e-13)


def test_open_dice_give_the_figures_on_the_rules_page():
    means = [sum(total * chance for total, chance in enumerate(open_dice(count))) for count in (1, 2)]
    assert means == pytest.approx([5.625, 11.25], abs=1e-9)
    reaches = [sum(open_dice(2)[total:]) for total in (10, 14, 20, 30)]
    assert reaches == pytest.approx([0.622552002, 0.281457381, 0.051452941, 0.004827132], abs=1e-9)


@pytest.mark.parametrize(
    ("attacker", "defender", "figures"),
    [
        (MORWULF, "kobold", [0.291558, 0, 0.006570, 0.033586, 0.104384, 0.107962, 0.455940]),
        ("kobold", MORWULF, [0.564717, 0.063617, 0.093205, 0.113694, 0.083064, 0.046735, 0.034968]),
    ],
)
def test_attacks_give_the_figures_on_the_rules_page(attacker, defender, figures):
    odds = attack_odds(attack("explore", attacker, defender))
    misses = 1 - odds.hits
    assert [misses, odds.stands[0] - misses, *odds.stands[1:], odds.fells] == pytest.approx(figures, abs=1e-6)


def test_the_scorpion_needs_17_and_garrick_saves_on_11():
    odds = attack_odds(attack("classic", "giant scorpion", GARRICK.replace("hp 23", "hp 99")))
    assert [blow.hits for blow in odds.blows] == [0.2] * 3
    assert (odds.fells, odds.kills) == pytest.approx((0.1, 0.1))


def test_hit_dice_that_are_not_rolled_yet_are_averaged_over():
    odds = attack_odds(attack("classic", "AC 9, hp 1, Atks club +20 (2)", "goblin"))
    assert odds.fells == pytest.approx(3 / 6)  # 1d6-1, and at least 1.


BLESSED, SHIELDED = (Effect("bless", attack=3),), (Effect("shield", defence=2),)
WEARY = ClassicHitPoints(hp=7, max_hp=9, lost_to_water=2)


@pytest.mark.parametrize(
    ("system", "attacker", "defender", "order", "rules"),
    [
        (
            "explore",
            fighter("explore", "troll", effects=BLESSED),
            fighter("explore", MORWULF, effects=SHIELDED, health=Wounds(wounds=4)),
            Order(1, 0, "90'", 2),
            {"extra_die_at_ten": True, "deadly_blows": True},
        ),
        (
            "classic",
            fighter("classic", "giant scorpion", effects=BLESSED, health=WEARY),
            fighter("classic", "AC 5, HD 2, Saves +3, Atks bite (1d4)", effects=SHIELDED, health=WEARY),
            Order(1, 0, bonus=-1),
            {"target_21": True},
        ),
        (
            "classic",
            fighter("classic", "AC 5, HD 1, Atks club (1d6) or claw +30 (2d4-4) x3", health=hp(3)),
            fighter("classic", "orc", health=hp(6)),
            Order(1, 1),
            {"natural_rolls": True},
        ),
    ],
)
def test_the_odds_are_those_of_live_attacks(system, attacker, defender, order, rules):
    fight = fight_of(system, [defender], [attacker], rules)
    defender, attacker = fight.combatants.values()
    dice, seen, tries = seeded(), Counter(), 10_000
    for _ in range(tries):
        draft = Draft(fight, GAMES, dice)
        attacks.attack(draft, attacker.id, order)
        struck = draft.combatants[defender.id]
        harm = (
            struck.health.wounds - defender.health.wounds
            if system == "explore"
            else defender.health.hp - struck.health.hp
        )
        seen[struck.state if struck.felled else harm] += 1
    odds = attack_odds(Attack(rules, attacker, defender, order))
    expected = {"dead": odds.kills, "down": odds.fells - odds.kills, **dict(enumerate(odds.stands))}
    assert set(seen) <= set(expected)
    for result, chance in expected.items():
        assert abs(seen[result] / tries - chance) <= 4 * sqrt(chance * (1 - chance) / tries), result


def test_a_blow_in_a_simultaneous_slot_finds_the_wounds_that_the_slot_opened_with():
    fresh = attack("explore", MORWULF, "kobold")
    hurt = replace(fresh, defender=replace(fresh.defender, health=Wounds(wounds=3), opening=Wounds()))
    assert attack_odds(replace(hurt, in_slot=True)) == attack_odds(fresh)
    assert attack_odds(hurt).fells > attack_odds(fresh).fells


def test_only_the_blows_left_of_a_routine_count():
    whole = attack("classic", GARRICK, "ogre")
    assert len(attack_odds(replace(whole, attacker=replace(whole.attacker, blows_used=1))).blows) == 1


def test_a_glance_leaves_out_what_is_slow_and_an_absurd_routine_is_refused():
    huge = attack("classic", "AC 0, HD 9, Atks bite (99d100) x20", "ogre")
    assert glance(huge) == (pytest.approx(1 - 0.25**20), None)
    with pytest.raises(Refusal, match="too much to work out"):
        attack_odds(huge)
