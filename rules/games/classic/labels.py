"""Cuts a stat line at its labels (AC, HD, Atks and so on), leaving what is in brackets alone."""

import re

from msgspec import Struct

from rules.errors import Refusal, quoted
from rules.text import plain

FILLER = " ,;.:|/-"

_IS = r"\.? ?[:=]? ?"
_CLAUSE = r"(?:^|(?<=[,;|])|(?<=[,;.:|0-9)\]] ))"
_CLAUSE_END = r"(?= ?(?:[,;.|]|$))"
_SIGNED = r"[+-] ?[0-9]+"
_DICE = r"(?:[0-9]*d[0-9]|[0-9]+ ?- ?[0-9])"
_DAMAGE_AHEAD = r"[^;.(d0-9]*+(?:[d0-9][^;.(d0-9]*+)*?(?:\(|d[0-9]|[0-9] ?- ?[0-9])"
_HIT_DICE = r"[0-9]+(?:d[0-9]+| ?/ ?[0-9]+)?\**(?: ?[+-] ?[0-9]+)?(?: ?\*+)?"
_HP = r"(?:hps?|hit ?points?)"
_SPEED = r"""[0-9]+(?:''|['"]| ?(?:ft|feet)\b)?"""
_SAVE = r"(?:saves?|sv|saving throws?)"
_SAVE_KIND = r"(?:spells?|magic|(?:dragon )?breath|stone|petrification|wands?|death(?: ray)?|poisons?)\b"
_AGAINST = rf"(?:vs?\.?|versus|against) (?P<kinds>{_SAVE_KIND}(?:(?: ?[/&] ?| and | or |, ?){_SAVE_KIND})*)"
_UNCONDITIONAL = r"(?! ?\(| (?:vs?|versus|against|if|when|while|with|in|for|from|only|on)\b)"
_ABILITY = (
    r"str(?:ength)?|int(?:elligence)?|wis(?:dom)?|dex(?:terity)?|con(?:stitution)?|cha?|chr|charisma"
    rf"|{_CLAUSE}(?:[siwc]|(?-i:[DX])(?=1[0-9]))"
    r"|(?:^|(?<=[,;|])|(?<=[,;.|] ))[dx]"  # Elsewhere, d8 is damage and x2 is twice.
)
# What follows these may have dice, but is no blow.
NO_ATTACKS = (
    r"(?:spells?|spell ?book|scrolls?|potions?|(?:magic )?items?|magic|gear|equipment|inventory|possessions"
    r"|treasure|powers|abilities|skills|memori[sz]ed|prepared)(?: known| memori[sz]ed| prepared)? ?:"
    rf"|{_CLAUSE}(?:(?:[0-9]+|an?) )?(?:spells|casts|scrolls?|potions?|healing|cure|carries|treasure)\b"
)

# Where two start at the same place, the earlier in this list wins.
_PATTERNS = [
    ("notes", r"notes ?(?P<value>\(_*\))"),
    ("AC", rf"(?:AC|armou?r class){_IS}(?P<value>(?:[+-] ?)?[0-9]+(?: ?\[_+\])?)"),
    ("HD", rf"(?:HD|hit dic?e){_IS}(?P<value>{_HIT_DICE}(?: ?hp\b(?!{_IS}[0-9]))?)"),
    ("HD", rf"{_CLAUSE}(?P<value>{_HIT_DICE}) ?(?:HD|hit dic?e){_CLAUSE_END}"),
    ("hp", rf"{_HP}{_IS}(?P<value>-?[0-9]+(?:,[0-9]{{3}})?)(?: each\b)?"),
    ("hp", rf"{_CLAUSE}(?P<value>[0-9]+(?:,[0-9]{{3}})?) ?{_HP}(?: each)?{_CLAUSE_END}"),
    ("MV", rf"(?:MV|move(?:ment)?){_IS}(?P<value>{_SPEED}(?: ?/+ ?{_SPEED})*|(?=\())"),
    ("saves", rf"{_CLAUSE}{_SAVE}{_IS}(?P<value>{_SIGNED})(?![0-9])(?: {_AGAINST})?{_UNCONDITIONAL}"),
    ("saves", rf"{_CLAUSE}(?P<value>{_SIGNED}) (?:(?:to|on) )?(?:all )?{_SAVE}(?: {_AGAINST})?{_CLAUSE_END}"),
    ("saves", rf"{_CLAUSE}resist (?P<kinds>{_SAVE_KIND}) (?P<value>{_SIGNED}){_CLAUSE_END}"),
    ("other", rf"{_SAVE}{_IS}D ?[0-9]+(?:,? [WPBS] ?[0-9]+){{4}}"),
    ("other", rf"{_SAVE}(?: as)?{_IS}[a-z-]+:? ?[0-9]+"),
    ("other", r"spec(?:ial)?(?: attacks?| defen[cs]es?)?\b|(?:SA|SD|ML|morale|AL|XP|THAC0|TT|NA)(?![^\W\d])"),
    ("other", NO_ATTACKS),
    ("Atks", rf"(?:# ?|no\.? (?:of )?)at(?:t?ks?|ts?|tacks?)?(?![^\W\d]){_IS}"),
    ("Atks", rf"(?:att?ks?|att)(?![^\W\d]){_IS}(?=[\w(+-])|attacks? ?[:=] ?"),
    ("attack", rf"{_CLAUSE}(?:attacks?\b ?(?=[0-9+]|{_DAMAGE_AHEAD})|AT{_IS}(?=[0-9]))"),
    ("count", rf"{_CLAUSE}(?P<value>[0-9]+) (?:attacks?|atks?){_CLAUSE_END}"),
    ("Dmg", rf"(?:dmg|dam|{_CLAUSE}damage){_IS}(?=d?[0-9]|by )|damage(?:/attack)? ?[:=] ?"),
    ("Dmg", rf"D{_IS}(?={_DICE}|by |[0-9]+ ?[/+]|[0-2](?![0-9]))(?<!d(?=[0-9]+ ?\+))"),
    ("ability", rf"(?P<name>str(?:ength)?|{_CLAUSE}s){_IS}(?P<value>18) ?(?:/ ?[0-9]{{2,3}}\b%?|\(__\))"),
    ("ability", rf"(?P<name>{_ABILITY}){_IS}(?P<value>[0-9]+)(?![0-9]*[^\W\d])"),
]
_LABELS = [(label, re.compile(rf"(?<![\w#'])(?:{pattern})", re.I)) for label, pattern in _PATTERNS]
_RUNNING = {"Atks": "Atks", "attack": "Atks", "Dmg": "Dmg", "other": "other"}  # Up to the next label.
# One search for them all is far quicker than a search for each. The group that matches gives the index.
_ANY_LABEL = re.compile(
    r"(?<![\w#'])(?=[\w#+-])(?:"
    + "|".join(f"(?:{re.sub('[(][?]P<[a-z]+>', '(?:', pattern)})()" for _, pattern in _PATTERNS)
    + ")",
    re.I,
)
_BRACKET = re.compile(r"([()\[\]])")
_RUNS_ON = re.compile(r"(?i)(?: ?[-+/] ?|[.d]| or | to )[0-9]")
_BRACKETED_HP = re.compile(rf"(?i)\((?:{_HP}{_IS}([0-9, ]+)|([0-9,]+) ?{_HP})(?: each)?\)")
_MOVE_IN_BRACKETS = re.compile(r""" ?\([0-9]+['"]?\)""")
_ARMOUR_CLASS = dict(_LABELS)["AC"]


