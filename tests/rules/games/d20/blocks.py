"""Invented monsters, as 5e books and Shadowdark lay them out."""

MARKDOWN = """#### Mire Drake

*Large dragon, neutral evil*

**Armor Class** 17 (scales)

**Hit Points** 95 (10d10 + 40)

**Speed** 30 ft., swim 40 ft.

| STR     | DEX    | CON     | INT    | WIS     | CHA    |
|---------|--------|---------|--------|---------|--------|
| 19 (+4) | 8 (\u22121) | 18 (+4) | 6 (\u22122) | 12 (+1) | 10 (+0) |

**Saving Throws** Con +7, Wis +4

**Skills** Perception +4, Sleight of Hand +2

**Senses** darkvision 60 ft.

**Challenge** 6 (2,300 XP)

***Mud Shell.*** Its cast skin is an object with AC 5, 10 hit points.

**Actions**

***Multiattack.*** It bites once and lashes once.

***Bite.** Melee Weapon Attack:* +7 to hit, reach 5 ft., one target. *Hit:* 15 (2d10 + 4) piercing damage \
plus 3 (1d6) acid damage.

***Tail Lash.** Melee Weapon Attack:* +7 to hit, reach 15 ft., one target. *Hit:* 11 (2d6 + 4) bludgeoning \
damage, and a small target is swept off its feet.

***Spit (Recharge 5\u20136).** Ranged Weapon Attack:* +2 to hit, range 30/60 ft., one target. *Hit:* Mud \
covers its eyes.
"""
LINE = (
    "AC 17, hp 95 (10d10+40), Init -1, Atks Bite +7 (2d10+4 piercing plus 1d6 acid) or "
    "Tail Lash +7 (2d6+4 bludgeoning) or Spit +2 (0), Str +4, Dex -1, Con +4, Int -2, Wis +1, Cha +0, "
    "Con save +7, Wis save +4, Skills (Perception 4, Sleight of Hand 2), CR 6 (2300 XP)"
)
FROM_A_WEB_PAGE = """REED SNEAK
Small fey, chaotic neutral
Armor Class 13
Hit Points 9 (2d6 + 2)
Speed 25 ft.
STR
7 (-2)
DEX
16 (+3)
CON
12 (+1)
INT
10 (+0)
WIS
9 (-1)
CHA
11 (+0)
Challenge 1/4 (50 XP)
Actions
Thorn. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or
range 20/60 ft., one target. Hit: 5 (1d4 +
3) piercing damage.
"""
REVISED = """Bog Hound
Medium Beast, Unaligned
AC 12 Initiative +4 (14)
HP 16 (3d8 + 3)
Speed 40 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 14 +2 +2 Dex 14 +2 +4 Con 12 +1 +1
Int 3 -4 -4 Wis 12 +1 +1 Cha 6 -2 -2
CR 1/2 (XP 100; PB +2)
Actions
Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 6 (1d8 + 2) Piercing damage, plus 2 (1d4) Piercing damage if \
the target is in water.
"""
SHADOWDARK = (
    "**AC** 13, **HP** 14, **ATK** 2 claw (near) +3 (1d4) or 1 bite +3 (1d8 + poison), **MV** near, "
    "**S** +2 **D** +1 **C** +1 **I** -3 **W** +0 **Ch** -2, **AL** N, **LV** 3"
)
