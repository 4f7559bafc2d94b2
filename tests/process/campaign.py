"""Plays a campaign through commands, and keeps all that a release leaves with its users.

    python -m tests.process.campaign

That is the database as SQL, exported files, each fight's log and export, and the buttons in each channel.
They stand for schema 0001's release, and must always open. So never write them anew: for a later
release, point SAVED at a new folder.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from discord import Permissions

from tests.databases import sql
from tests.loopback.world import Upload, User, walk
from tests.process.club import open_club
from tests.table import GARRICK, KOBOLD, MORWULF

SAVED = Path(__file__).with_name("campaign_0001")
DUMP = SAVED / "database.sql"

GM = User("GM", Permissions(manage_guild=True), id=101)
FIRST, SECOND = User("Player 1", id=102), User("Player 2", id=103)
THIRD, CO_GM = User("Player 3", id=104), User("Co-GM", id=105)
CHANNELS = ("explore", "classic", "retreat", "ambush", "stalemate", "aftermath")


def places(discord):
    """Each channel, by name."""
    guild = discord.add_guild(id=1 << 22)
    return {name: discord.add_channel(guild, id=id_) for id_, name in enumerate(CHANNELS, 201)}


async def play(club, channel, moves):
    for user, command, options in moves:
        await club.do(channel, command, user, **options)


async def play_explore(club, channel):
    """One fight is over. The next stands in the middle of a simultaneous slot, with a move to redo."""
    moves = [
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
    ]
    await play(club, channel, moves)


async def play_classic(club, channel):
    """A fight with a hidden monster, and an attack that waits for its turn."""
    upload = Upload("monsters.csv", b'name,stats\nTunnel kobold,"P13/A3/K0; Incap 12"\n')
    moves = [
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
    ]
    await play(club, channel, moves)


async def play_retreat(club, channel):
    """In mid-slot, with every state, renamings, a co-GM, and hidden moves both to undo and to redo."""
    moves = [
        (THIRD, "sheet create", {"name": "Al", "stats": "Claw x2: P12/A4/K6; Incap 14; Stealth 3"}),
        (CO_GM, "sheet create", {"name": "Sage", "stats": "P12/A2/K0; Incap 12", "skills": "Healing 4"}),
        (GM, "encounter start", {"name": "The retreat"}),
        (THIRD, "encounter join", {}),
        (GM, "encounter gm", {"member": CO_GM}),
        (GM, "settings", {"scope": "fight", "deadly_blows": True, "surprise": "AD&D"}),
        (GM, "encounter add", {"name": "Kobold"}),
        (GM, "encounter add", {"name": "Kobold", "count": 5}),
        (GM, "encounter add", {"name": "Porter", "stats": "P12/A1/K0; Incap 12", "player": THIRD}),
        (GM, "encounter surprise", {"rolled": "5 6"}),
        (GM, "encounter next", {"rolled": "5 2 2 2 2 2 2 5"}),
        (CO_GM, "encounter add", {"name": "Wolf", "rolled": "6"}),
        (GM, "encounter effect", {"combatant": "Wolf", "name": "Slowed", "defence": -1}),
        (GM, "encounter effect", {"combatant": "Wolf", "name": "Slowed", "rounds": 0}),
        (GM, "check", {"skill": "Stealth", "character": "Al", "secret": True, "rolled": "3 4"}),
        (CO_GM, "check", {"skill": "Stealth", "character": "Sage", "secret": True, "rolled": "5 4"}),
        (GM, "damage", {"targets": "Kobold 1", "amount": "10", "rolled": "5 5"}),
        (GM, "encounter edit", {"combatant": "Kobold 2", "state": "fled"}),
        (GM, "encounter edit", {"combatant": "Kobold 3", "state": "surrendered"}),
        (GM, "damage", {"targets": "Kobold 3", "amount": "0", "rolled": "2 3"}),
        (GM, "encounter edit", {"combatant": "Kobold 4", "state": "dead"}),
        (CO_GM, "encounter edit", {"combatant": "Kobold 5", "name": "Grik", "wounds": 2, "initiative": 4}),
        (GM, "encounter remove", {"combatant": "Kobold 6"}),
        (GM, "encounter add", {"name": "Giant Spider", "hidden": True, "rolled": "3"}),
        (GM, "encounter edit", {"combatant": "Porter", "state": "away"}),
        (GM, "encounter edit", {"combatant": "Giant Spider", "wounds": 1}),
        (GM, "encounter edit", {"combatant": "Kobold 2", "state": "standing"}),
        (GM, "encounter edit", {"combatant": "Giant Spider", "state": "fled"}),
        (GM, "encounter undo", {}),
        (GM, "encounter undo", {}),
        (GM, "encounter redo", {}),
        (GM, "encounter undo", {}),
    ]
    await play(club, channel, moves)


async def play_ambush(club, channel):
    """OD&D's first move after surprise, with a routine half struck."""
    brand = "Fighter 5, AC 4, hp 20, Atks Sword +1 (1d8) x2"
    moves = [
        (GM, "settings", {"scope": "channel", "system": "classic", "silver_standard": True}),
        (THIRD, "sheet create", {"name": "Brand", "stats": brand}),
        (GM, "encounter start", {"name": "The ambush"}),
        (THIRD, "encounter join", {"character": "Brand"}),
        (GM, "encounter add", {"name": "Orc", "count": 2, "rolled": "1 6"}),
        (GM, "encounter surprise", {"rolled": "5 1 3"}),
        (GM, "encounter next", {}),
        (GM, "encounter next", {}),
        (GM, "encounter next", {}),
        (GM, "hazard exposure", {"lack": "water", "duration": "1 day", "character": "Brand", "rolled": "3"}),
        (GM, "attack", {"attacker": "Brand", "target": "Orc 1", "rolled": "20 8"}),
        (GM, "pass", {"combatant": "Brand"}),
        (GM, "encounter undo", {}),
    ]
    await play(club, channel, moves)


