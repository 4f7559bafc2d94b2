"""/check and /save, for characters, monsters and hirelings."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from msgspec import Struct, field
from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import system_here
from bot.features.fight.actions.access import controls, sight_here, walk_ins
from bot.features.rolling.actions import secret_rolls
from bot.features.rolling.actions.rolls import tally
from bot.features.rolling.actions.secret_rolls import Sealed
from bot.features.sheets.actions.characters import (
    PARTY,
    commanded,
    find_members,
    led_members,
    listed_sheets,
    own_sheet,
    playing_here,
    status_of,
)
from bot.features.sheets.actions.characters import by_name as sheets_by_name
from bot.store import encounters, payloads, sheets
from bot.store.payloads import Payload
from bot.store.sheets import Sheet
from rules import checks
from rules.dice.source import CountedDice, Dice, RandomDice
from rules.encounter.game import Game
from rules.encounter.naming import by_name, find_many, told_apart
from rules.encounter.state import Combatant, Fight
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import name_key
from rules.working import Step, with_advantage


class Asked(Struct, frozen=True):
    """The options that the two commands share."""

    bonus: int
    target: int | None
    character: str | None
    secret: bool | None
    faces: str | None
    advantage: tuple[bool, bool] = (False, False)  # And disadvantage.


Roller = tuple[Game, Combatant]
Attempts = Sequence[tuple[Combatant, Step]]
Wording = Callable[[Attempts], str]
Rule = Callable[[Game, Combatant, Dice], Step]


def check(ctx: Context, skill: str, asked: Asked, wording: Wording) -> Attempts | Sealed:
    rollers = _rollers(ctx, asked.character)
    name = checks.skill_meant(skill, creatures := [creature for _, creature in rollers])
    asked = replace(asked, secret=_is_secret(asked, name, creatures))

    def rule(game: Game, creature: Combatant, dice: Dice) -> Step:
        return checks.check(game, creature, name, asked.bonus, asked.target, dice)

    return _attempt(ctx, rollers, rule, asked, wording)


def save(ctx: Context, against: str, asked: Asked, wording: Wording) -> Attempts | Sealed:
    def rule(game: Game, creature: Combatant, dice: Dice) -> Step:
        return game.save(creature, against, asked.bonus, asked.target, dice)

    asked = replace(asked, secret=_is_secret(asked, against))
    return _attempt(ctx, _rollers(ctx, asked.character), rule, asked, wording)


def _is_secret(asked: Asked, what: str, skilled: Sequence[Combatant] = ()) -> bool:
    """A skill that a sheet lists, such as Secret Doors, is only a name."""
    is_listed = what in checks.skill_names(skilled).values()
    return secret_rolls.is_secret(asked.secret, "" if is_listed else what)


class Call(Payload, frozen=True):
    """A check or a save that the GM has asked of the party."""

    kind = "call"

    id: int = field(name="id")
    is_a_save: bool = field(name="is_a_save")
    what: str = field(name="what")
    bonus: int = field(name="bonus")
    target: int | None = field(name="target")
    secret: bool = field(name="secret")
    character_ids: tuple[int, ...] = field(name="character_ids")
    gm_id: int = field(name="gm_id")
    encounter_id: int = field(default=0, name="encounter_id")
    walk_in_ids: tuple[int, ...] = field(default=(), name="walk_in_ids")  # Their ids in that fight.

    def roll(self, game: Game, creature: Combatant, dice: Dice) -> Step:
        if self.is_a_save:
            return game.save(creature, self.what, self.bonus, self.target, dice)
        return checks.check(game, creature, self.what, self.bonus, self.target, dice)


def call(ctx: Context, is_a_save: bool, what: str, asked: Asked) -> tuple[Call, list[Combatant]]:
    if asked.faces or any(asked.advantage):
        raise Refusal("Those who are asked roll one die for themselves. Leave out rolled and advantage.")
    party, walked_in = led_members(ctx), _led_walk_ins(ctx)
    if not (party or walked_in):
        raise Refusal("Only a party's GM can ask it for a roll. /party show founds one.")
    members: dict[str, Sheet | Combatant] = {**by_name(walked_in), **sheets_by_name(party)}
    singly = {name: [each] for name, each in members.items()}
    groups = {PARTY: [*members.values()]}
    found = find_members(asked.character or PARTY, singly, groups, "character in your party here")
    living = {
        (isinstance(each, Sheet), each.id): creature
        for entry in found
        for each in entry
        if (creature := status_of(ctx.tx, each).creature if isinstance(each, Sheet) else each).state != "dead"
    }
    if not living:
        raise Refusal("None of those is alive.")
    if not is_a_save:  # Settled now, since each player's sheet alone might not say what was meant.
        what = checks.skill_meant(what, [*living.values()])
    is_secret = _is_secret(asked, what, [] if is_a_save else [*living.values()])
    encounter = encounters.live(ctx.tx, ctx.channel_id)
    made = Call(
        ctx.id,
        is_a_save,
        what,
        asked.bonus,
        asked.target,
        is_secret,
        tuple(id_ for has_sheet, id_ in living if has_sheet),
        ctx.user_id,
        encounter.id if encounter else 0,
        tuple(id_ for has_sheet, id_ in living if not has_sheet),
    )
    # A trial with dice of its own, so that what cannot be rolled is refused now.
    trial = RandomDice(Random(0).randbytes)
    for creature in living.values():
        made.roll(GAMES[creature.system], creature, trial)
    payloads.keep(ctx, made)
    return made, [*living.values()]


def answer(ctx: Context, call_id: int, for_the_rest: bool, wording: Wording) -> Attempts | Sealed:
    """Rolls for the caller's own who have yet to, or for all who have."""
    made = payloads.read(ctx, call_id, Call)
    if for_the_rest and ctx.user_id != made.gm_id:
        raise Refusal("Only the GM who asked can roll for others.")
    found = {
        key: creature
        for key, creature in _called_on(ctx, made).items()
        if for_the_rest or (creature.owner_id or made.gm_id) == ctx.user_id
    }
    if not (due := payloads.spend_each(ctx, call_id, Call, [*found])):
        raise Refusal("That has been rolled already." if found else "None of those who were asked is yours.")
    rollers = [(GAMES[found[key].system], found[key]) for key in due]
    return _attempt(ctx, rollers, made.roll, Asked(0, None, None, made.secret, None), wording)


