"""Random actions against the real store, in every form of initiative."""

import asyncio
import random
import tempfile
from collections import Counter
from functools import partial

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec.structs import asdict

from bot.actions import lifecycle, roster, sheets, turns
from bot.actions import settings as house
from bot.actions.call import Call
from bot.actions.moves import Played
from bot.actions.rewind import rewind
from bot.store import encounters, tables
from bot.store.migrate import migrate
from bot.store.store import Store
from rules.dice.source import RandomDice
from rules.encounter.events import Passed, RoundBegan, Struck
from rules.encounter.roster import Edit
from rules.errors import Refusal
from tests.table import GARRICK, MORWULF

GM, PLAYERS, CHANNEL = 1, (2, 3), 10
picks = st.integers(0, 99)


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, system, initiative):
        super().__init__()
        self.system, self.initiative = system, initiative
        self.folder = tempfile.TemporaryDirectory()
        self.runner = asyncio.Runner()
        url = f"sqlite:///{self.folder.name}/play.db"
        self.runner.run(migrate(url))
        self.store = Store(url)
        self.history, self.future = [], []  # The fight before each action that can be undone, or redone.

    def teardown(self):
        try:
            while self.history:
                self.undo()
            assert self.fight == self.start
            self.act(GM, lifecycle.end)
            assert self.sheet_rows() == self.first_sheets
        finally:
            self.runner.run(self.store.close())
            self.runner.close()
            self.folder.cleanup()

    def act(self, user_id, action, **options):
        call = Call(0, 1, CHANNEL, user_id, self.dice)
        try:
            result = self.runner.run(
                self.store.write(partial(action, call=call, **options), 1, CHANNEL)
            ).result
        except Refusal:
            return None
        if isinstance(result, Played):
            self.fight = result.encounter.fight
        return result

    def move(self, user_id, action, **options):
        before = self.fight
        if isinstance(played := self.act(user_id, action, **options), Played):
            self.history.append(before)
            if not played.entry.secret:
                self.future.clear()
            self.hidden_since_undo |= played.entry.secret
            self.check_turns(before, played)

    def check_turns(self, before, played):
        """Nobody acts twice in a round, and a round ends only when everyone able has had a turn."""
        round_, acted = before.round, {c.id for c in before.combatants.values() if c.acted_in == before.round}
        blows = Counter()
        for event in played.entry.events:
            if isinstance(event, RoundBegan):
                round_, acted, blows = event.round, set(), Counter()
            elif isinstance(event, Passed):
                assert event.who not in acted
                acted.add(event.who)
            elif isinstance(event, Struck) and event.who:
                blows[event.who] += 1
                assert event.who not in acted and blows[event.who] <= (2 if self.system == "classic" else 1)
        after = self.fight
        assert after.round == round_
        for combatant in after.combatants.values():
            old = before.combatants.get(combatant.id)
            if old and before.round == round_ and round_:
                assert combatant.acted_in >= old.acted_in
                if old.able and not old.hidden and old.acted_in < round_ == combatant.acted_in:
                    assert combatant.id in acted or combatant.id in blows, "a turn was lost"

    def sheet_rows(self):
        columns = tables.characters.c["name", "state", "xp", "wounds", "incap", "hp", "encounter_id"]
        return self.runner.run(
            self.store.read(
                lambda tx: sorted(tx.rows(tables.characters.select().with_only_columns(*columns)))
            )
        )

    def someone(self, pick):
        combatants = list(self.fight.combatants.values())
        return combatants[pick % len(combatants)].name if combatants else "nobody"

    @initialize(seed=st.integers(0, 999), by_post=st.booleans(), surprise=st.booleans())
    def begin(self, seed, by_post, surprise):
        self.dice = RandomDice(random.Random(seed).randbytes)
        self.hidden_since_undo = False
        for player in PLAYERS:
            self.act(
                player,
                sheets.create,
                name=f"P{player}",
                stats=GARRICK if self.system == "classic" else MORWULF,
            )
        self.first_sheets = self.sheet_rows()
        self.act(
            GM, lifecycle.start, name=None, system=self.system, initiative=self.initiative, prepared=None
        )
        self.start = self.fight
        for player in PLAYERS:
            self.move(player, roster.join)
        self.move(GM, roster.add, name="Orc", count=3)
        if by_post:
            chosen = dict.fromkeys(("auto_monsters", "auto_rounds", "queue_attacks"), True)
            self.move(GM, house.change, scope="fight", chosen=chosen, reset=False)
        if surprise:
            self.move(
                GM, lifecycle.surprise, party=3, monsters=3, rule=("OD&D", "AD&D")[seed % 2], rolled=None
            )
        self.move(GM, turns.next_turn)

    @rule(target_pick=picks)
    def attack_in_turn(self, target_pick):
        if awaited := self.fight.awaited():
            self.move(GM, turns.attack, target=self.someone(target_pick), attacker=awaited[0].id)

    @rule(player=st.sampled_from(PLAYERS), target_pick=picks)
    def attack_as_a_player(self, player, target_pick):
        self.move(player, turns.attack, target=self.someone(target_pick))

    @rule(
        user=st.sampled_from((GM, *PLAYERS)),
        action=st.sampled_from((turns.pass_turn, roster.join, roster.leave)),
    )
    def pass_join_or_leave(self, user, action):
        self.move(user, action)

    @rule(action=st.sampled_from((turns.next_turn, turns.next_turn, turns.auto)))
    def go_on(self, action):
        self.move(GM, action)

    @rule(hidden=st.booleans(), side=st.sampled_from(("party", "monsters")))
    def add(self, hidden, side):
        self.move(GM, roster.add, name="Orc", hidden=hidden, side=side)

    @rule(pick=picks)
    def remove(self, pick):
        self.move(GM, roster.remove, names=self.someone(pick))

    @rule(
        pick=picks,
        change=st.one_of(
            st.builds(Edit, name=st.sampled_from(("Grik", "Orc 2", "Orc"))),
            st.builds(Edit, initiative=st.integers(0, 7)),
            st.builds(Edit, hidden=st.booleans()),
            st.builds(Edit, state=st.sampled_from(("standing", "down", "dead", "fled", "away"))),
        ),
    )
    def edit(self, pick, change):
        self.move(GM, roster.edit, names=self.someone(pick), **asdict(change))

    @rule(pick=picks, rounds=st.integers(0, 2))
    def effect(self, pick, rounds):
        self.move(
            GM, roster.effect, names=self.someone(pick), name="Hex", rounds=rounds, attack=-1, defence=1
        )

    @rule(pick=picks)
    def damage(self, pick):
        self.move(GM, roster.damage, names=self.someone(pick), amount="4")

    @rule()
    def end_and_think_again(self):
        self.move(GM, lifecycle.end, silver=30)
        self.undo()
        self.future.clear()

    @rule()
    def undo(self):
        if self.history:
            self.future.append(self.fight)
            assert self.act(GM, rewind)
            assert self.fight == self.history.pop()
            self.hidden_since_undo = False

    @rule()
    def redo(self):
        if self.future and not self.hidden_since_undo:
            self.history.append(self.fight)
            assert self.act(GM, rewind, redo=True)
            assert self.fight == self.future.pop()
        self.future.clear()

    @invariant()
    def the_database_holds_the_live_state(self):
        assert self.runner.run(self.store.read(lambda tx: encounters.newest(tx, CHANNEL))).fight == self.fight

    @invariant()
    def play_waits_exactly_when_someone_has_a_turn_left(self):
        fight = self.fight
        assert bool(fight.awaited()) == (fight.slot is not None)
        assert bool(fight.awaited()) == any(map(fight.has_turn_left, fight.combatants.values()))

    @invariant()
    def names_are_unique(self):
        names = [(combatant.hidden, combatant.name) for combatant in self.fight.combatants.values()]
        assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("system", "initiative"), [("explore", None), ("classic", "OD&D"), ("classic", "AD&D")]
)
def test_random_actions_keep_every_promise(system, initiative):
    # Shrinking against a real database takes minutes, so a failure is reported as it was found.
    quick = settings(max_examples=25, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(lambda: RandomPlay(system, initiative), settings=quick)
