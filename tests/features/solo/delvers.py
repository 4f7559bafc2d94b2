"""Players of solo delves, who know only what the newest message shows."""

import re

from rules.bestiary import starters
from rules.names import name_key
from rules.solo.features import MAX_ROOMS_CUT_OFF
from tests.table import controls, labels, plain

ENDINGS = ("Delve again", "Roll another")
MOST_TAPS = 2000


class Delve:
    """One delve, in a channel of its own. `choose` gives the label to tap."""

    def __init__(self, table, system, choose, before_tap=None):
        self.table, self.system, self.choose, self.before_tap = table, system, choose, before_tap
        self.told, self.rooms, self.taps, self.is_home = [], 0, 0, False

    async def play(self, player=None, **options):
        table = self.table
        table.channel, self.player = table.new_channel("delve"), player or table.person("Delver")
        card = (await self.player.do("delve start", solo=True, system=self.system, **options)).last
        cut_off_at = None
        while True:
            text, offered = plain(card.content), labels(card)
            self.told.append(f"{text}\n{offered}")
            assert offered and self.taps < MOST_TAPS, f"no way on: {self.told[-3:]}"
            if offered[0] in ENDINGS:
                self.is_home = offered[0] == ENDINGS[0]
                return self
            if "Join" in offered and (room := re.search(r"Room (\d+)", text)):
                self.rooms = int(room[1])
                is_new = "Bars block" in text or "Down to level" in text or cut_off_at is None
                cut_off_at = (self.rooms if is_new else cut_off_at) if "Cut off" in text else None
                assert cut_off_at is None or self.rooms - cut_off_at < MAX_ROOMS_CUT_OFF, self.told[-6:]
                assert ("Head back" in offered) != ("Cut off" in text) or offered[0] == "Rest", text
            if self.before_tap:
                await self.before_tap(self)
            card = await self._tap(card, self.choose(self, text, offered, card))

    async def _tap(self, card, label):
        """Follows any private menus to their first choice. Gives the card that has the buttons then."""
        self.taps += 1
        answer = await self.player.try_tap(label, card)
        while answer.private and not answer.refused and (offered := labels(answer.messages[-1])):
            answer = await self.player.try_tap(offered[0], answer.messages[-1])
        assert "⚠️ Something" not in answer.text, self.told[-3:]
        newest = [m for m in answer.messages if not m.ephemeral and m.components]
        return newest[-1] if newest and "Undo" not in labels(newest[-1]) else card


def at_random(random):
    """Taps anything, but goes on more often than it leaves."""

    def choose(delve, text, offered, card):
        weights = [
            {"Head back": 0.2, "Go home": 0.05, "Flee": 0.3, "Go on": 2}.get(label, 1) for label in offered
        ]
        return random.choices(offered, weights)[0]

    return choose


def carefully(delve, text, offered, card):
    """Stays on its level, fights only its equals, and runs for home at the second loss or the last torch."""
    status = text.rpartition("\N{INVISIBLE SEPARATOR}")[2]
    if any(control["custom_id"].startswith("solo_flee") for control in controls(card)):
        ours = re.search(r"-# (.*)", status)[1]
        if sum(len(lot.split(",")) for lot in ours.split(" · ") if re.search("down|dead|fled", lot)) >= 2:
            return "Flee"
        return offered[0] if controls(card)[0]["custom_id"].startswith("foe") else "Auto"
    if "Fight" in offered:
        count, name = re.search(r"⚔️ Fight (?:(\d+) × )?([\w ]+)", status).groups()
        is_weak = starters(delve.system)[name_key(name)].level == 1 and int(count or 1) <= 3
        if is_weak and not _is_spent(status):
            return "Fight"
        return "Talk" if "Talk" in offered and not re.search(r"[56] times in 6", status) else "Flee"
    wanted = ["Take companions", "Go in", "Drop the silver"]
    if _is_spent(status) or delve.rooms >= 30:
        wanted += ["Drink", "Head back"]
    wanted += ["Rest"] + ["Search"] * ("🔍 " in text and "find nothing" not in text) + ["Go on"]
    return next((label for label in wanted if label in offered), offered[0])


def _is_spent(status):
    graves = sum(len(line.split(",")) for line in status.splitlines() if line.startswith("🪦"))
    return graves + status.count(" down") >= 2 or "nothing to spare" in status
