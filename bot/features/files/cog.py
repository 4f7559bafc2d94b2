"""What /sheet and /bestiary share: a file in, and a file out."""

from functools import partial

import discord

from bot.features.channel import chosen_system
from bot.features.files import actions as imports
from bot.features.files.actions import Library
from bot.features.files.views import show_export, show_outcome, show_read
from bot.transport.dispatch import Interaction, act, answer, look_in_worker, read, write
from bot.transport.failures import DISCORD_FAILURES
from bot.transport.reply import Reply
from rules.errors import Refusal
from rules.files.kinds import Format, Record
from rules.files.reading import read_file
from rules.files.rows import MAX_FILE_BYTES

FILE = "JSON from export, a spreadsheet's CSV, or plain text; up to 1 MB"
FORMAT = "json, if left out, which keeps everything"


async def import_file(
    interaction: Interaction, library: Library[Record], file: discord.Attachment | str, system: str = ""
) -> None:
    """`file` may be text that was pasted."""

    async def work() -> Reply:
        workers, user_id = interaction.client.workers, interaction.user.id
        workers.check_free(user_id)
        name, data = ("", file.encode()) if isinstance(file, str) else (file.filename, await _download(file))
        usual = await read(interaction, chosen_system)
        reading = await workers.run(user_id, partial(read_file, library.kind, name, data, system, usual))
        outcome = await write(interaction, lambda ctx: imports.begin(ctx, library, reading))
        return show_read(library.kind, reading, outcome, in_full=isinstance(file, str))

    await answer(interaction, work())


async def decide_import(interaction: Interaction, library: Library[Record], id_: int, choice: str) -> None:
    view = partial(show_outcome, library.kind)
    await act(interaction, lambda ctx: imports.decide(ctx, library, id_, choice), view, in_fight=False)


async def export_file(interaction: Interaction, library: Library[Record], format_: Format) -> None:
    await look_in_worker(interaction, library.records, partial(show_export, library.kind, format_))


async def _download(file: discord.Attachment) -> bytes:
    if file.size > MAX_FILE_BYTES:
        raise Refusal("That file is over 1 MB, which is the limit. Split it, and import each part.")
    try:
        return await file.read()
    except DISCORD_FAILURES as error:
        raise Refusal("Discord would not give me that file. Attach it again.") from error
