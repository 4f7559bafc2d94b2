"""The forecast, held to the exact duel and to the live engine."""

from functools import partial

import pytest

from rules.dice.source import TypedDice
from rules.encounter import attacks
from rules.encounter.rounds import next_turn
from rules.encounter.state import Effect, Order
from rules.errors import Refusal
from rules.games.classic.stats import ClassicHitPoints
from rules.games.explore.stats import Wounds
from rules.odds.budget import SECOND
from rules.odds.capacity import capacity
from rules.odds.duel import duel_odds
from rules.odds.forecast import FIGHTS, MAX_ROUNDS, forecast
from tests.rules.odds.fights import GARRICK, MORWULF, USUAL, after, fight_of, fighter, hp
from tests.rules.odds.live import check_forecast

ADND = {"initiative": "AD&D"}
SQUIRE = "Fighter 2, AC 4, hp 9, Atks mace +3 (1d6)"
BRUTE = "AC 9, hp 6, Atks club +7 (1d6+3)"  # So deadly that who goes first decides much.
VETERAN = "Fighter 4, AC 3, hp 18, Atks axe +5 (1d8+1)"
SURE = "AC 9, hp 2, Atks jab +20 (1)"
BERSERKER = "P8/A5/K4; Incap 14"
WARDED = (
    Effect("ward", defence=6, last_round=1),
    Effect("bless", attack=4, last_round=2),
    Effect("lame", -1),
)


@pytest.mark.parametrize(
    ("system", "first", "second", "rules"),
    [
        ("explore", fighter("explore", MORWULF), "kobold", USUAL),
        ("explore", fighter("explore", MORWULF, health=Wounds(wounds=3), effects=WARDED), "minotaur", USUAL),
        ("classic", fighter("classic", GARRICK), "giant scorpion", USUAL),
        ("classic", fighter("classic", "bugbear", effects=WARDED), "ogre", ADND),
    ],
)
def test_it_agrees_with_the_exact_duel(system, first, second, rules):
    exact = duel_odds(rules, first, fighter(system, second))
    result = forecast(fight_of(system, [first], [second], rules), 1, 400_000)
    assert result.victory.value == pytest.approx(exact.wins, abs=2 * result.victory.margin)
    assert result.wipe.value == pytest.approx(exact.loses + exact.both_fall, abs=2 * result.wipe.margin)
    assert result.rounds.value == pytest.approx(exact.rounds, abs=2 * result.rounds.margin)


def mid_slot_in_explore():
    """No. 1 has felled No. 3, who still strikes, and No. 4 has wounded No. 2, all in the open slot."""
    fight = fight_of("explore", [MORWULF] * 2, ["troll", "kobold", "orc", "orc"])
    fight = after(fight, next_turn, TypedDice("4 2 4 4 4 1"))
    fight = after(
        fight, partial(attacks.attack, attacker_id=1, order=Order(3, 0, bonus=1)), TypedDice("9 9 9 9 9")
    )
    fight = after(fight, partial(attacks.attack, attacker_id=4, order=Order(2, 0)), TypedDice("9 9 9 8"))
    assert [c.id for c in fight.awaited()] == [3, 5] and fight.combatants[3].felled
    assert fight.combatants[2].health.wounds == 4
    return fight


def mid_routine_in_classic():
    """The owlbear's first claw has felled No. 1, and the monsters keep the lead."""
    party = [fighter("classic", SQUIRE, health=hp(points)) for points in (1, 5, 9, 9)]
    monsters = [fighter("classic", "owlbear", health=hp(9)), fighter("classic", "orc", health=hp(4))]
    fight = after(fight_of("classic", party, monsters), next_turn, TypedDice("2 5"))
    fight = after(fight, partial(attacks.attack, attacker_id=5, order=Order(1, 0)), TypedDice("20 6"))
    assert fight.combatants[5].blows_used == 1
    return fight


def ranked():
    return [fighter("classic", SQUIRE, rank=rank) for rank in ("front", "front", None, "back")]


def with_bystanders():
    others = [fighter("explore", "dragon", **fields) for fields in ({"hidden": True}, {"state": "away"})]
    return fight_of("explore", [MORWULF, fighter("explore", MORWULF, state="down")], ["orc", "wolf", *others])


