"""Whom a caller may heal or put in harm's way, and on what footing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from bot.context import Context
from bot.features.channel import settings_here
from bot.features.fight.actions.access import sight_here
from bot.features.sheets.actions.characters import PARTY, RAISING, by_name, find_members, playing_here
from bot.store import encounters, parties, sheets
from bot.store.encounters import Encounter
from bot.store.parties import Party
from bot.store.sheets import Sheet
from rules.encounter import naming
from rules.encounter.actions import Action, RaiseDead
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import HouseRules
from rules.names import name_key


class Target(Struct, frozen=True, eq=False):
    creature: Combatant
    sheet: Sheet | None  # None in this channel's fight, whose combatant holds the health.
    parties: frozenset[int]  # Their ids. All who are in the fight share 0.
    own: bool
    led: bool  # The caller is its GM.
    is_solo: bool = False

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def in_fight(self) -> bool:
        return self.sheet is None

    @property
    def fights_elsewhere(self) -> bool:
        return self.sheet is not None and self.sheet.encounter_id is not None

    @property
    def commanded(self) -> bool:
        return self.own or self.led

    @property
    def ruled(self) -> bool:
        """The caller has the last word: as its GM, or as the player of a character in no party."""
        return self.led or (self.own and not self.parties)


class Reach(Struct, frozen=True):
    """Everyone within the caller's reach in this channel."""

    encounter: Encounter | None  # The channel's newest fight, even if it has ended.
    rules: HouseRules  # For those who are not in the fight.
    targets: Mapping[str, Target]
    groups: Mapping[str, Sequence[Target]]
    active: Target | None  # The character that the caller plays here.
    spare: Target | None  # Between fights, their active one, for a command of its game alone.
    parties: Sequence[Party] = ()  # Those here that they lead or are in.

    def rules_for(self, target: Target) -> HouseRules:
        return self.encounter.fight.rules if self.encounter and target.in_fight else self.rules

    def helpers(self, target: Target) -> list[Target]:
        """The caller's characters that are on their feet and placed to help this patient."""
        return [
            helper
            for helper in self.targets.values()
            if helper.commanded and helper.creature.in_action and not helper.creature.helpless
            if not helper.fights_elsewhere
            if helper.in_fight == target.in_fight and (target.ruled or helper.parties & target.parties)
        ]


class Treatment(Struct, frozen=True):
    """Who is fit for an action, besides what their game says, and when it may be taken."""

    action: type[Action]
    conditions: tuple[Callable[[Target], str], ...] = ()  # Each says why a target is not fit, or nothing.
    waits_for: Literal["", "their fight", "their party's fight"] = ""
    needs_helper: bool = False
    no_rule: str = ""  # In place of the game's own words.

    def is_foreign_to(self, target: Target) -> bool:
        return self.action not in GAMES[target.creature.system].actions

    def objection(self, target: Target) -> str:
        game = GAMES[target.creature.system]
        if target.is_solo:
            return f"{target.name} is on a solo delve, where only its buttons, spells and potions tell."
        if target.fights_elsewhere:
            return f"{target.name} is in a fight in another channel. Do that there, or once it has ended."
        if target.creature.state == "dead" and self.action is not RaiseDead:
            return f"{target.name} is dead. {RAISING}"
        if self.is_foreign_to(target):
            return f"{target.name} plays {game.title}, {self.no_rule or game.no_rule}"
        reasons = filter(None, (condition(target) for condition in self.conditions))
        return next(reasons, "") or game.actions[self.action].objection(target.creature)


class Chosen(Struct, frozen=True):
    reach: Reach
    targets: Sequence[Target]
    passed_over: Sequence[Target] = ()  # Members of a group that it cannot apply to.


def reach_of(ctx: Context) -> Reach:
    encounter = encounters.newest(ctx.tx, ctx.channel_id)
    own = sheets.owned_by(ctx)
    here, own_ids = parties.here(ctx, with_solo=True), {sheet.id for sheet in own}
    theirs = [party for party in here if ctx.user_id in party.gm_ids or own_ids & {*party.member_ids}]
    members = sorted(parties.members(ctx.tx, *theirs), key=lambda sheet: sheet.id)
    led_ids = {id_ for party in here if ctx.user_id in party.gm_ids for id_ in party.member_ids}
    reached = {sheet.id: sheet for sheet in (*own, *members)}
    parties_of = parties.of_characters(ctx.tx, reached)
    targets: dict[str, Target] = {}
    groups: dict[str, Sequence[Target]] = {}
    if sight := sight_here(ctx):
        its_parties = frozenset((0, *(party.id for party in here if {*party.gm_ids} & {*sight.fight.gm_ids})))
        sides = {c.side for c in sight.fight.combatants.values() if c.owner_id == ctx.user_id}
        fighters = {
            c.id: Target(c, None, its_parties, c.owner_id == ctx.user_id, sight.is_gm, sight.fight.is_solo)
            for c in sight.fight.combatants.values()
            if sight.is_gm or c.side in sides or c.character_id in reached
        }
        named = naming.by_name(fighter.creature for fighter in fighters.values())
        targets = {name: fighters[combatant.id] for name, combatant in named.items()}
        if sight.is_gm:
            groups = {
                name: [fighters[c.id] for c in them] for name, them in naming.groups(sight.fight).items()
            }
    fighting = {target.creature.character_id for target in targets.values()}
    taken = set(map(name_key, targets))
    for name, sheet in by_name(s for s in reached.values() if s.id not in fighting).items():
        joined = frozenset(each.party_id for each in parties_of[sheet.id])
        is_own, is_solo = (
            sheet.creature.owner_id == ctx.user_id,
            any(not p.gm_ids for p in parties_of[sheet.id]),
        )
        target = Target(sheet.creature, sheet, joined, is_own, sheet.id in led_ids, is_solo)
        targets[f"{name} (sheet)" if name_key(name) in taken else name] = target
    if party := [target for target in targets.values() if target.led and not target.in_fight]:
        groups.setdefault(PARTY, sorted(party, key=lambda target: target.creature.character_id or 0))
    playing = playing_here(ctx)
    active = next((p for p in targets.values() if playing and p.creature.character_id == playing.id), None)
    active = next((p for p in targets.values() if p.own and p.creature.walked_in), active)
    spare = next((p for p in targets.values() if not sight and own and p.sheet == own[0]), None)
    return Reach(encounter, settings_here(ctx).rules, targets, groups, active, spare, theirs)


