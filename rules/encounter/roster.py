"""Entering a fight, leaving it, and the GM's corrections."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from rules.dice.source import CountedDice
from rules.encounter.draft import Draft
from rules.encounter.events import Edited, Entered, Left
from rules.encounter.game import Game
from rules.encounter.morale import count_removed
from rules.encounter.naming import free_names, numbered, split_number
from rules.encounter.state import MAX_COMBATANTS, Combatant, Fight, Rank, Status
from rules.encounter.stats import Stats, UnreadStats
from rules.encounter.turns import fall_in, rejoin
from rules.errors import Refusal
from rules.names import name_key, tidy_name
from rules.working import Step, add_up


class Edit(Struct, frozen=True):
    name: str | None = field(default=None, name="name")
    wounds: int | None = field(default=None, name="wounds")
    hp: int | None = field(default=None, name="hp")
    initiative: int | None = field(default=None, name="initiative")
    stats: Stats | None = field(default=None, name="stats")
    hidden: bool | None = field(default=None, name="hidden")
    state: Status | None = field(default=None, name="state")
    rank: Rank | None = field(default=None, name="rank")
    auto: bool | None = field(default=None, name="auto")


def add_copies(draft: Draft, model: Combatant, count: int, own_stats: Sequence[Stats] = ()) -> None:
    """Each copy has its own health, and may have its own stats. Ids run on from the model's."""
    _check_room(draft, count)
    for index, name in enumerate(_claim_names(draft, model, count)):
        stats = own_stats[index] if own_stats else model.stats
        dice = CountedDice(draft.dice)
        health = draft.game.fresh_health(stats, dice)
        faces = [face for _, face in dice.drawn]
        copy = replace(model, id=model.id + index, name=name, stats=stats, health=health)
        hit_dice = (
            add_up("Hit dice", int(health.exported(True).get("max_hp", sum(faces))), faces, (), dice)
            if faces
            else None
        )
        _seat(draft, draft.game.amend(copy, None, None, None), hit_dice)


def enter(draft: Draft, combatant: Combatant) -> None:
    _check_room(draft, 1)
    _seat(draft, replace(combatant, name=_claim_names(draft, combatant, 1)[0]))


def returning(combatant: Combatant, as_it_left: Combatant, round_: int, keeps_place: bool) -> Combatant:
    """Leaving and coming back gains nothing: it waits for the next round, and its effects wait for it."""
    absence = as_it_left.absence if as_it_left.absence == "surrendered" else None
    taken = {effect.name for effect in combatant.effects}
    waiting = (
        each for each in as_it_left.in_round(round_).effects if not each.lingers and each.name not in taken
    )
    combatant = replace(
        combatant, effects=(*combatant.effects, *waiting), absence=absence, rank=as_it_left.rank
    )
    if keeps_place:
        combatant = replace(combatant, initiative=as_it_left.initiative)
    if as_it_left.initiative is None and not as_it_left.acted_in:  # As after a Join that was undone.
        return combatant
    return replace(combatant, acted_in=round_, waiting=as_it_left.waiting or as_it_left.acted_in < round_)


def remove(draft: Draft, combatants: Sequence[Combatant]) -> None:
    for combatant in combatants:
        count_removed(draft, draft.combatants.pop(combatant.id))
        draft.events.append(Left(combatant.id))


def edit(draft: Draft, combatants: Sequence[Combatant], change: Edit) -> None:
    if change == Edit():
        raise Refusal(
            "Nothing to change. Give name, wounds, hp, initiative, stats, hidden, state, rank or auto."
        )
    lasts = draft.game.initiative(draft.fight.rules).lasts
    if change.initiative is not None and draft.fight.slot is None and not lasts:
        raise Refusal("Initiative is set within a round. Start one with Next; its rolled takes real dice.")
    given = zip(change.__struct_encode_fields__, astuple(change), strict=True)
    fields = tuple(name for name, value in given if value is not None and name != "hidden")
    names = _new_names(combatants, tidy_name(change.name)) if change.name is not None else {}
    # Where any of them is absent, `standing` calls those back, and heals no one.
    recalled = {c.hidden for c in combatants if c.absence and change.state == "standing"}
    for combatant in combatants:
        before = draft.combatants[combatant.id]
        after = _edited(draft, before, change, recalls=before.hidden in recalled)
        after = replace(after, name=names.get(before.id, before.name))
        if after.hidden != before.hidden:
            after = replace(after, name=_claim_names(draft, after, 1)[0])
            draft.events.append(Left(after.id) if after.hidden else Entered(after.id))
        elif fields:
            draft.events.append(
                Edited(
                    after.id,
                    fields,
                    after.health,
                    after.status,
                    change.initiative,
                    after.absence,
                    change.rank,
                    change.auto,
                )
            )
        draft.combatants[before.id] = after
        rejoin(draft, before)
    if not draft.events:
        raise Refusal(f"{combatants[0].name} is {'hidden' if change.hidden else 'visible'} already.")
    check_names(draft.fight)


