"""The party's card and the delve's. What comes before the fold stays when a tap replaces the card."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.features.fight.actions.access import Sight
from bot.features.fight.views.buttons import CAST_BETWEEN_FIGHTS, advance_buttons, can_help
from bot.features.fight.views.condition import condition_of, lingering
from bot.features.fight.views.narration import Narrator
from bot.features.party.actions.membership import DISBANDED, Roster
from bot.features.party.actions.moves import Applied
from bot.store.parties import Party
from bot.store.sheets import Sheet
from bot.transport.figures import step_line
from bot.transport.reply import FOLD, OPTIONS_IN_A_MENU, Button, Menu, Option, Reply, Row, route
from bot.transport.text import MARKDOWN, bold, clip, escape, mention, shortened, stanzas
from rules.encounter.events import Affected
from rules.encounter.state import Fight
from rules.encounter.stats import UnreadStats
from rules.games.registry import GAMES
from rules.house import HouseRules
from rules.names import tag_of
from rules.party import clock
from rules.party.draft import Note
from rules.party.gear import OIL, TORCH, count_of
from rules.party.loot import purse_text, worth
from rules.party.state import Delve, Purse
from rules.text import counted

MAX_LISTED = 12  # Members, so that a card is one message.
_FOUND = Button("Start another, as GM", route("party_found"))
_MORE = (
    "Listen",
    "Force a door",
    "Deal a room",
    "Treasure",
    "Down a level",
    "Up a level",
    "Split the purse",
    "End the delve",
)


def narrated(applied: Applied) -> list[str]:
    cast = applied.cast
    return list(
        Narrator(Sight(Fight("", "", (), {}, combatants=cast), False), cast, MARKDOWN).lines(applied.events)
    )


def note_lines(notes: Iterable[Note]) -> Iterator[str]:
    for note in notes:
        yield from [f"{note.mark or '>'} {escape(note.text)}"] * bool(note.text)
        yield from (MARKDOWN.indent + step_line(step) for step in note.steps)


def undo_button(applied: Applied) -> list[Button]:
    return [Button("Undo", route("unharm", applied.undo_id))] if applied.undo_id else []


def show_card(applied: Applied) -> Reply:
    """The delve's card, or with none the party's. Then what the GM alone is told."""
    assert applied.party
    party, members = applied.party, list(applied.sheets.values())
    ended = [event for event in applied.events if isinstance(event, Affected)]
    news = [
        *note_lines(n for n in applied.notes if not n.is_secret),
        *narrated(replace(applied, events=ended)),
    ]
    if party.state.delve:
        card = _delve_card(party, party.state.delve, applied, news)
    else:
        card = _party_card(party, members, news, undo_button(applied))
    return replace(card, then=for_the_gm(applied))


def for_the_gm(applied: Applied) -> Reply | None:
    if not (secrets := [note for note in applied.notes if note.is_secret]):
        return None
    rows = []
    if applied.party and (delve := applied.party.state.delve) and delve.wanderer:
        action = route("delve", applied.party.id, delve.step)
        rows = [
            [
                Button("Fight", route(action, "Fight"), "danger"),
                Button("Other foes", route(action, "Other foes")),
            ]
        ]
    return Reply(stanzas(note_lines(secrets)), private=True, rows=rows)


def show_roster(shown: Roster | list[Party]) -> Reply:
    if isinstance(shown, list):
        return _ask_which(shown)
    if not shown.party.gm_ids and shown.news == DISBANDED:
        return Reply(f"🛡️ {DISBANDED}")
    card = _party_card(shown.party, shown.members, [f"📣 {escape(shown.news)}"] * bool(shown.news), [])
    if shown.is_anothers:
        return replace(
            card, then=Reply("-# Or lead a party of your own here.", private=True, rows=[[_FOUND]])
        )
    if shown.gone:
        return replace(
            card, then=Reply(f"-# It was: {escape(shown.gone.creature.stats.whole_line)}", private=True)
        )
    return card


def show_joined(shown: Roster | list[Party]) -> Reply:
    """One line, since a whole table may be joining at once."""
    if isinstance(shown, list):
        return _ask_which(shown)
    living = [sheet.name for sheet in shown.members if sheet.creature.state != "dead"]
    gms = " ".join(map(mention, shown.party.gm_ids))
    return Reply(f"🛡️ {escape(shown.news)}\n-# GM {gms} · {MARKDOWN.names(living)}")


def show_loot(applied: Applied) -> Reply:
    assert applied.party
    party, purse = applied.party, applied.party.state.purse
    buttons = _split_button(party) + undo_button(applied)
    rows = [buttons, *_giving(party), *advancing(applied.sheets.values())]
    return Reply(
        stanzas([*note_lines(applied.notes), f"-# The purse now has {escape(purse_text(purse))}."]), rows=rows
    )


def _party_card(party: Party, members: Sequence[Sheet], news: list[str], undo: list[Button]) -> Reply:
    state, living = party.state, [sheet for sheet in members if sheet.creature.state != "dead"]
    gms = " ".join(map(mention, party.gm_ids))
    listed = _member_lines(party, members, in_full=True) or [
        "No one has joined yet. /sheet roll makes a character."
    ]
    lines = [f"🛡️ **The party** · GM {gms}", *news, *folded(listed)]
    lines += _purse_line(state.purse)
    buttons = [Button("Join", route("party_join", party.id), "success")]
    buttons.append(Button("Go on" if state.delve else "Delve", route("delve_start", party.id), "primary"))
    buttons += [Button("Rest a day", route("rest_day", party.id, state.days))] * bool(living)
    buttons += _split_button(party)
    rows: list[Row] = [buttons + undo, *advancing(living)[:1], *_giving(party)]
    played = [sheet for sheet in living if sheet.creature.owner_id][:OPTIONS_IN_A_MENU]
    if options := [Option(sheet.name, str(sheet.id), chosen=sheet.id in state.absent) for sheet in played]:
        rows.append(
            Menu("GM: whose player is absent?", route("absent", party.id), options, len(options), least=0)
        )
    return Reply(stanzas(lines), rows=rows)


def status_lines(applied: Applied) -> list[str]:
    """Gives the light, the members and the purse of a party that is on a delve."""
    party, members = applied.party, list(applied.sheets.values())
    assert party and party.state.delve
    light = _light_lines(party.state.delve, members, applied.rules)
    return [*light, *_member_lines(party, members, in_full=False), *_purse_line(party.state.purse)]


def _delve_card(party: Party, delve: Delve, applied: Applied, news: list[str]) -> Reply:
    status, members, undo = status_lines(applied), applied.sheets.values(), undo_button(applied)
    if delve.since_rest >= clock.TURNS_BETWEEN_RESTS:
        status.append(
            f"-# The party should **Rest**: it has gone {counted(delve.since_rest, 'turn')} without."
        )
    heading = f"🕯️ **Level {delve.level} · Turn {delve.turn}**"
    action, needs_light = route("delve", party.id, delve.step), delve.light_left <= 1 and bool(delve.light)
    rows: list[Row] = [
        [
            Button("Next turn", route(action, "Next turn"), "primary"),
            Button("Search", route(action, "Search")),
            Button("Light", route(action, "Light"), "success" if needs_light else "secondary"),
            Button("Rest", route(action, "Rest")),
        ],
        [Button("Fight", route(action, "Fight"), "danger")]
        + [CAST_BETWEEN_FIGHTS] * any(can_help(sheet.creature) for sheet in members)
        + [Button("Join", route("party_join", party.id)), *undo],
        Menu("GM: more", action, [Option(label, label) for label in _MORE]),
    ]
    return Reply(stanzas([heading, *news, *folded(status or ["No one has joined yet."])]), rows=rows)


def folded(lines: list[str]) -> list[str]:
    return [FOLD + lines[0], *lines[1:]]


def _light_lines(delve: Delve, members: Sequence[Sheet], rules: HouseRules) -> list[str]:
    gear, living = {s.id: s.load for s in members}, [s for s in members if s.creature.state != "dead"]
    torches, oil = (sum(count_of(sheet.load, fuel) or 0 for sheet in living) for fuel in (TORCH, OIL))
    stock = ", ".join(
        [f"{torches} torch{'es' * (torches != 1)}"] * bool(torches) + [f"{oil} oil"] * bool(oil)
    )
    spare = f" · {stock or 'nothing'} to spare"
    if delve.light_left == 1 and not (delve.crawl and stock):  # A solo party lights the next by itself.
        return [f"⚠️ The {delve.light} is on its **last turn**{spare}"]
    if delve.light_left:
        return [f"🔥 {delve.light.title()}: {counted(delve.light_left, 'turn')} left{spare}"]
    if (stock and not delve.light) or not clock.is_dark(
        delve, (sheet.creature for sheet in members), gear, rules
    ):
        return []
    blind = [sheet.name for sheet in living if not sheet.creature.stats.sees_in_the_dark]
    return [f"🌑 **In the dark**{spare}", *[f"Blind: {MARKDOWN.names(blind)}"] * bool(blind)]


def _member_lines(party: Party, members: Sequence[Sheet], in_full: bool) -> list[str]:
    living = [sheet for sheet in members if sheet.creature.state != "dead"]
    lines = []
    for place, sheet in enumerate(living[:MAX_LISTED], 1):
        creature, number = sheet.creature, f"`{place}` " * bool(party.state.order)
        now = "in a fight" if sheet.encounter_id else condition_of(creature) + clip(lingering(creature), 100)
        about = ["absent"] * (sheet.id in party.state.absent)
        about += [f"retainer, share {creature.share}"] * bool(in_full and sheet.retainer_of)
        if in_full or party.is_solo:
            about += [mention(creature.owner_id)] if creature.owner_id else []
        lines.append(" · ".join([f"{number}{bold(shortened(sheet.name, 24))} {now}", *about]))
    lines += [f"And {len(living) - MAX_LISTED} more."] * (len(living) > MAX_LISTED)
    dead = [shortened(sheet.name, 24) for sheet in members if sheet.creature.state == "dead"]
    return lines + [f"🪦 {MARKDOWN.names(dead)}"] * bool(dead)


def _split_button(party: Party) -> list[Button]:
    purse = party.state.purse
    return [Button("Split", route("split", party.id, worth(purse)))] * purse.has_money


def _purse_line(purse: Purse) -> list[str]:
    return [f"💰 {escape(clip(purse_text(purse), 300))}"] * (purse != Purse())


def _giving(party: Party) -> list[Row]:
    options = [
        Option(item, str(tag))
        for tag, item in {tag_of(item): item for item in party.state.purse.items}.items()
    ]
    return [Menu("GM: give an item", route("give", party.id), options)] if options else []


def advancing(members: Iterable[Sheet]) -> list[Row]:
    return advance_buttons(
        (sheet.id, sheet.name, sheet.system)
        for sheet in members
        if (careers := GAMES[sheet.system].careers) and sheet.xp and sheet.creature.state != "dead"
        if not isinstance(sheet.creature.stats, UnreadStats) and careers.advances(sheet.creature, sheet.xp)
    )


def _ask_which(those: list[Party]) -> Reply:
    found = _FOUND if those else replace(_FOUND, label="Start one, as GM", style="primary")
    if not those:
        return Reply("🛡️ There is no party here yet.", private=True, rows=[[found]])
    those = those[:OPTIONS_IN_A_MENU]
    lines = [
        f"`{n}` GM {' '.join(map(mention, p.gm_ids))} · {counted(len(p.member_ids), 'member')}"
        for n, p in enumerate(those, 1)
    ]
    menu = Menu(
        "Join one", route("party_join"), [Option(f"Party {n}", str(p.id)) for n, p in enumerate(those, 1)]
    )
    return Reply("\n".join(["🛡️ There are several parties here.", *lines]), private=True, rows=[menu, [found]])
