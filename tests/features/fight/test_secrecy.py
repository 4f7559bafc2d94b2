"""What players cannot see, and what users' text cannot do."""

import pytest

from tests.table import GARRICK, KOBOLD, controls, labels


async def all_that_a_player_sees(table):
    player = table.player
    channel = [
        (message.id, message.content, [embed.to_dict() for embed in message.embeds], controls(message))
        for message in table.channel.history()
    ]
    menu = await player.choose_attack(table.newest())
    return (
        channel,
        labels(menu.last),
        await player.export(),
        await player.log(),
        await player.complete("attack", "target"),
        await player.complete("encounter edit", "combatant"),
        await player.complete("encounter effect", "name"),
        await player.refused("attack", target="Assassin"),
        await player.refused("attack", target="Kobold"),
    )


async def test_adding_or_changing_hidden_combatants_changes_nothing_that_a_player_sees(table):
    gm = table.gm
    await table.fight(monsters=2)
    await gm.do("encounter next", rolled="4 2 1")
    before = await all_that_a_player_sees(table)
    for command, options in [
        ("encounter add", {"name": "Assassin", "stats": KOBOLD, "hidden": True, "rolled": "4"}),
        ("encounter add", {"name": "Kobold", "count": 3, "hidden": True}),
        ("encounter edit", {"combatant": "Assassin", "wounds": 3, "initiative": 6}),
        ("encounter effect", {"combatant": "Assassin", "name": "Invisible", "rounds": 1}),
        ("damage", {"targets": "Assassin", "amount": "2"}),
        ("encounter edit", {"combatant": "Kobold 1 (hidden)", "name": "Shaman"}),
        ("encounter remove", {"combatant": "Shaman"}),
        ("encounter undo", {}),
        ("encounter redo", {}),
    ]:
        assert (await gm.do(command, **options)).private
        assert await all_that_a_player_sees(table) == before
    assert "Kobold 3 enters" in (await gm.do("encounter add", name="Kobold")).public


async def test_a_hidden_combatant_never_holds_up_a_slot_or_a_players_undo(table):
    gm, player = table.gm, table.player
    await table.fight()
    await gm.do("encounter add", name="Assassin", stats=KOBOLD, hidden=True)
    assert "Assassin" not in (await gm.do("encounter next", rolled="4 1 6")).public
    await player.do("pass")
    await gm.do("encounter edit", combatant="Assassin", wounds=1)
    await player.do("encounter undo")
    await gm.do("encounter edit", combatant="Assassin", wounds=2)
    await player.do("encounter redo")
    assert (await gm.combatants())["Assassin"]["wounds"] == 2
    assert await player.awaited() == ["Kobold"]


async def test_a_hidden_attacker_is_unseen_until_it_is_revealed(table):
    gm = table.gm
    await table.fight()
    await gm.do("encounter add", name="Assassin", stats="Garrotte: P14/A3/K0; Incap 12", hidden=True)
    blow = await gm.do("attack", attacker="Assassin", target="Morwulf", rolled="7 5 7 5")
    assert "Something unseen 7, 5 hits Morwulf" in blow.public
    blast = await gm.do("damage", targets="monsters", amount="-9", rolled="1 1 1 1")
    assert "Assassin" in blast.text
    revealed = await gm.do("encounter edit", combatant="Assassin", hidden=False, name="Stranger")
    assert "Stranger enters" in revealed.public
    hidden_again = await gm.do("encounter edit", combatant="Stranger", hidden=True, name="Assassin")
    ended = await gm.do("encounter end")
    seen = blow.public + blast.public + hidden_again.public + ended.public + await table.player.log()
    assert "Assassin" not in seen and "Garrotte" not in seen
    assert "Assassin attacks Morwulf · Garrotte" in await gm.log()


@pytest.mark.parametrize(
    ("options", "stats", "secrets"),
    [
        ({}, "P37/A1/K1; 41/42/43/44 (47)", ("37", "47")),
        ({"system": "classic", "stats": GARRICK}, "AC -17, HD 2, hp 471, Atks bite (1d4)", ("17", "471")),
    ],
)
async def test_a_monsters_numbers_are_the_gms(table, full_working, options, stats, secrets):
    gm, player = table.gm, table.player
    await table.fight(monsters=0, **options)
    replies = [
        await gm.do("encounter add", name="Beast", stats=stats),
        await gm.do("encounter edit", combatant="Beast", stats=stats),
        await gm.do("encounter next", rolled="6 1"),
        await gm.do("attack", target="Beast", rolled="1 1"),
        await gm.do("encounter undo"),
    ]
    menu = await player.choose_attack(table.newest())
    seen = [reply.public for reply in replies] + labels(menu.last)
    seen += [str(await player.export()), await player.log(), (await player.do("encounter status")).text]
    text = " ".join([*seen, table.tracker()]).replace(str(gm.id), "").replace(str(player.id), "")
    assert not any(secret in text for secret in secrets)
    for_the_gm = (await gm.do("encounter status")).text
    assert all(secret in for_the_gm for secret in secrets)


