"""The forecast's speed and memory, with nothing cached: `python -m tests.bench.forecast`."""

import resource
from bisect import bisect_right
from random import random
from time import process_time

from rules.bestiary import starters
from rules.encounter.state import Combatant, Fight
from rules.games.classic import odds as classic
from rules.games.explore import odds as explore
from rules.games.registry import GAMES
from rules.odds.forecast import forecast

MORWULF = "Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap:5"
GARRICK = "Fighter 5, AC 2, hp 23, Atks Sword +8 (1d8+3) x2"
DUELS = 200_000
MORWULF_WINS = 0.923643


def fight_of(system, party, monsters):
    lines = [("party", GAMES[system].reader.read(line)) for line in party]
    lines += [("monsters", starters(system)[name].stats) for name in monsters]
    combatants = {
        id_: Combatant(id_, f"No. {id_}", *line, GAMES[system].health()) for id_, line in enumerate(lines, 1)
    }
    return Fight("Bench", system, (1,), {}, combatants=combatants)


def open_die():
    return int(random() * 10) or open_die() + open_die()


def blow(attack, kill, parry, thresholds, wounds):
    margin = open_die() + open_die() + attack + wounds - parry
    if margin < 0:
        return 0
    total = open_die() + open_die() + kill + wounds
    return bisect_right(thresholds, total + open_die() if margin > 10 else total)


def plain_duels():
    """Written for these two fighters alone, and counting nothing but wins."""
    wins = 0
    for _ in range(DUELS):
        his = its = 0
        while True:
            lead = int(random() * 6) - int(random() * 6)
            if lead >= 0:
                dealt = blow(5, 4, 14, (4, 7, 9, 12, 14), its)
                taken = 0 if lead and dealt == 5 else blow(3, 0, 15, (7, 10, 13, 16, 19), his)
            else:
                taken = blow(3, 0, 15, (7, 10, 13, 16, 19), his)
                dealt = 0 if taken == 5 else blow(5, 4, 14, (4, 7, 9, 12, 14), its)
            if taken == 5:
                break
            if dealt == 5:
                wins += 1
                break
            his += taken
            its += dealt
    return wins / DUELS


def best(job):
    """The least CPU time of five tries, and the answer."""
    times = []
    for _ in range(5):
        for value in (*vars(explore).values(), *vars(classic).values()):
            if hasattr(value, "cache_clear"):
                value.cache_clear()
        started = process_time()
        answer = job()
        times.append(process_time() - started)
    return min(times), answer


def main():
    duel = fight_of("explore", [MORWULF], ["kobold"])
    plain, wins = best(plain_duels)
    ours, result = best(lambda: forecast(duel, 1, DUELS))
    assert result.fights == DUELS
    assert abs(wins - MORWULF_WINS) < 0.003 and abs(result.victory.value - MORWULF_WINS) < 0.003
    print(f"{DUELS:,} duels: plain loop {plain:.3f} s, forecast {ours:.3f} s, {plain / ours:.1f}x")
    for title, fight in {
        "Explore, 4 against 8": fight_of("explore", [MORWULF] * 4, ["kobold"] * 8),
        "classic, 4 against 8": fight_of("classic", [GARRICK] * 4, ["gnoll"] * 8),
        "4 against 6 ghouls": fight_of("classic", [GARRICK] * 4, ["ghoul"] * 6),
        "4 against a troll and a dragon": fight_of("classic", [GARRICK] * 4, ["troll", "dragon"]),
        "classic, 38 against every starter": fight_of("classic", [GARRICK] * 38, starters("classic")),
        "Explore, 30 against 66": fight_of("explore", [MORWULF] * 30, [*starters("explore")] * 3),
    }.items():
        seconds, result = best(lambda fight=fight: forecast(fight, 1))
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{title}: {result.fights:,} fights in {seconds:.2f} s; the process's peak is {megabytes:.0f} MB"
        )


if __name__ == "__main__":
    main()
