"""Settings as hosts type them, `killroll doctor`, and the log."""

import logging
import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.runtime.cli import main
from bot.runtime.config import Config
from bot.runtime.logs import start_logging
from bot.store.engine import async_url


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("KILLROLL_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def doctor(**env):
    result = CliRunner().invoke(main, "doctor", env={"DISCORD_TOKEN": "a.b.c"} | env, catch_exceptions=False)
    return result.exit_code, result.output


@pytest.mark.parametrize("typed", ["0,1,2", "0 1 2", "[0, 1, 2]", "0-2", "2; 0 - 1,"])
def test_shard_ids_as_people_type_them(monkeypatch, typed):
    monkeypatch.setenv("KILLROLL_SHARD_COUNT", "4")
    monkeypatch.setenv("KILLROLL_SHARD_IDS", typed)
    assert Config.load().shard_ids == [0, 1, 2]


def test_a_hosting_services_url_is_taken_as_it_comes():
    url = async_url("postgres://user:p%40ss@db/killroll?sslmode=require")
    assert (url.drivername, url.password, url.query) == ("postgresql+asyncpg", "p@ss", {"sslmode": "require"})


def test_a_dot_env_file_saved_on_windows(tmp_path):
    (tmp_path / ".env").write_text('DISCORD_TOKEN = "a.b.c" \r\nOTHER=1\r\n', encoding="utf-8-sig")
    assert Config.load().bot_token() == "a.b.c"
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.b.c", encoding="utf-16")
    assert doctor() == (1, "Error: The .env file is not UTF-8 text. Save it again as UTF-8.\n")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("DISCORD_TOKEN", "hunter2 and more", "a space"),
        ("KILLROLL_SHARD_COUNT", "two", "KILLROLL_SHARD_COUNT: "),
        ("KILLROLL_SHARD_COUNT", "0", "KILLROLL_SHARD_COUNT: "),
        ("KILLROLL_SHARD_IDS", "3-1", "such as 0,1"),
        ("KILLROLL_SHARD_IDS", "0", "need a KILLROLL_SHARD_COUNT"),
        ("KILLROLL_DATABASE_URL", "hunter2", "cannot read"),
        ("KILLROLL_DATABASE_URL", "postgresql://me:hunter2/killroll", "cannot read"),
        ("KILLROLL_DATABASE_URL", "postgresql://me:a@hunter2@localhost/killroll", "%40"),
        ("KILLROLL_DATABASE_URL", "mysql://me:hunter2@localhost/killroll", "SQLite or PostgreSQL"),
        ("KILLROLL_DATABASE_URL", "sqlite:///.", "must name a file"),
        ("KILLROLL_DATABASE_URL", "sqlite:///:memory:", "must name a file"),
        ("KILLROLL_DATABASE_URL", "sqlite://", "must name a file"),
        ("KILLROLL_DATABASE_URL", "sqlite:///no/folder/killroll.db", "is missing"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(name, value, words):
    code, output = doctor(**{name: value})
    assert code == 1 and words in output and "hunter2" not in output


def test_doctor_creates_nothing_and_finds_damage(tmp_path):
    url = {"KILLROLL_DATABASE_URL": "sqlite:///k.db"}
    code, output = doctor(**url)
    assert code == 0 and "is new" in output and not (tmp_path / "k.db").exists()
    (tmp_path / "k.db").write_text("Not a database. " * 100)
    code, output = doctor(**url)
    assert code == 1 and "not a sound SQLite database" in output


def test_no_secret_reaches_the_log_even_in_a_traceback(monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    start_logging("the.bot.token", async_url("postgresql://me:p%40ss@db/killroll"))
    logging.getLogger("any").error("With %s", "the.bot.token", exc_info=ValueError("p@ss or p%40ss"))
    assert capsys.readouterr().err.endswith("any: With ***\nValueError: *** or ***\n")


def test_no_other_password_reaches_the_log(monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    monkeypatch.setenv("PGPASSWORD", "hunter3")
    start_logging(
        "the.bot.token", async_url("postgresql://me@db/killroll?password=hunter1&sslpassword=hunter2")
    )
    logging.getLogger("any").error("hunter1 hunter2 hunter3")
    assert capsys.readouterr().err.endswith("any: *** *** ***\n")


def test_compose_only_gives_defaults_for_the_database_url():
    compose = (Path(__file__).parents[2] / "compose.yaml").read_text()
    assert re.findall(r"^ +KILLROLL_DATABASE_URL: (.*)", compose, re.MULTILINE) == [
        "${KILLROLL_DATABASE_URL:-postgresql://killroll@postgres/killroll}",
        "${KILLROLL_DATABASE_URL:-sqlite:////data/killroll.db}",
    ]
