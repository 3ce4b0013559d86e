"""Discord's locales: whose language an interaction is in, and the commands' descriptions in each."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.rendering.markup import clip
from engine.languages import ENGLISH, Language, closest

_LONGEST = 100
_TRANSLATED = (Place.command_description, Place.group_description, Place.parameter_description)


def of_reader(interaction: discord.Interaction) -> Language | None:
    return closest(interaction.locale.value)


def of_server(interaction: discord.Interaction) -> Language:
    """Discord says English for every server that is not a Community, and for one that the bot is not in."""
    guild = interaction.guild
    stated = (
        closest(each.value) for each in (guild and guild.preferred_locale, interaction.guild_locale) if each
    )
    return next((each for each in stated if each and each != ENGLISH), ENGLISH)


def of_reply(interaction: discord.Interaction) -> Language:
    """Until its event is known."""
    return of_reader(interaction) or of_server(interaction)


class Descriptions(app_commands.Translator):
    """Names stay as they are, and so does a choice that is the value of a setting."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        is_title = context.location is Place.choice_name and context.data.name != context.data.value
        if not (is_title or context.location in _TRANSLATED) or not (language := closest(locale.value)):
            return None
        said = language.words.said(string.message)
        return None if said == string.message else clip(said, _LONGEST)
