"""Fights for the odds' tests, and the live engine playing them out."""

import random

from msgspec.structs import replace

from rules.bestiary import starters
from rules.dice.source import CountedDice, RandomDice
from rules.encounter.play import play, play_monsters
from rules.encounter.rounds import next_turn
from rules.encounter.state import Fight
from rules.games.classic.stats import ClassicHitPoints
from rules.games.registry import GAMES
from tests.rules.creatures import creature

MORWULF = "Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap:5"
GARRICK = "Fighter 5, AC -2, hp 23, Atks Sword +8 (1d8+3) x2 or Spear +7 (1d6)"
USUAL = {}


def seeded(seed=1):
    return RandomDice(random.Random(seed).randbytes)


def fighter(system, line, side="monsters", **fields):
    """`line` is a stat line or a starter monster's key. With no `health`, hit dice are still to roll."""
    stats = starters(system)[line].stats.line if line in starters(system) else line
    return creature(line[:8], stats, 0, side, **fields)


def hp(points):
    return ClassicHitPoints(hp=points, max_hp=points)


def fight_of(system, party, monsters, rules=USUAL, **fields):
    cast = {}
    for side, members in (("party", party), ("monsters", monsters)):
        for member in members:
            model = fighter(system, member) if isinstance(member, str) else member
            id_ = len(cast) + 1
            cast[id_] = replace(model, id=id_, name=f"No. {id_}", side=side)
    return Fight("Test", system, (1,), rules, combatants=cast, **fields)


def after(fight, move, dice):
    return play(fight, GAMES, move, dice, CountedDice(seeded())).fight


def with_hit_dice_rolled(fight, dice):
    def rolled(c):
        return replace(c, health=GAMES[fight.system].fresh_health(c.stats, dice))

    cast = {id_: rolled(c) if c.health == ClassicHitPoints() else c for id_, c in fight.combatants.items()}
    return replace(fight, combatants=cast)


def played_live(fight, dice):
    """To the end of the round that decides it, by the GM's Next and Auto."""
    fight = with_hit_dice_rolled(fight, dice)
    while fight.slot is not None or not fight.is_decided:
        move = next_turn if fight.slot is None else play_monsters
        fight = play(fight, GAMES, move, dice, CountedDice(dice)).fight
    return fight
