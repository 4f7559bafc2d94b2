"""A private result, with the buttons that show it or use its monster."""

from bot.features.private_results.actions import PrivateResult
from bot.transport.reply import Button, Reply, route
from bot.transport.text import bold, code
from rules.bestiary import Monster


def show_result(result: PrivateResult) -> Reply:
    text, buttons = result.text, [Button("Show to the channel", route("kept_show", result.id))]
    if result.monster:
        text += f"\n\n{code(result.monster.stats.line)}\n-# Showing this leaves out the stat line."
        buttons.append(add_button(result.id))
    if result.loot:
        buttons.append(Button("Take", route("kept_take", result.id), "primary"))
    return Reply(text, private=True, rows=[buttons])


def add_button(kept_id: int) -> Button:
    return Button("Add to the fight", route("kept_add", kept_id), "primary")


def show_saved(monster: Monster) -> Reply:
    return Reply(f"📖 Saved in your bestiary: {monster_lines(monster)}", private=True)


def monster_lines(monster: Monster) -> str:
    return f"{bold(monster.name)}, {monster.xp:,} XP\n{code(monster.stats.line)}"
