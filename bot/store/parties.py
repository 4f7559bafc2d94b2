"""Parties: who is in each, who runs it, and what it has. One belongs to a channel and its threads."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec import Struct, json
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Text, cast, delete, func, insert, select, update

from bot.context import Context
from bot.store.formats import as_json, from_json
from bot.store.sheets import Sheet, by_ids
from bot.store.tables import characters, combatants, encounters, parties, party_members
from bot.store.transaction import AnyRow, Tx
from rules.party.state import PartyState

IDLE_AFTER_SECONDS = 7 * 86400
ON_A_SOLO_DELVE = "{} is on a solo delve. Bring them home first, or give it up with /delve end."
NONE_LED = "You lead no party here. /party show founds one."


class Party(Struct, frozen=True):
    id: int
    guild_id: int
    channel_id: int
    gm_ids: tuple[int, ...]
    state: PartyState = PartyState()
    member_ids: tuple[int, ...] = ()  # In marching order, and then by id.

    @property
    def is_solo(self) -> bool:
        """It lasts for one delve, in one channel or thread. Any other party goes with its last GM."""
        return not self.gm_ids


class Membership(Struct, frozen=True, order=True):
    party_id: int
    channel_id: int
    gm_ids: tuple[int, ...]


class RunningFight(Struct, frozen=True):
    character_id: int
    channel_id: int
    gm_ids: list[int]
    is_its_partys: bool


_MEMBER_IDS = select(func.aggregate_strings(cast(party_members.c.character_id, Text), ",")).where(
    party_members.c.party_id == parties.c.id
)
_WHOLE = select(parties, _MEMBER_IDS.scalar_subquery().label("member_ids"))


def here(ctx: Context, with_solo: bool = False) -> list[Party]:
    found = at(ctx.tx, ctx.channel_id, ctx.parent_id or ctx.channel_id)
    return [party for party in found if with_solo or not party.is_solo]


def led(ctx: Context) -> Party | None:
    """Gives the one here that the caller is a GM of."""
    return next((party for party in here(ctx) if ctx.user_id in party.gm_ids), None)


def at(tx: Tx, channel_id: int, home_id: int) -> list[Party]:
    """The latest to change comes first. Any that the first release kept in a thread come before."""
    query = _WHOLE.where(parties.c.channel_id.in_((channel_id, home_id)))
    rows = sorted(tx.rows(query), key=lambda row: (row.channel_id != channel_id, -row.changed_at, -row.id))
    return list(map(_party, rows))


def matching(tx: Tx, *conditions: ColumnElement[bool]) -> list[Party]:
    return list(map(_party, tx.rows(_WHOLE.where(*conditions))))


def by_id(tx: Tx, party_id: int) -> Party | None:
    return next(iter(matching(tx, parties.c.id == party_id)), None)


def members(tx: Tx, *those: Party) -> list[Sheet]:
    """In marching order."""
    ids = dict.fromkeys(id_ for party in those for id_ in party.member_ids)
    found = by_ids(tx, ids)
    return [found[id_] for id_ in ids]


def of_characters(tx: Tx, character_ids: Collection[int]) -> defaultdict[int, list[Membership]]:
    found: defaultdict[int, list[Membership]] = defaultdict(list)
    query = select(party_members.c.character_id, *parties.c["id", "channel_id", "gm_ids"]).join(parties)
    for row in tx.rows(query.where(party_members.c.character_id.in_(character_ids))) if character_ids else ():
        found[row.character_id].append(Membership(row.id, row.channel_id, tuple(json.decode(row.gm_ids))))
    return found


def is_delving_solo(tx: Tx, character_id: int) -> bool:
    return any(not each.gm_ids for each in of_characters(tx, [character_id])[character_id])


def running_fights(
    tx: Tx, guild_id: int, here: int, character_ids: Collection[int], of_their_parties: bool
) -> list[RunningFight]:
    """For each character, the running fights that it has been in, or that its party is in.

    An abandoned fight must not hold a character for ever, so outside the channel `here` an idle one is over.
    """
    if not character_ids:
        return []
    is_here, is_busy = (
        encounters.c.channel_id == here,
        encounters.c.changed_at > int(time.time()) - IDLE_AFTER_SECONDS,
    )
    running = select(*encounters.c["id", "channel_id", "gm_ids"]).where(
        encounters.c.guild_id == guild_id, ~encounters.c.ended, is_here | is_busy
    )
    led = running.add_columns(party_members.c.character_id, parties.c.gm_ids.label("leaders")).where(
        (parties.c.channel_id == encounters.c.channel_id) | (parties.c.channel_id == encounters.c.home_id),
        party_members.c.party_id == parties.c.id,
        party_members.c.character_id.in_(character_ids),
        encounters.c.newest_in.is_not(None),
    )
    theirs = [row for row in tx.rows(led) if {*json.decode(row.leaders)} & {*json.decode(row.gm_ids)}]
    fought = combatants.c.initiative.is_not(None) | (combatants.c.acted_in > 0)
    been_in = running.add_columns(combatants.c.character_id).join(combatants)
    rows = list(tx.rows(been_in.where(combatants.c.character_id.in_(character_ids), is_here | fought)))
    keys = {(row.id, row.character_id) for row in theirs}
    return [
        RunningFight(
            row.character_id, row.channel_id, json.decode(row.gm_ids), (row.id, row.character_id) in keys
        )
        for row in rows + theirs * of_their_parties
    ]


def fights_since(tx: Tx, party: Party, encounter_id: int) -> list[int]:
    """Gives the ids of the later fights that its members have been in, and that began and have ended."""
    query = select(encounters.c.id).where(
        _ended_at_home(party),
        encounters.c.id > encounter_id,
        encounters.c.round > 0,
        encounters.c.id.in_(
            select(combatants.c.encounter_id).where(
                combatants.c.encounter_id > encounter_id, combatants.c.character_id.in_(party.member_ids)
            )
        ),
    )
    return [row.id for row in tx.rows(query)]


def last_ended_fight(tx: Tx, party: Party) -> int:
    """Gives the id of the last to have ended where the party plays, or 0."""
    return tx.rows(select(func.max(encounters.c.id)).where(_ended_at_home(party)))[0][0] or 0


def _ended_at_home(party: Party) -> ColumnElement[bool]:
    at_home = (encounters.c.home_id == party.channel_id) | (encounters.c.channel_id == party.channel_id)
    return (encounters.c.guild_id == party.guild_id) & at_home & encounters.c.ended


def found(ctx: Context, channel_id: int, gm_ids: Iterable[int]) -> Party:
    party = Party(ctx.id, ctx.guild_id, channel_id, tuple(gm_ids))
    place = {"id": party.id, "guild_id": party.guild_id, "channel_id": channel_id}
    ctx.tx.execute(insert(parties), place | _values(party))
    return party


def save(tx: Tx, party: Party) -> None:
    tx.execute(update(parties).filter_by(id=party.id).values(_values(party)))


def disband(tx: Tx, party: Party) -> None:
    """Its retainers go with it, apart from any that are in a fight."""
    tx.execute(delete(characters).filter_by(guild_id=party.guild_id, retainer_of=party.id, encounter_id=None))
    tx.execute(delete(parties).filter_by(id=party.id))


def join(tx: Tx, party: Party, character_id: int, by_fight: int | None = None) -> Party:
    tx.upsert(party_members, {"party_id": party.id, "character_id": character_id, "by_fight": by_fight})
    return replace(party, member_ids=tuple(dict.fromkeys((*party.member_ids, character_id))))


def leave(tx: Tx, those: Iterable[Party], character_id: int, by_fight: int | None = None) -> bool:
    """With `by_fight`, only where that fight made it a member. Says whether it was in any of them."""
    rows = delete(party_members).filter_by(character_id=character_id)
    rows = rows.where(party_members.c.party_id.in_([party.id for party in those]))
    return tx.execute(rows if by_fight is None else rows.filter_by(by_fight=by_fight)).rowcount > 0


def _values(party: Party) -> dict[str, object]:
    return {"gm_ids": as_json(party.gm_ids), "state": as_json(party.state), "changed_at": int(time.time())}


def _party(row: AnyRow) -> Party:
    state, ids = from_json(row.state, PartyState), sorted(json.decode(f"[{row.member_ids or ''}]"))
    in_order = dict.fromkeys((*(id_ for id_ in state.order if id_ in ids), *ids))
    return Party(row.id, row.guild_id, row.channel_id, tuple(json.decode(row.gm_ids)), state, tuple(in_order))
