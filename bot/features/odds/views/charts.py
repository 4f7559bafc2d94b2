"""Charts as PNG files. Each has its own dark ground, so it reads the same in either of Discord's themes.

This loads matplotlib, so only a worker imports it.
"""

import io
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise, product
from string import ascii_uppercase

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator, PercentFormatter
from msgspec import Struct

from bot.transport.figures import percent
from bot.transport.reply import File
from bot.transport.text import clip, unmarked
from rules.encounter.naming import split_number

GROUND, INK, FAINT = "#232428", "#f2f3f5", "#4e5058"
GOOD, BAD, PLAIN = "#56b4e9", "#f5a142", "#9aa0aa"  # Told apart with any colour vision.

# A phone shows the picture about 330 points wide, where this type is nearly as large as a message's.
WIDTH, DOTS_AN_INCH, TYPE_SIZE = 4.4, 180, 13
COLUMNS_HEIGHT, BAR_HEIGHT = 2.3, 0.32
LABEL_WIDTH, TITLE_WIDTH, SCALE_LEFT, SCALE_WIDTH, TICK_GAP = 1.42, 4.1, 0.8, 3.3, 0.14  # In inches.
MAX_ALT_TEXT_LENGTH, MAX_TICKS = 1024, 10
LARGE = 10**7  # From here on, a scale is written in larger units.
_UNITS = ((10**12, "T"), (10**9, "B"), (10**6, "M"))

_LABEL_FONT = FontProperties(family="DejaVu Sans", size=TYPE_SIZE - 1, weight="normal")
_TITLE_FONT = FontProperties(family="DejaVu Sans", size=TYPE_SIZE, weight="bold")


class Bars(Struct, frozen=True):
    """Named chances, one under another."""

    title: str
    bars: Sequence[tuple[str, float, str]]  # Label, chance and colour. A name's label comes from `named`.


class Columns(Struct, frozen=True):
    """Chances along a scale of whole numbers."""

    title: str
    places: Sequence[float]
    chances: Sequence[float]
    width: float = 1
    marked: Sequence[float] = ()  # The part of each chance that stands out.
    note: str = ""  # Ends the title, and is never cut.


class Named(Struct, frozen=True):
    """How a bar is tied to a name in the message."""

    label: str
    key: str = ""  # Goes before the name in the message, and ends in a space.


def named(names: Sequence[str], beside: Sequence[str] = ()) -> list[Named]:
    """Labels for up to 26 names, with a letter each if the chart could not otherwise tell them apart.

    `beside` holds the labels of the panel's other bars.
    """
    labels = [_label(name) for name in names]
    clear = (sum(_may_be(label, name) for name in (*names, *beside)) == 1 for label in labels)
    if all(_drawable(name, _LABEL_FONT) == name for name in names) and all(clear):
        return [Named(label) for label in labels]
    keys = [f"({letter}) " for letter in ascii_uppercase[: len(names)]]
    return [Named(_label(name, key), key) for name, key in zip(names, keys, strict=True)]


def fits_a_title(text: str) -> bool:
    """Whether every character can be drawn."""
    return _drawable(text, _TITLE_FONT) == text


def chart(panels: Sequence[Bars | Columns], lines: Sequence[str]) -> File:
    """`lines` are the message that it goes with, whose figures become its alt text."""
    heights = [0.4 + BAR_HEIGHT * len(p.bars) if isinstance(p, Bars) else COLUMNS_HEIGHT for p in panels]
    picture = io.BytesIO()
    figure = Figure((WIDTH, sum(heights) + 0.1), DOTS_AN_INCH, facecolor=GROUND)
    top = figure.get_figheight() - 0.05
    for panel, height in zip(panels, heights, strict=True):
        note = panel.note if isinstance(panel, Columns) else ""
        title = _fitted(panel.title, note, _TITLE_FONT, TITLE_WIDTH)
        style = {"color": INK, "font": _TITLE_FONT, "parse_math": False}
        figure.text(0.12, top - 0.25, title, style, transform=figure.dpi_scale_trans)
        if isinstance(panel, Bars):
            _bars(_axes(figure, 1.6, top - height + 0.04, 2.7, height - 0.4), panel)
        else:
            _columns(_axes(figure, SCALE_LEFT, top - height + 0.45, SCALE_WIDTH, height - 0.9), panel)
        top -= height
    figure.savefig(picture, format="png")
    return File("odds.png", picture.getvalue(), _alt_text(panels, lines))


def _alt_text(panels: Sequence[Bars | Columns], lines: Sequence[str]) -> str:
    titles = " and ".join(clip(p.title, 100) + (p.note if isinstance(p, Columns) else "") for p in panels)
    figures = ". ".join(unmarked(line).rstrip(".:") for line in lines if line and not line.startswith("-#"))
    return clip(f"Bar chart: {titles}. {figures}.", MAX_ALT_TEXT_LENGTH)


def _axes(figure: Figure, left: float, bottom: float, width: float, height: float) -> Axes:
    """Placed in inches, which takes half the time of an automatic layout."""
    tall = figure.get_figheight()
    axes = figure.add_axes((left / WIDTH, bottom / tall, width / WIDTH, height / tall), frameon=False)
    axes.tick_params(colors=INK, labelsize=TYPE_SIZE - 1, length=0)
    return axes


