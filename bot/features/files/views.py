"""Imports and exports of sheets and bestiaries."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.features.files.actions import AMENDED, AS_READ, CANCEL, OVERWRITE, SKIP, Imported, Question, Unsure
from bot.features.sheets.views.sheets import overwrite_notices
from bot.transport.reply import Button, File, Menu, Option, Reply, route
from bot.transport.text import MARKDOWN, bold, clip, escape
from rules.character import Character
from rules.errors import Refusal
from rules.files.kinds import Format, Kind, Record, write_files
from rules.files.reading import Reading
from rules.text import counted

MAX_LINES = 5
MAX_READ = 8  # Pasted entries whose stat lines are shown.


def show_read(
    kind: Kind[Any], reading: Reading[Any], outcome: Unsure | Question | Imported, in_full: bool
) -> Reply:
    """Says what was read, and what was converted, marked and left out. `in_full` adds the stat lines."""
    shown = (
        _ask_to_check(kind, reading, outcome) if isinstance(outcome, Unsure) else show_outcome(kind, outcome)
    )
    faults, files = _some(reading.faults, "faults.txt")
    if not reading.faults:
        lines = [shown.text]
    elif reading.records:
        lines = [
            shown.text,
            f"\n🚫 {bold('Left out')}, with {counted(len(reading.faults), 'fault')}:",
            *faults,
        ]
    else:
        lines = [f"🚫 Nothing was imported: there {_are(reading.faults, 'fault')} to mend.", *faults]
    read = [f"{each.name}: {kind.filed(each)['stats']}" for each in reading.records] if in_full else []
    for heading, said, filename, most in (
        (f"📖 {bold('Read as')}", read, "read.txt", MAX_READ),
        (f"❗ {bold('Marked')}, where I was not sure", reading.marks, "marked.txt", 3),
        ("-# Check these", reading.cautions, "cautions.txt", 3),
        ("-# Converted or chosen", reading.remarks, "converted.txt", 2),
        ("-# Kept only as notes, with no effect on rolls", reading.notes * (not read), "notes.txt", 2),
    ):
        listed, more_files = _some(said, filename, MAX_LINES if len(said) <= MAX_LINES else most)
        lines += [f"\n{heading}:", *listed] if listed else []
        files += more_files
    if reading.passed_over:
        lines.append(f"\n-# Passed over {escape(clip(', '.join(reading.passed_over), 300))}.")
    return replace(shown, text="\n".join(lines), files=[*shown.files, *files], rewrites=False)


def _are(things: Sequence[str], noun: str) -> str:
    return f"{'are' if things[1:] else 'is'} {counted(len(things), noun)}"


def _ask_to_check(kind: Kind[Any], reading: Reading[Any], unsure: Unsure) -> Reply:
    guessed, files = _some(reading.guessed, "as-read.txt")
    doubts, more_files = _some(reading.doubts, "questions.txt")
    lines = [f"❓ Nothing is imported yet. I can read {counted(len(reading.records), kind.noun)}."]
    if guessed:
        lines += ["That file is not Unicode. Do these read as you wrote them?", *guessed]
        lines.append("\nIf not, cancel, save it as UTF-8 and import it again.")
    if doubts:
        lines += ["These could mean two things:", *doubts]
        lines.append("\nOne answer goes for them all. To settle each by itself, cancel and reword the file.")
    as_read = "Import the rest" if reading.faults else "Import as read"
    choices = dict(zip((AS_READ, AMENDED), reading.answers, strict=True)) if doubts else {AS_READ: as_read}
    name = f"{kind.command}_import"
    buttons = [
        Button(label, route(name, unsure.upload_id, choice), "primary") for choice, label in choices.items()
    ]
    buttons.append(Button("Cancel", route(name, unsure.upload_id, CANCEL)))
    return Reply("\n".join(lines), private=True, rows=[buttons], files=files + more_files)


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
    done = {
        "Added": outcome.added,
        "Overwrote": outcome.overwritten,
        "Skipped": outcome.skipped,
        "Left out": outcome.left_out,
    }
    lines = [
        f"{bold(verb)} {counted(len(names), kind.noun)}: {escape(clip(_listed(names), 300))}"
        for verb, names in done.items()
        if names
    ]
    lines += [f"🪦 {escape(warning)}" for warning in outcome.effects.warnings]
    if notices := overwrite_notices(outcome.effects.overwritten):
        lines.append("-# Your party's GM is told of the change in XP or health.")
    text = "\n".join(lines) or "Cancelled. Nothing was imported."
    options = [
        Option(each.name, str(number), "Marked" if each.system else "Left out")
        for number, each in enumerate(outcome.mendable)
    ]
    rows = [Menu("Mend an entry", route("bestiary_mend", outcome.mend_id), options)] if options else []
    return Reply(text, private=True, rows=rows, rewrites=True, notices=notices)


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


def _listed(names: Sequence[str]) -> str:
    """Books have names such as `Ant, Giant`."""
    return ("; " if any("," in name for name in names) else ", ").join(names)


def _some(lines: Sequence[str], filename: str, most: int = MAX_LINES) -> tuple[list[str], list[File]]:
    """The first few for a message, and all of them in a file if those do not tell the whole."""
    shown = [clip(line, 300) for line in lines[:most]]
    listed = [f"- {escape(line)}" for line in shown]
    if shown == list(lines):
        return listed, []
    return [*listed, f"-# All {len(lines):,} are in the file."], [File(filename, "\n".join(lines).encode())]
