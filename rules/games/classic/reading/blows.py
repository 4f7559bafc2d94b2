"""Gives each attack its damage, and makes blows of them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from msgspec.structs import replace as changed

from rules.encounter.stats import NO_ATTACK, is_missile
from rules.errors import Refusal, quoted
from rules.games.classic.reading.attacks import (
    HELD,
    HINT,
    Attack,
    Choice,
    is_no_blow,
    is_weapon,
    no_attack,
    with_effects,
)
from rules.games.classic.reading.damage import USUAL_DAMAGE, Damage, read_damage
from rules.games.classic.reading.findings import Findings
from rules.games.classic.stats import NO_DAMAGE, Blow, ClassicStats
from rules.hit_points.routines import MAX_BLOWS
from rules.names import MAX_NAME_LENGTH, tidy_name
from rules.powers.conditions import POISONED
from rules.powers.power import Power
from rules.powers.reading import take_effects

UNNAMED = "Attack"
_PLURALS = {"hooves": "hoof", "teeth": "bite", "jaws": "bite"}
_IDLE_WORDS = {"see", "below", "or", "by", "special", "weapon", "none", "nil"}


def with_damage(choices: list[Choice], text: str, found: Findings) -> list[Choice]:
    """Deals out damage that is listed apart: by the names in it if it has any, and otherwise in order."""
    attacks = [attack for choice in choices for attack in choice]
    if any(attack.damage for attack in attacks):
        if any(attack.name != NO_ATTACK for attack in attacks):
            found.marks.append("The stat line gives damage both with its attacks and apart from them.")
        found.notes.append("" if text.lower().strip(" .,") in ("0", "none", "nil") else f"Damage {text}")
        return choices
    entries = _entries(read_damage(text.strip(" ,;.")), attacks, found)
    if not any(attack.name or attack.count for attack in attacks) and all(
        e.words and e.dice for e in entries
    ):
        choices = (
            [attacks := [Attack(name=" ".join(entry.words)) for entry in entries]] if entries[1:] else choices
        )
    if any(_likeness(attack, entry) for attack in attacks for entry in entries):
        _by_name(attacks, entries, found)
        return choices
    return _in_order(choices or [[Attack()]], entries, found)


def _entries(listed: Sequence[Damage], attacks: list[Attack], found: Findings) -> list[Damage]:
    """Joins words that only qualify an entry, such as `poison` or `or by weapon`, to that entry."""
    entries: list[Damage] = []
    for entry in listed:
        is_or = entry.joint.endswith("or")
        if (
            not entries
            or entry.joint == "/"
            or (entry.dice and not (is_or and entry.assumed and "weapon" in entry.words))
        ):
            entries.append(entry)
        elif entry.dice:  # `1d8 or by weapon`
            entries[-1] = changed(entries[-1], words=(*entries[-1].words, "weapon"))
        elif named := [attack for attack in attacks if _likeness(attack, entry)]:
            shares = is_or and not entry.effects and len(entry.words) == 1 and not is_no_blow(named[0])
            entries.append(changed(entry, dice=entries[-1].dice) if shares else entry)
        elif is_no_blow(Attack(name=entry.text)) and entry.effects:
            found.loose.append(entry.text)
        else:
            start = 0 if re.match(r"(?i)all\b|\+", entry.text) else -1
            entries[start:] = [with_effects(each, () if is_or else entry.effects) for each in entries[start:]]
            found.loose.append(
                entry.text if set(entry.words) - _IDLE_WORDS or (is_or and entry.effects) else ""
            )
    return entries


def _stems(words: Sequence[str]) -> list[str]:
    return [_PLURALS.get(word, word.removesuffix("s")) for word in words if len(word) > 2 and word.isalpha()]


def _likeness(attack: Attack, entry: Damage) -> int:
    """Counts the words that they share. The last of the attack's, which is its noun, counts twice."""
    ours, theirs = _stems(re.split(r"\W+", attack.name.lower())), _stems(entry.words)
    shared = [any(other in word or word in other for other in theirs) for word in ours]
    return sum(shared) + sum(shared[-1:])


