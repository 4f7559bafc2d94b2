"""/cast, and the menus behind Cast and More: who uses which power on whom."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct

from bot.context import STALE, Context
from bot.features.fight.actions.moves import Played, fight_dice, make_move, saying
from bot.features.fight.actions.turns import check_turn
from bot.features.party.actions.moves import Applied, apply_move
from bot.features.party.actions.targets import Chosen, Treatment, checked, commanded
from bot.features.powers.actions.scenes import BetweenFights, InFight, Scene, between_fights, scene_of
from rules.encounter.actions import Action
from rules.encounter.casting import check_ready, likely_targets, most_targets, objection, use_power
from rules.encounter.naming import split_number
from rules.encounter.repertoire import Known
from rules.encounter.state import Combatant
from rules.errors import Refusal, quoted
from rules.games.registry import GAMES
from rules.names import NotFound, find, name_key, tag_of

EVERYONE, GROUP = "all", "g"  # In a route: all the likely targets, and those named like a numbered one.
_CASTING = Treatment(Action, waits_for="their fight")


class PowerMenu(Struct, frozen=True):
    scene: Scene
    user: Combatant
    others: Sequence[Combatant]  # Whom else the caller could act for.
    known: Sequence[Known]
    more: bool  # It has other weapons, Flee and a deed too.


class TargetMenu(Struct, frozen=True):
    scene: Scene
    user: Combatant
    known: Known
    targets: Sequence[Combatant]
    most: int


Cast = Played | Applied | TargetMenu


def power_menu(ctx: Context, more: bool, number: int | None = None) -> PowerMenu:
    scene = scene_of(ctx) if ctx.stamp else between_fights(ctx)
    known = {
        user.id: (
            user,
            [each for each in scene.known(ctx, user) if each.is_ready and (more or not each.power.blow)],
        )
        for user in ([scene.user(ctx, number)] if number and not ctx.stamp else scene.ready(ctx))
    }
    able = [user for user, powers in known.values() if more or (powers and user.able)]
    if not able:
        raise Refusal(f"{next(iter(known.values()))[0].name} has no spell or power ready.")
    if not (user := next((each for each in able if number in (None, scene.number_of(each))), None)):
        raise Refusal(STALE)
    return PowerMenu(scene, user, [each for each in able if each is not user], known[user.id][1], more)


def cast_tapped(ctx: Context, number: int, spent: int, tag: int, picks: str | None = None) -> Cast:
    """`spent` is the uses that the menu knew of, so that a double tap spends no second one."""
    scene = scene_of(ctx, number)
    user = scene.user(ctx, number)
    known = next((each for each in scene.known(ctx, user) if tag_of(each.name) == tag), None)
    if not known or spent != len(user.spent):
        raise Refusal("That has been cast or changed since. Tap Cast again for a fresh list.")
    likely = _likely(ctx, scene, user, known)
    if picks is None and likely and known.power.reach not in ("self", "all", "party"):
        return _ask_whom(scene, user, known, likely)
    if picks and picks.startswith(GROUP):
        group = split_number(scene.numbered(int(picks.removeprefix(GROUP))).name)[0]
        likely = [target for target in likely if split_number(target.name)[0] == group]
    elif picks and picks != EVERYONE:
        likely = [scene.numbered(int(pick)) for pick in picks.split(",")]
    if picks and not likely:
        raise Refusal(STALE)
    return _use(ctx, scene, user, known, likely, None)


def cast(
    ctx: Context,
    spell: str,
    targets: str | None,
    caster: str | None,
    rolled: str | None,
    say: str | None = None,
) -> Cast:
    scene = scene_of(ctx, caster)
    user, known = _who_has(ctx, scene, spell, caster)
    if targets is not None:
        _check_may_use(ctx, scene, user, known)
        return _use(ctx, scene, user, known, _named(scene, user, known, targets), rolled, say)
    likely = _likely(ctx, scene, user, known)
    if known.source == "potion" and user in likely:
        likely = [user]
    if likely[1:] and most_targets(user, known.power):
        if (
            rolled is not None
            or say
            or user.hidden
            or (isinstance(scene, InFight) and not scene.sight.fight.is_up(user))
        ):
            raise Refusal(f"Say whom {known.power.name} is for: give targets.")
        return _ask_whom(scene, user, known, likely)
    return _use(ctx, scene, user, known, likely, rolled, say)


def spell_names(ctx: Context, caster: str | None) -> list[str]:
    scene = scene_of(ctx, caster)
    users = [scene.user(ctx, caster)] if caster else scene.users(ctx).values()
    return list(
        dict.fromkeys(each.power.name for user in users for each in scene.known(ctx, user) if each.is_ready)
    )


def caster_names(ctx: Context) -> list[str]:
    scene = scene_of(ctx)
    return [name for name, user in scene.users(ctx).items() if scene.known(ctx, user)]


def target_names(ctx: Context, spell: str | None) -> list[str]:
    """Those that the spell is likely for come first."""
    scene = scene_of(ctx)
    user, likely = next(iter(scene.users(ctx).values()), None), []
    with suppress(Refusal):
        user, known = _who_has(ctx, scene, spell or "", None)
        likely = [
            each.name for each in likely_targets(GAMES[user.system], scene.around(user), user, known.power)
        ]
    return list(dict.fromkeys([*likely, *scene.names(user)])) if user else []


def _who_has(ctx: Context, scene: Scene, spell: str, caster: str | None) -> tuple[Combatant, Known]:
    """With no caster named: one who is up or is played here, else the only one who has it."""
    users = [scene.user(ctx, caster)] if caster else [c for c in scene.users(ctx).values() if not c.hidden]
    having: dict[str, list[tuple[Combatant, Known]]] = {}
    for user in users or scene.ready(ctx):
        for known in scene.known(ctx, user):
            having.setdefault(known.power.name, []).append((user, known))
    try:
        found = find(spell, having, "spell or power")
    except NotFound:
        by_part = [name for name in having if name_key(spell) in name_key(name)]
        if len(by_part) != 1:
            raise Refusal(_lacks(users, spell, list(having))) from None
        found = having[by_part[0]]
    ready = [(user, known) for user, known in found if known.is_ready and user.able] or found[:1]
    user = ready[0][0]
    is_meant = user.owner_id == ctx.user_id or (isinstance(scene, InFight) and scene.sight.fight.is_up(user))
    if ready[1:] and not is_meant:
        raise Refusal(f"{user.name} and {ready[1][0].name} both have that. Name the caster.")
    return ready[0]


def _lacks(users: Sequence[Combatant], spell: str, names: list[str]) -> str:
    lack = f"{users[0].name} has no" if len(users) == 1 else "None of those that you act for has a"
    has = f" There is {', '.join(names[:12])}." if names else ""
    return (
        f"{lack} spell or power called {quoted(spell)}.{has} "
        "A stat line lists them, as Spells: Sleep, Light. In classic D&D, Prepare on /sheet show picks them."
    )


def _check_may_use(ctx: Context, scene: Scene, user: Combatant, known: Known) -> None:
    if isinstance(scene, InFight):
        check_turn(ctx, scene.sight, user)
    check_ready(scene.around(user), user, known)


def _likely(ctx: Context, scene: Scene, user: Combatant, known: Known) -> list[Combatant]:
    """There are none where the GM must say what it does, as for a charm on someone who is in no fight."""
    _check_may_use(ctx, scene, user, known)
    game, power = GAMES[user.system], known.power
    if not game.plays(power) or (power.is_hostile and isinstance(scene, BetweenFights) and not power.blow):
        return []
    return likely_targets(game, scene.around(user), user, power)


def _named(scene: Scene, user: Combatant, known: Known, typed: str) -> list[Combatant]:
    """A group is without those that the power is not for."""
    game, power = GAMES[user.system], known.power
    if name_key(typed) in ("self", "me", "myself") and name_key(typed) not in map(
        name_key, scene.names(user)
    ):
        return [user]
    everyone = scene.find(user, typed, None)
    if not game.plays(power):
        return everyone
    why_not = partial(objection, game, scene.around(user), user, power)
    if all(map(why_not, everyone)):
        raise Refusal(why_not(everyone[0]))
    return scene.find(user, typed, lambda target: bool(why_not(target)))


def _ask_whom(scene: Scene, user: Combatant, known: Known, likely: Sequence[Combatant]) -> TargetMenu:
    return TargetMenu(scene, user, known, likely, most_targets(user, known.power) or len(likely))


def _use(
    ctx: Context,
    scene: Scene,
    user: Combatant,
    known: Known,
    targets: Sequence[Combatant],
    rolled: str | None,
    say: str | None = None,
) -> Played | Applied:
    move = saying(
        say,
        user.id,
        partial(use_power, user_id=user.id, known=known, target_ids=[target.id for target in targets]),
    )
    if isinstance(scene, InFight):
        return make_move(ctx, scene.encounter, move, fight_dice(scene.encounter, ctx, rolled))
    if any(target.id not in scene.around(user).combatants for target in targets):
        raise Refusal(STALE)
    chosen = [scene.target(creature) for creature in {each.id: each for each in (user, *targets)}.values()]
    if known.power.is_hostile and (reason := next(filter(None, map(commanded, chosen)), "")):
        raise Refusal(reason)
    return apply_move(
        ctx, checked(ctx, _CASTING, Chosen(scene.reach, chosen)), move, known.power.name, rolled
    )
