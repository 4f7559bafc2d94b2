"""Plays a campaign through commands, and writes the database out as SQL.

    python -m tests.process.campaign

The dump stands for a host's database from an earlier release, which must always open. So keep it
when a migration is added: write it anew only while its schema is unreleased.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from discord import Permissions

from tests.loopback.world import Upload, User
from tests.process.club import open_club
from tests.table import GARRICK, KOBOLD, MORWULF

DUMP = Path(__file__).with_name("campaign.sql")

GM = User("GM", Permissions(manage_guild=True), id=101)
FIRST, SECOND = User("Player 1", id=102), User("Player 2", id=103)


def places(discord):
    """The Explore table and the classic one."""
    guild = discord.add_guild(id=1 << 22)
    return discord.add_channel(guild, id=201), discord.add_channel(guild, id=202)


async def play_explore(club, channel):
    """One fight is over. The next stands in the middle of a simultaneous slot, with a move to redo."""
    for user, command, options in [
        (GM, "settings", {"queue_attacks": True}),
        (GM, "bestiary add", {"name": "Tunnel kobold", "stats": KOBOLD, "xp": 8}),
        (GM, "encounter prepare", {"name": "Guard room", "monsters": "2 Tunnel kobold"}),
        (FIRST, "sheet create", {"name": "Morwulf", "stats": MORWULF, "skills": "Healing 3"}),
        (FIRST, "macro save", {"name": "sword", "dice": "2d10o+5"}),
        (FIRST, "roll", {"dice": "@sword", "label": "Practice"}),
        (GM, "encounter start", {"name": "The gate"}),
        (FIRST, "encounter join", {}),
        (GM, "encounter add", {"name": "Tunnel kobold"}),
        (FIRST, "roll", {"dice": "1d6", "secret": True}),
        (GM, "encounter next", {"rolled": "3 6"}),
        (GM, "attack", {"target": "Morwulf", "rolled": "7 5, 7 5"}),
        (GM, "attack", {"target": "Tunnel kobold", "rolled": "6 7, 9 7"}),
        (GM, "encounter end", {"silver": 15}),
        (GM, "encounter start", {"name": "The guard room", "prepared": "Guard room"}),
        (FIRST, "encounter join", {}),
        (GM, "encounter next", {"rolled": "4 4 4"}),
        (GM, "encounter effect", {"combatant": "Morwulf", "name": "Bless", "rounds": 3, "attack": 1}),
        (GM, "attack", {"attacker": "Morwulf", "target": "Tunnel kobold 1", "rolled": "6 7, 9 7"}),
        (GM, "pass", {"combatant": "Tunnel kobold 2"}),
        (GM, "encounter undo", {}),
    ]:
        await club.do(channel, command, user, **options)


async def play_classic(club, channel):
    """A fight with a hidden monster, and an attack that waits for its turn."""
    upload = Upload("monsters.csv", b'name,stats\nTunnel kobold,"P13/A3/K0; Incap 12"\n')
    for user, command, options in [
        (SECOND, "sheet create", {"name": "Garrick", "stats": GARRICK}),
        (SECOND, "load", {"items": "plate, sword, shield", "character": "Garrick"}),
        (GM, "dungeon treasure", {"level": 3}),
        (GM, "bestiary import", {"file": upload}),
        (GM, "encounter start", {"name": "The crypt", "system": "classic"}),
        (SECOND, "encounter join", {}),
        (GM, "encounter add", {"name": "Ogre", "stats": "AC 5, HD 4, hp 90, Atks Club (1d10)"}),
        (GM, "encounter add", {"name": "Lurker", "stats": "AC 7, HD 1, hp 4", "hidden": True}),
        (GM, "damage", {"targets": "Garrick", "amount": "6"}),
        (GM, "heal cure", {"patient": "Garrick", "amount": "2"}),
        (GM, "encounter next", {"rolled": "1 6"}),
        (SECOND, "attack", {"target": "Ogre"}),
    ]:
        await club.do(channel, command, user, **options)


async def main(file):
    async with open_club(f"sqlite:///{file}") as club:
        explore, classic = places(club.discord)
        bot = await club.start()
        await play_explore(club, explore)
        await play_classic(club, classic)
        await bot.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(f"{folder}/campaign.db"))
        with closing(sqlite3.connect(f"{folder}/campaign.db")) as database:
            DUMP.write_text("".join(f"{line}\n" for line in database.iterdump()), encoding="utf-8")
