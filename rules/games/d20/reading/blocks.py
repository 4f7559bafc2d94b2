"""5e stat blocks: finding them in a book, and reading each, whether or not it has kept its line breaks."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from rules.encounter.reader import Block
from rules.errors import Refusal, quoted
from rules.games.d20.reading import figures
from rules.games.d20.reading.figures import ABILITY, CHALLENGE, DICE, KINDS, MAX_MARKS, SIGNED, tidy
from rules.games.d20.stats import SHORT, Blow, D20Stats, Harm
from rules.hit_points.routines import MAX_ROUTINES, name_routines
from rules.names import MAX_NAME_LENGTH

MAX_BLOCK_LENGTH = 12_000
LINES_TO_THE_CHALLENGE = 40

_ARMOUR = re.compile(r"(?i)\b(?:Armou?r\sClass|AC):?\s(\d+)")
_DICE = DICE.replace(" ?", r"\s?")  # It may be wrapped.
_HIT_POINTS = re.compile(
    rf"(?i)\b(?:Hit\sPoints|HP):?\s(?:(?P<only>{_DICE})|(?P<points>\d[\d,]*\b)(?:\s?\((?P<dice>{_DICE})\))?)"
)
_BY_A_FORMULA = re.compile(r"(?i)\b(?:Armou?r\sClass|AC|Hit\sPoints|HP):?\s\d+\s?(?:\+|plus\b)")
_INITIATIVE = re.compile(rf"(?i)\bInitiative:?\s({SIGNED})(?:\s\(\d+\))?")
_CHALLENGE = re.compile(rf"(?i)\b(?:Challenge(?:\sRating)?|CR):?\s{CHALLENGE}")
_SPEED = re.compile(r"(?i)\bSpeed:?\s\d+ ?(?:ft|feet)")
_SCORE = r"\b(\d\d?)\b(?:\s?\(([+-]?\d\d?)\))?"
_SCORES = re.compile(rf"(?i)\b(?P<names>(?:(?:{ABILITY}):?\s){{1,6}}+)(?P<scores>(?:{_SCORE},?\s?){{1,6}})")
_BARE_SCORES = re.compile(r"(?:\b\d\d?\s?\([+-]?\d\d?\),?\s?){6}")
_SCORE_AND_SAVE = re.compile(rf"(?i)(?:MOD SAVE\s){{0,3}}\b({ABILITY})\s\d+\s({SIGNED})\s([+-]?\d+)\b")
_SAVES = re.compile(rf"(?i)\b(?:Saving\sThrows|Saves):?\s((?:(?:{ABILITY})\s?{SIGNED},?\s?)+)")
_SKILL = rf"[A-Z][a-z]+(?:\s(?:of|Hand|Handling)\b)*\s{SIGNED}"
_SKILLS = re.compile(rf"\bSkills:?\s({_SKILL}(?:,\s{_SKILL})*)(?!\s\()")
_ATTACK = re.compile(
    r"(?i)\b(?:Melee(?:\sor\sRanged)?|Ranged)\s(?:(?:Weapon|Spell)\s)?Attack(?:\sRoll)?(?::|\.?(?=\s[+-]\d))"
    r"|(?<=\.\s)(?<!Attack\.\s)(?:(?:Weapon|Spell)\sAttack:|(?=[+-]\d+\sto\shit,\s(?:reach|range)))"
)
_HIT = r"\bHit(?:[:.]\s*|\s(?=\d))"
_NAME = re.compile(
    r"(?:(?:Legendary |Bonus )?(?:Actions|ACTIONS|Reactions) )?\b(?P<whole>(?P<name>[A-Z][\w'-]*+"
    r"(?: (?:[A-Z][\w'-]*|of|the|and|\+\d))*|(?<![^\n])[A-Z][\w' -]{1,40})(?P<limit> \([^()]*\))?[.:]\s?)$"
)
_SUM = rf"{_DICE}(?:\s?\+\s?{_DICE}){{0,3}}"
_AMOUNT = (
    rf"(?>(?:(?:\d+\s?)?\(({_SUM})\)|({_SUM}|\d+)(?=\s(?:magical|{KINDS}|damage)))"
    rf"(?:\smagical)?(?:\s({KINDS})(?:\sor\s(?:{KINDS}))?)?(?:\sdamage)?)"
)
_TO_HIT = re.compile(rf"\s?({SIGNED})(?:\sto\shit)?,?(?s:(.{{0,160}}?)){_HIT}")
_DAMAGE = re.compile(rf"(?:The\starget\stakes\s)?{_AMOUNT}", re.I)
_UNREAD_DAMAGE = re.compile(r"[^.]{0,30}?(?:\d|\()[^.]{0,60}?damage")
_PLUS = re.compile(
    rf"(?i)(?:,\sor\s[^.,]{{1,120}})?,?\s(?:plus|and|\+)\s{_AMOUNT}"
    r"(?!,?\s(?:if|when|while|against|to|unless|on|at)\b)"
)
_PLAIN_END = re.compile(r"\.?\s*(?:(?:[A-Z][\w'-]*+\s?(?:of\s|the\s)?){1,6}(?:\([^()]*\))?(?:\.|$)|$)")
_USUAL_REACH = re.compile(r"\s*reach\s5\sft\.,?\s?(?:one\s(?:target|creature)\.)?\s*")
_SIZE = re.compile(
    r"(?i)(?:tiny|small|medium|large|huge|gargantuan)\b.{0,80}?\b(?:aberration|beast|celestial|construct|dragon"
    r"|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|undead|swarm"
    r"|(?:good|evil|neutral|lawful|chaotic|unaligned|alignment)\b)"
)
_LONE_LABEL = re.compile(r"(?i)(?:Armou?r Class|AC|Hit Points|HP):?")
_BADGE = re.compile(r"Legacy(?: This .*)?")  # A web page's, under the name.
_SECTION = re.compile(r"(?i)(?:(?:legendary|bonus|lair|mythic) )?(?:re)?actions|traits")
_ONE_LINER = re.compile(r"(?:[^.(:]{0,60}: |(?:[A-Z\d][^ .(]* ){0,5})(?:AC|Armou?r Class):? ?-?\d")
_OF_A_CREATURE = re.compile(r"(?i)\b(?:atks?|HD|init|hit dice|hit points:? \d|(?-i:HP) \d)")
_UNSTOPPED = re.compile(r"(?<=[^\s.,:;]) ?\n\s*(?=[A-Z][a-z])")
_IN_PASSING = re.compile(r"(?i)challenge|\bCR\b|to hit")


def is_a_block(text: str) -> bool:
    """Takes tidy text."""
    if not (_ARMOUR.search(text) and _HIT_POINTS.search(text)):
        return False
    has_an_attack = re.search(_HIT, text) and _ATTACK.search(text)
    return bool(has_an_attack or (_SPEED.search(text) and _CHALLENGE.search(text)))


def find_blocks(raws: Sequence[str]) -> list[Block]:
    if not any(map(_IN_PASSING.search, raws)):
        return []
    numbers: list[int] = []
    lines: list[str] = []
    for number, raw in enumerate(raws):
        if not (line := raw and tidy(raw)) or _BADGE.fullmatch(line):
            continue
        if lines and line[0].isdigit() and _LONE_LABEL.fullmatch(lines[-1]):
            lines[-1] += f" {line}"
        else:
            numbers.append(number)
            lines.append(line)
    openings = [
        at
        for at, line in enumerate(lines)
        if _ONE_LINER.match(line) and _OF_A_CREATURE.search(" ".join(lines[at : at + 3]))
    ]
    starts = [_start(lines, at) for at in openings]
    blocks = []
    for at, start, end in zip(openings, starts, [*starts[1:], len(lines)][: len(starts)], strict=True):
        end = next((n for n in range(at + 1, end) if _is_a_heading(raws[numbers[n]], lines[n])), end)
        if _ARMOUR.match(lines[at]) and is_a_block("\n".join(lines[at:end][:LINES_TO_THE_CHALLENGE])):
            is_named = start < at and start != _size_line(lines, at)
            text = "\n".join(lines[start + is_named : end])[:MAX_BLOCK_LENGTH]
            name = lines[start] if is_named else ""
            blocks.append(
                Block(
                    name.title() if name.isupper() else name,
                    range(numbers[start], numbers[end - 1] + 1),
                    text,
                )
            )
    return blocks


def _start(lines: Sequence[str], at: int) -> int:
    """Goes back from an armour class, over the creature's size and kind, to its name."""
    if not _ARMOUR.match(lines[at]):
        return at
    at = _size_line(lines, at)
    return at - bool(at and len(lines[at - 1]) <= MAX_NAME_LENGTH and not lines[at - 1].endswith("."))


