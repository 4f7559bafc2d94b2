"""The GM's choice of foes for a delve's fight."""

from msgspec.structs import replace

from bot.features.delve.actions import FightMenu
from bot.features.fight.actions.moves import Played
from bot.features.fight.views.moves import show_with_remarks
from bot.features.party.actions.moves import Applied
from bot.features.party.views.cards import for_the_gm, show_card
from bot.features.solo.actions.gathering import Abandoned
from bot.features.solo.actions.steps import Scene, Stale
from bot.features.solo.views import show_scene
from bot.store.encounters import Encounter
from bot.transport.reply import (
    OPTIONS_IN_A_MENU,
    Button,
    Field,
    Form,
    Menu,
    Option,
    Reply,
    Row,
    in_lots,
    route,
)
from rules.names import tag_of

MAX_MENUS = 4


def show_fight(result: Played | FightMenu) -> Reply:
    if isinstance(result, Played):
        return show_with_remarks(result)
    stamp = (result.tap.party_id, result.tap.step)
    rows: list[Row] = [
        [Button(label, route("delve", *stamp, label), "primary") for label in ("Name them", "Roll some")]
    ]
    lots = in_lots([Option(name, str(tag_of(name))) for name in result.lineups], OPTIONS_IN_A_MENU)
    rows += [
        Menu("A prepared line-up", route("delve_lineup", *stamp, n), lot)
        for n, lot in enumerate(lots[:MAX_MENUS])
    ]
    return Reply("⚔️ Whom does the party meet?", private=True, rows=rows)


def foes_form(menu: FightMenu) -> Form:
    box = Field(
        "monsters",
        "Monsters",
        about="From your bestiary, with commas between",
        example="2d4 skeletons, ghoul",
    )
    return Form("A fight", route("delve_foes", menu.tap.party_id, menu.tap.step), [box])


def show_either(delve: Applied | Scene | Stale | Encounter | Abandoned) -> Reply:
    """Shows a GM's delve, or a solo one."""
    return show_card(delve) if isinstance(delve, Applied) else show_scene(delve)


def show_room(dealt: Applied) -> Reply:
    return for_the_gm(dealt) or Reply("It is empty.", private=True)


def show_foes(rolled: Applied) -> Reply:
    return replace(for_the_gm(rolled) or Reply("No one comes.", private=True), rewrites=True)
