"""Reads a command as the manual prints it, such as `/encounter add name: Kobold count: 3`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from discord import AppCommandOptionType as Kind

from rules.errors import Refusal, quoted
from rules.names import find, name_key

Spec = Mapping[str, Any]  # A command or an option, as it is sent to Discord.

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def leaves(commands: Iterable[Spec], prefix: str = "") -> Iterator[tuple[str, Spec]]:
    """Yields each command that can be run, with its full name."""
    nested = (Kind.subcommand.value, Kind.subcommand_group.value)
    for command in commands:
        if children := [option for option in command.get("options", ()) if option["type"] in nested]:
            yield from leaves(children, f"{prefix}{command['name']} ")
        else:
            yield prefix + command["name"], command


def read_command(
    line: str, commands: Mapping[str, Spec], named: Mapping[Kind, Mapping[str, object]] | None = None
) -> tuple[str, dict[str, Any]]:
    """Gives the command's full name and its options. `named` has the members and roles that it may name.

    Text before any option's name goes to the first option, as in `/help dice`.
    """
    text = " ".join(line.strip().removeprefix("/").split())
    name = next((name for name in commands if f"{text} ".lower().startswith(f"{name} ")), None)
    if not name:
        words = text.lower().split()[:2]
        family = [f"/{name}" for name in commands if name.split()[:1] == words[:1]]
        way_out = f"Try {', '.join(family)}." if family else "Type / alone to see them all."
        raise Refusal(f"There is no command {quoted('/' + ' '.join(words))}. {way_out}")
    specs = {option["name"]: option for option in commands[name].get("options", ())}
    typed = _parted(name, text[len(name) :], list(specs))
    for key, spec in specs.items():
        if spec["type"] == Kind.attachment.value and (spec.get("required") or key in typed):
            raise Refusal(f"/{name} takes a file. Type its name alone, and pick it from the list.")
        if spec.get("required") and key not in typed:
            raise Refusal(f"/{name} needs {key}: {spec['description']}.")
    return name, {key: _value(specs[key], value, named or {}) for key, value in typed.items()}


def _parted(name: str, text: str, keys: list[str]) -> dict[str, str]:
    """Parts the text at its options' names. They are in lower case, unlike a stat line's labels."""
    unnamed, *parts = re.split(rf" ({'|'.join(keys) or '(?!)'}):", text)
    pairs = list(zip(parts[::2], parts[1::2], strict=True))
    if unnamed:
        if not keys or re.match(r" [a-z_]+:", unnamed):
            takes = f"Its options are {', '.join(keys)}." if keys else "It has no options."
            raise Refusal(f"/{name} does not take {quoted(unnamed.strip())}. {takes}")
        pairs.insert(0, (keys[0], unnamed))
    typed: dict[str, str] = {}
    for key, value in pairs:
        if key in typed:
            raise Refusal(f"/{name} has {key} twice.")
        if not value.strip():
            raise Refusal(f"/{name} has nothing after {key}.")
        typed[key] = value.strip()
    return typed


def _value(spec: Spec, typed: str, named: Mapping[Kind, Mapping[str, object]]) -> object:
    key, kind = spec["name"], Kind(spec["type"])
    if choices := spec.get("choices"):
        return find(typed, {choice["name"]: choice["value"] for choice in choices}, f"choice of {key}")
    match kind:
        case Kind.boolean:
            if name_key(typed) not in _SWITCH:
                raise Refusal(f"{key} takes True or False, and not {quoted(typed)}.")
            return _SWITCH[name_key(typed)]
        case Kind.integer:
            if not re.fullmatch(r"[+-]?[0-9]{1,15}", typed):
                raise Refusal(f"{key} takes a whole number, and not {quoted(typed)}.")
            number = int(typed)
            least, most = spec.get("min_value", number), spec.get("max_value", number)
            if not least <= number <= most:
                raise Refusal(f"{key} can be {f'{least} at least' if number < least else f'{most} at most'}.")
            return number
        case Kind.user | Kind.role:
            return find(typed.removeprefix("@"), named.get(kind, {}), kind.name)
    if len(typed) > spec.get("max_length", len(typed)):
        raise Refusal(f"{key} takes {spec['max_length']:,} characters, and that is {len(typed):,}.")
    return typed
