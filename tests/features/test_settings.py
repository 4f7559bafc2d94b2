"""The panel of /settings."""

import re
from typing import Literal, get_args

import pytest

from bot.transport.text import size
from rules.games import registry
from rules.games.registry import house_rules
from rules.house import HouseRule
from tests.table import controls, labels


def options(message):
    return [option for control in controls(message) for option in control.get("options", ())]


async def choose(person, name, on):
    """Picks a setting from the panel's menu."""
    (label,) = (o["label"] for o in options(on) if o["value"].partition("=")[0] == name)
    return await person.pick(label, on)


async def panel(person, scope, **where):
    return (await person.do("settings", scope=scope, **where)).last


async def assert_refused(table, attempt, words):
    before = await table.dump()
    answer = await attempt
    assert answer.refused and answer.private and words in answer.text, answer.text
    assert await table.dump() == before


@pytest.mark.parametrize("scope", ["server", "channel"])
async def test_every_house_rule_takes_every_value_from_the_menus(table, scope):
    gm = table.gm
    shown = await panel(gm, scope)
    for name, rule in house_rules().items():
        for value in get_args(rule.kind) or (not rule.default,):
            answer = await choose(gm, name, shown)
            if isinstance(value, str):
                answer = await gm.pick(value, answer.last)
            worded = {True: "on", False: "off"}.get(value, value)
            assert answer.private and f"{name} {worded} · {rule.description}" in answer.text
            assert answer.last.id == shown.id
            shown = answer.last
    elsewhere = await gm.do("settings", scope="channel", channel=table.new_channel("cellar"))
    assert ("open_numbers on" in elsewhere.text) == (scope == "server")


