"""Random commands and taps against the real cogs and store, in every form of initiative."""

import asyncio
import tempfile
from collections import Counter
from contextlib import AsyncExitStack

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.features.fight.views.buttons import fight_buttons
from bot.store import encounters, journal, personal
from bot.store.store import read_apart
from rules.encounter.events import Affected, Fled, Passed, PowerUsed, RoundBegan, Struck
from rules.encounter.history import apply_changes
from rules.encounter.naming import by_name
from rules.games.registry import GAMES
from tests.features.parties import sheet_fields
from tests.table import GARRICK, MORWULF, controls, labels, open_table

picks = st.integers(0, 99)
groups = st.sampled_from(("Orc", "party", "monsters"))
players = st.integers(0, 1)
POWERS = "blast (4, all, save negates); gaze (save or held for 2 rounds); wail (several, save or afraid)"


def harm(combatant):
    wounds, incap, hp = (getattr(combatant.health, field, 0) for field in ("wounds", "incap", "hp"))
    return wounds, incap, -hp, ("standing", "down", "dead").index(combatant.state)


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, system, initiative):
        super().__init__()
        self.system, self.initiative = system, initiative
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.table = None
        # Each move that can be undone or redone: the fight before it and after it, and whether it was hidden.
        self.history, self.future = [], []
        self.in_order = True  # No undo has passed over a hidden move.
        self.deleted = False

    def teardown(self):
        try:
            if self.table:
                self.wind_back()
        finally:
            self.run(self.stack.aclose())
            self.runner.close()

    def wind_back(self):
        while self.history:
            self.undo()
        if not self.deleted:
            assert self.fight == self.start
            self.run(self.table.gm.do("encounter end"))
            assert self.sheet_rows() == self.first_sheets

    def run(self, coroutine):
        return self.runner.run(coroutine)

    def read(self, action):
        return self.run(self.table.bot.store.read(action))

    def act(self, attempt):
        """Gives the journal entry that it made, if any."""
        before = self.encounter
        answer = self.run(attempt)
        assert not answer.text.startswith("⚠️"), answer.text
        self.reload()
        if self.encounter.version == before.version:
            assert self.fight == before.fight
            return None
        assert not answer.refused
        return self.read(lambda tx: journal.entry(tx, before.id, self.encounter.version))

    def reload(self):
        self.encounter, self.absent = self.read(
            lambda tx: (now := encounters.newest(tx, self.table.channel.id), encounters.absent(tx, now.id))
        )
        self.fight = self.encounter.fight

    def move(self, person, command, heals=False, **options):
        before = self.fight
        if entry := self.act(person.attempt(command, **options)):
            assert (
                apply_changes(
                    GAMES[self.system], before, self.absent | dict(self.fight.combatants), entry.changes
                )[0]
                == self.fight
            )
            self.history.append((before, self.fight, entry.secret))
            if not entry.secret:
                self.future.clear()
            self.hidden_since_undo |= entry.secret
            self.check_turns(before, entry)
            if not heals:
                self.check_no_one_is_cured(before)
        return entry

    def check_no_one_is_cured(self, before):
        for id_ in before.combatants.keys() & self.fight.combatants.keys():
            pairs = zip(harm(before.combatants[id_]), harm(self.fight.combatants[id_]), strict=True)
            assert all(old <= new for old, new in pairs), "only healing or an explicit edit lessens harm"

    def check_turns(self, before, entry):
        """Nobody acts twice in a round, and a round ends only when everyone able has had a turn."""
        round_, acted = before.round, {c.id for c in before.combatants.values() if c.acted_in == before.round}
        blows = Counter()
        for event in entry.events:
            if isinstance(event, RoundBegan):
                round_, acted, blows = event.round, set(), Counter()
            elif isinstance(event, Passed | PowerUsed | Fled):
                assert event.who not in acted
                acted.add(event.who)
            elif isinstance(event, Struck) and event.who and not event.by_power:
                blows[event.who] += 1
                assert event.who not in acted and blows[event.who] <= (2 if self.system == "classic" else 1)
        after = self.fight
        assert after.round == round_
        for combatant in after.combatants.values():
            old = before.combatants.get(combatant.id)
            if old and before.round == round_ and round_:
                assert combatant.acted_in >= old.acted_in
                if old.able and not old.hidden and old.acted_in < round_ == combatant.acted_in:
                    had_it = combatant.id in acted or combatant.id in blows
                    assert (
                        had_it
                        or combatant.helpless
                        or any(
                            isinstance(event, Affected) and event.whom == combatant.id
                            for event in entry.events
                        )
                    ), "a turn was lost"

    def check_undone(self, move, found):
        """Its own harm is taken back, from where it left it, and no other move's."""
        before, after, _ = move
        for id_ in found.combatants.keys() & self.fight.combatants.keys():
            for part in ("health", "state", "absence"):
                was, left, met, now = (
                    getattr(fight.combatants.get(id_), part, None)
                    for fight in (before, after, found, self.fight)
                )
                if id_ in before.combatants and id_ in after.combatants and was != left:
                    assert (met, now) == (left, was)
                else:
                    assert now == met

    def sheet_rows(self):
        rows = self.run(self.table.dump())["characters"]
        return sorted((r.name, r.state, r.xp, sheet_fields(r)["health"], r.encounter_id) for r in rows)

    def someone(self, pick):
        names = list(by_name(self.fight.combatants.values()))
        return names[pick % len(names)] if names else "nobody"

    @initialize(seed=st.integers(0, 999), by_post=st.booleans(), surprise=st.booleans())
    def begin(self, seed, by_post, surprise):
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        table = self.run(self.stack.enter_async_context(open_table(f"sqlite:///{folder}/play.db", seed)))
        self.gm, self.players, self.elsewhere = table.gm, table.players[:2], table.new_channel("tavern")
        self.hidden_since_undo = False
        for name, player in zip(("Al", "Alba"), self.players, strict=True):
            stats = f"{GARRICK if self.system == 'classic' else MORWULF}; {POWERS}"
            self.run(player.do("sheet create", name=name, stats=stats))
            self.run(player.do("check", skill="Stealth", secret=True, channel=self.elsewhere))
        options = {"initiative": self.initiative} if self.initiative else {}
        self.run(self.gm.do("encounter start", system=self.system, **options))
        self.table = table
        self.first_sheets = self.sheet_rows()
        self.reload()
        self.start = self.fight
        for player in self.players:
            self.move(player, "encounter join")
        self.move(self.gm, "encounter add", name="Orc", count=3)
        self.move(self.gm, "encounter add", name="Orc", hidden=True)
        if by_post:
            chosen = dict.fromkeys(("auto_monsters", "auto_rounds", "queue_attacks"), True)
            self.move(self.gm, "settings", scope="fight", **chosen)
        if surprise:
            self.move(self.gm, "encounter surprise", party=3, monsters=3, rule=("OD&D", "AD&D")[seed % 2])
        self.move(self.gm, "encounter next")

    @rule(target_pick=picks)
    def attack_in_turn(self, target_pick):
        if awaited := self.fight.awaited():
            self.move(self.gm, "attack", target=self.someone(target_pick), attacker=awaited[0].name)

    @rule(player=players, target_pick=picks)
    def attack_as_a_player(self, player, target_pick):
        self.move(self.players[player], "attack", target=self.someone(target_pick))

    @rule(user=st.integers(0, 2), command=st.sampled_from(("pass", "encounter join", "encounter leave")))
    def pass_join_or_leave(self, user, command):
        self.move([*self.players, self.gm][user], command)

    @rule(player=players)
    def leave_from_another_channel(self, player):
        self.move(self.players[player], "encounter leave", channel=self.elsewhere)

    @precondition(lambda self: len(self.history) > 15)
    @rule(player=players)
    def delete_everything(self, player):
        leaver, other = self.players[player], self.players[1 - player]

        def others_data():
            rows = read_apart(
                self.table.bot.store.url,
                lambda tx: {name: list(them) for name, them in personal.rows_of(tx, other.id).items()},
            )
            words = [(row["name"], row["stats"]) for row in rows.pop("combatants")]
            return rows, words, {c.id: c.name for c in self.fight.combatants.values() if c.owner_id is None}

        before, untouched = self.fight, others_data()
        if self.act(leaver.try_tap("Delete everything", self.run(leaver.do("privacy delete")).last)):
            self.history, self.future, self.deleted = [], [], True
        self.check_no_one_is_cured(before)
        assert others_data() == untouched, "another member's data never changes"
        assert str(leaver.id) not in repr(self.run(self.table.dump()))

    @rule(command=st.sampled_from(("encounter next", "encounter next", "encounter auto")))
    def go_on(self, command):
        self.move(self.gm, command)

    @rule(hidden=st.booleans(), side=st.sampled_from(("party", "monsters")))
    def add(self, hidden, side):
        self.move(self.gm, "encounter add", name="Orc", hidden=hidden, side=side)

    @rule(pick=picks)
    def remove(self, pick):
        self.move(self.gm, "encounter remove", combatant=self.someone(pick))

    @rule(
        whom=picks | groups,
        change=st.one_of(
            st.fixed_dictionaries({"name": st.sampled_from(("Grik", "Orc 2", "Orc"))}),
            st.fixed_dictionaries({"initiative": st.integers(0, 7)}),
            st.fixed_dictionaries({"hidden": st.booleans()}),
        ),
    )
    def edit(self, whom, change):
        self.move(self.gm, "encounter edit", combatant=self.named(whom), **change)

    @rule(
        whom=picks | groups,
        state=st.sampled_from(("standing", "down", "dead", "fled", "surrendered", "away")),
    )
    def set_state(self, whom, state):
        before = self.fight
        self.move(
            self.gm,
            "encounter edit",
            heals=state in ("standing", "down"),
            combatant=self.named(whom),
            state=state,
        )
        for id_, now in self.fight.combatants.items():
            old = before.combatants[id_]
            assert now.absence == old.absence or state not in ("down", "dead") or now.flees
            assert now.absence == old.absence or harm(now) >= harm(old)

    def named(self, whom):
        return self.someone(whom) if isinstance(whom, int) else whom

    @rule(whom=picks | groups, rounds=st.integers(0, 2))
    def effect(self, whom, rounds):
        options = {"name": "Hex", "rounds": rounds, "attack": -1, "defence": 1}
        self.move(self.gm, "encounter effect", combatant=self.named(whom), **options)

    @rule(whom=picks | groups | st.just("monsters (hidden)"), amount=st.sampled_from("14"))
    def damage(self, whom, amount):
        self.move(self.gm, "damage", targets=self.named(whom), amount=amount)

    @rule(player=players, spell=st.sampled_from(("blast", "gaze", "wail")), pick=picks)
    def cast(self, player, spell, pick):
        targets = {"targets": self.someone(pick)} if spell != "blast" else {}
        self.move(self.players[player], "cast", spell=spell, **targets)

    @rule(
        whom=picks | groups,
        name=st.sampled_from(("asleep", "charmed", "afraid", "blind")),
        rounds=st.integers(0, 2),
    )
    def condition(self, whom, name, rounds):
        self.move(self.gm, "encounter effect", combatant=self.named(whom), name=name, rounds=rounds)

    @rule(pick=picks)
    def heal(self, pick):
        before = self.fight
        command, options = ("heal cure", {"amount": "3"}) if self.system == "classic" else ("heal revive", {})
        self.move(self.gm, command, heals=True, patient=self.someone(pick), **options)
        assert all(
            c.absence == before.combatants[id_].absence or c.flees for id_, c in self.fight.combatants.items()
        )

    @rule()
    def end_and_think_again(self):
        cast = [*self.fight.combatants.values(), *self.absent.values()]
        harmed = [
            c
            for c in cast
            if (c.helpless and not c.absence)
            or c.state != "standing"
            or getattr(c.health, "incap", 0)
            or not getattr(c.health, "hp", 1)
        ]
        (ended,) = self.move(self.gm, "encounter end", silver=30).events
        assert ended.monster_xp == sum(c.xp for c in harmed if c.side == "monsters" and not c.hidden)
        self.undo()
        self.future.clear()

    @rule()
    def undo(self):
        if self.history:
            found, move = self.fight, self.history.pop()
            self.future.append(move)
            assert self.act(self.gm.attempt("encounter undo"))
            self.check_undone(move, found)
            assert self.fight == move[0] or not self.in_order
            self.hidden_since_undo = False

    @rule()
    def tap_undo(self):
        board, found = self.table.newest_public(), self.fight
        public = [index for index, (_, _, secret) in enumerate(self.history) if not secret]
        assert bool(public) == ("Undo" in labels(board))
        if public and self.act(self.gm.try_tap("Undo", board)):
            self.in_order &= public[-1] == len(self.history) - 1
            self.check_undone(self.history.pop(public[-1]), found)
            self.future.clear()
        elif public:
            assert public[-1] < len(self.history) - 1, "only a later hidden move stands in its way"

    @rule()
    def redo(self):
        if self.future and not self.hidden_since_undo:
            self.history.append(move := self.future.pop())
            assert self.act(self.gm.attempt("encounter redo"))
            assert self.fight == move[1] or not self.in_order
        self.future.clear()

    @invariant()
    def the_newest_public_message_has_the_live_buttons(self):
        needed = [button.route for row in fight_buttons(self.encounter) for button in row]
        assert [button["custom_id"] for button in controls(self.table.newest_public())] == needed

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
