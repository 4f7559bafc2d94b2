"""A character's sheet, a player's list, and the form and question that change them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.features.fight.views.buttons import BETWEEN_FIGHTS, advance_buttons
from bot.features.fight.views.condition import condition_of, lingering
from bot.features.sheets.actions.characters import SheetStatus
from bot.features.sheets.actions.sheets import Awarded, Overwritten
from bot.store.sheets import Sheet
from bot.transport.options import MAX_FIELD_LENGTH
from bot.transport.reply import Button, Field, Form, Reply, route
from bot.transport.text import bold, clip, escape, mention
from rules.encounter.game import Game
from rules.encounter.repertoire import Known, repertoire
from rules.encounter.state import Combatant
from rules.encounter.stats import Stats, UnreadStats
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.skills import write_skills
from rules.stat_lines import editable

_SOURCES = {"spell": "Spells", "power": "Powers", "potion": "Potions"}
KEEP = Button("Keep", route("keep"))
KEPT = Reply("Kept.", private=True, rewrites=True)


def show_sheet(status: SheetStatus, remarks: Sequence[str] = ()) -> Reply:
    sheet = status.sheet
    game, creature = GAMES[sheet.system], sheet.creature
    lines = [f"📜 {_heading(status)}", escape(creature.stats.line)]
    if status.creature.state == "down" and (outlook := status.creature.health.outlook()):
        lines.insert(1, f"🩹 {outlook}")
    if creature.skills:
        lines.append(f"**Skills** {escape(write_skills(creature.skills))}")
    known = repertoire(status.creature, status.book or game.powers)
    for source, title in _SOURCES.items():
        if listed := [with_uses(each) for each in known if each.source == source]:
            lines.append(f"**{title}** {', '.join(listed)}")
    careers = None if isinstance(creature.stats, UnreadStats) else game.careers
    progress = careers.progress(creature, sheet.xp) if careers else ""
    lines += [f"**XP** {sheet.xp:,}" + f" ({progress})" * bool(progress), *gear_lines(sheet)]
    lines += remarks or [f"-# {escape(creature.stats.prose)}"] * bool(creature.stats.prose)
    lines.append(f"-# For {game.title}")
    buttons = []
    if not status.encounter and creature.able and any(each.can_be_cast for each in known):
        buttons.append(Button("Cast", route("cast_as", BETWEEN_FIGHTS, "", 0, 0, sheet.id), "primary"))
    if (
        not status.encounter
        and not isinstance(creature.stats, UnreadStats)
        and game.spells_a_day(creature.stats)
    ):
        buttons.append(Button("Prepare", route("prepare", sheet.id)))
    if careers and not status.encounter and creature.state != "dead" and careers.advances(creature, sheet.xp):
        buttons.append(Button(careers.advancing, route("advances", sheet.id), "success"))
    return Reply("\n".join(lines), private=True, rows=[buttons] if buttons else ())


def gear_lines(sheet: Sheet, whole: bool = False) -> list[str]:
    listed = escape(sheet.load if whole else clip(sheet.load, 300))
    if not sheet.load or not (weigh := GAMES[sheet.system].weigh):
        return [f"**Gear** {listed}"] * bool(sheet.load)
    try:
        weighed = weigh(sheet.creature.stats, sheet.load, sheet.load_strength)
    except Refusal as refusal:  # It was saved under looser limits.
        weighed = f"not weighed. {escape(refusal.message)}"
    return [f"**Load** {weighed}", f"-# {listed}"]


def with_uses(known: Known) -> str:
    """One that is spent is struck through."""
    name = escape(known.power.name)
    if not known.is_ready:
        return f"~~{name}~~ (spent)"
    return name if known.uses in (None, 1) else f"{name} ({known.left} of {known.uses} left)"


def show_saved(sheet: Sheet) -> Reply:
    shown = show_sheet(
        SheetStatus(sheet, sheet.creature, None), remarks_on(GAMES[sheet.system], sheet.creature.stats)
    )
    use = "your active character" if sheet.active else "/sheet use makes it your active character"
    return replace(shown, text=f"{shown.text} · saved · {use}")


def remarks_on(game: Game, stats: Stats) -> list[str]:
    """What its writer should know of how a stat line was read."""
    if isinstance(stats, UnreadStats):
        return ["❗ I can no longer read that stat line. Edit it before play."]
    lines = [f"❗ {escape(caution)}" for caution in (*stats.marks, *game.reader.cautions(stats))]
    lines += [f"-# {escape(' '.join(stats.remarks))}"] * bool(stats.remarks)
    known = repertoire(Combatant(0, "", "party", stats, game.health()), game.powers)
    if unplayed := ", ".join(each.name for each in known if not game.plays(each.power)):
        lines.append(f"-# Spent when used, and left to the GM or their /power: {escape(unplayed)}")
    if notes := stats.notes:
        lines.append(f"-# Kept only as notes, with no effect on rolls: {escape('; '.join(notes))}")
    return lines


def show_list(found: tuple[list[SheetStatus], list[SheetStatus]]) -> Reply:
    own, party = found
    lines = ["📜 **Your characters**"] if own else []
    lines += [_listed(status) + (" · active" if status.sheet.active else "") for status in own]
    if party:
        lines += ["📜 **Your party here**", *map(_listed, party)]
    return Reply("\n".join(lines), private=True)


def show_active(chosen: tuple[Sheet, Sheet]) -> Reply:
    active, here = chosen
    but = "" if here.id == active.id else f" In this channel, commands still mean {bold(here.name)}."
    return Reply(f"📜 {bold(active.name)} is now your active character.{but}", private=True)


def name_and_stats(name: str, game: Game, stats: Stats) -> list[Field]:
    notes = Field("notes", "Notes", stats.prose, game.reader.most_notes, required=False, paragraph=True)
    return [
        Field("name", "Name", name, longest=200),
        Field("stats", "Stat line", editable(game, stats), MAX_FIELD_LENGTH, paragraph=True),
        *[notes] * bool(notes.longest),
    ]


def edit_form(sheet: Sheet) -> Form:
    creature = sheet.creature
    skills = Field(
        "skills", "Skills", write_skills(creature.skills), MAX_FIELD_LENGTH, required=False, paragraph=True
    )
    fields = [*name_and_stats(sheet.name, GAMES[sheet.system], creature.stats), skills]
    return Form(f"Edit {sheet.name}", route("sheet_edit", sheet.id, sheet.version), fields)


def ask_to_delete(sheet: Sheet) -> Reply:
    delete = Button("Delete", route("sheet_delete", sheet.id, sheet.version), "danger")
    text = f"Delete {bold(sheet.name)}, with {sheet.xp:,} XP, for good?\n-# /sheet export saves a copy first."
    return Reply(text, private=True, rows=[[delete, KEEP]])


def show_deleted(name: str, stats: str) -> Reply:
    return Reply(f"Deleted {bold(name)}.\n-# {escape(stats)}", private=True, rewrites=True)


def overwrite_notices(changes: Iterable[Overwritten]) -> list[tuple[int, Reply]]:
    """For each channel, what its GMs are told of an import."""
    by_channel: dict[int, list[Overwritten]] = {}
    for change in changes:
        by_channel.setdefault(change.channel_id, []).append(change)
    notices = []
    for channel_id, theirs in by_channel.items():
        gm_ids = list(dict.fromkeys(change.gm_id for change in theirs))
        lines = dict.fromkeys(_overwritten(change.old, change.new) for change in theirs)
        gms = " ".join(map(mention, gm_ids))
        heading = f"📜 {mention(theirs[0].new.owner_id)} changed a sheet by import. {gms}"
        notices.append((channel_id, Reply("\n".join([heading, *lines]), pings=gm_ids)))
    return notices


def _overwritten(old: Sheet, new: Sheet) -> str:
    was, now = (condition_of(sheet.creature) for sheet in (old, new))
    told = [f"{old.xp:,} XP → {new.xp:,} XP"] if old.xp != new.xp else []
    if (old.creature.health, old.creature.state) != (new.creature.health, new.creature.state):
        told.append(f"{was} → {now}")
    if (old.creature.spent, old.creature.effects) != (new.creature.spent, new.creature.effects):
        told.append("spent uses or effects changed")
    return f"> {bold(new.name)}: {' · '.join(told)}"


def show_awards(awards: Sequence[Awarded]) -> Reply:
    lines = [
        f"⭐ {bold(award.sheet.name)} {award.sheet.xp - award.xp_before:+,} XP, "
        f"now {award.sheet.xp:,}{_worth(award.sheet)}"
        for award in awards
    ]
    ready = (award.sheet for award in awards if _worth(award.sheet) and award.sheet.xp > award.xp_before)
    return Reply(
        "\n".join(lines), rows=advance_buttons((sheet.id, sheet.name, sheet.system) for sheet in ready)
    )


def _heading(status: SheetStatus) -> str:
    health = condition_of(status.creature) + lingering(status.creature)
    return f"{bold(status.sheet.name)} {health}" + (" · in a fight" if status.encounter else "")


def _listed(status: SheetStatus) -> str:
    return f"{_heading(status)} · {status.sheet.system.title()} · {status.sheet.xp:,} XP"


def _worth(sheet: Sheet) -> str:
    reward = GAMES[sheet.system].xp_reward(sheet.creature.stats, 0, sheet.xp)
    return f" ({reward})" if reward else ""
