"""The delve's card: turns, light, effects and wanderers."""

import random
from types import SimpleNamespace

from discord import ChannelType

from tests.features.parties import explore_party, party_state, saved, standing_party
from tests.table import labels


def card(table):
    return next(m for m in reversed(table.channel.history()) if "Next turn" in labels(m))


async def turns(table, count, button="Next turn"):
    """What each tap said at the time, since the next shrinks its card."""
    told = []
    for _ in range(count):
        answer = await table.gm.tap(button, card(table))
        told.append(SimpleNamespace(text=answer.text, public=answer.public))
    return told


async def test_a_torch_burns_for_six_turns_and_then_the_party_fights_blind(table):
    await standing_party(table, members=1)
    told = [answer.public for answer in await turns(table, 7)]
    assert ["last turn" in text for text in told] == [False] * 4 + [True, False, False]
    assert [text.count("goes out") for text in told[5:6]] == [1] and "In the dark" in told[6]
    assert await saved(table, "Garrick", "load") == ("5 torches, 7 days of rations",)
    await table.gm.tap("Fight", card(table))
    await table.gm.submit(await table.gm.tap("Name them"), monsters="orc")
    assert "blind" in table.tracker()


async def test_a_table_that_tracks_no_supplies_is_never_nagged(table):
    await standing_party(table, gear="")
    told = " ".join(answer.text for answer in await turns(table, 8))
    told += (await table.gm.do("heal rest", days=9)).text
    assert not any(word in told.lower() for word in ("dark", "torch", "food", "ration"))


async def test_with_supplies_off_nothing_is_used_up(table):
    await table.gm.do("settings", supplies=False)
    await standing_party(table, members=1)
    assert "dark" not in (await turns(table, 8))[-1].text
    await table.gm.do("heal rest", days=9)
    assert await saved(table, "Garrick", "load") == ("6 torches, 7 days of rations",)


async def test_rest_eats_rations_and_then_the_gm_is_offered_exposure(table):
    await standing_party(table, members=1)
    rested = await table.gm.do("heal rest", days=14)
    assert "7 days without food" in rested.public
    assert "0 days of rations" in (await saved(table, "Garrick", "load"))[0]
    offer = next(label for label in labels(rested.messages[0]) if label != "Undo")
    assert (await table.player.try_tap(offer, rested.messages[0])).refused
    await table.gm.tap(offer, rested.messages[0])
    assert (await table.gm.try_tap(offer, rested.messages[0])).refused
    assert (await saved(table, "Garrick", "hp"))[0] < 23


async def test_a_double_tap_takes_one_turn_and_only_the_gm_takes_any(table):
    first = await standing_party(table)
    assert (await table.player.try_tap("Next turn", first)).refused
    assert await table.gm.double_tap("Next turn", first)
    assert (await party_state(table)).delve.turn == 2


async def test_an_effect_in_turns_ends_once(table):
    await standing_party(table, members=1)
    await table.players[1].do("sheet create", name="Mira", stats="Wizard 1, AC 9, hp 4, Spells: Shield")
    await table.players[1].do("party join")
    await table.players[1].do("cast", spell="Shield")
    told = [answer.public for answer in await turns(table, 8)]
    assert "Shield ends for" in told[5] and "Shield" in told[4] and "Shield" not in told[-1]


async def test_a_fight_takes_one_turn_however_often_the_card_is_asked_for(table):
    await standing_party(table)
    await table.gm.tap("Fight", card(table))
    await table.gm.submit(await table.gm.tap("Name them"), monsters="orc")
    assert "in a fight" in await table.gm.refused("delve end")
    await table.gm.do("encounter next")
    ended = await table.gm.do("encounter end")
    await table.restart()
    for _ in range(3):
        await table.gm.tap("Go on", ended.last)
    delve = (await party_state(table)).delve
    assert (delve.turn, delve.light_left) == (2, 5)


