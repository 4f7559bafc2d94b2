"""/privacy's replies."""

import gzip
from typing import Any

from msgspec import json

from bot.views.reply import LARGEST_ATTACHMENT, Button, File, Reply, route

CONFIRM = Reply(
    "This deletes **everything** that I hold about you, in every server: characters, monsters, prepared "
    "fights, saved rolls and luck. Your characters leave their fights. Fights that you were in go on "
    "without your words, and cannot be undone past this point. It cannot be taken back.\n"
    "-# /privacy export gives you a copy first. Messages already posted stay in Discord.",
    private=True,
    rows=[[Button("Delete everything", route("forget"), "danger"), Button("Keep it", route("remember"))]],
)
KEPT = Reply("Nothing was deleted.", private=True, rewrites=True)
DELETED = Reply("🗑️ Your data is deleted.", private=True, rewrites=True)


def show_data(rows: dict[str, list[dict[str, Any]]]) -> Reply:
    content = json.format(json.encode({"version": 1, **rows}))
    file = File("your-data.json", content)
    if len(content) > LARGEST_ATTACHMENT:
        file = File("your-data.json.gz", gzip.compress(content))
    return Reply("All that I hold about you, in every server.", private=True, files=[file])
