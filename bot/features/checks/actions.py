"""/check and /save, for characters, monsters and hirelings."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.access import controls, sight_here
from bot.features.rolling.actions import secret_rolls
from bot.features.rolling.actions.rolls import tally
from bot.features.rolling.actions.secret_rolls import Sealed
from bot.features.sheets.actions.characters import (
    PARTY,
    commanded,
    led_party,
    listed_sheets,
    own_sheet,
    playing_here,
    status_of,
)
from bot.store.sheets import Sheet
from rules import checks
from rules.dice.source import CountedDice, Dice
from rules.encounter.game import Game
from rules.encounter.naming import by_name, find_many, told_apart
from rules.encounter.state import Combatant, Fight
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.working import Step


class Asked(Struct, frozen=True):
    """The options that the two commands share."""

    bonus: int
    target: int | None
    character: str | None
    secret: bool | None
    faces: str | None


Roller = tuple[Game, Combatant]
Attempts = Sequence[tuple[Combatant, Step]]
Wording = Callable[[Attempts], str]
Rule = Callable[[Game, Combatant, Dice], Step]


def check(ctx: Context, skill: str, asked: Asked, wording: Wording) -> Attempts | Sealed:
    rollers = _rollers(ctx, asked.character)
    name = checks.skill_meant(skill, [creature for _, creature in rollers])
    if name not in checks.skill_names(creature for _, creature in rollers).values():
        asked = replace(asked, secret=secret_rolls.is_secret(asked.secret, name))

    def rule(game: Game, creature: Combatant, dice: Dice) -> Step:
        return checks.check(game, creature, name, asked.bonus, asked.target, dice)

    return _attempt(ctx, rollers, rule, asked, wording)


def save(ctx: Context, against: str, asked: Asked, wording: Wording) -> Attempts | Sealed:
    def rule(game: Game, creature: Combatant, dice: Dice) -> Step:
        return game.save(creature, against, asked.bonus, asked.target, dice)

    asked = replace(asked, secret=secret_rolls.is_secret(asked.secret, against))
    return _attempt(ctx, _rollers(ctx, asked.character), rule, asked, wording)


def character_names(ctx: Context) -> list[str]:
    fight = _sheetless(ctx)
    others = by_name(fight.combatants.values()) if fight else {}
    return [*([PARTY.title()] if led_party(ctx) else []), *commanded(ctx), *others]


def skill_names(ctx: Context, character: str | None) -> list[str]:
    """Discord asks for the skill before the character, so with none given a GM is offered the party's too."""
    found = _sheets(ctx, character) if character else [*filter(None, [playing_here(ctx)]), *led_party(ctx)]
    return list(checks.skill_names(sheet.creature for sheet in found).values())


def _sheets(ctx: Context, character: str | None) -> list[Sheet]:
    party = sorted(led_party(ctx), key=lambda sheet: sheet.id)
    if character is not None:
        what = "character of yours, or in your party here,"
        return listed_sheets(character, commanded(ctx), party, what)
    if party and not playing_here(ctx):
        raise Refusal(
            f"Say whom to roll for: set character to one of your party, or to {PARTY.title()} for all."
        )
    return [own_sheet(ctx)]


def _rollers(ctx: Context, character: str | None) -> list[Roller]:
    """A name that no sheet has may be a monster's or a hireling's."""
    try:
        found = _sheets(ctx, character)
    except Refusal:
        if character and (fight := _sheetless(ctx)):
            with suppress(Refusal):
                named = told_apart(fight.combatants)
                return [(GAMES[fight.system], named[each.id]) for each in find_many(fight, character)]
        raise
    return [(GAMES[sheet.system], status_of(ctx.tx, sheet).creature) for sheet in found]


def _sheetless(ctx: Context) -> Fight | None:
    """The channel's fight, with only the monsters and hirelings that the caller acts for."""
    if not (sight := sight_here(ctx)):
        return None
    theirs = (
        c for c in sight.fight.combatants.values() if c.character_id is None and controls(sight, ctx, c)
    )
    return replace(sight.fight, combatants={combatant.id: combatant for combatant in theirs})


def _attempt(
    ctx: Context, rollers: list[Roller], rule: Rule, asked: Asked, wording: Wording
) -> Attempts | Sealed:
    dice = CountedDice(ctx.dice_for(asked.faces))
    attempts = [(creature, rule(game, creature, dice)) for game, creature in rollers]
    dice.finish()
    if any(creature.hidden for _, creature in rollers):
        return attempts  # Shown in private: even a stub would give it away.
    if asked.secret:
        players = [(creature.character_id and creature.owner_id) or 0 for _, creature in rollers]
        return secret_rolls.seal(ctx, wording(attempts), subject_ids=players)
    tally(ctx, dice)
    return attempts
