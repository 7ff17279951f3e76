"""Who is asking, where and when. Times are seconds since 1970, by Discord's clock."""

import time
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


@dataclass(frozen=True, slots=True, kw_only=True)
class Cause:
    """What a commit is done for, once: a player's interaction, or a timer."""

    id: int
    at: float
    player: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Timer(Cause):
    """A stored timer that has come due. `at` is when the scheduler found it."""

    job: str
    subject: int
    server: int | None
    failures: int = 0


class Place(NamedTuple):
    """A channel, and what the bot can do in it."""

    channel: int
    server: int | None
    reachable: bool = True  # whether the bot can edit there without an interaction's token
    may_attach: bool = False
    language: str | None = None  # of the player who is being answered


class Key(NamedTuple):
    """Whose match it is: a channel's, one player's there, or one player's try at a puzzle. A key has one open match."""

    channel: int  # 0 at a shared puzzle, whose tries can be played anywhere
    player: int | None = None
    puzzle: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Request(Cause):
    """One interaction. `at` is when it was sent, by Discord's clock."""

    player: int
    channel: int
    server: int | None = None
    parent: int | None = None  # a thread's channel
    is_alone: bool = False  # in a direct message with the bot
    moderator: bool = False
    manager: bool = False
    roles: frozenset[int] = frozenset()
    key: Key | None = None  # whose match it is about; `Repository.locate` fills it in
    match: int | None = None  # the match whose button was pressed
    confirmed: bool = False  # whether the player has been told the cost, and went ahead
    received: float | None = None  # by `time.monotonic`; if None, no time passes while the request is served

    @property
    def scope(self) -> int:
        """The owner of the settings and stats: the server, or else the private channel."""
        return self.channel if self.server is None else self.server

    @property
    def now(self) -> float:
        return self.at if self.received is None else self.at + time.monotonic() - self.received


class Obstacle(StrEnum):
    """What keeps the bot from posting in a channel by itself. The values are stored."""

    GONE = "its channel is gone"
    DENIED = "I may not post in its channel"
    HIDDEN = "I cannot see its channel"
    FORUM = "its channel takes no messages"
    NOT_INVITED = "I am not in the server"
