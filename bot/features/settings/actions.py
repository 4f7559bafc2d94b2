"""House rules, the default game and the GM role."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import has_authority, settings_here
from bot.features.fight.actions.access import gm_encounter
from bot.features.fight.actions.moves import Played, make_move
from bot.store import encounters, settings
from bot.store.settings import WHOLE_SERVER, Settings
from rules.encounter.draft import Draft
from rules.encounter.events import RulesChanged
from rules.errors import Refusal
from rules.games.registry import house_rules
from rules.house import HouseRules

Scope = Literal["server", "channel", "fight"]


class InForce(Struct, frozen=True):
    settings: Settings
    fight_rules: HouseRules | None
    changed: Scope | None = None


def in_force(ctx: Context) -> InForce:
    encounter = encounters.live(ctx.tx, ctx.channel_id)
    return InForce(settings_here(ctx), encounter.fight.rules if encounter else None)


def change(ctx: Context, scope: Scope | None, chosen: dict[str, Any], reset: bool) -> InForce | Played:
    """With no scope, a fight's GM changes that fight if they have no say over the server."""
    allowed = has_authority(ctx)
    if scope is None:
        encounter = encounters.live(ctx.tx, ctx.channel_id)
        runs_fight = encounter and ctx.user_id in encounter.fight.gm_ids
        scope = "fight" if runs_fight and not allowed else "server"
    if scope == "fight":
        return _change_fight(ctx, chosen, reset)
    if not allowed:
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
    return replace(in_force(ctx), changed=scope)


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
