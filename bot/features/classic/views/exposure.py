"""The reply to /hazard exposure."""

from bot.features.classic.actions.exposure import FatalExposure
from bot.features.party.actions.moves import Applied
from bot.features.party.views import show_hazard
from bot.transport.reply import Button, Reply, route
from bot.transport.text import MARKDOWN, bold
from rules.games.classic.hazards import UNITS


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
