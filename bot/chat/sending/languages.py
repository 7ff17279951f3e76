"""Which language a message is in, and the commands' descriptions in every language."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.chat.sending.responder import Place
from bot.render.catalogues import Catalogue, translated, translator
from engine.text import IN_ENGLISH, Text, Translator


class Languages:
    def __init__(self, chosen_by: Callable[[int], Awaitable[str | None]]) -> None:
        self._chosen_by = chosen_by

    async def of(self, place: Place, *, private: bool) -> Translator:
        """The player's own in private, if we have it, and otherwise the server's. A DM that has none is private."""
        own = place.language if place.language in translated() else None
        if private and own:
            return translator(own)
        return translator(await self._chosen_by(place.server or place.channel) or (None if place.server else own))


class Descriptions(app_commands.Translator):
    """It has catalogues of its own, so that they leave memory with it."""

    def __init__(self) -> None:
        self._catalogues = {code: Catalogue(code) for code in translated() - {IN_ENGLISH.language}}

    async def translate(self, string: locale_str, locale: discord.Locale, context: object) -> str | None:
        text, catalogue = string.extras.get("text"), self._catalogues.get(language_in(locale))
        return text.say(catalogue) if text and catalogue else None


def language_in(locale: discord.Locale) -> str:
    return str(locale.value).partition("-")[0]


def described(text: Text | str) -> locale_str:
    """For Discord to show in each player's language. Names have no `text`, so they stay as they are."""
    return locale_str(str(text), text=text if isinstance(text, Text) else None)
