"""Each power's odds, worked by hand, against every way that the dice can fall in play."""

from fractions import Fraction as F
from functools import partial

import pytest

from rules.dice.source import CountedDice, Dice
from rules.encounter.attacks import attack
from rules.encounter.casting import use_power
from rules.encounter.play import play
from rules.encounter.repertoire import repertoire
from rules.encounter.state import Effect, Order
from rules.games.classic.stats import ClassicHitPoints
from rules.games.explore.stats import Wounds
from rules.games.registry import GAMES
from tests.rules.odds.fights import MORWULF, fight_of, fighter, hp, seeded


class EveryFace(Dice):
    """Goes through all the runs of faces that a move can ask for, as an odometer does."""

    def __init__(self):
        self.run, self.used = [], 0

    def faces(self, sides, count):
        self.run += [[1, sides] for _ in range(self.used + count - len(self.run))]
        self.used += count
        return [face for face, _ in self.run[self.used - count : self.used]]

    def advance(self):
        while self.run and self.run[-1][0] == self.run[-1][1]:
            self.run.pop()
        if self.run:
            self.run[-1][0] += 1
        self.used = 0
        return bool(self.run)


def mean(fight, move, measure):
    dice, total = EveryFace(), F(0)
    while True:
        result = play(fight, GAMES, move, dice, CountedDice(dice))
        weight = F(1)
        for _, sides in dice.run:
            weight /= sides
        total += weight * measure(result.fight.combatants.values())
        if not dice.advance():
            return total


def monster(line="HD 1", points=50, **fields):
    return fighter("classic", f"AC 5, {line}, Atks claw (1)", health=hp(points), **fields)


def harm(them):
    return sum(each.health.max_hp - each.health.hp for each in them)


def having(condition):
    return lambda them: sum(any(effect.name == condition for effect in each.effects) for each in them)


def dead(them):
    return sum(each.state == "dead" for each in them)


def using(user, name, targets, **fields):
    fight = fight_of("classic", [fighter("classic", f"AC 9, {user}", health=hp(9), **fields)], targets)
    (known,) = [k for k in repertoire(fight.combatants[1], GAMES["classic"].powers) if k.power.name == name]
    return fight, partial(use_power, user_id=1, known=known, target_ids=list(fight.combatants)[1:])


HURT = fighter("classic", "AC 5, HD 1", health=ClassicHitPoints(1, 50))
# A save succeeds on 20 or more with the level added: at HD 1, on 19 or 20 against spells.
SPELLS = [
    ("Sleep", 1, [monster()] * 12, having("asleep"), 7),
    ("Sleep", 1, [monster("HD 4")] * 3, having("asleep"), F(33 + 15 + 1, 36)),  # 2d6 reaches 4, 8 and 12.
    ("Sleep", 1, [monster("HD 5"), monster("HD 1, undead")], having("asleep"), 0),
    ("Magic Missile", 2, [monster()], harm, F(9, 2)),
    ("Magic Missile", 5, [monster()] * 2, harm, 3 * F(9, 2)),
    ("Charm Person", 1, [monster()], having("charmed"), F(18, 20)),
    ("Charm Monster", 7, [monster("HD 8")], having("charmed"), F(11, 20)),
    ("Web", 3, [monster(), monster("HD 6")], having("webbed"), F(18 + 13, 20)),
    ("Hold Person", 5, [monster("HD 4")], having("held"), F(17, 20)),
    ("Hold Person", 5, [monster("HD 4, undead")], having("held"), 0),
    ("Hold Monster", 9, [monster("HD 10")], having("held"), F(11, 20)),
    ("Fear", 7, [monster("HD 3")], having("afraid"), F(16, 20)),
    ("Finger of Death", 9, [monster("HD 3")], dead, F(12, 20)),
    # Half of 2d6, rounded down, loses a half as often as it is odd.
    ("Fireball", 2, [monster("HD 9")], harm, F(1, 2) * 7 + F(1, 2) * (7 - F(1, 2)) / 2),
    ("Fireball", 2, [monster("HD 9, immune to fire")], harm, 0),
    ("Lightning Bolt", 3, [monster("HD 4, immune to fire")], harm, F(3, 4) * F(21, 2) + F(1, 4) * 5),
    ("Cure Light Wounds", 2, [HURT], harm, 49 - F(9, 2)),
    ("Cure Serious Wounds", 6, [HURT], harm, 49 - 9),
    ("Potion of Healing", 1, [HURT], harm, 49 - F(9, 2)),
]


