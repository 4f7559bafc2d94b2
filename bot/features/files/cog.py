"""What /sheet and /bestiary share: a file in, and a file out."""

from functools import partial

import discord

from bot.features.files import actions as imports
from bot.features.files.actions import Shelf
from bot.features.files.views import show_export, show_faults, show_outcome, show_read
from bot.transport.dispatch import Interaction, act, answer, look_in_worker, write
from bot.transport.failures import DISCORD_FAILURES
from bot.transport.reply import Reply
from rules.errors import Refusal
from rules.files.kinds import Record
from rules.files.reading import read_file
from rules.files.rows import LARGEST_FILE
from rules.files.writing import Format

FILE = "JSON from export, CSV with name and stats columns, or plain text; up to 1 MB"
FORMAT = "json, if left out, which keeps everything"


async def import_file(interaction: Interaction, shelf: Shelf[Record], file: discord.Attachment) -> None:
    async def work() -> Reply:
        workers, user_id = interaction.client.workers, interaction.user.id
        workers.check_free(user_id)
        reading = await workers.run(
            user_id, partial(read_file, shelf.kind, file.filename, await _download(file))
        )
        if reading.faults:
            return show_faults(reading.faults)
        outcome = await write(interaction, lambda tx, call: imports.begin(tx, call, shelf, reading))
        return show_read(shelf.kind, reading, outcome)

    await answer(interaction, work())


async def decide_import(interaction: Interaction, shelf: Shelf[Record], upload_id: str, choice: str) -> None:
    await act(
        interaction,
        lambda tx, call: imports.decide(tx, call, shelf, int(upload_id), choice),
        lambda outcome: show_outcome(shelf.kind, outcome),
        in_fight=False,
    )


async def export_file(interaction: Interaction, shelf: Shelf[Record], format_: Format) -> None:
    await look_in_worker(interaction, shelf.records, partial(show_export, shelf.kind, format_))


async def _download(file: discord.Attachment) -> bytes:
    if file.size > LARGEST_FILE:
        raise Refusal("That file is over 1 MB, which is the limit. Split it, and import each part.")
    try:
        return await file.read()
    except DISCORD_FAILURES as error:
        raise Refusal("Discord would not give me that file. Attach it again.") from error
