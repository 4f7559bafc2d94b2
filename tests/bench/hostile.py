"""One member sends the worst that is legal, eight at once, while a bystander attacks in another server.

    python -m tests.bench.hostile [WORDS IN A CASE'S NAME]

It covers every command, button and form, through the real process, under a cap on memory and on time.
It reads /proc, so it needs Linux.
"""

import asyncio
import gc
import itertools
import re
import resource
import sys
import time
from functools import partial

from discord import Permissions

from bot.runtime.app import Killroll
from tests.bench.commands import WIZARD, Table
from tests.bench.load import accepted, attack, megabytes, open_fight, percentile
from tests.databases import sql
from tests.loopback.server import Discord
from tests.loopback.world import Upload, User
from tests.reference import leaves

AT_ONCE = 8
SECONDS_A_CASE = 1.5  # Bursts follow one another for at least this long.
MOST_SECONDS_A_CASE = 120
MOST_MEMORY = 2**30  # For each process's data, which counts more than is resident.

EVERYONE = "party, monsters"
LIGATURES = "\ufdfa" * 2000
MANY_DICE = "10#1000d100kh500"
SKILLS = ", ".join(["Healing 9", *(f"Lore {chr(97 + n // 26)}{chr(97 + n % 26)} 3" for n in range(85))])
LOAD = ", ".join(["plate mail", "50' rope"] * 90)


def long_name(kind, number):
    return f"{kind}{number:04} {'*_' * 30}"[:59] + "x"


def classic_line(number, choices=10):
    """Each turn is 20 blows of 99 dice that do 1 damage, so no one falls."""
    blows = " or ".join(f"claw of the {'very ' * 9}{chr(97 + n)} (99d6-999) x20" for n in range(choices))
    return f"AC 9, HD 99, hp 9999, Atks {blows}, Spec no {number}"


def explore_line(number):
    weapons = "; ".join(f"{'Claw ' * 9}{chr(97 + n)} x20: P{number % 9}/A9/K-999" for n in range(10))
    return f"{weapons}; 1/2/3/4 ({900 + number})"


def csv_of(rows, header="name,stats"):
    return Upload("all.csv", "\n".join([header, *(",".join(f'"{c}"' for c in row) for row in rows)]).encode())


def monster_file(first, count=1000):
    return csv_of((f"M{n:04}x", classic_line(n)) for n in range(first, first + count))


