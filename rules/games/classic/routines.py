"""The attacks in a stat line: `Atks 2 claws (1d4), bite (1d8) or spear +3`, or `#AT 2, D 1-6/1-6`."""

import re
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from rules.errors import Refusal, quoted
from rules.games.classic.figures import MAX_BONUS, THROW, figure, read_throw
from rules.games.classic.stats import Blow, ClassicStats, Routine, SimpleDice
from rules.names import MAX_NAME_LENGTH, name_key, tidy_name

MAX_BLOWS = 20
MAX_ROUTINES = 10
USUAL_DAMAGE = SimpleDice(1, 6, 0)
_NO_DAMAGE = SimpleDice(0, 0, 0)
UNNAMED = "Attack"
_HINT = "Write attacks like Atks 2 claws (1d4), sting (1d6, poison) or spear +3 (1d6)."

_MISSILE = re.compile(
    r"\b(\w*(?<!el)bow|arrow|bolt|sling|dart|javelin|thrown|hurled|missile|ranged|rock|boulder)s?\b", re.I
)
_HELD = "sword|axe|mace|spear|dagger|club|staff|flail|hammer|bow|sling"
_WEAPON = re.compile(
    r"(claw|bite|sting|tail|horn|hoof|hoove|talon|beak|fist|gore|butt|kick|tentacle|touch|hug|slam|pincer"
    rf"|{_HELD}|weapon)s?\b",
    re.I,
)
_POISON = re.compile(r"(?<!no )(?<!non-)(?<!not )\b(?:poison(?:ed|ous)?|venom(?:ous)?)\b", re.I)
_TIMES = r"(?P<times> ?x ?[0-9]+| ?\(x ?[0-9]+\))"
_AND_POISON = r"(?: ?[+&]| and| plus) ?poison\b|, ?poison(?=$| ?[,./(]| or )"
_DAMAGE = re.compile(
    rf"(?:(?P<throw>{THROW})(?![0-9])(?P<assumed> assumed)?(?: ?(?:hp|points?|damage|dmg|each)\b)*"
    rf"|(?=poison\b)){_TIMES}?(?P<poison>{_AND_POISON}| ?poison\b| ?\(poison\))?",
    re.I,
)
_BY_WEAPON = re.compile(r"by weapon(?: type)?(?P<plus> ?[+-] ?[0-9]+(?![0-9]*d[0-9]))?", re.I)
_DICE = rf"(?=[0-9]*d[0-9]|[0-9]+-[0-9]){THROW}"
_NEXT_DAMAGE = re.compile(r" ?/ ?|, ?(?=[0-9]*d[0-9]|[0-9]+-[0-9])", re.I)
_OR = re.compile(r",? or ", re.I)
_AND = re.compile(r" ?[,/&] ?(?:and )?| and | ?\+ ?(?=[^\W\d])", re.I)
_ATTACK = re.compile(
    r"(?:(?P<count>[0-9]+)(?![0-9]|d[0-9]| ?- ?[0-9])(?: ?x(?![^\W\d]))?(?= |$|[,/(+]) ?)?"
    r"(?P<name>(?![0-9]*d[0-9]|or |and )(?:[^\W\d]|[0-9]+-?[^\W\d])[^,;/()\[\]&]*?)??"
    r"(?: ?x ?(?P<before>[0-9]+))?"
    r"(?: ?(?P<bonus>[+-] ?[0-9]+)(?: to hit| in all)?)?"
    r"(?: ?\((?!x ?[0-9]+\))(?P<effect>(?:[^()]|\([^()]*\))*)\)"
    rf"|(?:^|:? |(?<= ))(?P<bare>{_DICE}(?: ?/ ?{_DICE})*(?: poison)?))?"
    rf"{_TIMES}?(?P<poison>{_AND_POISON})?"
    r"(?:(?=$| ?[,/&]|\.(?: |$)| or | and )|(?<=\))(?! ?[(x+-] ?[0-9x])|(?<=\))(?= ?\+ ?[0-9]+ [^\W\d]))",
    re.I,
)


class _Damage(Struct, frozen=True):
    throw: SimpleDice
    poison: bool = False
    assumed: bool = False


