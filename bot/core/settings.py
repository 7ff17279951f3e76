"""What a server, or a player, can choose."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from enum import StrEnum
from functools import cache, lru_cache
from sqlite3 import Connection
from typing import Annotated, Any, cast
from zoneinfo import ZoneInfo

from bot.core.database import first
from engine import Opponent
from engine.languages import ENGLISH, codes, language_of
from engine.text import Text, tr

DAY = timedelta(days=1)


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
LANGUAGES: Choices = {code: language_of(code).name for code in codes()}
OWN_LANGUAGE = Text(
    lambda to: tr(
        "To play in {language}, choose it as `language` on `/absurdle start`.", language=LANGUAGES[to.language]
    ).say(to)
)


@dataclass(frozen=True, slots=True)
class Offer:
    """How a setting is offered."""

    description: Text
    choices: Choices = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Settings:
    """A field with an `Offer` is offered, checked and shown by `/absurdle settings`.

    The names are that command's options, and the keys of the stored JSON, so they never change.
    """

    language: Annotated[str, Offer(tr("The language of its words and its messages"), LANGUAGES)] = ENGLISH
    length: Annotated[int | None, Offer(tr("Default letters in the word"))] = None
    opponent: Annotated[str, Offer(tr("Default opponent"), OPPONENTS)] = "classic"
    hard: Annotated[bool, Offer(tr("Hard mode by default"))] = False
    style: Annotated[str, Offer(tr("How boards are shown"), STYLES)] = "emoji"
    palette: Annotated[str, Offer(tr("The tiles' colours"), PALETTES)] = "standard"
    hints: Annotated[bool, Offer(tr("Allow hints and the solver"))] = True
    pace: Annotated[str, Offer(tr("What happens when several people guess at once"), PACES)] = "auto"
    shrink_boards: Annotated[bool, Offer(tr("Shrink the previous board to one row"))] = True
    threads: Annotated[bool, Offer(tr("Open each game in its own thread"))] = False
    time_zone: Annotated[str, Offer(tr("When the daily puzzle's day turns"))] = "UTC"
    morning_post: Annotated[bool, Offer(tr("Post the daily's table and its Play button each day"))] = False
    morning_channel: Annotated[int | None, Offer(tr("Where the morning post goes; this turns it on"))] = None
    morning_hour: Annotated[int, Offer(tr("Its hour, 0 to 23, in the server's time zone; this turns it on"))] = 9
    clean_words: Annotated[bool, Offer(tr("Refuse crude guesses in shared games"))] = True
    barred_role: Annotated[int | None, Offer(tr("Its members cannot play here; @everyone clears it"))] = None
    morning_role: Annotated[int | None, Offer(tr("The morning post pings it; @everyone clears it"))] = None
    channels: tuple[int, ...] = ()  # none listed: all are allowed

    @property
    def look(self) -> Look:
        return Look(Style(self.style), Palette(self.palette))

    def allows(self, channel: int, parent: int | None) -> bool:
        return not self.channels or channel in self.channels or parent in self.channels

    def start_of(self, day: date) -> float:
        return datetime.combine(day, time(), zone(self.time_zone)).timestamp()

    def local_time(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, zone(self.time_zone))

    def day(self, moment: float) -> date:
        return self.local_time(moment).date()


OFFERS: dict[str, Offer] = {
    each.name: offer for each in fields(Settings) for offer in getattr(each.type, "__metadata__", ())
}


@cache
def zone(stored: str) -> tzinfo:
    """Return the zone of a name in the tz database, or of an offset such as `UTC+5:30`."""
    if offset := re.fullmatch(r"UTC([-+])(\d+)(?::(\d+))?", stored):
        return timezone(timedelta(hours=int(offset[1] + offset[2]), minutes=int(offset[1] + (offset[3] or "0"))))
    return ZoneInfo(stored)


@lru_cache(maxsize=4096)
def settings_of(stored: str | None) -> Settings:
    """Read settings from their JSON, which holds only what was set."""
    values = json.loads(stored or "{}")
    return Settings(**values | {"channels": tuple(values.get("channels", ()))})


def settings_in(db: Connection, scope: int) -> Settings:
    return settings_of(first(db, "SELECT settings FROM scopes WHERE id = ?", (scope,)))


def chosen_language(db: Connection, scope: int) -> str | None:
    """Return a scope's language, or None if it has never chosen one."""
    sql = "SELECT json_extract(settings, '$.language') FROM scopes WHERE id = ?"
    return cast(str | None, first(db, sql, (scope,)))
