"""The pictures are uploaded once, whatever goes wrong on the way."""

import asyncio
import io

from PIL import Image

from bot.features.pictures.cog import FIRST_RETRY_SECONDS
from bot.features.pictures.images import FOLDER, image
from bot.runtime.app import Killroll
from bot.transport.pictures import STAND_INS
from tests.table import ScriptedDice, new_bot

EMOJI = "/applications/*/emojis"


def held(table):
    return sorted(emoji.name for emoji in table.env.backend.application_emojis.values())


def requests(table, method):
    return sum(each.method == method and each.path.endswith("/emojis") for each in table.env.http_requests)


def lose(table, prefix=""):
    emoji = table.env.backend.application_emojis
    for id_ in [id_ for id_, each in emoji.items() if each.name.startswith(prefix)]:
        del emoji[id_]


async def start(table, bot):
    await table.bot.release()
    await table.env.restart_bot(bot)


async def is_drawn(table, die):
    return f"<:{die}_1:" in (await table.player.do("roll", dice=die, rolled="1")).text


def test_each_picture_has_a_file_that_discord_takes():
    assert {file.stem for file in FOLDER.glob("*.png")} == set(STAND_INS)
    assert len({image(name) for name in STAND_INS}) == len(STAND_INS)
    for name in STAND_INS:
        assert Image.open(io.BytesIO(image(name))).size == (128, 128) and len(image(name)) < 256 * 1024


async def test_a_restart_lists_them_and_uploads_nothing(table):
    await table.restart()
    assert held(table) == sorted(STAND_INS) and await is_drawn(table, "d20")
    assert (requests(table, "GET"), requests(table, "POST")) == (2, len(STAND_INS))


async def test_play_goes_on_while_an_upload_hangs_and_the_next_start_finishes_it(table):
    lose(table)
    bot = new_bot(table.url, 1, pictures=True)
    create = bot.create_application_emoji

    async def hang_among_the_d10s(*, name, image):
        if name == "d10_5":
            await asyncio.sleep(3600)
        return await create(name=name, image=image)

    bot.create_application_emoji = hang_among_the_d10s
    await start(table, bot)
    assert await is_drawn(table, "d20") and not await is_drawn(table, "d10")
    assert "~~1~~ <:d20_2:" in (await table.player.do("roll", dice="2d20kh1", rolled="1 2")).text
    await table.restart()
    assert held(table) == sorted(STAND_INS) and await is_drawn(table, "d10")
    assert requests(table, "POST") == 2 * len(STAND_INS)


async def test_a_refusal_is_tried_again_later_and_ever_more_rarely(table):
    lose(table, "d4_")
    table.env.inject_error("POST", EMOJI, status=400, code=30008, times=2)
    await table.restart()
    assert await is_drawn(table, "d6") and not await is_drawn(table, "d4")
    for _ in range(2):
        await table.env.advance_time(FIRST_RETRY_SECONDS + 1)
        assert requests(table, "POST") == len(STAND_INS) + 2
    await table.env.advance_time(FIRST_RETRY_SECONDS)
    assert held(table) == sorted(STAND_INS) and await is_drawn(table, "d4")


async def test_without_the_list_nothing_is_uploaded(table):
    table.env.inject_error("GET", EMOJI, status=403, code=50001)
    await table.restart()
    assert not await is_drawn(table, "d6")
    await table.env.advance_time(FIRST_RETRY_SECONDS + 1)
    assert await is_drawn(table, "d6") and requests(table, "POST") == len(STAND_INS)


async def test_a_process_without_shard_0_waits_for_the_one_that_has_it(table):
    lose(table, "d4_1")
    await start(table, Killroll(table.url, ScriptedDice(1), shard_count=2, shard_ids=[1]))
    assert requests(table, "POST") == len(STAND_INS)
    for name in ("d4_1", "d4_1_out"):
        table.env.backend.create_application_emoji(name)
    for _ in range(3):
        await table.env.advance_time(4 * FIRST_RETRY_SECONDS)
    assert (requests(table, "GET"), requests(table, "POST")) == (3, len(STAND_INS))


async def test_a_bot_has_none_of_an_earlier_ones_pictures(table):
    await start(table, new_bot(table.url, 1))
    assert not await is_drawn(table, "d6")