class _Attack(Struct, frozen=True):
    """One entry of an attack list, such as `2 claws`, which may still await its damage."""

    name: str = ""
    count: int | None = None
    bonus: int | None = None
    damages: tuple[_Damage, ...] = ()
    poison: bool = False
    special: bool = False  # It has words in its brackets, as `gaze (petrify)` does.


def read_attacks(attacks: str, damage: str) -> tuple[list[list[_Attack]], list[str]]:
    """The choices given by the text after `Atks` and after `Dmg`, and the words that are left over."""
    notes: list[str] = []
    choices = _read_attacks(attacks, notes)
    damages = _read_damage_choices(damage, notes)
    if damages:
        choices = _with_damage(choices, damages)
    if any(attack.damages for choice in choices for attack in choice):
        # Beside real blows, a gaze or a spell is only a note.
        choices = [[each for each in choice if each.damages or not each.special] for choice in choices]
        choices = [choice for choice in choices if choice]
    if len(choices) > MAX_ROUTINES:
        raise Refusal(f"A stat line can offer {MAX_ROUTINES} attacks, and that has {len(choices)}.")
    return choices, notes


def routines_of(choices: list[list[_Attack]], stats: ClassicStats) -> tuple[Routine, ...]:
    return name_routines([_blows(choice, stats) for choice in choices])


def write_routines(stats: ClassicStats, insisting: bool = False) -> str:
    """With `insisting`, a bonus that could be taken for a magic weapon's is marked as the whole."""
    return " or ".join(
        ", ".join(_write_blow(blow, len(list(run)), stats, insisting) for blow, run in groupby(routine.blows))
        for routine in stats.routines
    )


def name_routines(choices: list[tuple[Blow, ...]]) -> tuple[Routine, ...]:
    """Each routine is called after its blows, and numbered where that name is taken."""
    routines: dict[str, Routine] = {}
    for blows in choices:
        names = [blow.name for blow in blows]
        distinct = list(dict.fromkeys(names))
        stem = "/".join(names if len(distinct) > 1 and len(names) <= 4 else distinct)[:MAX_NAME_LENGTH]
        name, number = stem, 1
        while name_key(name) in routines:
            number += 1
            name = f"{stem[: MAX_NAME_LENGTH - 3]} {number}"
        routines[name_key(name)] = Routine.of(name, blows)
    return tuple(routines.values())


def read_count(text: str) -> int:
    return figure(text.strip(" (xX)"), "A number of attacks", 1, MAX_BLOWS)


@lru_cache(maxsize=256)  # Asked of each blow whenever a line is read or written.
def is_missile(name: str) -> bool:
    return _MISSILE.search(name) is not None


def is_low(blow: Blow, stats: ClassicStats) -> bool:
    """Whether a character's typed bonus is less than its level and abilities would give."""
    return bool(stats.character_class) and blow.bonus < stats.attack_bonus(is_missile(blow.name))


def _write_blow(blow: Blow, times: int, stats: ClassicStats, insisting: bool) -> str:
    # Left out, a derived bonus follows the level when the line is edited.
    derived = blow.bonus == stats.attack_bonus(is_missile(blow.name)) and not re.search("[0-9]", blow.name)
    bonus = "" if derived else f" {blow.bonus:+}" + " in all" * (insisting and is_low(blow, stats))
    remarks = " assumed" * blow.assumed + ", poison" * blow.poison
    return f"{blow.name}{bonus} ({blow.damage}{remarks})" + (f" x{times}" if times > 1 else "")


def _read_attacks(text: str, notes: list[str]) -> list[list[_Attack]]:
    choices: list[list[_Attack]] = [[]]
    rest, gap = text, ""
    while rest and (match := _ATTACK.match(rest)) and match[0]:
        if gap == "," and not _continues(match, choices[-1], rest):
            break
        _add_attack(match, choices[-1], gap, notes, text)
        rest = rest[match.end() :]
        if joint := _OR.match(rest):
            choices.append([])
        elif not (joint := _AND.match(rest) or re.match(r" ?\+ ?", rest)):
            break
        rest, gap = rest[joint.end() :], joint[0].strip()
    if rest and (rest == text or re.search(r"\( ?[0-9]*d[0-9]|\([0-9]+-[0-9]|^ ?[(x]? ?[0-9]", rest, re.I)):
        raise Refusal(f"I could not read {quoted(rest.strip())} as an attack. {_HINT}")
    notes.append(rest)
    return [choice for choice in choices if choice] or [[_Attack()]]


