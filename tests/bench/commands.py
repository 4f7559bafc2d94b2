"""Times every command, button and autocomplete through the real process: `make bench`.

One scripted evening is played over and over, at a small table and at one that is at every limit.
python -m tests.bench.commands [EVENINGS]
"""

import asyncio
import gc
import sys
import time
from collections import defaultdict
from copy import copy
from functools import partial
from types import SimpleNamespace

from discord import Permissions

from bot.runtime.app import Killroll
from bot.runtime.command_line import leaves
from tests.bench.bestiary import BLOCK, LINES, csv_of
from tests.bench.load import TOUGH, accepted, percentile
from tests.loopback.interactions import UPDATE
from tests.loopback.server import Discord
from tests.loopback.world import Upload, User
from tests.reference import command_tree
from tests.rules.games.d20.blocks import MARKDOWN
from tests.table import GARRICK

HERO = "Sword: P15/A5/K4; Bow: P9/A4/K2; 7/10/13/16 (999)"
WIZARD = "Wizard 9, AC 9, hp 9999, Atks dagger (1d4), Spells: Frost Ray, Sleep"
PASTE_BOX = "Stat blocks, each under its name"
HEAVY_EVERY = 10  # Imports, exports and forecasts run on one evening in this many.


class Table:
    def __init__(self, discord, large):
        self.discord, self.large = discord, large
        self.channel = discord.add_channel()
        self.gm = User("GM", permissions=Permissions.all())
        self.player, self.veteran, self.guest = User("Player"), User("Veteran"), User("Guest")
        self.caster, self.delver = User("Caster"), User("Delver")
        self.soloist = User("Soloist")
        self.heroes = [self.named(f"Hero {n:02}") for n in range(49 if large else 4)]
        self.kobolds = 50 if large else 8
        self.kobold = self.named("Kobold")
        self.seconds = defaultdict(list)
        self.routes, self.pause = set(), 0.02

    def size(self, small, large):
        return large if self.large else small

    def named(self, name):
        return self.size(name, f"{name} of the {'very ' * 10}"[:55] + "x")

    async def timed(self, label, answer):
        """To the reply itself: a deferral, a shrunk board or a private note does not stop the clock."""
        await answer
        shrinks = answer.response == UPDATE and not answer.message.ephemeral and not answer.message.components
        if shrinks or (answer.message and answer.text.startswith("-# 🔒 Done")):
            await answer.followed.wait()
        self.seconds[label].append(time.perf_counter() - answer.sent_at)
        return accepted(answer) if answer.message else answer

    async def do(self, user, command, /, **options):
        return await self.timed(f"/{command}", self.discord.slash(self.channel, user, command, **options))

    async def tap(self, user, label, on=None, name=None):
        message = on.message if on else await self.discord.until(partial(self.newest, label))
        button = next(text for text in message.buttons if text.startswith(label))
        return await self._control(name or label, self.discord.click(message, user, button))

    async def _control(self, name, answer):
        self.routes.add(answer.event["data"]["custom_id"].partition(":")[0])
        await self.timed(f"[{name}]", answer)
        await asyncio.sleep(self.pause)  # For a follow-up, whose buttons may be tapped next.
        return answer

    async def choose(self, user, on, name):
        """The first button, or else the last option of the first menu."""
        if on.message.buttons:
            return await self.tap(user, "", on, name)
        return await self.pick(user, on, name, row=0)

    async def pick(self, user, on, name, row=-1, index=-1):
        label = on.message.components[row]["components"][0]["options"][index]["label"]
        return await self._control(name, self.discord.select(on.message, user, label))

    def newest(self, label):
        return next(
            (message for message in reversed(self.channel.messages) if label in message.buttons), None
        )

    def board(self, label="Next"):
        return next(m for m in reversed(self.channel.messages) if label in m.buttons and not m.ephemeral)

    async def attack_from_the_board(self, user):
        board = SimpleNamespace(message=self.board())
        if "options" in board.message.components[0]["components"][0]:
            return await self.pick(user, board, "A foe", row=0)
        return await self.tap(user, "", board, "A foe")

    async def submit(self, form, name):
        return await self._control(name, self.discord.submit(form, {}))

    async def prepare(self):
        gm, player = self.gm, self.player
        for name in self.heroes:
            await self.do(player, "sheet create", name=name, stats=HERO, skills="Healing 9, Athletics 1")
        await self.do(self.veteran, "sheet create", name="Garrick", stats=GARRICK.replace("hp 23", "hp 9999"))
        await self.do(self.caster, "sheet create", name="Mira", stats=WIZARD)
        if self.large:
            entries = b"\n".join(csv_of(LINES["explore"]).splitlines()[:-5])
            await self.do(gm, "bestiary import", file=Upload("all.csv", entries))
            for number in range(199):
                await self.do(player, "macro save", name=f"roll{number}", dice="1d8+2")
                await self.do(gm, "encounter prepare", name=f"Room {number}", monsters="2 orcs")
        await self.do(gm, "bestiary add", name=self.kobold, stats=TOUGH)
        self.seconds.clear()

    async def fight(self, heavy):
        gm, player, first = self.gm, self.player, self.heroes[0]
        await self.do(gm, "encounter prepare", name="Warren", monsters=f"{self.kobolds - 1} {self.kobold}")
        await self.do(gm, "encounter start", prepared="Warren")
        await self.do(gm, "encounter discard", prepared="Warren")
        await self.do(gm, "encounter add", name=self.kobold)
        await self.do(player, "sheet use", character=first)
        await self.tap(player, "Join")
        for name in self.heroes[1:]:
            await self.do(player, "encounter join", character=name)
        await self.do(player, "encounter leave", character=first)
        await self.do(player, "encounter join", character=first)
        await self.do(gm, "encounter surprise", party=0, monsters=0)
        await self.do(gm, "encounter next", rolled="1 " * self.kobolds + "6 " * len(self.heroes))
        await self.complete_everything()
        if heavy:
            # No one can fall in the large fight, so its forecast spends the whole budget.
            await self.do(gm, "odds encounter", **self.size({"monsters": "8 orcs"}, {}))
        await self.tap(player, "Details")
        await self.attack_from_the_board(player)
        await self.do(player, "encounter undo")
        await self.choose(player, await self.tap(player, "Bow", await self.tap(player, "More")), "A target")
        await self.do(player, "attack", target=f"{self.kobold} 2", range="90'")
        await self.choose(player, await self.tap(player, "Pass"), "Who passes")
        await self.do(player, "pass")
        if "Auto" in self.board().buttons:
            await self.do(player, "encounter undo")
        await self.tap(gm, "Next")
        await self.tap(gm, "Auto")
        await self.tap(gm, "Undo")
        await self.do(gm, "encounter auto")
        await self.do(gm, "encounter undo")
        await self.do(gm, "encounter redo")
        await self.do(gm, "encounter effect", combatant="party, monsters", name="Fog", rounds=2, attack=-1)
        await self.do(gm, "damage", targets="party, monsters", amount="2")
        await self.do(gm, "encounter remove", combatant=f"{self.kobold} 3")
        await self.do(gm, "encounter gm", member=self.guest)
        await self.do(gm, "settings", scope="fight", open_numbers=True)
        for command in ("status", "log", "export"):
            await self.do(gm, f"encounter {command}")
        await self.do(gm, "encounter edit", combatant=first, state="down")
        await self.do(gm, "encounter edit", combatant="monsters", state="down")
        await asyncio.sleep(0.05)
        await self.tap(gm, "End")
        await self.do(gm, "encounter undo")
        await self.do(gm, "encounter end", silver=100)

    async def aftermath(self):
        gm, first = self.gm, self.heroes[0]
        await asyncio.sleep(0.05)
        await self.choose(gm, await self.tap(gm, "Left behind"), "Who was left")
        await self.tap(gm, "Undo", name="Undo harm")
        await self.do(gm, "heal tend", patient=first)
        await self.do(gm, "heal revive", patient=first)
        await self.do(gm, "heal patch", patient="party", healer=self.heroes[1])
        await self.do(gm, "hazard fall", height="30'", character="party")
        await self.do(gm, "check", skill="Athletics", character="Party", target=14)
        await self.do(gm, "save", character="Party", target=14)
        await self.do(gm, "heal rest", days=self.size(60, 365), character="party")
        await self.do(gm, "sheet xp", amount=10)
        veteran = self.veteran
        await self.do(veteran, "hazard exposure", lack="water", duration=self.size("1 day", "100 days"))
        await self.do(veteran, "hazard recover", duration="900 days")
        await self.tap(
            veteran, "Roll", await self.do(veteran, "hazard exposure", lack="air", duration="1 hour")
        )
        await self.do(veteran, "hazard recover", duration="900 minutes")
        await self.do(veteran, "hazard fall", height="10'")
        await self.do(veteran, "heal cure", patient="Garrick", amount=self.size("6d6", "1000d6"))
        await self.do(veteran, "load", items=", ".join(["plate mail", "50' rope"] * self.size(1, 80)))

    async def powers(self):
        """A classic fight in a channel of its own, with a wizard against goblins."""
        gm, caster, home = self.gm, self.caster, self.channel
        self.channel = self.discord.add_channel(home.guild)
        await self.do(
            gm, "power add", name="Frost Ray", effect="wizard 1, 1d6 per level, several, save for half"
        )
        await self.do(gm, "power list")
        await self.discord.slash(self.channel, gm, "settings", scope="channel", auto_rounds=True)
        await self.discord.slash(self.channel, gm, "encounter start", system="classic")
        await self.discord.slash(self.channel, caster, "encounter join")
        await self.discord.slash(self.channel, gm, "encounter add", name="Goblin", count=self.size(8, 99))
        await self.tap(gm, "Surprise")
        await self.discord.slash(self.channel, gm, "encounter undo")
        await self.discord.slash(self.channel, gm, "encounter next", rolled="6 1")
        await asyncio.sleep(0.05)
        await self.tap(
            caster,
            "All",
            await self.tap(caster, "Frost", await self.tap(caster, "Cast"), "A spell"),
            "Its targets",
        )
        for label in ("Flee", "Deed"):
            await self.discord.slash(self.channel, gm, "encounter undo")
            picked = await self.tap(caster, label, await self.tap(caster, "More"))
        await self._control("The deed form", self.discord.submit(picked, {"What do you do?": "shouts"}))
        await self.tap(gm, "Resolve")
        await self.do(gm, "cast", spell="Sleep", targets="monsters")
        fallen = ", ".join(f"Goblin {n}" for n in range(self.size(3, 40), 0, -1))
        await self.discord.slash(
            self.channel, gm, "encounter effect", combatant="monsters", name="asleep", rounds=0
        )
        await self.discord.slash(self.channel, gm, "encounter edit", combatant=fallen, state="down")
        await asyncio.sleep(0.05)
        await self.tap(gm, "Morale")
        await self.discord.slash(self.channel, gm, "encounter end")
        await self.discord.slash(self.channel, caster, "heal rest")
        sheet = await self.discord.slash(self.channel, caster, "sheet show")
        await self.tap(caster, "Cast", sheet, "Cast, on a sheet")
        await self.pick(caster, await self.tap(caster, "Prepare", sheet), "A spell to prepare", row=1)
        await self.do(gm, "power delete", name="Frost Ray")
        self.channel = home

    async def d20(self):
        """A d20 fight in a channel of its own, with players who have no sheets."""
        gm, player, home = self.gm, self.delver, self.channel
        self.channel = self.discord.add_channel(home.guild)
        quietly = partial(self.discord.slash, self.channel)
        await quietly(gm, "encounter start", system="d20")
        await self.do(player, "init", bonus=99, hp=9999, ac=15)
        stats = self.size("AC 15, hp 99, Init +2, Atks scimitar +4 (1d6+2)", MARKDOWN + " Slime." * 500)
        await self.timed(
            "/encounter add, in d20",
            quietly(gm, "encounter add", name="Drake", stats=stats, count=self.size(4, 99)),
        )
        await quietly(gm, "encounter next")
        await asyncio.sleep(0.05)
        for deal, label in (("Damage", "Damage"), ("Heal", "Hit points healed")):
            form = await self.choose(player, await self.tap(player, deal), "Whom to damage or heal")
            await self._control("The amount form", self.discord.submit(form, {label: "1d4"}))
        await self.tap(player, "Done")
        await self.tap(gm, "Auto", name="Auto, in d20")
        await quietly(gm, "encounter end")
        self.channel = home

    async def solo(self):
        """A solo delve in a channel of its own, to the end of its first fight. Large, it has six players."""
        home, player = self.channel, self.soloist
        self.channel = channel = self.discord.add_channel(home.guild)
        quietly = partial(self.discord.slash, channel)

        async def tap(label, name=None, user=player):
            card = next(m for m in reversed(channel.messages) if m.buttons and not m.ephemeral)
            label = label or next(iter(card.buttons))
            await self.tap(user, label, SimpleNamespace(message=card), name or label)
            return next(m for m in reversed(channel.messages) if m.buttons and not m.ephemeral).buttons

        await quietly(player, "sheet create", name="Lone", stats="Sword: P99/A0/K-99; 7/10/13/16 (999)")
        await self.tap(player, "Play solo", await quietly(player, "help"))
        await tap("Take companions")
        for _ in range(self.size(0, 5)):
            await tap("Join", "Join a solo delve", User("Friend"))
        await self.timed("/delve start solo", quietly(player, "delve start", solo=True))
        old, offered = copy(self.board("Go in")), await tap("Go in", "Go on, solo")
        await self.tap(player, "Show", await self.discord.click(old, player, "Go in"), "Show where we are")
        while "Details" not in offered:
            label = next(each for each in ("Fight", "Go on", "Rest") if each in offered)
            offered = await tap(label, f"{label}, solo")
        for label in ("Auto", "Flee", "Go on"):
            if label in offered:
                offered = await tap(label, f"{label}, in a solo fight")
        await quietly(player, "delve end")
        await self.discord.click((await quietly(player, "sheet delete")).message, player, "Delete")
        self.channel = home

    async def delve(self):
        """A classic party in a channel of its own, from rolling a character to a level."""
        gm, player, home = self.gm, self.delver, self.channel
        self.channel = channel = self.discord.add_channel(home.guild)
        quietly = partial(self.discord.slash, channel)

        def card(label="Next turn"):
            return SimpleNamespace(message=self.board(label))

        async def more(label, name):
            return await self._control(name, self.discord.select(card().message, gm, label))

        await quietly(gm, "settings", scope="channel", system="classic", queue_attacks=True)
        await self.tap(gm, "Start one", await self.do(gm, "party show"))
        made = await self.tap(player, "Fighter", await self.do(player, "sheet roll", name="Al"), "A class")
        await self.tap(player, "Sheet", made)
        await self.tap(player, "Join the party", made)
        await self.do(player, "party leave")
        await self.tap(player, "Join", card("Delve"), "Join, on the party's card")
        await self.do(self.caster, "party join")
        for number in range(self.size(2, 20)):
            await self.do(gm, "party hire", name=self.named(f"Pip {number:02}"), stats="AC 7, hp 99")
        await self.do(gm, "party order", names="Al, Mira")
        await self.do(player, "gear", changes=", ".join(f"+1 thing{n}" for n in range(self.size(1, 100))))
        await self.pick(gm, card("Delve"), "Who is absent")
        await self.tap(gm, "Delve", card("Delve"))
        await self.do(gm, "delve start", wanderers="never")
        for label in ("Next turn", "Search"):
            await self.tap(gm, label, card())
        await self.tap(
            player, "Roll", await self.do(gm, "save", ask=True, against="death"), "Roll, when asked"
        )
        await self.do(gm, "damage", targets="Mira", amount="1")
        await self.tap(gm, "Take", await more("Treasure", "Treasure"))
        await quietly(gm, "encounter prepare", name="Den", monsters="2 orcs")
        await self.pick(gm, await self.tap(gm, "Fight", card()), "A prepared line-up", index=0)
        await quietly(gm, "encounter discard", prepared="Den")
        await self.tap(gm, "Go on", await quietly(gm, "encounter end"))
        form = await self.tap(gm, "Name them", await self.tap(gm, "Fight", card()))
        await self._control(
            "The foes form", self.discord.submit(form, {"Monsters": f"{self.size(6, 78)} orcs"})
        )
        await quietly(gm, "encounter end")
        await self.do(gm, "delve end")
        await quietly(gm, "encounter start")
        await self.tap(gm, "Bring the party")
        await quietly(gm, "encounter add", name="Orc", count=self.size(6, 78))
        await quietly(gm, "encounter next", rolled="1 6")
        await asyncio.sleep(0.05)
        if self.large:
            await self.tap(player, "Attack", card("Next"))
        queued = await quietly(player, "attack", target="Orc 1")
        await queued.followed.wait()
        await self.tap(player, "Attack another", SimpleNamespace(message=queued.followups[0]))
        await quietly(gm, "encounter end")
        added = await self.do(gm, "party loot", gold=90_000, item="Weapon +1")
        await self.choose(gm, await self.pick(gm, added, "Give an item", row=1), "Who takes it")
        await self.tap(gm, "Split", added)
        await quietly(gm, "party loot", gold=9000)
        await self.do(gm, "party split")
        offer = await self.tap(player, "Level up", await quietly(player, "sheet show"))
        await self.choose(player, offer, "A level")
        await quietly(player, "gear", changes="-6 rations")
        await quietly(gm, "heal rest", character="party")
        await self.tap(gm, "Rest a day", await quietly(gm, "party show"))
        await self.tap(gm, "Apply hunger")
        await self.discord.click((await quietly(player, "sheet delete")).message, player, "Delete")
        parts = ("Al", "Fighter 1", "AC 4, hp 9", "sword (1d8)")
        boxes = (
            "Name",
            "Class, level and abilities",
            "Armour class and hit points",
            "Attacks, then any spells",
        )
        typed = dict(zip(boxes, parts, strict=True))
        await self._control(
            "The new sheet form", self.discord.submit(await quietly(player, "sheet create"), typed)
        )
        await self.discord.click((await quietly(player, "sheet delete")).message, player, "Delete")
        await quietly(self.caster, "party leave")
        panel = await self.tap(gm, "Channel", await self.do(gm, "settings"), "A scope of settings")
        await self.pick(gm, panel, "A setting", row=0)
        await self.tap(gm, "Reset", await self.tap(gm, "Reset", panel), "Reset, confirmed")
        self.channel = home

    async def dice(self):
        player = self.player
        dice = self.size("1d20+5", "10#1000d100kh500")
        await self.do(player, "macro save", name="axe", dice=dice)
        await self.tap(player, "Roll again", await self.do(player, "roll", dice=dice))
        secret = await self.discord.slash(self.channel, player, "roll", dice="@axe", secret=True)
        await secret.followed.wait()
        await self.tap(player, "Open")
        await self.tap(player, "Reveal")
        alone = self.discord.add_channel(self.channel.guild)
        secret = await self.discord.slash(alone, player, "roll", dice="@axe", secret=True)
        await self._control("Let my GM open it", self.discord.select_member(secret.message, player, self.gm))
        await self.do(player, "macro list")
        await self.do(player, "macro delete", name="axe")
        await self.do(player, "luck")
        await self.pick(player, await self.do(player, "help"), "More help")

    async def records(self, heavy):
        asked = await self.do(
            self.gm, "bestiary add", name="Bors", stats="Fighter 9, AC 1, Atks Sword +1 (1d8)"
        )
        await self.tap(self.gm, "On top", asked, "A stat line's reading")
        await self.tap(
            self.gm,
            "Delete",
            await self.do(self.gm, "bestiary delete", name="Bors"),
            "Delete from the bestiary",
        )
        for user, group, key in ((self.player, "sheet", "character"), (self.gm, "bestiary", "name")):
            await self.do(
                user, f"{group} {'create' if group == 'sheet' else 'add'}", name="Spare", stats=TOUGH
            )
            await self.submit(await self.do(user, f"{group} edit", **{key: "Spare"}), f"The {group} form")
            await self.do(user, f"{group} show", **{key: "Spare"})
            listed = await self.do(user, f"{group} list")
            if listed.message.buttons:
                await self.choose(user, listed, "Another page")
            await self.tap(user, "Keep", await self.do(user, f"{group} delete", **{key: "Spare"}))
            asked = await self.do(user, f"{group} delete", **{key: "Spare"})
            await self.tap(user, "Delete", asked, f"Delete from the {group}")
            if heavy:
                ((name, content),) = (await self.do(user, f"{group} export")).message.files.items()
                content = (
                    content.replace(b"P1", b"P2") if b"P2" not in content else content.replace(b"P2", b"P1")
                )
                asked = await self.do(user, f"{group} import", file=Upload(name, content))
                await self.tap(user, "Overwrite", asked, f"Overwrite the {group}")
        if heavy:
            form = await self.do(self.gm, "bestiary paste")
            blocks = "\n".join(BLOCK.format(n=n, a=5, b=5).replace("3 (2", "1-3 (2") for n in range(2))
            pasted = await self._control("The paste form", self.discord.submit(form, {PASTE_BOX: blocks}))
            if "Overwrite" in pasted.message.buttons:
                pasted = await self.tap(self.gm, "Overwrite", pasted, "Overwrite a paste")
            await self.pick(self.gm, pasted, "Mend an entry")
            await self.do(self.gm, "privacy export")
            await self.tap(self.guest, "Keep it", await self.do(self.guest, "privacy delete"))
            await self.tap(self.guest, "Delete everything", await self.do(self.guest, "privacy delete"))

    async def tools(self, heavy):
        gm, level = self.gm, self.size(1, 13)
        await self.do(gm, "size creature", base="Ogre", size=self.size(1, 20), material="stone")
        await self.do(gm, "size item", weight=", ".join(["3 lb"] * self.size(1, 20)), size=3)
        await self.do(gm, "size shot", distance=self.size("90'", "10000'"))
        await self.do(gm, "size throw", range="225'", kill=self.size(-3, 10))
        await self.tap(gm, "Show", await self.do(gm, "dungeon treasure", level=level), "Show to the channel")
        for command in ("expect", "wandering"):
            await self.do(gm, f"dungeon {command}", level=level)
        for command in ("morale", "elevator"):
            await self.do(gm, f"dungeon {command}")
        await self.do(gm, "odds attack", attacker="Ogre", defender="Kobold" if not self.large else "Dragon")
        if heavy:
            await self.do(gm, "odds dice", dice=self.size("4d6k3", "1000d100"))
            await self.do(gm, "odds duel", first="Ogre", second="Orc", in_a_row=self.size(1, 50))
        await self.discord.slash(self.channel, gm, "encounter start")
        scaled = await self.discord.slash(self.channel, gm, "size creature", base="Ogre", size=1)
        await self.tap(gm, "Add to the fight", scaled)
        saved = await self.tap(gm, "Save to bestiary", scaled)
        await self.discord.slash(self.channel, gm, "encounter end")
        asked = await self.discord.slash(self.channel, gm, "bestiary delete", name=saved.text.split("**")[1])
        await self.discord.click(asked.message, gm, "Delete")

    async def complete_everything(self):
        """With an empty box, and with a slip."""
        for name, command in leaves(self.discord.api.tree):
            user = self.player if name.split()[0] in ("sheet", "macro", "roll", "load") else self.gm
            for option in command.get("options", ()):
                for typed in ("", "kobld 1") if option.get("autocomplete") else ():
                    asking = self.discord.autocomplete(self.channel, user, name, **{option["name"]: typed})
                    await self.timed(f"/{name} {option['name']}…", asking)

    async def evening(self, heavy):
        await self.fight(heavy)
        await self.aftermath()
        await self.powers()
        await self.d20()
        await self.solo()
        await self.delve()
        await self.dice()
        await self.records(heavy)
        await self.tools(heavy)
        self.channel.by_id.clear()


