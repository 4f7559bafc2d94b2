"""The kinds of play that `tests.process.kills` interrupts. Each load is one member, in a server apart."""

import json
from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import select

from bot.store.migrate import maintenance
from bot.store.tables import characters, combatants, encounters, interactions, parties
from rules.party.gear import GOLD, TORCH, count_of
from tests.loopback.interactions import UPDATE
from tests.loopback.world import User
from tests.process.club import FOLLOWED_IN_PUBLIC, FULL_HP
from tests.table import GARRICK

MOST_MOVES = 5000  # In one channel, which then still has hit points, spells and torches.
REFUSED, FAILED = "🚫", "⚠️"


@dataclass
class Stored:
    """What a server has in the database, apart from the bot's notes on its own messages."""

    sheets: list = field(default_factory=list)
    parties: list = field(default_factory=list)
    fights: list = field(default_factory=list)  # The newest only.
    combatants: list = field(default_factory=list)

    @property
    def party(self):
        (party,) = self.parties
        return json.loads(party.state)

    def combatant(self, name):
        (found,) = (each for each in self.combatants if each.name == name)
        return found


async def read_stored(url):
    """By server, as of one moment."""
    newest = select(encounters.c.guild_id).where(encounters.c.newest_in.is_not(None))
    queries = {
        "sheets": select(characters),
        "parties": select(parties),
        "fights": newest.add_columns(*encounters.c["id", "fight", "ended", "version", "step"]),
        "combatants": newest.add_columns(combatants).join(combatants),
    }
    found = defaultdict(Stored)
    async with maintenance(url, writes=False) as connection:
        for part, query in queries.items():
            for row in await connection.execute(query.order_by(query.selected_columns.id)):
                getattr(found[row.guild_id], part).append(row)
    return found


async def read_taken(url, answers):
    """The ids of those that the bot has applied or refused."""
    query = select(interactions.c.id).where(interactions.c.id.in_([answer.id for answer in answers]))
    async with maintenance(url, writes=False) as connection:
        return set(await connection.scalars(query))


def is_answered(answer):
    """More than a deferral. Even a card that only loses its buttons says that the tap has counted."""
    return answer.settled.is_set()


def is_told(answer):
    """Whether the reply itself has come, after any message that only makes way for it."""
    if answer.followups or answer.message.components:
        return True
    tapped = answer.event.get("message", {}).get("content", "")
    return not (
        answer.text.startswith(("…", "-# Done.", FOLLOWED_IN_PUBLIC)) or tapped.startswith(answer.text)
    )


def card_in(answer):
    """The message of its reply that has buttons, if one does. A public one comes before an aside."""
    cards = [message for message in (answer.original, *answer.followups) if message and message.buttons]
    return min(cards, key=lambda card: card.ephemeral, default=None)


class Load:
    """Makes one move at a time. A kind says how to `set_up`, `send` a move and `count` those stored."""

    def __init__(self, club, chance):
        self.club, self.discord, self.chance = club, club.discord, chance
        self.answers = []  # Of this life.

    def __repr__(self):
        return f"{self.kind} in channel {self.channel.id}"

    async def open(self):
        self.channel, self.user, self.sent = self.discord.add_channel(), User("Member"), 0
        await self.set_up()

    async def do(self, command, user=None, **options):
        return await self.club.do(self.channel, command, user or self.user, **options)

    async def enlist(self, name):
        """Gives a new member of the party."""
        player = User(name)
        await self.do("sheet create", player, name=name, stats=GARRICK)
        await self.do("party join", player)
        return player

    async def found_party(self):
        await self.discord.click((await self.do("party show")).message, self.user, "Start one, as GM")

    async def move(self, **how):
        self.answers.append(answer := self.send(**how))
        self.sent += 1
        await answer
        await self.club.until(lambda: is_told(answer))
        assert not answer.text.startswith(FAILED), (self, answer.text)
        self.hear(answer)
        return answer

    def hear(self, answer):
        assert not answer.text.startswith(REFUSED), (self, answer.text)

    def writes(self):
        """The moves of this life that the bot must keep a record of."""
        return self.answers

    def check_nothing_lost(self, stored, taken):
        """Gives how many of this life's moves are stored."""
        kept = self.count(stored) - (self.sent - len(self.answers))
        announced = sum(map(is_answered, self.answers))
        assert kept >= announced, f"Announced, then lost: {announced - kept} of {self}"
        assert kept == len(taken), f"{kept} are stored and {len(taken)} on record, of {self}"
        return kept

    def check_each_once(self, stored):
        assert self.count(stored) == self.sent, f"{self.count(stored)} stored and {self.sent} sent, of {self}"

    def is_used_up(self, stored):
        return self.sent > MOST_MOVES

    async def resume(self):
        """Gets ready to play on, after a kill."""

    async def finish(self):
        """Makes any last check."""