def _edited(draft: Draft, before: Combatant, change: Edit, recalls: bool) -> Combatant:
    if change.hidden and before.owner_id is not None:
        raise Refusal(f"{before.name} is run by a player, and cannot be hidden.")
    after = before if change.stats is None else with_stats(draft.game, before, change.stats)
    match change.state:
        case "fled" | "surrendered" | "away" as absence:
            after, state = replace(after, absence=absence), None
        case "standing" if recalls:
            after, state = replace(after, absence=None), None
        case state:
            pass
    if (state, change.wounds, change.hp) != (None, None, None):
        after = draft.game.amend(after, state, change.wounds, change.hp)
        if not (after.felled and before.felled and state is None):
            after = replace(after, opening=None, felled_by=after.felled_by if after.felled else None)
    if change.auto is not None:
        after = replace(after, stood_in_for=change.auto)
    if change.rank is not None:
        after = replace(after, rank=change.rank)
    if change.initiative is not None:
        after = replace(after, initiative=change.initiative)
    return after if change.hidden is None else replace(after, hidden=change.hidden)


def _new_names(combatants: Sequence[Combatant], name: str) -> dict[int, str]:
    """Copies keep their numbers where those tell them apart. The hidden are numbered by themselves."""
    if len(combatants) == 1:
        return {combatants[0].id: name}
    names: dict[int, str] = {}
    for hidden in (False, True):
        numbers = {c.id: split_number(c.name)[1] or 0 for c in combatants if c.hidden == hidden}
        keeps = len(set(numbers.values()) - {0}) == len(numbers)
        names |= {
            id_: numbered(name, old if keeps else new) for new, (id_, old) in enumerate(numbers.items(), 1)
        }
    return names


def with_stats(game: Game, creature: Combatant, stats: Stats) -> Combatant:
    """Gives it new stats, and keeps the weapon in hand if they still have it."""
    held = "" if isinstance(creature.stats, UnreadStats) else creature.stats.choices[creature.weapon].name
    weapon = stats.named_choices.get(held, 0)
    return replace(game.restat(creature, stats), weapon=weapon, blows_used=0, queued=None)


def _check_room(draft: Draft, count: int) -> None:
    if len(draft.combatants) + count > MAX_COMBATANTS:
        raise Refusal(f"A fight holds {MAX_COMBATANTS} combatants. The GM can /encounter remove some first.")


def check_names(fight: Fight) -> None:
    seen: set[tuple[bool, str]] = set()
    for combatant in fight.combatants.values():
        if (key := (combatant.hidden, name_key(combatant.name))) in seen:
            raise Refusal(f"There is already a combatant called {combatant.name}. Pick another name.")
        seen.add(key)


def _claim_names(draft: Draft, newcomer: Combatant, count: int) -> list[str]:
    """Hidden and visible combatants are numbered apart, or a gap in the numbers would give one away."""
    others = [c for c in draft.combatants.values() if c.hidden == newcomer.hidden and c.id != newcomer.id]
    names = free_names(newcomer.name, count, others)
    group = split_number(newcomer.name)[0]
    first = numbered(group, 1)
    if all(name_key(other.name) != name_key(first) for other in others):
        for other in others:
            # A lone Kobold becomes Kobold 1 when more arrive, so that `Kobold` means them all.
            lone = other.may_be_a_copy and name_key(other.name) == name_key(group)
            if lone and name_key(first) not in map(name_key, names):
                draft.update(other.id, name=numbered(other.name, 1))
    return names


def _seat(draft: Draft, combatant: Combatant, hit_dice: Step | None = None) -> None:
    draft.combatants[combatant.id] = draft.newcomers[combatant.id] = combatant
    steps = fall_in(draft, combatant.id)
    waits = draft.fight.slot is not None and draft.combatants[combatant.id].acted_in == draft.fight.round
    draft.events.append(Entered(combatant.id, steps, waits, hit_dice))
