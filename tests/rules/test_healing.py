"""Whatever the order of harm and healing, healing never harms and no count goes below zero."""

import random

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from rules.dice.source import RandomDice
from rules.encounter.actions import Cure, Fall, Patch, Rest, Revive, Tend
from rules.games.classic import health as hazards
from rules.games.classic.stats import ClassicHitPoints
from rules.games.explore import healing as explore
from rules.games.registry import GAMES
from tests.rules.creatures import creature


def moves(*names):
    return st.lists(st.tuples(st.sampled_from(names), st.integers(1, 12)), max_size=25)


def after(hero, action, dice):
    (outcome,) = GAMES[hero.system].actions[type(action)].resolve(action, [hero], {}, dice)
    return replace(hero, health=outcome.health, state=outcome.state)


@given(moves("fall", "tend", "patch", "revive", "rest", "nursed"), st.integers())
def test_explore(sequence, seed):
    dice = RandomDice(random.Random(seed).randbytes)
    hero = creature("Hero", "P12/A2/K0; Incap 24")
    for move, number in sequence:
        was = hero.health
        if move == "fall":
            hero = after(hero, Fall(str(10 * number)), dice)
        elif move == "tend" and not explore.why_not_tend(hero):
            hero = after(hero, Tend(), dice)
        elif move == "patch" and not explore.why_not_patch(hero):
            hero = after(hero, Patch(number), dice)
            assert explore.why_not_patch(hero) and explore.patch_target(hero.health) == explore.patch_target(
                was
            )
        elif move == "revive" and not explore.why_not_revive(hero):
            hero = after(hero, Revive(), dice)
        elif move == "nursed" or (move == "rest" and not was.untended):
            hero = after(hero, Rest(number, 3 if move == "nursed" else None), dice)
        now = hero.health
        assert min(astuple(now)) >= 0 and now.incap <= 5 and (hero.state == "down") == (now.incap > 0)
        assert now.wounds_tried <= now.wounds and now.incap_tried <= now.incap
        if move != "fall":
            assert now.wounds + now.incap <= was.wounds + was.incap
            assert explore.patch_target(now) <= explore.patch_target(was)


@given(moves("fall", "expose", "cure", "rest", "recover"), st.integers())
def test_classic(sequence, seed):
    dice = RandomDice(random.Random(seed).randbytes)
    hero = creature("Hero", "AC 5, hp 60", health=ClassicHitPoints(hp=60, max_hp=60))
    for move, number in sequence:
        was, lack = hero.health, list(hazards.UNITS)[number % 4]
        if move == "fall":
            hero = after(hero, Fall(str(5 * number)), dice)
        elif move == "expose":
            hero = after(hero, hazards.read_exposure(lack, str(number)), dice)
        elif move == "recover":
            hero = after(hero, hazards.Recovery(lack, number), dice)
            assert hero.health.hp - was.hp == was.exposure - hero.health.exposure >= 0
        else:
            hero = after(hero, Cure(f"{number}d6") if move == "cure" else Rest(number, 3), dice)
            assert hero.health.hp >= was.hp and hero.health.exposure == was.exposure
        now = hero.health
        assert (
            min(astuple(now)) >= 0 and now.hp + now.exposure <= 60 and (hero.state == "down") == (not now.hp)
        )
