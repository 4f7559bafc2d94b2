"""Whose move it is, and who is pinged to make it."""

from collections.abc import Sequence

from bot.features.fight.actions.moves import Played
from bot.transport.text import MARKDOWN, bold, mention
from rules.encounter.morale import morale_due
from rules.encounter.state import Fight, Side
from rules.games.registry import GAMES
from rules.house import AUTO_MONSTERS, AUTO_ROUNDS, QUEUE_ATTACKS
from rules.text import counted


def prompt(fight: Fight, pings: Sequence[int] = ()) -> str:
    """Says whose move it is. A GM is pinged on the first line, which is theirs, and a player on the last."""
    lines = _whose_move(fight).split("\n")
    for id_ in pings:
        lines[-1 if not lines[1:] or id_ in fight.awaited_players() else 0] += f" {mention(id_)}"
    return "\n".join(lines)


def _whose_move(fight: Fight) -> str:
    if fight.is_solo:
        return _to_act(fight) if fight.awaited_players() else "⏸️ **Auto** fights on, or you can **Flee**."
    if not fight.gm_ids:
        return f"👑 This fight has no GM. Anyone can take over with /encounter gm.\n{_to_act(fight)}".rstrip()
    if not fight.round:
        has_monsters = any(combatant.side == "monsters" for combatant in fight.combatants.values())
        players = "" if fight.standing("party") and fight.delve_of else "Players: **Join**. "
        gm = "**Next** to begin" if has_monsters else "/encounter add"
        if command := GAMES[fight.system].walk_in_with:
            players = players and f"Players: {command}, or **Join** with a sheet. "
            gm += "" if has_monsters else ", and **Next** to begin"
        return f"-# {players}GM: {gm}."
    awaited, to_act = fight.awaited(), _to_act(fight)
    if fight.is_decided and fight.has_both_sides and not any(combatant.felled for combatant in awaited):
        side: Side = "monsters" if fight.fighting("party") else "party"
        beaten = "No monster" if side == "monsters" else "No one in the party"
        beaten += " can fight on" if fight.standing(side) else " is standing"
        return f"🏳️ {beaten}. GM: tap **End**, or use /encounter end to add loot.\n{to_act}".rstrip()
    if fight.awaits_ruling:
        players = _to_act(fight) if fight.awaited_players() else ""
        return f"⚖️ The monsters wait. GM: say what comes of that, and tap **Resolve**.\n{players}".rstrip()
    due = "🏴 GM: **Morale** is due, to see who runs.\n" if morale_due(fight) else ""
    if awaited:
        return due + to_act
    return f"{due}⏸️ Round {fight.round} is over. GM: **Next** starts round {fight.round + 1}."


def _to_act(fight: Fight) -> str:
    awaited = fight.awaited()
    to_act = f"👉 {MARKDOWN.names([combatant.name for combatant in awaited])} to act." if awaited else ""
    for combatant in awaited:
        if combatant.felled:
            to_act += f" {bold(combatant.name)} fell in this same moment, and still acts."
        if combatant.blows_used:
            left = max(combatant.blows(combatant.weapon) - combatant.blows_used, 0)
            to_act += f" {bold(combatant.name)} has {counted(left, 'blow')} left, for another target."
    return to_act


def newly_awaited(before: Fight | None, after: Fight) -> list[int]:
    told = before.awaited_players() if before and before.turn == after.turn and not before.ended else ()
    return [owner for owner in after.awaited_players() if owner not in told]


def gms_to_ping(played: Played) -> tuple[int, ...]:
    """When a side is beaten; and in play by post, whenever a player's move leaves the next step to them."""
    before, fight = played.before, played.encounter.fight
    by_post = AUTO_MONSTERS.of(fight.rules) or AUTO_ROUNDS.of(fight.rules) or QUEUE_ATTACKS.of(fight.rules)
    by_player = played.entry.user_id not in fight.gm_ids
    if fight.awaits_ruling and not (before and before.awaits_ruling):
        due = by_player
    elif fight.is_decided and fight.has_both_sides:
        due = (by_post or by_player) and not (before and before.is_decided)
    else:
        moved_on = not before or before.turn != fight.turn
        due = by_post and by_player and moved_on and fight.round > 0 and not fight.awaited_players()
    return fight.gm_ids if due else ()
