"""A character as it is typed or filed, and the checks that make it fit for play."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.dice.source import Dice
from rules.encounter.game import Game
from rules.encounter.state import Combatant, Health, State
from rules.errors import Refusal
from rules.games.classic import statline
from rules.games.classic.game import Classic
from rules.games.classic.load import Load, weigh
from rules.games.explore.combat import INCAPACITATED
from rules.games.registry import game_of, take_xp
from rules.names import tidy_name
from rules.skills import tidy_skills

MAX_CHARACTERS = 50
MAX_XP = 10**15
MAX_HARM = 1_000_000
CARRIES_STONE = Classic.key
NO_LOAD = "Load in stone belongs to classic D&D, and this character is for another game."

_WOUND_FIELDS = {"wounds", "patched", "incap", "wounds_tried", "incap_tried", "untended"}


class Character(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is left as None is fresh on a new sheet, and stays as it was on an old one."""

    name: str
    stats: str
    system: str = ""
    skills: str | None = None
    xp: int | None = None
    load: str | None = None
    load_strength: int | None = None
    weapon: int | None = None
    state: State = "standing"
    health: Health | None = None
    typed: str = ""  # The stat line in its author's words.


def tidy_character(typed: Character) -> Character:
    game = game_of(typed.stats)
    skills = None if typed.skills is None else tidy_skills(typed.skills)
    line, xp = take_xp(typed.stats, typed.xp)
    name, stats = tidy_name(typed.name), game.tidy_stats(line)
    character = replace(
        typed, name=name, stats=stats, system=game.key, skills=skills, xp=xp, typed=line.strip()
    )
    if not 0 <= (xp or 0) <= MAX_XP:
        raise Refusal(f"XP can be from 0 to {MAX_XP:,}.")
    if not 0 <= (typed.weapon or 0) < len(game.arms(stats)):
        raise Refusal("The stat line has no weapon of that number. Set weapon to 0 for the first.")
    if typed.load:
        if game.key != CARRIES_STONE:
            raise Refusal(NO_LOAD)
        load_of(stats, typed.load, typed.load_strength)
    elif typed.load_strength is not None:
        raise Refusal("There is a load_strength but no load. Give both, or neither.")
    if typed.health is not None:
        _check_health(game, Combatant(0, name, "party", stats, state=typed.state, health=typed.health))
    elif typed.state != "standing":
        raise Refusal(f"A character who is {typed.state} needs its health too.")
    return character


def creature_of(character: Character, before: Combatant | None, dice: Dice) -> Combatant:
    """`before` is the same character, for the same game, as its sheet has it now."""
    game, stats = game_of(character.stats), character.stats
    if before is None:
        creature = Combatant(0, character.name, "party", stats, health=game.fresh_health(stats, dice))
        creature = game.amend(creature, None, None, None)
    else:
        weapon = before.weapon if game.arms(stats) == game.arms(before.stats) else 0
        creature = replace(game.restat(before, stats), name=character.name, weapon=weapon)
    if character.skills is not None:
        creature = replace(creature, skills=character.skills)
    if character.weapon is not None:
        creature = replace(creature, weapon=character.weapon)
    if character.health is not None:
        creature = replace(creature, health=character.health, state=character.state)
    return replace(creature, stats=game.with_rolls(stats, creature.health))


def strength_of(stats: str) -> int | None:
    return statline.read_stats(stats).ability("strength")


def load_of(stats: str, items: str, strength: int | None) -> Load:
    return weigh(items, strength_of(stats) if strength is None else strength)


def _check_health(game: Game, creature: Combatant) -> None:
    health = creature.health
    counts_wounds = "wounds" in game.export_health(health, exact=True)
    for field, value in asdict(health).items():
        if not 0 <= value <= MAX_HARM:
            raise Refusal(f"In health, {field} can be from 0 to {MAX_HARM:,}.")
        if value and (field in _WOUND_FIELDS) != counts_wounds:
            raise Refusal(f"In health, {field} has no meaning in {game.title}. Take it out.")
    for part, value, whole, most in (
        ("incap", health.incap, str(INCAPACITATED), INCAPACITATED),
        ("incap_tried", health.incap_tried, "incap", health.incap),
        ("wounds_tried", health.wounds_tried, "wounds", health.wounds),
        ("hp", health.hp, "max_hp", health.max_hp),
        ("hp plus exposure", health.hp + health.exposure, "max_hp", health.max_hp),
    ):
        if value > most:
            raise Refusal(f"In health, {part} cannot be more than {whole}.")
    if game.amend(creature, creature.state, None, None).health.incap != health.incap:
        raise Refusal(f"A character with incap {health.incap} cannot be {creature.state}. Change one.")
    # The example line has no hit points, so a change from it applies any that this line gives.
    most_hp = game.restat(replace(creature, stats=game.example), creature.stats).health.max_hp
    if most_hp != health.max_hp:
        raise Refusal(f"The stat line has hp {most_hp}, but max_hp is {health.max_hp}. Make them agree.")
