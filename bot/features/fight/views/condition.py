"""How a creature stands, and how a fight came out. The two sides differ in shape as well as in colour."""

from collections.abc import Iterator, Mapping

from bot.features.fight.actions.access import Sight
from bot.transport.pictures import FULL, PICTURES, SIDE_MARKS, gauge_name, wounds_name
from bot.transport.text import MARKDOWN, Style
from rules.encounter.ending import is_beaten
from rules.encounter.game import aftercare
from rules.encounter.state import Absence, Combatant, Effect, Side, Status
from rules.encounter.stats import Health
from rules.games.registry import GAMES
from rules.powers.conditions import TURNS_IN
from rules.text import counted

_EIGHTHS_IN_WORDS = {"unhurt": FULL, "hurt": 5, "badly hurt": 2}


def condition(
    side: Side,
    health: Health,
    status: Status,
    exact: bool,
    absence: Absence | None = None,
    style: Style = MARKDOWN,
) -> str:
    """Gives a mark and plain words. Unless `exact`, both tell only what players may know of a monster."""
    gauge, mark = health.gauge(exact), SIDE_MARKS[side]
    shows = status == "standing" or (gauge and health.is_hurt and (exact or status not in ("down", "dead")))
    if shows and style.has_pictures and (pictures := PICTURES.get().named):
        mark = pictures.get(_picture_name(side, health.exported(exact)), mark)
    if status == "standing":
        return f"{mark} {gauge}"
    words = dict.fromkeys(filter(None, (status, absence, gauge if shows else "")))
    return f"{mark} {', '.join(words)}"


def _picture_name(side: Side, known: Mapping[str, int | str]) -> str:
    """Names the wound die or the gauge, from no more than an export would tell the same reader."""
    match known:
        case {"wounds": int(wounds)}:
            return wounds_name(side, wounds)
        case {"hp": int(hp), "max_hp": int(most)} if hp > 0:
            return gauge_name(side, FULL if hp >= most else max(FULL * hp // most, 1))
        case {"health": str(words)} if words in _EIGHTHS_IN_WORDS:
            return gauge_name(side, _EIGHTHS_IN_WORDS[words])
    return ""


def condition_of(creature: Combatant, exact: bool = True, style: Style = MARKDOWN) -> str:
    return condition(creature.side, creature.health, creature.status, exact, creature.absence, style)


def effect_text(effect: Effect, name: str) -> str:
    """`name` is the effect's, as it is to be shown."""
    if effect.turns is not None:
        return f"{name} ({turns_text(effect.turns)})"
    return name if effect.last_round is None else f"{name} (to round {effect.last_round})"


def turns_text(turns: int) -> str:
    days, rest = divmod(turns, TURNS_IN["day"])
    return counted(turns, "turn") if rest else counted(days, "day")


def lingering(creature: Combatant, style: Style = MARKDOWN) -> str:
    """Gives the effects that it carries outside a fight, to follow its condition."""
    on_a_sheet = creature.initiative is None and creature.id == creature.character_id
    return "".join(
        f" · {effect_text(e, style.text(e.name))}" for e in creature.effects if e.lingers or on_a_sheet
    )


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
    if helpless := [c.name for c in seen.values() if c.side == "monsters" and is_beaten(c) and not c.felled]:
        yield f"{style.indent}Helpless: {style.names(helpless)}"
    present = {combatant.character_id for combatant in fight.combatants.values()}
    carried_off = [c for c in seen.values() if c.felled and c.character_id and c.character_id not in present]
    party = [combatant for combatant in fight.combatants.values() if combatant.side == "party"]
    hurt = [c for c in party + carried_off if c.felled or c.health.is_hurt or c.helpless]
    yield "🩹 Hurt:" if hurt else "🩹 No one in the party is hurt."
    for combatant in hurt:
        now = condition_of(combatant, style=style)
        untended = ", untended" if combatant.character_id and "tend" in aftercare(game, combatant) else ""
        yield f"{style.indent}{style.bold(combatant.name)} {now}{untended}{lingering(combatant, style)}"
