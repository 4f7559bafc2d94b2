"""The private menus behind Cast and More, and the reply to a power that has been used."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.features.fight.views.buttons import deal_buttons
from bot.features.party.views.moves import show_effect
from bot.features.powers.actions.casting import EVERYONE, GROUP, Cast, PowerMenu, TargetMenu
from bot.features.powers.actions.scenes import InFight
from bot.transport.reply import (
    OPTIONS_IN_A_MENU,
    Button,
    Menu,
    Option,
    Reply,
    Row,
    buttons_or_menus,
    closing_menu,
    in_lots,
    route,
)
from bot.transport.text import bold, escape, shortened
from rules.encounter.naming import split_number
from rules.encounter.repertoire import Known
from rules.encounter.state import Combatant
from rules.games.registry import GAMES
from rules.names import tag_of

MAX_GROUP_BUTTONS = 3
MAX_POWERS_OFFERED = 50


def power_menu(menu: PowerMenu, rewrites: bool = False) -> Reply:
    scene, user = menu.scene, menu.user
    stamp, number = scene.stamp, scene.number_of(user)
    rows: list[Row] = []
    if menu.more:
        weapons = [
            Option(choice.name or "Attack", f"{number}.{index}")
            for index, choice in enumerate(user.stats.choices)
            if user.stats.can_attack
        ]
        if len(weapons) > 4:
            rows.append(Menu("Attack with", route("swap", *stamp), weapons))
        elif weapons:
            rows.append(
                [Button(shortened(o.label, 24), route("swap", *stamp, o.value), "danger") for o in weapons]
            )
        is_solo = isinstance(scene, InFight) and scene.sight.fight.is_solo  # No one could rule on a deed.
        others = ("Flee",) if is_solo else ("Flee", "Deed")
        deals = deal_buttons(*stamp) if GAMES[user.system].players_deal_harm and user.stats.can_attack else []
        rows.append([*deals, *(Button(each, route(each.lower(), *stamp, number)) for each in others)])
    if menu.others:
        users = [Option(other.name, str(scene.number_of(other))) for other in menu.others[:OPTIONS_IN_A_MENU]]
        rows.append(Menu("Someone else", route("cast_as", *stamp, int(menu.more), 1), users))
    powers = [Option(each.power.name, str(tag_of(each.name)), _left(each)) for each in menu.known]
    action = route("power", *stamp, number, len(user.spent))
    room = MAX_POWERS_OFFERED if menu.more else 2 * MAX_POWERS_OFFERED
    first = buttons_or_menus(action, powers[:room], len(rows)) if powers else []
    asks = f"What does {bold(user.name)} {'do' if menu.more else 'cast'}?"
    if menu.more and user.stats.prose:
        asks = f"-# {escape(user.stats.prose)}\n{asks}"
    return Reply(asks, private=True, rows=[*first, *rows], rewrites=rewrites)


def show_cast(result: Cast) -> Reply:
    return _target_menu(result) if isinstance(result, TargetMenu) else show_effect(result)


def show_pick(result: Cast) -> Reply:
    reply = show_cast(result)
    return replace(reply, rewrites=True) if isinstance(result, TargetMenu) else closing_menu(reply)


def _left(known: Known) -> str:
    return "" if known.uses in (None, 1) else f"{known.left} left"


def _target_menu(menu: TargetMenu) -> Reply:
    """One target is one tap. So are all of them, or a group; any others are picked from a list."""
    scene, user = menu.scene, menu.user
    action = route("aim", *scene.stamp, scene.number_of(user), len(user.spent), tag_of(menu.known.name))
    options = [
        Option(target.name, str(scene.number_of(target)), _about(menu, target)) for target in menu.targets
    ]
    asks = f"{bold(user.name)}: {bold(menu.known.power.name)}. On whom?"
    if menu.most == 1 or len(options) == 1:
        return Reply(asks, private=True, rows=buttons_or_menus(action, options))
    rows: list[Row] = [
        Menu(f"Pick up to {min(menu.most, len(lot))}", route(action, index), lot, menu.most)
        for index, lot in enumerate(in_lots(options, OPTIONS_IN_A_MENU))
    ]
    if menu.most >= len(options):
        rows.insert(0, _whole_lots(action, menu.targets, options))
    return Reply(asks, private=True, rows=rows)


def _whole_lots(action: str, targets: Sequence[Combatant], options: Sequence[Option]) -> list[Button]:
    groups = [split_number(target.name)[0] for target in targets]
    buttons = [Button(f"All {len(targets)}", route(action, "", EVERYONE), "primary")]
    for group, count in Counter(groups).most_common(MAX_GROUP_BUTTONS) if len(set(groups)) > 1 else ():
        label = shortened(group, 24) + f" ×{count}" * (count > 1)
        buttons.append(Button(label, route(action, "", GROUP + options[groups.index(group)].value)))
    return buttons


def _about(menu: TargetMenu, target: Combatant) -> str:
    exact = not isinstance(menu.scene, InFight) or menu.scene.sight.knows_numbers(target)
    gauge = target.health.gauge(exact) if target.health.is_hurt else ""
    return " · ".join(filter(None, ("down" * target.felled, gauge, target.helpless)))
