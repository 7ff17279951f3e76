"""Who is asking, where and when."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from bot.store.values import Key


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    id: int  # the interaction: the same one never acts twice
    player: int
    channel: int
    at: float  # when it was sent, by the chat's clock
    server: int | None = None
    parent: int | None = None  # a thread's channel
    moderator: bool = False
    manager: bool = False
    key: Key | None = None  # whose match it is about; if None, its button's, or that of the player's focus
    game: int | None = None  # a button's own game
    focuses: bool = False  # whether that button is a board's, so that the player's commands now go to it
    confirmed: bool = False  # whether the player has been told what it will cost, and went ahead
    tell_audience: Callable[[bool], None] = lambda private: None  # called once it is known who may see the answer
    received: float | None = None  # by `time.monotonic`; without it, no time passes while the request is served

    @property
    def scope(self) -> int:
        """Whose settings and stats these are: the server's, or a private channel's own."""
        return self.channel if self.server is None else self.server

    @property
    def now(self) -> float:
        return self.at if self.received is None else self.at + time.monotonic() - self.received
