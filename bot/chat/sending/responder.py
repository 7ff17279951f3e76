"""The two ways to speak: in answer to an interaction, and in a channel. Features know Discord only through these."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from bot.render.message import Form, Message
from bot.service.settings.obstacles import Obstacle
from engine.text import Text


class Expect(Enum):
    """The likely answer: a message of either kind, or a change to the one whose button was pressed."""

    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()
    MATCH = auto()  # as public or private as the match turns out to be; on a private board, in its place

    @classmethod
    def of_match(cls, *, private: bool, pressed_in_private: bool) -> "Expect":
        return cls.IN_PLACE if private and pressed_in_private else cls.message(private=private)

    @classmethod
    def message(cls, *, private: bool) -> "Expect":
        return cls.PRIVATE if private else cls.PUBLIC


@dataclass(frozen=True, slots=True)
class Place:
    channel: int
    server: int | None
    reachable: bool = True  # without an interaction's token. Refused requests count against the bot's address
    may_attach: bool = False
    language: str | None = None  # of the player who is being answered


class NotPosted(Exception):
    def __init__(self, obstacle: Obstacle | None, *, is_certain: bool) -> None:
        """With no `obstacle`, another try may work. `is_certain` says that the message did not arrive."""
        self.obstacle, self.is_certain = obstacle, is_certain


class Responder(Protocol):
    """Answers one interaction."""

    place: Place
    pressed_text: str  # of the message whose button it was

    @property
    def in_place(self) -> bool:
        """Whether `replace` may be used."""

    def tell_audience(self, private: bool) -> None:
        """Settles what `Expect.MATCH` means. Until then a deferral is private, since a public one shows the options."""

    def begin(self, expect: Expect, waited: float) -> None:
        """If the answer is slow, it is deferred as the expected kind. It has `waited` so many seconds already."""

    def close(self) -> None: ...

    async def send(self, message: Message) -> int | None:
        """Post a message, and give its id if the channel can see it. Discord may force it to be private."""

    async def explain_wait(self, text: Text) -> None:
        """Say why the answer will be slow. The answer takes its place, unless that is to go in another message's."""

    async def replace(self, message: Message) -> None:
        """Put a message in place of the one whose button was pressed. It must be the first answer, and expected."""

    async def open_form(self, form: Form) -> None: ...

    async def open_thread(self, announcement: Message, name: Text) -> int | None:
        """Post the announcement, and give the id of a thread under it. None where no thread can be made."""


class Outbox(Protocol):
    """Posts and edits messages that are not the answer to an interaction."""

    async def post(self, place: Place, message: Message) -> int: ...

    async def post_once(self, place: Place, message: Message, nonce: str) -> int:
        """For a few minutes, the same nonce gives the same message. Raises `NotPosted`."""

    async def edit(self, place: Place, id_: int, message: Message) -> bool:
        """If it cannot be done, the message is left as it is. False if trying again later may work."""

    def forget(self, id_: int) -> None:
        """That message will not be edited again."""

    async def own_messages(self, place: Place, since: float) -> dict[int, str] | None:
        """The text of those that the bot posted soon after that time. None if it may not read. Raises `NotPosted`."""

    def obstacle(self, place: Place) -> Obstacle | None:
        """What keeps the bot from posting there, as far as the gateway has said. It makes no request."""
