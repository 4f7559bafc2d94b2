"""One of everything that is stored as JSON. Run as a module, it prints formats.json."""

import sys

from msgspec.structs import replace

from bot.features.checks.actions import Call
from bot.features.classic.actions import _Unconfirmed
from bot.features.files.actions import _Held, _ToMend
from bot.features.party.actions.healing import _Hungry
from bot.features.private_results.actions import PrivateResult
from bot.features.sheets.actions.careers import Rolling
from bot.features.stat_lines.actions import _Waiting
from bot.store.encounters import Mark
from bot.store.formats import as_json
from rules.bestiary import Monster
from rules.character import Character, FiledEffect
from rules.encounter import events as happened
from rules.encounter.history import changes_between
from rules.encounter.roster import Edit
from rules.encounter.state import Combatant, Effect, Fight, Order
from rules.encounter.stats import UnreadStats
from rules.files.reading import Mendable
from rules.games.classic.health import Exposure
from rules.games.classic.stats import ClassicHitPoints
from rules.games.explore.stats import Wounds
from rules.games.registry import GAMES, house_rules
from rules.lineups import Squad
from rules.party.state import Crawl, Delve, Meeting, PartyState, Purse, Wanderer
from rules.powers.power import Specials, Trait
from rules.powers.reading import read_special
from rules.skills import Skill
from rules.working import Bonus, Step

