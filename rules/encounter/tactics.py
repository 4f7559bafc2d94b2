"""What Auto does for one combatant. The forecast asks the same functions."""

from collections.abc import Sequence

from rules.dice.source import any_of
from rules.encounter.attacks import attack, can_shoot
from rules.encounter.casting import use_power
from rules.encounter.draft import Draft
from rules.encounter.game import Game
from rules.encounter.repertoire import Known, repertoire
from rules.encounter.state import MAX_COMBATANTS, Combatant, Order, other_side
from rules.encounter.stats import NO_ATTACK
from rules.encounter.turns import flee, pass_turn
from rules.powers.conditions import CONDITIONS, LABEL

POWER_ON = 7  # Or more, on 2d6.
ABREAST = 2
_DEPTHS = {"front": 0, None: 1, "back": 2}


def play_turn(draft: Draft, combatant_id: int, target_id: int | None) -> None:
    """`target_id` is the GM's choice of foe, while it stands."""
    while draft.fight.is_up(actor := draft.combatants[combatant_id]):
        fight = draft.fight
        chosen = [foe for foe in fight.foes_of(actor) if foe.id == target_id] if target_id else []
        foes = chosen or fight.fighting(other_side(actor.fights_for))
        weapon = actor.weapon if actor.blows_used else first_weapon(actor)
        if actor.flees:
            flee(draft, actor.id)
        elif foes and not actor.blows_used and (known := _power_for_now(draft, actor)):
            is_one = known.power.reach == "one"
            targets = [any_of(foes, draft.live_dice)] if is_one else fight.foes_of(actor)
            use_power(draft, actor.id, known, [target.id for target in targets])
        elif foes and weapon is not None:
            foe = any_of(foes if actor.stats.shoots(weapon) else front_rank(foes), draft.live_dice)
            attack(draft, actor.id, Order(foe.id, weapon))
        else:
            pass_turn(draft, actor.id)


def first_weapon(actor: Combatant) -> int | None:
    """Gives the first choice of attack that it can use."""
    usable = (
        n for n in range(len(actor.stats.choices)) if actor.stats.can_attack and actor.uses_left(n) != 0
    )
    return next((n for n in usable if can_shoot(actor) or not actor.stats.shoots(n)), None)


def nearness(foe: Combatant) -> tuple[bool, tuple[int, int]]:
    """Sorts foes as one would pick them: the front first, and the helpless last."""
    return bool(foe.helpless), depth(foe)


def depth(combatant: Combatant) -> tuple[int, int]:
    """How far back it stands. With no rank, it is behind the front and before the back, in marching order."""
    is_placed = combatant.rank is None and combatant.place is not None
    return _DEPTHS[combatant.rank], (combatant.place or 0) if is_placed else MAX_COMBATANTS


def most_in_front(nearest: Combatant) -> int:
    return ABREAST if depth(nearest)[1] < MAX_COMBATANTS else MAX_COMBATANTS


def front_rank(foes: Sequence[Combatant]) -> list[Combatant]:
    nearest, *_ = in_order = sorted(foes, key=depth)
    return [foe for foe in in_order if foe.rank == nearest.rank][: most_in_front(nearest)]


def auto_powers(game: Game, actor: Combatant) -> list[Known]:
    """Gives the powers in its stat line that Auto uses: plain attacks, such as a breath or a gaze."""
    if not actor.stats.specials.powers:
        return []
    return [
        known
        for known in repertoire(actor, {})
        if known.source == "power" and game.plays(power := known.power)
        if power.reach in ("one", "several", "all")
        if power.harms or (power.condition and not CONDITIONS.get(power.condition, LABEL).is_helpful)
        if not (power.counts_hit_dice or power.once_each or power.unaware or power.attack or power.defence)
    ]


def has_no_blow(actor: Combatant) -> bool:
    """With only powers to fight with, it needs no roll to use one."""
    return actor.stats.blow(0, 0)[0] == NO_ATTACK


def _power_for_now(draft: Draft, actor: Combatant) -> Known | None:
    ready = [known for known in auto_powers(draft.game, actor) if known.is_ready]
    if ready and (has_no_blow(actor) or sum(draft.dice.faces(6, 2)) >= POWER_ON):
        return any_of(ready, draft.live_dice)
    return None
