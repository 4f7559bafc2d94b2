"""Reading one group of dice, such as `4d6ro1kh3`, and refusing what could not be meant."""

import re
from math import inf

from msgspec.structs import replace

from rules.dice.cursor import SIGN, Cursor, comparison, pattern
from rules.dice.limits import MAX_SIDES, MAX_TYPED_DICE, TOO_MANY_DICE, expected_dice
from rules.dice.tree import Comparison, Pool
from rules.errors import quoted

_WORD = r"(?:kh|kl|dh|dl|ro|rr|cs|k|d|o)"
_END = r"(?![a-z\x80-\U0010ffff]|['-][a-z]{2})|(?=[≥≤×÷]|adv|dis|-df)"
# Other bots start a comment with a ! that stands apart, so there it explodes only if notation follows.
_MORE_NOTATION = (
    r"$|[0-9]+(?![0-9a-z])| ?[<>≥≤)\[*/×÷]| =| ?[+-](?! ?[0-9]+ [a-z]{2})"
    rf"| ?{_WORD}(?:$| ?[0-9]|{SIGN})"
)
# Letters run together only against the dice or before a figure: `2d10okh` is notation, `2d10 ok` a label.
MODIFIER = pattern(
    rf" ?(?!dadv)((?<! )!!?|!!?+(?={_MORE_NOTATION})|(?:{_WORD}|r|e)(?:{_END})"
    rf"|{_WORD}(?={_WORD}{{1,3}} ?[0-9<>=])|(?<! ){_WORD}(?={_WORD}{{1,3}}\b))"
)
_NUMBER = pattern(r" ?([0-9]+)")
_CONDITION = pattern(rf"{SIGN} ?([+-]?[0-9]+)")
_FACE = pattern(rf" ?(?:({SIGN} ?[+-]?[0-9]+)|([0-9]+))")
_TEST = pattern(rf" {SIGN}")
_TOUCHING = pattern(rf"[0-9]|{SIGN}")
_LETTERS_FOR_ZEROS = pattern(r"(?<=[0-9])o[o0]{0,2}(?=[^a-z]|$|[kd][hl0-9]|r[or]|cs|adv|dis)")
_SELECTORS = {
    "k": "keep_highest",
    "kh": "keep_highest",
    "kl": "keep_lowest",
    "d": "drop_lowest",
    "dl": "drop_lowest",
    "dh": "drop_highest",
}


def read_pool(cursor: Cursor, dice: re.Match[str]) -> Pool:
    """The pool that opens with `dice`, a match of its count and its size."""
    count, size = int(dice[1] or 1), dice[2]
    pool = Pool(count, 3, "fate") if size in "fF" else Pool(count, 100 if size == "%" else int(size))
    if not count:
        raise cursor.refusal("0 dice roll nothing. Roll at least one.", dice.start())
    if count > MAX_TYPED_DICE:
        raise cursor.refusal(TOO_MANY_DICE, dice.start())
    if not 1 <= pool.sides <= MAX_SIDES:
        hint = " For 1 to 100, type d100 or d%." if size == "00" else ""
        raise cursor.refusal(f"A die needs from 1 to {MAX_SIDES:,} sides.{hint}", dice.start(2))
    if pool.sides < 4 and (letters := _LETTERS_FOR_ZEROS.match(cursor.text, cursor.at)):
        zeros = cursor.mended(cursor.at, letters.end(), "0" * len(letters[0]))
        raise cursor.refusal(f"That is the letter o, not a zero. Type {zeros}.")
    bare = pool
    while modifier := cursor.take(MODIFIER):
        pool = _modified(cursor, pool, modifier)
    if pool is not bare:
        _check(cursor, pool, dice.start())
    return pool


def _modified(cursor: Cursor, pool: Pool, modifier: re.Match[str]) -> Pool:
    word, at = modifier[1].lower(), modifier.start(1)
    if word in _SELECTORS:
        return _selecting(cursor, pool, word, modifier)
    if word == "o":
        if pool.sides != 10 or pool.kind != "plain":
            raise cursor.refusal(f"Open dice are d10s with one o: {pool.count}d10o. To explode, use !.", at)
        return replace(pool, kind="open")
    if word in ("r", "e"):
        raise cursor.refusal(f"Bots disagree about {word}. {_spellings(cursor, pool, modifier)}", at)
    if pool.success if word == "cs" else pool.reroll if word[0] == "r" else pool.explode:
        raise cursor.refusal(
            f"{pool} cannot take {word} as well. Use one, with a range such as <=2 or >=5 if you need it.", at
        )
    condition = _condition(cursor, pool, word, at)
    if word == "cs":
        return replace(pool, success=condition)
    if word[0] == "r":
        return replace(pool, reroll=condition, reroll_once=word == "ro")
    return replace(pool, explode=condition, compound=word == "!!")


