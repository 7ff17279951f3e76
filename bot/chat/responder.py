"""The two ways to speak: in answer to an interaction, and in a channel. Features know Discord only through these."""

from enum import Enum, auto
from typing import Protocol

from bot.render.message import Form, Message


class Expect(Enum):
    """The likely answer: a message of either kind, or a change to the one whose button was pressed."""

    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()

    @classmethod
    def message(cls, *, private: bool) -> "Expect":
        return cls.PRIVATE if private else cls.PUBLIC


class Responder(Protocol):
    """Answers one interaction."""

    def begin(self, expect: Expect) -> None:
        """If the answer is slow, it is deferred as the expected kind."""

    def close(self) -> None: ...

    async def send(self, message: Message) -> int | None:
        """Post a message, and give its id."""

    async def replace(self, message: Message) -> None:
        """Put a message in place of the one whose button was pressed. It must be the first answer, and expected."""

    async def open_form(self, form: Form) -> None: ...

    async def open_thread(self, announcement: Message, name: str) -> int | None:
        """Post the announcement, and give the id of a thread under it. None where no thread can be made."""

    @property
    def sees_channel(self) -> bool:
        """Whether the bot can act here without an interaction's token. Refused requests count against its address."""

    @property
    def may_attach(self) -> bool: ...


class Outbox(Protocol):
    """Posts and edits messages that are not the answer to an interaction."""

    async def post(self, channel: int, message: Message, *, may_attach: bool) -> int: ...

    async def edit(self, channel: int, id_: int, message: Message, *, sees_channel: bool) -> None:
        """If it cannot be done, the message is left as it is."""
