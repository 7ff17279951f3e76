"""Text that has no language until it is shown: a message's id and its values, for a `Translator` to put into words.

`tr` and `tr_n` mark what the catalogues must translate. Give them a whole sentence, as a literal, with named values.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date


class Translator:
    """English, which needs no catalogue."""

    language = "en"

    def message(self, text: str) -> str:
        return text

    def plural(self, one: str, many: str, number: int) -> str:
        return one if number == 1 else many

    def number(self, value: float, decimals: int = 0) -> str:
        return f"{value:,.{decimals}f}"

    def percent(self, share: float) -> str:
        return f"{share:.0%}"

    def day(self, day: date) -> str:
        return day.isoformat()

    def weekday_and_date(self, day: date) -> str:
        return f"{day:%A} {day.day} {day:%B}"

    def series(self, items: Sequence[str]) -> str:
        return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


IN_ENGLISH = Translator()


class Text:
    """`say(translator)` gives its words, and `str` gives them in English."""

    __slots__ = ("say",)

    def __init__(self, say: Callable[[Translator], str]) -> None:
        self.say = say

    def __str__(self) -> str:
        return self.say(IN_ENGLISH)

    def __format__(self, spec: str) -> str:
        raise TypeError("In an f-string, text would stay English. Use tr, as_is or joined.")

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # so that a refusal can pass between processes


Value = Text | str | int | date  # a string is shown as it is, so it must be the same in every language
Part = Text | str | None


def tr(message: str, /, **values: Value) -> Text:
    return Text(lambda to: _filled(to.message(message), values, to))


def tr_n(one: str, many: str, n: int, /, **values: Value) -> Text:
    """The form that suits the number, which is the value `n`."""
    return Text(lambda to: _filled(to.plural(one, many, n), values | {"n": n}, to))


def as_is(layout: str, /, *values: Value) -> Text:
    """Markup around values, or a sentence that only the terminal and the Python API can give."""
    return Text(lambda to: layout.format(*[said(value, to) for value in values]))


def joined(separator: str, parts: Iterable[Part]) -> Text:
    """Whole sentences, lines or items. Those that are None or empty are left out."""
    kept = [part for part in parts if part]
    return Text(lambda to: separator.join(filter(None, [p if isinstance(p, str) else p.say(to) for p in kept])))


def sentences(*parts: Part) -> Text:
    return joined(" ", parts)


def listed(items: Sequence[Text | str], most: int, total: int | None = None) -> Text:
    """`A, B and C`, or `A, B and 7 more`."""
    shown, rest = list(items[:most]), (total or len(items)) - len(items[:most])
    # Translators: the last item of a list that was cut short, as in "A, B and 7 more".
    shown += [tr_n("{n} more", "{n} more", rest)] if rest else []
    return Text(lambda to: to.series([said(item, to) for item in shown]))


def decimal(value: float, decimals: int = 0) -> Text:
    return Text(lambda to: to.number(value, decimals))


def percent(share: float) -> Text:
    return Text(lambda to: to.percent(share))


def ordinal(place: int) -> Text:
    """Name a letter's place in a word."""
    # Translators: an ordinal in digits, for a letter's place in a word, as in "the 1st letter".
    first = {1: tr("1st"), 2: tr("2nd"), 3: tr("3rd")}
    return first.get(place) or tr("{place}th", place=place)


def said(value: Value, to: Translator) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Text):
        return value.say(to)
    return to.day(value) if isinstance(value, date) else to.number(value)


def _filled(message: str, values: Mapping[str, Value], to: Translator) -> str:
    return message.format_map({name: said(value, to) for name, value in values.items()}) if values else message
