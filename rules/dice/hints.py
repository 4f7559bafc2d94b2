"""A line of advice for a roll that is sound, but was probably meant as another."""

from rules.dice.cursor import pattern
from rules.dice.label import DIFFICULTY
from rules.dice.roll import Rolled, natural
from rules.dice.tree import Comparison, Pool
from rules.errors import quoted

_LATE_TEST = pattern(rf"\b({DIFFICULTY}[0-9]{{1,3}})\)?$")
_UNKNOWN_NAME = pattern(r"; ?(@[^ ;]+)$")


def hint(rolled: Rolled) -> str:
    """The advice as plain text, or nothing."""
    parsed = rolled.parsed
    pool, test = parsed.expression, parsed.test
    if test and isinstance(pool, Pool) and _meant_to_count(pool, test):
        return f"This tests the total. To count successes, type {pool}cs{test}"
    if not parsed.label:
        return ""
    if name := _UNKNOWN_NAME.search(parsed.label):
        return f"{quoted(name[1])} is no saved roll of yours, so it is only a label."
    # Beside damage, a DC is for the target's save.
    if natural(rolled.outcomes[0]) and (late := _LATE_TEST.search(parsed.label)):
        if test:
            return f"This roll has a test already, so {late[1]} is only a label."
        return f"To test the total, put {late[1]} straight after the roll."
    return ""


def _meant_to_count(pool: Pool, test: Comparison) -> bool:
    """Whether the test suits one of these dice, and is not a usual one of their sum."""
    if pool != Pool(pool.count, pool.sides) or not 0 < len(test.among(pool.faces)) < pool.sides:
        return False
    if "<" in test.sign and pool.count == 3:  # 3d6 is rolled under a score, which may be as low as 3.
        return not test.passes(pool.count)
    return pool.count > 2  # 2d6>=5 is an everyday check.
