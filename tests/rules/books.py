"""One invented monster in each layout that books use, and the ways that programs mangle them."""

import textwrap

PROSE = (
    "These sluggish amphibians lie in the reeds for days on end. A victim who fails to save "
    "takes 1d6 more the next morning, and the armour of the bitten rusts. They hate salt, and "
    "will not cross a line of it."
)
BLOCKS = {
    "labelled": """{name}
No. Enc.: 1d4 (2d6)
Alignment: Neutral
Movement: 60' (20')
Armor Class: 6
Hit Dice: 3 + 1
Attacks: 3 (2 claws, 1 bite)
Damage: 1d3/1d3/1d8, poison
Save: F2
Morale: 8
XP: 120""",
    "dual": """{name}
Hit Dice: 3+1
Armor Class: 6 [13]
Attacks: 2 claws (1d3), bite
(1d8 + poison)
Saving Throw: 14
Special: Poison
Move: 6 (Swim 15)
Alignment: Neutrality
Challenge Level/XP: 4/120""",
    "tabbed": """{name}
Armour Class\t6 [13]
Hit Dice\t3+1*
Attacks\t2 × claw (1d3), 1 × bite (1d8 + poison)
THAC0\t16 [+3]
Movement\t60’ (20’) / 150’ (50’) swimming
Saving Throws\tD12 W13 P14 B15 S16 (2)
Morale\t8
XP\t120
Number Appearing\t1d4 (2d6)""",
    "markdown": """### {name}

*A slow hunter of the fens*

| Statistic | Value |
| --- | --- |
| **Armour Class** | 6 [13] |
| **Hit Dice** | 3+1* |
| **Attacks** | 2 × claw (1d3), 1 × bite (1d8 + poison) |
| **Morale** | 8 |
| **XP** | 120 |""",
    "bold": """## {name}

**Armor Class:** 6

**Hit Dice:** 3+1

**Attacks:** 2 claws (1d3), bite (1d8 + poison)

**XP:** 120""",
    "advanced": """{name}
Frequency: Rare
No. Appearing: 1-4
Armor Class: 6
Move: 6"//15"
Hit Dice: 3 + 1
% in Lair: 20%
Treasure Type: Nil
No. of Attacks: 3
Damage/Attack: 1-3/1-3/1-8
Special Attacks: Poison
Special Defenses: Nil
Intelligence: Animal
Size: M (6' long)
Level/XP: 4/120+3/hp""",
    "ascending": """{name}
Armor Class: 14
Hit Dice: 3+1*
No. of Attacks: 2 claws, 1 bite
Damage: 1d3 claw, 1d8 + poison bite
Movement: 20' Swim 50'
Save As: Fighter: 3
XP: 120""",
    "one line": "{name}: HD 3+1; AC 6[13]; Atk 2 claws (1d3), bite (1d8 + poison); Move 6; Save 14; AL N; "
    "CL/XP 4/120. Special: breathes water.",
    "in brackets": "Under the bridge lurk 4 {name} (AC 6, HD 3+1, #AT 3, DG 1d3/1d3/1d8 + poison, "
    "ML 8, XP 120). They are asleep by day.",
    "terse": "**{name}** HD 3+1 AC 6 1d3/1d3/1d8+poison F2 MV 6 ML 8 XP 120; slime",
}
NAMES = ["Mire Newt", "Fen Newt", "Reed Newt"]


def book(layout, between="\n\n"):
    return between.join(BLOCKS[layout].format(name=name) for name in NAMES)


def with_prose(layout):
    return f"# Beasts of the Fen\n\n{PROSE}\n\n" + book(layout, f"\n\n{PROSE}\n\n") + f"\n\n{PROSE}\n"


def with_pages(text, lines_a_page, furniture):
    """Puts `furniture`, with the page's number in it, between the pages."""
    lines = text.splitlines()
    pages = ["\n".join(lines[at : at + lines_a_page]) for at in range(0, len(lines), lines_a_page)]
    return "".join(f"{page}\n{furniture.format(number)}\n" for number, page in enumerate(pages, 41))


def described_first(layout):
    """Puts a description between each name and its figures."""
    block = BLOCKS[layout].replace(
        "\n", f"\n{PROSE} They attack anything that wades past the Reed Stones\n", 1
    )
    return "\n".join(block.format(name=name) for name in NAMES)


def as_a_pdf(text, width=46):
    """Wraps it, drops its empty lines, and puts in a typesetter's symbols."""
    lines = [
        part for line in text.splitlines() for part in textwrap.wrap(line, width, break_on_hyphens=False)
    ]
    return "\n".join(lines).replace(" + ", "\u00a0+\u00a0").replace("'", "’").replace("1-", "1−")