def _continues(match: re.Match[str], routine: list[_Attack], rest: str) -> bool:
    """After a comma come more attacks, or other things, such as `Infravision`."""
    if match["bare"] or _DAMAGE.match(match["effect"] or "") or _WEAPON.search(match["name"] or ""):
        return True
    awaiting = bool(routine) and not routine[-1].damages
    return (awaiting and bool(match["bonus"] or match["count"])) or bool(re.search(r"\([0-9]*d[0-9]", rest))


def _add_attack(match: re.Match[str], routine: list[_Attack], gap: str, notes: list[str], whole: str) -> None:
    name = re.sub(r"(?i) (?:damage|for)$", "", (match["name"] or "").strip(" .:"))
    counts = [count for count in (match["count"], match["before"], match["times"]) if count]
    unsure = re.search(" [0-9]+$", name) if name else (routine and counts) or re.match("[0-9]+-", match[0])
    if len(counts) > 1 or unsure:
        raise Refusal(f"I could not tell how many attacks {quoted(whole)} is. Give one whole number. {_HINT}")
    effect = (match["effect"] or match["bare"] or "").strip()
    damages, remark = ((), effect) if _POISON.match(effect) else _read_damages(effect)
    if damages and re.match(r"(?i) ?(?:[-+*/x.d]|or|to) ?d?[0-9]", remark):
        raise Refusal(f"I could not read the damage {quoted(effect)}. {_HINT}")
    poison = bool(match["poison"] or _POISON.search(remark))
    if _POISON.sub("", remark).strip(" ,;+"):
        notes.append(f"{name or UNNAMED} ({effect})")
    if gap == "," and routine and not match["count"] and _is_first_half(routine[-1], name):
        first = routine.pop()
        name, counts = f"{first.name}, {name}", [str(first.count)] if first.count else counts
    count = read_count(counts[0]) if counts else None
    typed = match["bonus"]
    bonus = figure(typed, "An attack bonus", -MAX_BONUS, MAX_BONUS) if typed else None
    routine.append(_Attack(name, count, bonus, poison=poison, special=bool(remark) and not poison))
    if damages:
        # `claw/claw/bite (1d3/1d3/1d6)` gives its damage to all three.
        shared = len(damages) > 1 or gap == "/"
        start = len(routine) - 1
        while shared and start and not routine[start - 1].damages:
            start -= 1
        routine[start:] = _deal_out(damages, routine[start:])


def _is_first_half(before: _Attack, name: str) -> bool:
    """`Sword, magic` is one weapon, and `claw, bite` is two."""
    return bool(before.name and name) and not (before.damages or before.bonus or _WEAPON.search(name))


@lru_cache(maxsize=256)  # A line that is read back gives the same damage again.
def _read_damages(text: str) -> tuple[tuple[_Damage, ...], str]:
    """A list such as `1-3/1-3/1-6 + poison`, and the text after it."""
    if weapon := _BY_WEAPON.match(text):
        throw = read_throw(f"{USUAL_DAMAGE}{weapon['plus'] or ''}")
        poison = re.match(_AND_POISON, rest := text[weapon.end() :], re.I)
        return (_Damage(throw, bool(poison), assumed=True),), rest[poison.end() if poison else 0 :]
    damages: list[_Damage] = []
    end = start = 0
    while match := _DAMAGE.match(text, start):
        times = read_count(match["times"] or "1")
        throw = read_throw(match["throw"] or "0")
        assumed = bool(match["assumed"]) and replace(throw, bonus=0) == USUAL_DAMAGE
        damages += [_Damage(throw, bool(match["poison"]), assumed)] * times
        end = match.end()
        if not (joint := _NEXT_DAMAGE.match(text, end)):
            break
        start = joint.end()
    return tuple(damages), text[end:]


