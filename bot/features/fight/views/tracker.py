"""The tracker: the round, the order, whose turn it is, and everyone's condition."""

from collections.abc import Iterator

import discord

from bot.features.fight.actions.access import Sight
from bot.features.fight.views.condition import condition_of, effect_text
from bot.transport.pictures import SIDE_MARKS
from bot.transport.text import clip, escape, pages, shortened, size, unpictured
from rules.encounter.state import Combatant, Fight
from rules.games.registry import GAMES

_EMBED_LIMIT = 4096
_ROOM_FOR_LINES = 5400  # Of 6,000 in all. The rest is for the title and the legend.
_NAME_WIDTHS = (60, 40, 28, 20, 14, 10, 6, 4, 2)
_COLOURS = {"live": 0xC0392B, "ended": 0x747F8D}


def tracker_embeds(sight: Sight) -> list[discord.Embed]:
    fight = sight.fight
    for width in _NAME_WIDTHS:
        lines = list(order_lines(sight, width))
        # Pictures give way to text before a name is cut, as `pages` keeps them only in a single embed.
        if size(unpictured("\n".join(lines))) < _ROOM_FOR_LINES:
            break
    colour = _COLOURS["ended" if fight.ended else "live"]
    texts = pages(lines or ["No one is here yet."], _EMBED_LIMIT)
    embeds = [discord.Embed(description=text, colour=colour) for text in texts]
    embeds[0].title = f"⚔️ {escape(fight.name)} · {stage(fight)}"
    legend = (f"{mark} {side}" for side, mark in SIDE_MARKS.items())
    embeds[-1].set_footer(text=" · ".join([GAMES[fight.system].title, *legend]))
    return embeds


def stage(fight: Fight) -> str:
    if fight.ended:
        return "Ended"
    if not fight.round:
        return "Gathering"
    surprise = " (surprise)" if fight.round <= fight.free_rounds else ""
    return f"Round {fight.round}{surprise}" + (" is over" if fight.slot is None else "")


def in_order(fight: Fight) -> list[Combatant]:
    """Those who are out of the fight come last."""
    form = GAMES[fight.system].initiative(fight.rules)

    def place(c: Combatant) -> tuple[bool, bool, int, int]:
        tie = -form.bonus(c) if form.ties == "in turn" else c.side != "party"
        return not c.able, c.initiative is None, -(fight.slot_of(c) or 0), tie

    return sorted(fight.combatants.values(), key=place)


def order_lines(sight: Sight, width: int = 60) -> Iterator[str]:
    """As `width` shrinks, names are cut short, then effects give way to a mark."""
    fight = sight.fight
    for combatant in in_order(fight):
        name = escape(shortened(combatant.name, width))
        if not fight.ended and fight.is_up(combatant):
            mark, name = "👉", f"**{name}**"
        elif combatant.in_action and combatant.helpless:
            mark = "💤"
        elif combatant.able:
            done = fight.round and not fight.ended and combatant.acted_in == fight.round
            mark = "▫️" if not done else "⏳" if combatant.waiting else "☑️"
        else:
            mark, name = ("💀", f"~~{name}~~") if combatant.felled else ("🏳️", name)
        roll = (
            f" `{combatant.initiative}`"
            if combatant.initiative is not None and combatant.able and not fight.ended
            else ""
        )
        now = condition_of(combatant, sight.knows_numbers(combatant))
        notes = [effect_text(effect, escape(clip(effect.name, width))) for effect in combatant.effects]
        if notes and width < 20:
            notes = ["✨"]
        if combatant.rank and width >= 20:
            notes.append(f"{combatant.rank} rank")
        if combatant.stood_in_for and width >= 20:
            notes.append("on Auto")
        if combatant.queued and width >= 20:
            notes.append("attack queued")
        if combatant.hidden:
            notes.append("hidden")
        yield " · ".join([f"{mark}{roll} {name} {now}", *notes])
