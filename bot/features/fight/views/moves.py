"""The reply to a move in a fight."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.features.fight.actions.access import Sight, public_sight
from bot.features.fight.actions.joining import Departed
from bot.features.fight.actions.moves import Played
from bot.features.fight.views.buttons import advance_buttons, fight_buttons
from bot.features.fight.views.condition import summary
from bot.features.fight.views.narration import Narrator, as_last_seen
from bot.features.fight.views.prompts import gms_to_ping, newly_awaited, prompt
from bot.features.fight.views.standing import standing_lines
from bot.features.sheets.views.sheets import remarks_on
from bot.store.encounters import Encounter
from bot.store.parties import Party
from bot.transport.reply import FOLD, Board, Button, Reply, Row, route, veiled, with_aside
from bot.transport.text import MARKDOWN, MESSAGE_LIMIT, bold, escape, mention, size, stanzas
from rules.encounter.events import Began, Edited, Ended, Entered, Queued, Rewound, Struck
from rules.encounter.game import Game
from rules.encounter.naming import split_number, told_apart
from rules.encounter.repertoire import repertoire
from rules.encounter.secrecy import UNSEEN
from rules.encounter.state import Combatant
from rules.encounter.stats import UnreadStats
from rules.encounter.tactics import auto_powers
from rules.games.registry import GAMES
from rules.house import FULL_WORKING, REMINDER

_WHOLE_LOG = "-# /encounter log has the whole fight."


def show_move(played: Played) -> Reply:
    """The channel gets what players may see. What that leaves out goes to the GM alone."""
    fight, entry = played.encounter.fight, played.entry
    whole = Sight(fight, is_gm=True)
    if entry.secret:
        return Reply(stanzas([*_account(played, whole), "-# Hidden: only you can see this."]), private=True)
    reply = announcement([played])
    if isinstance(last := entry.events[-1], Queued) and last.target_id and not last.is_standing:
        button = Button(
            "Attack another",
            route("standing", played.encounter.id, played.encounter.number_of(played.cast[last.who])),
        )
        reply = replace(
            reply,
            then=Reply(
                "If that foe falls first, you will be asked again. Or:", private=True, rows=[[button]]
            ),
        )
    if played.left_out:
        reply = with_aside(reply, "\n".join(f"-# {escape(reason)}" for reason in played.left_out[:10]))
    if not entry.hidden_ids or entry.user_id not in fight.gm_ids:
        return reply
    seen = public_sight(fight).events(entry.events, entry.hidden_ids)
    unseen = any(isinstance(event, Struck) and UNSEEN in (event.who, event.whom) for event in seen)
    if unseen or len(seen) < len(entry.events):
        reply = with_aside(reply, stanzas(["-# With what is hidden:", *_account(played, whole)]))
    return veiled(reply) if unseen else reply


def announcement(moves: Sequence[Played]) -> Reply:
    """The board: what the channel is told of these moves, and the pings and buttons that are needed now."""
    last = moves[-1]
    encounter, fight = last.encounter, last.encounter.fight
    public = public_sight(fight)
    lines = [line for played in moves for line in _account(played, public, not FULL_WORKING.of(fight.rules))]
    if last.before is None:
        lines.insert(0, "-# 🕰️ In case you missed it:")
    if not fight.ended:
        pings = tuple(dict.fromkeys([*newly_awaited(last.before, fight), *gms_to_ping(last)]))
        pings = tuple(id_ for id_ in pings if not (fight.is_solo and id_ == last.entry.user_id))
        only_joins = all(isinstance(event, Entered) for event in last.entry.events)
        return board(encounter, public, lines, pings, in_place=only_joins and not fight.round)
    advancing: list[Row] = []
    for ended in (event for event in (last.recalled or last.entry).events if isinstance(event, Ended)):
        lines += () if fight.is_solo else summary(public, last.cast)  # Its card follows.
        rewarded = [fight.combatants[award.whom] for award in ended.awards if award.reward]
        advancing = advance_buttons((c.character_id, c.name, c.system) for c in rewarded if c.character_id)
    rows = [*fight_buttons(encounter), *advancing]
    return Reply(stanzas(lines), rows=rows, board=Board(encounter.id, encounter.step))


def board(
    encounter: Encounter,
    public: Sight,
    news: Sequence[str],
    pings: Sequence[int] = (),
    in_place: bool = False,
) -> Reply:
    """When another takes over, only the `news` stays."""
    now = [*standing_lines(public), prompt(public.fight, pings)]
    # Markdown's marks must start their line, so the fold ends the one before.
    text = stanzas(["\n".join(news) + FOLD, *now])
    return Reply(
        text, rows=fight_buttons(encounter), pings=pings, board=Board(encounter.id, encounter.step, in_place)
    )


def reminder(encounter: Encounter) -> Reply:
    fight = encounter.fight
    news = f"⏰ {bold(fight.name)} has waited {REMINDER.of(fight.rules)}."
    return board(encounter, public_sight(fight), [news], tuple(fight.awaited_players()) or fight.gm_ids)


def show_details(sight: Sight, moves: Sequence[Played]) -> Reply:
    """The latest moves with every die and bonus: as many as fit a message, and the last whole."""
    told = [stanzas(_account(played, sight)) for played in moves]
    while told[1:] and size("\n\n".join(told)) > MESSAGE_LIMIT - len(_WHOLE_LOG) - 2:
        del told[0]
    return Reply("\n\n".join([*told, _WHOLE_LOG]), private=True)


def show_with_remarks(played: Played) -> Reply:
    """For a move that may bring in a stat line: also tells the GM how it was read."""
    reply, events = show_move(played), played.entry.events
    if isinstance(first := events[0], Edited) and "stats" not in first.fields:
        return reply
    game, remarks = GAMES[played.encounter.fight.system], []
    brought = [played.cast[event.whom] for event in events if isinstance(event, Entered | Edited)]
    brought = [creature for creature in brought if not (creature.character_id and isinstance(first, Began))]
    kinds = {split_number(c.name)[0]: c for c in brought if isinstance(first, Began) or c is brought[0]}
    for name, creature in kinds.items():
        lines = [*remarks_on(game, creature.stats), *_beyond_auto(game, creature)]
        remarks += [bold(name)] * bool(lines and isinstance(first, Began)) + lines
    return with_aside(reply, "\n".join(remarks)) if remarks else reply


def _beyond_auto(game: Game, creature: Combatant) -> list[str]:
    if creature.owner_id is not None or isinstance(creature.stats, UnreadStats):
        return []
    by_auto = [known.name for known in auto_powers(game, creature)]
    names = ", ".join(known.name for known in repertoire(creature, game.powers) if known.name not in by_auto)
    return [f"-# Auto leaves these to you, under More or /cast: {escape(names)}"] if names else []


def show_leaving(left: Played | Departed) -> Reply:
    if isinstance(left, Played):
        return show_move(left)
    return Reply(f"📤 {bold(left.name)} has left {left.place}.", private=True)


def show_gms(changed: Played | Party) -> Reply:
    if isinstance(changed, Played):
        return with_aside(show_move(changed), "-# That goes for its party too, between fights as well.")
    return Reply(f"👑 The party is now led by {' '.join(map(mention, changed.gm_ids))}.")


def _account(played: Played, sight: Sight, in_brief: bool = False) -> Iterator[str]:
    entry, recalled = played.entry, played.recalled
    cast = told_apart(played.cast) if sight.is_gm else as_last_seen(played.cast, entry.changes)
    narrator = Narrator(sight, cast, MARKDOWN, in_brief and not recalled)
    first = entry.events[0]
    if recalled and isinstance(first, Rewound):
        what = narrator.headline(sight.events(recalled.events, recalled.hidden_ids))
        mark, verb = ("↪️", "redid") if first.redo else ("↩️", "undid")
        yield f"{mark} {mention(entry.user_id)} {verb}: {what}"
        was = played.before.combatants if played.before else {}
        risen = (
            c for c in sight.fight.combatants.values() if c.id in was and was[c.id].felled and not c.felled
        )
        if names := [cast[each.id].name for each in risen if not was[each.id].hidden]:
            yield f"-# {MARKDOWN.names(names)} {'are' if names[1:] else 'is'} up again."
        if first.redo and isinstance(recalled.events[0], Ended):
            yield from list(narrator.lines(recalled.events))[1:]
    else:
        yield from narrator.lines(sight.events(entry.events, entry.hidden_ids), entry.changes)
