"""A bound on the work of one question."""

SECOND = 1_000_000_000  # Prices are rough nanoseconds. They are counted, not timed, so answers repeat.
BLOW_PRICE = 40_000  # For working out the odds of one blow.


class Spent(Exception):
    """The budget has run out."""


class Budget:
    def __init__(self, left: float) -> None:
        self.left = left

    def spend(self, price: float) -> None:
        self.left -= price
        if self.left < 0:
            raise Spent
