"""A player's characters."""

from bot.actions.call import Call
from bot.store import sheets
from bot.store.sheets import Sheet
from bot.store.transaction import Tx
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.games import game_of
from rules.names import name_key, tidy_name
from rules.skills import tidy_skills

MOST_CHARACTERS = 50


def create(tx: Tx, call: Call, name: str, stats: str, skills: str = "") -> Sheet:
    game = game_of(stats)
    name, stats = tidy_name(name), game.tidy_stats(stats)
    theirs = sheets.owned_by(tx, call.guild_id, call.user_id)
    if any(name_key(sheet.name) == name_key(name) for sheet in theirs):
        raise Refusal(f"You already have a character called {name}. Change it with /sheet edit.")
    if len(theirs) >= MOST_CHARACTERS:
        raise Refusal(
            f"You have {MOST_CHARACTERS} characters here, which is the limit. /sheet delete one first."
        )
    creature = Combatant(
        0, name, "party", stats, tidy_skills(skills), health=game.fresh_health(stats, call.dice)
    )
    creature = game.amend(creature, None, None, None)
    return sheets.create(tx, Sheet(0, call.guild_id, call.user_id, game.key, creature, active=not theirs))
