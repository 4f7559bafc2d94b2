"""A whole evening of each game, from no characters to a level, and then the next week's."""

import pytest

from tests.features.parties import party_state, saved
from tests.table import labels

GAMES = {
    "classic": (("Fighter", "Cleric", "Wizard", "Thief"), {"against": "death"}, {"amount": "40"}),
    "explore": (
        ("Human Warrior", "Dwarf Warrior", "Halfling Archer", "Human Healer"),
        {"target": 12},
        {"amount": "40"},
    ),
}

MOST_TURNS = 200


class Evening:
    """Counts what each person types."""

    def __init__(self, table):
        self.table, self.gm, self.typed = (
            table,
            table.gm,
            {person: [] for person in (table.gm, *table.players)},
        )

    async def type(self, person, command, **options):
        self.typed[person].append(command)
        return await person.do(command, **options)

    def board(self):
        return next(
            m
            for m in reversed(self.table.channel.history())
            if m.content and labels(m)[1:] and not m.flags.ephemeral
        )

    async def roll_up(self, player, calling):
        await self.type(player, "sheet roll")
        await player.tap(calling)
        await player.tap("Join the party")

    async def walk(self, button):
        answer = await self.gm.tap(button, self.card())
        if "last turn" in answer.public:
            await self.table.player.tap("Light", self.card())
        return answer

    def card(self):
        return next(m for m in reversed(self.table.channel.history()) if "Next turn" in labels(m))

    async def fight(self, monsters):
        if (await party_state(self.table)).delve.wanderer:
            await self.gm.taps("Other foes")
        else:
            await self.gm.tap("Fight", self.card())
        await self.gm.submit(await self.gm.tap("Name them"), monsters=monsters)
        await self.fight_it_out()

    async def fight_it_out(self):
        """The GM skips the monsters' turns, so that the evening does not hang on the dice."""
        for _ in range(MOST_TURNS):
            if self.is_won():
                break
            for player in self.table.players:
                if not self.is_won():
                    await player.try_attack(self.board())
            if not self.is_won():
                await self.gm.tap("Next", self.board())
        assert self.is_won()
        assert "is over" in (await self.gm.tap("End", self.board())).public
        assert "took a turn" in (await self.gm.tap("Go on")).public

    def is_won(self):
        return "tap **End**" in self.board().content

    async def take_a_hoard(self):
        await self.gm.pick("Treasure", self.card())
        await self.gm.tap("Take")


@pytest.mark.parametrize("system", GAMES)
async def test_an_evening_with_no_paper_and_then_next_week(table, system):
    callings, save, trap = GAMES[system]
    evening, gm, players = Evening(table), table.gm, table.players
    await evening.type(gm, "settings", system=system)
    await evening.type(gm, "party show")
    party = (await gm.tap("Start one")).last
    for player, calling in zip(players, callings, strict=True):
        await evening.roll_up(player, calling)
    assert "lights a torch" in (await gm.tap("Delve", party)).public

    await evening.walk("Search")
    await evening.walk("Next turn")
    await evening.fight("2 kobolds")

    await evening.walk("Next turn")
    asked = await evening.type(gm, "save", ask=True, **save)
    for player in players:
        assert "Save" in (await player.tap("Roll", asked.last)).public
    victim = (await table.dump())["characters"][-1].name
    await evening.type(gm, "damage", targets=victim, **trap)
    await gm.pick(victim, (await gm.tap("Left behind")).last)
    assert await saved(table, victim, "state") == ("dead",)
    await evening.roll_up(players[-1], callings[0])

    table.script("1 1")  # A wanderer, of the first level.
    told = await evening.walk("Next turn")
    assert "Wandering" in told.text and "Wandering" not in told.public
    assert "Distance" in (await gm.tap("Fight", told.last)).public
    await evening.fight_it_out()

    await evening.walk("Rest")
    await evening.walk("Next turn")
    await evening.fight("kobold")
    await evening.take_a_hoard()
    await evening.type(gm, "party loot", gold=9000)
    await gm.pick("End the delve", evening.card())
    split = await gm.tap("Split")
    first = (await table.dump())["characters"][0]
    offer = await players[0].tap(
        next(label for label in labels(split.last) if first.name in label), split.last
    )
    assert "⭐" in (await players[0].tap(labels(offer.last)[0], offer.last)).public
    assert {command for player in players for command in evening.typed[player]} == {"sheet roll"}
    assert evening.typed[gm] == ["settings", "party show", "save", "damage", "party loot"]

    before = await table.dump()
    await table.restart()
    assert await table.dump() == before
    card = await gm.do("party show")
    assert f"🪦 {victim}" in card.public
    await gm.tap("Rest a day")
    await gm.tap("Delve", card.last)
    await evening.fight("kobold")
    assert len(await gm.combatants()) == 5 and victim not in await gm.combatants()
    assert (await party_state(table)).delve.turn == 2