async def test_wanderers_and_searches_are_told_to_the_gm_alone(table):
    await standing_party(table, wanderers="every second turn")
    assert "Wandering" not in (await turns(table, 1))[0].text
    table.script("1 6 1 1")  # Two searchers, and a wanderer of the first level.
    (searched,) = await turns(table, 1, "Search")
    name = (await party_state(table)).delve.wanderer.name
    assert "finds" in searched.text and name in searched.text
    assert "finds" not in searched.public and name not in searched.public
    assert name not in (await table.player.do("delve start")).text
    assert name not in (await (await table.player.do("privacy export")).file()).decode()


async def test_undo_takes_any_run_of_moves_back_to_the_same_clock_purse_and_sheets(table):
    await standing_party(table, wanderers="every turn")
    gm, luck, states = table.gm, random.Random(18), []
    moves = [
        *(lambda b=button: gm.try_tap(b, card(table)) for button in ("Next turn", "Search", "Light", "Rest")),
        lambda: gm.attempt("party loot", gold=luck.randint(-20, 300), silver=luck.randint(-9, 99)),
        lambda: gm.attempt("party split"),
        lambda: gm.attempt("damage", targets="Garrick", amount="1"),
        lambda: gm.attempt("gear", character="Hero 2", changes="-1 torch"),
    ]

    async def state():
        party, rows = await party_state(table), (await table.dump())["characters"]
        clock = (party.delve.turn, party.delve.light_left, party.delve.since_rest, party.delve.wanderer)
        return party.purse, clock, [(row.hp, row.xp, row.load) for row in rows]

    for _ in range(40):
        before = await state()
        if not (await luck.choice(moves)()).refused:
            states.append(before)
    assert len(states) > 20
    for before in reversed(states):
        await gm.do("encounter undo")
        assert await state() == before


async def test_a_thread_shares_its_channels_party(table):
    await standing_party(table)
    channel = table.bot.get_channel(table.channel.id)
    thread = await channel.create_thread(name="Side passage", type=ChannelType.public_thread)
    thread = type(table.channel)(table.env, table.guild, table.env.backend.get_channel(thread.id))
    await table.gm.do("party loot", gold=5, channel=thread)
    assert "5 gp" in (await table.player.do("party show")).public
    await table.gm.do("encounter start", party=True, channel=thread)
    assert list(await table.gm.combatants(channel=thread)) == ["Garrick", "Hero 2"]


async def test_a_delve_begun_before_anyone_joins_is_lit_by_its_first_fight(table):
    await table.gm.do("delve start", system="classic")
    await table.player.do("sheet roll", name="Al", **{"class": "fighter"})
    await table.player.do("party join")
    await table.gm.tap("Fight", card(table))
    await table.gm.submit(await table.gm.tap("Name them"), monsters="orc")
    assert "blind" not in table.tracker() and "5 torches" in (await saved(table, "Al", "load"))[0]


async def test_only_the_gm_calls_a_days_rest_on_a_delve(table):
    await standing_party(table)
    for channel in (table.channel, table.new_channel("tavern")):
        assert "on a delve" in await table.player.refused("heal rest", channel=channel)
    await table.gm.do("delve end")
    await table.player.do("heal rest")


async def test_a_delve_begun_in_a_fight_counts_it_though_a_later_one_has_ended_elsewhere(table):
    await standing_party(table)
    await table.gm.do("delve end")
    await table.gm.do("encounter start", party=True)
    await table.gm.do("encounter add", name="orc")
    await table.gm.do("encounter next")
    elsewhere = table.new_channel("elsewhere")
    await table.gm.do("encounter start", channel=elsewhere)
    await table.gm.do("encounter end", channel=elsewhere)
    await table.gm.do("delve start")
    await table.gm.do("encounter end")
    await table.gm.do("delve start")
    assert (await party_state(table)).delve.turn == 2


async def test_a_save_that_is_asked_for_as_secret_is_sealed(table):
    await explore_party(table)
    await table.gm.do("save", against="poison secret", ask=True)
    told = (await table.player.tap("Roll")).public
    assert "secret" in told.lower() and "→" not in told and "=" not in told
