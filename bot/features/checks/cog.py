"""/check and /save: rolls from a character's sheet."""

from functools import partial

from discord.app_commands import Range, autocomplete, command, describe, guild_only
from discord.ext import commands

from bot.features.checks import actions as checks
from bot.features.checks.views import attempts_text, show_attempts, show_call
from bot.transport.dispatch import Interaction, act, tapped
from bot.transport.options import ADVANTAGE, DISADVANTAGE, ROLLED, SECRET, Modifier, Name, Rolled
from bot.transport.suggestions import any_text, completing

Total = Range[int, -99, 999]

_describe_with_shared = partial(
    describe,
    bonus="Added to the roll",
    target="The total to reach. If left out: 20 in classic, and otherwise none",
    character="Your character here, if left out. A GM can name several, with commas, or Party",
    secret=SECRET,
    rolled=ROLLED,
    ask="GM: post one Roll button, for the party or those named",
    advantage=ADVANTAGE,
    disadvantage=DISADVANTAGE,
)
_characters = completing(checks.character_names, several=True)


_skills = completing(checks.skill_names, free_text=any_text, given="character")
_saves = completing(checks.save_names, free_text=any_text)


class CheckCog(commands.Cog):
    @command(description="Roll a skill from your sheet")
    @guild_only()
    @_describe_with_shared(skill="One that is not on the sheet counts as 0")
    @autocomplete(skill=_skills, character=_characters)
    async def check(
        self,
        interaction: Interaction,
        skill: Name,
        bonus: Modifier = 0,
        target: Total | None = None,
        character: Name | None = None,
        secret: bool | None = None,
        rolled: Rolled = None,
        ask: bool = False,
        advantage: bool = False,
        disadvantage: bool = False,
    ) -> None:
        asked = checks.Asked(bonus, target, character, secret, rolled, (advantage, disadvantage))
        if ask:
            await act(interaction, lambda ctx: checks.call(ctx, False, skill, asked), show_call)
            return
        action = partial(checks.check, skill=skill, asked=asked, wording=attempts_text)
        await act(interaction, action, show_attempts, in_fight=bool(secret))

    @command(description="Roll a saving throw")
    @guild_only()
    @_describe_with_shared(
        against="A kind such as poison in classic, an ability in d20, or any words in Explore"
    )
    @autocomplete(against=_saves, character=_characters)
    async def save(
        self,
        interaction: Interaction,
        against: Name = "",
        bonus: Modifier = 0,
        target: Total | None = None,
        character: Name | None = None,
        secret: bool | None = None,
        rolled: Rolled = None,
        ask: bool = False,
        advantage: bool = False,
        disadvantage: bool = False,
    ) -> None:
        asked = checks.Asked(bonus, target, character, secret, rolled, (advantage, disadvantage))
        if ask:
            await act(interaction, lambda ctx: checks.call(ctx, True, against, asked), show_call)
            return
        action = partial(checks.save, against=against, asked=asked, wording=attempts_text)
        await act(interaction, action, show_attempts, in_fight=bool(secret))

    @tapped("called")
    async def answer(self, interaction: Interaction, call: int, for_the_rest: int) -> None:
        await act(
            interaction,
            lambda ctx: checks.answer(ctx, call, bool(for_the_rest), attempts_text),
            show_attempts,
        )
