"""Names what the odds do not count, so that no answer passes for more than it is."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.encounter.repertoire import repertoire
from rules.encounter.state import Combatant
from rules.encounter.tactics import auto_powers
from rules.games.registry import GAMES
from rules.powers.conditions import DRAINED, Condition, condition_named


def left_out_of_a_forecast(cast: Iterable[Combatant]) -> list[str]:
    names = []
    for combatant in {(c.stats.line, c.owner_id is None, c.spent): c for c in cast}.values():
        used = auto_powers(GAMES[combatant.system], combatant) if combatant.owner_id is None else []
        names += [name for name in _powers(combatant) if all(name != known.power.name for known in used)]
        names += ["energy drain"] * (DRAINED in _riders(combatant))
    return list(dict.fromkeys(names))


def left_out_of_a_duel(pair: Iterable[Combatant]) -> list[str]:
    names = []
    for combatant in pair:
        names += [*_powers(combatant), *left_out_of_an_attack(combatant)]
        names += ["regeneration"] * bool(combatant.stats.specials.regenerates)
        names += [f"being {each.name}" for each in combatant.conditions if _stops_a_duel(each)]
    return list(dict.fromkeys(names))


def left_out_of_an_attack(attacker: Combatant, weapon: int | None = None) -> list[str]:
    riders = _riders(attacker, attacker.weapon if weapon is None else weapon)
    return ["energy drain" if name == DRAINED else f"blows that leave a foe {name}" for name in riders]


def fit_to_duel(combatant: Combatant) -> Combatant:
    effects = (effect for effect in combatant.effects if not _stops_a_duel(condition_named(effect.name)))
    return replace(combatant, effects=tuple(effects))


def _stops_a_duel(condition: Condition) -> bool:
    return condition.helpless or condition.flees or condition.changes_side


def _powers(combatant: Combatant) -> Iterator[str]:
    return (
        each.power.name for each in repertoire(combatant, GAMES[combatant.system].powers) if each.is_ready
    )


def _riders(combatant: Combatant, weapon: int | None = None) -> list[str]:
    return list(dict.fromkeys(rider.condition for rider in combatant.stats.riders(weapon)))
