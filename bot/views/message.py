"""A message, before it is given a language and handed to Discord."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from typing import Literal, NamedTuple, Self

from bot.core.settings import Choices
from engine.alphabet import A_TO_Z, Alphabet
from engine.text import Part, Text, Translator, as_is, joined

SEPARATOR = "<rule>"  # on a line of its own


@dataclass(frozen=True, slots=True)
class Press:
    """Everything that a button means. It is written in the button's id, so it outlives the process."""

    action: str
    subject: int = 0  # the id of a match, a race or an upload
    number: int = 0  # the newest turn that its presser could see, or a page
    word: str = ""
    once: bool = False  # whether it is on a private question, which loses its buttons once it is answered

    def __str__(self) -> str:
        return f"absurdle:{self.action}:{self.subject}:{self.number}:{self.word}{':x' * self.once}"

    @classmethod
    def read(cls, id_: str) -> Self | None:
        found = re.fullmatch(r"absurdle:([a-z_]+):([0-9]{1,19}):([0-9]{1,9}):(\w*)(?::(\w+))?", id_)
        return cls(found[1], int(found[2]), int(found[3]), found[4], found[5] == "x") if found else None


class Tone(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"
    SUCCESS = "success"
    DANGER = "danger"


@dataclass(frozen=True, slots=True)
class Button:
    label: Text
    press: Press
    tone: Tone = Tone.SECONDARY
    url: str | None = None  # a link, which Discord opens without telling the bot


class Accent(Enum):
    """The colour of a card's edge. It only repeats what the card says."""

    PAGE = 0x5865F2
    PLAYING = 0xF2CC4D
    WON = 0x4CB860
    OVER = 0x80848E


class Beside(NamedTuple):
    """A line with a button beside it."""

    text: Text
    button: Button


class Picker(NamedTuple):
    """A menu of `choices`, or of the server's "channels" or "roles". Its handler is given `picked`."""

    label: Text
    press: Press
    choices: Choices | Literal["channels", "roles"]
    chosen: Collection[object]
    most: int = 1


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    # Takes the names of `players`, as far as they are known. It is slow, so it is called off the event loop.
    make: Callable[[Mapping[int, str], Translator], bytes]
    alt: Text
    text_without: Text | None = None  # what the message says instead, where files may not be attached
    players: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Message:
    text: Text
    private: bool = False
    buttons: tuple[Button, ...] = ()
    attachment: Attachment | None = None
    alphabet: Alphabet = A_TO_Z  # of any lettered tiles in it
    pings: int | None = None  # a role that is notified when the bot first posts the message, but never by an edit
    accent: Accent | None = None  # makes it a card, in which `SEPARATOR` is a separator
    controls: tuple[Button | Beside | Picker | Text, ...] = ()  # below a card's text

    @property
    def is_question(self) -> bool:
        return any(each.press.once for each in self.buttons)

    def as_question(self) -> Self:
        return replace(self, buttons=tuple(replace(b, press=replace(b.press, once=True)) for b in self.buttons))


@dataclass(frozen=True)
class _Field:
    name: str  # the handler's parameter
    label: Text
    description: Text | None = None


@dataclass(frozen=True, kw_only=True)
class TextField(_Field):
    value: str | None = None
    paragraph: bool = False  # a large box, which keeps line breaks
    is_optional: bool = False


@dataclass(frozen=True, kw_only=True)
class ChoiceField(_Field):
    choices: Choices
    value: str


@dataclass(frozen=True, kw_only=True)
class Checkboxes(_Field):
    choices: Choices
    ticked: Collection[str]


@dataclass(frozen=True, kw_only=True)
class ChannelsField(_Field):
    chosen: Collection[int]


@dataclass(frozen=True, kw_only=True)
class PlayerField(_Field):
    pass


Field = TextField | ChoiceField | Checkboxes | ChannelsField | PlayerField


@dataclass(frozen=True, slots=True)
class Form:
    title: Text
    press: Press
    fields: tuple[Field, ...]
    text: Text | None = None  # above the fields; it counts as one of a form's five components


def lines(*parts: Part) -> Text:
    return joined("\n", parts)


def small(text: Text | None) -> Text | None:
    return text and Text(lambda to: (words := text.say(to)) and f"-# {words}")


def heading(text: Text) -> Text:
    return as_is("### {}", text)


def headline(text: Text | str) -> Text:
    """Write a card's main word or two in the largest type."""
    return as_is("## {}", text)


def blocks(*parts: Part) -> Text:
    """Join the parts of a card, with a separator between them. A picture goes after the first."""
    return joined(f"\n{SEPARATOR}\n", parts)
