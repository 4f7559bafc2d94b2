"""The idle bot, with a command for each thing that the loopback Discord's own tests exercise."""

import io
from typing import Literal

import aiohttp
import discord
from discord import app_commands, ui

from tests.loopback.idle_bot import IdleBot

sample = app_commands.Group(name="sample", description="Samples")


class Form(ui.Modal, title="Form"):
    name = ui.Label(text="Name", component=ui.TextInput(default="Kobold"))
    stats = ui.Label(text="Stats", component=ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"{self.name.component.value}: {self.stats.component.value}")


class Panel(ui.View):
    @ui.button(label="Edit")
    async def edit(self, interaction, button):
        await interaction.response.send_modal(Form())

    @ui.select(options=[discord.SelectOption(label=f"Kobold {n}", value=str(n)) for n in (1, 2)])
    async def target(self, interaction, menu):
        await interaction.response.edit_message(content=f"Picked {menu.values}")


@sample.command()
async def options(
    interaction: discord.Interaction,
    name: str,
    count: app_commands.Range[int, 1, 9] = 1,
    side: Literal["party", "monsters"] = "party",
    member: discord.Member | None = None,
    role: discord.Role | None = None,
):
    await interaction.response.send_message(
        f"{name} {count} {side} {member} {role}",
        embed=discord.Embed(title="Title").add_field(name="Field", value="Value"),
        view=Panel(),
        ephemeral=True,
        allowed_mentions=discord.AllowedMentions.none(),
    )


@options.autocomplete("name")
async def names(interaction, typed):
    return [app_commands.Choice(name=f"{typed}old {interaction.namespace.count}", value=typed)]


@sample.command()
async def shout(interaction: discord.Interaction, file: discord.Attachment):
    await interaction.response.defer()
    loud = discord.File(io.BytesIO((await file.read()).upper()), file.filename)
    await interaction.edit_original_response(content="Done", attachments=[loud])
    await interaction.followup.send("And more", ephemeral=True)


@sample.command()
async def where(interaction: discord.Interaction):
    facts = {
        "server": interaction.guild_id,
        "cached": interaction.client.get_channel(interaction.channel_id) and interaction.guild_id,
        "user-install": interaction.is_user_integration(),
        "manager": interaction.permissions.manage_guild,
        "roles": getattr(interaction.user, "roles", [])[1:],
    }
    await interaction.response.send_message(f"[{' '.join(name for name, holds in facts.items() if holds)}]")


@sample.command()
async def post(interaction: discord.Interaction):
    try:
        draft = await interaction.channel.send("Draft")
        tracker = await interaction.channel.send("Round 1")
        await tracker.edit(content="Round 2")
        await tracker.pin()
        await draft.delete()
        outcome = "Posted"
    except discord.HTTPException as error:
        outcome = f"{error.status} {error.code}"
    except aiohttp.ClientError:
        outcome = "Dropped"
    await interaction.response.send_message(outcome)


class SampleBot(IdleBot):
    def dispatch(self, event, /, *args, **kwargs):
        if event in ("guild_remove", "guild_unavailable"):
            print(event, args[0].id)
        super().dispatch(event, *args, **kwargs)


if __name__ == "__main__":
    bot = SampleBot()
    bot.tree.add_command(sample)
    bot.run_on_loopback()
