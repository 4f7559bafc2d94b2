"""Secrecy, erasure and narration each answer for every kind of event."""

import shutil
import subprocess
import sys
from pathlib import Path

from msgspec import json

from rules.encounter.erasure import NOBODY, Eraser
from rules.encounter.events import Affected, Entered, GmsChanged
from rules.encounter.secrecy import UNSEEN, without_hidden
from rules.encounter.state import Effect
from tests.rules.encounter.engine import Engine
from tests.store.samples import EVENTS, OTHER, SUBJECT

ROOT = Path(__file__).parents[3]


def test_no_event_shows_the_id_of_one_who_is_hidden():
    for hidden in (SUBJECT, OTHER):
        assert str(hidden).encode() in json.encode(EVENTS)
        assert str(hidden).encode() not in json.encode([without_hidden(event, [hidden]) for event in EVENTS])


def test_with_no_one_hidden_every_event_is_seen_whole():
    assert [without_hidden(event, []) for event in EVENTS] == EVENTS


def test_a_blow_from_the_unseen_names_neither_weapon_nor_bonus_and_one_at_it_shows_no_result():
    engine = Engine("classic")
    engine.hero("A", "AC 9, hp 9, Atks axe (2)")
    engine.add("B", "AC 9, hp 9, Atks fang (1)", hidden=True)
    from_it, at_it = (without_hidden(engine.attack(*pair, "20")[0], [2]) for pair in ("BA", "AB"))
    assert (from_it.who, from_it.weapon, from_it.health.hp) == (UNSEEN, "", 8)
    assert [bonus.name for bonus in from_it.steps[0].bonuses] == ["", "AC"]
    assert (at_it.who, at_it.whom, at_it.steps, at_it.health.max_hp) == (1, UNSEEN, (), 0)


def test_an_eraser_takes_one_persons_words_and_leaves_the_numbers():
    engine, eraser = Engine("classic"), Eraser(5)
    for user, name in ((5, "Snarl"), (6, "Orc")):
        eraser.study(user, engine.add(name, f"AC 4, hp 9, Atks {name}tooth (1d4), smells of {name}"), ())
    eraser.study(5, [curse := Affected(2, Effect("Snarl's curse", attack=-1))], ())
    theirs, others = eraser.cast(list(engine.fight.combatants.values()), [1, 2], engine.game)
    events = [eraser.event(event, True) for event in (curse, GmsChanged(5), Entered(1))]
    assert b"Snarl" not in json.encode([theirs, events]) and events[1].user_id == NOBODY
    assert (theirs.stats.armour_class, theirs.health.hp, events[0].effect.attack) == (4, 9, -1)
    assert others == engine["Orc"]


def test_mypy_fails_on_an_event_that_is_not_handled(tmp_path):
    for folder in ("bot", "rules"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    events = tmp_path / "rules/encounter/events.py"
    new = 'class Howled(Struct, frozen=True, tag="Howled"):\n    at: int\n\nEvent = (Howled |'
    events.write_text(events.read_text("utf-8").replace("Event = (", new), "utf-8")
    handlers = [
        "rules/encounter/secrecy.py",
        "rules/encounter/erasure.py",
        "bot/features/fight/views/narration.py",
    ]
    run = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        *handlers,
    ]
    output = subprocess.run(run, cwd=tmp_path, capture_output=True, text=True).stdout
    unhandled = {line.partition(":")[0] for line in output.splitlines() if 'type "Howled"' in line}
    assert unhandled == set(handlers)