SCENES = {
    "four against eight": lambda: fight_of("explore", [MORWULF] * 4, ["kobold"] * 8),
    "house rules and effects": lambda: fight_of(
        "explore",
        [fighter("explore", MORWULF, effects=WARDED), fighter("explore", "dwarf", health=Wounds(wounds=5))],
        [fighter("explore", "giant", effects=WARDED), "goblin"],
        {"extra_die_at_ten": True, "deadly_blows": True},
    ),
    "surprise in Explore": lambda: fight_of(
        "explore", [BERSERKER] * 4, [BERSERKER], surprised="party", free_rounds=1, surprise_leads=True
    ),
    "shared slots": lambda: fight_of("explore", ["troll"], ["giant rat"] * 7),
    "mid-slot": mid_slot_in_explore,
    "bystanders": with_bystanders,
    "routines, poison and hit dice": lambda: fight_of(
        "classic", [GARRICK, SQUIRE, SQUIRE], ["giant scorpion", "goblin", "goblin", "orc"]
    ),
    "initiative each round": lambda: fight_of("classic", [BRUTE] * 2, [BRUTE] * 2, ADND),
    "initiative once": lambda: fight_of("classic", [SURE] * 3, [SURE] * 3),
    "a routine stays on its target": lambda: fight_of("classic", [SURE] * 4, [f"{SURE} x2"]),
    "OD&D surprise": lambda: fight_of(
        "classic", [BRUTE] * 4, [BRUTE] * 2, surprised="party", free_rounds=1, surprise_leads=True
    ),
    "OD&D surprise, then initiative each round": lambda: fight_of(
        "classic", [BRUTE] * 2, [BRUTE] * 5, ADND, surprised="monsters", free_rounds=1, surprise_leads=True
    ),
    "AD&D surprise": lambda: fight_of("classic", [BRUTE] * 5, [BRUTE] * 2, surprised="party", free_rounds=2),
    "mid-routine": mid_routine_in_classic,
    "ghouls": lambda: fight_of("classic", ranked(), ["ghoul"] * 3),
    "ghouls, with initiative each round": lambda: fight_of("classic", [SQUIRE] * 4, ["ghoul"] * 2, ADND),
    "a troll": lambda: fight_of("classic", [GARRICK.replace("-2", "5"), *ranked()[1:]], ["troll"]),
    "a hurt troll": lambda: fight_of(
        "classic", [SQUIRE] * 3, [fighter("classic", "troll", health=ClassicHitPoints(hp=9, max_hp=15))]
    ),
    "a dragon": lambda: fight_of("classic", [GARRICK] * 2 + [f"{GARRICK}, immune to fire"], ["dragon"]),
    "ranks and missiles": lambda: fight_of(
        "classic", ranked(), ["AC 7, hp 6, Atks bow +9 (1d6)", BRUTE, BRUTE]
    ),
    "gazes, charms and fear": lambda: fight_of(
        "classic", [VETERAN] * 4, ["harpy", "medusa", f"{BRUTE}, wail (all, save or afraid, 1/day)"]
    ),
    "sleep, blindness and haste": lambda: fight_of(
        "classic",
        [fighter("classic", VETERAN, effects=(Effect("hasted", last_round=2),)), f"{VETERAN} or bow (1d6)"],
        [
            "AC 6, hp 22, Atks spit +9 (1d3, save or blind for 1d3 rounds), sting +9 (1, save or asleep)",
            fighter("classic", "ogre", effects=(Effect("held", last_round=2),)),
            fighter("classic", "orc", effects=(Effect("charmed"),)),
        ],
    ),
    "what needs magic": lambda: fight_of(
        "classic", [VETERAN, VETERAN.replace("axe", "magic axe")], ["gargoyle", "skeleton"]
    ),
    "Explore's troll": lambda: fight_of(
        "explore", [MORWULF] * 2, [fighter("explore", "troll", health=Wounds(wounds=5))]
    ),
    "Explore's dragon": lambda: fight_of("explore", [MORWULF] * 8, ["dragon"]),
    "Explore's webs and poison": lambda: fight_of(
        "explore",
        [MORWULF] * 3,
        ["giant spider", "crocodile", "Sting: P12/A5/K0, save 12 or paralysed; Incap 12"],
    ),
}


@pytest.mark.parametrize("scene", SCENES)
def test_it_agrees_with_the_live_engine(scene):
    check_forecast(SCENES[scene]())


def test_margins_hold_about_19_times_in_20():
    fight = fight_of("explore", [MORWULF], ["kobold"])
    results = [forecast(fight, seed, 2000).victory for seed in range(200)]
    assert 180 <= sum(abs(victory.value - 0.923643) <= victory.margin for victory in results) <= 198


def test_a_fight_that_cannot_end_is_undecided():
    statue = "P999/A0/K0; Incap 14"
    result = forecast(fight_of("explore", [statue], [statue]), 1, budget=SECOND)
    assert (result.undecided.value, result.horizon, result.anyone_down.value) == (1, MAX_ROUNDS, 0)
    assert result.fights < FIGHTS


def test_the_largest_fight_stops_at_its_budget():
    hydra = "AC 0, hp 9999, Atks bite +9 (1d6) x20"
    result = forecast(fight_of("classic", [hydra] * 50, [hydra] * 50, ADND), 1, budget=SECOND)
    assert result.undecided.value == 1 and 0 < result.horizon < MAX_ROUNDS


def test_a_decided_fight_is_refused():
    with pytest.raises(Refusal, match="No one is standing for the monsters"):
        forecast(fight_of("explore", [MORWULF], [fighter("explore", "orc", state="fled")]), 1)


def test_capacity_is_the_most_monsters_within_the_risk():
    fight = fight_of("explore", [MORWULF] * 4, ["goblin", "kobold", "kobold"])
    found = capacity(fight, 0.3, 1)
    risks = [
        forecast(fight_of("explore", [MORWULF] * 4, ["goblin", *["kobold"] * count]), 2).anyone_down.value
        for count in (found.count, found.count + 1)
    ]
    assert risks[0] <= 0.3 < risks[1] and found.has_allies
    assert [found.risk.value, found.risk_with_more.value] == pytest.approx(risks, abs=0.015)


def test_capacity_can_be_none_or_a_full_fight():
    deadly = fight_of("explore", [MORWULF], ["dragon"])
    assert (capacity(deadly, 0.1, 1).count, capacity(deadly, 0.1, 1).risk) == (0, None)
    titans = fight_of("explore", ["P999/A99/K99; Incap 14"] * 10, ["kobold"])
    found = capacity(titans, 0.1, 1)
    assert (found.count, found.risk_with_more) == (90, None)
