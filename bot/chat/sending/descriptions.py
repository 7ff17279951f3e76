"""The commands' descriptions in every language."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.render.catalogues import Catalogue, translated
from engine.text import IN_ENGLISH, Text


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
