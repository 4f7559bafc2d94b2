"""Whom a question about odds names: a combatant, a character, a bestiary entry or a stat line."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.bestiary.actions import check_other_games, find_monster, monster_names
from bot.features.channel import system_here
from bot.features.fight.actions.access import Sight, sight_here
from bot.features.sheets.actions.characters import JOINING, commanded, status_of
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules.bestiary import Monster, singular_keys
from rules.encounter.naming import by_name, groups
from rules.encounter.state import SIDES, Combatant, Fight
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import NotFound, find, name_key
from rules.stat_lines import check_no_doubt, check_nothing_lacks, game_of, is_stat_line


class Fighter(Struct, frozen=True):
    creature: Combatant  # A bestiary entry or a stat line has no health yet.
    fight: Fight | None = None  # The one that it is in.


def fighter_names(ctx: Context) -> list[str]:
    sight = sight_here(ctx)
    present = _present(ctx, sight)
    known = [
        name
        for name, found in present.items()
        if isinstance(found, Sheet) or (sight and sight.knows_numbers(found))
    ]
    taken = set(map(name_key, present))
    return known + [name for key, name in monster_names(ctx, system_here(ctx)).items() if key not in taken]


def find_fighters(ctx: Context, typed: Sequence[tuple[str, str]], system: str | None = None) -> list[Fighter]:
    """Each is a text, and what to call it if that is a stat line. Monsters take the others' game."""
    sight = sight_here(ctx)
    present = _present(ctx, sight)

    def lookup(text: str, title: str, bestiary: str) -> Fighter:
        monsters = monster_names(ctx, bestiary)
        named: dict[str, tuple[str, Combatant | Sheet | None]] = {
            key: (name, None) for key, name in monsters.items()
        }
        named |= {name_key(name): (name, found) for name, found in present.items()}
        entry = next((named[key] for key in singular_keys(text) if key in named), None)
        if entry is None and is_stat_line(text):
            check_no_doubt(text, bestiary)
            game = game_of(text, bestiary)
            return Fighter(Monster(game.key, title, game.reader.read(text), 0).creature())
        try:
            name, found = entry or find(text, {each[0]: each for each in named.values()}, "fighter", JOINING)
        except NotFound:
            check_other_games(ctx, bestiary, text)
            check_nothing_lacks(text)
            raise
        if isinstance(found, Sheet):
            return of_sheet(ctx.tx, found)
        if found and sight:
            if not sight.knows_numbers(found):
                raise Refusal(f"Only the GM knows {name}'s numbers. To try a guess, type it as a stat line.")
            return Fighter(found, sight.fight)
        return Fighter(find_monster(ctx, bestiary, name).creature())

    def all_in(bestiary: str) -> list[Fighter]:
        fighters = [lookup(text, title, bestiary) for text, title in typed]
        game = GAMES[system or fighters[0].creature.system]
        if odd := next((each.creature for each in fighters if each.creature.system != game.key), None):
            raise Refusal(
                f"{odd.name} is for {GAMES[odd.system].title}, and the other side is for {game.title}. "
                "Pick fighters from one game."
            )
        return fighters

    faults = []
    for bestiary in [system] if system else dict.fromkeys([system_here(ctx), *GAMES]):
        try:
            return all_in(bestiary)
        except Refusal as fault:
            faults.append(fault)
    raise faults[0]


def of_sheet(tx: Tx, sheet: Sheet) -> Fighter:
    standing = status_of(tx, sheet)
    return Fighter(standing.creature, standing.encounter.fight if standing.encounter else None)


def from_round_one(fighter: Fighter) -> Combatant:
    """As it stands, for a new fight in which its timed effects last as long as they have left."""
    fight, creature = fighter.fight, fighter.creature
    gone = fight.round_to_play - 1 if fight else 0
    effects = tuple(
        effect if effect.last_round is None else replace(effect, last_round=effect.last_round - gone)
        for effect in creature.in_round(gone + 1).effects
    )
    return replace(
        creature, effects=effects, initiative=None, acted_in=0, blows_used=0, opening=None, hidden=False
    )


def _present(ctx: Context, sight: Sight | None) -> dict[str, Combatant | Sheet]:
    """The combatants that the caller can see, a group's name for one of its copies, and then characters."""
    found: list[tuple[str, Combatant | Sheet]] = []
    if sight:
        found += by_name(sight.fight.combatants.values()).items()
        for group, members in groups(sight.fight).items():
            if group.partition(" (")[0] not in SIDES:
                found.append((group, min(members, key=lambda member: member.felled)))
    first: dict[str, tuple[str, Combatant | Sheet]] = {}
    for name, each in (*found, *commanded(ctx).items()):
        first.setdefault(name_key(name), (name, each))
    return dict(first.values())