class Piece(Struct, frozen=True):
    """A labelled value. Text that is no statistic has the label `other`."""

    label: str
    value: str
    detail: str = ""  # Which ability it is, or what a save is against.


def has_armour_class(text: str) -> bool:
    return _ARMOUR_CLASS.search(plain(text)) is not None


def cut(text: str) -> list[Piece]:
    line = _unwrap(plain(text).replace("\u2044", "/").replace("×", "x"))
    masked = mask(line)
    pieces: list[Piece] = []
    running, start = "other", 0
    while True:
        # The first character after Atks or Dmg is theirs, so that `Dmg d8` is no Dexterity.
        label, match = _next_label(masked, start + (running != "other"), running)
        pieces += _running_text(
            running, line[start if running != "other" else 0 : match.start() if match else None]
        )
        if not match:
            return pieces
        if label in _RUNNING:
            running, start, end = _RUNNING[label], len(match[0]), match.start()
        else:
            piece, end = _piece(label, match, line)
            pieces.append(piece)
            running, start = "other", 0
        line, masked = line[end:].lstrip(), masked[end:].lstrip()


def _next_label(masked: str, start: int, running: str) -> tuple[str, re.Match[str] | None]:
    while found := _ANY_LABEL.search(masked, start):
        for label, pattern in _LABELS[(found.lastindex or 1) - 1 :]:
            names_a_blow = (running, label) == ("Atks", "attack")
            if not names_a_blow and (match := pattern.match(masked, found.start())):
                return label, match
        start = found.start() + 1
    return "", None


def mask(line: str) -> str:
    """The line with whatever is in brackets blanked out."""
    depth = 0
    shown = []
    for part in _BRACKET.split(line):
        depth -= part in (")", "]")
        shown.append("_" * len(part) if depth else part)
        if depth < 0:
            break
        depth += part in ("(", "[")
    if depth:
        raise Refusal("A bracket has no partner. Add it, or take the odd one out.")
    return "".join(shown)


def _unwrap(line: str) -> str:
    """Opens the brackets of `Orc (AC 6, HD 1)` and of `HD 1 (4hp)`."""
    if not _ARMOUR_CLASS.search(masked := mask(line)):
        for group in re.finditer(r"[(\[]_+[)\]]", masked):
            if _ARMOUR_CLASS.search(inside := line[group.start() + 1 : group.end() - 1]):
                line = f"{line[: group.start()]}; {inside}; {line[group.end() :]}"
                break
    if not _BRACKETED_HP.search(line):
        return line
    after_hit_dice = {match.end() for match in re.finditer(rf"(?i)(?:HD|dice){_IS}{_HIT_DICE} ?", mask(line))}
    return _BRACKETED_HP.sub(
        lambda hp: f", hp {hp[1] or hp[2]}," if hp.start() in after_hit_dice else hp[0], line
    )


def _piece(label: str, match: re.Match[str], line: str) -> tuple[Piece, int]:
    start, end = match.span("value")
    stop = match.end()
    if label == "MV" and (in_combat := _MOVE_IN_BRACKETS.match(line, end)):
        stop = end = in_combat.end()
    if runs_on := _RUNS_ON.match(line, stop):
        shown = line[match.start() : runs_on.end()] + re.split("[ ,;]", line[runs_on.end() :])[0]
        raise Refusal(f"{quoted(shown.strip())} is more than one figure. Give just one.")
    named = match.groupdict()
    detail = (named.get("name") or named.get("kinds") or "").strip().lower()
    return Piece("Atks" if label == "count" else label, line[start:end], detail), stop


def _running_text(label: str, text: str) -> list[Piece]:
    """A semicolon ends the text of a label."""
    if label == "other":
        return [Piece(label, text)] if text.strip(FILLER) else []
    end = (mask(text) + ";").index(";")
    return [Piece(label, text[:end].rstrip(FILLER).strip()), Piece("other", text[end:])]
