"""What a GM would do, in a fight that has none: morale, the end, and the price of a retreat."""

from rules.dice.source import any_of
from rules.encounter.attacks import attack
from rules.encounter.draft import Draft
from rules.encounter.effects import end_effect, has_effect
from rules.encounter.ending import end_fight
from rules.encounter.morale import check_morale, morale_due
from rules.encounter.rounds import start_round
from rules.encounter.state import Combatant, Effect, Order
from rules.encounter.tactics import ABREAST, first_weapon, front_rank, play_turn
from rules.encounter.turns import flee
from rules.powers.conditions import BLIND, LIGHT


def referee(draft: Draft) -> bool:
    """Ends a fight that is decided, or checks morale that is due. Says whether it did anything."""
    fight = draft.fight
    party = fight.standing("party")
    unlit = [member for member in party if Effect(BLIND) in member.effects]
    if unlit and any(has_effect(member, LIGHT) for member in party):
        end_effect(draft, unlit, BLIND)
    elif fight.is_decided and not any(each.felled or each.helpless for each in fight.awaited()):
        if not fight.fighting("party") and any(map(_is_free_in_rounds, party)):
            return _press_on(draft)
        end_fight(draft, (), 0, "", None)
    elif morale_due(fight):
        check_morale(draft)
    else:
        return False
    return True


def _is_free_in_rounds(member: Combatant) -> bool:
    later = member.in_round(max((each.last_round or 0 for each in member.effects), default=0) + 1)
    return later.fights_for == "party" and not later.helpless


def _press_on(draft: Draft) -> bool:
    """Plays the foes of a party that is bound for a few rounds. Auto alone would spare the helpless."""
    if draft.fight.slot is None:
        start_round(draft)
        return True
    due = [each for each in draft.fight.awaited() if each.fights_for == "monsters"]
    for actor in due:
        foes = draft.fight.foes_of(actor)
        play_turn(draft, actor.id, any_of(front_rank(foes), draft.dice).id if foes else None)
    return bool(due)


def retreat(draft: Draft) -> None:
    """The whole party runs. The nearest monsters strike as it goes, and whoever falls is left."""
    for monster in draft.fight.fighting("monsters")[:ABREAST]:
        weapon = monster.weapon if monster.blows_used else first_weapon(monster)
        if (
            (foes := draft.fight.fighting("party"))
            and weapon is not None
            and not draft.fight.is_surprised(monster)
        ):
            attack(draft, monster.id, Order(any_of(front_rank(foes), draft.dice).id, weapon))
    for member in draft.fight.standing("party"):
        if not member.helpless:
            flee(draft, member.id)
    end_fight(draft, (), 0, "", None)
