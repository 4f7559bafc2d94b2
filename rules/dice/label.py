"""The words after a roll. Anything in them that looks like notation is refused, so that none is lost."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from rules.dice.cursor import SIGN, Cursor, pattern
from rules.errors import quoted
from rules.text import NUMBER_WORDS

_END = r"(?![a-z0-9\x80-\U0010ffff]|['-][a-z]{2})"
ADVANTAGE = rf"(adv(?:antage)?|dis(?:adv(?:antage)?)?){_END}"
_DICE = r"(?:[0-9]*d[0-9]+|[0-9]+ ?d ?[0-9]+|[0-9]*d%|[0-9]*df\b)"
_OPERAND = rf"[ (]*+(?:{_DICE}|[0-9]+|@\w+)"
_START = r"(?<![a-z0-9\x80-\U0010ffff])"
ANY_DICE = pattern(rf"{_START}(?:[0-9]+ ?x)?{_DICE}")
DIFFICULTY = r"(?:vs\.? ?(?:[ad]c)?|dc)(?: ?[:=])? ?"
_FIGURE = r"(?:ac|dc|tn|hp|hd|xp|cr|lv|[gsc]p|vs)[0-9]"  # Players' shorthand, and no bot's notation.
_MODIFIERS = "Put it straight after the dice, as in 4d6kh3, 2d6ro1, 1d6! or 5d10cs>=7."
_OR_LABEL = " If it is a label, put # and a space before it."
_REAL_DICE = "{} would be only a label. To use real dice, type their faces in the rolled option."
_ROLLED = r"(?:rolled|faces) ?[-+(\[]? ?[0-9]+|rolls? [0-9]+[ ,]+[0-9]+"
_NEAR_ADVANTAGE = (
    "{} would be only a label. Straight after the roll, type adv for advantage or dis for disadvantage."
)
_NUMBER = pattern(r"[0-9]+")

# Words the refusal for a match. A text has {} for what was matched.
_Advice = str | Callable[[Cursor, re.Match[str]], str]


def _comment_mark(cursor: Cursor, found: re.Match[str]) -> str:
    label = cursor.mended(found.start(), found.end(), " # ")
    return (
        f"Bots disagree about a ! before words. For a label, type {label}. "
        "To explode, put ! straight after the dice and a space after it, as in 3d6! fire."
    )


def _times_sign(cursor: Cursor, found: re.Match[str]) -> str:
    text, start = cursor.text, found.start()
    roll, factor = text[:start], found.start(2)
    if text[start] == " " and (terms := _TERMS.fullmatch(roll)):
        product = cursor.mended(terms.start(1), factor, f"({terms[1]})*")
    else:
        product = cursor.mended(start, factor, "*")
    count = _COUNT.match(text, factor)
    repeated = cursor.mended(0, count.end(), f"{count[0]}#{roll}") if count and "#" not in roll else "2#1d6"
    return (
        f"{quoted(found[1])} is unclear. To multiply, type {product}. "
        f"To repeat, put the count first: {repeated}."
    )


def _repeats(cursor: Cursor, found: re.Match[str]) -> str:
    word = found[1].split()[0].rstrip(".!").lower()
    count = {"twice": "2", "thrice": "3", **NUMBER_WORDS}.get(word, word)
    return (
        f"{quoted(found[1])} would be only a label. To repeat a roll, put the count first: "
        f"{count}#{cursor.text[: found.start()]} rolls it {count} times."
    )


def _foreign(cursor: Cursor, found: re.Match[str]) -> str:
    letters = found[2].lower()
    number = figures[0] if (figures := _NUMBER.search(found[1])) else ""
    if letters in ("h", "l"):
        end = "highest" if letters == "h" else "lowest"
        ours = f"k{letters}{number} to keep the {end}, or d{letters}{number} to drop the {end}"
    elif letters in ("t", "tl") and number and not _SIGN.search(found[1]):
        sign, way = (">=", "more") if letters == "t" else ("<=", "less")
        ours = f"cs{sign}{number} to count the dice that show {number} or {way}"
    elif letters == "km":
        ours = "dl and dh with how many to drop at each end, as in 4d6dl1dh1"
    else:
        ours = ""
    advice = f"Straight after the dice, type {ours}." if ours else "See /help dice."
    apart = found.start() < found.start(1)
    return f"{quoted(found[1])} looks like another bot's notation. {advice}{_OR_LABEL if apart else ''}"


# The first that matches gives the cause.
_AT_THE_START: list[tuple[str, _Advice]] = [
    (r"\)", "This bracket closes nothing. Remove it, or add ( before it."),
    (r"\[ ?\]|\[[^\]]*(?:\[|$)|\]", "A tag needs a word in one pair of square brackets, as in 1d6[fire]."),
    (r"\[", "A tag goes straight after dice or a number, and each takes one: 1d6[fire] + 2[cold]."),
    (r",[0-9]{3}(?![0-9d])", "{} cannot be read: type a large number without commas."),
    (rf", ?{_DICE}", "{} is a second roll. Roll it by itself, put ; before it, or add it with +."),
    (r"[.,][0-9]+", "{} cannot be read: use whole numbers. For a half, type /2, and for 1.5 times, *3/2."),
    (r"x ?([0-9(]+)", _times_sign),
    (rf"(?:twice|thrice|(?:{'|'.join(NUMBER_WORDS)}|[0-9]+) times)[.!]?$", _repeats),
    (
        r"#[0-9]+|# [0-9]+$",
        "To repeat a roll, put the count first, as in 6#4d6k3. A label needs a space after #, and a word.",
    ),
    (rf"[,;(]? ?(?:{_DICE}|@\w*)", "{} is left over. Join it on with + or *, or roll it by itself."),
    (
        r"[,;(]? ?[0-9]++(?!st\b|[nr]d\b|th\b)",
        "{} is left over. Join it on with + or *, or close the gap if it is part of a number." + _OR_LABEL,
    ),
    (rf"[-+*/×÷]|{SIGN}", "{} comes too late. A roll ends with one test against one number: 1d20+5 >= 15."),
    (
        r"[%^]|(?! ?# )(?u:[^\w!]*\d++)(?![a-z])",
        "{} is not notation here. Arithmetic is + - * / and brackets.",
    ),
    (r"!=", "There is no test for not equal: use = and read it the other way. To explode on 5, type 3d6!=5."),
    (r"!++ ?(?![<>≥≤]|[0-9]+$)(?=[^ ])", _comment_mark),
    (r"(?<=[0-9])o[o0]*(?![a-z])", "{} has the letter o in it. For a number, type a zero."),
    (
        r"d(?=$|[-+*/<>= ])",
        "{} is unclear. Dice need their sides, as in 2d6. To drop the lowest, put dl straight after "
        "the dice. For advantage or disadvantage, type adv or dis." + _OR_LABEL,
    ),
    (r"!+|(?:k[hl]?|d[hl]|ro|rr|cs)(?![a-z])[0-9]*", "{} applies only to dice. " + _MODIFIERS),
    (rf"(?!{_FIGURE})([a-z]{{1,2}}|min|max)[<>=]*[0-9]+(?![0-9]*(?:st|[nr]d|th)\b)", _foreign),
    (rf"([fhlt]|km|tl|cf|i[er]|min|max) [0-9]+{_END}", _foreign),
    (r"([ehlprx]|km|i[er])(?=$| ?[-+*/<>=])", _foreign),
    (
        r"(?:keep|drop|reroll|take) ?(?:the )?(?:high|low|best|worst|ones)\w*|(?:keep|drop|reroll) ?[0-9]\w*"
        r"|(?:highest|lowest|best|worst)(?: [0-9]+)?$|explod(?:es?|ing)$|reroll [<>=]",
        "{} would be only a label. Straight after the dice, type kh or kl to keep the highest or lowest, "
        "dh or dl to drop them, as in 4d6dl1, ro1 to reroll a 1, or ! to explode.",
    ),
]
_ANYWHERE = [
    (rf"{_START}(?:{_ROLLED})", _REAL_DICE),
    (
        rf"(?:[-+*/×÷^]|{SIGN}|{_START}(?:plus|minus|times) ){_OPERAND}|{_START}x[0-9]+\b",
        "{} is in the label, so it would be lost. Put the words last, or in a tag: 1d20[fire] + 5.",
    ),
    (_START + _DICE, "{} is in the label, so it would not be rolled. Join it on with +, before the words."),
    (
        _START + ADVANTAGE,
        "{} is in the label, so it would be lost. If you want it, type it before the words, "
        "as in 1d20+3 adv ambush or 1d20+3 dis ambush.",
    ),
    (
        rf"{_START}(?:(?:d|ds|di|dis+)?adv(?:a|an|ant|anta|g|t|tg)?[0-9]*|dis+ad?|disa?v|avd){_END}",
        _NEAR_ADVANTAGE,
    ),
    (
        _START + r"(?:k[hl]?|d[hl]|r[or]?|cs|e)[0-9]+\b",
        "{} is in the label, so it would be lost. " + _MODIFIERS + " If it is a name, put a space in it.",
    ),
]
_FIRST = [(pattern(rf" ?({source})"), advice) for source, advice in _AT_THE_START]
_LATER = [(pattern(f"({source})"), message) for source, message in _ANYWHERE]
_OPEN = pattern(r"[ ,(]*(open(?:[- ]?ended| dice| roll)?)[).!]?$")
_LONE_A = pattern(r" ?(a)$")
_PLAIN_D10 = pattern(r"d ?10(?![0-9o])")
_SEPARATOR = pattern(r" ?[#,;:] ?| ")
_SIGN = pattern(SIGN)
_TERMS = pattern(r"(?:[0-9]+ ?[#x] ?|[0-9]+ (?=[0-9@]))?+((?=.*[-+]).*)")  # A sum, after any repeats.
_COUNT = pattern(r"[0-9]++(?=$| [a-z])")
_LONG_WORD = pattern(rf"{_START}[a-z]{{6,14}}{_END}")
_WORDLIKE = pattern(r"[^0-9 ]{3}")


def read_label(cursor: Cursor) -> str:
    """All that is left of the text."""
    text, start = cursor.text, cursor.at
    roll = text[:start].strip()
    for notation, advice in _FIRST:
        if found := notation.match(text, start):
            message = advice.format(quoted(found[1])) if isinstance(advice, str) else advice(cursor, found)
            raise cursor.refusal(message)
    if (found := _OPEN.match(text, start)) and (opened := _PLAIN_D10.sub("d10o", roll)) != roll:
        raise cursor.refusal(f"{quoted(found[1])} would be only a label. For open dice, type {opened}.")
    if (found := _LONE_A.match(text, start)) and "d20" in roll.lower():
        raise cursor.refusal(_NEAR_ADVANTAGE.format(quoted(found[1])) + _OR_LABEL)
    if not cursor.take(_SEPARATOR) and text[start - 1] != "]":
        raise cursor.refusal(f"{quoted(text[start:].split()[0])} is not dice notation. {_unspaced(cursor)}")
    for notation, message in _LATER:
        if found := notation.search(text, cursor.at):
            raise cursor.refusal(message.format(quoted(found[1])), found.start())
    for found in _LONG_WORD.finditer(text, cursor.at):
        if _misspells_advantage(found[0].lower()):
            raise cursor.refusal(_NEAR_ADVANTAGE.format(quoted(found[0])), found.start())
    return text[cursor.at :]


def _unspaced(cursor: Cursor) -> str:
    """Advice on letters that touch the roll. One or two are likelier to be notation than a word."""
    if not _WORDLIKE.match(cursor.text, cursor.at):
        return "See /help dice."
    if cursor.text[cursor.at - 1] == "!":
        return "If it is a label, put a space before it, and leave out the ! unless the dice explode."
    return "If it is a label, put a space before it."


def _misspells_advantage(word: str) -> bool:
    return word != "vantage" and bool(get_close_matches(word, ("advantage", "disadvantage"), 1, 0.8))
