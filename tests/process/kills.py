"""Kills the bot at random moments under load: `python -m tests.process.kills 200`

After each kill, every hit that was announced must be stored. Then all the events of that life are
delivered again, after which each hit that was sent must be stored exactly once.
"""

import asyncio
import random
import sys
import tempfile
from collections import Counter

from bot.store.engine import sqlite_file
from bot.store.files import require_sound
from tests.databases import fresh_database
from tests.loopback.world import User
from tests.process.club import open_club, was_announced

CHANNELS = 20
AT_ONCE = 40  # Fewer than a member may have waiting.
LONGEST_LIFE_SECONDS = 0.3


async def survive(club, kills, seed=1):
    chance, tally, sent = random.Random(seed), Counter(), Counter()
    bot = await club.start()
    channels = await asyncio.gather(*(club.fight(gm=User("GM")) for _ in range(CHANNELS)))

    async def play(channel, answers):
        while True:
            answers.append(club.hit(channel))
            await answers[-1]

    for _ in range(kills):
        answers = []
        players = [asyncio.create_task(play(channel, answers)) for channel in channels]
        await asyncio.sleep(chance.uniform(0, LONGEST_LIFE_SECONDS))
        await bot.kill()
        for player in players:
            player.cancel()
        bot = await club.start()

        announced = Counter(answer.channel.id for answer in answers if was_announced(answer))
        stored = Counter(await club.hits()) - sent
        assert not announced - stored, f"Announced, then lost: {announced - stored}"
        tally.update(kills=1, sent=len(answers), announced=announced.total(), stored=stored.total())

        for first in range(0, len(answers) + 1, AT_ONCE):
            lot = answers[first : first + AT_ONCE]
            for answer in lot:
                club.discord.redeliver(answer)
            lot += await asyncio.gather(*map(club.hit, channels))  # Each is saved after those of its GM.
            sent.update(answer.channel.id for answer in lot)
        assert Counter(await club.hits()) == sent
        if file := sqlite_file(club.url):
            require_sound(file)
        assert "ERROR" not in bot.output, bot.output
    for channel in channels:
        await club.tracker_shows(channel, sent[channel.id])
    return tally


async def main(url, kills):
    async with open_club(url) as club:
        tally = await survive(club, kills)
    print(
        f"{tally['kills']} kills. Hits sent: {tally['sent']}. Stored before the kill: {tally['stored']}. "
        f"Announced: {tally['announced']}. None lost, and none doubled."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, fresh_database(folder) as url:
        asyncio.run(main(url, int(sys.argv[1])))
