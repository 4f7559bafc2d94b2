"""The text on charts: all of it fits, none of it collides, and each bar can be told from the others."""

from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from bot.transport.workers import Workers
from tests.table import KOBOLD, MORWULF


@pytest.fixture
def figures(monkeypatch):
    """Each figure that is saved. They are drawn in this process, to be looked at."""
    monkeypatch.setattr(Workers, "_work", lambda _, job: job())
    saved, save = [], Figure.savefig

    def keep(figure, *args, **options):
        saved.append(figure)
        save(figure, *args, **options)

    monkeypatch.setattr(Figure, "savefig", keep)
    return saved


def marks(axis):
    low, high = axis.get_view_interval()
    return [tick.label1 for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]


def texts(found):
    return [text.get_text() for text in found]


def assert_legible(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    written, bars = list(figure.texts), []
    for axes in figure.axes:
        written += axes.texts
        bars += [bar.get_window_extent() for bar in axes.patches if bar.get_width() and bar.get_height()]
        if axes.axison:
            written += [
                *marks(axes.xaxis),
                *marks(axes.yaxis),
                axes.xaxis.label,
                axes.xaxis.get_offset_text(),
            ]
            for axis in (axes.xaxis, axes.yaxis):
                assert len(set(texts(marks(axis)))) == len(marks(axis))
    boxes = [(text.get_text(), text.get_window_extent()) for text in written if text.get_text()]
    for text, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text
        assert not box.count_overlaps(bars), text
    for (one, box), (other, other_box) in combinations(boxes, 2):
        assert not box.overlaps(other_box), (one, other)


def bar_labels(axes):
    return texts(axes.texts[::2])


@pytest.mark.parametrize(
    ("first", "second", "labels"),
    [
        ("Morwulf", "Гоблин", ["Morwulf", "Гоблин"]),
        ("龍王", "小鬼", ["(A)", "(B)"]),
        ("דרקון", "تنين", ["(A)", "(B)"]),
        ("Bob 🐉", "Al", ["(A) Bob", "(B) Al"]),
        ("Both fall", "Al", ["(A) Both fall", "(B) Al"]),
        ("Aldric the Bold of York", "Aldric the Bold of Kent", ["(A) Aldric the…", "(B) Aldric the…"]),
        ("W" * 40, "Al", ["WWWWWWW…", "Al"]),
    ],
)
async def test_each_duellist_has_a_bar_of_their_own(table, figures, first, second, labels):
    await table.player.do("sheet create", name=first, stats=MORWULF)
    await table.player.do("sheet create", name=second, stats=KOBOLD)
    answer = await table.player.do("odds duel", first=first, second=second)
    assert bar_labels(figures[0].axes[0]) == [*labels, "Both fall"]
    keys = ("(A) ", "(B) ") if labels[0].startswith("(") else ("", "")
    assert f"\n{keys[0]}{first} wins" in answer.text and f"\n{keys[1]}{second} wins" in answer.text
    assert_legible(figures[0])


async def test_copies_keep_their_numbers_in_a_forecast(table, figures):
    await table.player.do("sheet create", name="Wandering Swordsman", stats=MORWULF)
    await table.player.do("odds encounter", party="3 Wandering Swordsman", monsters="kobold")
    assert sorted(label[-3:] for label in bar_labels(figures[0].axes[1])) == ["… 1", "… 2", "… 3"]
    assert_legible(figures[0])


async def test_a_forecast_keys_names_that_cannot_be_drawn(table, figures):
    await table.player.do("sheet create", name="龍王", stats=KOBOLD)
    await table.player.do("sheet create", name="Morwulf", stats=MORWULF)
    answer = await table.player.do("odds encounter", party="Morwulf, 龍王", monsters="2 kobolds")
    assert bar_labels(figures[0].axes[1]) == ["(A)", "(B) Morwulf"]
    assert "(A) 龍王 down" in answer.text and "(B) Morwulf down" in answer.text


@pytest.mark.parametrize(
    "dice",
    [
        *["d66", "d1000000", "d100+1000", "d20-100000", "d9+999990", "d1000000*1000000000", "d6*1000000000"],
        *["d6+100000000000000", "d6-100000000000000", "d6[WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW]"],
    ],
)
async def test_a_scale_is_legible(table, figures, dice):
    await table.player.do("odds dice", dice=dice)
    assert_legible(figures[0])
    assert len(marks(figures[0].axes[0].xaxis)) >= 2


async def test_a_title_leaves_out_tags_that_cannot_be_drawn(table, figures):
    await table.player.do("odds dice", dice="2d6[炎] + 1 >= 8")
    assert texts(figures[0].texts) == ["2d6 + 1 >= 8"]


async def test_a_hopeless_run_of_foes_has_a_scale(table, figures):
    await table.player.do(
        "odds duel", first=KOBOLD, second="Sword: P40/A30/K30; 40/50/60/70 (80)", in_a_row=50
    )
    assert_legible(figures[0])
