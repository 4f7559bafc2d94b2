"""Imports and exports of sheets and bestiaries."""

from collections.abc import Sequence
from typing import Any

from bot.actions.imports import CANCEL, OVERWRITE, SKIP, Imported, Question
from bot.views.reply import Button, File, Reply, route
from bot.views.text import MARKDOWN, bold, clip, escape
from rules.character import Character
from rules.errors import Refusal
from rules.files.kinds import Kind, Record
from rules.files.reading import Reading
from rules.files.writing import Format, write_files
from rules.text import counted

MOST_LINES = 5


def show_faults(faults: Sequence[str]) -> Reply:
    lines, files = _some(faults, "faults.txt")
    heading = f"🚫 Nothing was imported: the file has {counted(len(faults), 'fault')} to mend."
    return Reply("\n".join([heading, *lines]), private=True, files=files)


def show_read(kind: Kind[Any], reading: Reading[Any], outcome: Question | Imported) -> Reply:
    shown = show_outcome(kind, outcome)
    notes, files = _some(reading.notes, "notes.txt")
    lines = ["-# Kept only as notes, with no effect on rolls:", *notes] if notes else []
    cautions, more_files = _some(reading.cautions, "cautions.txt")
    lines += ["-# Check these:", *cautions] if cautions else []
    if reading.passed_over:
        lines.append(f"-# Passed over {escape(clip(', '.join(reading.passed_over), 300))}.")
    return Reply("\n".join([shown.text, *lines]), private=True, rows=shown.rows, files=files + more_files)


def show_outcome(kind: Kind[Record], outcome: Question | Imported) -> Reply:
    if isinstance(outcome, Question):
        name, upload = f"{kind.command}_import", outcome.upload_id
        buttons = [
            Button("Overwrite", route(name, upload, OVERWRITE), "danger"),
            Button("Skip these", route(name, upload, SKIP), "primary"),
            Button("Cancel", route(name, upload, CANCEL)),
        ]
        text = (
            f"You already have {counted(len(outcome.clashing), kind.noun)} that the file names: "
            f"{MARKDOWN.names(outcome.clashing)}. It also has {outcome.new:,} new. Nothing is imported yet."
        )
        return Reply(text, private=True, rows=[buttons], rewrites=True)
    done = {"Added": outcome.added, "Overwrote": outcome.overwritten, "Skipped": outcome.skipped}
    lines = [
        f"{bold(verb)} {counted(len(names), kind.noun)}: {escape(clip(', '.join(names), 300))}"
        for verb, names in done.items()
        if names
    ]
    lines += [f"🪦 {escape(warning)}" for warning in outcome.warnings]
    return Reply("\n".join(lines) or "Cancelled. Nothing was imported.", private=True, rewrites=True)


def show_export(kind: Kind[Record], format_: Format, records: Sequence[Record]) -> Reply:
    if not records:
        raise Refusal(f"You have no {kind.noun}s of your own in this server to export.")
    contents = write_files(kind, records, format_)
    extension = "txt" if format_ == "text" else format_
    files = [
        File(f"{kind.noun}s{f'-{number}' * (len(contents) > 1)}.{extension}", content)
        for number, content in enumerate(contents, 1)
    ]
    text = f"Your {counted(len(records), kind.noun)}, for /{kind.command} import."
    if len(files) > 1:
        text += f" They take {len(files)} files: import each in turn."
    if format_ != "json" and kind.record is Character:
        text += "\n-# Wounds and lost hit points are only in the JSON."
    return Reply(text, private=True, files=files)


def _some(lines: Sequence[str], filename: str) -> tuple[list[str], list[File]]:
    """The first few for a message, and all of them in a file if those do not tell the whole."""
    shown = [clip(line, 300) for line in lines[:MOST_LINES]]
    listed = [f"- {escape(line)}" for line in shown]
    if shown == list(lines):
        return listed, []
    return [*listed, f"-# All {len(lines):,} are in the file."], [File(filename, "\n".join(lines).encode())]
