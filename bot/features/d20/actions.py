"""A player's character that enters a d20 fight with no sheet."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.access import walk_ins
from bot.features.fight.actions.moves import Played, fight_dice, make_move
from bot.store import encounters
from rules.encounter import roster
from rules.encounter.naming import split_number
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.games.d20.game import D20
from rules.games.d20.statline import READER
from rules.games.d20.stats import D20HitPoints, D20Stats
from rules.games.registry import GAMES
from rules.names import MAX_NAME_LENGTH, name_key, tidy_name
from rules.text import plain

MAX_WALK_INS = 10  # For each player.


def walk_in(
    ctx: Context, figures: Mapping[str, int | None], name: str | None, nickname: str, rolled: str | None
) -> Played:
    """Given again for the same character, it corrects the figures, and keeps the die."""
    if not (encounter := encounters.live(ctx.tx, ctx.channel_id)):
        raise Refusal(
            "There is no fight in this channel. Its GM starts one with /encounter start system: d20."
        )
    if (system := encounter.fight.system) != D20.key:
        raise Refusal(f"This fight is {GAMES[system].title}, which needs a sheet. Use /encounter join.")
    given = {field: value for field, value in figures.items() if value is not None}
    theirs = walk_ins(encounter.fight, ctx)
    called = tidy_name(name or plain(nickname)[:MAX_NAME_LENGTH] or "Player")
    if same := _called(called, theirs) or theirs[:1] * (name is None):
        move = partial(roster.edit, combatants=same, change=_correction(same[0], given, rolled))
        return make_move(ctx, encounter, move)
    if len(theirs) >= MAX_WALK_INS:
        raise Refusal(f"You have {MAX_WALK_INS} in this fight, which is the limit. The GM can add more.")
    stats, hp = READER.rewrite(replace(D20Stats(), **given)), given.get("hp", 0)
    character: Combatant = Combatant(
        encounter.next_id, called, "party", stats, D20HitPoints(hp, hp), owner_id=ctx.user_id, walked_in=True
    )
    gone = [each for each in encounters.left_by(ctx.tx, encounter.id, ctx.user_id) if each.walked_in]
    if earlier := _called(called, gone)[:1]:
        character = roster.returning(character, earlier[0], encounter.fight.round, keeps_place=True)
    move = partial(roster.enter, combatant=character)
    return make_move(ctx, encounter, move, fight_dice(encounter, ctx, rolled))


def _called(name: str, theirs: Sequence[Combatant]) -> list[Combatant]:
    """Finds the one with that name, even if the fight has numbered it to tell it from another's."""
    key = name_key(name)
    numbered = [c for c in theirs if name_key(split_number(c.name)[0]) == key]
    return [c for c in theirs if name_key(c.name) == key] or numbered * (len(numbered) == 1)


def _correction(character: Combatant, given: Mapping[str, int], rolled: str | None) -> roster.Edit:
    old = character.stats
    if rolled or not isinstance(old, D20Stats) or (new := replace(old, **given)) == old:
        raise Refusal(
            f"{character.name} is in this fight already, and only the GM can change their roll. "
            "To bring another, give a name."
        )
    gain = new.initiative - old.initiative
    place = character.initiative + gain if gain and character.initiative is not None else None
    # A new maximum keeps the harm taken, so one that was mistyped too low should never have felled them.
    rises = character.state == "down" and old.hp and (new.hp or 0) > old.hp
    return roster.Edit(stats=READER.rewrite(new), initiative=place, state="standing" if rises else None)
