"""The topics of /help, and finding the one that a word or a command belongs to."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

from msgspec import Struct

from rules.games.registry import house_rules
from rules.names import MAX_SUGGESTIONS, find, name_key, suggest

LONGEST_TERM = 3  # In words.
SHORTEST_PREFIX = 3


class Topic(Struct, frozen=True):
    name: str
    about: str
    words: tuple[str, ...]
    texts: Mapping[str, str]  # By game, or under "text" for any.

    def text(self, system: str) -> str:
        return self.texts.get(system, self.texts["text"]).strip()


class Found(Struct, frozen=True):
    topic: Topic
    command: str = ""  # The full name of the one that was asked about.
    rule: str = ""  # Or the house rule.


@cache
def topics() -> dict[str, Topic]:
    tables = tomllib.loads((files("bot.features.help") / "help.toml").read_text("utf-8"))
    return {
        name: Topic(name, table.pop("about"), tuple(table.pop("words").split(", ")), table)
        for name, table in tables.items()
    }


def find_topic(typed: str) -> Found:
    """Finds a term that is typed whole, begun or within a question, or else a word of a topic's text."""
    if name_key(typed) in house_rules():  # Their figures count: target_21 is not Target 20.
        return _terms()[name_key(typed)]
    index, words = _index(), _key(typed).split()
    key = " ".join(words)
    if typed.lstrip().startswith("/") and (found := _command_at_start(words)):
        return found
    if key in index:
        return index[key]
    if len(key) >= SHORTEST_PREFIX and (begun := [term for term in index if term.startswith(key)]):
        return index[begun[0]]
    for length in range(LONGEST_TERM, 0, -1):
        runs = (" ".join(words[start : start + length]) for start in range(len(words)))
        if held := [run for run in runs if run in index and len(run.split()) == length]:
            return index[held[-1]]  # A question ends with what it is about.
    for topic in topics().values():
        if any(key and f" {key} " in f" {_key(text)} " for text in topic.texts.values()):
            return Found(topic)
    return find(typed, _terms(), "help topic", "Or give /help no topic, and pick from its menu.")


def suggestions(typed: str) -> list[str]:
    """Gives the topics, or the terms that are like what is typed. Each finds a topic."""
    return suggest(typed, _terms()) if typed.strip() else list(topics())[:MAX_SUGGESTIONS]


def _command_at_start(words: list[str]) -> Found | None:
    commands = {_key(term): found for term, found in reversed(_terms().items()) if term.startswith("/")}
    starts = (" ".join(words[:length]) for length in range(LONGEST_TERM, 0, -1))
    return next((commands[start] for start in starts if start in commands), None)


@cache
def _terms() -> dict[str, Found]:
    """Gives all that can be looked up. Where two topics have a claim, the first that is made holds."""
    terms: dict[str, Found] = {}
    for term, found in _claims():
        terms.setdefault(term, found)
    return terms


def _claims() -> Iterator[tuple[str, Found]]:
    listed = [(word, topic) for topic in topics().values() for word in topic.words]
    commands = [(word, Found(topic, word[1:])) for word, topic in listed if word.startswith("/")]
    yield from ((name, Found(topic)) for name, topic in topics().items())
    yield from commands
    yield from ((word, Found(topic, rule=word if word in house_rules() else "")) for word, topic in listed)
    yield from ((name, Found(topics()["settings"], rule=name)) for name in house_rules())
    yield from ((word.split()[0], Found(found.topic)) for word, found in commands)
    yield from ((word.split()[-1], found) for word, found in commands)


@cache
def _index() -> dict[str, Found]:
    index: dict[str, Found] = {}
    for term, found in _terms().items():
        index.setdefault(_key(term), found)
    return index


def _key(text: str) -> str:
    """Drops marks, plurals and the figures of shorthand, so that torches is torch and W5 is W3."""
    words = re.findall(r"[a-z0-9&]+", name_key(text))
    return " ".join(re.sub(r"\d+", "0", re.sub(r"(?<=ch)es$|(?<=\w\w[^s])s$", "", word)) for word in words)
