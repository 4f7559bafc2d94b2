"""The words after a roll. Anything in them that looks like notation is refused, so that none is lost."""

from rules.dice.cursor import SIGN, Cursor, pattern
from rules.errors import quoted

ADVANTAGE = r"(adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![a-z0-9\x80-\U0010ffff]|['-][a-z]{2})"
_DICE = r"(?:[0-9]*d[0-9]+|[0-9]+ ?d ?[0-9]+|[0-9]*d%|[0-9]*df\b)"
_OPERAND = rf"[ (+-]*(?:{_DICE}|[0-9]+|@\w+)"
_START = r"(?<![a-z0-9\x80-\U0010ffff])"
_MODIFIERS = "Put it straight after the dice, as in 4d6kh3, 2d6ro1, 1d6! or 5d10cs>=7."

# The first that matches gives the cause. {} is the text that it matched.
_AT_THE_START = [
    (r"\)", "This bracket closes nothing. Remove it, or add ( before it."),
    (r"\[ ?\]|\[[^\]]*(?:\[|$)|\]", "A tag needs a word in one pair of square brackets, as in 1d6[fire]."),
    (r"\[", "A tag goes straight after dice or a number, and each takes one: 1d6[fire] + 2[cold]."),
    (r"[.,][0-9]+", "{} cannot be read: use whole numbers, without commas. For a half, type /2."),
    (r"x ?[0-9(]+", "{} is unclear. To multiply, type {product}. To repeat, put the count first: 2#1d6."),
    (
        r"(?:twice|thrice|(?:two|three|four|five|six|seven|eight|nine|ten) times)[.!]?$",
        "{} would be only a label. To repeat a roll, put the count first: 2#{roll} rolls it twice.",
    ),
    (r"#[0-9]+", "To repeat a roll, put the count first, as in 6#4d6k3."),
    (
        rf"[,;(]? ?(?:{_DICE}|[0-9]++(?!st\b|[nr]d\b|th\b)|@\w*)",
        "{} is left over. Join it on with + or *, or roll it by itself.",
    ),
    (rf"[-+*/×÷]|{SIGN}", "{} comes too late. A roll ends with one test against one number: 1d20+5 >= 15."),
    (r"[%^]|(?u:[^\w!]*\d++)(?![a-z])", "{} is not notation here. Arithmetic is + - * / and brackets."),
    (r"!+|(?:k[hl]?|d[hl]|ro|rr|cs)(?![a-z])[0-9]*", "{} applies only to dice. " + _MODIFIERS),
    (r"(?:t|f|cf|ie|ir|ra|mi|ma|min|max)[<>=]*[0-9]+", "{} is another bot's notation. See /help dice."),
    (
        r"(?:keep|drop|reroll) ?(?:the )?(?:[0-9]+|high|low|best|worst|ones)\w*|explod(?:e|ing)$",
        "{} would be only a label. Type 4d6kh3 to keep, 4d6dl1 to drop, 2d6ro1 to reroll or 1d6! to explode.",
    ),
]
_ANYWHERE = [
    (
        rf"(?:[-+*/×÷^]|{SIGN}|{_START}(?:plus|minus|times) ){_OPERAND}|{_START}x[0-9]+\b",
        "{} is in the label, so it would be lost. Put the words last, or in a tag: 1d20[fire] + 5.",
    ),
    (_START + _DICE, "{} is in the label, so it would not be rolled. Join it on with +, before the words."),
    (_START + ADVANTAGE, "{} is in the label, so it would be lost. Type it once, first: 1d20+3 adv ambush."),
    (
        _START + r"(?:k[hl]?|d[hl]|r[or]?|cs|e)[0-9]+\b",
        "{} is in the label, so it would be lost. " + _MODIFIERS,
    ),
]
_FIRST = [(pattern(rf" ?({source})"), message) for source, message in _AT_THE_START]
_LATER = [(pattern(f"({source})"), message) for source, message in _ANYWHERE]
_OPEN = pattern(r"[ ,(]*(open(?:[- ]?ended| dice| roll)?)[).!]?$")
_PLAIN_D10 = pattern(r"d ?10(?![0-9o])")
_NUMBER = pattern(r"[0-9]+")
_SEPARATOR = pattern(r" ?[#,;:] ?| ")


def read_label(cursor: Cursor) -> str:
    """All that is left of the text."""
    text, start = cursor.text, cursor.at
    roll = text[:start].strip()
    for notation, message in _FIRST:
        if found := notation.match(text, start):
            factor = _NUMBER.search(found[1])
            product = f"{roll if roll.isalnum() else f'({roll})'}*{factor[0] if factor else 2}"
            raise cursor.refusal(message.format(quoted(found[1]), roll=roll, product=product))
    if (found := _OPEN.match(text, start)) and (opened := _PLAIN_D10.sub("d10o", roll)) != roll:
        raise cursor.refusal(f"{quoted(found[1])} would be only a label. For open dice, type {opened}.")
    if not cursor.take(_SEPARATOR) and text[start - 1] != "]":
        word = quoted(text[start:].split()[0])
        raise cursor.refusal(f"{word} is not dice notation. If it is a label, put a space before it.")
    for notation, message in _LATER:
        if found := notation.search(text, cursor.at):
            raise cursor.refusal(message.format(quoted(found[1])), found.start())
    return text[cursor.at :]
