"""A solo delve's card, and its two endings."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.features.fight.actions.access import public_sight
from bot.features.fight.views.buttons import CAST_BETWEEN_FIGHTS, FIT_ACROSS_A_PHONE, can_help
from bot.features.fight.views.moves import announcement, board
from bot.features.party.actions.moves import Applied
from bot.features.party.views import cards
from bot.features.solo.actions.gathering import ANY, NEW, Abandoned, NoneFree, wanted_companions
from bot.features.solo.actions.steps import Scene, Stale
from bot.store.encounters import Encounter
from bot.store.parties import Party
from bot.transport.reply import Button, Reply, Row, in_lots, route
from bot.transport.text import MARKDOWN, bold, escape, stanzas
from rules.encounter.state import Combatant
from rules.party.clock import TURNS_BETWEEN_RESTS
from rules.party.state import Crawl, Delve
from rules.solo import crawl as choice
from rules.solo.crawl import Outlook
from rules.solo.features import MAX_ROOMS_CUT_OFF
from rules.solo.surface import is_lost
from rules.solo.travel import is_outside
from rules.text import counted

PLAY_SOLO = Button("Play solo", route("solo_start", "", ANY), "success")


def show_scene(scene: Scene | Stale | Encounter | NoneFree | Abandoned) -> Reply:
    match scene:
        case Stale(party_id):
            again = Button("Show where we are", route("solo_card", party_id), "primary")
            return Reply("🚫 That button is from an earlier step.", private=True, rows=[[again]])
        case Encounter():
            return board(scene, public_sight(scene.fight), ["⚔️ The fight goes on."])
        case NoneFree(names, system, party_id):
            action = route("solo_join", party_id, NEW) if party_id else route("solo_start", system, NEW)
            text = (
                f"{MARKDOWN.names(names)} must stay out, being in a GM's party, a fight or another delve.\n"
                "-# /delve end gives up a solo delve, from any channel."
            )
            return Reply(text, private=True, rows=[[Button("Roll a new one", action, "primary")]])
        case Abandoned():
            return Reply(stanzas(list(_departure(scene))), rows=[[PLAY_SOLO]])
    party, news = scene.applied.party, list(_news(scene))
    assert party
    if not (delve := party.state.delve) or not delve.crawl:
        return _ending(scene.applied, news)
    news.insert(
        0, f"🕯️ **Level {delve.level}" + f" · Room {delve.crawl.rooms}" * bool(delve.crawl.rooms) + "**"
    )
    if scene.played:
        fight = announcement([scene.played])
        return replace(fight, text=f"{stanzas(news)}\n\n{fight.text}")
    assert scene.outlook
    status = [*_prospects(delve, delve.crawl, scene.outlook), *cards.status_lines(scene.applied)]
    return Reply(stanzas([*news, *cards.folded(status)]), rows=_buttons(scene, party, delve, scene.outlook))


def _departure(left: Abandoned) -> Iterator[str]:
    if left.played:
        yield from announcement([left.played]).text.splitlines()
    if left.aftermath:
        yield from _news(Scene(left.aftermath))
    if left.sheets:
        yield f"🌤️ {MARKDOWN.names([sheet.name for sheet in left.sheets])} gave up the delve, and its loot."
    if any(_needs_help(sheet.creature) and not is_lost(sheet.creature) for sheet in left.sheets):
        yield "-# /heal rest mends them before the next."


def _needs_help(creature: Combatant) -> bool:
    return creature.state != "dead" and (creature.health.is_hurt or not creature.able)


def _news(scene: Scene) -> Iterator[str]:
    """Tells what befell the members in its place among the notes."""
    applied, told = scene.applied, 0
    for note in applied.notes:
        yield from cards.narrated(replace(applied, events=applied.events[told : note.after_events]))
        yield from cards.note_lines([note] * (not note.is_secret))
        told = note.after_events
    yield from cards.narrated(replace(applied, events=applied.events[told:]))
    for rolled in scene.rolled:
        yield f"📜 You are {bold(rolled.sheet.name)}, a {rolled.made.calling}."
        yield f"-# {escape(rolled.sheet.creature.stats.line)}"


def _prospects(delve: Delve, crawl: Crawl, outlook: Outlook) -> Iterator[str]:
    if meeting := crawl.meeting:
        unseen = " You are still unseen." * (meeting.surprise.surprised == "monsters")
        yield f"⚔️ **Fight** {escape(meeting.who)}?{unseen} **Flee** works {outlook.escape_in_6} times in 6."
    if crawl.cut_off:
        yield f"🧭 **Cut off.** A way back is never more than {MAX_ROOMS_CUT_OFF} rooms on."
    elif outlook.turns_home:
        yield f"🧭 The surface is {counted(outlook.turns_home, 'turn')} away."
    if delve.since_rest > TURNS_BETWEEN_RESTS:
        yield "😓 Weary: −1 to hit, until you **Rest**."


def _buttons(scene: Scene, party: Party, delve: Delve, outlook: Outlook) -> list[Row]:
    members = list(scene.applied.sheets.values())
    labels = {choice.GO_ON: "Go in", choice.HEAD_BACK: "Go home"} if is_outside(delve) else {}
    buttons = [
        Button(labels.get(each, each), route("solo", party.id, delve.step, each)) for each in outlook.choices
    ]
    if wanted_companions(party, members):
        buttons[:1] = [
            Button("Take companions", route("solo_hire", party.id)),
            replace(buttons[0], label="Go alone"),
        ]
    buttons[0] = replace(buttons[0], style="danger" if choice.FIGHT in outlook.choices else "primary")
    own = [sheet for sheet in members if not sheet.retainer_of and sheet.creature.state != "dead"]
    is_needed = outlook.is_dark or any(_needs_help(sheet.creature) for sheet in members)
    more = [CAST_BETWEEN_FIGHTS] * (is_needed and any(can_help(s.creature) for s in own))
    more += [Button("New character", route("solo_join", party.id, NEW))] * (
        is_outside(delve) and own == members and not scene.rolled
    )
    more += [Button("Join", route("solo_join", party.id, ANY))] * (choice.FIGHT not in outlook.choices)
    return list(in_lots(buttons + more, FIT_ACROSS_A_PHONE - 1))


def _ending(applied: Applied, news: list[str]) -> Reply:
    own = [sheet for sheet in applied.sheets.values() if not sheet.retainer_of]
    living = [sheet for sheet in own if not is_lost(sheet.creature)]
    label, sheet_id = ("Delve again", living[0].id) if living else ("Roll another", NEW)
    again = Button(label, route("solo_start", own[0].system, sheet_id), "primary")
    return Reply(stanzas(news), rows=[[again], *cards.advancing(living)])
