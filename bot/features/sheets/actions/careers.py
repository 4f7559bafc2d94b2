"""/sheet roll, the form for a typed sheet, and spending what XP has earned."""

from collections.abc import Sequence

from msgspec import Struct, field

from bot.context import Context
from bot.features.channel import game_of_party, rules_here, system_here
from bot.features.party.actions.moves import change_party
from bot.features.sheets.actions import sheets as sheet_actions
from bot.features.sheets.actions.characters import commanded
from bot.store import encounters, parties, payloads, sheets
from bot.store.party_journal import ADVANCE
from bot.store.payloads import Payload
from bot.store.sheets import Sheet
from rules.dice.source import CountedDice, TypedDice
from rules.encounter.careers import Advance, Advanced, Careers, Made
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import find, name_key, tag_of, tidy_name
from rules.party.names import new_name
from rules.working import Step

_OTHER_NAMES = {
    "magic-user": "wizard",
    "magic user": "wizard",
    "mage": "wizard",
    "mu": "wizard",
    "rogue": "thief",
}


class Rolling(Payload, frozen=True):
    """A character whose calling is still to be picked."""

    kind = "character"

    id: int = field(name="id")
    user_id: int = field(name="user_id")
    system: str = field(name="system")
    name: str = field(name="name")
    scores: tuple[Step, ...] = field(name="scores")
    faces_left: str | None = field(name="faces_left")  # Of those that were typed.


class Rolled(Struct, frozen=True):
    rolling: Rolling
    made: Made
    sheet: Sheet


class Offer(Struct, frozen=True):
    sheet: Sheet
    advances: Sequence[Advance]


class Progress(Struct, frozen=True):
    sheet: Sheet
    advanced: Advanced


def system_for(ctx: Context) -> str:
    """Gives the game that a newcomer here needs: the fight's, the only party's, or else the channel's."""
    here = [] if encounters.live(ctx.tx, ctx.channel_id) else parties.here(ctx)
    return (game_of_party(ctx, here[0]) if len(here) == 1 else None) or system_here(ctx)


def careers_of(system: str) -> Careers:
    if not (careers := GAMES[system].careers):
        raise Refusal(f"I cannot make or advance a character for {GAMES[system].title}. Type its stat line.")
    return careers


def calling_names(ctx: Context, system: str | None) -> Sequence[str]:
    return careers_of(system or system_for(ctx)).callings


def roll(
    ctx: Context, name: str | None, calling: str | None, system: str | None, rolled: str | None
) -> Rolling | Rolled:
    here = system or system_for(ctx)
    games = [here] if system or not calling else [here, *(key for key, game in GAMES.items() if game.careers)]
    system = next((key for key in games if calling and _fits(calling, key)), here)
    picked = _calling(calling, system) if calling else None
    if name and any(name_key(sheet.name) == name_key(name) for sheet in sheets.owned_by(ctx)):
        raise Refusal(f"You already have a character called {tidy_name(name)}. Pick another name.")
    dice = CountedDice(ctx.dice_for(rolled))
    scores = careers_of(system).roll_scores(dice)
    left = " ".join(rolled.replace(",", " ").replace(";", " ").split()[dice.thrown :]) if rolled else None
    rolling = Rolling(ctx.id, ctx.user_id, system, tidy_name(name) if name else "", scores, left or None)
    if picked:
        return finish(ctx, rolling, picked)
    payloads.keep(ctx, rolling)
    return rolling


def pick_calling(ctx: Context, rolling_id: int, number: int) -> Rolled:
    rolling = payloads.spend(ctx, rolling_id, Rolling, "pick", "That character has been made already.")
    if rolling.user_id != ctx.user_id:
        raise Refusal("Those are another player's dice. Roll your own with /sheet roll.")
    return finish(ctx, rolling, careers_of(rolling.system).callings[number])


def finish(ctx: Context, rolling: Rolling, calling: str, becomes_active: bool = True) -> Rolled:
    dice = TypedDice(rolling.faces_left) if rolling.faces_left else ctx.dice
    made = careers_of(rolling.system).make(
        calling, [step.total for step in rolling.scores], rules_here(ctx), dice
    )
    dice.finish()
    name = rolling.name or new_name(_names_in_use(ctx), ctx.dice)
    sheet = sheet_actions.create(ctx, name, made.stats, made.skills, rolling.system, made.gear)
    if becomes_active:
        sheets.make_active(ctx.tx, sheet)
    return Rolled(rolling, made, sheet)


def offer(ctx: Context, sheet_id: int) -> Offer:
    if not (sheet := next((each for each in commanded(ctx).values() if each.id == sheet_id), None)):
        raise Refusal("Only that character's player, or its party's GM, can do that.")
    sheet_actions.out_of_fight(sheet)
    careers = careers_of(sheet.system)
    if sheet.creature.state == "dead" or not (advances := careers.advances(sheet.creature, sheet.xp)):
        raise Refusal(
            f"{sheet.name} has nothing to take now: {careers.progress(sheet.creature, sheet.xp) or 'no XP'}."
        )
    return Offer(sheet, advances)


def advance(ctx: Context, sheet_id: int, tag: int) -> Progress:
    offered = offer(ctx, sheet_id)
    if not (key := next((each.key for each in offered.advances if tag_of(each.key) == tag), None)):
        raise Refusal("That has been taken already.")
    advanced = careers_of(offered.sheet.system).advance(offered.sheet.creature, key, ctx.dice)
    gained = {sheet_id: advanced.creature}
    applied = change_party(
        ctx, None, [offered.sheet], {}, lambda party: party.creatures.combatants.update(gained), ADVANCE
    )
    return Progress(applied.sheets[sheet_id], advanced)


def _names_in_use(ctx: Context) -> list[str]:
    return [sheet.name for sheet in (*sheets.owned_by(ctx), *parties.members(ctx.tx, *parties.here(ctx)))]


def _fits(calling: str, system: str) -> list[str]:
    """Gives the callings that have each word that was typed, the first being the plainest."""
    words = _OTHER_NAMES.get(name_key(calling), name_key(calling)).split()
    return [
        each
        for each in careers_of(system).callings
        if all(any(w.startswith(word) for w in each.split()) for word in words)
    ]


def _calling(typed: str, system: str) -> str:
    callings = careers_of(system).callings
    return next(iter(_fits(typed, system)), None) or find(
        typed, dict(zip(callings, callings, strict=True)), "class"
    )
