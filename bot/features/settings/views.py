"""The settings, in a GM's words."""

from bot.features.settings.actions import InForce
from bot.transport.reply import Reply
from bot.transport.text import MARKDOWN, Style
from rules.games.registry import GAMES, house_rules


def rule_line(name: str, value: bool | str, style: Style) -> str:
    return f"{style.code(name)} {style.bold(_worded(value))} · {house_rules()[name].description}"


def show_settings(shown: InForce) -> Reply:
    settings = shown.settings
    lines = [f"✅ Saved for this {shown.changed}."] if shown.changed else []
    lines.append("### Settings in this channel")
    lines.append(f"`system` **{GAMES[settings.system].title}** · The game that a new fight plays")
    lines.append(f"`gm_role` {f'<@&{settings.gm_role}>' if settings.gm_role else '**none**'}")
    in_fight = {**settings.rules, **(shown.fight_rules or {})}
    for name, value in settings.rules.items():
        differs = f" (**{_worded(in_fight[name])}** in this fight)" if in_fight[name] != value else ""
        lines.append(rule_line(name, value, MARKDOWN) + differs)
    if shown.fight_rules:
        lines.append(
            "-# A fight keeps the rules that it began with. Its GM can change them with `scope: fight`."
        )
    return Reply("\n".join(lines), private=True)


def _worded(value: bool | str) -> str:
    return value if isinstance(value, str) else "on" if value else "off"
