"""The translations in bot/locales: one gettext catalogue for each language, read when it is first spoken."""

import gettext
import io
from collections.abc import Sequence
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from engine.text import IN_ENGLISH, Translator, tr

if TYPE_CHECKING:
    from babel import Locale

FOLDER = Path(__file__).parents[1] / "locales"

# Translators: not words, but a Unicode date pattern for the morning post's heading, such as "Friday 25 December".
_WEEKDAY_AND_DATE = tr("EEEE d MMMM")


class Catalogue(Translator):
    """Babel is imported late, since a bot that speaks only English has no use for its data."""

    def __init__(self, language: str) -> None:
        from babel.messages import mofile, pofile

        compiled = io.BytesIO()
        with (FOLDER / f"{language}.po").open("rb") as file:
            mofile.write_mo(compiled, pofile.read_po(file))
        self.language, self._messages = language, gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))

    def message(self, text: str) -> str:
        return self._messages.gettext(text)

    def plural(self, one: str, many: str, number: int) -> str:
        return self._messages.ngettext(one, many, number)

    def number(self, value: float, decimals: int = 0) -> str:
        from babel.numbers import format_decimal

        if not decimals and abs(value) < 999:
            return f"{value:.0f}"
        return format_decimal(round(value, decimals), f"#,##0.{'0' * decimals}".rstrip("."), self._locale)

    def percent(self, share: float) -> str:
        from babel.numbers import format_percent

        return format_percent(round(share, 2), locale=self._locale)

    def day(self, day: date) -> str:
        from babel.dates import format_skeleton

        return format_skeleton("yMd", day, locale=self._locale)

    def weekday_and_date(self, day: date) -> str:
        from babel.dates import format_date

        return format_date(day, _WEEKDAY_AND_DATE.say(self), self._locale)

    def series(self, items: Sequence[str]) -> str:
        from babel.lists import format_list

        return format_list(items, locale=self._locale)

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse(self.language)


@cache
def translated() -> frozenset[str]:
    """The languages that there are messages in."""
    return frozenset({IN_ENGLISH.language, *(file.stem for file in FOLDER.glob("*.po"))})


@cache
def translator(language: str | None) -> Translator:
    return Catalogue(language) if language and language in translated() - {IN_ENGLISH.language} else IN_ENGLISH
