"""The numerals on the dice, as strokes of a round pen in a box 60 wide and 100 high."""

from math import cos, radians, sin

WIDTH, HEIGHT = 60, 100


def arc(x, y, across, down, start, stop):
    """Part of an ellipse. Degrees run clockwise from three o'clock."""
    angles = (radians(start + (stop - start) * step / 48) for step in range(49))
    return [(x + across * cos(angle), y + down * sin(angle)) for angle in angles]


_SIX = [arc(30, 68, 30, 32, 0, 360), arc(42, 62, 42, 62, 175, 278)]
STROKES = {
    "0": [[*arc(30, 36, 30, 36, 180, 360), *arc(30, 64, 30, 36, 0, 180), (0, 36)]],
    "1": [[(0, 17), (24, 0), (24, 100)]],
    "2": [[*arc(30, 27, 28, 27, 190, 398), (2, 100), (60, 100)]],
    "3": [[*arc(28, 24, 27, 24, 205, 450), (23, 48)], arc(29, 74, 30, 26, 270, 515)],
    "4": [[(46, 100), (46, 0), (-2, 72), (62, 72)]],
    "5": [[(54, 0), (9, 0), (5, 46), *arc(28, 69, 31, 31, 228, 508)]],
    "6": _SIX,
    "7": [[(0, 0), (60, 0), (20, 100)]],
    "8": [arc(30, 23, 26, 23, 0, 360), arc(30, 73, 30, 27, 0, 360)],
    "9": [[(WIDTH - x, HEIGHT - y) for x, y in stroke] for stroke in _SIX],
}
WIDTHS = dict.fromkeys(STROKES, WIDTH) | {"1": 28}
