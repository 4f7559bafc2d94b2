"""The private menu and the form behind Damage and Heal."""

from bot.features.fight.actions.by_hand import Dealing
from bot.transport.reply import (
    OPTIONS_IN_A_MENU,
    Field,
    Form,
    Menu,
    Option,
    Reply,
    Row,
    buttons_or_menus,
    route,
)
from bot.transport.text import bold

MOST_AT_ONCE = 10  # Their numbers must fit in the form's route.


def ask_whom(dealing: Dealing) -> Reply:
    """One target is a tap, and several are picked from a list."""
    encounter, knows = dealing.encounter, dealing.sight.knows_numbers
    options = [
        Option(
            each.name, str(encounter.number_of(each)), each.health.gauge(knows(each)) * each.health.is_hurt
        )
        for each in dealing.targets
    ]
    action = _route("deal_to", dealing)
    several: list[Row] = [Menu("Or several", route(action, "all"), options[:OPTIONS_IN_A_MENU], MOST_AT_ONCE)]
    rows = [*buttons_or_menus(action, options, 1), *several * bool(options[1:])]
    return Reply(f"Whom does {bold(dealing.actor.name)} {dealing.deal}?", private=True, rows=rows)


def ask_how_much(dealing: Dealing) -> Form:
    picks = ",".join(str(dealing.encounter.number_of(each)) for each in dealing.targets)
    label = "Damage" if dealing.deal == "damage" else "Hit points healed"
    fields = [Field("amount", label, longest=200, example="7, or dice such as 1d8+3")]
    if dealing.deal == "damage":
        fields.append(Field("save", "A save for half", longest=60, required=False, example="Dex 15"))
    names = ", ".join(each.name for each in dealing.targets)
    return Form(f"{dealing.deal.title()} {names}", route(_route("dealt", dealing), picks), fields)


def _route(name: str, dealing: Dealing) -> str:
    encounter = dealing.encounter
    return route(name, encounter.id, encounter.fight.turn, dealing.deal, encounter.number_of(dealing.actor))
