"""Status, export and log: a fight as one viewer may read it."""

from collections.abc import Iterator
from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.actions.access import Sight
from bot.actions.reports import Log, Viewed
from bot.store.journal import Entry
from bot.store.lineups import Lineup
from bot.views.fight import prompt
from bot.views.narration import Narrator
from bot.views.reply import File, Reply
from bot.views.summary import summary
from bot.views.text import PLAIN, bold, escape, mention
from bot.views.tracker import in_order, order_lines, stage
from rules.encounter.events import Rewound, RoundBegan
from rules.encounter.state import Combatant
from rules.games import GAMES

EXPORT_VERSION = 1
LARGEST_LOG = 8_000_000  # Bytes. Discord takes 10 MiB.


def show_status(viewed: Viewed) -> Reply:
    sight = viewed.sight
    gms = " ".join(map(mention, sight.fight.gm_ids)) or "wanted: take over with /encounter gm"
    lines = [f"{bold(sight.fight.name)} · {stage(sight.fight)} · GM {gms}"]
    told: set[str] = set()
    for combatant, line in zip(in_order(sight.fight), order_lines(sight), strict=True):
        lines.append(line)
        if combatant.side == "monsters" and sight.knows_numbers(combatant) and combatant.stats not in told:
            told.add(combatant.stats)
            lines.append(f"-# {escape(combatant.stats)}")
    return Reply("\n".join([*lines, prompt(sight.fight.visible())]), private=True)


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


def show_log(log: Log) -> Reply:
    """Its cost grows with the fight, so call it off the event loop."""
    content = "\n".join([*_log_lines(log), ""]).encode()
    cut = " It is too long to send whole, so this is its latest part." if len(content) > LARGEST_LOG else ""
    if cut:
        content = content[content.index(b"\n", -LARGEST_LOG) + 1 :]
    text = f"The log of {bold(log.sight.fight.name)}, as you may see it.{cut}"
    return Reply(text, private=True, files=[File("encounter-log.txt", content)])


def show_prepared(prepared: tuple[Lineup, bool]) -> Reply:
    lineup, replaced = prepared
    monsters = ", ".join(f"{count} × {escape(name)}" for count, name in lineup.monsters)
    return Reply(
        f"📋 {bold(lineup.name)} is {'changed' if replaced else 'prepared'} ({GAMES[lineup.system].title}): "
        f"{monsters}.\n-# Name it as `prepared` in /encounter start or /odds encounter.",
        private=True,
    )


def show_discarded(lineup: Lineup) -> Reply:
    return Reply(f"🗑️ {bold(lineup.name)} is discarded.", private=True)


def _exported(sight: Sight, combatant: Combatant) -> dict[str, Any]:
    knows = sight.knows_numbers(combatant)
    return {
        "name": combatant.name,
        "side": combatant.side,
        "initiative": combatant.initiative,
        "state": combatant.state,
        "incapacitated": combatant.felled,
        "awaited": not sight.fight.ended and sight.fight.is_up(combatant),
        **GAMES[sight.fight.system].export_health(combatant.health, knows),
        "effects": [{"name": effect.name, "last_round": effect.last_round} for effect in combatant.effects],
        **({"stats": combatant.stats} if knows else {}),
        **({"hidden": combatant.hidden} if sight.is_gm else {}),
    }


def _log_lines(log: Log) -> Iterator[str]:
    sight = log.sight
    entries = list(log.entries)
    undone: dict[int, bool] = {}
    cast = dict(log.cast)
    for entry in reversed(entries):
        _rename(cast, entry, to_new=False)
        if isinstance(first := entry.events[0], Rewound):
            undone.setdefault(first.number, not first.redo)
    narrator = Narrator(sight, cast, PLAIN)
    headlines: dict[int, str] = {}
    for entry in entries:
        as_last_seen = {c.subject: cast[c.subject] for c in entry.changes if c.field == "hidden" and c.new}
        _rename(cast, entry, to_new=True)
        if entry.secret and not sight.is_gm:
            continue
        if isinstance(first := entry.events[0], Rewound):
            player = next((c.name for c in cast.values() if c.owner_id == entry.user_id), None)
            by = f"{player}'s player" if player and entry.user_id not in sight.fight.gm_ids else "a GM"
            yield f"{'↪️ Redone' if first.redo else '↩️ Undone'} by {by}: {headlines[first.number]}"
            continue
        renamed = {id_: cast[id_] for id_ in as_last_seen}
        cast |= as_last_seen
        events = sight.events(entry.events, entry.hidden_ids)
        lines = list(narrator.lines(events, entry.changes))
        cast |= renamed
        headlines[entry.number] = lines[0] if lines else "a change"
        if isinstance(first, RoundBegan):
            yield ""
        yield from (f"(undone) {line}" for line in lines) if undone.get(entry.number) else lines
    if sight.fight.ended:
        yield from summary(sight, log.cast, PLAIN)


def _rename(cast: dict[int, Combatant], entry: Entry, to_new: bool) -> None:
    """The log calls everyone what they were called at the time."""
    for change in entry.changes:
        if change.field == "name" and change.subject in cast:
            cast[change.subject] = replace(cast[change.subject], name=change.new if to_new else change.old)
