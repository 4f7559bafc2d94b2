"""What is stored follows formats.json, and not the names in the code.

If a sample must change, so must the rows that users have: write a migration, and then the file afresh.
"""

import ast
import inspect
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import get_args, get_origin

import pytest
from msgspec import Raw, Struct, json
from msgspec.structs import astuple

from bot.store.formats import from_json
from bot.store.payloads import Payload
from rules.encounter.events import Event
from rules.encounter.history import Change, apply_changes, reversal
from rules.encounter.roster import Edit
from rules.encounter.state import Combatant
from rules.encounter.stats import H, S
from rules.games.registry import GAMES
from tests.store.samples import AFTER, BEFORE, EVENTS, SAMPLES, written

ROOT = Path(__file__).parents[2]
GOLDEN = Path(__file__).with_name("formats.json").read_bytes()
STORED = {name: bytes(raw).decode() for name, raw in json.decode(GOLDEN, type=dict[str, Raw]).items()}


def structs_in(value):
    if isinstance(value, Struct):
        yield type(value)
        value = astuple(value)
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from structs_in(each)


KINDS = sorted({*structs_in(SAMPLES), Edit}, key=lambda kind: kind.__name__)


def test_the_samples_hold_every_event_payload_and_game():
    events = {get_origin(kind) or kind for kind in get_args(Event)}
    of_games = {kind for game in GAMES.values() for kind in (game.stats, game.health)}
    assert events | of_games | set(Payload.__subclasses__()) <= set(KINDS)


def test_each_is_written_byte_for_byte():
    assert written().decode() == GOLDEN.decode()


def test_each_is_read_back():
    assert from_json(STORED["events"], list[Event[H]]) == EVENTS
    assert from_json(STORED["creatures"], list[Combatant[S, H]]) == SAMPLES["creatures"]


def test_stored_changes_undo_and_redo_every_field():
    changes = from_json(STORED["changes"], list[Change])
    assert {change.field for change in changes} >= set(Combatant.__struct_encode_fields__) - {"id"}
    assert apply_changes(GAMES["classic"], BEFORE, {}, changes)[0] == AFTER
    assert apply_changes(GAMES["classic"], AFTER, {}, reversal(changes))[0] == BEFORE


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_each_tag_and_name_is_stated_outright(kind):
    (source,) = ast.parse(textwrap.dedent(inspect.getsource(kind))).body
    config = kind.__struct_config__
    assert config.tag is None or f"tag={config.tag!r}" in map(ast.unparse, source.keywords)
    for line in () if config.array_like else source.body:
        if isinstance(line, ast.AnnAssign) and line.target.id in kind.__struct_fields__:
            assert re.match(r"field\(.*name='", ast.unparse(line.value or line)), line.target.id


def test_renaming_classes_and_fields_changes_no_stored_byte(tmp_path):
    """Does it, in a copy of the source, and runs the tests above there."""
    classes = (
        "Struck Entered RoundBegan Ended Combatant Wounds ClassicHitPoints ClassicStats Effect Step Order"
    )
    fields = "whom acted_in blows_used felled_by max_hp thresholds free_rounds last_round gm_ids armour_class"
    names = re.compile(rf"""(?<!["'\w])({"|".join(f"{classes} {fields}".split())})(?!["'\w])""")
    for folder in ("bot", "rules", "tests/store"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "conftest.py")
        )
    for file in tmp_path.rglob("*.py"):
        file.write_text(names.sub(r"\1_renamed", file.read_text("utf-8")), "utf-8")
    (tmp_path / "tests/__init__.py").touch()
    script = (
        "from tests.store import test_formats as t; assert t.EVENTS[1].whom_renamed; "
        "t.test_each_is_written_byte_for_byte(); t.test_each_is_read_back(); "
        "t.test_stored_changes_undo_and_redo_every_field()"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
