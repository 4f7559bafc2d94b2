"""Undoes what the page did to a book's text: numbers, running headers and wrapped lines."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rules.files.labels import heading_labels, labels_of
from rules.files.lines import COUNT, Line, is_a_name_alone, is_in_capitals, is_name
from rules.stat_lines import is_stat_line

LINES_IN_A_WRAP = 12  # How far back a line is looked at, to tell whether it runs on.
LINKING_WORD = rf"(?:{COUNT}|an?|the|their|its|his|her|is|are|by|and|with|some)"

_RUNS_ON = (",", ";", "/", "+", "-", "&", " or", " and", " plus", " x", " ×")
_PAGE_NUMBER = re.compile(r"(?i)(?:page |- ?)?(\d{1,3})(?: of \d+| ?-)?")
_NUMBER_AT_AN_END = re.compile(r"^\d{1,3}\b|\b\d{1,3}$")
_MID_SENTENCE = re.compile(r"(?<!-)\n(?=[a-z])")  # A word that opened a line might pass for a label.
_ROOM_KEY = re.compile(r"\d+[a-z]?[.)] [A-Z]")
_MID_NAME = re.compile(rf"(?:^|\s)(?:{LINKING_WORD}|of|[A-Z][\w'-]*)$")


def without_furniture(lines: list[Line]) -> list[Line]:
    """Drops the pages' numbers and running headers, and the gaps around them."""
    numbers = _page_numbers(lines)
    headers = _headers(lines, numbers)
    kept: list[Line] = []
    header, is_parted = "", False
    for index, line in enumerate(lines):
        if index in numbers or index in headers:
            header, is_parted = line.text if index in headers else header, True
        else:
            kept.append(replace(line, after_gap=False, header=header) if is_parted else line)
            header, is_parted = "", False
    return kept


def _page_numbers(lines: list[Line]) -> set[int]:
    """Gives the places of the numbers that stand alone, and that no label awaits."""
    alone = {n: int(found[1]) for n, line in enumerate(lines) if (found := _PAGE_NUMBER.fullmatch(line.text))}
    sure = {n for n in alone if not n or not _awaits_a_figure(lines[n - 1].text)}
    pages = {alone[n] for n in sure}
    # A page may end between a label and its figure.
    return sure | {
        n for n, page in alone.items() if page > 20 and page not in pages and {page - 1, page + 1} & pages
    }


