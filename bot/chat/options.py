"""The kinds of option that several commands take."""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.components import CHANNEL_TYPES
from engine.rules import LENGTHS

LENGTH, HARD = "Letters in the word", "Every guess must fit all the clues so far"


class _Picker(app_commands.Transformer):
    """Gives the id alone, so that it works for what the bot has not cached."""

    async def transform(self, interaction: discord.Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


class _ChannelPicker(_Picker):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return CHANNEL_TYPES


class _UserPicker(_Picker):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.user


Length = Range[int, LENGTHS[0], LENGTHS[-1]]
ChannelId = app_commands.Transform[int, _ChannelPicker]
UserId = app_commands.Transform[int, _UserPicker]


def named(names: Mapping[str, str]) -> list[Choice[str]]:
    """Choices, from each value and what it is called."""
    return [Choice(name=name, value=str(value)) for value, name in names.items()]
