"""The reply to a move in a fight."""

from collections.abc import Iterator

from bot.actions.access import Sight, public_sight
from bot.actions.moves import Played
from bot.actions.roster import Departed
from bot.views.fight_buttons import fight_buttons
from bot.views.narration import Narrator, as_last_seen
from bot.views.reply import Reply, with_aside
from bot.views.sheets import remarks_on
from bot.views.summary import summary
from bot.views.text import MARKDOWN, bold, mention, stanzas
from rules.encounter.events import Edited, Ended, Entered, Rewound
from rules.encounter.state import Fight
from rules.games import GAMES
from rules.text import counted


def show_move(played: Played) -> Reply:
    """The channel gets what players may see. What that leaves out goes to the GM alone."""
    fight, entry = played.encounter.fight, played.entry
    whole = Sight(fight, is_gm=True)
    if entry.secret:
        return Reply(stanzas([*_account(played, whole), "-# Hidden: only you can see this."]), private=True)
    public = public_sight(fight)
    lines = list(_account(played, public))
    pings: tuple[int, ...] = ()
    if not fight.ended:
        pings = _newly_awaited(played.before, fight)
        lines += ["", " ".join([prompt(public.fight), *map(mention, pings)])]
    elif any(isinstance(event, Ended) for event in (played.recalled or entry).events):
        lines += summary(public, played.cast)
    aside = None
    if entry.user_id in fight.gm_ids and _touches_hidden(played, public):
        aside = Reply(stanzas(["-# With what is hidden:", *_account(played, whole)]), private=True)
    return Reply(stanzas(lines), rows=fight_buttons(played.encounter), pings=pings, then=aside)


def show_with_remarks(played: Played) -> Reply:
    """For a move that may bring in a stat line: also tells the GM how it was read."""
    reply, first = show_move(played), played.entry.events[0]
    if not (isinstance(first, Entered) or (isinstance(first, Edited) and "stats" in first.fields)):
        return reply
    remarks = remarks_on(GAMES[played.before.system], played.cast[first.whom].stats)
    return with_aside(reply, "\n".join(remarks)) if remarks else reply


def show_leaving(left: Played | Departed) -> Reply:
    if isinstance(left, Played):
        return show_move(left)
    return Reply(f"📤 {bold(left.name)} has left {left.place}.", private=True)


def prompt(fight: Fight) -> str:
    """Whose move it is."""
    if not fight.round:
        has_monsters = any(combatant.side == "monsters" for combatant in fight.combatants.values())
        return f"-# Players: **Join**. GM: {'**Next** to begin' if has_monsters else '/encounter add'}."
    awaited = fight.awaited()
    to_act = f"👉 {MARKDOWN.names([combatant.name for combatant in awaited])} to act." if awaited else ""
    for combatant in awaited:
        if combatant.blows_used:
            left = GAMES[fight.system].arms(combatant.stats)[combatant.weapon].blows - combatant.blows_used
            to_act += f" {bold(combatant.name)} has {counted(left, 'blow')} left, for another target."
    if fight.is_decided and not any(combatant.felled for combatant in awaited):
        beaten = "No monster is standing" if fight.standing("party") else "No one in the party is standing"
        return f"🏳️ {beaten}. GM: **End** sums up, or /encounter end adds loot.\n{to_act}".rstrip()
    if awaited:
        return to_act
    return f"⏸️ Round {fight.round} is over. GM: **Next** starts round {fight.round + 1}."


def _account(played: Played, sight: Sight) -> Iterator[str]:
    entry, recalled = played.entry, played.recalled
    cast = played.cast if sight.is_gm else as_last_seen(played.cast, entry.changes)
    narrator = Narrator(sight, cast, MARKDOWN)
    first = entry.events[0]
    if recalled and isinstance(first, Rewound):
        what = narrator.headline(sight.events(recalled.events, recalled.hidden_ids))
        mark, verb = ("↪️", "redid") if first.redo else ("↩️", "undid")
        yield f"{mark} {mention(entry.user_id)} {verb}: {what}"
    else:
        yield from narrator.lines(sight.events(entry.events, entry.hidden_ids), entry.changes)


def _newly_awaited(before: Fight, after: Fight) -> tuple[int, ...]:
    told = before.awaited_players() if before.turn == after.turn and not before.ended else ()
    return tuple(owner for owner in after.awaited_players() if owner not in told)


def _touches_hidden(played: Played, public: Sight) -> bool:
    """Whether the public account drops any event whole."""
    entry = played.entry
    return len(public.events(entry.events, entry.hidden_ids)) < len(entry.events)
