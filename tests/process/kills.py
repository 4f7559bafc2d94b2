"""Kills the bot at random moments under load: `python -m tests.process.kills 200`

After each kill, every move that was announced must be stored, and stored whole. Then all the events of
that life are delivered again, after which each move that was sent must be stored exactly once.
"""

import asyncio
import random
import sys
import tempfile
from collections import Counter

from bot.store.engine import sqlite_file
from bot.store.files import require_sound
from tests.databases import fresh_database
from tests.process.club import PATIENCE, open_club
from tests.process.loads import KINDS, is_answered, read_stored, read_taken

AT_ONCE = 40  # Fewer than a member may have waiting.
LONGEST_LIFE_SECONDS = 0.3  # From when every kind has had an answer, however busy the machine.


async def survive(club, kills, seed=1):
    """Gives, for each kind, how many moves were sent, stored before a kill, and announced."""
    chance, tally = random.Random(seed), {each.kind: Counter() for each in KINDS}
    loads = [each(club, random.Random(chance.random())) for each in KINDS for _ in range(each.channels)]
    bot = await club.start()
    await asyncio.gather(*(load.open() for load in loads))

    for life in range(kills):
        await play_until_killed(club, bot, loads, chance.uniform(0, LONGEST_LIFE_SECONDS), life % 2)
        assert "ERROR" not in bot.output, bot.output
        bot = await club.start()

        writes = [answer for load in loads for answer in load.writes()]
        at_the_kill, taken = await read_stored(club.url), await read_taken(club.url, writes)
        for load in loads:
            theirs = {answer.id for answer in load.writes()}
            announced = {answer.id for answer in load.writes() if is_answered(answer)}
            stored = load.check_nothing_lost(at_the_kill[load.channel.guild.id], theirs & taken)
            unrecorded = [(a.event["data"], a.text) for a in load.writes() if a.id in announced - taken]
            assert not unrecorded, f"Announced with no record, of {load}: {unrecorded}"
            tally[load.kind].update(sent=len(theirs), stored=stored, announced=len(announced))

        # First those that were stored, which must do nothing. Then the rest, which must act only once.
        await deliver_again(club, loads, taken)
        check_unchanged(loads, at_the_kill, await read_stored(club.url))
        await deliver_again(club, loads)
        await until_taken(club, writes)
        once = await read_stored(club.url)
        await deliver_again(club, loads, {answer.id for answer in writes} - taken)
        check_unchanged(loads, once, await read_stored(club.url))
        for load in loads:
            load.check_each_once(once[load.channel.guild.id])

        await asyncio.gather(
            *(
                load.open() if load.is_used_up(once[load.channel.guild.id]) else load.resume()
                for load in loads
            )
        )
        if file := sqlite_file(club.url):
            require_sound(file)
    await asyncio.gather(*(load.finish() for load in loads))
    assert "ERROR" not in bot.output, bot.output
    return tally


async def play_until_killed(club, bot, loads, seconds, loses_replies):
    """Few moments fall between a commit and its replies. Where it `loses_replies`, the kill comes in one."""

    async def play(load):
        while True:
            await load.move()

    def is_under_way():
        return len({load.kind for load in loads if any(map(is_answered, load.writes()))}) == len(KINDS)

    for load in loads:
        load.answers.clear()
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play(load)) for load in loads]
        await club.until(is_under_way)
        await asyncio.sleep(seconds)
        if loses_replies:
            club.discord.inject("callback", delay=PATIENCE, drop=True, times=(held := len(loads) // 2))
            await club.until(lambda: len(club.discord.api.faults["callback"]) < held)
        await bot.kill()
        club.discord.api.faults.clear()
        for player in players:
            player.cancel()


async def deliver_again(club, loads, ids=None):
    """All the events of the last life, or those of them that have these ids."""

    async def deliver(load):
        answers = [answer for answer in load.answers if ids is None or answer.id in ids]
        for first in range(0, len(answers), AT_ONCE):
            for answer in answers[first : first + AT_ONCE]:
                club.discord.redeliver(answer)
            # No loot at all is refused by the writer, which comes to it after the member's earlier events.
            last = await club.discord.slash(load.channel, load.user, "party loot")
            assert "Give gold" in last.text, last.text

    await asyncio.gather(*map(deliver, loads))


async def until_taken(club, answers):
    """An event that has grown old is deferred before it is applied, so later ones can overtake it."""
    async with asyncio.timeout(PATIENCE):
        while True:
            if len(await read_taken(club.url, answers)) == len(answers):
                return
            await asyncio.sleep(0.02)


def check_unchanged(loads, before, after):
    for load in loads:
        server = load.channel.guild.id
        assert before[server] == after[server], f"Doubled, of {load}: {before[server]} is now {after[server]}"


async def main(url, kills):
    async with open_club(url) as club:
        tally = await survive(club, kills)
    counts = ", ".join(f"{kind} {n['sent']}/{n['stored']}/{n['announced']}" for kind, n in tally.items())
    print(f"{kills} kills. Sent/stored before the kill/announced: {counts}. None lost, and none doubled.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, fresh_database(folder) as url:
        asyncio.run(main(url, int(sys.argv[1])))
