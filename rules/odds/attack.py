"""The exact odds of one attack, with every blow of its routine. Menus use it too."""

from functools import lru_cache
from itertools import accumulate, chain, repeat
from math import prod
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.actions import Swing
from rules.encounter.attacks import aim
from rules.encounter.state import Combatant, Order
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import HouseRules
from rules.odds.blow import BlowOdds, GameOdds, Spread, convolve

MAX_HARM = 2_500


class Attack(Struct, frozen=True):
    rules: HouseRules
    attacker: Combatant
    defender: Combatant
    order: Order
    in_slot: bool = False  # Struck in turn, so it finds the defender as the slot did.

    def swings(self) -> list[Swing]:
        """The blows that the attacker has left."""
        game, attacker = GAMES[self.attacker.system], self.attacker
        blows = attacker.blows(self.order.weapon)
        first = attacker.blows_used if self.order.weapon == attacker.weapon else 0
        return [
            aim(game, attacker, self.defender, self.order, blow, self.in_slot) for blow in range(first, blows)
        ]


class AttackOdds(Struct, frozen=True):
    blows: tuple[BlowOdds, ...]
    fells: float
    kills: float  # Outright, as poison does.
    stands: tuple[float, ...]  # The chance that the defender stands, having taken no harm, 1, 2 and so on.

    @property
    def hits(self) -> float:
        """With at least one blow."""
        return 1 - prod(1 - blow.hits for blow in self.blows)


def odds_for(creature: Combatant) -> GameOdds:
    if not (odds := GAMES[creature.system].odds):
        raise Refusal(f"I cannot work out the odds of fights in {GAMES[creature.system].title}.")
    return odds


def attack_odds(attack: Attack) -> AttackOdds:
    blows = blow_odds(attack)
    hp = odds_for(attack.attacker).hit_points(attack.defender)
    # A blow is struck only if the defender stands after those before it.
    kills = sum(b.kills * sum(_stands(blows[:before], hp)) for before, b in enumerate(blows) if b.kills)
    stands = _stands(blows, hp)
    return AttackOdds(blows, max(1 - sum(stands), 0.0), kills, stands)


def _stands(blows: tuple[BlowOdds, ...], hp: Spread | None) -> tuple[float, ...]:
    if hp is None:
        return turn_harm(blows)
    outlasts = chain(repeat(1.0, hp.least), (1 - felled for felled in accumulate(hp.chances[:-1])))
    return tuple(map(mul, turn_harm(blows), outlasts))


def glance(attack: Attack) -> tuple[float, float | None]:
    """The chances to hit and to fell, quickly. The second is left out where it would be slow."""
    game = odds_for(attack.attacker)
    if not game.is_quick(attack.attacker, attack.order.weapon):
        return 1 - prod(
            1 - game.hits(swing, attack.defender, attack.rules) for swing in attack.swings()
        ), None
    odds = attack_odds(attack)
    return odds.hits, odds.fells


def blow_odds(attack: Attack) -> tuple[BlowOdds, ...]:
    check_size(attack.attacker, attack.order.weapon)
    return tuple(
        odds_for(attack.attacker).blow(swing, attack.defender, attack.rules) for swing in attack.swings()
    )


def check_size(attacker: Combatant, weapon: int) -> None:
    if odds_for(attacker).most_harm(attacker, weapon) > MAX_HARM:
        raise Refusal(
            f"{attacker.name} can deal over {MAX_HARM:,} damage in a turn, which is too much to work out. "
            "Use smaller dice."
        )


@lru_cache(maxsize=256)
def turn_harm(blows: tuple[BlowOdds, ...]) -> tuple[float, ...]:
    """The chance of each total of harm, from none up. What is missing is the chance to fell outright."""
    if not blows:
        return (1.0,)
    last = blows[-1]
    harm = [0.0] * last.harm.least + [share * (last.hits - last.fells) for share in last.harm.chances]
    harm[0] += 1 - last.hits
    return convolve(turn_harm(blows[:-1]), harm)


def wounded(creature: Combatant, more: int) -> Combatant:
    """Gives it as a blow would find it after that many more wounds."""
    return replace(creature, health=odds_for(creature).as_found(creature.health, more))


def wounds_in_slot(creature: Combatant) -> int:
    """Counts those taken since a simultaneous slot opened, which its blows do not find."""
    odds = odds_for(creature)
    return odds.wounds(creature.health) - odds.wounds(creature.opening or creature.health)