class Hits(Load):
    kind, channels = "hits", 20

    async def set_up(self):
        await self.club.fight(self.channel, self.user)

    def send(self):
        return self.club.hit(self.channel)

    def count(self, stored):
        return FULL_HP - stored.combatant("Giant").hp

    async def finish(self):
        await self.club.tracker_shows(self.channel, self.sent)


class Spells(Hits):
    """Each costs the mage a use, and the giant a hit point."""

    kind, channels = "spells", 4

    async def set_up(self):
        await super().set_up()
        await self.do("power add", name="Dart", effect="1, 99/day")
        await self.do("encounter add", name="Mage", stats="Wizard 1, AC 9, hp 4, Spells: Dart x60")
        await self.do("encounter next")

    def send(self):
        return self.discord.slash(
            self.channel, self.user, "cast", spell="Dart", targets="Giant", caster="Mage"
        )

    def count(self, stored):
        spent, harm = len(json.loads(stored.combatant("Mage").creature)["spent"]), super().count(stored)
        assert spent == harm, f"{spent} uses spent for {harm} damage, of {self}"
        return spent


class Loot(Load):
    """A find and a split by turns. Three share, so a coin or two may stay in the purse."""

    kind, channels = "loot", 4
    FIND = 10

    async def set_up(self):
        await self.found_party()
        for name in ("Ann", "Bob", "Cy"):
            await self.enlist(name)

    def send(self):
        if self.sent % 2:
            return self.discord.slash(self.channel, self.user, "party split")
        return self.discord.slash(self.channel, self.user, "party loot", gold=self.FIND)

    def count(self, stored):
        purse = stored.party["purse"]["gold"]
        coin = [count_of(sheet.load, GOLD) or 0 for sheet in stored.sheets]
        xp = [sheet.xp for sheet in stored.sheets]
        finds, odd = divmod(purse + sum(coin), self.FIND)
        splits = finds - purse // self.FIND
        shares = [splits * self.FIND // 3] * 3
        assert not odd and coin == xp == shares, f"{purse} gp in the purse, {coin} gp and {xp} XP, of {self}"
        return finds + splits


class Clock(Load):
    """Taps Next turn, and Light when the torch has gone out."""

    kind, channels = "clock", 4
    TORCHES, BURNS_FOR = 999, 6

    async def set_up(self):
        await self.found_party()
        await self.do("gear", await self.enlist("Ann"), changes=f"+{self.TORCHES} torches")
        await self.resume()

    async def resume(self):
        self.card = card_in(await self.do("delve start"))

    def send(self):
        label = "Light" if "In the dark" in self.card.text else "Next turn"
        return self.discord.click(self.card, self.user, label)

    def hear(self, answer):
        super().hear(answer)
        self.card = card_in(answer)

    def count(self, stored):
        delve, (sheet,) = stored.party["delve"], stored.sheets
        turns, lit = delve["turn"] - 1, self.TORCHES - count_of(sheet.load, TORCH)
        burnt = lit * self.BURNS_FOR - delve["light_left"]
        assert turns == burnt, f"{turns} turns have burnt {burnt} of light, of {self}"
        return turns + lit - 1


HOME = ("home",)


def place_shown(card):
    """Where a solo delve stands, as the buttons of a message have it. A menu does not say."""
    for button in card.buttons.values() if card and not card.ephemeral else ():
        match button["custom_id"].split(":"):
            case ["solo", party, step, _]:
                return "room", int(party), int(step)
            case ["solo_auto", fight, step]:
                return "fight", int(fight), int(step)
            case ["solo_after", _, fight]:
                return "fought", int(fight)
            case ["solo_start", *_]:
                return HOME
    return None


class Solo(Load):
    """Taps anything. The dice decide what a tap stores, so it follows the places that the delve comes to."""

    kind, channels = "solo", 6
    MOST_SHEETS = 30  # Fewer than a member may have. The dead keep theirs.
    ONLY_READ = ("details", "cast", "cast_as", "more", "swap", "attack", "advances", "sheet", "prepare")

    async def set_up(self):
        self.system = self.chance.choice(["explore", "classic"])
        self.card, self.place = None, HOME
        self.passed = set()  # Places that it is known to have left. Only home is come to twice.
        self.since = []  # The moves after the one that showed `place`.
        await self.resume()

    async def resume(self):
        self.card = None
        await self.move()
        assert (before := place_shown(self.card)), f"No way on, for {self}: {self.answers[-1].text}"
        tap = await self.move(label="Auto" if "Auto" in self.card.buttons else next(iter(self.card.buttons)))
        assert not tap.text.startswith(REFUSED), (self, tap.text)
        await self.club.until(lambda: place_shown(card_in(tap)))  # A long reply has them on its last page.
        self.hear(tap)
        assert self.place != before, f"A button did nothing, for {self}: {tap.text}"

    def send(self, label=None):
        buttons = self.card.buttons if self.card else {}
        if offered := [each for each in buttons if each != "Deed"]:  # That one is a form.
            weights = [1 if each in ("Details", "More", "Join") else 4 for each in offered]
            label = label or self.chance.choices(offered, weights)[0]
            answer = self.discord.click(self.card, self.user, label)
        else:
            answer = self.discord.slash(self.channel, self.user, "delve start", solo=True, system=self.system)
        self.tapped = place_shown(self.card)
        self.since.append(answer)
        return answer

    def hear(self, answer):
        self.card = card_in(answer)
        if answer.response == UPDATE and not answer.original.buttons:
            self.passed |= {self.tapped} - {None, HOME}  # The card has made way for the next.
        if place := place_shown(self.card):
            self.passed |= {self.place} - {place, HOME}
            assert place not in self.passed, f"Back at {place}, for {self}"
            self.place, self.since = place, []

    def writes(self):
        return [
            a
            for a in self.answers
            if a.event["data"].get("custom_id", "").split(":")[0] not in self.ONLY_READ
        ]

    def place_stored(self, stored):
        """A fight, the delve that it is part of and the sheets that it holds must agree."""
        running = [fight.id for fight in stored.fights if not fight.ended]
        held = {sheet.encounter_id for sheet in stored.sheets} - {None}
        assert held == set(running), f"Sheets are in {held} while {running} runs, for {self}"
        if not stored.parties:
            assert not running and not any(sheet.retainer_of for sheet in stored.sheets), (self, stored)
            return HOME
        delve = stored.party["delve"]
        if not (fight_id := delve["crawl"]["fight_id"]):
            assert not running, f"Fight {running} is no part of the delve, for {self}"
            return "room", stored.parties[0].id, delve["step"]
        (fight,) = stored.fights
        assert fight.id == fight_id, f"The delve is in fight {fight_id} and not {fight.id}, for {self}"
        return ("fought", fight.id) if fight.ended else ("fight", fight.id, fight.step)

    def check_nothing_lost(self, stored, taken):
        if self.answers and is_answered(self.answers[-1]):
            self.hear(self.answers[-1])  # The kill may have come part-way through its reply.
        place = self.place_stored(stored)
        has_gone_on = any(answer.id in taken for answer in self.since)
        assert place not in self.passed and (place == self.place or has_gone_on), (
            f"Announced, then lost: {self.place} was shown and {place} is stored, for {self}"
        )
        return len(taken)

    def check_each_once(self, stored):
        assert (place := self.place_stored(stored)) not in self.passed, f"Back at {place}, for {self}"

    def is_used_up(self, stored):
        return len(stored.sheets) > self.MOST_SHEETS


KINDS = (Hits, Spells, Loot, Clock, Solo)
