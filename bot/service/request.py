"""Who is asking, where and when."""

import time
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
    solo: bool = False  # whether it is about the player's own match, and not the channel's
    game: int | None = None  # a button's own game
    received: float | None = None  # by `time.monotonic`; without it, no time passes while the request is served

    @property
    def scope(self) -> int:
        """Whose settings and stats these are: the server's, or a private channel's own."""
        return self.channel if self.server is None else self.server

    @property
    def key(self) -> Key:
        return Key(self.channel, self.player if self.solo else None)

    @property
    def now(self) -> float:
        return self.at if self.received is None else self.at + time.monotonic() - self.received
