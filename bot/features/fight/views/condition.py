"""How a creature stands, and how a fight came out. The two sides differ in shape as well as in colour."""

from collections.abc import Iterator, Mapping

from bot.features.fight.actions.access import Sight
from bot.transport.text import MARKDOWN, Style
from rules.encounter.game import aftercare
from rules.encounter.state import Absence, Combatant, Side, Status
from rules.encounter.stats import Health
from rules.games.registry import GAMES
from rules.text import counted

SIDE_MARKS = {"party": "🔴", "monsters": "🟩"}


def condition(side: Side, health: Health, status: Status, exact: bool, absence: Absence | None = None) -> str:
    gauge = health.gauge(exact)
    if status == "standing":
        return f"{SIDE_MARKS[side]} {gauge}"
    shows = gauge and health.is_hurt and (exact or status not in ("down", "dead"))
    words = dict.fromkeys(filter(None, (status, absence, gauge if shows else "")))
    return f"{SIDE_MARKS[side]} {', '.join(words)}"


def condition_of(creature: Combatant, exact: bool = True) -> str:
    return condition(creature.side, creature.health, creature.status, exact, creature.absence)


def summary(sight: Sight, cast: Mapping[int, Combatant], style: Style = MARKDOWN) -> Iterator[str]:
    fight, game = sight.fight, GAMES[sight.fight.system]
    seen = {id_: combatant for id_, combatant in cast.items() if sight.is_gm or not combatant.hidden}
    felled_by: dict[int | None, list[str]] = {}
    for combatant in seen.values():
        if combatant.felled:
            felled_by.setdefault(combatant.felled_by if combatant.felled_by in seen else None, []).append(
                combatant.name
            )
    yield f"⏱️ {counted(fight.round, 'round')}." + ("" if felled_by else " No one fell.")
    for who, names in sorted(felled_by.items(), key=lambda item: item[0] is None):
        felled = style.names(names)
        yield style.indent + (
            f"Also down: {felled}" if who is None else f"{style.bold(seen[who].name)} felled {felled}"
        )
    present = {combatant.character_id for combatant in fight.combatants.values()}
    carried_off = [c for c in seen.values() if c.felled and c.character_id and c.character_id not in present]
    party = [combatant for combatant in fight.combatants.values() if combatant.side == "party"]
    hurt = [c for c in party + carried_off if c.felled or c.health.is_hurt]
    yield "🩹 Hurt:" if hurt else "🩹 No one in the party is hurt."
    for combatant in hurt:
        now = condition_of(combatant)
        untended = ", untended" if combatant.character_id and "tend" in aftercare(game, combatant) else ""
        yield f"{style.indent}{style.bold(combatant.name)} {now}{untended}"