def _size_line(lines: Sequence[str], at: int) -> int:
    """Gives the line of its size and kind, which may be wrapped, or else that of its armour class."""
    if at and _SIZE.match(lines[at - 1]):
        return at - 1
    is_between = at > 1 and (lines[at - 1][0].islower() or _INITIATIVE.match(lines[at - 1]))
    return at - 2 if is_between and _SIZE.match(lines[at - 2]) else at


def _is_a_heading(raw: str, line: str) -> bool:
    return raw.lstrip("> ").startswith("#") and not _SECTION.fullmatch(line)


def read_block(text: str) -> D20Stats:
    """Takes tidy text. Whatever is no figure becomes its notes."""
    rating, first_attack = _CHALLENGE.search(text), _ATTACK.search(text)
    if rating and (other := _CHALLENGE.search(text, rating.end())) and other["worth"]:
        raise Refusal("That is more than one stat block. /bestiary paste takes several, each under its name.")
    middle = rating.end() if rating else first_attack.start() if first_attack else len(text)
    head = _Head(text[:middle])
    formula = _BY_A_FORMULA.search(head.text)
    armour, points = head.take(_ARMOUR), head.take(_HIT_POINTS)
    if not (armour and points):
        raise Refusal("A stat block needs its Armor Class and Hit Points before its Challenge and attacks.")
    notation = points["only"] or points["dice"]
    dice = figures.hit_dice(" ".join(notation.split())) if notation else None
    modifiers, saves = _abilities(head)
    initiative, skills = head.take(_INITIATIVE), head.take(_SKILLS)
    head.take(_CHALLENGE)
    attacks = _Attacks(head.text + text[middle:], len(head.text) if _ATTACK.search(text, middle) else 0)
    prose, cut = figures.as_prose([_UNSTOPPED.sub(".\n", attacks.rest.rstrip().removesuffix("Actions"))])
    unsure = [f"{quoted(formula[0])} goes on, and I took only its first figure."] if formula else []
    if (missing := [name.title() for name in SHORT if name not in modifiers]) and (
        modifiers or not initiative
    ):
        unsure.append(f"I found no {', '.join(missing)}, so each is at +0.")
    return D20Stats(
        armour_class=figures.armour_class(armour[1]),
        hp=figures.hit_points(points["points"]) if points["points"] else None,
        hit_dice=dice,
        level=dice.count if dice else 1,
        initiative=figures.bonus(initiative[1]) if initiative else modifiers.get("dex", 0),
        modifiers=figures.by_ability(modifiers),
        saves=figures.by_ability(saves),
        trained=figures.skills(skills[1]) if skills else (),
        challenge=rating["challenge"] if rating else "",
        worth=figures.worth(rating["challenge"], rating["worth"]) if rating else 0,
        routines=name_routines([blow] for blow in attacks.blows),
        prose=prose,
        remarks=(*attacks.remarks(), *cut),
        marks=(*unsure, *attacks.marks),
    )