def _by_name(attacks: list[Attack], entries: list[Damage], found: Findings) -> None:
    spare = [entry for entry in entries if not any(_likeness(attack, entry) for attack in attacks)]
    nameless = [entry for entry in spare if entry.dice and not set(entry.words) - _IDLE_WORDS]
    used = []
    for attack in attacks:
        best = max(_likeness(attack, entry) for entry in entries)
        attack.damage = [entry for entry in entries if best and _likeness(attack, entry) == best]
        if not attack.damage and not is_no_blow(attack):
            lone = [changed(entry, assumed=True) for entry in entries if not entries[1:]]
            attack.damage = [nameless.pop(0)] if nameless else lone
        if len(attack.damage) > 1 and len(attack.damage) != (attack.count or 1):
            found.marks.append(f"I could not tell which damage goes with {quoted(attack.text)}.")
            attack.damage = [
                changed(attack.damage[n % len(attack.damage)], assumed=True) for n in range(attack.count or 1)
            ]
        used += [entry.text for entry in attack.damage]
    names = " ".join(attack.name.lower() for attack in attacks)
    for entry in entries:
        unknown = [stem for stem in _stems(entry.words) if stem not in names and stem not in _IDLE_WORDS]
        if entry.text not in used or unknown or any(word[0].isdigit() for word in entry.words):
            found.notes.append(f"Damage {entry.text}")


def _in_order(choices: list[Choice], entries: list[Damage], found: Findings) -> list[Choice]:
    """`or` parts the damage of one choice from the next's."""
    lists: list[list[Damage]] = []
    for entry in entries:
        lists += [[]] if not lists or entry.joint.endswith("or") else []
        lists[-1].append(entry)
        if set(entry.words) - {"weapon", "none", "nil"}:
            found.notes.append(f"Damage {entry.text}")
    blows = [choice for choice in choices if not all(map(is_no_blow, choice))] or choices
    if len(blows) == 1 and lists[1:]:
        choices = blows = [[replace(attack) for attack in blows[0]] for _ in lists]
    elif len(lists) == 1 and len(entries) in (len(blows), sum(map(len, blows))) and blows[1:] and entries[1:]:
        left = iter(entries)
        lists = [[next(left) for _ in (choice if len(entries) > len(blows) else "1")] for choice in blows]
    elif lists[1:] and len(lists) != len(blows):
        found.marks.append(f"The stat line offers {len(blows)} attacks, but damage for {len(lists)}. {HINT}")
    for number, choice in enumerate(blows if lists else ()):
        is_shared = number >= len(lists) and any(attack.name for attack in choice)
        damage = lists[min(number, len(lists) - 1)]
        deal_out([changed(each, assumed=each.assumed or is_shared) for each in damage], choice, found)
    return choices


