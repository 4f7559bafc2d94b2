"""/check and /save, for one character or a GM's whole party."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from bot.actions import secret_rolls
from bot.actions.call import Call, dice_for
from bot.actions.characters import (
    PARTY,
    Standing,
    commanded,
    led_party,
    listed_sheets,
    own_sheet,
    standing_of,
)
from bot.actions.rolling import tally
from bot.actions.secret_rolls import Sealed
from bot.store import sheets
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules import checks
from rules.dice.source import CountedDice, Dice
from rules.encounter.game import Game
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.games import GAMES
from rules.working import Step


class Asked(Struct, frozen=True):
    """The options that the two commands share."""

    bonus: int
    target: int | None
    character: str | None
    secret: bool
    faces: str | None


Attempts = Sequence[tuple[Standing, Step]]
Wording = Callable[[Attempts], str]
Rule = Callable[[Game, Combatant, Dice], Step]


def check(tx: Tx, call: Call, skill: str, asked: Asked, wording: Wording) -> Attempts | Sealed:
    standings = _standings(tx, call, asked.character)
    name = checks.skill_meant(skill, [standing.creature for standing in standings])

    def rule(game: Game, creature: Combatant, dice: Dice) -> Step:
        return checks.check(game, creature, name, asked.bonus, asked.target, dice)

    return _attempt(tx, call, standings, rule, asked, wording)


def save(tx: Tx, call: Call, against: str, asked: Asked, wording: Wording) -> Attempts | Sealed:
    def rule(game: Game, creature: Combatant, dice: Dice) -> Step:
        return game.save(creature, against, asked.bonus, asked.target, dice)

    return _attempt(tx, call, _standings(tx, call, asked.character), rule, asked, wording)


def character_names(tx: Tx, call: Call) -> list[str]:
    return [*([PARTY.title()] if led_party(tx, call) else []), *commanded(tx, call)]


def skill_names(tx: Tx, call: Call, character: str | None) -> list[str]:
    """Discord asks for the skill before the character, so with none given a GM is offered the party's too."""
    found = _sheets(tx, call, character) if character else [*_active(tx, call), *led_party(tx, call)]
    return list(checks.skill_names(sheet.creature for sheet in found).values())


def _active(tx: Tx, call: Call) -> list[Sheet]:
    return sheets.owned_by(tx, call.guild_id, call.user_id)[:1]


def _sheets(tx: Tx, call: Call, character: str | None) -> list[Sheet]:
    party = sorted(led_party(tx, call), key=lambda sheet: sheet.id)
    if character is not None:
        what = "character of yours, or in your party here,"
        return listed_sheets(character, commanded(tx, call), party, what)
    if party and not _active(tx, call):
        raise Refusal(
            f"Say whom to roll for: set character to one of your party, or to {PARTY.title()} for all."
        )
    return [own_sheet(tx, call)]


def _standings(tx: Tx, call: Call, character: str | None) -> list[Standing]:
    return [standing_of(tx, sheet) for sheet in _sheets(tx, call, character)]


def _attempt(
    tx: Tx, call: Call, standings: list[Standing], rule: Rule, asked: Asked, wording: Wording
) -> Attempts | Sealed:
    dice = CountedDice(dice_for(call, asked.faces))
    attempts = [(each, rule(GAMES[each.sheet.system], each.creature, dice)) for each in standings]
    dice.finish()
    if asked.secret:
        return secret_rolls.seal(tx, call, wording(attempts))
    tally(tx, call, dice)
    return attempts
