import json

from tests.process.campaign import FIRST, GM, SECOND, places


async def test_the_committed_campaign_opens_and_plays_on(club, campaign_file):
    explore, classic = places(club.discord)
    assert (await club.command("restore", campaign_file))[0] == 0
    bot = await club.start()

    async def combatants(channel):
        export = await club.do(channel, "encounter export", GM)
        return {each["name"]: each for each in json.loads(*export.message.files.values())["combatants"]}

    assert "redid" in (await club.do(explore, "encounter redo", GM)).text
    await club.do(explore, "attack", GM, attacker="Tunnel kobold 1", target="Morwulf", rolled="1 1")
    now = await combatants(explore)
    assert now["Morwulf"]["wounds"] == 2 and now["Tunnel kobold 1"]["incapacitated"]
    assert b"Bless" in next(iter((await club.do(explore, "encounter log", GM)).message.files.values()))
    await club.do(explore, "encounter end", GM)
    assert "W2" in (await club.do(explore, "sheet show", FIRST)).text
    assert "sword" in (await club.do(explore, "macro list", FIRST)).text
    assert "Tunnel kobold" in (await club.do(explore, "encounter start", GM, prepared="Guard room")).text

    assert (await combatants(classic))["Garrick"]["hp"] == 19
    queued = (await club.do(classic, "encounter next", GM)).text
    assert "**Garrick** attacks **Ogre**" in queued and "Lurker" not in queued
    await club.do(classic, "encounter end", GM)
    assert "Garrick" in (await club.do(classic, "sheet show", SECOND)).text
    assert "ERROR" not in bot.output
