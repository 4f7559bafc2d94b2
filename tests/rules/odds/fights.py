"""Fights for the odds' tests, and the live engine playing them out."""

import random

from msgspec.structs import replace

from rules.bestiary import starters
from rules.dice.source import DiceBudget, RandomDice
from rules.encounter.play import play, play_monsters
from rules.encounter.state import Combatant, Fight, Health
from rules.encounter.turns import next_turn
from rules.games.registry import GAMES
from rules.house import HouseRules

MORWULF = "Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap:5"
GARRICK = "Fighter 5, AC -2, hp 23, Atks Sword +8 (1d8+3) x2 or Spear +7 (1d6)"
USUAL = HouseRules()


def seeded(seed=1):
    return RandomDice(random.Random(seed).randbytes)


def fighter(system, line, side="monsters", **fields):
    """`line` is a stat line or a starter monster's key. With no `health`, hit dice are still to roll."""
    stats = starters(system)[line].stats if line in starters(system) else line
    return Combatant(0, line[:8], side, stats, **fields)


def hp(points):
    return Health(hp=points, max_hp=points)


def fight_of(system, party, monsters, rules=USUAL, **fields):
    cast = {}
    for side, members in (("party", party), ("monsters", monsters)):
        for member in members:
            model = fighter(system, member) if isinstance(member, str) else member
            id_ = len(cast) + 1
            cast[id_] = replace(model, id=id_, name=f"No. {id_}", side=side)
    return Fight("Test", system, (1,), rules, combatants=cast, **fields)


def after(fight, move, dice):
    return play(fight, GAMES[fight.system], move, dice, DiceBudget(seeded())).fight


def with_hit_dice_rolled(fight, dice):
    def rolled(c):
        return replace(c, health=GAMES[fight.system].fresh_health(c.stats, dice))

    cast = {id_: rolled(c) if c.health == Health() else c for id_, c in fight.combatants.items()}
    return replace(fight, combatants=cast)


def played_live(fight, dice):
    """To the end of the round that decides it, by the GM's Next and Auto."""
    fight = with_hit_dice_rolled(fight, dice)
    while fight.slot is not None or not fight.is_decided:
        move = next_turn if fight.slot is None else play_monsters
        fight = play(fight, GAMES[fight.system], move, dice, DiceBudget(dice)).fight
    return fight
