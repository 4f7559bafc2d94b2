"""The answers of /odds dice, attack and duel. They are slow and load NumPy: leave them to workers."""

from math import ceil
from random import Random

import numpy as np

from bot.features.odds.actions.questions import DiceQuestion, DuelQuestion
from bot.features.odds.views.charts import BAD, GOOD, PLAIN, Bars, Columns, chart, fits_a_title, named
from bot.transport.figures import percent, trimmed
from bot.transport.reply import Reply, in_lots
from bot.transport.text import bold, clip, code, escape
from rules.dice.source import RandomDice
from rules.dice.tree import COMPARE, Parsed, written
from rules.encounter.effects import bonuses_of
from rules.encounter.state import Combatant
from rules.odds.attack import Attack, attack_odds, odds_for
from rules.odds.dice import dice_odds
from rules.odds.distribution import Distribution
from rules.odds.duel import duel_odds
from rules.odds.left_out import left_out_of_a_duel, left_out_of_an_attack
from rules.text import counted

MAX_COLUMNS = 60
WORTH_SAYING = 0.00005


def show_dice(question: DiceQuestion) -> Reply:
    parsed = question.parsed
    odds = dice_odds(parsed, RandomDice(Random(question.seed).randbytes))
    totals = odds.totals
    lines = [f"**Odds** of {code(clip(parsed.echo, 300))} {escape(parsed.label)}".strip()]
    if odds.chance is not None:
        lines.append(f"Succeeds **{percent(odds.chance)}**" + (" each time" if parsed.repeats > 1 else ""))
    if parsed.repeats > 1 and (successes := odds.successes):
        lines.append(
            f"At least once {percent(successes.at_least(1))} · "
            f"all {parsed.repeats} times {percent(successes.at_least(parsed.repeats))}"
        )
    lines += [
        f"Mean **{trimmed(totals.mean, 3)}** · median **{totals.median:,}** · "
        f"deviation {trimmed(totals.deviation)}",
        f"At least 9 rolls in 10 give {totals.percentile(5):,} to {totals.percentile(95):,}",
    ]
    if odds.no_total > WORTH_SAYING:
        lines.append(f"{percent(odds.no_total)} of rolls have no total, and are left out.")
    how = (
        f"Too large to solve: sampled from {odds.samples:,} rolls, ±{odds.margin:.2%}."
        if odds.samples
        else "Exact."
    )
    lines.append(f"-# {how}" + (" Totals are for one repeat." if parsed.repeats > 1 else ""))
    return Reply("\n".join(lines), files=[chart([_columns(parsed, totals)], lines)])


def show_attack(attack: Attack) -> Reply:
    odds, game = attack_odds(attack), odds_for(attack.attacker)
    weapon = attack.attacker.stats.choices[attack.order.weapon].name
    lines = [
        f"{bold(attack.attacker.name)} attacks {_fighter(attack.defender)}"
        + (f" with {escape(weapon)}" if weapon else ""),
        f"Hits **{percent(odds.hits)}** · fells **{percent(odds.fells)}**",
    ]
    if len(odds.blows) > 1:
        lines.append("Each blow hits: " + ", ".join(percent(blow.hits) for blow in odds.blows))
    if odds.kills > WORTH_SAYING:
        lines.append(f"Kills outright {percent(odds.kills)}")
    misses = 1 - odds.hits
    bars = [("Miss", misses, PLAIN)]
    if game.hit_points(attack.defender):
        bars.append(("Hurt", sum(odds.stands[1:]), GOOD))
    else:
        bars.append(("No wound", odds.stands[0] - misses, PLAIN))
        bars += [(f"W{wounds}", chance, GOOD) for wounds, chance in enumerate(odds.stands[1:], 1)]
    shares = [f"{label} {percent(chance)}" for label, chance, _ in bars]
    lines += [" · ".join(pair) for pair in in_lots(shares, 2)]
    lines.append(_exact([attack.attacker, attack.defender]))
    lines += leaving_out(left_out_of_an_attack(attack.attacker, attack.order.weapon))
    panel = Bars("One attack", [*bars, ("Felled", odds.fells, BAD)])
    return Reply("\n".join(lines), private=True, files=[chart([panel], lines)])


