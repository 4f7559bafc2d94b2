"""The grammar of attacks: `2 claws (1d4), bite (1d8) or spear +3`, and those whose damage is listed apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from msgspec.structs import replace as changed

from rules.brackets import groups, mask, split
from rules.encounter.stats import NO_ATTACK
from rules.errors import quoted
from rules.games.classic.reading.damage import Damage, read_count, read_damage
from rules.games.classic.reading.findings import Findings
from rules.games.classic.reading.loose import CLASS, LEVEL
from rules.games.classic.stats import NO_DAMAGE
from rules.hit_points.figures import MAX_BONUS, figure
from rules.powers.power import Power
from rules.powers.reading import read_effect, read_special, take_effects

HINT = "Write attacks like Atks 2 claws (1d4), sting (1d6, poison) or spear +3 (1d6)."

HELD = re.compile(r"(?i)(?:sword|axe|mace|spear|dagger|club|staff|flail|hammer|bow|sling)$")
_WEAPON = re.compile(
    r"(?i)(?:claw|bite|sting|tail|horn|hoof|hoove|talon|beak|fist|gore|butt|kick|tentacle|touch|hug|slam|pincer"
    r"|sword|axe|mace|spear|dagger|club|staff|flail|hammer|bow|sling|weapon)s?\b"
)
# With no dice of their own, these are no blows.
_NO_BLOW = re.compile(r"(?i)\b(?:gaze|stare|breath|spells?|magic|special|song|wail|charm|slow|possession)$")
_JOINT = re.compile(
    r"(?i)(?!(?<=[a-z] \d\d) or \d+$),? or |, ?and |(?<!\d),|,(?! ?\d*d\d| ?\d+-\d)|(?<![\d ]) ?/ ?"
    rf"|/(?!day|round| ?d?\d)|(?<=[)\d]) (?=(?:{CLASS}|{LEVEL}) ?\d)"
    r"|(?<=\)) (?=(?-i:[A-Z])[a-z]+ \()|/(?= ?\d+ [^\W\d])| & | and | plus | ?\+ ?(?=[^\W\d])"
    r"|(?:(?<=\)) ?\+ ?|(?<=[^\W\d]) \+ )(?=\d+ (?!to |in )[^\W\d])"
)
_SENTENCE_END = re.compile(r"\.(?: |$)|(?<=\)) (?=[A-Z][a-z]+ [a-z][^(\d]*$)")
_COUNT = re.compile(r"(?i)(?P<count>\d+)(?P<more>(?:-| to |/|d)\d+)?(?: ?x(?![^\W\d]))?(?= |$|\() ?")
_MAGIC = re.compile(r"\+(\d) (?!to hit|in all)(?=[^\W\d])")
_TIMES = re.compile(r"(?i)(?:(?<![^\W\d])x ?(\d+)|\(x ?(\d+)\))(?![\dd])")
_BONUS = re.compile(r"(?i) ?([+-] ?\d+)(?: to hit| in all)?$")
_BARE_DAMAGE = re.compile(r"(?i)(?:^|:? (?:for )?)(?=\d*d\d|\d+-\d+(?![^\W\d]))")
_BONUS_IN_BRACKETS = re.compile(r"(?i)([+-]\d\d?) (?:attack bonus|to hit)")
_RANGE = re.compile(r"(?i)(?:close|near|far|thrown)(?:/\w+)?")


@dataclass
class Attack:
    """One entry of a list of attacks, such as `2 claws`, which may still await its damage."""

    joint: str = ""
    text: str = ""
    name: str = ""
    count: int | None = None
    bonus: int | None = None
    magic: int = 0  # It adds to the bonus that is worked out.
    damage: list[Damage] = field(default_factory=list)  # One for all its blows, or one for each.
    effects: tuple[Power, ...] = ()
    is_vague: bool = False  # It has words that may stand in for damage, as `touch (rust)` has.


Choice = list[Attack]


def no_attack() -> Choice:
    return [Attack(name=NO_ATTACK, damage=[Damage("", "", NO_DAMAGE)])]


def read_attacks(text: str, found: Findings) -> list[Choice]:
    """Gives each choice of attack. What is no attack is left loose, or taken as a power."""
    text = text.strip(" ,;.:|/")
    if re.match(r"(?i)(?:none|nil|0|no attacks?)\b(?! ?\(| ?x)", text):
        found.loose.append(re.sub(r"(?i)^(?:none|nil|0|no attacks?)", "", text))
        return [no_attack()]
    sentence = _SENTENCE_END.search(mask(text))
    if sentence:
        found.loose.append(text[sentence.end() :])
    choices: list[Choice] = [[]]
    powers = found.specials.powers
    for joint, part in split(_opened(text[: sentence.start()] if sentence else text), _JOINT):
        joint = joint.lstrip(", ") or joint
        special = read_special(part)
        if special and not (isinstance(special, Power) and _is_a_blow(special)):
            found.specials = found.specials.plus(special)
        else:
            marks, loose = found.marks[:], len(found.loose)
            _add(_read_attack(joint, part, found), choices, found)
            found.marks = marks if found.loose[loose:] else found.marks  # It was no attack after all.
    if not any(choices) and found.specials.powers != powers:
        return [no_attack()]
    return [choice for choice in choices if choice]


def _is_a_blow(power: Power) -> bool:
    """`claw (1d3, paralysis)` reads as a power too, but needs a roll to hit."""
    is_gaze = _NO_BLOW.search(power.name) and not power.amount
    needs_no_roll = power.reach != "one" or power.heals or power.blow or not power.condition
    return not (is_gaze or needs_no_roll or power.uses)


def _opened(text: str) -> str:
    """Opens the brackets of `3 (2 claws, 1 bite)` and of `[2 x claw (1d4), bite (1d6)] or breath`."""
    listed = re.fullmatch(r"(\d+)(?: or \d+)? \(([^()]*)\)", text)
    if (
        listed
        and (_WEAPON.search(listed[2]) or re.match(r"\d+ [^\W\d]", listed[2]))
        and not _has_dice(listed[2])
    ):
        is_one = len(split(listed[2], _JOINT)) == 1 and not listed[2][0].isdigit()
        return f"{listed[1]} {listed[2]}" if is_one else listed[2]
    return re.sub(r"(^| or )\[([^\[\]]*)\]", r"\1\2", text)


def _has_dice(text: str) -> bool:
    return bool(re.search(r"(?i)d\d|\d-\d", text))


def _read_attack(joint: str, text: str, found: Findings) -> Attack:
    attack, rest = Attack(joint, text), text
    count = _COUNT.match(rest)
    if count and not (count["more"] or "").startswith("d" if count.end() == len(rest) else "?"):
        attack.count, rest = read_count(count["count"]), rest[count.end() :]
        if count["more"]:
            found.marks.append(
                f"I could not tell how many attacks {quoted(text)} is, and took {attack.count}."
            )
    if magic := _MAGIC.match(rest):
        attack.magic, rest = int(magic[1]), rest[magic.end() :]
    spans = groups(rest)
    outside, brackets = re.sub(r" ?[(\[]_*[)\]]", " ", mask(rest)), [rest[a + 1 : b - 1] for a, b in spans]
    for times in _TIMES.finditer(
        " ".join([outside, *(f"({each})" for each in brackets if each[:1] in "xX")])
    ):
        if attack.count not in (None, 1):
            found.marks.append(f"I could not tell how many attacks {quoted(text)} is. {HINT}")
        attack.count = read_count(times[1] or times[2])
    head, *bare = _BARE_DAMAGE.split(" ".join(_TIMES.sub(" ", outside).split()), maxsplit=1)
    if bonus := _BONUS.search(head):
        attack.bonus, head = figure(bonus[1], "An attack bonus", -MAX_BONUS, MAX_BONUS), head[: bonus.start()]
    attack.name = re.sub(r"(?i) damage$", "", head.strip(" .:"))
    for said in (*bare, *brackets):
        if added := _BONUS_IN_BRACKETS.fullmatch(said):
            attack.magic += int(added[1])
        elif not (_TIMES.fullmatch(said) or _RANGE.fullmatch(said)):
            _take_damage(attack, said, found)
    if re.search(r"(?:^| )\d+$|^\W", attack.name):
        found.marks.append(f"I could not tell how many attacks {quoted(text)} is. {HINT}")
        attack.name, attack.is_vague = re.sub(r"^\W+|(?:(?:^| )\d+)+$", "", attack.name), True
    return attack


def _take_damage(attack: Attack, text: str, found: Findings) -> None:
    """Takes in what is in an attack's brackets."""
    is_odd, had_dice = False, bool(attack.damage)
    for entry in read_damage(text):
        is_other = entry.dice is not None and (
            had_dice or (entry.joint.endswith("or") and bool(attack.damage))
        )
        is_odd |= is_other or bool(set(entry.words) - {"weapon"})
        if entry.dice and not is_other:
            attack.damage.append(entry)
        elif attack.damage:
            attack.damage[-1] = with_effects(attack.damage[-1], entry.effects)
        else:
            attack.effects += entry.effects
    if is_odd:
        found.notes.append(f"{attack.name or 'Attack'} ({text})")
        attack.is_vague |= not attack.damage and not attack.effects


