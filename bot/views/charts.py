"""Charts as PNG files. Each has its own dark ground, so it reads the same in either of Discord's themes.

This loads matplotlib, so import it off the event loop.
"""

import gc
import io
import threading
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.ticker import MaxNLocator, PercentFormatter
from msgspec import Struct

from bot.views.figures import percent
from bot.views.reply import File
from bot.views.text import clip, unmarked

GROUND, INK, FAINT = "#232428", "#f2f3f5", "#4e5058"
GOOD, BAD, PLAIN = "#56b4e9", "#f5a142", "#9aa0aa"  # Told apart with any colour vision.

# A phone shows the picture about 330 points wide, where this type is nearly as large as a message's.
WIDTH, DOTS_AN_INCH, TYPE_SIZE = 4.4, 180, 13
COLUMNS_HEIGHT, BAR_HEIGHT = 2.3, 0.32
LONGEST_LABEL, LONGEST_TITLE, LONGEST_ALT_TEXT = 14, 32, 1024
MOST_DIGITS = 7  # Past it, the scale is written in powers of ten.

_drawing = threading.Lock()  # matplotlib is not thread-safe.

# Each figure leaves garbage. Without this, collecting it would walk every library while the event loop waits.
gc.freeze()


class Bars(Struct, frozen=True):
    """Named chances, one under another."""

    title: str
    bars: Sequence[tuple[str, float, str]]  # Label, chance and colour.


class Columns(Struct, frozen=True):
    """Chances along a scale of whole numbers."""

    title: str
    places: Sequence[float]
    chances: Sequence[float]
    width: float = 1
    marked: Sequence[float] = ()  # The part of each chance that stands out.


def chart(panels: Sequence[Bars | Columns], lines: Sequence[str]) -> File:
    """`lines` are the message that it goes with, whose figures become its alt text."""
    heights = [0.4 + BAR_HEIGHT * len(p.bars) if isinstance(p, Bars) else COLUMNS_HEIGHT for p in panels]
    picture = io.BytesIO()
    with _drawing:
        figure = Figure((WIDTH, sum(heights) + 0.1), DOTS_AN_INCH, facecolor=GROUND)
        top = figure.get_figheight() - 0.05
        for panel, height in zip(panels, heights, strict=True):
            title = clip(_drawable(panel.title), LONGEST_TITLE)
            style = {"color": INK, "size": TYPE_SIZE, "weight": "bold", "parse_math": False}
            figure.text(0.12, top - 0.25, title, style, transform=figure.dpi_scale_trans)
            if isinstance(panel, Bars):
                _bars(_axes(figure, 1.6, top - height + 0.04, 2.7, height - 0.4), panel)
            else:
                _columns(_axes(figure, 0.8, top - height + 0.45, 3.3, height - 0.9), panel)
            top -= height
        figure.savefig(picture, format="png")
    return File("odds.png", picture.getvalue(), _alt_text(panels, lines))


def _alt_text(panels: Sequence[Bars | Columns], lines: Sequence[str]) -> str:
    titles = " and ".join(clip(panel.title, 100) for panel in panels)
    figures = ". ".join(unmarked(line).rstrip(".:") for line in lines if line and not line.startswith("-#"))
    return clip(f"Bar chart: {titles}. {figures}.", LONGEST_ALT_TEXT)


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
    style = {"color": INK, "size": TYPE_SIZE - 1, "ha": "right", "va": "center_baseline", "parse_math": False}
    for row, label, chance in zip(rows, labels, chances, strict=True):
        axes.text(-0.04, row, clip(_drawable(label), LONGEST_LABEL), style)
        axes.text(1.42, row, percent(chance, 1), style)
    axes.set(xlim=(0, 1.42), ylim=(len(labels) - 0.5, -0.5))
    axes.set_axis_off()


def _columns(axes: Axes, panel: Columns) -> None:
    axes.bar(panel.places, panel.chances, 0.85 * panel.width, color=PLAIN if panel.marked else GOOD)
    if panel.marked:
        axes.bar(panel.places, panel.marked, 0.85 * panel.width, color=GOOD)
    axes.set_xlim(panel.places[0] - 0.7 * panel.width, panel.places[-1] + 0.7 * panel.width)
    digits = len(f"{max(map(abs, panel.places)):,.0f}")
    if digits <= MOST_DIGITS:
        axes.xaxis.set_major_formatter("{x:,.0f}")
    ticks = 24 // (min(digits, MOST_DIGITS) + 1)
    axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0 if max(panel.chances) > 0.03 else 1))
    axes.grid(axis="y", color=FAINT)
    axes.set_axisbelow(True)


def _drawable(text: str) -> str:
    """A character that the font lacks becomes a dot. The message has the name in full."""
    font = get_font(findfont("DejaVu Sans"))
    return "".join(char if font.get_char_index(ord(char)) else "·" for char in text)