def _spellings(cursor: Cursor, pool: Pool, modifier: re.Match[str]) -> str:
    """The rolls that a bare `r` or `e` may mean."""
    rerolls = modifier[1] in "rR"
    # After a space, a comparison tests the total of an explosion, but a reroll needs it for a face.
    found = cursor.take(_FACE) if rerolls or not _TEST.match(cursor.text, cursor.at) else None
    stated, number = (found[1], found[3]) if found else (None, None)

    def spelt(notation: str) -> str:
        return cursor.mended(modifier.start(), cursor.at, notation)

    if rerolls:
        face = stated or number or "1"
        lower = f" For {number} or less, put <= before the {number}." if number and int(number) > 1 else ""
        return (
            f"Type {spelt(f'ro{face}')} to reroll once, "
            f"or {spelt(f'rr{face}')} to reroll until it is gone.{lower}"
        )
    face = stated or (f">={number}" if number and int(number) != pool.faces[-1] else "")
    return (
        f"Type {spelt(f'!{face}')} for each explosion to be a new die, "
        f"or {spelt(f'!!{face}')} to add it to the die that exploded."
    )


def _selecting(cursor: Cursor, pool: Pool, word: str, modifier: re.Match[str]) -> Pool:
    number, at = cursor.take(_NUMBER), modifier.start(1)
    count, field = int(number[1]) if number else 1, _SELECTORS[word]
    if word == "d" and count > 1 and (count >= pool.count or (count > 2 and cursor.text[at - 1] == " ")):
        added, dropped = (cursor.mended(modifier.start(), at + 1, part) for part in (" + d", "dl"))
        drop = f", or {dropped} to drop the lowest {count}" if count < pool.count else ""
        raise cursor.refusal(f"Type {added} to add a die{drop}.", at)
    if not count:
        raise cursor.refusal(f"{word}0 picks no dice. Type {word}1 or more.", at)
    if pool.selects and (word[0] == "k" or pool.keep_highest or pool.keep_lowest or getattr(pool, field)):
        raise cursor.refusal("Keep or drop only once. For the middle dice, drop at both ends: 5d6dl1dh1.", at)
    return replace(pool, **{field: count})


def _condition(cursor: Cursor, pool: Pool, word: str, at: int) -> Comparison:
    if stated := cursor.take(_CONDITION):
        return comparison(stated[1], int(stated[2]))
    top = pool.faces[-1]
    if word[0] == "!" and not _TOUCHING.match(cursor.text, cursor.at):
        return Comparison("=", top)
    if not (number := cursor.take(_NUMBER)):
        example = f"{word}1 or {word}<3" if word[0] == "r" else f"{word}>={top}"
        raise cursor.refusal(f"{word} needs a face, with no space before its sign: {example}.", at)
    face = int(number[1])
    if word[0] != "r" and (face != top or (word == "cs" and (pool.compound or pool.kind == "open"))):
        raise cursor.refusal(
            f"Bots disagree about {word}{face}. Type {word}>={face} for {face} or more, "
            f"or {word}={face} for {face} alone.",
            at,
        )
    return Comparison("=", face)


def _check(cursor: Cursor, pool: Pool, at: int) -> None:
    if fault := _fault(pool):
        raise cursor.refusal(f"{quoted(str(pool))} {fault}", at)


def _fault(pool: Pool) -> str:
    shows = f"the die shows {pool.faces[0]} to {pool.faces[-1]}"
    if pool.kind == "open" and pool.explode:
        return "cannot explode: an open die already goes on at each 0. Use o or !, not both."
    if pool.reroll and not pool.rerolled_faces:
        return f"would never reroll: {shows}. Name one of those faces."
    if pool.explode and not pool.exploding_faces:
        return f"would never explode: {shows}. To test the total, put a space before the sign."
    bounded = not pool.compound and pool.kind != "open"
    if pool.success and bounded and not pool.success.among(pool.faces):
        return f"would never count a die: {shows}. To test the total, leave out cs."
    if not pool.grows and max(pool.keep_highest, pool.keep_lowest) > pool.count:
        return f"keeps more dice than it rolls. Keep {pool.count} or fewer."
    if pool.drop_lowest + pool.drop_highest >= pool.count:
        return "drops every die. Drop fewer, or roll more."
    if expected_dice(pool) == inf:
        if pool.explode and expected_dice(replace(pool, explode=None)) < inf:
            return "would never end: every face explodes. Leave a face that does not."
        return "would never end: too many faces are rerolled. Reroll fewer, or use ro to reroll once."
    return ""
