"""House rules, the default game and the GM role."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import has_authority, settings_here
from bot.features.fight.actions.access import gm_encounter, live_encounter
from bot.features.fight.actions.moves import Played, make_move
from bot.store import encounters, settings
from bot.store.encounters import Encounter
from bot.store.settings import WHOLE_SERVER, Settings
from rules.encounter.draft import Draft
from rules.encounter.events import RulesChanged
from rules.errors import Refusal
from rules.games.registry import GAMES, house_rules
from rules.house import IN_EVERY_GAME

Scope = Literal["server", "channel", "fight"]
Value = bool | str | int | None  # A rule's, a game's key, or a role's id.
Values = Mapping[str, Value]  # By the name of the option of /settings.

GONE = "That setting has changed since this menu was made. Open /settings again."


class Panel(Struct, frozen=True):
    """The settings of one scope, beside those of the others."""

    scope: Scope
    scopes: Mapping[Scope, Values]  # From the widest. There is a fight's only while one is running.
    fight_id: int  # 0 with no fight.
    saved: Values | None = None  # What has just been set. It is empty after a reset alone.
    played: Played | None = None  # The move that changed a fight's rules.

    @property
    def values(self) -> Values:
        return self.scopes[self.scope]


def panel(ctx: Context, scope: Scope | None) -> Panel:
    """Gives a scope's settings. With no fight here, a fight's are those that it would get: the channel's."""
    if ctx.stamp:
        live_encounter(ctx)
    encounter = encounters.live(ctx.tx, ctx.channel_id)
    scope = scope or _usual_scope(ctx)
    return _panel(ctx, "channel" if scope == "fight" and not encounter else scope, encounter)


def choices_of(name: str) -> tuple[bool | str, ...]:
    """Gives all that the game or a house rule can be set to."""
    if name == "system":
        return tuple(GAMES)
    if name not in house_rules():
        raise Refusal(GONE)
    return get_args(house_rules()[name].kind) or (True, False)


def pick(ctx: Context, scope: Scope, name: str, picked: str) -> Panel:
    """Sets one setting to a value as a menu writes it."""
    if name == "gm_role":
        return change(ctx, scope, {name: int(picked) if picked.isdecimal() else None}, reset=False)
    choices = {str(choice): choice for choice in choices_of(name)}
    if picked not in choices:
        raise Refusal(GONE)
    return change(ctx, scope, {name: choices[picked]}, reset=False)


def change(ctx: Context, scope: Scope | None, chosen: dict[str, Any], reset: bool) -> Panel:
    """Sets what is `chosen`, if the caller may. With `reset`, the rest follow the next wider scope."""
    scope = scope or _usual_scope(ctx)
    if scope == "fight":
        played = _change_fight(ctx, chosen, reset)
        return replace(_panel(ctx, scope, played.encounter), saved=chosen, played=played)
    if not has_authority(ctx):
        raise Refusal(
            f"Changing the {scope}'s settings needs Manage Server or the GM role. "
            "A GM can change their own fight's."
        )
    if ("gm_role" in chosen or reset) and not ctx.manages_server:
        raise Refusal("Setting the GM role, or resetting, needs Manage Server.")
    if chosen.get("gm_role") == ctx.guild_id:
        raise Refusal(
            "With @everyone as the GM role, no roll would be secret. Pick a role that only GMs hold."
        )
    channel_id = WHOLE_SERVER if scope == "server" else ctx.channel_id
    kept = {} if reset else settings.choices(ctx.tx, ctx.guild_id, channel_id)
    settings.save(ctx.tx, ctx.guild_id, channel_id, kept | chosen)
    return replace(panel(ctx, scope), saved=chosen)


def _usual_scope(ctx: Context) -> Scope:
    """Gives the server, or the fight for a GM who has no say over the server."""
    encounter = encounters.live(ctx.tx, ctx.channel_id)
    runs_fight = encounter and ctx.user_id in encounter.fight.gm_ids
    return "fight" if runs_fight and not has_authority(ctx) else "server"


def _panel(ctx: Context, scope: Scope, encounter: Encounter | None) -> Panel:
    scopes: dict[Scope, Values] = {
        "server": _values(settings.in_force(ctx.tx, ctx.guild_id)),
        "channel": _values(settings_here(ctx)),
    }
    if encounter:
        rules = (*GAMES[encounter.fight.system].house_rules, *IN_EVERY_GAME)
        scopes["fight"] = {rule.name: rule.of(encounter.fight.rules) for rule in rules}
    return Panel(scope, scopes, encounter.id if encounter else 0)


def _values(chosen: Settings) -> Values:
    return {"system": chosen.system, "gm_role": chosen.gm_role, **chosen.rules}


def _change_fight(ctx: Context, chosen: dict[str, Any], reset: bool) -> Played:
    encounter = gm_encounter(ctx)
    if chosen.keys() - house_rules().keys():
        raise Refusal("The game and the GM role belong to the server or the channel, and not to one fight.")
    old = {name: rule.of(encounter.fight.rules) for name, rule in house_rules().items()}
    rules = {**(settings_here(ctx).rules if reset else old), **chosen}
    changed = tuple((name, value) for name, value in rules.items() if value != old[name])
    if not changed:
        raise Refusal("This fight already has those rules.")

    def set_rules(draft: Draft) -> None:
        draft.set(rules=rules)
        draft.events.append(RulesChanged(changed))

    return make_move(ctx, encounter, set_rules)