class Attacker:
    def __init__(self, discord, url):
        self.discord, self.url = discord, url
        self.user, self.other = User("Attacker", Permissions.all()), User("Accomplice")
        self.guild = discord.add_guild()
        self.channel = discord.add_channel(self.guild)
        self.cases = {}  # By name: the sender, and what to do before and after each burst.

    def send(self, command, /, channel=None, user=None, **options):
        return self.discord.slash(channel or self.channel, user or self.user, command, **options)

    async def do(self, command, /, **options):
        answer = accepted(await self.send(command, **options))
        await asyncio.sleep(0.02 if answer.deferred or answer.text.startswith("-# 🔒") else 0)
        return answer

    async def newest(self, label):
        return await self.discord.until(
            lambda: next((m for m in self.channel.messages[::-1] if label in m.buttons), None)
        )

    def command(self, command, note="", /, before=None, after=None, **options):
        async def prepare():
            if before:
                await before()
            return lambda: self.send(command, **options)

        self.cases[f"/{command} {note}".strip()] = prepare, after

    def move(self, command, note="", /, **options):
        self.command(command, note, after=self.take_back, **options)

    def tap(self, name, opener, label="", after=None):
        """`opener` gives the message. With no button of that label, it picks a menu's last option."""

        async def prepare():
            opened = await opener()
            if getattr(opened, "first", None) and "title" in opened.first:
                return partial(self.discord.submit, opened, {})
            message = opened
            if hasattr(opened, "followups"):
                await asyncio.sleep(0.1)
                message = next(m for m in (opened.message, *opened.followups) if self.fits(m, label))
            if button := next((text for text in message.buttons if text.startswith(label)), None):
                return partial(self.discord.click, message, self.user, button)
            if label == "member menu":
                return partial(self.discord.select_member, message, self.user, self.other)
            menu = message.components[0 if label in ("", "first menu") else -1]["components"][0]
            return partial(self.discord.select, message, self.user, menu["options"][-1]["label"])

        self.cases[f"[{name}]"] = prepare, after

    @staticmethod
    def fits(message, label):
        is_menu = not label or label.endswith("menu")
        return message.components if is_menu else any(text.startswith(label) for text in message.buttons)

    async def take_back(self, answers):
        await asyncio.sleep(0.05)
        for _ in (answer for answer in answers if not answer.text.startswith("🚫")):
            await self.send("encounter undo")

    async def stock(self):
        """Fills every store to its limit."""
        for first in (0, 1000):
            await self.do("bestiary import", file=monster_file(first))
        await self.do("settings", system="classic", players_type_faces=True)
        self.lineup = ", ".join(f"M{n * 19:04}" for n in range(100))
        for number in range(199):
            await self.do("macro save", name=f"roll{number}", dice="+".join(["1d6"] * 120))
            await self.do("encounter prepare", name=f"Room {number}", monsters=self.lineup)

    async def muster(self, line, system, user):
        """A fight of 100 with ten effects each, which 1,800 others have been through."""
        self.channel = self.discord.add_channel(self.guild)
        self.sheets = csv_of(
            ((long_name("H", n), line(n), SKILLS, LOAD * (system == "classic")) for n in range(50)),
            "name,stats,skills,load",
        )
        await self.do("sheet import", file=self.sheets, user=user)
        await self.do("encounter start", system=system)
        for _ in range(18):
            await self.do("encounter add", name="Gone", stats=line(0).replace("HD 99, ", ""), count=100)
            await self.do("encounter edit", combatant="Gone", state="down")
            await self.do("encounter remove", combatant="Gone")
        for number in range(50):
            await self.do("encounter join", character=f"H{number:04}", user=user)
            await self.do("encounter add", name=long_name("F", number), stats=line(50 + number))
        for number in range(10):
            await self.do("encounter effect", combatant=EVERYONE, name=long_name("E", number), attack=1)

    async def fill_a_log(self):
        channel = self.discord.add_channel(self.guild)
        await self.do("encounter start", channel=channel)
        for side in ("party", "monsters"):
            await self.do("encounter add", name="M0001", side=side, count=50, channel=channel)
        await self.do("settings", scope="fight", auto_monsters=True, auto_rounds=True, channel=channel)
        await self.do("encounter next", channel=channel)
        bonuses = itertools.cycle(range(99))
        while "log is full" not in (await self.send("encounter auto", channel=channel)).text:
            name = long_name("E", len(channel.messages) % 10)
            await self.send(
                "encounter effect", combatant=EVERYONE, name=name, attack=next(bonuses), channel=channel
            )
        return channel

    async def in_a_classic_fight(self):
        await self.muster(classic_line, "classic", self.user)
        await self.do("encounter next", rolled="1 6")
        names = ", ".join(f"{kind}{n:04}" for kind in "HF" for n in range(50))
        board = partial(self.newest, "Next")
        self.move("attack", attacker="F0001", target="H0001")
        self.move("pass")
        self.move("damage", targets=names, amount="1000d6!>1/99999", save="breath")
        self.move("encounter auto")
        self.move("encounter next")
        self.move("encounter edit", combatant=names, stats=classic_line(999), name="Renamed", hp=9000)
        self.move("encounter effect", combatant=EVERYONE, name=long_name("E", 1), attack=2)
        self.move("encounter remove", combatant=EVERYONE)
        self.move("encounter leave")
        self.move("encounter gm", member=self.other)
        self.move("encounter end", shares=", ".join(f"H{n % 50:04} 1/2" for n in range(180)))
        self.command("encounter end", "of ligatures", shares="\u2a76" * 2000)
        self.move("settings", scope="fight", auto_monsters=True, auto_rounds=True)
        self.move("hazard fall", character=EVERYONE, height="990'")
        self.move("hazard exposure", character=EVERYONE, lack="water", duration="99 days")
        hurt = partial(self.do, "hazard exposure", character=EVERYONE, lack="water", duration="1 day")
        self.move("hazard recover", before=hurt, character=EVERYONE, duration="20 days")
        hurt = partial(self.do, "damage", targets=EVERYONE, amount="1")
        self.move("heal cure", before=hurt, patient=EVERYONE, amount="+".join(["4d1"] * 24) + "-95")
        self.command("heal cure", "past the budget", before=hurt, patient=EVERYONE, amount="1000d1000!>150")

        async def blast_and_take_back(times):
            for command in ["damage"] * AT_ONCE + ["encounter undo"] * times:
                await self.do(command, **{"targets": EVERYONE, "amount": "1"} if command == "damage" else {})

        self.command("encounter undo", before=partial(blast_and_take_back, 0))
        self.command("encounter redo", before=partial(blast_and_take_back, AT_ONCE))
        for command in (
            "encounter status",
            "encounter export",
            "encounter surprise",
            "sheet list",
            "sheet show",
        ):
            self.command(command)
        self.command("encounter join")
        self.command("check", skill="Lore aa", character="Party", secret=True)
        self.command("save", against="poison", character="monsters")
        self.command("odds encounter", risk=10.0)
        self.command("odds attack", attacker="F0001", defender="H0001")
        self.command("sheet xp", amount=1)
        for label in ("Auto", "Next", "Undo", "Details"):
            self.tap(label, board, label, self.take_back if label in ("Auto", "Next") else None)

        async def menu(label):
            return await self.discord.click(await board(), self.user, label)

        self.tap("A foe", board, "first menu", self.take_back)
        self.tap("More", board, "More")
        self.tap("Pass", board, "Pass")
        self.tap("More, for another", partial(menu, "More"), "last menu")

        async def weapon():
            more = (await menu("More")).message
            return await self.discord.select(
                more, self.user, more.components[0]["components"][0]["options"][-1]["label"]
            )

        self.tap("Another weapon", partial(menu, "More"), "first menu")
        self.tap("A target", weapon, "first menu", self.take_back)
        self.tap("Join", partial(self.newest, "Join"), "Join")
        self.command("party show")
        self.command("save", "asked of all", ask=True, against="death")
        self.tap("Who passes", partial(menu, "Pass"), "", self.take_back)
        for name, command in leaves(self.discord.api.tree):
            if boxes := [
                option["name"] for option in command.get("options", ()) if option.get("autocomplete")
            ]:
                self.cases[f"/{name}…"] = partial(self.completing, name, boxes), None

    async def completing(self, command, boxes):
        asks = iter([(box, typed) for typed in ("zq" * 49, "m") * 4 for box in boxes])
        return lambda: self.discord.autocomplete(self.channel, self.user, command, **dict([next(asks)]))

    async def between_fights(self):
        await self.do("encounter edit", combatant="monsters", state="down")
        self.tap("End", partial(self.newest, "End"), "End", self.take_back)
        yield
        await self.do("encounter end")
        start = partial(self.do, "encounter start")

        async def end(_):
            await asyncio.sleep(0.05)
            await self.send("encounter end")

        self.command("encounter start", after=end, prepared="Room 1")
        self.command(
            "encounter add",
            before=start,
            after=end,
            name="Imp",
            stats=classic_line(1).replace("hp 9999, ", ""),
            count=100,
        )
        self.command("encounter prepare", name="Room 1", monsters=self.lineup)
        self.command("encounter prepare", "of ligatures", name="Room 1", monsters=LIGATURES)
        self.command("encounter prepare", "listed")
        self.command("encounter discard", prepared="Room 1x")
        self.command("heal rest", character="party", days=365)
        self.command("load", items=LOAD)
        self.command("sheet create", name="One more", stats=classic_line(1), skills=SKILLS)
        self.command("sheet import", file=self.sheets)
        self.command("sheet use", character="H0001")
        for group, key, name in (("sheet", "character", "H0049"), ("bestiary", "name", "M1999")):
            for command in ("edit", "delete", "show"):
                self.command(f"{group} {command}", **{key: name})
            self.command(f"{group} export")
            self.tap(f"The {group} form", partial(self.send, f"{group} edit", **{key: name}))
            file = self.sheets if group == "sheet" else monster_file(0)
            self.tap(f"Overwrite the {group}", partial(self.do, f"{group} import", file=file), "Overwrite")
        self.command("bestiary add", name="One more", stats=classic_line(1))
        self.command("bestiary list", page=50)
        self.command("bestiary paste")
        unreadable = csv_of((f"N{n}", f"AC 5, {'a, ' * 1300}") for n in range(200))
        faulty = partial(self.discord.slash, self.channel, self.user, "bestiary import", file=unreadable)
        self.tap("Mend an entry", faulty)

        async def mending():
            return await self.discord.select((await faulty()).message, self.user, "N0")

        self.tap("The paste form", mending)
        self.command("bestiary import", file=monster_file(0))
        self.command(
            "bestiary import",
            "of columns",
            file=Upload("a.csv", b"name,stats" + b"," * 300_000 + b"\na" * 300_000),
        )
        self.tap("Another page", partial(self.do, "bestiary list"), "Next")
        self.tap("Keep", partial(self.do, "sheet delete"), "Keep")
        doubtful = partial(
            self.do, "bestiary add", name="Bors", stats="Fighter 9, AC 1, Atks Sword +1 (1d8) x20"
        )
        self.tap("A stat line's reading", doubtful, "On top")
        self.command("roll", dice=MANY_DICE)
        self.command("macro save", name="roll1", dice="+".join(f"@roll{n}" for n in range(2, 6)))
        self.command("macro list")
        self.command("macro delete", name="roll198")
        self.command("luck", player=self.user)
        self.tap("Roll again", partial(self.do, "roll", dice=MANY_DICE), "Roll again")
        secret = partial(self.do, "roll", dice=MANY_DICE, secret=True)
        self.tap("Open", secret, "Open")
        self.tap("Reveal", secret, "Reveal")
        alone = self.discord.add_channel(self.guild)
        self.tap("Let my GM open it", partial(self.do, "roll", secret=True, channel=alone), "member menu")
        self.command("help", topic="x" * 200)
        self.tap("More help", partial(self.do, "help"))
        self.command("odds dice", dice="1000d100kh500")
        giant = "AC 9, HD 99, hp 9999, Atks claw (5d20) x20"
        self.command("odds attack", "of stat lines", attacker=giant, defender=giant)
        self.command("odds duel", first=explore_line(1), second=explore_line(2), in_a_row=50)
        self.command("size creature", base=explore_line(1), size=10, material="stone")
        self.command("size item", weight=", ".join(["3 lb"] * 20), size=3)
        self.command("size shot", distance="10000'")
        self.command("size throw", range="225'", kill=10)
        for command in ("treasure", "expect"):
            self.command(f"dungeon {command}", level=999)
        self.command("dungeon wandering", level=999, rolled="1 6")
        self.command("dungeon morale")
        self.command("dungeon elevator")
        self.tap("Show to the channel", partial(self.do, "dungeon treasure", level=999), "Show")
        for label in ("Add to", "Save to"):
            self.tap(f"{label}…", partial(self.do, "size creature", size=3), label)
        thirst = partial(self.do, "hazard exposure", character="party", lack="air", duration="3 hours")
        self.tap("Roll instead", thirst, "Roll")
        self.tap("Undo harm", partial(self.do, "hazard fall", character="party", height="10'"), "Undo")
        yield

    async def in_an_explore_fight(self):
        await self.muster(explore_line, "explore", self.other)
        await self.do("encounter next", rolled="1 6 " * 50)
        self.command("odds encounter", "in Explore", risk=10.0)
        self.move("attack", "in Explore", attacker="F0001", target="H0001")
        self.move("encounter auto", "in Explore")
        fell = partial(self.do, "encounter edit", combatant=EVERYONE, state="down", wounds=30)
        self.move("heal tend", before=fell, patient=EVERYONE)
        self.move("heal revive", before=fell, patient=EVERYONE)
        yield
        await fell()
        await self.do("heal revive", patient=long_name("H", 0))
        await self.do("encounter end")
        self.tap("Tend", partial(self.newest, "Tend"), "Tend")

        async def whom():
            return await self.discord.click(await self.newest("Left behind"), self.user, "Left behind")

        async def unharm(_):
            await asyncio.sleep(0.2)
            await self.discord.click(await self.newest("Undo"), self.user, "Undo")

        self.tap("Who was left", whom, "last menu", unharm)
        yield
        await self.do("heal tend", patient="party")
        self.command("heal patch", patient="party", healer=long_name("H", 0), user=self.other)
        self.command("heal rest", "in Explore", character="party", days=365)
        yield

    async def at_the_end(self):
        channel = await self.fill_a_log()
        self.command("encounter log", channel=channel)
        self.command("privacy export")
        self.command("privacy delete")
        self.tap("Keep it", partial(self.do, "privacy delete"), "Keep it")
        spare = iter(range(1, 50))
        for group, key, kind in (("bestiary", "name", "M"), ("sheet", "character", "H")):

            def ask(group=group, key=key, kind=kind):
                return self.do(f"{group} delete", **{key: f"{kind}{next(spare):04}"})

            self.tap(f"Delete from the {group}", ask, "Delete")
        self.tap("Delete everything", partial(self.do, "privacy delete"), "Delete everything")
        yield

    async def scenes(self):
        """Sets each scene, and stops for its cases to be run."""
        await self.stock()
        await self.in_a_classic_fight()
        yield
        for scene in (self.between_fights(), self.in_an_explore_fight(), self.at_the_end()):
            async for _ in scene:
                yield