def choose(ctx: Context, typed: str | None, treatment: Treatment, harms: bool = False) -> Chosen:
    """Finds names and groups in a list. With none, the caller's character, or else the GM's party."""
    reach = reach_of(ctx)
    if typed is None and reach.active:
        asked: list[Sequence[Target] | Target] = [reach.active]
        if reach.spare and treatment.is_foreign_to(reach.active) and not treatment.is_foreign_to(reach.spare):
            asked = [reach.spare]
    elif typed is None and harms and reach.groups:
        raise Refusal("Say who: set character to one or more names, or to party.")
    elif typed is None and PARTY in reach.groups:
        asked = [reach.groups[PARTY]]
    elif typed is None or not reach.targets:
        raise Refusal("You have no character here, and lead no party. Make one with /sheet roll.")
    else:
        asked = find_members(typed, reach.targets, reach.groups, "one of yours, or of your party here,")
    fit: dict[Target, None] = {}
    unfit: dict[Target, str] = {}
    for entry in asked:
        for target in [entry] if isinstance(entry, Target) else entry:
            if not (reason := treatment.objection(target)):
                fit[target] = None
            elif entry is target:
                raise Refusal(reason)
            else:
                unfit[target] = reason
    if not fit:
        raise Refusal(" ".join(list(unfit.values())[:3]))
    absent = []
    if any(entry is reach.groups.get(PARTY) for entry in asked):
        absent = [p for p in reach.targets.values() if p.led and not (p.in_fight or p in fit or p in unfit)]
    return checked(ctx, treatment, Chosen(reach, list(fit), [*unfit, *absent]))


def checked(ctx: Context, treatment: Treatment, chosen: Chosen) -> Chosen:
    """Refuses a treatment that must wait, or that no one is placed to give."""
    if treatment.waits_for:
        _check_battle_is_over(ctx, chosen, days_pass=treatment.waits_for == "their party's fight")
    for target in chosen.targets if treatment.needs_helper else ():
        if not target.ruled and not chosen.reach.helpers(target):
            raise Refusal(
                f"You have no character standing beside {target.name}. "
                "Another member of the party can do that, or the GM."
            )
    return chosen


def _check_battle_is_over(ctx: Context, chosen: Chosen, days_pass: bool) -> None:
    """For one who has left a fight, it goes on. Days stand still for the rest of its party too."""
    outside = {p.sheet.id: p for p in chosen.targets if p.sheet}
    for fight in parties.running_fights(ctx.tx, ctx.guild_id, ctx.channel_id, outside, days_pass):
        if ctx.user_id not in fight.gm_ids:
            name = outside[fight.character_id].name
            place = "this channel" if fight.channel_id == ctx.channel_id else "another channel"
            if fight.is_its_partys:
                raise Refusal(f"{name}'s party is in a fight in {place}. Only its GM can do that now.")
            raise Refusal(f"{name} left a fight in {place}. Wait for its end, or join it again.")


def fitting(reach: Reach, treatment: Treatment) -> dict[str, Target]:
    return {name: target for name, target in reach.targets.items() if not treatment.objection(target)}


def target_names(ctx: Context, treatment: Treatment) -> list[str]:
    """For autocomplete: the groups, then the fallen, the hurt and the rest."""
    reach = reach_of(ctx)
    fit = fitting(reach, treatment)
    members = set(fit.values())

    def urgency(name: str) -> tuple[bool, bool]:
        target = fit[name]
        return not target.creature.felled, not target.creature.health.is_hurt

    groups = [name for name, group in reach.groups.items() if not members.isdisjoint(group)]
    return list(dict.fromkeys([*groups, *sorted(fit, key=urgency)]))


def commanded(target: Target) -> str:
    return (
        "" if target.commanded else f"{target.name} is not yours. Only their player and the GM can do that."
    )


def out_of_battle(target: Target) -> str:
    return f"{target.name} is in a fight, and that waits for the battle's end." if target.in_fight else ""


def has_not_fled(target: Target) -> str:
    return f"{target.name} has fled, and is past harm." if target.creature.absence == "fled" else ""
