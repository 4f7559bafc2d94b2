from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.skills import read_skills, write_skills


def tidy_skills(text):
    return write_skills(read_skills(text))


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("Healing 3, Athletics -1, Save 2", "Healing 3, Athletics -1, Save 2"),
        ("Healing:3;Athletics=–1\nSave +2.", "Healing 3, Athletics -1, Save 2"),
        ("Healing (3), Lore (old) (-1),", "Healing 3, Lore (old) -1"),
        ("Open Locks 158 %, Hear Noise 5 in 6", "Open Locks 158%, Hear Noise 5-in-6"),
        ("Acro. 2, Two-weapon 1, Ride: - 1", "Acro. 2, Two-weapon 1, Ride -1"),
        (" ", ""),
    ],
)
def test_skills_read_as_people_type_them(typed, tidy):
    assert tidy_skills(typed) == tidy


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Healing", "a name and a number"),
        ("Healing 3 Athletics 2", "commas between"),
        ("Healing .5", "could not read"),
        ("Healing ~3", "could not read"),
        ("Hear 1-2", "could not read"),
        ("Healing - 3", "could be a minus"),
        ("Healing 3, healing 2", "twice"),
        (",".join(f"{a}{b}1" for a in "abcdefghi" for b in "abcdefghijklmnopqrstuvwxyz"), "1,000 characters"),
    ],
)
def test_a_doubtful_skill_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        tidy_skills(typed)


@settings(max_examples=300)
@given(st.text("aé .()-+:\x01'%", max_size=6), st.sampled_from(["3", "-1", "58%", "5-in-6"]))
def test_any_skills_that_are_accepted_read_back_as_printed(name, value):
    tidy = None
    with suppress(Refusal):
        tidy = tidy_skills(f"a{name} {value}")
    assert tidy is None or read_skills(tidy) == read_skills(f"a{name} {value}")