async def stand_by(discord, bot, channel, waits, memory):
    while True:
        waits.append(accepted(await attack(discord, channel, len(waits))).seconds)
        memory.append(megabytes(bot))
        await asyncio.sleep(0.005)


async def measure(attacker, bot, prepare, after):
    """The bystander's waits, the most memory, and the first answer, which shows what the case did."""
    waits, memory, said, busy = [], [0], "", 0
    await open_fight(attacker.discord, bystander := attacker.discord.add_channel())

    while busy < SECONDS_A_CASE:
        send = await prepare()
        standing_by, began = (
            asyncio.create_task(stand_by(attacker.discord, bot, bystander, waits, memory)),
            time.perf_counter(),
        )
        answers = await asyncio.gather(*(send() for _ in range(AT_ONCE)))
        await asyncio.sleep(0.1)  # For follow-ups and the tracker.
        count = len(waits)
        await attacker.discord.until(lambda count=count: len(waits) > count)
        standing_by.cancel()
        busy += time.perf_counter() - began + 0.2
        texts = [answer.text for answer in answers if answer.message]
        assert not any(text.startswith("⚠️") for text in texts), texts
        said = said or next(iter(texts), "")
        if after:
            await after(answers)
    return waits, max(memory), re.sub(r"\\[*_]|\*|\s+(?= )", "", said)


