"""Sparks: a tiny game that shared code has never heard of.

`Zap 2, Grit 5, Quick 1, Daze x2` does 2 harm on 4 or more of a d8, falls at 5 harm, adds 1 to initiative,
and can daze a foe twice between rests.
"""

import re

from msgspec import field
from msgspec.structs import replace

from rules.encounter.actions import IN_EVERY_GAME, Outcome, Rest, Swing, for_each
from rules.encounter.game import Game, Initiative
from rules.encounter.reader import Reader
from rules.encounter.state import Effect
from rules.encounter.stats import AttackChoice, Health, Stats
from rules.errors import Refusal
from rules.house import HouseRule
from rules.working import add_up, judged

EASY_ZAPS = HouseRule("easy_zaps", False, "Sparks: a zap needs only 2")
DAZED = Effect("dazed", attack=-2, last_round=2)


class SparksStats(Stats, frozen=True, tag="sparks"):
    zap: int = field(name="zap")
    grit: int = field(name="grit")
    quick: int = field(default=0, name="quick")
    dazes: int = field(default=0, name="dazes")

    @property
    def choices(self):
        return [AttackChoice("Zap"), *([AttackChoice("Daze", uses=self.dazes)] if self.dazes else [])]


class Burns(Health, frozen=True, tag="sparks"):
    burns: int = field(default=0, name="burns")

    @property
    def is_hurt(self):
        return self.burns > 0

    def gauge(self, exact):
        return "unhurt" if not self.burns else f"{self.burns} burnt" if exact else "singed"

    def exported(self, exact):
        return {"wounds": self.burns} if exact else {"health": self.gauge(exact)}


class SparksReader(Reader[SparksStats]):
    example = "Zap 2, Grit 5, Quick 1, Daze x2"

    def recognises(self, text):
        return bool(re.search(r"(?i)\bgrit \d", text))

    def parse(self, text):
        found = re.search(r"(?i)zap (\d), grit (\d+)(?:, quick (-?\d))?(?:, daze x(\d))?", text)
        if not found:
            raise Refusal(f"In Sparks a stat line looks like {self.example}")
        return SparksStats(*(int(figure or 0) for figure in found.groups()))

    def write(self, stats):
        return f"Zap {stats.zap}, Grit {stats.grit}, Quick {stats.quick}, Daze x{stats.dazes}"

    def without_words(self, stats):
        return stats


def strike(swing, target, rules, dice):
    weapon = swing.attacker.stats.choices[swing.weapon].name
    if weapon == "Daze":
        return Outcome((), target.health, target.state, weapon=weapon, gains=(DAZED,))
    face = dice.face(8)
    roll = add_up("To hit", face, [face], swing.modifiers, dice)
    roll = judged(roll, 2 if EASY_ZAPS.of(rules) else 4, "hit", "miss")
    if roll.verdict == "miss":
        return Outcome((roll,), target.health, target.state, weapon=weapon)
    burns = target.health.burns + swing.attacker.stats.zap
    state = "down" if burns >= target.stats.grit else target.state
    return Outcome((roll,), Burns(burns), state, weapon=weapon, loses=(DAZED.name,))


def rest(action, target, rules, dice):
    return Outcome((), Burns(), "standing")


class Sparks(Game[SparksStats, Burns]):
    key, title = "sparks", "Sparks"
    stats, health, reader = SparksStats, Burns, SparksReader()
    actions = IN_EVERY_GAME | {Swing: for_each(strike), Rest: for_each(rest)}
    house_rules = (EASY_ZAPS,)

    def initiative(self, rules):
        return Initiative(
            12, by_side=False, every_round=False, ties="in turn", modifier=lambda c: c.stats.quick
        )

    def amend(self, creature, state, wounds, hp):
        if hp is not None:
            raise Refusal("Sparks has no hit points. Set wounds instead.")
        health = creature.health if wounds is None else Burns(wounds)
        return replace(creature, health=health, state=state or creature.state)
