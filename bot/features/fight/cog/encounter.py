"""/encounter: running a fight."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.features.bestiary import actions as bestiary
from bot.features.fight.actions import joining, lifecycle, names, reports, roster, turns
from bot.features.fight.views.moves import show_gms, show_leaving, show_move, show_with_remarks
from bot.features.fight.views.reports import is_large, show_export, show_log, show_status
from bot.features.lineups import actions as lineups
from bot.features.lineups.views import show_discarded, show_lineups, show_prepared
from bot.features.party.actions import harm
from bot.features.party.actions.undo import rewind_latest
from bot.features.party.views.moves import show_effect, show_rewound
from bot.features.sheets.actions.characters import own_names
from bot.features.stat_lines.cog import enter_stats
from bot.store.lineups import of_gm as lineups_of_gm
from bot.transport.dispatch import Interaction, act, look, look_in_worker, off_loop
from bot.transport.options import CHARACTER, ROLLED, Modifier, Name, Names, Rolled, StatLine, System
from bot.transport.reply import Reply
from bot.transport.suggestions import any_text, completing
from rules.encounter.state import (
    MAX_COMBATANTS,
    MAX_INITIATIVE,
    MAX_XP,
    MIN_INITIATIVE,
    Effect,
    Rank,
    Side,
    Status,
)
from rules.encounter.surprise import USUAL_CHANCE
from rules.house import Edition

WHO = "A combatant, a group such as Kobold, or a side; commas for several"
SYSTEM = "The game; the channel's default, if left out"

Coins = Range[int, 0, 100_000_000]

_roster = completing(names.roster_names, several=True)
_characters = completing(own_names)
_prepared = completing(lineups_of_gm)


@app_commands.guild_only()
class EncounterCog(commands.GroupCog, name="encounter", description="Run a fight in this channel"):
    @command(description="Start a fight here, with you as its GM")
    @describe(
        name="What to call it; a prepared line-up's own name, if left out",
        system=SYSTEM,
        initiative="Classic only: sides roll once (OD&D) or every round (AD&D)",
        prepared="A line-up from /encounter prepare",
        party="Bring your party straight in",
    )
    @autocomplete(prepared=_prepared)
    async def start(
        self,
        interaction: Interaction,
        name: Name | None = None,
        system: System | None = None,
        initiative: Edition | None = None,
        prepared: Name | None = None,
        party: bool = False,
    ) -> None:
        action = partial(
            lifecycle.start,
            name=name,
            system=system,
            initiative=initiative,
            prepared=prepared,
            with_party=party,
        )
        await act(interaction, action, show_with_remarks)

    @command(description="Save a line-up in private, to forecast or start later; or list those you have")
    @describe(
        name="Your name for it; alone, it shows that line-up",
        monsters="From your bestiary, such as 8 kobolds, ogre",
        system=SYSTEM,
    )
    async def prepare(
        self,
        interaction: Interaction,
        name: Name | None = None,
        monsters: Names | None = None,
        system: System | None = None,
    ) -> None:
        if monsters is None:
            await look(interaction, lambda ctx: lineups.listing(ctx, name), show_lineups)
        else:
            action = partial(lineups.prepare, name=name or "", monsters=monsters, system=system)
            await act(interaction, action, show_prepared)

    @command(description="Throw away a prepared line-up")
    @describe(prepared="The line-up")
    @autocomplete(prepared=_prepared)
    async def discard(self, interaction: Interaction, prepared: Name) -> None:
        await act(interaction, lambda ctx: lineups.discard(ctx, prepared), show_discarded)

    @command(description="Bring your character into the fight")
    @describe(character=CHARACTER, rolled="A latecomer's initiative, from a real die")
    @autocomplete(character=_characters)
    async def join(
        self, interaction: Interaction, character: Name | None = None, rolled: Rolled = None
    ) -> None:
        await act(interaction, lambda ctx: joining.join(ctx, character, rolled), show_move)

    @command(description="Take your character out of the fight and the party, with its wounds")
    @describe(character=CHARACTER)
    @autocomplete(character=_characters)
    async def leave(self, interaction: Interaction, character: Name | None = None) -> None:
        await act(interaction, lambda ctx: joining.leave(ctx, character), show_leaving)

    @command(description="Add monsters or hirelings, from your bestiary or a stat line")
    @describe(
        name="A bestiary entry, 2d4 skeletons, or goblins hp 7, 5, 4; or any name, with stats unless in d20",
        stats="A stat line, such as P14/A3/K0; Incap 12; Armour 2",
        count="How many copies",
        side="monsters, if left out",
        xp="XP for felling each",
        hidden="Only GMs see it until you reveal it",
        player="The player who runs this hireling",
        rolled="For each copy: its hit dice, then a latecomer's initiative",
    )
    @autocomplete(name=completing(bestiary.addable_names, free_text=any_text))
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        stats: StatLine | None = None,
        count: Range[int, 1, MAX_COMBATANTS] | None = None,
        side: Side | None = None,
        xp: Range[int, 0, MAX_XP] | None = None,
        hidden: bool = False,
        player: discord.Member | None = None,
        rolled: Rolled = None,
    ) -> None:
        options = {"count": count, "side": side, "xp": xp, "hidden": hidden, "rolled": rolled}
        player_id = player.id if player else None
        await enter_stats(
            interaction, "encounter add", name=name, stats=stats, player_id=player_id, **options
        )

    @command(description="Roll for surprise, before round 1")
    @describe(
        party="The party's chance in 6 of being surprised; 2 if left out, 0 if warned",
        monsters="The monsters' chance in 6; 2 if left out, 0 if warned",
        rule="One free round (OD&D), or one for each pip (AD&D)",
        rolled="The party's die, the monsters', and if either is surprised the distance die",
    )
    async def surprise(
        self,
        interaction: Interaction,
        party: Range[int, 0, 6] = USUAL_CHANCE,
        monsters: Range[int, 0, 6] = USUAL_CHANCE,
        rule: Edition | None = None,
        rolled: Rolled = None,
    ) -> None:
        await act(interaction, lambda ctx: lifecycle.surprise(ctx, party, monsters, rule, rolled), show_move)

    @command(description="Skip whoever is awaited, or start the next round")
    @describe(
        rolled="Initiative: a face for each standing combatant in order of entry, or each side, party first"
    )
    async def next(self, interaction: Interaction, rolled: Rolled = None) -> None:
        await act(interaction, lambda ctx: turns.next_turn(ctx, rolled), show_move)

    @command(description="Play the monsters up to the next player's turn")
    @describe(target="Whom they attack; a random standing foe, if left out", rolled=ROLLED)
    @autocomplete(target=completing(names.target_names))
    async def auto(self, interaction: Interaction, target: Name | None = None, rolled: Rolled = None) -> None:
        await act(interaction, lambda ctx: turns.auto(ctx, target, rolled), show_move)

    @command(description="Set a combatant's values")
    @describe(
        combatant=WHO,
        name="A new name",
        wounds="Explore: its unpatched wounds",
        hp="Its hit points",
        initiative="Its place this round; in a d20 game, for the whole fight",
        stats="A new stat line, for this fight only",
        hidden="Hide it from players, or reveal it",
        state="Fled, surrendered and away change no wounds, and standing calls them back",
        rank="Auto's melee goes to the front, while anyone there stands",
        auto="Auto plays a character whose player is absent, and they are not pinged",
        rolled="Initiative, for one who stands up in the middle of a round",
    )
    @autocomplete(combatant=_roster)
    async def edit(
        self,
        interaction: Interaction,
        combatant: Names,
        name: Name | None = None,
        wounds: Range[int, 0, 9999] | None = None,
        hp: Range[int, 0, 9999] | None = None,
        initiative: Range[int, MIN_INITIATIVE, MAX_INITIATIVE] | None = None,
        stats: StatLine | None = None,
        hidden: bool | None = None,
        state: Status | None = None,
        rank: Rank | None = None,
        auto: bool | None = None,
        rolled: Rolled = None,
    ) -> None:
        values = {"name": name, "wounds": wounds, "hp": hp, "initiative": initiative, "stats": stats}
        await enter_stats(
            interaction,
            "encounter edit",
            names=combatant,
            rolled=rolled,
            hidden=hidden,
            state=state,
            rank=rank,
            auto=auto,
            **values,
        )

    @command(description="Take combatants out of the fight")
    @describe(combatant=WHO)
    @autocomplete(combatant=_roster)
    async def remove(self, interaction: Interaction, combatant: Names) -> None:
        await act(interaction, lambda ctx: roster.remove(ctx, combatant), show_move)

    @command(description="Put an effect on combatants, or on the party between fights, or end one")
    @describe(
        combatant=WHO,
        name="A condition such as asleep, blind or unnoticed, or a label such as Bless",
        rounds="How long it lasts, counting this round; lasting if left out; 0 ends it now",
        attack="Added to their attack rolls",
        defence="Higher is harder to hit",
        turns="How long it lasts in turns of ten minutes, which outlast the fight",
    )
    @autocomplete(
        combatant=completing(harm.target_names, several=True),
        name=completing(harm.effect_names, free_text=any_text),
    )
    async def effect(
        self,
        interaction: Interaction,
        combatant: Names,
        name: Name,
        rounds: Range[int, 0, 9999] | None = None,
        attack: Modifier = 0,
        defence: Modifier = 0,
        turns: Range[int, 0, 9999] | None = None,
    ) -> None:
        effect = Effect(name, attack, defence, rounds, turns)
        await act(interaction, lambda ctx: harm.effect(ctx, combatant, effect), show_effect)

    @command(description="Take back the latest action")
    async def undo(self, interaction: Interaction) -> None:
        await act(interaction, rewind_latest, show_rewound)

    @command(description="Put back what was undone, with the same dice")
    async def redo(self, interaction: Interaction) -> None:
        await act(interaction, lambda ctx: rewind_latest(ctx, redo=True), partial(show_rewound, mark="↪️"))

    @command(description="Repost the tracker and the buttons, and show who is awaited")
    async def status(self, interaction: Interaction) -> None:
        def show(viewed: reports.Viewed) -> Reply:
            interaction.client.trackers.refresh(viewed.encounter, interaction, repost=True)
            return show_status(viewed)

        await act(interaction, reports.status, show)

    @command(description="Add or remove a co-GM, or take over a fight or a party whose GM has gone")
    @describe(member="The new GM", remove="Take the role away instead")
    async def gm(self, interaction: Interaction, member: discord.Member, remove: bool = False) -> None:
        await act(interaction, lambda ctx: lifecycle.change_gms(ctx, member.id, remove), show_gms)

    @command(description="The fight round by round, with every die, as a file")
    async def log(self, interaction: Interaction) -> None:
        await look_in_worker(interaction, reports.log, show_log)

    @command(description="The fight as it stands, as JSON")
    async def export(self, interaction: Interaction) -> None:
        slowly = off_loop(interaction, show_export)
        await look(interaction, reports.view, lambda seen: (slowly if is_large(seen) else show_export)(seen))

    @command(description="End the fight: sum up, write wounds to the sheets and share the XP")
    @describe(
        silver="Loot in silver: 1 XP a coin, or 1 for ten on classic's gold standard",
        gold="Loot in gold, each worth ten silver",
        shares="Part shares, such as Morwulf 1/2",
    )
    async def end(
        self, interaction: Interaction, silver: Coins = 0, gold: Coins = 0, shares: Names | None = None
    ) -> None:
        await act(interaction, lambda ctx: lifecycle.end(ctx, silver, gold, shares or ""), show_move)
