"""The one place that decides who may see and do what in a fight."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from bot.context import STALE, Context
from bot.store import encounters
from bot.store.encounters import Encounter
from rules.encounter.events import Event
from rules.encounter.secrecy import without_hidden
from rules.encounter.state import Combatant, Fight
from rules.errors import Refusal
from rules.house import OPEN_NUMBERS


class Sight(Struct, frozen=True):
    """What one audience may see of a fight."""

    fight: Fight  # Without the combatants that are hidden from it.
    is_gm: bool

    def knows_numbers(self, combatant: Combatant) -> bool:
        return self.is_gm or combatant.side == "party" or OPEN_NUMBERS.of(self.fight.rules)

    def events(self, events: Iterable[Event], hidden_ids: Collection[int]) -> list[Event]:
        if self.is_gm or not hidden_ids:
            return list(events)
        return [seen for event in events if (seen := without_hidden(event, hidden_ids))]


def public_sight(fight: Fight) -> Sight:
    return Sight(fight.visible(), is_gm=False)


def sight_of(fight: Fight, ctx: Context) -> Sight:
    return Sight(fight, is_gm=True) if ctx.user_id in fight.gm_ids else public_sight(fight)


def sight_here(ctx: Context) -> Sight | None:
    """Of the channel's fight, if one is running."""
    encounter = encounters.live(ctx.tx, ctx.channel_id)
    return sight_of(encounter.fight, ctx) if encounter else None


def newest_encounter(ctx: Context) -> Encounter:
    """The channel's fight, even if it has ended."""
    encounter = encounters.newest(ctx.tx, ctx.channel_id)
    if stamp := ctx.stamp:
        if not encounter or stamp.encounter_id != encounter.id:
            raise Refusal(STALE)
        if stamp.turn not in (None, encounter.fight.turn) or stamp.step not in (None, encounter.step):
            raise Refusal(STALE)
    if not encounter:
        raise Refusal("There is no fight in this channel. Start one with /encounter start.")
    return encounter


def live_encounter(ctx: Context) -> Encounter:
    encounter = newest_encounter(ctx)
    if encounter.fight.ended:
        raise Refusal(
            "There is no fight in this channel: the last one has ended. /encounter start begins another."
        )
    return encounter


def gm_encounter(ctx: Context) -> Encounter:
    encounter = live_encounter(ctx)
    check_has_a_gm(encounter.fight)
    if ctx.user_id not in encounter.fight.gm_ids:
        way_in = "" if ctx.stamp else " The GM can add a co-GM with /encounter gm."
        raise Refusal(f"Only this fight's GM can do that.{way_in}")
    return encounter


def check_has_a_gm(fight: Fight) -> None:
    if fight.is_solo:
        raise Refusal("This is a solo delve: no one is GM, and every roll stands. Use its buttons.")


def solo_encounter(ctx: Context, has_authority: bool = False) -> Encounter:
    """The channel's solo fight, for one of its players. Authority can end one that has been deserted."""
    encounter = live_encounter(ctx)
    owner_ids = {combatant.owner_id for combatant in encounter.fight.combatants.values()} - {None}
    if not encounter.fight.is_solo or (owner_ids and ctx.user_id not in owner_ids and not has_authority):
        raise Refusal(
            "Only this delve's players can do that. Manage Server or the GM role can end its fight."
        )
    return encounter


def controls(sight: Sight, ctx: Context, combatant: Combatant) -> bool:
    return sight.is_gm or combatant.owner_id == ctx.user_id


def walk_ins(fight: Fight, ctx: Context) -> list[Combatant]:
    """Gives the caller's characters that have no sheet."""
    return [c for c in fight.combatants.values() if c.walked_in and c.owner_id == ctx.user_id]