async def test_names_show_as_typed_and_ping_no_one(table):
    name = "@everyone **b** [x](https://a.b) <@1> `c` ||s|| _i_"
    escaped = "@\u200b" + r"everyone \*\*b\*\* \[x\](https\://a.b) \<@1> \`c\` \|\|s\|\| \_i\_"
    await table.gm.do("encounter start", name=name)
    await table.gm.do("encounter add", name=name, stats=f"{name[:15]}: P1/A1/K1; Incap 9")
    await table.gm.do("encounter add", name="# Big", stats=KOBOLD)
    reply = await table.gm.do("attack", attacker=name, target="# Big")
    assert escaped in reply.messages[0].content and r"\# Big" in reply.messages[0].content
    (tracker,) = table.channel.pinned_messages()
    assert escaped in tracker.embeds[0].description
    assert name in await table.gm.combatants() and name in await table.gm.log()
    refusal = await table.gm.attempt("attack", attacker="@everyone", target="@here")
    assert "@here" not in refusal.messages[0].content
    bodies = [r.json.get("data", r.json) for r in table.env.http_requests if isinstance(r.json, dict)]
    deferral = {"flags": 64}
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies if body != deferral)


async def test_hidden_ambushers_keep_their_free_round_when_revealed(table):
    gm = table.gm
    await table.fight(monsters=0)
    await gm.do("encounter add", name="Kobold", count=2, hidden=True)
    await gm.do("encounter surprise", rolled="1 5 2")
    await gm.do("encounter next", rolled="6 3 3")
    await gm.do("encounter edit", combatant="Kobold", hidden=False)
    assert await gm.awaited() == ["Kobold 1", "Kobold 2"]


async def test_the_undo_button_does_not_publish_a_secret_name(table):
    gm = table.gm
    await table.fight()
    hidden = await gm.do("encounter edit", combatant="Kobold", hidden=True)
    await gm.do("encounter edit", combatant="Kobold", name="Vampire")
    assert (await gm.try_tap("Undo", on=hidden.last)).refused
    await gm.do("encounter undo")
    assert "Kobold leaves" in (await gm.tap("Undo", on=hidden.last)).public


async def test_numbers_effects_and_xp_give_no_hidden_combatant_away(table):
    gm = table.gm
    await table.fight(monsters=0)
    for name in ("Archer", "Spy", "Brute"):
        await gm.do("encounter add", name=name, stats=KOBOLD, xp=500, hidden=name == "Spy")
    await gm.do("encounter effect", combatant="Spy", name="Vampire strength", attack=2)
    assert "Vampire" not in (await gm.do("attack", attacker="Spy", target="Morwulf", rolled="1 1")).public
    await gm.do("encounter edit", combatant="Spy", state="dead")
    assert "Bandit 1, Bandit 2" in (await gm.do("encounter edit", combatant="monsters", name="Bandit")).public
    assert "XP" not in (await gm.do("encounter end")).public


async def test_a_groups_name_means_its_hidden_copies_too(table):
    await table.fight(monsters=2)
    await table.gm.do("encounter add", name="Kobold", hidden=True)
    await table.gm.do("encounter edit", combatant="Kobold", wounds=1)
    await table.gm.do("encounter edit", combatant="Kobold (hidden)", wounds=2)
    assert [combatant["wounds"] for combatant in (await table.gm.combatants()).values()] == [0, 1, 1, 2]


async def test_monsters_and_hirelings_save_for_whoever_runs_them_and_the_hidden_in_private(table):
    gm, player = table.gm, table.player
    await table.fight(monsters=2)
    await gm.do("encounter add", name="Porter", stats=KOBOLD, player=player)
    await gm.do("encounter add", name="Assassin", stats=KOBOLD, hidden=True)
    assert (await gm.do("save", character="kobolds", target=9, rolled="5 5, 1 1")).public.count("saved") == 1
    assert "Porter" in (await player.do("save", character="Porter")).public
    assert (await gm.do("save", character="Assassin", secret=True)).private
    await player.refused("save", character="Kobold 1")
    assert await player.complete("save", "character") == ["Morwulf", "Porter"]
