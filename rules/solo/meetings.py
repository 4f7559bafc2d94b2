"""Monsters on a solo delve: who comes and how many, talk and flight, and what a fight leaves behind."""

from functools import cache

from msgspec.structs import replace

from rules.bestiary import Monster, starters
from rules.dice.source import any_of
from rules.encounter.actions import Death, Patch, Tend
from rules.encounter.ending import is_beaten
from rules.encounter.game import aftercare
from rules.encounter.perform import perform
from rules.encounter.state import Fight
from rules.encounter.surprise import USUAL_CHANCE, surprise_roll
from rules.errors import Refusal
from rules.house import SURPRISE
from rules.names import name_key
from rules.party import loot
from rules.party.draft import PartyDraft
from rules.party.state import Meeting
from rules.party.wandering import roll_feet, roll_monster_level, roll_reaction, roll_wandering
from rules.powers.conditions import DRAINED
from rules.solo.travel import crawl_of, leave_room, pace, pass_turn, set_crawl
from rules.working import chance_in_6

MOST_APPEARING = 12
ATTACKS_UP_TO, PEACE_FROM, EAGER = 5, 9, 12  # Totals of the reaction roll.


@cache
def denizens(system: str, level: int) -> list[Monster]:
    """Gives the starters of a level. Energy drain needs a GM, so those who have it stay away."""

    def drains(monster: Monster) -> bool:
        return any(rider.condition == DRAINED for rider in monster.stats.riders())

    return [each for each in starters(system).values() if each.level == level and not drains(each)]


def monster_of(system: str, meeting: Meeting) -> Monster:
    return starters(system)[name_key(meeting.name)]


def check_for_wanderers(party: PartyDraft) -> None:
    if level := roll_wandering(party.delve.level, party.dice).monster_level:
        meet(party, level, is_wandering=True)


def meet(party: PartyDraft, level: int | None = None, is_wandering: bool = False) -> None:
    """Those of the dungeon's own level are up to one fewer than the party, and wanderers half that."""
    delve, dice = party.delve, party.dice
    level = level or roll_monster_level(delve.level, dice)
    monster = any_of(denizens(delve.system, level), dice)
    most = max(len(party.able) - 1, 1) * delve.level // level // (2 if is_wandering else 1)
    count = any_of(range(1, min(max(most, 1), MOST_APPEARING) + 1), dice)
    surprise = surprise_roll(USUAL_CHANCE, USUAL_CHANCE, SURPRISE.of(party.rules), dice)
    surprise = surprise if surprise.feet else replace(surprise, apart=roll_feet(dice))
    meeting = Meeting(
        monster.name, count, surprise, is_joined=surprise.surprised == "party" or not party.able
    )
    leave_room(party)
    set_crawl(party, meeting=meeting)
    if is_wandering:
        set_crawl(party, has_treasure=False)
    party.tell("👣" if is_wandering else "👁️", f"{meeting.who}, {surprise.feet or surprise.apart} feet away.")


def fight(party: PartyDraft, meeting: Meeting) -> None:
    set_crawl(party, meeting=replace(meeting, is_joined=True))


def talk(party: PartyDraft, meeting: Meeting) -> None:
    """It gives up any surprise that the party had."""
    reaction, crawl = roll_reaction(party.able, party.dice), crawl_of(party)
    ready = replace(meeting.surprise, surprised=None, free_rounds=0, leads=False)
    meeting = replace(meeting, surprise=ready, has_talked=True, is_joined=reaction.total <= ATTACKS_UP_TO)
    if reaction.total < PEACE_FROM:
        party.tell(
            "💬", "It comes to blows." if meeting.is_joined else "They wait, and bar the way.", reaction
        )
        set_crawl(party, meeting=meeting)
        return
    party.tell("🕊️", "You pass in peace.", reaction)
    set_crawl(party, meeting=None, has_treasure=False)
    if reaction.total >= EAGER and crawl.has_treasure:
        party.tell("🎁", "They even press a gift on you.")
        find_treasure(party)


def escape_in_6(party: PartyDraft, meeting: Meeting) -> int:
    return 6 if meeting.surprise.surprised == "monsters" else pace(party) + 1


def flee(party: PartyDraft, meeting: Meeting) -> None:
    step = chance_in_6("Flight", escape_in_6(party, meeting), "away", "caught", party.dice)
    if step.verdict == "caught":
        party.tell("🏃", "They run you down.", step)
        fight(party, meeting)
    else:
        party.tell("🏃", "You slip away, and find another door.", step)
        set_crawl(party, meeting=None, has_treasure=False)
        pass_turn(party)


def after_the_fight(party: PartyDraft, ended: Fight | None) -> None:
    """The winners carry their fallen. Those who lose or run leave them behind."""
    crawl, creatures = crawl_of(party), party.creatures
    is_won = bool(ended and not ended.fighting("monsters"))
    cast = list(ended.combatants.values()) if ended else []
    beaten = sum(each.side == "monsters" and (is_won or is_beaten(each)) for each in cast)
    set_crawl(party, meeting=None, fight_id=0, beaten=crawl.beaten + beaten, has_treasure=False)
    if not is_won:
        escaped = {each.character_id for each in cast if each.status == "fled" and not each.helpless}
        left = [each.character_id for each in cast if each.character_id not in escaped]
        if lost := [member.id for member in party.living if member.id in left]:
            perform(creatures, Death(), lost, cause="Left behind")
    tend(party)
    if is_won and crawl.has_treasure and not all(member.felled for member in party.living):
        find_treasure(party)
    elif party.able and any(member.is_players_own for member in party.living):
        party.tell("⚔️", "There is nothing worth taking." if is_won else "You run until nothing follows.")
    pass_turn(party)


def tend(party: PartyDraft) -> None:
    """Does for the hurt all that the game allows, while anyone can."""
    creatures = party.creatures
    skills = [
        skill.value for member in party.able if (skill := member.skill("Healing")) and skill.kind == "bonus"
    ]
    for member in party.living if party.able else ():
        needs = aftercare(creatures.game, member)
        if "patch" in needs and skills:
            perform(creatures, Patch(max(skills)), [member.id], cause="Patching")
        elif "tend" in needs:
            perform(creatures, Tend(), [member.id], cause="Tended")


def find_treasure(party: PartyDraft) -> None:
    """A magic item goes to a player's character at once, so that it can be used."""
    hoard = party.creatures.game.hoard(party.delve.level, party.rules, party.dice)
    loot.add_to_purse(party, hoard)
    for item in hoard.items:
        takers = [member for member in party.living if member.is_players_own] or party.living
        taker = any_of(takers, party.dice)
        try:
            loot.give_item(party, item, taker)
        except Refusal:
            party.tell("", f"{taker.name} has no room for it, and leaves it.")
