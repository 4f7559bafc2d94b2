"""A character as it is typed or filed, and the checks that make it fit for play."""

from collections import Counter
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, field, to_builtins
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.game import Game
from rules.encounter.state import Combatant, Effect, State
from rules.encounter.stats import Health, UnreadStats
from rules.errors import Refusal, quoted
from rules.games.registry import GAMES
from rules.names import name_key, tidy_name
from rules.party.gear import check_list
from rules.powers.power import POTION
from rules.skills import read_skills, write_skills
from rules.stat_lines import game_of, take_xp

MAX_CHARACTERS = 50
MAX_XP = 10**15
MAX_HARM = 1_000_000
MAX_SPENT = 10_000
MAX_FILED_EFFECTS = 30


class FiledEffect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str = field(name="name")
    attack: Annotated[int, Meta(ge=-99, le=99)] = field(default=0, name="attack")
    defence: Annotated[int, Meta(ge=-99, le=99)] = field(default=0, name="defence")
    turns: Annotated[int, Meta(ge=1, le=10**7)] | None = field(default=None, name="turns")


class Character(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An entry in a file. What is left as None is fresh on a new sheet, and stays as it was on an old one."""

    name: str = field(name="name")
    stats: str = field(name="stats")
    system: str = field(default="", name="system")
    skills: str | None = field(default=None, name="skills")
    xp: int | None = field(default=None, name="xp")
    load: str | None = field(default=None, name="load")
    load_strength: int | None = field(default=None, name="load_strength")
    weapon: int | None = field(default=None, name="weapon")
    state: State = field(default="standing", name="state")
    health: dict[str, Any] | None = field(default=None, name="health")
    typed: str = field(default="", name="typed")  # The stat line in its author's words.
    points_spent: Annotated[int, Meta(ge=0, le=MAX_XP)] | None = field(default=None, name="points_spent")
    # These two go with `health`.
    spent: Annotated[tuple[str, ...], Meta(max_length=MAX_SPENT)] = field(default=(), name="spent")
    effects: Annotated[tuple[FiledEffect, ...], Meta(max_length=MAX_FILED_EFFECTS)] = field(
        default=(), name="effects"
    )


def tidy_character(typed: Character) -> Character:
    game = game_of(typed.stats, typed.system.lower())
    skills = None if typed.skills is None else write_skills(read_skills(typed.skills))
    line, xp = take_xp(typed.stats, typed.xp)
    name, stats = tidy_name(typed.name), game.reader.read(line)
    if stats.marks:  # A monster is saved and marked. A player can say what they meant.
        raise Refusal(stats.marks[0])
    character = replace(typed, name=name, stats=stats.whole_line, system=game.key, skills=skills, xp=xp)
    if not 0 <= (xp or 0) <= MAX_XP:
        raise Refusal(f"XP can be from 0 to {MAX_XP:,}.")
    if not 0 <= (typed.weapon or 0) < len(stats.choices):
        raise Refusal("The stat line has no weapon of that number. Set weapon to 0 for the first.")
    if typed.load:
        if game.weigh:
            game.weigh(stats, typed.load, typed.load_strength)
        elif typed.load_strength is not None:
            raise Refusal(f"{game.title} has no load in stone, so load_strength has no meaning. Take it out.")
        else:
            check_list(typed.load)
    elif typed.load_strength is not None:
        raise Refusal("There is a load_strength but no load. Give both, or neither.")
    if typed.health is not None:
        health = _read_health(game, typed.health)
        game.check_health(Combatant(0, name, "party", stats, health, state=typed.state))
        effects = {name_key(e.name): replace(e, name=tidy_name(e.name)) for e in typed.effects}
        character = replace(character, health=filed_health(health), effects=tuple(effects.values()))
        character = replace(character, spent=tuple(map(tidy_name, typed.spent)))
    elif typed.spent or typed.effects:
        raise Refusal("A character with spent uses or effects needs its health too.")
    elif typed.state != "standing":
        raise Refusal(f"A character who is {typed.state} needs its health too.")
    return replace(character, typed=line.strip())


def creature_of(character: Character, before: Combatant | None, dice: Dice) -> Combatant:
    """`before` is the same character, for the same game, as its sheet has it now."""
    game = GAMES[character.system]
    stats = game.reader.read(character.typed or character.stats)
    stats = stats if character.typed else replace(stats, typed="")
    if before is None:
        fresh = game.fresh_health(stats, dice)
        creature = game.amend(Combatant(0, character.name, "party", stats, fresh), None, None, None)
    else:
        if not stats.typed and stats.whole_line == before.stats.whole_line:
            stats = replace(stats, typed=before.stats.typed)
        alike = not isinstance(before.stats, UnreadStats) and stats.choices == before.stats.choices
        creature = replace(game.restat(before, stats), name=character.name, weapon=before.weapon * alike)
    if character.skills is not None:
        creature = replace(creature, skills=read_skills(character.skills))
    if character.points_spent is not None:
        creature = replace(creature, points_spent=character.points_spent)
    if character.weapon is not None:
        creature = replace(creature, weapon=character.weapon)
    if character.health is not None:
        creature = replace(creature, health=_read_health(game, character.health), state=character.state)
        effects = tuple(Effect(e.name, e.attack, e.defence, None, e.turns, True) for e in character.effects)
        creature = replace(creature, spent=character.spent, effects=effects)
    # A potion that has been drunk and then struck off must not count against the next one.
    gone = Counter(n for n in creature.spent if n.startswith(POTION)) - Counter(stats.specials.potions)
    if gone:
        creature = replace(creature, spent=tuple((Counter(creature.spent) - gone).elements()))
    return replace(creature, stats=game.reader.with_rolls(stats, creature.health))


def filed_health(health: Health) -> dict[str, Any]:
    """Gives it as a file has it, where what is left out is 0."""
    return {name: value for name, value in to_builtins(health).items() if value and name != "game"}


def _read_health(game: Game, filed: dict[str, Any]) -> Health:
    for name, value in filed.items():
        if all(name not in other.health.__struct_encode_fields__ for other in GAMES.values()):
            raise Refusal(f"Health has no field called {quoted(name)}.")
        if value and name not in game.health.__struct_encode_fields__:
            raise Refusal(f"In health, {name} has no meaning in {game.title}. Take it out.")
    health = convert(filed, game.health, strict=False)
    for name, value in filed_health(health).items():
        if not 0 <= value <= MAX_HARM:
            raise Refusal(f"In health, {name} can be from 0 to {MAX_HARM:,}.")
    return health