def _called_on(ctx: Context, made: Call) -> dict[str, Combatant]:
    """Gives those of them that are still there, each by a key of its own."""
    found = sheets.by_ids(ctx.tx, made.character_ids)
    called = {str(id_): status_of(ctx.tx, found[id_]).creature for id_ in sorted(found)}
    encounter = encounters.newest(ctx.tx, ctx.channel_id) if made.walk_in_ids else None
    there = encounter.fight.combatants if encounter and encounter.id == made.encounter_id else {}
    return called | {f"fight {id_}": there[id_] for id_ in made.walk_in_ids if id_ in there}


def _led_walk_ins(ctx: Context) -> list[Combatant]:
    """Gives the characters with no sheet in the fight that the caller runs here."""
    sight = sight_here(ctx)
    return [c for c in sight.fight.combatants.values() if c.walked_in] if sight and sight.is_gm else []


def _as_rollers(ctx: Context, found: Sequence[Sheet]) -> list[Roller]:
    return [(GAMES[sheet.system], status_of(ctx.tx, sheet).creature) for sheet in found]


def character_names(ctx: Context) -> list[str]:
    fight = _sheetless(ctx)
    others = by_name(fight.combatants.values()) if fight else {}
    return [*([PARTY.title()] if led_members(ctx) else []), *commanded(ctx), *others]


def save_names(ctx: Context) -> list[str]:
    """Those of the channel's game come first."""
    games = (GAMES[system_here(ctx)], *GAMES.values())
    return list({kind.lower(): kind for game in games for kind in game.saves}.values())


def skill_names(ctx: Context, character: str | None) -> list[str]:
    """Discord asks for the skill before the character, so with none given a GM is offered the party's too."""
    found = _sheets(ctx, character) if character else [*filter(None, [playing_here(ctx)]), *led_members(ctx)]
    return list(checks.skill_names(sheet.creature for sheet in found).values())


def _sheets(ctx: Context, character: str | None) -> list[Sheet]:
    party = sorted(led_members(ctx), key=lambda sheet: sheet.id)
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
    if character is None and (sight := sight_here(ctx)) and (theirs := walk_ins(sight.fight, ctx)):
        return [(GAMES[sight.fight.system], theirs[0])]
    try:
        found = _sheets(ctx, character)
    except Refusal:
        if character and (fight := _sheetless(ctx)):
            with suppress(Refusal):
                named = told_apart(fight.combatants)
                return [(GAMES[fight.system], named[each.id]) for each in find_many(fight, character)]
        raise
    walked_in = _led_walk_ins(ctx) if name_key(character or "") == PARTY else []
    return [*_as_rollers(ctx, found), *((GAMES[each.system], each) for each in walked_in)]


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
    attempts = [
        (creature, with_advantage(game.advantage(*asked.advantage), partial(rule, game, creature, dice)))
        for game, creature in rollers
    ]
    dice.finish()
    if any(creature.hidden for _, creature in rollers):
        return attempts  # Shown in private: even a stub would give it away.
    if asked.secret:
        players = [
            ((creature.character_id or creature.walked_in) and creature.owner_id) or 0
            for _, creature in rollers
        ]
        return secret_rolls.seal(ctx, wording(attempts), subject_ids=players)
    tally(ctx, dice)
    return attempts
