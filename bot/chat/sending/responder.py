"""The interfaces through which features reach Discord: `Responder` for an interaction, `Outbox` for a channel."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.render.message import Form, Message
from bot.service.rankings.moderation import Members
from bot.service.settings.obstacles import Obstacle
from bot.store.values import Place
from engine.text import Text


class Expect(Enum):
    """The likely answer, which decides how a slow one is deferred: a new message, or an edit of the pressed one."""

    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()
    MATCH = auto()  # the dispatcher chooses one of the others, once it knows whether the match is private


class Edit(Enum):
    """How an edit went."""

    DONE = auto()
    GONE = auto()  # the message has been deleted
    REFUSED = auto()  # the bot may not edit it
    FAILED = auto()  # another try may work


class Pressed(NamedTuple):
    """The message whose button was pressed."""

    id: int
    text: str
    is_private: bool


class NotPosted(Exception):
    def __init__(self, obstacle: Obstacle | None, *, is_certain: bool) -> None:
        """With no `obstacle`, another try may work. `is_certain` says that the message did not arrive."""
        self.obstacle, self.is_certain = obstacle, is_certain


class Responder(Protocol):
    """Answers one interaction."""

    place: Place
    pressed: Pressed | None  # None for a command

    @property
    def in_place(self) -> bool:
        """Whether `replace` may be used."""

    def begin(self, expect: Expect, waited: float) -> None:
        """Start the timer that defers a slow answer. The interaction has already `waited` this many seconds."""

    def expect(self, expect: Expect) -> None:
        """Change the kind of deferral, unless it has been sent. A deferred reply's visibility cannot change."""

    def close(self) -> None: ...

    async def send(self, message: Message) -> int | None:
        """Post a message, and return its id if the channel can see it. Discord may force it to be private."""

    def explain_wait(self, text: Text) -> None:
        """Defer now, and say why the answer will be slow. The answer then replaces the explanation."""

    async def replace(self, message: Message) -> None:
        """Replace the message whose button was pressed. This must be the first answer."""

    async def acknowledge(self) -> None:
        """Answer a press without a message. The outbox can then edit the pressed message with this token."""

    async def close_question(self) -> None:
        """Take the buttons off the private question that was pressed, unless it has been replaced or a form opened."""

    def lend_token(self, subject: int) -> None:
        """Once this interaction is answered, let `Outbox.follow_up` post about `subject` with its token."""

    async def open_form(self, form: Form) -> None: ...

    async def open_thread(self, announcement: Message, name: Text) -> int | None:
        """Post the announcement, and return the id of a new thread under it, or None if no thread can be made."""


class Outbox(Protocol):
    """Posts and edits messages that are not the answer to an interaction."""

    async def post(self, place: Place, message: Message, nonce: str) -> int:
        """Post, or raise `NotPosted`. For a few minutes, Discord answers a repeated nonce with the first message."""

    def prefers_token(self, subject: int, place: Place) -> bool:
        """Whether a token was lent for `subject`, and a post in the channel would be refused or have to queue."""

    async def follow_up(self, subject: int, place: Place, message: Message) -> int | None:
        """Post with the lent token, or raise `NotPosted`. Return None if Discord forces the message to be private."""

    async def edit(self, place: Place, id_: int, message: Message, *, keeps_files: bool = False) -> Edit: ...

    async def find(self, place: Place, message: Message, since: float) -> list[int] | None:
        """List the bot's posts soon after `since` with this message's first line. Return None if it may not read."""

    async def members(self, server: int, players: list[int], seconds: float) -> Members:
        """Return what is known of some members. Those who were last seen over `seconds` ago are looked up."""

    def obstacle(self, place: Place) -> Obstacle | None:
        """Return what keeps the bot from posting in a channel, as far as the gateway has said. No request is made."""

    def may_ping_any_role(self, place: Place) -> bool:
        """Whether the bot has Mention Everyone in a channel. Without it, only a mentionable role can be pinged."""