def show_duel(question: DuelQuestion) -> Reply:
    first, second, foes = question.first, question.second, question.foes
    odds = duel_odds(question.rules, first, second, foes)
    one, other = named([first.name, second.name], beside=["Both fall", "Undecided"])
    wins = "outlasts them all" if foes > 1 else "wins"
    lines = [
        f"{_fighter(first)} against {_fighter(second)}" + (f", {foes} in a row" if foes > 1 else ""),
        f"{one.key}{escape(first.name)} {wins} **{percent(odds.wins)}**",
        f"{other.key}{escape(second.name)} wins {percent(odds.loses)} · both fall {percent(odds.both_fall)}",
    ]
    bars = [
        (one.label, odds.wins, GOOD),
        (other.label, odds.loses, BAD),
        ("Both fall", odds.both_fall, PLAIN),
    ]
    if odds.undecided > WORTH_SAYING:
        lines.append(f"Still undecided when I stopped counting rounds: {percent(odds.undecided)}")
        bars.append(("Undecided", odds.undecided, PLAIN))
    else:
        cost = f" · a win costs {odds.harm:,.2f} {odds_for(first).harm}" if odds.wins > WORTH_SAYING else ""
        lines.append(f"On average {odds.rounds:,.2f} rounds{cost}")
    lines.append(_exact([first, second]) + " Weapons in hand, with no surprise and no healing.")
    lines += leaving_out(left_out_of_a_duel([first, second]))
    panels: list[Bars | Columns] = [Bars("Who is left standing", bars)]
    if foes > 1:
        panels.append(
            Columns(f"Still up after each of {counted(foes, 'foe')}", range(1, foes + 1), odds.outlasts)
        )
    return Reply("\n".join(lines), private=True, files=[chart(panels, lines)])


def leaving_out(names: list[str]) -> list[str]:
    return [f"-# Left out: {escape(clip(', '.join(names), 400))}."] if names else []


def _fighter(creature: Combatant) -> str:
    health = creature.health
    shown = health.is_hurt or health.exported(True).get("max_hp")
    return bold(creature.name) + (f" ({health.gauge(True)})" if shown else "")


def _exact(fighters: list[Combatant]) -> str:
    effects = dict.fromkeys(e.name for fighter in fighters for e in fighter.effects if any(bonuses_of(e)))
    counting = f", counting {escape(clip(', '.join(effects), 200))}" if effects else ""
    rolled = any((hp := odds_for(each).hit_points(each)) and hp.most > hp.least for each in fighters)
    return f"-# Exact{', over all rolls of hit dice' if rolled else ''}{counting}."


def _columns(parsed: Parsed, totals: Distribution) -> Columns:
    """Without the far tails. Where there are many totals, a column holds several."""
    low, high = int(totals.values[0]), int(totals.values[-1])
    if high - low > MAX_COLUMNS / 2:
        low, high = totals.percentile(0.05), totals.percentile(99.95)
    shown = (totals.values >= low) & (totals.values <= high)
    values, chances = totals.values[shown], totals.chances[shown]
    step = max(int(np.gcd.reduce(values - low)), 1)
    width = step * ceil(((high - low) // step + 1) / MAX_COLUMNS)
    column = (values - low) // width
    heights = np.bincount(column, chances)
    test = parsed.test
    marked = np.bincount(column, chances * COMPARE[test.sign](values, test.target)).tolist() if test else []
    places = low + (width - step) / 2 + width * np.arange(len(heights))
    title = parsed.echo
    if not fits_a_title(title):  # The message has the tags.
        title = parsed.framed(written(parsed.expression, str, lambda _: ""))
    note = f", {width:,} to a bar" if width > step else ""
    return Columns(title, places.tolist(), heights.tolist(), width, marked, note)
