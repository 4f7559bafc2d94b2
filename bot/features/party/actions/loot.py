"""The purse, the split, and members' gear."""

from functools import partial

from msgspec import Struct

from bot.context import STALE, Context
from bot.features.channel import settings_here
from bot.features.party.actions.membership import is_fighting, led_party, led_party_by_id
from bot.features.party.actions.moves import Applied, change_party, move_party
from bot.features.sheets.actions.characters import commanded_sheet
from bot.store import parties
from bot.store.parties import Party
from bot.store.sheets import Sheet
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import tag_of, tidy_name
from rules.party import gear, loot
from rules.party.draft import PartyDraft
from rules.party.state import Purse


class Giving(Struct, frozen=True):
    party: Party
    item: str
    members: list[Sheet]


def add(ctx: Context, gold: int, silver: int, item: str | None) -> Applied:
    if not (gold or silver or item):
        raise Refusal("Give gold, silver or an item. Less than 0 spends. /party show shows the purse.")
    return take(ctx, Purse(gold, silver, 0, (tidy_name(item),) if item else ()))


def take(ctx: Context, hoard: Purse) -> Applied:
    return move_party(ctx, led_party(ctx), partial(loot.add_to_purse, loot=hoard), "Loot")


def split(ctx: Context, shares: str = "", party_id: int = 0, as_shown: int = 0) -> Applied:
    """`as_shown` is the purse's worth when its button was made."""
    party = led_party_by_id(ctx, party_id) if party_id else led_party(ctx)
    if as_shown not in (0, loot.worth(party.state.purse)):
        raise Refusal("The purse has changed since. /party show shows it, and /party split splits it.")
    if is_fighting(ctx, party):
        raise Refusal("The party is in a fight. The split waits for its end.")
    return move_party(ctx, party, partial(loot.split, shares=shares), "The split")


def ask_who_takes(ctx: Context, party_id: int, tag: int) -> Giving:
    party = led_party_by_id(ctx, party_id)
    if not (item := next((each for each in party.state.purse.items if tag_of(each) == tag), None)):
        raise Refusal("That is no longer in the purse.")
    return Giving(party, item, [s for s in parties.members(ctx.tx, party) if s.creature.state != "dead"])


def give(ctx: Context, party_id: int, tag: int, held: int, member_id: int) -> Applied:
    """`held` is how many items the menu knew of, so that a double tap gives one."""
    giving = ask_who_takes(ctx, party_id, tag)
    member = next((sheet.creature for sheet in giving.members if sheet.id == member_id), None)
    if not member or held != len(giving.party.state.purse.items):
        raise Refusal(STALE)
    return move_party(ctx, giving.party, partial(loot.give_item, name=giving.item, member=member), "An item")


def change_gear(ctx: Context, changes: str | None, character: str | None) -> Applied:
    """With no changes, it only gives the sheet."""
    sheet = commanded_sheet(ctx, character)
    items = gear.read_changes(changes) if changes else []

    def move(party: PartyDraft) -> None:
        loot.change_gear(party, sheet.creature, items)
        if items and party.gear[sheet.id] and (weigh := GAMES[sheet.system].weigh):
            weigh(sheet.creature.stats, party.gear[sheet.id], sheet.load_strength)  # It may refuse an entry.

    return change_party(ctx, None, [sheet], settings_here(ctx).rules, move, "Gear")
