"""What a GM would do, in a fight that has none: morale, the end, and the price of a retreat."""

from rules.dice.source import any_of
from rules.encounter.attacks import attack
from rules.encounter.draft import Draft
from rules.encounter.ending import end_fight
from rules.encounter.morale import check_morale, morale_due
from rules.encounter.state import Order
from rules.encounter.tactics import ABREAST, first_weapon, front_rank
from rules.encounter.turns import flee


def referee(draft: Draft) -> bool:
    """Ends a fight that is decided, or checks morale that is due. Says whether it did either."""
    fight = draft.fight
    if fight.is_decided and not any(combatant.felled for combatant in fight.awaited()):
        end_fight(draft, (), 0, "", None)
    elif morale_due(fight):
        check_morale(draft)
    else:
        return False
    return True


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
