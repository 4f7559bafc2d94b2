"""Where a power is used: in this channel's fight, or else among the party's sheets."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from bot.context import STALE, Context
from bot.features.fight.actions.access import Sight, controls, live_encounter, sight_here, sight_of
from bot.features.fight.actions.turns import NOT_THEIRS, Pick, own_combatant, picked, possible_actors
from bot.features.party.actions.targets import Reach, Target, reach_of
from bot.features.powers.actions.book import book_of_fight, book_of_sheet
from bot.features.sheets.actions.characters import JOINING, NO_CHARACTER, PARTY, find_members
from bot.store.encounters import Encounter
from rules.encounter.naming import by_name, find_many, groups
from rules.encounter.repertoire import Book, Known, repertoire
from rules.encounter.state import Combatant, Fight
from rules.errors import Refusal
from rules.names import NotFound, find, name_key

Spares = Callable[[Combatant], bool]


class InFight(Struct, frozen=True):
    encounter: Encounter
    sight: Sight
    book: Book

    @property
    def stamp(self) -> tuple[int, str]:
        return self.encounter.id, self.sight.fight.turn

    def around(self, user: Combatant) -> Fight:
        return self.sight.fight

    def known(self, ctx: Context, user: Combatant) -> list[Known]:
        return repertoire(user, self.book)

    def number_of(self, combatant: Combatant) -> int:
        return self.encounter.number_of(combatant)

    def numbered(self, number: int) -> Combatant:
        return picked(self.encounter, self.sight, number, ())

    def user(self, ctx: Context, pick: Pick) -> Combatant:
        return own_combatant(self.encounter, self.sight, ctx, pick)

    def users(self, ctx: Context) -> dict[str, Combatant]:
        """Gives all that the caller acts for, with those who are up first."""
        theirs = by_name(c for c in self.sight.fight.combatants.values() if controls(self.sight, ctx, c))
        return dict(sorted(theirs.items(), key=lambda item: not self.sight.fight.is_up(item[1])))

    def ready(self, ctx: Context) -> list[Combatant]:
        """Gives those that the caller could act for now, or else says why there are none."""
        return possible_actors(ctx, self.sight, may_queue=False)

    def names(self, user: Combatant) -> list[str]:
        return list(
            dict.fromkeys([*groups(self.sight.fight), *by_name(self.sight.fight.combatants.values())])
        )

    def find(self, user: Combatant, typed: str, spares: Spares | None) -> list[Combatant]:
        return find_many(self.sight.fight, typed, spares)


class BetweenFights(Struct, frozen=True):
    """Its creatures' ids are their sheets'."""

    reach: Reach
    members: Mapping[str, Target]
    stamp: tuple[int, str] = (0, "")
    books: dict[object, Book] = {}  # Those that have been looked up, by parties and game.

    def target(self, creature: Combatant) -> Target:
        return next(each for each in self.members.values() if each.creature.id == creature.id)

    def around(self, user: Combatant) -> Fight:
        beside = {each.creature.id: each.creature for each in self._beside(user).values()}
        return Fight("", user.system, (), self.reach.rules, combatants=beside)

    def known(self, ctx: Context, user: Combatant) -> list[Known]:
        target = self.target(user)
        key = (target.parties, user.system)
        if key not in self.books and target.sheet:
            self.books[key] = book_of_sheet(ctx, target.sheet)
        return repertoire(user, self.books[key])

    def number_of(self, creature: Combatant) -> int:
        return creature.id

    def numbered(self, number: int) -> Combatant:
        if not (found := [each.creature for each in self.members.values() if each.creature.id == number]):
            raise Refusal(f"That character is in a fight, or is out of your reach here. {STALE}")
        return found[0]

    def user(self, ctx: Context, pick: Pick) -> Combatant:
        if isinstance(pick, str):
            target = find(pick, self.reach.targets, "one of yours, or of your party here,", JOINING)
            if target.in_fight or target.fights_elsewhere:
                raise Refusal(f"{target.name} is in a fight. Cast there, in turn.")
            pick = target.creature.id
        if not (target := self.target(self.numbered(pick))).commanded:
            raise Refusal(NOT_THEIRS.format(target.name))
        return target.creature

    def users(self, ctx: Context) -> dict[str, Combatant]:
        """Gives all that the caller acts for, with the one that they play here first."""
        theirs = sorted(
            self.members.items(), key=lambda item: (item[1] is not self.reach.active, not item[1].led)
        )
        return {name: each.creature for name, each in theirs if each.commanded}

    def ready(self, ctx: Context) -> list[Combatant]:
        if not (users := self.users(ctx)):
            elsewhere = any(each.own for each in self.reach.targets.values())
            raise Refusal("Your character is in a fight. Cast there, in turn." if elsewhere else NO_CHARACTER)
        return list(users.values())

    def names(self, user: Combatant) -> list[str]:
        return [PARTY, *self._beside(user)]

    def find(self, user: Combatant, typed: str, spares: Spares | None) -> list[Combatant]:
        named = {name: [each.creature] for name, each in self._beside(user).items()}
        party = [creature for (creature,) in named.values() if not (spares and spares(creature))]
        found = find_members(typed, named, {PARTY: party}, f"one beside {user.name}")
        return list({creature.id: creature for entry in found for creature in entry}.values())

    def _beside(self, user: Combatant) -> dict[str, Target]:
        """Those of its party. In no party, its player's other characters that are in none."""
        own = self.target(user)
        return {
            name: each
            for name, each in self.members.items()
            if each.parties & own.parties or not (each.parties or own.parties)
        }


Scene = InFight | BetweenFights


def scene_of(ctx: Context, user: Pick | None = None) -> Scene:
    """A button says which it is for. A command means the fight, for those who have a part in it."""
    if ctx.stamp:
        return _in_fight(ctx)
    if isinstance(user, int) or not (sight := sight_here(ctx)):
        return between_fights(ctx)
    if not any(controls(sight, ctx, combatant) for combatant in sight.fight.combatants.values()):
        return between_fights(ctx)
    scene = _in_fight(ctx)
    try:
        if user:
            scene.user(ctx, user)
    except NotFound:
        if name_key(user or "") in map(name_key, (outside := between_fights(ctx)).members):
            return outside
        raise
    return scene


def between_fights(ctx: Context) -> BetweenFights:
    reach = reach_of(ctx)
    return BetweenFights(
        reach, {n: t for n, t in reach.targets.items() if not (t.in_fight or t.fights_elsewhere)}
    )


def _in_fight(ctx: Context) -> InFight:
    encounter = live_encounter(ctx)
    return InFight(encounter, sight_of(encounter.fight, ctx), book_of_fight(ctx, encounter.fight))
