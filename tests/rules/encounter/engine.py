"""A fight in memory, played move by move with typed faces."""

from functools import partial

from msgspec import json

from rules.dice.source import CountedDice, TypedDice
from rules.encounter import attacks, roster, rounds
from rules.encounter.history import Change, apply_changes, reversal
from rules.encounter.play import play
from rules.encounter.state import Combatant, Fight, Order
from rules.games.registry import GAMES
from tests.rules.odds.fights import seeded
from tests.third_game.game import Sparks

WITH_SPARKS = GAMES | {"sparks": Sparks()}


class Engine:
    """Every move is also undone and redone from its stored changes, and must come out the same."""

    def __init__(self, system, **rules):
        self.game = WITH_SPARKS[system]
        self.fight = Fight("Test", system, (1,), rules)
        self.ids, self.live = {}, seeded()

    def __getitem__(self, name):
        return self.fight.combatants[self.ids[name]]

    def move(self, move, rolled=None):
        before, live = self.fight, CountedDice(self.live)
        result = play(before, WITH_SPARKS, move, live if rolled is None else TypedDice(rolled), live)
        stored = json.decode(json.encode(result.changes), type=tuple[Change, ...])
        undone, everyone = apply_changes(self.game, result.fight, before.combatants, reversal(stored))
        assert undone == before
        assert apply_changes(self.game, undone, everyone, stored)[0] == result.fight
        self.fight = result.fight
        return result.events

    def add(self, name, line, side="monsters", rolled=None, **fields):
        self.ids[name] = id_ = len(self.ids) + 1
        model = Combatant(id_, name, side, self.game.reader.read(line), self.game.health(), **fields)
        return self.move(partial(roster.add_copies, model=model, count=1), rolled)

    def hero(self, name, line, rolled=None):
        return self.add(name, line, "party", rolled, owner_id=7, character_id=len(self.ids) + 1)

    def next(self, rolled=None):
        return self.move(rounds.next_turn, rolled)

    def attack(self, attacker, target, rolled=None, weapon=0):
        order = Order(self.ids[target], weapon)
        return self.move(partial(attacks.attack, attacker_id=self.ids[attacker], order=order), rolled)

    def edit(self, name, rolled=None, **values):
        return self.move(partial(roster.edit, combatants=[self[name]], change=roster.Edit(**values)), rolled)

    def order(self):
        """Skips through the round, and gives who was up at each step."""
        order = []
        while self.fight.slot is not None:
            order.append("+".join(combatant.name for combatant in self.fight.awaited()))
            self.next()
        return order