async def measure_evenings(discord, bot, part):
    """One member plays that part of the timed evening in eight servers at once. Also gives what they sent."""
    tables, waits, memory = [Table(discord, large=True) for _ in range(AT_ONCE)], [], [0]
    for table in tables:
        table.gm, table.caster, table.delver = tables[0].gm, tables[0].caster, tables[0].delver
        table.pause = 0.3
        await table.do(table.caster, "sheet create", name="Mira", stats=WIZARD)
    await open_fight(discord, bystander := discord.add_channel())
    standing_by = asyncio.create_task(stand_by(discord, bot, bystander, waits, memory))
    await asyncio.gather(*map(part, tables))
    standing_by.cancel()
    return (waits, max(memory)), tables[0].seconds.keys()


async def main(wanted):
    async with Discord(record=False) as discord:
        url = f"sqlite:///{discord.home}/hostile.db"
        bot = await discord.start_bot("run", env={"KILLROLL_DATABASE_URL": url})
        resource.prlimit(bot.pid, resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        attacker = Attacker(discord, url)
        results, routes, send = {}, set(), discord._send
        discord._send = lambda answer, data: (
            routes.add(data.get("custom_id", "").partition(":")[0]),
            send(answer, data),
        )[1]
        async for _ in attacker.scenes():
            gc.freeze()  # Or pauses in this process would count against the bot.
            for name, case in attacker.cases.items():
                if wanted in name:
                    async with asyncio.timeout(MOST_SECONDS_A_CASE):
                        waits, memory, said = await measure(attacker, bot, *case)
                    results[name] = waits, memory
                    print(
                        f"{percentile(waits, 0.99):5.0f} ms {memory:4.0f} MB  {name}  {said[:90]!r}",
                        flush=True,
                    )
                    # Thousands of such moves would fill the log, which has a case of its own.
                    await sql(
                        url, f"UPDATE encounters SET log_size = 0 WHERE channel_id = {attacker.channel.id}"
                    )
            attacker.cases = {}
        played = set()
        for name, part in (
            ("Spells at a full table", Table.powers),
            ("A d20 fight at a full table", Table.d20),
            ("A solo delve at a full table", Table.solo),
            ("A delve at a full table", Table.delve),
        ):
            if wanted in name:
                results[name], sent = await measure_evenings(discord, bot, part)
                played |= sent
        assert "Traceback" not in bot.output, bot.output
    every_wait = [wait for waits, _ in results.values() for wait in waits]
    print(f"\n{len(results)} cases and {len(every_wait):,} attacks")
    print(f"99th percentile: {percentile(every_wait, 0.99):.0f} ms")
    print(
        f"Most memory, with workers: {max(memory for _, memory in results.values()):.0f} MB. The five worst:"
    )
    for name in sorted(results, key=lambda name: -percentile(results[name][0], 0.99))[:5]:
        waits = results[name][0]
        print(f"  {name}: 99th percentile {percentile(waits, 0.99):.0f} ms of {len(waits)} attacks")
    if not wanted:
        check = Killroll("sqlite:///never-opened.db")
        await check.add_cogs()
        commands = {f"/{name}" for name, _ in leaves(discord.api.tree)}
        assert not (untried := (commands - results.keys() - played) | (check._routes.keys() - routes)), (
            untried
        )


if __name__ == "__main__":
    asyncio.run(main(" ".join(sys.argv[1:])))
