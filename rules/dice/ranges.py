"""Dice for a range such as `2-12`, as old modules print damage."""

_COMMON_DICE = (6, 4, 8, 10, 12, 20, 3)


def dice_for_range(low: int, high: int) -> tuple[int, int, int]:
    """Count, sides and bonus: plain dice where they fit (2-8 is 2d4), else the fewest (2-7 is 1d6+1)."""
    span = high - low
    fits = [(span // (n - 1), n, low - span // (n - 1)) for n in _COMMON_DICE if span % (n - 1) == 0]
    return min(
        (fit for fit in fits if fit[2] >= 0),
        key=lambda fit: (fit[2] > 0, fit[0]),
        default=(1, span + 1, low - 1),
    )
