"""Parties as a fight leaves them, for the tests of healing and hazards."""

import json

import msgspec

from rules.party.state import PartyState
from tests.table import GARRICK, MORWULF

FELLING = {"amount": "10", "rolled": "5 5"}  # A kill total of 20: down, but not gory.


async def explore_party(table, wounds=0, down=(), end=True):
    """Morwulf is the first player's, and Sage, with Healing 3, the second's."""
    gm = table.gm
    await gm.do("encounter start")
    await table.players[0].do("sheet create", name="Morwulf", stats=MORWULF)
    await table.players[1].do("sheet create", name="Sage", stats=MORWULF, skills="Healing 3")
    for player in table.players[:2]:
        await player.do("encounter join")
    if wounds:
        await gm.do("encounter edit", combatant="Morwulf", wounds=wounds)
    for name in down:
        await gm.do("damage", targets=name, **FELLING)
    return await gm.do("encounter end") if end else None


async def classic_party(table, hp=23, end=True):
    """Garrick, of 23 hit points, is the first player's, and Tuck the second's."""
    gm = table.gm
    await gm.do("encounter start", system="classic")
    await table.players[0].do("sheet create", name="Garrick", stats=GARRICK)
    await table.players[1].do("sheet create", name="Tuck", stats="Cleric 3, AC 4, hp 12, Atks mace (1d6)")
    for player in table.players[:2]:
        await player.do("encounter join")
    await gm.do("encounter edit", combatant="Garrick", hp=hp)
    return await gm.do("encounter end") if end else None


async def saved(table, name, *fields):
    """Those fields of the character's sheet."""
    (row,) = [row for row in (await table.dump())["characters"] if row.name == name]
    return tuple(sheet_fields(row)[field] for field in fields)


def sheet_fields(row):
    creature = json.loads(row.creature)
    copies = {field: getattr(row, field) for field in ("wounds", "hp", "max_hp")}
    assert copies == {field: creature["health"].get(field) for field in copies}
    return creature | creature["health"] | dict(row._mapping) | {"stats": json.loads(row.stats)["line"]}


PACK = "6 torches, 7 days of rations"


async def standing_party(table, members=2, gear=PACK, **delve):
    """Garrick, Hero 2 and so on, in classic D&D, on a delve with no wanderers. Gives the delve's card."""
    await table.gm.do("party show")
    await table.gm.tap("Start one")
    for number, player in enumerate(table.players[:members], 1):
        await player.do("sheet create", name="Garrick" if number == 1 else f"Hero {number}", stats=GARRICK)
        await player.do("party join")
        if gear:
            await player.do("load", items=gear)
    return (await table.gm.do("delve start", **{"wanderers": "never"} | delve)).messages[0]


async def party_state(table):
    """With its defaults, which are not all stored."""
    (row,) = (await table.dump())["parties"]
    return msgspec.json.decode(row.state, type=PartyState)
