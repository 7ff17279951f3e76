"""What a server, or a player, can choose."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any, Self
from zoneinfo import ZoneInfo

from engine import Opponent


class Style(StrEnum):
    EMOJI = "emoji"
    PICTURE = "picture"
    WORDS = "words"


class Palette(StrEnum):
    STANDARD = "standard"
    CONTRAST = "contrast"


@dataclass(frozen=True, slots=True)
class Look:
    style: Style = Style.EMOJI
    palette: Palette = Palette.STANDARD


@dataclass(frozen=True, slots=True)
class Settings:
    """The field names are the keys of the stored JSON, so they never change."""

    length: int | None = None
    opponent: str = Opponent.CLASSIC
    hard: bool = False
    style: str = Style.EMOJI
    palette: str = Palette.STANDARD
    channels: tuple[int, ...] = ()  # none listed: all are allowed
    hints: bool = True
    take_turns: bool = False
    hold_guesses: bool = False
    shrink_boards: bool = True
    threads: bool = False
    time_zone: str = "UTC"

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Self:
        """A later version may have stored settings that this one does not know."""
        values = {name: value for name, value in stored.items() if name in cls.__dataclass_fields__}
        values["channels"] = tuple(stored.get("channels", ()))
        return cls(**values)

    @property
    def look(self) -> Look:
        return Look(Style(self.style), Palette(self.palette))

    def allows(self, channel: int, parent: int | None) -> bool:
        return not self.channels or channel in self.channels or parent in self.channels

    def day(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, ZoneInfo(self.time_zone)).date()
