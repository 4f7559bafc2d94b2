from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.games.classic.load import weigh

DWARF = (
    "plate mail, battle axe, shield, helmet, mace, 50' rope, 12 iron spikes, iron rations, "
    "backpack, small sack, dagger"
)


@pytest.mark.parametrize(("strength", "move"), [(9, 6), (12, 9), (None, None)])
def test_the_dwarf_carries_eight_stone(strength, move):
    load = weigh(DWARF, strength)
    assert (load.exact, load.stone, load.move, load.uncounted) == (Fraction(23, 3), 8, move, ())
    assert [item.name for item in load.items] == DWARF.split(", ")


@pytest.mark.parametrize(
    ("strength", "stone", "move"),
    [
        *[(12, 0, 12), (12, 4, 12), (12, 5, 9), (12, 8, 9), (12, 9, 6), (12, 12, 6), (12, 13, 3)],
        *[(12, 24, 3), (12, 25, 0), (10, 3, 12), (10, 4, 9), (10, 6, 9), (10, 7, 6)],
    ],
)
def test_each_boundary_between_moves(strength, stone, move):
    assert weigh(f"anvil ({stone})", strength).move == move


THIRDS = {
    0: "leather boots; sword belt; potion of shield; 3 flasks of oil; 9 daggers; gem (500 gp); 500 gp gem; "
    "gem worth 500 gp; 300 coins; potion (3 doses)",
    1: "Helmet (*); Sword +1; sword of sharpness; a spear; 12 iron spikes; rope (50 ft); 50 feet of rope; "
    "20 arrows; quiver of 20 arrows; 6 torches; torches (6); rations (iron); water/wineskin; sword (4 lb); "
    "sword (1d8); sword (worth 50 gp); pouch (500 gp); 500gp; 2 silver arrows; 1 week iron rations",
    2: "2 spears; two spears; spear x2; 2 × spear; spear (x2); 100’ rope; 2 ropes; arrows (40); "
    "2 quivers of arrows; 14 days of iron rations; bow and arrows; backpack (rope, 6 torches)",
    3: "LEATHER ARMOR; +2 shield; two-handed sword; Sword (two-handed); 2h sword; 10' pole; ten-foot pole; "
    "rations; 1,000 coins; 600 gp,400 sp; bag of 1000 silver pieces; 5 daggers, 3 gems, 2 potions; battleaxe",
    6: "chain; chainmail; elven chain; plate mail (2 stone); 2 anvils (1)",
    12: "plate; Plate mail (4); suit of plate armour",
}


@pytest.mark.parametrize(("text", "thirds"), [(text, n) for n in THIRDS for text in THIRDS[n].split("; ")])
def test_items_as_people_type_them(text, thirds):
    load = weigh(text)
    assert (load.exact, load.uncounted) == (Fraction(thirds, 3), ())


@pytest.mark.parametrize("separator", ["\n", "; ", "\r\n• ", "\n\n- ", " and ", ","])
def test_any_separator(separator):
    assert weigh(separator.join(["plate mail", "shield", "3 spears"])).exact == 6


@pytest.mark.parametrize("name", ["harp", "gold chain", "silver plate", "10' chain", "sack of anvils"])
def test_an_unknown_item_is_named_as_uncounted(name):
    load = weigh(f"shield, {name}")
    assert (load.stone, load.uncounted) == (1, (name,))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "List the items"),
        ("sword shield helmet", "more than one item"),
        ("spear (2)", "count or a weight"),
        ("1.5 spears", "how many"),
        ("2 bags of 500 gp", "how many"),
        ("anvil (3", "bracket"),
        ("99999999 spears", "1,000,000"),
        ("spear, " * 300, "2,000 characters"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        weigh(text)
