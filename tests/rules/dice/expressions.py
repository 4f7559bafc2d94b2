"""Generated notation, each with the least and the most that it can total."""

from math import inf

from hypothesis import strategies as st


@st.composite
def pools(draw):
    count = draw(st.integers(1, 6))
    size, low, high = draw(
        st.sampled_from([("2", 1, 2), ("4", 1, 4), ("6", 1, 6), ("20", 1, 20), ("%", 1, 100), ("F", -1, 1)])
        | st.just(("10o", 1, inf))
    )
    reroll = draw(st.sampled_from(["", "", "ro1", "rr1", "ro<3", "rr>=2"]))
    explode = draw(st.sampled_from(["", "", "", "!", "!!", "!>=4", "!!<2", "!=2"]))
    keep, kept = draw(
        st.sampled_from(
            [("", count), ("", count), ("k", 1), ("kl2", 2), ("d1", count - 1), ("dl1dh1", count - 2)]
        )
    )
    success = draw(st.sampled_from(["", "", "", "cs>=2", "cs=1"]))
    text = f"{count}d{size}" + "".join(draw(st.permutations([reroll, explode, keep, success])))
    if success:
        low, high = 0, 1
    if explode:
        return text, (0 if low >= 0 else -inf), inf
    return text, low * kept, high * max(kept, 1)


def _joined(parts):
    (left, low, high), sign, (right, least, most) = parts
    bounds = {"+": (low + least, high + most), "-": (low - most, high - least)}.get(sign)
    if sign == "*" and low >= 0 and least >= 0:
        bounds = low * least, (high * most if high and most else 0)
    if sign == "/" and low >= 0 and least >= 1:
        bounds = 0, high
    return f"({left}) {sign} ({right})", *(bounds or (-inf, inf))


expressions = st.recursive(
    pools() | pools() | st.integers(0, 12).map(lambda number: (str(number), number, number)),
    lambda inner: (
        st.tuples(inner, st.sampled_from("++-*/"), inner).map(_joined)
        | inner.map(lambda part: (f"-({part[0]})[cold]", -part[2], -part[1]))
    ),
    max_leaves=4,
)