async def test_the_panel_names_every_setting_and_fits_a_phone(table):
    await table.fight()
    shown = await table.gm.do("settings", open_numbers=True)
    assert {"system", "gm_role", *house_rules()} <= set(re.findall(r"\w+", shown.text))
    assert sum(size(line) // 40 + 1 for line in shown.text.splitlines()) <= 26
    assert len(shown.last.components) == 2 and labels(shown.last) == ["Server", "Channel", "Fight", "Reset"]
    assert all(size(rule.description) <= 100 for rule in house_rules().values())


async def test_as_many_rules_and_choices_as_the_command_can_take_fit_the_menus(table, monkeypatch):
    hours = HouseRule("hours", "1 hours", "A wait", Literal[*(f"{n} hours" for n in range(1, 26))])
    more = [HouseRule(f"rule_{n}", False, "One more") for n in range(20 - len(house_rules()))]
    monkeypatch.setattr(registry, "IN_EVERY_GAME", (*registry.IN_EVERY_GAME, *more, hours))
    shown = await panel(table.gm, "server")
    assert len(options(shown)) == 23
    opened = await choose(table.gm, "hours", shown)
    assert "hours 25 hours" in (await table.gm.pick("25", opened.last)).text


async def test_the_game_is_picked_and_a_narrower_scope_is_pointed_out(table):
    gm = table.gm
    channel = await gm.tap("Channel", (await gm.do("settings")).last)
    saved = await gm.pick("classic", (await choose(gm, "system", channel.last)).last)
    assert "system Explore (classic D&D in this channel)" in (await gm.tap("Server", saved.last)).text
    assert "classic" in (await gm.do("encounter start")).text


async def test_the_gm_role_is_picked_from_many_and_taken_away(table):
    gm = table.gm
    roles = [table.guild.create_role(f"Role {number:03}") for number in range(120)]
    referee = table.person("Referee", roles=[roles[60]])
    await table.env.settle()
    opened = await choose(gm, "gm_role", await panel(gm, "server"))
    assert len(options(opened.last)) == 100 and "not listed" in opened.text
    assert "@everyone" not in [option["label"] for option in options(opened.last)]
    saved = await gm.pick("Role 060", opened.last)
    assert f"<@&{roles[60].id}>" in saved.text
    theirs = await choose(referee, "open_numbers", await panel(referee, "server"))
    assert "open_numbers on" in theirs.text
    listed = await choose(referee, "gm_role", theirs.last)
    await assert_refused(table, referee.pick("Role 001", listed.last), "needs Manage Server")
    asked = await referee.tap("Reset", await panel(referee, "server"))
    await assert_refused(table, referee.try_tap("Reset this", asked.last), "needs Manage Server")
    assert "gm_role none" in (await gm.pick("No GM", (await choose(gm, "gm_role", saved.last)).last)).text
    await referee.refused("settings", open_numbers=False)


@pytest.mark.parametrize(
    ("scope", "words"), [("server", "GM role"), ("channel", "GM role"), ("fight", "Only this fight's GM")]
)
async def test_a_player_can_look_but_change_nothing(table, scope, words):
    await table.fight()
    shown = await panel(table.player, scope)
    await assert_refused(table, choose(table.player, "open_numbers", shown), words)
    asked = await table.player.tap("Reset", shown)
    await assert_refused(table, table.player.try_tap("Reset this", asked.last), words)


async def test_a_fights_gm_changes_it_after_a_restart_and_the_channel_is_told(table):
    runner, watcher, *_ = table.players
    await runner.do("encounter start")
    await runner.do("encounter add", name="Kobold")
    shown = await runner.do("settings")
    assert "This fight's" in shown.text and "target_21" not in shown.text and "gm_role" not in shown.text
    await table.restart()
    changed = await choose(runner, "open_numbers", shown.last)
    assert "open_numbers on" in changed.public and "Saved for this fight" in changed.messages[0].content
    assert "P14" in (await watcher.combatants())["Kobold"]["stats"]
    asked = await runner.tap("Reset", changed.messages[0])
    assert "open_numbers off" in (await runner.tap("Reset this fight", asked.last)).public
    assert "stats" not in (await watcher.combatants())["Kobold"]


async def test_an_old_fights_panel_cannot_change_the_next(table):
    gm = table.gm
    await table.fight()
    shown = await panel(gm, "fight")
    await gm.do("encounter end")
    await assert_refused(table, choose(gm, "open_numbers", shown), "has ended")
    assert "This channel's" in (await gm.do("settings", scope="fight")).text
    await gm.do("encounter start")
    await assert_refused(table, choose(gm, "open_numbers", shown), "earlier")
    assert "This fight's" in (await gm.tap("Fight", (await gm.tap("Server", shown)).last)).text


async def test_picking_a_switch_twice_does_not_switch_it_back(table):
    first, second = await panel(table.gm, "server"), await panel(table.gm, "server")
    for shown in (first, second):
        assert "open_numbers on" in (await choose(table.gm, "open_numbers", shown)).text


async def test_a_reset_asks_first_and_leaves_the_other_scope_alone(table):
    gm = table.gm
    await gm.do("settings", deadly_blows=True)
    shown = await gm.do("settings", scope="channel", open_numbers=True)
    back = await gm.tap("Back", (await gm.tap("Reset", shown.last)).last)
    assert "open_numbers on" in back.text
    done = await gm.tap("Reset this channel", (await gm.tap("Reset", back.last)).last)
    assert "open_numbers on" not in done.text and "deadly_blows on" in done.text


async def test_a_menu_from_another_release_is_refused(table, monkeypatch):
    with monkeypatch.context() as earlier:
        gone = (HouseRule("fumbles", False, "Gone"), HouseRule("surprise", "a", "Other", Literal["a", "b"]))
        earlier.setattr(registry, "IN_EVERY_GAME", gone)
        shown = await panel(table.gm, "server")
        opened = await choose(table.gm, "surprise", await panel(table.gm, "server"))
    await assert_refused(table, choose(table.gm, "fumbles", shown), "Open /settings again")
    await assert_refused(table, table.gm.pick("b", opened.last), "Open /settings again")
