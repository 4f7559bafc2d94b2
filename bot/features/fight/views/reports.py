"""A fight's status, export and log, as one viewer may read them."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.features.fight.actions.access import Sight, public_sight
from bot.features.fight.actions.reports import Log, Viewed
from bot.features.fight.views.condition import summary
from bot.features.fight.views.moves import board
from bot.features.fight.views.narration import Narrator, as_last_seen
from bot.features.fight.views.prompts import prompt
from bot.features.fight.views.tracker import in_order, order_lines, stage
from bot.transport.reply import MAX_ATTACHMENT_BYTES, File, Reply
from bot.transport.text import PLAIN, bold, escape, mention
from rules.encounter.events import Rewound, RoundBegan
from rules.encounter.history import Change, reversal, with_names
from rules.encounter.naming import told_apart
from rules.encounter.state import Combatant
from rules.encounter.stats import UnreadStats

EXPORT_VERSION = 1
MANY_BLOWS = 1000


def show_status(viewed: Viewed) -> Reply:
    sight = viewed.sight
    sight = replace(sight, fight=replace(sight.fight, combatants=told_apart(sight.fight.combatants)))
    vacant = "none" if sight.fight.is_solo else "wanted: take over with /encounter gm"
    gms = " ".join(map(mention, sight.fight.gm_ids)) or vacant
    lines = [f"{bold(sight.fight.name)} · {stage(sight.fight)} · GM {gms}"]
    told: set[str] = set()
    for combatant, line in zip(in_order(sight.fight), order_lines(sight), strict=True):
        lines.append(line)
        if (
            combatant.side == "monsters"
            and sight.knows_numbers(combatant)
            and combatant.stats.line not in told
        ):
            told.add(combatant.stats.line)
            lines.append(f"-# {escape(combatant.stats.whole_line if sight.is_gm else combatant.stats.line)}")
    public = public_sight(viewed.encounter.fight)
    again = board(viewed.encounter, public, [f"📋 {bold(public.fight.name)} · {stage(public.fight)}"])
    return Reply("\n".join([*lines, prompt(sight.fight.visible())]), private=True, then=again)


def is_large(viewed: Viewed) -> bool:
    """Says whether its export lists so many blows that it is a job for a worker."""
    known = filter(viewed.sight.knows_numbers, viewed.sight.fight.combatants.values())
    readable = (each.stats for each in known if not isinstance(each.stats, UnreadStats))
    return sum(choice.blows for stats in readable for choice in stats.choices) > MANY_BLOWS


def show_export(viewed: Viewed) -> Reply:
    sight, fight = viewed.sight, viewed.sight.fight
    content = {
        "version": EXPORT_VERSION,
        "name": fight.name,
        "system": fight.system,
        "round": fight.round,
        "ended": fight.ended,
        "combatants": [_exported(sight, combatant) for combatant in fight.combatants.values()],
    }
    file = File("encounter.json", json.format(json.encode(content)))
    return Reply(f"{bold(fight.name)}, as you may see it.", private=True, files=[file])


def _exported(sight: Sight, combatant: Combatant) -> dict[str, Any]:
    knows = sight.knows_numbers(combatant)
    return {
        "name": combatant.name,
        "side": combatant.side,
        "initiative": combatant.initiative,
        "state": combatant.status,
        "absence": combatant.absence,
        "incapacitated": combatant.felled,
        "awaited": not sight.fight.ended and sight.fight.is_up(combatant),
        **combatant.health.exported(knows),
        "effects": [
            {"name": effect.name, "last_round": effect.last_round}
            | ({"turns": effect.turns} if effect.turns else {})
            for effect in combatant.effects
        ],
        **({"rank": combatant.rank} if combatant.rank else {}),
        **({"stats": combatant.stats.whole_line if sight.is_gm else combatant.stats.line} if knows else {}),
        **({"figures": figures} if knows and (figures := combatant.stats.figures()) else {}),
        **({"hidden": combatant.hidden} if sight.is_gm else {}),
    }


def show_log(log: Log) -> Reply:
    """Its cost grows with the fight, so it is a job for a worker."""
    kept: deque[bytes] = deque()
    size, text = 0, f"The log of {bold(log.sight.fight.name)}, as you may see it."
    cut = False
    for line in _log_lines(log):
        kept.append(f"{line}\n".encode())
        size += len(kept[-1])
        while size > MAX_ATTACHMENT_BYTES:
            size, cut = size - len(kept.popleft()), True
    if cut:
        text += " It is too long to send whole, so this is its latest part."
    return Reply(text, private=True, files=[File("encounter-log.txt", b"".join(kept))])


def _log_lines(log: Log) -> Iterator[str]:
    for _, lines in told_entries(log):
        yield from lines
    if log.sight.fight.ended:
        yield from summary(log.sight, log.cast, PLAIN)


def told_entries(log: Log) -> Iterator[tuple[int, list[str]]]:
    """Each entry that the viewer may see: who made it, and its lines."""
    sight = log.sight
    undone: dict[int, bool] = {}
    first_renamings: dict[int, Change] = {}
    for entry in log.entries():
        for change in entry.changes:
            if change.field == "name":
                first_renamings.setdefault(change.subject, change)
        if isinstance(first := entry.events[0], Rewound):
            undone[first.number] = not first.redo
    # The log calls everyone what they were called at the time.
    cast = with_names(log.cast, reversal(first_renamings.values()))
    headlines: dict[int, str] = {}
    for entry in log.entries():
        cast = with_names(cast, entry.changes)
        if entry.secret and not sight.is_gm:
            continue
        if isinstance(first := entry.events[0], Rewound):
            player = next((c.name for c in cast.values() if c.owner_id == entry.user_id), None)
            by = f"{player}'s player" if player and entry.user_id not in sight.fight.gm_ids else "a GM"
            yield (
                entry.user_id,
                [f"{'↪️ Redone' if first.redo else '↩️ Undone'} by {by}: {headlines[first.number]}"],
            )
            continue
        narrator = Narrator(sight, as_last_seen(cast, entry.changes), PLAIN)
        events = sight.events(entry.events, entry.hidden_ids)
        lines = list(narrator.lines(events, entry.changes))
        if entry.number in undone:
            headlines[entry.number] = lines[0] if lines else "a change"
        if undone.get(entry.number):
            lines = [f"(undone) {line}" for line in lines]
        yield entry.user_id, ["", *lines] if isinstance(first, RoundBegan) else lines