SUBJECT, OTHER = 701, 702
WOUNDS, HIT_POINTS = Wounds(6, 2, 5, 3, 4, True), ClassicHitPoints(7, 30, 5, 1, 2, 3, 4)
EXPLORE = GAMES["explore"].reader.read("Claw x2: P14/A3/K1; Incap 12; Leather: 2")
CLASSIC = GAMES["classic"].reader.read(
    'Thief 4, Dex 16, AC 6, MV 12", HD 4+1, hp 30, Atks dart +3 (1d4+2, poison) x2 or club, '
    "Saves +2 vs wands, sly"
)
D20 = GAMES["d20"].reader.read(
    "AC 15, hp 7, 5 (2d6), Init +2, Atks bite +4 (1d6+2 piercing plus 1d4 acid, DC 11 Con or prone) x2, "
    "Dex 14, Con save +3, Skills Stealth +6, CR 1/4, Notes: Nimble."
)
STEP = Step("To hit", "17", (Bonus("Attack", 3), Bonus("AC", 6, True)), 26, True, "20", "hit", 20)
BLESS = Effect("Bless", 1, 2, 3, 6, True)
EVENTS = [
    happened.Began(),
    happened.Entered(SUBJECT),
    happened.Entered(SUBJECT, (STEP,), True, Step("Hit dice", "4", (), 4)),
    happened.Left(SUBJECT),
    happened.Edited(SUBJECT, Edit.__struct_encode_fields__, WOUNDS, "fled", 4, "fled", "back", True),
    happened.Affected(SUBJECT, BLESS, True),
    happened.SurpriseRolled((1, 5), (2, 3), "party", 1, True, 15, False, 40),
    happened.RoundBegan(2, ((SUBJECT, 6),), ((3, 4),), "monsters", True),
    happened.Struck(SUBJECT, (STEP,), "4 damage", HIT_POINTS, "down", OTHER, "dart"),
    happened.Struck(SUBJECT, (), "", Wounds(), "standing", cause="Tended"),
    happened.PowerUsed(SUBJECT, "Sleep", "spell", (OTHER,), (STEP,), True),
    happened.Struck(SUBJECT, (STEP,), "unaffected", HIT_POINTS, "standing", OTHER, by_power=True),
    happened.Fled(SUBJECT),
    happened.Deed(SUBJECT, "kicks over the brazier"),
    happened.Ruled(),
    happened.MoraleChecked(STEP, ((SUBJECT, "flees"),)),
    happened.Passed(SUBJECT, True),
    happened.Said(SUBJECT, "For the king!"),
    happened.Queued(SUBJECT, OTHER, True),
    happened.Paused(True),
    happened.GmsChanged(101, True, False),
    happened.Forgotten(),
    happened.RulesChanged((("deadly_blows", True), ("surprise", "AD&D"))),
    happened.Ended(8, 15, (happened.Award(SUBJECT, 23, "2 skill points"),)),
    happened.Rewound(4, True),
]
FRESH = Combatant(1, "Ada", "monsters", UnreadStats(line="AC ?"), ClassicHitPoints())
WORN = Combatant(
    *(
        1,
        "Bo",
        "party",
        CLASSIC,
        HIT_POINTS,
        (Skill("Hide", 5, "percent"),),
        100,
        102,
        3,
        True,
        "down",
        "away",
    ),
    *(4, 2, True, 1, 6, ("dart",), 8, 9, (BLESS,), Order(2, 1, "90'", 3, True, 1), ClassicHitPoints(9, 30)),
    *("front", ("3 99",), 2, "1/2", True, 3, True),
)
RULES = {name: rule.default for name, rule in house_rules().items()}
BEFORE = Fight("Gate", "classic", (101,), RULES, combatants={1: FRESH})
AFTER = Fight(
    "Hall", "classic", (105,), {}, 2, 6, 1, 3, 4, "party", 5, True, "monsters", True, {1: WORN}, (1, 2), True,
    (3, 4), True, 9, True,
)  # fmt: skip
PURSE = Purse(1, 2, 3, ("Weapon +1",))
MONSTER = Monster("explore", "Wolf", EXPLORE, 8)
CHARACTER = Character(
    "Bo",
    "AC 6, hp 9",
    "classic",
    "Hide 5%",
    20,
    "rope",
    9,
    0,
    "down",
    {"max_hp": 9},
    "ac6 hp9",
    2,
    ("Sleep",),
    (FiledEffect("Bless", 1, 2, 6),),
)
MEETING = Meeting("Orc", 2, happened.SurpriseRolled((3, 4), (2, 2), None, 0, False, 0, False, 40), True, True)
CRAWL = Crawl((4, 2), 7, 2, 3, 1, MEETING, 9, (5, 0), "Drink", True, True, True, True)
SAMPLES = {
    "events": EVENTS,
    "changes": changes_between(BEFORE, AFTER, {}),
    "fights": [BEFORE, replace(AFTER, combatants={})],
    "creatures": [
        WORN,
        Combatant(2, "Wolf", "monsters", EXPLORE, WOUNDS),
        Combatant(3, "Imp", "monsters", D20, GAMES["d20"].health(3, 7, 1)),
    ],
    "marks": [Mark(3, True)],
    "payloads": [
        PrivateResult(5, "A wolf", MONSTER),
        _Held([("explore", "wolf")], [MONSTER]),
        _Held([], [CHARACTER], [CHARACTER]),
        _ToMend([Mendable("Newt", "classic"), Mendable("Mould", text="Mould\nHD 2")]),
        Squad("2d4", "Newt", (7,)),
        GAMES["classic"].powers["turn undead"],
        Specials(
            (read_special("breath (3d6, all, save breath for half, 3/day)"),),
            (Trait("regenerate", "3"),),
            ("Sleep",),
            8,
            ("Potion of Healing",),
        ),
        PrivateResult(6, "A hoard", None, PURSE),
        PartyState(
            PURSE,
            (3, 2),
            (3,),
            4,
            Delve("classic", 2, 3, 7, 5, 6, "torch", 2, 4, Wanderer("Orc", 3, 40, 7), CRAWL),
            1,
        ),
        Call(7, True, "poison", -1, 14, False, (3,), 101),
        Rolling(8, 102, "classic", "Bo", (STEP,), "3 4"),
        _Hungry(((3, 2),)),
        _Unconfirmed(Exposure("air", 60, True), ((0, 0, 8),)),
        _Waiting("sheet create", {"name": "Bo"}, [{"system": "classic"}], None),
    ],
}


def written():
    """A sample to a line."""
    parts = (f'"{name}": [\n' + ",\n".join(map(as_json, each)) + "\n]" for name, each in SAMPLES.items())
    return ("{" + ",\n".join(parts) + "}\n").encode()


if __name__ == "__main__":
    sys.stdout.buffer.write(written())
