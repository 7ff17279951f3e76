"""A message, before it is handed to Discord."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

LIMIT = 2000


@dataclass(frozen=True, slots=True)
class Press:
    """All that a button means. It lives in the button's id, so it needs no memory and outlives the process."""

    action: str
    game: int = 0
    number: int = 0  # the newest turn that its presser could see, or a page
    word: str = ""

    def __str__(self) -> str:
        return f"absurdle:{self.action}:{self.game}:{self.number}:{self.word}"

    @classmethod
    def read(cls, id_: str) -> Self | None:
        found = re.fullmatch(r"absurdle:([a-z_]+):([0-9]{1,19}):([0-9]{1,9}):([a-z]*)", id_)
        return cls(found[1], int(found[2]), int(found[3]), found[4]) if found else None


class Tone(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"
    DANGER = "danger"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    press: Press
    tone: Tone = Tone.SECONDARY


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    make: Callable[[], bytes]  # slow enough to belong off the event loop
    alt: str
    text_without: str | None = None  # what the message says instead, where files may not be attached


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    private: bool = False
    buttons: tuple[Button, ...] = ()
    attachment: Attachment | None = None


@dataclass(frozen=True, slots=True)
class TextField:
    name: str  # the handler's parameter
    label: str


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    press: Press
    fields: tuple[TextField, ...]


def fits(text: str) -> bool:
    """Counts UTF-16 units, the stricter of the ways to count: a coloured square is two."""
    return len(text.encode("utf-16-le")) <= 2 * LIMIT


def fitted(write: Callable[[int], str], most: int) -> str:
    """`write(n)` for the largest n, up to `most`, that fits in a message."""
    for number in range(most, 1, -1):
        if fits(text := write(number)):
            return text
    return write(1)


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part is not None)


def mention(player: int | None) -> str:
    """Discord shows this as the player's name. The client forbids it to ping."""
    return "someone" if player is None else f"<@{player}>"
