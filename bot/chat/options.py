"""The kinds of option that commands take, and their descriptions in every language."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, locale_str

from bot.chat.forms import CHANNEL_TYPES
from bot.chat.members import UNDELIVERED
from bot.core.refusals import Busy
from bot.core.settings import Choices
from bot.views.catalogues import Catalogue, translated
from engine.rules import LENGTHS
from engine.text import IN_ENGLISH, Text, tr

__all__ = ["Choice", "Range", "autocomplete"]  # for the features, which do not import discord.py

LENGTH, HARD = tr("Letters in the word"), tr("Every guess must fit all the clues so far")
LANGUAGE = tr("The language of the words; the server's if left out")
_DOWNLOAD_SECONDS = 20

T = TypeVar("T")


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


class Upload(NamedTuple):
    name: str
    size: int  # in bytes, as Discord gives it
    download: Callable[[], Awaitable[bytes]]


class PickedRole(NamedTuple):
    id: int
    is_mentionable: bool


class _RolePicker(app_commands.Transformer):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.role

    async def transform(self, interaction: discord.Interaction, value: discord.Role, /) -> PickedRole:
        return PickedRole(value.id, value.mentionable)


class _FilePicker(app_commands.Transformer):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.attachment

    async def transform(self, interaction: discord.Interaction, value: discord.Attachment, /) -> Upload:
        async def download() -> bytes:
            try:
                return await asyncio.wait_for(value.read(), _DOWNLOAD_SECONDS)
            except UNDELIVERED:
                raise Busy(tr("Discord did not give me that file. Upload it again.")) from None

        return Upload(value.filename, value.size, download)


Length = Range[int, LENGTHS[0], LENGTHS[-1]]
ChannelId = app_commands.Transform[int, _ChannelPicker]
UserId = app_commands.Transform[int, _UserPicker]
Role = app_commands.Transform[PickedRole, _RolePicker]
File = app_commands.Transform[Upload, _FilePicker]


class Descriptions(app_commands.Translator):
    """Translates descriptions with uncached catalogues, which are freed once the commands have been built."""

    def __init__(self) -> None:
        self._catalogues = {code: Catalogue(code) for code in translated() - {IN_ENGLISH.language}}

    async def translate(self, string: locale_str, locale: discord.Locale, context: object) -> str | None:
        text, catalogue = string.extras.get("text"), self._catalogues.get(str(locale.value).partition("-")[0])
        return text.say(catalogue) if text and catalogue else None


def described(text: Text | str) -> locale_str:
    """Wrap a description for translation. A plain string, such as a name, is not translated."""
    return locale_str(str(text), text=text if isinstance(text, Text) else None)


def describe(**options: Text) -> Callable[[T], T]:
    return app_commands.describe(**{name: described(text) for name, text in options.items()})


def choices(**options: Choices) -> Callable[[T], T]:
    return app_commands.choices(
        **{
            option: [
                Choice(name=described(name), value=value if isinstance(value, int) else str(value))
                for value, name in names.items()
            ]
            for option, names in options.items()
        }
    )


def picked_in(data: dict[str, Any]) -> dict[str, object]:
    """Return what was picked in a message's menu, as its handler's argument. A button has none."""
    if data.get("component_type") == discord.ComponentType.button.value:
        return {}
    roles = data.get("resolved", {}).get("roles", {})
    values = data.get("values") or []
    return {"picked": [PickedRole(int(each), roles[each]["mentionable"]) if each in roles else each for each in values]}