def deal_out(damage: list[Damage], choice: Choice, found: Findings) -> None:
    """Gives a choice's attacks one damage in all, one each, or one for each of their blows."""
    attacks = choice if len(damage) == len(choice) else [a for a in choice if not is_no_blow(a)] or choice
    counts = [attack.count or 1 for attack in attacks]
    if len(attacks) == 1 and attacks[0].count is None:
        counts = [len(damage)]
    elif len(damage) in (1, len(attacks)):
        counts, damage = [1] * len(attacks), damage * (len(attacks) // len(damage))
    elif len(damage) != sum(counts):
        found.marks.append(
            f"The number of attacks is {sum(counts)}, but there is damage for {len(damage)}. {HINT}"
        )
        damage = [changed(damage[min(n, len(damage) - 1)], assumed=True) for n in range(sum(counts))]
    left = iter(damage)
    for attack, count in zip(attacks, counts, strict=True):
        attack.damage = [next(left) for _ in range(count)]


def share_damage(choices: list[Choice], found: Findings) -> None:
    """`claw/claw/bite (1d3/1d3/1d6)` gives its damage to all three, and `fist or cudgel (1d10)` to either."""
    for choice in choices:
        start = 0
        for end, attack in enumerate(choice, 1):
            if attack.damage:
                is_shared = len(attack.damage) > 1 or attack.joint == "/"
                deal_out(attack.damage, choice[start if is_shared else end - 1 : end], found)
                start = end
    for choice, following in zip(choices[-2::-1], choices[:0:-1], strict=True):
        (first, *others), (second, *more) = choice, following
        if not (others or more or first.damage or first.effects or first.is_vague or is_no_blow(first)):
            first.damage = second.damage[:1] if first.bonus is None and not second.count else []


def without_specials(choices: list[Choice], found: Findings) -> list[Choice]:
    """Takes out gazes and the like, as powers or notes. `bite or breath, tail` keeps the tail's blow."""
    kept: list[Choice] = []
    has_dice = any(each.dice for choice in choices for attack in choice for each in attack.damage)
    for choice in choices:
        blows = []
        for attack in choice:
            effects = (*attack.effects, *(effect for each in attack.damage for effect in each.effects))
            if is_no_blow(attack) and effects:
                found.specials = found.specials.plus(changed(effects[0], name=attack.name[:40]))
            elif is_no_blow(attack) or (
                has_dice and attack.is_vague and not attack.damage and not is_weapon(attack)
            ):
                found.notes.append("" if attack.is_vague else attack.text)
            else:
                blows.append(attack)
        if kept and is_no_blow(choice[0]):
            kept[-1] += blows
        elif blows:
            kept.append(blows)
    return kept or [no_attack() if choices else [Attack()]]


def blows_of(choice: Choice, stats: ClassicStats, bonus: int | None, found: Findings) -> list[Blow]:
    """`bonus` is one that the book prints for all its attacks."""
    blows = []
    among_dice = any(each.dice for attack in choice for each in attack.damage)
    for attack in choice:
        name = tidy_name(attack.name or UNNAMED)
        usual = stats.attack_bonus(is_missile(name)) if bonus is None else bonus
        if attack.magic:
            found.remarks.append(f"The {attack.magic:+} of {quoted(name)} adds to its {usual:+} to hit.")
        name = with_magic(name, attack.magic)
        to_hit = (usual if attack.bonus is None else attack.bonus) + attack.magic
        _check_one_damage(name, attack, stats, found)
        damage = attack.damage or [Damage("", "")]
        for each in damage * ((attack.count or 1) if len(damage) == 1 else 1):
            named = [effect for effect in take_effects(name)[0] if effect.condition == POISONED]
            blow = with_riders(Blow(name, to_hit, NO_DAMAGE, False), (*each.effects, *attack.effects, *named))
            blows.append(_with_dice(blow, each, attack, among_dice, found))
    if len(blows) > MAX_BLOWS:
        raise Refusal(f"A routine can have {MAX_BLOWS} blows, and that has {len(blows)}.")
    return blows


def with_magic(name: str, bonus: int) -> str:
    """Keeps a magic bonus in the weapon's name, where it counts against what is hit only by magic."""
    is_plain = bonus > 0 and not re.search(r"(?i)magic|\+[1-9]", name)
    return f"{name[: MAX_NAME_LENGTH - 4]} {bonus:+}" if is_plain else name


def with_riders(blow: Blow, effects: Sequence[Power]) -> Blow:
    for effect in effects:
        if effect.condition == POISONED:
            blow = changed(blow, poison=True, poison_save=effect.save_bonus or blow.poison_save)
        elif all(effect.condition != rider.condition for rider in blow.riders):
            blow = changed(blow, riders=(*blow.riders, effect))
    return blow


def _with_dice(blow: Blow, damage: Damage, attack: Attack, among_dice: bool, found: Findings) -> Blow:
    """With no dice, an effect is all that it does. With no effect either, its damage is assumed."""
    found.marks.append(damage.unsure)
    if damage.dice:
        return changed(blow, damage=damage.dice, assumed=damage.assumed)
    if blow.riders or (blow.poison and (among_dice or damage.text)) or damage.text.lower() in ("none", "nil"):
        return blow
    if damage.text or (attack.is_vague and not is_weapon(attack)):
        return changed(blow, assumed=True)
    if among_dice:
        found.marks.append(f"{quoted(blow.name)} has no damage, though the attacks with it do. {HINT}")
    return changed(blow, damage=USUAL_DAMAGE, assumed=True)


def _check_one_damage(name: str, attack: Attack, stats: ClassicStats, found: Findings) -> None:
    """A weapon's `1d8/1d12` is usually against small and large foes."""
    throws = list(dict.fromkeys(each.dice for each in attack.damage))
    if throws[1:] and not attack.count and (stats.character_class or HELD.search(name)):
        first, second = (f"{name} ({throw})" for throw in throws[:2])
        found.marks.append(
            f"{quoted(name)} has more than one damage. For a choice, write Atks {first} or {second}. "
            "For two blows, put a comma in place of the or."
        )
        attack.damage = [changed(attack.damage[0], assumed=True)]
