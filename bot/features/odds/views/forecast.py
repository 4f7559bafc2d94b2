"""The answer of /odds encounter. It is slow and loads NumPy, so workers import and run it."""

from bot.features.odds.actions.questions import FightQuestion
from bot.features.odds.views.charts import BAD, GOOD, Bars, Columns, Named, chart, named
from bot.features.odds.views.exact import leaving_out
from bot.transport.reply import Reply
from bot.transport.text import bold, clip, escape
from rules.odds.attack import odds_for
from rules.odds.capacity import Capacity, capacity
from rules.odds.forecast import Estimate, Forecast, Risk, forecast
from rules.odds.left_out import left_out_of_a_forecast
from rules.text import counted

MAX_LISTED = 8


def show_forecast(question: FightQuestion) -> Reply:
    fight = question.fight
    result = forecast(fight, question.seed)
    sides = f"{len(fight.standing('party'))} against {len(fight.standing('monsters'))}"
    since = f", from round {fight.round_to_play}" if fight.round else ""
    lines = [
        f"**Forecast:** {escape(clip(fight.name, 100))} · {sides}{since}",
        f"Victory {_chance(result.victory)}",
        f"Anyone down {_chance(result.anyone_down)}",
        f"Wipe {_chance(result.wipe)}",
    ]
    if result.undecided.value:
        lines.append(f"Undecided after {counted(result.horizon, 'round')} {_chance(result.undecided)}")
    at_least = "At least " if result.undecided.value > 0.01 else ""
    lines.append(f"{at_least}{_mean(result.rounds)} rounds on average")
    if question.most_risk is not None:
        lines += ["", *_capacity(capacity(fight, question.most_risk, question.seed), question.most_risk)]
    risks = sorted(result.risks, key=lambda risk: -risk.down.value)
    listed = list(zip(risks, named([risk.name for risk in risks[:MAX_LISTED]]), strict=False))
    lines += [
        "",
        *(name.key + _risk(risk, odds_for(fight.fighting("party")[0]).harm) for risk, name in listed),
    ]
    if rest := risks[MAX_LISTED:]:
        lines.append(f"And {len(rest)} more, down {rest[-1].down.value:.2%} to {rest[0].down.value:.2%}")
    hidden = f" Counts {question.revealed} hidden as revealed now." if question.revealed else ""
    lines.append(
        f"-# {result.fights:,} simulated fights; margins hold 19 times in 20. All fight as Auto does, with "
        f"ranks, conditions, special attacks and house rules. The helpless count as down.{hidden}"
    )
    standing = [*fight.standing("party"), *fight.standing("monsters")]
    lines += leaving_out(["morale", "healing", *left_out_of_a_forecast(standing)])
    return Reply("\n".join(lines), private=True, files=[chart(_panels(result, listed), lines)])


def _capacity(found: Capacity, most_risk: float) -> list[str]:
    count = f"{found.count}{'' if found.risk_with_more else ' or more'}"
    allies = ", beside the other monsters" if found.has_allies else ""
    risks = [(found.count, found.risk), (found.count + 1, found.risk_with_more)]
    return [
        f"At a risk of {most_risk * 100:g}%, the party can take **{count} × {escape(found.name)}**{allies}",
        "Anyone down, or no victory: "
        + ", ".join(
            _unbroken(f"{risk.value:.2%} ±{risk.margin * 100:.2f} with {n}") for n, risk in risks if risk
        ),
    ]


def _risk(risk: Risk, harm: str) -> str:
    down = f"down {risk.down.value:.2%} ±{risk.down.margin * 100:.2f}"
    dead = [f"(dead {risk.dead.value:.2%})"] if risk.dead.value else []
    return " ".join([bold(risk.name), *map(_unbroken, [down, *dead, f"· {_mean(risk.harm)} {harm}"])])


def _unbroken(entry: str) -> str:
    """A phone then wraps a line between its entries."""
    return entry.replace(" ", "\N{NO-BREAK SPACE}")


def _chance(chance: Estimate) -> str:
    return _unbroken(f"**{chance.value:.2%}** ±{chance.margin * 100:.2f}")


def _mean(mean: Estimate) -> str:
    return _unbroken(f"{mean.value:,.2f} ±{max(mean.margin, 0.01):.2f}")


def _panels(result: Forecast, listed: list[tuple[Risk, Named]]) -> list[Bars | Columns]:
    outcomes = [
        ("Victory", result.victory.value, GOOD),
        ("Anyone down", result.anyone_down.value, BAD),
        ("Wipe", result.wipe.value, BAD),
    ]
    return [
        Bars("How the fight ends", outcomes),
        Bars("Chance of going down", [(name.label, risk.down.value, BAD) for risk, name in listed]),
    ]
