"""The same as `tests.bench.dice`, with pictures on: `python -m tests.bench.dice_pictures`."""

from unittest.mock import patch

from bot.features.rolling.wording import pictured
from bot.transport.pictures import PICTURES, STAND_INS, Pictures
from rules.dice.notation import parse
from rules.dice.roll import roll
from rules.dice.source import CountedDice
from tests.bench import dice


def ours(text):
    return pictured(roll(parse(text), CountedDice(dice.DICE)))


def main():
    pictures = Pictures()
    pictures.know({name: id_ for id_, name in enumerate(STAND_INS, 10**18)})
    PICTURES.set(pictures)
    assert "<:d20_" in ours("1d20")
    with patch.object(dice, "ours", ours):
        dice.main()


if __name__ == "__main__":
    main()