async def main(evenings):
    async with Discord() as discord:
        await discord.start_bot("run")
        gc.disable()  # Or pauses in this process would count against the bot.
        tables = [Table(discord, large) for large in (False, True)]
        for table in tables:
            await table.prepare()
            await table.evening(heavy=True)  # Loads NumPy and the charts.
            table.seconds.clear()
            for number in range(evenings):
                await table.evening(heavy=number % HEAVY_EVERY == 0)
                discord.requests.clear()
                gc.collect()
    print("| Milliseconds to the reply | Small: median | 99th | At the limits: median | 99th |")
    print("|---|--:|--:|--:|--:|")
    for label in sorted(tables[1].seconds, key=lambda label: (label[-1] == "…", label)):
        waits = (table.seconds[label] or [0] for table in tables)
        print(
            f"| `{label}` | "
            + " | ".join(f"{percentile(s, p):.0f}" for s in waits for p in (0.5, 0.99))
            + " |"
        )
    bot = Killroll("sqlite:///never-opened.db")
    await bot.add_cogs()
    untimed = {f"/{name}" for name, _ in leaves(await command_tree())} - tables[1].seconds.keys()
    untimed |= bot._routes.keys() - tables[1].routes
    assert not untimed, f"Not timed: {untimed}"


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 50))