@pytest.mark.parametrize(("name", "level", "targets", "measure", "expected"), SPELLS)
def test_a_spell(name, level, targets, measure, expected):
    assert mean(*using(f"Wizard {level}, Spells: {name}", name, targets), measure) == expected


def test_growth_stops_where_the_spell_says():
    powers = GAMES["classic"].powers
    assert [powers["magic missile"].times(level) for level in (1, 3, 8, 9, 20)] == [1, 2, 4, 5, 5]
    assert [powers["fireball"].times(level) for level in (5, 12, 20)] == [5, 12, 12]
    assert [powers["backstab"].times(level) for level in (3, 4, 7, 8)] == [2, 3, 3, 4]


@pytest.mark.parametrize(
    ("level", "hit_dice", "turned", "destroyed"),
    # The die must reach hit dice + 5 - level. Then 2d6 takes all three but for a 2.
    [
        (1, 1, F(2, 6), 0),
        (1, 2, F(1, 6), 0),
        (1, 3, 0, 0),
        (4, 1, F(5, 6), 0),
        (5, 1, 0, 1),
        (5, 2, F(5, 6), 0),
    ],
)
def test_turning(level, hit_dice, turned, destroyed):
    fight, move = using(
        f"Cleric {level}", "Turn undead", [monster(f"HD {hit_dice}, undead")] * 3 + [monster()]
    )
    assert mean(fight, move, having("turned")) == turned * (3 - F(1, 36))
    assert mean(fight, move, dead) == destroyed * (3 - F(1, 36))


def test_a_backstab():
    fight, move = using("Thief 4, Atks dagger (1d4)", "Backstab", [monster()], effects=(Effect("unnoticed"),))
    assert mean(fight, move, harm) == F(12, 20) * F(5, 2) * 3  # +2 +4 +5 needs a 9.


def test_a_breath_and_a_gaze():
    breath = using("HD 9, breath (1d6, all, save breath for half)", "breath", [monster("HD 3")] * 2)
    assert mean(*breath, harm) == 2 * (F(3, 4) * F(7, 2) + F(1, 4) * F(3, 2))
    gaze = using("HD 6, gaze (save or petrified)", "gaze", [monster("HD 3")])
    assert mean(*gaze, having("petrified")) == F(14, 20)


@pytest.mark.parametrize(
    ("blow", "measure", "fails"),
    [("claw (1, paralysis)", having("paralysed"), F(16, 20)), ("bite (1, poison +2)", dead, F(12, 20))],
)
def test_what_rides_on_a_blow(blow, measure, fails):
    fight = fight_of("classic", [fighter("classic", f"AC 6, HD 2, Atks {blow}", health=hp(9))], [monster()])
    assert mean(fight, partial(attack, attacker_id=1, order=Order(2, 0)), measure) == F(8, 20) * fails


@pytest.mark.parametrize(
    ("name", "attacker", "hits"),
    [
        ("Shield", 2, F(7, 20)),
        ("Protection from Evil", 2, F(10, 20)),
        ("Bless", 1, F(8, 20)),
        ("Haste", 1, F(14, 20)),
    ],
)
def test_what_changes_a_blow(name, attacker, hits):
    """Unaided, the caster hits on 14 and is hit on 10."""
    fight, move = using(f"HD 1, Atks club (1), Spells: {name}", name, [monster()])
    fight = play(fight, GAMES, partial(move, target_ids=[1]), Dice(), CountedDice(Dice())).fight
    assert mean(fight, partial(attack, attacker_id=attacker, order=Order(3 - attacker, 0)), harm) == hits


def test_explores_save_on_which_wounds_tell():
    """Open dice have no end, so these are sampled. 2d10o reaches 14 in .281457 of rolls."""
    victim = fighter("explore", "P0/A0/K0; 900/901/902/903 (904)", health=Wounds(wounds=4))
    fight = fight_of("explore", [MORWULF.replace("K4", "K4, save 10 or paralysed")], [victim])
    move, dice = partial(attack, attacker_id=1, order=Order(2, 0)), seeded()
    ends = [play(fight, GAMES, move, dice, CountedDice(dice)).fight.combatants[2] for _ in range(4000)]
    assert having("paralysed")(ends) / 4000 == pytest.approx(1 - 0.281457, abs=0.025)