def _bars(axes: Axes, panel: Bars) -> None:
    labels, chances, colours = zip(*panel.bars, strict=True)
    rows = range(len(labels))
    axes.barh(rows, 1, 0.7, color=FAINT, alpha=0.5)
    axes.barh(rows, chances, 0.7, color=colours)
    style = {"color": INK, "font": _LABEL_FONT, "ha": "right", "va": "center_baseline", "parse_math": False}
    for row, label, chance in zip(rows, labels, chances, strict=True):
        axes.text(-0.04, row, label, style)
        axes.text(1.42, row, percent(chance, 1), style)
    axes.set(xlim=(0, 1.42), ylim=(len(labels) - 0.5, -0.5))
    axes.set_axis_off()


def _columns(axes: Axes, panel: Columns) -> None:
    base = _base(panel)
    places = [place - base for place in panel.places]
    axes.bar(places, panel.chances, 0.85 * panel.width, color=PLAIN if panel.marked else GOOD)
    if panel.marked:
        axes.bar(places, panel.marked, 0.85 * panel.width, color=GOOD)
    low, high = places[0] - 0.7 * panel.width, places[-1] + 0.7 * panel.width
    marks = _ticks(low, high)
    axes.set_xticks(list(marks), list(marks.values()))
    axes.set_xlim(low, high)
    axes.tick_params(axis="x", pad=8)  # Below the other scale's 0%.
    if base:
        axes.set_xlabel(f"Add {base:,} to the scale", color=INK, size=TYPE_SIZE - 3, labelpad=1)
    tallest = max(*panel.chances, 0.003)  # On a finer scale, every mark would read 0.0%.
    axes.set_ylim(0, 1.05 * tallest)
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0 if tallest > 0.03 else 1))
    axes.grid(axis="y", color=FAINT)
    axes.set_axisbelow(True)


def _base(panel: Columns) -> int:
    """A round number to take off a scale whose marks would be long and all but alike."""
    low, span = int(panel.places[0]), int(panel.places[-1] - panel.places[0] + panel.width)
    return low - low % int(10 ** len(str(span))) if abs(low) >= max(LARGE, 100 * span) else 0


def _ticks(low: float, high: float) -> dict[int, str]:
    """As many marks as stay clear of each other and of the edge: round ones, unless only one would fit."""
    unit, letter = next((each for each in _UNITS if max(-low, high) >= max(each[0], LARGE)), (1, ""))
    for steps, most in product(([1, 2, 5, 10], [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10]), range(MAX_TICKS, 0, -1)):
        marks, spans = {}, []
        for place in MaxNLocator(most, steps=steps, integer=True, min_n_ticks=1).tick_values(low, high):
            tick = round(place)
            text = f"{Decimal(tick) / unit:,f}{letter}" if tick else "0"
            middle, half = SCALE_LEFT + SCALE_WIDTH * (tick - low) / (high - low), _width(text) / 2
            if low <= tick <= high and middle + half < WIDTH - 0.04:
                marks[tick] = text
                spans.append((middle - half, middle + half))
        if len(marks) > 1 and all(left[1] + TICK_GAP < right[0] for left, right in pairwise(spans)):
            return marks
    only = round((low + high) / 2)
    return {only: f"{only:,}"}


def _label(name: str, key: str = "") -> str:
    """As much of a name as can be drawn, between its key and its copy's number."""
    group, number = split_number(name)
    drawn = _drawable(group, _LABEL_FONT)
    if key and drawn != group and sum(map(str.isalpha, drawn)) < max(sum(map(str.isalpha, group)) / 2, 1):
        return key.strip()
    return _fitted(key + drawn, "" if number is None else f" {number}", _LABEL_FONT, LABEL_WIDTH)


def _may_be(label: str, name: str) -> bool:
    """Whether a reader could take `label` for `name`."""
    start, cut, end = label.rpartition("…")
    return name.startswith(start) and name.endswith(end) if cut else label == name


def _fitted(text: str, ending: str, font: FontProperties, inches: float) -> str:
    """`text`, cut if need be, and the whole of `ending`."""
    if _width(text + ending, font) <= inches:
        return text + ending

    def cut(length: int) -> str:
        return f"{text[:length].rstrip()}…{ending}"

    lengths = range(1, min(len(text), 100))
    return cut(bisect_left(lengths, True, key=lambda length: _width(cut(length), font) > inches))


def _width(text: str, font: FontProperties = _LABEL_FONT) -> float:
    """In inches."""
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] / 72


def _drawable(text: str, font: FontProperties) -> str:
    """Without what the font lacks, and what matplotlib may misplace: loose marks and right-to-left text."""
    glyphs = get_font(findfont(font))
    kept = (
        char
        for char in text
        if glyphs.get_char_index(ord(char))
        and unicodedata.category(char)[0] not in "CM"
        and unicodedata.bidirectional(char) not in ("R", "AL", "AN")
    )
    return " ".join("".join(kept).split())
