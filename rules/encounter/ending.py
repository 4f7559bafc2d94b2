"""The end of a fight, and each character's share of the XP."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from rules.encounter.draft import Draft
from rules.encounter.events import Award, Ended
from rules.encounter.naming import by_name
from rules.encounter.state import Combatant
from rules.errors import Refusal, quoted
from rules.names import find, name_key
from rules.text import plain

_SHARE = re.compile(
    r"(.(?:.*?[^ :=])??)[ :=]++(half|[0-9]{1,2}/[1-9][0-9]?|[0-9]{0,2}\.?[0-9]{1,3})( ?%)?", re.I
)


def end_fight(
    draft: Draft, removed: Iterable[Combatant], loot_xp: int, shares: str, xp_before: Mapping[int, int] | None
) -> None:
    """A beaten monster counts even if it was removed, but not while hidden. `xp_before` is by character.

    Without that, no one is told yet what their XP has earned.
    """
    everyone = [*draft.combatants.values(), *removed]
    monster_xp = sum(c.xp for c in everyone if c.side == "monsters" and is_beaten(c) and not c.hidden)
    party = [c for c in draft.combatants.values() if c.side == "party" and not c.hidden]
    weights = {c.id: share_of(c) for c in party}
    weights |= read_shares(shares, party)
    whole = sum(weights.values())
    awards = []
    for member in party:
        if xp := weights[member.id] and int((monster_xp + loot_xp) * weights[member.id] / whole):
            draft.update(member.id, earned=int(xp))
            before = (xp_before or {}).get(member.character_id or 0, 0)
            reward = "" if xp_before is None else draft.game.xp_reward(member.stats, before, before + int(xp))
            awards.append(Award(member.id, int(xp), reward))
    for combatant in everyone:
        if combatant.opening is not None and combatant.id in draft.combatants:
            draft.update(combatant.id, opening=None)
    draft.set(ended=True)
    draft.events.append(Ended(monster_xp, loot_xp, tuple(awards)))


def is_beaten(monster: Combatant) -> bool:
    return monster.felled or (bool(monster.helpless) and not monster.absence)


def share_of(member: Combatant) -> Fraction:
    """A living character has a whole share, and a retainer what it was hired for."""
    return (
        Fraction(member.share or 1)
        if (member.character_id is not None or member.walked_in) and member.state != "dead"
        else Fraction(0)
    )


def read_share(text: str) -> Fraction | None:
    """Reads `1/2`, `half`, `0.5` or `50%`."""
    found = _SHARE.fullmatch(f"- {plain(text.replace('½', ' 1/2'))}")
    return _fraction(found) if found and found[1] == "-" else None


def _fraction(found: re.Match[str]) -> Fraction:
    return Fraction(found[2].lower().replace("half", "1/2")) / (100 if found[3] else 1)


def read_shares(text: str, party: list[Combatant]) -> dict[int, Fraction]:
    shares, named = {}, by_name(party)
    for entry in filter(None, map(plain, re.split(r"[,;]", text.replace("½", " 1/2")))):
        match = _SHARE.fullmatch(entry)
        share = _fraction(match) if match else 0
        if not match or share > 1 or name_key(entry) in map(name_key, named):
            raise Refusal(
                f"I could not read the share {quoted(entry)}. Type a name and a part share: Morwulf 1/2."
            )
        shares[find(match[1], named, "party member").id] = Fraction(share)
    return shares
