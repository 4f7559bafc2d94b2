"""The settings in a GM's words, with the menus and buttons that change them."""

from collections.abc import Iterator, Mapping

from bot.features.settings.actions import GONE, Panel, Scope, Value, choices_of
from bot.transport.reply import OPTIONS_IN_A_MENU, Button, Menu, Option, Reply, Row, in_lots, route
from bot.transport.text import MARKDOWN, Style, bold, code
from rules.errors import Refusal
from rules.games.registry import GAMES, house_rules

MAX_MENUS = 4  # The fifth row is for Back.
RESET = "reset"  # The page that asks first.

BESIDE_THE_RULES = {
    "system": "The game that a new fight plays",
    "gm_role": "Its members may change settings, and take over a fight",
}
_REACH: dict[Scope, str] = {
    "server": "For every channel that has not set its own.",
    "channel": "For this channel and its threads.",
    "fight": "For this fight alone. Everyone is told of a change.",
}
_AFTER_A_RESET: dict[Scope, str] = {
    "server": "The game and every house rule go back to their defaults, and there will be no GM role.",
    "channel": "It forgets its own, and follows the server again.",
    "fight": "It takes the channel's house rules.",
}


def rule_line(name: str, value: bool | str, style: Style) -> str:
    return f"{style.code(name)} {style.bold(_worded(value))} · {house_rules()[name].description}"


def show_settings(panel: Panel, rewrites: bool = False) -> Reply:
    """Shows a scope on one screen. What each setting does is in the menu, which has the room."""
    lines = [f"### ⚙️ This {panel.scope}'s settings", f"-# {_REACH[panel.scope]}", *_listed(panel)]
    if panel.saved is not None:
        lines += ["", *_saved(panel)]
    # Each is also an option of /settings, and a command has no more options than a menu.
    options = [_option(name, value) for name, value in panel.values.items()]
    buttons = [
        Button(scope.title(), _page(panel, scope), "primary" if scope == panel.scope else "secondary")
        for scope in panel.scopes
    ]
    buttons.append(Button("Reset", _page(panel, panel.scope, RESET)))
    rows: list[Row] = [Menu("Change a setting", _route("setting", panel, 0), options), buttons]
    return Reply("\n".join(lines), private=True, rows=rows, rewrites=rewrites)


def show_choices(panel: Panel, name: str, roles: Mapping[int, str]) -> Reply:
    """Shows all that one setting can be. `roles` has the names of those that could be the GM role."""
    if name not in panel.values:
        raise Refusal(GONE)
    labels: dict[Value, str] = {None: "No GM role"}
    if name == "gm_role":
        labels.update(roles.items())
    else:
        labels = {choice: _label(name, choice) for choice in choices_of(name)}
    now = panel.values[name]
    options = [Option(label, f"{name}={value}", chosen=value == now) for value, label in labels.items()]
    lots = in_lots(options, OPTIONS_IN_A_MENU)
    lines = [f"### ⚙️ This {panel.scope}'s {code(name)}", f"{_about(name)}.", f"Now: {_shown(name, now)}"]
    if name == "gm_role" and (len(lots) > MAX_MENUS or not roles):
        lines.append(f"-# For a role that is not listed: {code(f'/settings scope: {panel.scope} gm_role:')}")
    rows: list[Row] = [
        Menu(
            f"{lot[0].label} … {lot[-1].label}" if lots[1:] else "Pick one", _route("setting", panel, n), lot
        )
        for n, lot in enumerate(lots[:MAX_MENUS])
    ]
    rows.append([Button("Back", _page(panel, panel.scope))])
    return Reply("\n".join(lines), private=True, rows=rows, rewrites=True)


def ask_to_reset(panel: Panel) -> Reply:
    buttons = [
        Button(f"Reset this {panel.scope}", _route("settings_reset", panel), "danger"),
        Button("Back", _page(panel, panel.scope)),
    ]
    text = f"### ⚙️ Reset this {panel.scope}'s settings?\n{_AFTER_A_RESET[panel.scope]}"
    return Reply(text, private=True, rows=[buttons], rewrites=True)


def _listed(panel: Panel) -> Iterator[str]:
    """Gives a line to each setting, but one line to all that are off."""
    off = []
    for name, value in panel.values.items():
        overruled = _overruled(panel, name)
        if value is False and not overruled:
            off.append(name)
        else:
            yield f"{code(name)} {_shown(name, value)}{overruled}"
    if off:
        yield f"-# **Off:** {', '.join(map(code, off))}"


def _overruled(panel: Panel, name: str) -> str:
    """Says where a narrower scope has another value."""
    scopes, value, places = list(panel.scopes), panel.values[name], []
    for scope in scopes[scopes.index(panel.scope) + 1 :]:
        if (own := panel.scopes[scope].get(name, value)) != value:
            places.append(f"{_shown(name, own)} in this {scope}")
            value = own
    return f" ({', '.join(places)})" if places else ""


def _saved(panel: Panel) -> Iterator[str]:
    yield f"✅ {'Saved' if panel.saved else 'Reset'} for this {panel.scope}."
    match list((panel.saved or {}).items()):
        case [(name, bool() | str() as value)] if name in house_rules():
            yield f"-# {rule_line(name, value, MARKDOWN)}"
    fight = panel.scopes.get("fight", {})
    if any(fight.get(name, value) != value for name, value in (panel.saved or {}).items()):
        yield "-# A fight keeps the rules that it began with. Its GM can change them under **Fight**."


def _option(name: str, value: Value) -> Option:
    """A switch carries the value that it will set, so that picking it twice does not switch it back."""
    if isinstance(value, bool):
        return Option(
            f"{'✅' if value else '⬜'} {name}: {_worded(value)}", f"{name}={not value}", _about(name)
        )
    now = f": {_label(name, value)}" if isinstance(value, str) else ""
    return Option(f"🔹 {name}{now}", name, _about(name))


def _route(name: str, panel: Panel, *arguments: object) -> str:
    return route(name, panel.scope, panel.fight_id, *arguments)


def _page(panel: Panel, scope: Scope, page: str = "") -> str:
    return route("settings", scope, panel.fight_id, page)


def _about(name: str) -> str:
    return BESIDE_THE_RULES.get(name) or house_rules()[name].description


def _shown(name: str, value: Value) -> str:
    if isinstance(value, bool | str):
        return bold(_label(name, value))
    return f"<@&{value}>" if value else "**none**"


def _label(name: str, value: bool | str) -> str:
    return GAMES[str(value)].title if name == "system" else _worded(value)


def _worded(value: bool | str) -> str:
    return value if isinstance(value, str) else "on" if value else "off"
