"""The answers to /size, each with its working."""

from bot.features.explore.actions import HUMAN_NAME, Scaled
from bot.features.private_results.views import add_button, monster_lines
from bot.transport.figures import signed
from bot.transport.reply import Button, Reply, route
from rules.games.explore.distance import STANDARD_SHOT, Shot
from rules.games.explore.ladders import Rung, Shift
from rules.games.explore.scaling import Item
from rules.measures import write_length, write_weight


def show_creature(scaled: Scaled) -> Reply:
    creature, ranks, monster = scaled.creature, scaled.ranks, scaled.monster
    bonuses, dense = creature.bonuses, creature.density.rank
    force = _from(size=ranks.size, density=2 * dense, build=ranks.build)
    measured = scaled.base == HUMAN_NAME  # No other base has a known height or weight.
    lines = [
        (
            f"{name} **{rung.text}**: rank {signed(rung.rank)}"
            if measured
            else f"{name} rank **{signed(rung.rank)}**"
        )
        + causes
        for name, rung, causes in (
            ("Height", creature.height, _from(size=ranks.size, height=ranks.height)),
            ("Weight", creature.weight, _from(size=ranks.size, density=dense)),
        )
    ]
    if dense:
        lines.append(f"Density **{creature.density.text}**: rank {signed(dense)}")
    if measured and creature.worth_gp is not None:
        lines.append(f"Worth **{creature.worth_gp:,} gp**, at 1 gp an ounce")
    lines += [
        f"**{signed(bonuses.kill)} Strength and Kill**{force}",
        f"**{signed(bonuses.survive)} Survive**"
        + _from(weight=creature.weight.rank, hardiness=ranks.hardiness),
        f"**{signed(bonuses.encumbrance)} Encumbrance**" + _from(size=ranks.size, hardiness=ranks.hardiness),
    ]
    if bonuses.armour:
        lines.append(f"**{signed(bonuses.armour)} Armour**" + _from(density=dense))
    if bonuses.athletics:
        lines.append(f"**{signed(bonuses.athletics)} Athletics**" + _from(size=ranks.size))
    text = [f"📏 {monster_lines(monster)}", *(f"> {line}" for line in lines), ""]
    buttons = [add_button(scaled.kept_id)]
    if scaled.saved:
        text.append("-# Saved in your bestiary.")
    else:
        buttons.append(Button("Save to bestiary", route("kept_save", scaled.kept_id)))
    return Reply("\n".join(text).rstrip(), private=True, rows=[buttons])


def show_item(item: Item) -> Reply:
    lines = [f"📏 An item at **size {signed(item.size)}**: as a weapon, **{signed(item.kill)} Kill**"]
    if item.length:
        lines.append(f"> Length {_shifted(write_length(item.length.measure), item.length)}")
    lines += [f"> Weight {_shifted(write_weight(weight.measure), weight)}" for weight in item.weights]
    if item.weights[1:]:
        lines.append(f"> In all **{write_weight(item.total_weight)}**")
    return Reply("\n".join(lines), private=True)


def show_shot(shot: Shot) -> Reply:
    ranks = shot.rung.rank - STANDARD_SHOT.rank
    place = f"{abs(ranks)} {'beyond' if ranks > 0 else 'inside'} the" if ranks else "the"
    lines = [
        f"🏹 A shot at {write_length(shot.distance)}: **{signed(shot.attack)} to attack**",
        f"> Rounded down to {_rung(shot.rung)}, {place} standard {STANDARD_SHOT.text}",
    ]
    if ranks < 0:
        lines.append("> Each rank closer is +1, but only against a prone target")
    return Reply("\n".join(lines), private=True)


def show_throw(throw: Shift) -> Reply:
    kill = signed(throw.end.rank - throw.start.rank)
    return Reply(
        f"🏹 A throw at {kill} Kill reaches **{throw.end.text}**\n"
        f"> Range {_shifted(write_length(throw.measure), throw)}",
        private=True,
    )


def _from(**parts: int) -> str:
    named = [f"{name} {signed(value)}" for name, value in parts.items() if value]
    return f" ({', '.join(named)})" if named else ""


def _rung(rung: Rung) -> str:
    return f"{rung.text} (rank {signed(rung.rank)})"


def _shifted(measure: str, shift: Shift) -> str:
    nearest = "" if shift.measure == shift.start.value else f"{measure} ≈ "
    return f"{nearest}{_rung(shift.start)} → **{shift.end.text}** (rank {signed(shift.end.rank)})"