class _Head:
    """What comes before a block's prose. Each figure that is taken leaves it."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.search(self.text):
            is_qualified = re.match(r" ?[(,]", self.text[found.end() :])  # As `AC 15 (hide armour)` is.
            self.text = self.text[: found.end() if is_qualified else found.start()] + self.text[found.end() :]
        return found


def _abilities(head: _Head) -> tuple[dict[str, int], dict[str, int]]:
    """Gives the modifiers, and the saves that differ from them."""
    modifiers, saves = {}, {}
    for row in islice(iter(lambda: head.take(_SCORE_AND_SAVE), None), len(SHORT)):
        modifiers[row[1][:3].lower()], saves[row[1][:3].lower()] = map(figures.bonus, row.group(2, 3))
    while len(modifiers) < len(SHORT) and (table := head.take(_SCORES) or head.take(_BARE_SCORES)):
        names = [name[:3].lower() for name in table.groupdict().get("names", "").split()] or SHORT
        scores = re.findall(_SCORE, table[0])
        if len(names) != len(scores) or names[0] in modifiers:
            break
        modifiers |= {name: figures.modifier(*score) for name, score in zip(names, scores, strict=True)}
    if listed := head.take(_SAVES):
        saves |= figures.saves(" ".join(listed[1].split()))
    return modifiers, {name: bonus for name, bonus in saves.items() if bonus != modifiers.get(name, 0)}


class _Attacks:
    """The attacks in a block's prose. One that does more than its damage also stays in the `rest`."""

    def __init__(self, text: str, start: int) -> None:
        """Any before `start` have strayed among its figures, as in a page that was copied out of order."""
        self.blows: list[Blow] = []
        self.marks: list[str] = []
        self.rest, self._partly_read, done = "", list[str](), 0
        for found in islice(_ATTACK.finditer(text), MAX_ROUTINES + MAX_MARKS):
            named = _NAME.search(text, max(done, found.start() - 2 * MAX_NAME_LENGTH), found.start())
            aim = _TO_HIT.match(text, found.end())
            if (
                not (named and aim)
                or found.start() < start
                or _ATTACK.search(aim[0])
                or len(self.blows) == MAX_ROUTINES
            ):
                shown = quoted(named["name"] if named else " ".join(text[found.start() :][:60].split()))
                self.marks += [f"I could not take the attack {shown}. It is in the notes."] * (
                    len(self.marks) < MAX_MARKS
                )
                continue
            name = named["name"][:MAX_NAME_LENGTH].replace(" and ", " & ").replace(" or ", "/")
            damage, end = _damage(text, aim.end())
            self.blows.append(Blow(name, figures.bonus(aim[1]), damage))
            if not damage and _UNREAD_DAMAGE.match(text, end):
                self.marks.append(f"I could not read the damage of {quoted(name)}, so it deals none.")
            if (
                damage
                and not named["limit"]
                and _PLAIN_END.match(text, end)
                and ", or" not in text[aim.end() : end]
            ):
                reach = "" if _USUAL_REACH.fullmatch(aim[2]) else f"{name}: {aim[2].strip()}"
                self.rest += text[done : named.start("whole")] + reach
                done = end + text.startswith(".", end)
            else:
                self._partly_read.append(name)
        self.rest += text[done:]

    def remarks(self) -> Iterator[str]:
        if names := ", ".join(self._partly_read):
            yield f"Only the plain damage is rolled for {names}. The notes have the rest."
        if not self.blows:
            yield "I found no attack."
        if "Multiattack" in self.rest:
            yield "Multiattack is a note. To have it rolled, edit the line: claw +4 (1d6) x2, bite +4 (1d8)."


def _damage(text: str, at: int) -> tuple[tuple[Harm, ...], int]:
    """Gives the damage that starts there, and where it ends."""
    parts: list[Harm] = []
    while found := (_PLUS if parts else _DAMAGE).match(text, at):
        parts.append(Harm(figures.damage(" ".join((found[1] or found[2]).split())), (found[3] or "").lower()))
        at = found.end()
    return tuple(parts), at
