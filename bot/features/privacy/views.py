"""/privacy's replies."""

import gzip
import io
from collections.abc import Generator, Iterable, Iterator, Mapping

from msgspec import json

from bot.features.fight.views.reports import told_entries
from bot.features.privacy.actions import Held
from bot.transport.reply import MAX_ATTACHMENT_BYTES, Button, File, Reply, route
from rules.text import counted

CONFIRM = Reply(
    "This deletes **everything** that I hold about you, in every server: characters, monsters, powers, "
    "prepared fights, saved rolls and luck. Your characters leave their fights and parties. A party that you "
    "alone lead goes, with its purse and retainers, unless you first hand it on with /encounter gm. Fights "
    "that you were in go on without your words, and cannot be undone past this point. It cannot be taken "
    "back.\n"
    "-# /privacy export gives you a copy first. Messages already posted stay in Discord.",
    private=True,
    rows=[[Button("Delete everything", route("forget"), "danger"), Button("Keep it", route("remember"))]],
)
KEPT = Reply("Nothing was deleted.", private=True, rewrites=True)

_NOUNS = {
    "characters": "character",
    "monsters": "monster",
    "lineups": "prepared fight",
    "powers": "power",
    "macros": "saved roll",
}


def show_deleted(made: Mapping[str, int], fights: int, others: int, wiped: bool) -> Reply:
    gone = _listed(made)
    if others:
        gone.append("your rolls, luck and other records")
    if fights:
        gone.append(f"your id and words in {counted(fights, 'fight')}")
    if not gone:
        return Reply("I held nothing about you, so nothing was deleted.", private=True, rewrites=True)
    later = (
        ""
        if wiped
        else "\n\n-# Traces stay in my database's file until I next rewrite it, which I try hourly."
    )
    listed = "".join(f"\n- {each}" for each in gone)
    return Reply(f"🗑️ Your data is deleted:{listed}{later}", private=True, rewrites=True)


def show_delayed(made: Mapping[str, int]) -> Reply:
    gone = f"Deleted: {', '.join(_listed(made))}. " if made else ""
    text = (
        f"🗑️ {gone}I then lost my database, so your rolls and your words in fights may still be there. "
        "Your request is recorded, and I will delete them by myself once it is back."
    )
    return Reply(text, private=True, rewrites=True)


def show_data(held: Held) -> Reply:
    """Packed as it is written, so that only the packed file is ever held whole."""
    packed, size = io.BytesIO(), 0
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=5) as file:
        for piece in _as_json(held):
            size += file.write(piece)
    content, name = packed.getvalue(), "your-data.json.gz"
    if size <= MAX_ATTACHMENT_BYTES:
        content, name = gzip.decompress(content), "your-data.json"
    return Reply("All that I hold about you, in every server.", private=True, files=[File(name, content)])


def _as_json(held: Held) -> Iterator[bytes]:
    """A row to a line."""
    yield b'{"version": 1'
    for table, rows in held.rows.items():
        yield b',\n"%s": ' % table.encode()
        yield from _as_list(rows)
    yield b',\n"journal": ['
    for index, (id_, log) in enumerate(held.logs):
        yield b'%s\n{"encounter_id": %d, "entries": ' % (b"," if index else b"", id_)
        theirs = ("\n".join(lines).strip() for by, lines in told_entries(log) if by == held.user_id)
        count = yield from _as_list(theirs)
        yield b', "actions": %d}' % count
    yield b"]}\n"


def _as_list(values: Iterable[object]) -> Generator[bytes, None, int]:
    count = 0
    yield b"["
    for count, value in enumerate(values, 1):
        yield (b",\n  " if count > 1 else b"\n  ") + json.encode(value)
    yield b"]"
    return count


def _listed(made: Mapping[str, int]) -> list[str]:
    return [counted(count, _NOUNS[table]) for table, count in made.items()]
