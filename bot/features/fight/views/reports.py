"""A fight's status and its export, as one viewer may read them."""

from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.features.fight.actions.access import Sight
from bot.features.fight.actions.reports import Viewed
from bot.features.fight.views.moves import prompt
from bot.features.fight.views.tracker import in_order, order_lines, stage
from bot.transport.reply import File, Reply
from bot.transport.text import bold, escape, mention
from rules.encounter.naming import told_apart
from rules.encounter.state import Combatant

EXPORT_VERSION = 1


def show_status(viewed: Viewed) -> Reply:
    sight = viewed.sight
    sight = replace(sight, fight=replace(sight.fight, combatants=told_apart(sight.fight.combatants)))
    gms = " ".join(map(mention, sight.fight.gm_ids)) or "wanted: take over with /encounter gm"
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
            lines.append(f"-# {escape(combatant.stats.line)}")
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
        "effects": [{"name": effect.name, "last_round": effect.last_round} for effect in combatant.effects],
        **({"stats": combatant.stats.line} if knows else {}),
        **({"hidden": combatant.hidden} if sight.is_gm else {}),
    }
