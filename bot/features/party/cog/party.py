"""/party and /gear."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe, guild_only
from discord.ext import commands
from msgspec.structs import replace

from bot.features.bestiary.actions import addable_names
from bot.features.party.actions import loot, membership
from bot.features.party.views import gear
from bot.features.party.views.cards import show_joined, show_loot, show_roster
from bot.features.sheets.actions import characters
from bot.transport.dispatch import Interaction, act, in_place_of, look, tapped
from bot.transport.options import CHARACTER, Measure, Name, Names, StatLine
from bot.transport.reply import closing_menu
from bot.transport.suggestions import any_text, completing

Coins = Range[int, -1_000_000_000, 1_000_000_000]


@app_commands.guild_only()
class PartyCog(
    commands.GroupCog, name="party", description="The standing party of this channel and its threads"
):
    @command(description="Show the party's card, or found a party as its GM")
    async def show(self, interaction: Interaction) -> None:
        await look(interaction, membership.show, show_roster)

    @command(description="Join the party for good. Its GM can then bring your character into fights")
    @describe(character=CHARACTER)
    @autocomplete(character=completing(characters.own_names))
    async def join(self, interaction: Interaction, character: Name | None = None) -> None:
        await act(interaction, lambda ctx: membership.join(ctx, character), show_roster)

    @command(description="Leave the party. Its GM can send away any member, or a retainer for good")
    @describe(character="Yours in the party, if left out")
    @autocomplete(character=completing(membership.member_names))
    async def leave(self, interaction: Interaction, character: Name | None = None) -> None:
        await act(interaction, lambda ctx: membership.leave(ctx, character), show_roster)

    @command(description="Set the marching order. The first two who stand meet melee")
    @describe(names="From the front, with commas; the rest follow. none gives it up")
    @autocomplete(names=completing(membership.member_names, several=True))
    async def order(self, interaction: Interaction, names: Names) -> None:
        await act(interaction, lambda ctx: membership.order(ctx, names), show_roster)

    @command(description="GM: hire a retainer, who stays with the party and keeps its wounds")
    @describe(
        name="The retainer's name",
        stats="A stat line, or one from your bestiary, such as Bandit",
        player="Who runs it; you, if left out",
        share="Of the loot and XP; 1/2, if left out",
    )
    @autocomplete(stats=completing(addable_names, free_text=any_text))
    async def hire(
        self,
        interaction: Interaction,
        name: Name,
        stats: StatLine,
        player: discord.Member | None = None,
        share: Measure | None = None,
    ) -> None:
        action = partial(
            membership.hire, name=name, stats=stats, player_id=player.id if player else None, share=share
        )
        await act(interaction, action, show_roster)

    @command(name="loot", description="GM: add to the party's purse, or spend from it")
    @describe(
        gold="Less than 0 spends", silver="Less than 0 spends", item="Such as Potion of Healing, or Weapon +1"
    )
    async def add_loot(
        self, interaction: Interaction, gold: Coins = 0, silver: Coins = 0, item: Name | None = None
    ) -> None:
        await act(interaction, lambda ctx: loot.add(ctx, gold, silver, item), show_loot)

    @command(description="GM: share out the purse's coin, and its XP")
    @describe(shares="Other shares, such as Morwulf 1/2, Pip 0")
    async def split(self, interaction: Interaction, shares: Names | None = None) -> None:
        await act(interaction, lambda ctx: loot.split(ctx, shares or ""), show_loot)

    @tapped("party_found")
    async def found(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda ctx: membership.roster_of(ctx, membership.found(ctx)),
            lambda roster: closing_menu(show_roster(roster)),
        )

    @tapped("party_join")
    async def tapped_join(self, interaction: Interaction, party: int) -> None:
        await act(interaction, lambda ctx: membership.join(ctx, None, party), show_joined)

    @tapped("enlist")
    async def enlist(self, interaction: Interaction, sheet: int) -> None:
        await act(interaction, lambda ctx: membership.join(ctx, sheet), show_joined)

    @tapped("absent")
    async def absent(self, interaction: Interaction, party: int, picks: str = "") -> None:
        action = partial(membership.mark_absent, party_id=party, ids=[int(n) for n in picks.split(",") if n])
        await act(interaction, action, lambda roster: replace(show_roster(roster), rewrites=True))

    @tapped("split")
    async def tapped_split(self, interaction: Interaction, party: int, worth: int) -> None:
        await act(interaction, lambda ctx: loot.split(ctx, "", party, worth), show_loot)

    @tapped("give")
    async def give(self, interaction: Interaction, party: int, tag: int) -> None:
        await look(interaction, lambda ctx: loot.ask_who_takes(ctx, party, tag), gear.ask_who_takes)

    @tapped("give_to")
    async def give_to(
        self, interaction: Interaction, party: int, tag: int, held: int, _: str, who: int
    ) -> None:
        await act(
            interaction,
            lambda ctx: loot.give(ctx, party, tag, held, who),
            in_place_of(interaction, show_loot),
        )


class GearCog(commands.Cog):
    @command(name="gear", description="Change what a character carries, or show it")
    @guild_only()
    @describe(changes="Such as +6 torches, -1 oil, +7 days of rations", character=CHARACTER)
    @autocomplete(character=completing(characters.commanded))
    async def change(
        self, interaction: Interaction, changes: Names | None = None, character: Name | None = None
    ) -> None:
        await act(interaction, lambda ctx: loot.change_gear(ctx, changes, character), gear.show_gear)