def _read_damage_choices(text: str, notes: list[str]) -> list[tuple[_Damage, ...]]:
    choices: list[tuple[_Damage, ...]] = []
    rest = text
    while True:
        damages, rest = _read_damages(rest)
        choices += [damages] if damages else []
        joint = _OR.match(rest)
        if not joint or not _DAMAGE.match(rest, joint.end()):
            break
        rest = rest[joint.end() :]
    if re.match(r"(?i) ?(?:/|(?:[-+*.,d(]|to|plus)? ?d?[0-9])", rest):
        raise Refusal(f"I could not read the damage {quoted(text)}. Write it like Dmg 1-4/1-4/2d6.")
    notes.append(rest if choices or not rest else f"Damage {rest}")
    return choices


def _with_damage(choices: list[list[_Attack]], damages: list[tuple[_Damage, ...]]) -> list[list[_Attack]]:
    if any(attack.damages for choice in choices for attack in choice):
        raise Refusal("The stat line gives damage both with its attacks and apart from them. Keep one.")
    if len(choices) == 1:
        choices = choices * len(damages)
    elif len(damages) == 1:
        damages = damages * len(choices)
    if len(choices) != len(damages):
        raise Refusal(f"The stat line offers {len(choices)} attacks, but damage for {len(damages)}. {_HINT}")
    return [_deal_out(damage, choice) for damage, choice in zip(damages, choices, strict=True)]


def _deal_out(damages: tuple[_Damage, ...], attacks: list[_Attack]) -> list[_Attack]:
    """Gives each attack one damage for each of its blows."""
    if len(attacks) == 1 and attacks[0].count is None:
        return [replace(attacks[0], damages=damages)]
    counts = [attack.count or 1 for attack in attacks]
    if len(damages) == 1:
        damages *= sum(counts)
    elif len(damages) == len(attacks):
        damages = tuple(damage for damage, count in zip(damages, counts, strict=True) for _ in range(count))
    if len(damages) != sum(counts):
        raise Refusal(
            f"The number of attacks is {sum(counts)}, but there is damage for {len(damages)}. {_HINT}"
        )
    left = iter(damages)
    return [
        replace(attack, damages=tuple(next(left) for _ in range(count)))
        for attack, count in zip(attacks, counts, strict=True)
    ]


def _blows(attacks: list[_Attack], stats: ClassicStats) -> tuple[Blow, ...]:
    blows: list[Blow] = []
    among_damage = any(attack.damages for attack in attacks)
    usual = _Damage(_NO_DAMAGE) if among_damage else _Damage(USUAL_DAMAGE, assumed=True)
    for attack in attacks:
        name = tidy_name(attack.name or UNNAMED)
        if among_damage and not attack.damages and not attack.poison:
            raise Refusal(f"{quoted(name)} has no damage, though the attacks with it do. {_HINT}")
        bonus = stats.attack_bonus(is_missile(name)) if attack.bonus is None else attack.bonus
        poison = attack.poison or bool(_POISON.search(name))
        _check_one_damage(name, attack, stats)
        for damage in attack.damages or [usual] * (attack.count or 1):
            blows.append(Blow(name, bonus, damage.throw, damage.poison or poison, damage.assumed))
    if len(blows) > MAX_BLOWS:
        raise Refusal(f"A routine can have {MAX_BLOWS} blows, and that has {len(blows)}.")
    return tuple(blows)


def _check_one_damage(name: str, attack: _Attack, stats: ClassicStats) -> None:
    """A weapon's `1d8/1d12` is usually against small and large foes."""
    if len(attack.damages) < 2:
        return
    throws = list(dict.fromkeys(damage.throw for damage in attack.damages))
    if throws[1:] and not attack.count and (stats.character_class or re.search(rf"(?i)(?:{_HELD})$", name)):
        first, second = (f"{name} ({throw})" for throw in throws[:2])
        raise Refusal(
            f"{quoted(name)} has more than one damage. For a choice, write Atks {first} or {second}. "
            "For two blows, put a comma in place of the or."
        )