def with_effects(damage: Damage, effects: Sequence[Power]) -> Damage:
    return changed(damage, effects=(*damage.effects, *effects))


def _add(attack: Attack, choices: list[Choice], found: Findings) -> None:
    """Adds it to the last choice, or to a new one, or else to the attack that it only qualifies."""
    choice = choices[-1]
    last = choice[-1] if choice else None
    has_figures = bool(attack.damage or attack.count) or attack.bonus is not None
    if attack.joint == "or":
        choices.append([attack])
    elif last is None:
        choice.append(attack)
    elif (
        attack.joint == "+" and attack.damage and _is_bare(last) and not last.count
    ):  # `Sword + shield (1d8)`
        choice[-1] = replace(attack, joint=last.joint, name=f"{last.name} + {attack.name}")
    elif attack.joint in ("+", "plus") and (not has_figures or attack.name.lower().startswith("hug")):
        effects, rest = take_effects(attack.text)
        if last.damage[1:]:  # In `1d3/1d8 + poison`, only the last is.
            last.damage[-1] = with_effects(last.damage[-1], effects)
        else:
            last.effects += effects
        found.notes.append(f"{last.name} + {attack.text}".strip() if rest.strip() else "")
    elif attack.joint == "," and _is_second_half(last, attack):
        choice[-1] = replace(
            attack, joint=last.joint, name=f"{last.name}, {attack.name}", count=last.count or attack.count
        )
    elif (
        attack.joint == "/"
        and last.count
        and not (last.damage or _COUNT.match(attack.text))
        and len(attack.damage) < 2
    ):
        choice[-1] = replace(attack, joint=last.joint, name=f"{last.name}-{attack.name}", count=last.count)
    elif has_figures or attack.joint == "/" or _WEAPON.search(attack.name) or is_no_blow(attack):
        choice.append(attack)
    elif effect := read_effect(attack.text):
        last.effects += (effect,)
    else:
        found.loose.append(attack.text)
        found.notes[:] = [note for note in found.notes if not note.startswith(f"{attack.name} (")]


def _is_second_half(first: Attack, second: Attack) -> bool:
    """`Sword, magic` is one weapon, and `claw, bite` is two."""
    is_weapon = _WEAPON.search(second.name) or _COUNT.match(second.text) or is_no_blow(first)
    return _is_bare(first) and bool(second.name and second.damage) and not is_weapon


def _is_bare(attack: Attack) -> bool:
    return (
        bool(attack.name)
        and not (attack.damage or attack.effects or attack.is_vague)
        and attack.bonus is None
    )


def is_no_blow(attack: Attack) -> bool:
    return bool(_NO_BLOW.search(attack.name)) and not any(each.dice for each in attack.damage)


def is_weapon(attack: Attack) -> bool:
    return bool(_WEAPON.search(attack.name))
