"""The private menu behind Attack and Pass. A target is one more tap."""

from contextlib import suppress

from bot.features.fight.actions.turns import TurnMenu
from bot.transport.figures import percent
from bot.transport.reply import (
    OPTIONS_IN_A_MENU,
    ROWS_IN_A_MESSAGE,
    Button,
    Field,
    Form,
    Menu,
    Option,
    Reply,
    Row,
    buttons_or_menus,
    route,
)
from bot.transport.text import bold, escape
from rules.encounter.state import Combatant, Order
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.odds.attack import Attack, glance

MAX_DEED = 300
_ADVANTAGES = {1: "Advantage", 0: "One die", -1: "Disadvantage"}


def attack_menu(menu: TurnMenu, rewrites: bool = False) -> Reply:
    fight, actor = menu.sight.fight, menu.actor
    arms = actor.stats.choices
    stamp, number = (menu.encounter.id, fight.turn), menu.encounter.number_of
    # One menu switches both weapon and attacker, which leaves four rows for 99 targets.
    switches = [
        Option(
            f"{actor.name}: {choice.name or 'attack'}",
            f"{number(actor)}.{index}",
            "" if choice.uses is None else f"{actor.uses_left(index)} of {choice.uses} left",
            chosen=index == menu.weapon,
        )
        for index, choice in enumerate(arms)
    ]
    switches += [
        Option(other.name, f"{number(other)}.{other.weapon}") for other in menu.actors if other.id != actor.id
    ]
    rows: list[Row] = []
    if len(switches) > 1:
        rows.append(Menu("Another weapon or attacker", route("swap", *stamp), switches[:OPTIONS_IN_A_MENU]))
    if GAMES[fight.system].has_advantage and len(menu.targets) <= (ROWS_IN_A_MESSAGE - 2) * OPTIONS_IN_A_MENU:
        swap = route("swap", *stamp, f"{number(actor)}.{menu.weapon}")
        rows.append([Button(label, f"{swap}.{n}") for n, label in _ADVANTAGES.items() if n != menu.advantage])
    arm = f"{menu.weapon}.{menu.advantage}" if menu.advantage else menu.weapon
    strike = route("hit", *stamp, number(actor), arm, int(menu.early))
    targets = [Option(target.name, str(number(target)), _about(menu, target)) for target in menu.targets]
    weapon = f" with {escape(arms[menu.weapon].name)}" if arms[menu.weapon].name else ""
    weapon += f", at {_ADVANTAGES[menu.advantage].lower()}" * bool(menu.advantage)
    asks = f"{bold(actor.name)} {'will attack in turn' if menu.early else 'attacks'}{weapon}. Whom?"
    return Reply(
        asks, private=True, rows=[*buttons_or_menus(strike, targets, len(rows)), *rows], rewrites=rewrites
    )


def pass_menu(menu: TurnMenu) -> Reply:
    actors = [Option(actor.name, str(menu.encounter.number_of(actor))) for actor in menu.actors]
    return Reply(
        "Who passes?",
        private=True,
        rows=buttons_or_menus(route("pass_for", menu.encounter.id, menu.sight.fight.turn), actors),
    )


def deed_form(encounter_id: int, turn: str, who: int) -> Form:
    box = Field("deed", "What do you do?", longest=MAX_DEED, paragraph=True)
    return Form("A deed", route("did", encounter_id, turn, who), [box])


def _about(menu: TurnMenu, target: Combatant) -> str:
    sight, fight = menu.sight, menu.sight.fight
    about = [target.health.gauge(sight.knows_numbers(target))] if target.health.is_hurt else []
    about += filter(None, [target.helpless])
    if sight.knows_numbers(target) and GAMES[fight.system].odds:
        order = Order(target.id, menu.weapon, advantage=menu.advantage)
        with suppress(Refusal):  # It may lack a figure that the odds need.
            hits, fells = glance(Attack(fight.rules, menu.actor, target, order, not menu.early))
            about.append(f"hit {percent(hits, 0)}" + ("" if fells is None else f", fell {percent(fells, 0)}"))
    return " · ".join(about)
