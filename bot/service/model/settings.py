"""What a server, or a player, can choose."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import Annotated, Any, Self, cast

from bot.service.model.zones import zone
from engine import Opponent
from engine.languages import ENGLISH, codes, language_of
from engine.text import Text, tr


class Style(StrEnum):
    EMOJI = "emoji"
    PICTURE = "picture"
    WORDS = "words"
    TILES = "tiles"


class Pace(StrEnum):
    AUTO = "auto"
    INSTANT = "instant"
    SLOW = "slow"


class Palette(StrEnum):
    STANDARD = "standard"
    CONTRAST = "contrast"


@dataclass(frozen=True, slots=True)
class Look:
    style: Style = Style.EMOJI
    palette: Palette = Palette.STANDARD


Choices = Mapping[Any, Text | str]  # each value's label

OPPONENTS: Choices = {Opponent.CLASSIC: tr("classic"), Opponent.PERFECT: tr("perfect"), Opponent.FIXED: tr("fixed")}
STYLES: Choices = {
    Style.EMOJI: tr("emoji"),
    Style.TILES: tr("lettered tiles"),
    Style.PICTURE: tr("picture"),
    Style.WORDS: tr("plain words"),
}
PALETTES: Choices = {Palette.STANDARD: tr("standard"), Palette.CONTRAST: tr("high contrast")}
PACES: Choices = {
    Pace.AUTO: tr("auto: rounds when guesses collide"),
    Pace.INSTANT: tr("instant: every guess is played"),
    Pace.SLOW: tr("slow: rounds of ten minutes"),
}
GRACE_SECONDS = 15 * 60  # after midnight, for a daily that is under way
LANGUAGES: Choices = {code: language_of(code).name for code in codes()}
OWN_LANGUAGE = Text(
    lambda to: tr(
        "To play in {language}, choose it as `language` on `/absurdle start`.", language=LANGUAGES[to.language]
    ).say(to)
)


@dataclass(frozen=True, slots=True)
class Option:
    """How a setting is offered."""

    description: Text
    choices: Choices = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Settings:
    """A field with an `Option` is offered, checked and shown by `/absurdle settings`.

    The names are that command's options, and the keys of the stored JSON, so they never change.
    """

    language: Annotated[str, Option(tr("The language of its words and its messages"), LANGUAGES)] = ENGLISH
    length: Annotated[int | None, Option(tr("Default letters in the word"))] = None
    opponent: Annotated[str, Option(tr("Default opponent"), OPPONENTS)] = "classic"
    hard: Annotated[bool, Option(tr("Hard mode by default"))] = False
    style: Annotated[str, Option(tr("How boards are shown"), STYLES)] = "emoji"
    palette: Annotated[str, Option(tr("The tiles' colours"), PALETTES)] = "standard"
    hints: Annotated[bool, Option(tr("Allow hints and the solver"))] = True
    pace: Annotated[str, Option(tr("What happens when several people guess at once"), PACES)] = "auto"
    shrink_boards: Annotated[bool, Option(tr("Shrink the previous board to one row"))] = True
    threads: Annotated[bool, Option(tr("Open each game in its own thread"))] = False
    time_zone: Annotated[str, Option(tr("When the daily puzzle's day turns"))] = "UTC"
    morning_post: Annotated[bool, Option(tr("Post the daily's table and its Play button each day"))] = False
    morning_channel: Annotated[int | None, Option(tr("Where the morning post goes; this turns it on"))] = None
    morning_hour: Annotated[int, Option(tr("Its hour, 0 to 23, in the server's time zone; this turns it on"))] = 9
    clean_words: Annotated[bool, Option(tr("Refuse crude guesses in shared games"))] = True
    barred_role: Annotated[int | None, Option(tr("Its members cannot play here; @everyone clears it"))] = None
    morning_role: Annotated[int | None, Option(tr("The morning post pings it; @everyone clears it"))] = None
    channels: tuple[int, ...] = ()  # none listed: all are allowed

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Self:
        """A later version may have stored settings, or a language, that this one does not know."""
        if not stored:
            return cast(Self, _DEFAULTS)
        values = {name: value for name, value in stored.items() if name in cls.__dataclass_fields__}
        values["channels"] = tuple(stored.get("channels", ()))
        if values.get("language") not in LANGUAGES:
            values["language"] = ENGLISH
        return cls(**values)

    @property
    def look(self) -> Look:
        return Look(Style(self.style), Palette(self.palette))

    def allows(self, channel: int, parent: int | None) -> bool:
        return not self.channels or channel in self.channels or parent in self.channels

    def start_of(self, day: date) -> float:
        return datetime.combine(day, time(), zone(self.time_zone)).timestamp()

    def deadline_of(self, day: date) -> float:
        """Return when a daily stops scoring."""
        return self.start_of(day + timedelta(days=1)) + GRACE_SECONDS

    def morning_of(self, day: date) -> float:
        """Return when a day's morning post is due. It shows yesterday's solution, so it waits for that deadline.

        Where the clocks skip the last hour of the day, as in Nuuk, the post comes an hour early.
        """
        hour = datetime.combine(day, time(self.morning_hour), zone(self.time_zone)).timestamp()
        last_hour = self.start_of(day + timedelta(days=1)) - 3600
        return max(min(hour, last_hour), self.deadline_of(day - timedelta(days=1)))

    def local_time(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, zone(self.time_zone))

    def day(self, moment: float) -> date:
        return self.local_time(moment).date()


_DEFAULTS = Settings()
OPTIONS: dict[str, Option] = {
    each.name: option for each in fields(Settings) for option in getattr(each.type, "__metadata__", ())
}
