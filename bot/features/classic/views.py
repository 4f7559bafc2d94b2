"""The answers to /dungeon, /load and /hazard exposure."""

from collections.abc import Sequence
from fractions import Fraction

from bot.features.classic.actions import Carried, FatalExposure
from bot.features.party.actions.moves import Applied
from bot.features.party.views.moves import show_hazard
from bot.transport.figures import step_line, trimmed, typed_mark
from bot.transport.reply import Button, Reply, route
from bot.transport.text import MARKDOWN, bold, code, escape
from rules.bestiary import Monster
from rules.dice.source import Dice
from rules.games.classic.health import UNITS
from rules.games.classic.treasure import SILVER_STANDARD, Chance, Coins, Gem, GemRule, Hoard
from rules.house import HouseRules
from rules.party.wandering import NUMERALS, WANDERING_IN_6, Wandering
from rules.solo.rooms import BARS_IN_6, elevator_descends
from rules.working import Step

_THIRDS = {Fraction(0): "", Fraction(1, 3): "⅓", Fraction(2, 3): "⅔"}


def hoard_text(level: int, hoard: Hoard, items: Sequence[str], typed: bool) -> str:
    unit = hoard.unit
    lines = [_coins(hoard.silver, "sp")]
    lines.append(f"{_coins(hoard.gold, 'gp') if hoard.gold else 'No gold'} · {_chance(hoard.gold_chance)}")
    lines.append(f"{_pieces('Gems', [gem.value for gem in hoard.gems], unit)} · {_chance(hoard.gem_chance)}")
    if hoard.gems:
        lines.append(f"↳ {', '.join(map(_gem, hoard.gems))}")
    values = [jewel.value for jewel in hoard.jewelry]
    lines.append(f"{_pieces('Jewelry', values, unit)} · {_chance(hoard.jewelry_chance)}")
    if hoard.jewelry:
        pieces = (f"{j.value:,} {code(f'{j.face}; ' + '+'.join(map(str, j.faces)))}" for j in hoard.jewelry)
        lines.append(f"↳ {', '.join(pieces)}")
    magic = f"**A magic item:** {items[0]}" if items else "No magic item"
    lines.append(f"{magic} · {_chance(hoard.magic)}")
    title = f"💰 A hoard on level {level}: **{hoard.value:,} {unit}** in all{typed_mark(typed)}"
    return "\n".join([title, *(f"> {line}" for line in lines)])


def show_expectation(level: int, gems: GemRule, rules: HouseRules) -> Reply:
    """It loads NumPy, so it is a job for a worker."""
    from rules.games.classic.treasure_odds import expect

    expected, unit = expect(level, gems), "sp" if SILVER_STANDARD.of(rules) else "gp"
    spread = " · ".join(f"{percent}%: {value:,}" for percent, value in expected.percentiles)
    lines = (
        f"💰 Hoards on level {level}: mean **{trimmed(expected.mean)} {unit}**, "
        f"median **{expected.median:,} {unit}**",
        f"> Jewelry is in {expected.jewelry_percent}% of them, and {expected.jewelry_share:.0%} of the mean",
        f"> Mean without jewelry **{trimmed(expected.mean_without_jewelry)}**, "
        f"with it **{trimmed(expected.mean_with_jewelry)}**",
        f"> Mean gem **{trimmed(expected.gem)}** ({trimmed(expected.base_gem)} before it rises)",
        f"> Mean piece of jewelry **{trimmed(expected.jewel)}**",
        "",
        f"The share of hoards worth this or less: {spread}",
    )
    return Reply("\n".join(lines), private=True)


def wandering_text(level: int, wandering: Wandering, monster: Monster | None, typed: bool) -> str:
    check = f"> Check {code(str(wandering.check))} vs {WANDERING_IN_6} in 6{typed_mark(typed)}"
    if wandering.monster_level is None:
        return f"👣 Nothing wanders by on level {level}.\n{check}"
    numeral = NUMERALS[wandering.monster_level]
    such_as = f": {bold(monster.name)}" if monster else ". Your bestiary has none."
    return (
        f"👣 A **level {numeral}** monster wanders by on level {level}{such_as}\n"
        f"{check}\n> Monster level {code(str(wandering.face))} → {numeral}"
    )


def morale_text(step: Step) -> str:
    return f"🏳️ {step_line(step)}"


def elevator_text(dice: Dice) -> str:
    result = (
        "The room **goes down a level**, which about doubles the danger."
        if elevator_descends(face := dice.face(6))
        else "**Bars fall** behind the party."
    )
    return f"🚪 {result}\n> {code(str(face))}, with bars {BARS_IN_6} times in 6{typed_mark(dice.typed)}"


def _coins(coins: Coins, unit: str) -> str:
    return f"**{coins.count:,} {unit}** {code(str(coins.face))} × {coins.times:,}"


def _chance(chance: Chance) -> str:
    return f"{code(str(chance.face))} vs {chance.percent}%"


def _pieces(kind: str, values: list[int], unit: str) -> str:
    return f"**{kind}: {len(values)}, worth {sum(values):,} {unit}**" if values else f"No {kind.lower()}"


def _gem(gem: Gem) -> str:
    risen = f" (up from {gem.steps[0]:,})" if gem.steps[1:] else ""
    return f"{gem.value:,} {code(str(gem.face))}{risen}"


def show_load(carried: Carried) -> Reply:
    load, who = carried.load, f"{bold(carried.name)} carries " if carried.name else ""
    was = [f"-# It was: {escape(carried.replaced)}"] if carried.replaced else []
    if load is None:
        return Reply("\n".join([f"🎒 {who}nothing.", *was]), private=True)
    lines = [f"🎒 {who}**{load}**"]
    by_weight: dict[Fraction, list[str]] = {}
    for item in sorted(load.items, key=lambda item: -item.stone):
        by_weight.setdefault(item.stone, []).append(item.name)
    for stone, names in by_weight.items():
        lines.append(f"`{_stone(stone)}{' each' * (len(names) > 1)}` {escape(', '.join(names))}")
    if load.uncounted:
        lines.append(f"**Uncounted:** {escape(', '.join(load.uncounted))}. Give a weight like anvil (3).")
    asides = [f"{_stone(load.exact)} rounds up."] if load.exact != load.stone else []
    if load.move is None:
        asides.append("Give strength to see the move.")
    asides.append(
        "Kept on the sheet." if carried.kept else "Not kept: that takes a classic sheet of your own."
    )
    return Reply("\n".join([*lines, f"-# {' '.join(asides)}", *was]), private=True)


def _stone(stone: Fraction) -> str:
    whole, part = divmod(stone, 1)
    if part not in _THIRDS:
        return trimmed(float(stone), 3) if stone >= Fraction(1, 1000) else "<0.001"
    return f"{whole:,}{_THIRDS[part]}" if whole else _THIRDS[part] or "0"


def show_exposure(peril: Applied | FatalExposure) -> Reply:
    if isinstance(peril, Applied):
        return show_hazard(peril)
    exposure = peril.exposure
    text = (
        f"☠️ {bold(str(exposure))}: {MARKDOWN.names([target.name for target in peril.targets])}\n"
        f"Where a game turn is longer than one {UNITS[exposure.lack][0]}, that is death. "
        "Nothing happens until the GM confirms it."
    )
    buttons = [Button("Confirm death", route("peril", peril.id, "dies"), "danger")]
    if exposure.can_be_rolled:
        buttons.append(Button(f"Roll {exposure.units}d6 instead", route("peril", peril.id, "rolls")))
    return Reply(text, private=all(target.ruled for target in peril.targets), rows=[buttons])
