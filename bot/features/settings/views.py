"""The settings, in a GM's words."""

from msgspec.structs import asdict

from bot.features.settings.actions import InForce
from bot.transport.reply import Reply
from bot.transport.text import MARKDOWN, Style
from rules.games.registry import GAMES

RULE_DESCRIPTIONS = {
    "extra_die_at_ten": "Explore: a hit by exactly 10 also earns the extra kill die",
    "deadly_blows": "Explore: 10 past incapacitation kills a character",
    "target_21": "Classic: attacks need 21, as on the AD&D fighter table",
    "natural_rolls": "Classic: a natural 20 always hits, and a 1 always misses",
    "silver_standard": "Classic: treasure is on the silver standard",
    "initiative": "Classic: sides roll once (OD&D) or every round (AD&D)",
    "surprise": "Surprise gives one free round (OD&D) or one for each pip (AD&D)",
    "open_numbers": "Players see monsters' Parry, thresholds, AC and hit points",
    "players_type_faces": "Players may type the faces of real dice in fights and healing",
    "auto_monsters": "Play by post: monsters take their turns by themselves",
    "auto_rounds": "Play by post: each new round starts by itself",
    "queue_attacks": "Play by post: an early attack is queued for the player's turn",
}


def rule_line(name: str, value: bool | str, style: Style) -> str:
    return f"{style.code(name)} {style.bold(_worded(value))} · {RULE_DESCRIPTIONS[name]}"


def show_settings(shown: InForce) -> Reply:
    settings = shown.settings
    lines = [f"✅ Saved for this {shown.changed}."] if shown.changed else []
    lines.append("### Settings in this channel")
    lines.append(f"`system` **{GAMES[settings.system].title}** · The game that a new fight plays")
    lines.append(f"`gm_role` {f'<@&{settings.gm_role}>' if settings.gm_role else '**none**'}")
    in_fight = asdict(shown.fight_rules or settings.rules)
    for name, value in asdict(settings.rules).items():
        differs = f" (**{_worded(in_fight[name])}** in this fight)" if in_fight[name] != value else ""
        lines.append(rule_line(name, value, MARKDOWN) + differs)
    if shown.fight_rules:
        lines.append(
            "-# A fight keeps the rules that it began with. Its GM can change them with `scope: fight`."
        )
    return Reply("\n".join(lines), private=True)


def _worded(value: bool | str) -> str:
    return value if isinstance(value, str) else "on" if value else "off"