def _headers(lines: list[Line], numbers: set[int]) -> set[int]:
    """Gives the places of the titles that recur beside a page's number, or where no name would."""
    places = defaultdict(list)
    for index, line in enumerate(lines[:-1]):
        is_body = line.text[0].islower() or line.is_field or line.labels.count or _ROOM_KEY.match(line.text)
        if not is_body and is_name(line.text):
            places[_NUMBER_AT_AN_END.sub("", line.text).strip(" |-")].append(index)
    found: set[int] = set()
    for title, each in places.items():
        by_a_number = [n for n in each if {n - 1, n + 1} & numbers]
        is_numbered = len({lines[n].text for n in each}) == len(each) > 1
        is_like_guard_2 = len(title.split()) < 2 and not all(re.search(r"\d\d", lines[n].text) for n in each)
        interrupts = is_numbered and sum(_interrupts(lines[n - 1], lines[n + 1]) for n in each) * 4 > len(
            each
        )
        is_above_any_field = len({lines[n + 1].label for n in each if lines[n + 1].is_field}) > 2
        if len(by_a_number) > max(1, len(each) // 2):
            found.update(by_a_number)
        elif (interrupts or is_above_any_field) and not is_like_guard_2:
            found.update(each)
    return found


def _interrupts(before: Line, after: Line) -> bool:
    if before.text.endswith(_RUNS_ON) or is_a_name_alone(before.text) or is_a_name_alone(after.text):
        return True
    return not after.labels.main and (not after.text[0].isupper() or after.labels.count > 1)


def _awaits_a_figure(text: str) -> bool:
    end = text[-40:].replace("\n", " ")
    if re.search(r"(?i)(?:\b(?:XP|ML|morale|LV|level|CL)|[a-z.]:|[+/]|\d,)$", end):
        return True
    return (
        end[-1].isalnum() and labels_of(f"{end} 1").count > labels_of(end).count and len(end.split()[-1]) > 1
    )


def unwrapped(lines: list[Line]) -> Iterator[Line]:
    """Joins the lines that the width of a page parted."""
    start = 0
    while start < len(lines):
        first, end = lines[start], start + 1
        parts = [first.text]
        while end < len(lines) and _wraps("\n".join(parts[-LINES_IN_A_WRAP:])[-1000:], lines[end]):
            parts.append(lines[end].text)
            end += 1
        yield replace(first, text=_MID_SENTENCE.sub(" ", "\n".join(parts))) if parts[1:] else first
        start = end


def _wraps(text: str, following: Line) -> bool:
    more, labels = following.text, following.labels
    if following.after_gap or (labels.opening and ":" in more[:25] and not more.islower()):
        return False
    if _has_an_open_bracket(text) or _is_a_label_alone(text, following):
        return True
    if more[0] in "([/+":
        return bool(labels.main) or not is_a_name_alone(text)
    is_a_heading = is_a_name_alone(text) and (len(text.split()) < 5 or is_in_capitals(text))
    if is_a_heading or (_ROOM_KEY.match(more) and not _awaits_a_figure(text)):
        return False
    if text.endswith(_RUNS_ON) or (text.endswith(":") and _follows_a_colon(text, following)):
        return True
    if (more[0].isdigit() and _awaits_a_figure(text)) or (
        more[0].islower() and not labels.count and not following.is_field
    ):
        return True
    so_far = labels_of(text.replace("\n", " "))
    if len(so_far.main) > 1 and not text.endswith(".") and _is_more_of_a_one_liner(so_far.main, following):
        return True
    if more[0].isdigit() and is_stat_line(more):
        return not following.is_named or text[-1] not in ".)"
    if more[0].isupper():  # A sentence may break within a monster's name, or just after its first figure.
        if so_far.opening or labels.main & so_far.main:
            return False
        if so_far.start and labels.opening:
            return text[-1] != "." and ":" not in more[:25]
        return not (so_far.main or labels.opening) and bool(labels.main and _MID_NAME.search(text[-40:]))
    is_another = is_stat_line(more) and is_stat_line(text) and not _MID_NAME.search(text[-40:].lower())
    is_mid_sentence = not (so_far.opening or so_far.main or text[-1] in ".)")
    return more[0].isalnum() and not is_another and (is_mid_sentence or not following.is_field)


def _is_a_label_alone(text: str, following: Line) -> bool:
    """Says whether it is a table's cell whose figure is on the next line, as some browsers copy them."""
    label = text.removesuffix(":")
    is_words = following.text[0].isupper() and not re.search(r"\d", following.text)
    if is_words or following.text.endswith(":") or not (label != text or following.text[0].isdigit()):
        return False
    return label.upper() == "XP" or (not re.search("[:1-9]", label) and bool(heading_labels(label).opening))


def _follows_a_colon(text: str, following: Line) -> bool:
    if following.labels.main and following.is_field:  # The sentence may end in their owner's name.
        return is_in_capitals(re.split(r"[.!?]\s", text)[-1][:-1])
    return not following.is_field and not is_name(following.text)


def _is_more_of_a_one_liner(main: frozenset[str], following: Line) -> bool:
    more, labels = following.text, following.labels
    if labels.main & main and (following.is_named or labels.main <= main):
        return False
    if labels.opening or labels.count > 1:
        return True
    is_words = more[0].isupper() and (is_name(more) or len(re.findall(r"\b[a-z]{2,}", more)) > 4)
    return not is_words and bool(re.search(r"\d", more))


def _has_an_open_bracket(text: str) -> bool:
    depth = 0
    for bracket in re.findall(r"[][()]", text):
        depth = depth + 1 if bracket in "([" else max(depth - 1, 0)
    return depth > 0