async def play_stalemate(club, channel):
    """Self-running play that has reached its bound."""
    statue = {"stats": "P99/A0/K0; Incap 99"}
    moves = [
        (GM, "encounter start", {"name": "The statues"}),
        (GM, "settings", {"scope": "fight", "auto_monsters": True, "auto_rounds": True}),
        (GM, "encounter add", {"name": "Knight", "side": "party"} | statue),
        (GM, "encounter add", {"name": "Rook"} | statue),
        (GM, "encounter next", {}),
    ]
    await play(club, channel, moves)


async def play_aftermath(club, channel):
    """A fight that has ended with one down, and each kind of result that waits behind a button."""
    thirst = {"lack": "air", "duration": "1 hour", "character": "Tuck"}
    moves = [
        (SECOND, "sheet create", {"name": "Ranger", "stats": "Spear: P14/A4/K3; Incap 14; Leather: 2"}),
        (FIRST, "sheet create", {"name": "Tuck", "stats": "Cleric 3, AC 4, hp 12, Atks mace (1d6)"}),
        (GM, "encounter start", {"name": "The pit"}),
        (SECOND, "encounter join", {"character": "Ranger"}),
        (CO_GM, "encounter join", {}),
        (GM, "damage", {"targets": "Ranger", "amount": "10", "rolled": "5 5"}),
        (GM, "encounter end", {"silver": 40}),
        (GM, "size creature", {"base": "Kobold", "size": 3}),
        (FIRST, "hazard exposure", thirst),
        (FIRST, "hazard fall", {"height": "10'", "character": "Tuck", "rolled": "4"}),
        (FIRST, "roll", {"dice": "4d6k3", "label": "Strength"}),
    ]
    await play(club, channel, moves)


async def saved_files(club, channels):
    """By name. The exports of a fight and its logs are as the GM and as a player saw them."""
    files = {}
    for format_ in ("json", "csv", "text"):
        for command, user in (("sheet export", THIRD), ("bestiary export", GM)):
            files |= (await club.do(channels["explore"], command, user, format=format_)).message.files
    for name, channel in channels.items():
        for viewer, user in (("gm", GM), ("player", FIRST)):
            for command, extension in (("encounter log", "txt"), ("encounter export", "json")):
                (content,) = (await club.do(channel, command, user)).message.files.values()
                files[f"{name}-{viewer}.{extension}"] = content
    await club.discord.click(newest(channels["retreat"]), THIRD, "Attack")
    buttons = {
        name: {
            control["custom_id"]: control["label"]
            for message in channel.messages
            for control in walk(message.components)
            if "label" in control
        }
        for name, channel in channels.items()
    }
    return files | {"buttons.json": json.dumps(buttons, indent=1).encode() + b"\n"}


def newest(channel):
    return next(m for m in reversed(channel.messages) if m.buttons and not m.ephemeral)


async def main(file):
    async with open_club(f"sqlite:///{file}") as club:
        channels, deserted = places(club.discord), club.discord.add_channel()
        bot = await club.start()
        await club.do(deserted, "sheet create", FIRST, name="Morwulf", stats=MORWULF)
        for name, channel in channels.items():
            await globals()[f"play_{name}"](club, channel)
        await club.do(
            channels["explore"], "bestiary add", GM, name="Orc", stats="AC 5, HD 1+1, Atks axe (2-7)"
        )
        files = await saved_files(club, channels)
        club.discord.remove_guild(deserted.guild)
        await bot.terminate()
        bot = await club.start()
        for _ in range(100):
            if await sql(club.url, "SELECT * FROM departures"):
                break
            await asyncio.sleep(0.1)
        await bot.terminate()
        return files


if __name__ == "__main__":
    SAVED.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        for name, content in asyncio.run(main(f"{folder}/campaign.db")).items():
            (SAVED / name).write_bytes(content)
        with closing(sqlite3.connect(f"{folder}/campaign.db")) as database:
            DUMP.write_text("".join(f"{line}\n" for line in database.iterdump()), encoding="utf-8")
