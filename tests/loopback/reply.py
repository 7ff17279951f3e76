"""What the bot did with one interaction."""

from __future__ import annotations

import asyncio
import time
from dataclasses import dataclass, field

from .messages import Message
from .places import DM, Seat
from .protocol import DEFER, DEFER_UPDATE, Files, Json
from .waiting import until


@dataclass(frozen=True)
class Followup:
    message: Message
    files: Files = field(repr=False)

    @property
    def text(self) -> str:
        return self.message.text

    @property
    def ephemeral(self) -> bool:
        return self.message.ephemeral

    @property
    def buttons(self) -> dict[str, str]:
        return self.message.buttons


@dataclass(eq=False, repr=False)
class Reply:
    """It is final at the first modal, choices or message with something in it. Times are seconds since dispatch."""

    seat: Seat
    event: Json
    ack_deadline: float
    timeout: float
    expires: float  # by the fake's clock
    started: float = field(default_factory=time.perf_counter)
    callback: int = 0  # type of the first response; 0 until acknowledged
    ack_s: float = 0.0
    final_s: float = 0.0
    message: Message = field(default_factory=Message)  # as it stood when the reply became final
    files: Files = field(default_factory=dict)
    modal: Json = field(default_factory=dict)
    choices: list[Json] = field(default_factory=list)
    followups: list[Followup] = field(default_factory=list)
    original: str = ""  # id of the message that "@original" names
    deleted: bool = False  # the bot deleted that message
    lapsed: bool = False  # an injected 10062 killed the token
    refusals: list[str] = field(default_factory=list)  # why requests with its token were refused
    acked: asyncio.Event = field(default_factory=asyncio.Event)
    done: asyncio.Event = field(default_factory=asyncio.Event)
    _followups_read: int = 0

    def __repr__(self) -> str:
        state = f"callback={self.callback}, ephemeral={self.ephemeral}, refusals={self.refusals}"
        return f"Reply({self.text!r}, {state})"

    @property
    def id(self) -> int:
        return int(self.event["id"])

    @property
    def user(self) -> int:
        return self.seat.user

    @property
    def channel(self) -> int:
        return self.seat.channel.id

    @property
    def dm(self) -> bool:
        return self.seat.channel.kind == DM

    @property
    def text(self) -> str:
        return self.message.text

    @property
    def ephemeral(self) -> bool:
        return self.message.ephemeral

    @property
    def buttons(self) -> dict[str, str]:
        return self.message.buttons

    @property
    def deferred(self) -> bool:
        return self.callback in (DEFER, DEFER_UPDATE)

    async def acknowledged(self) -> Reply:
        left = self.started + self.ack_deadline - time.perf_counter()
        await self._wait(self.acked, left, "the application did not respond")
        return self

    async def finished(self) -> Reply:
        await self.acknowledged()
        await self._wait(self.done, self.timeout, "deferred and never finished")
        return self

    async def next_followup(self) -> Followup:
        """The oldest follow-up that this method has not returned yet, once there is one."""
        await until(lambda: len(self.followups) > self._followups_read, self.timeout, f"a follow-up to {self}")
        self._followups_read += 1
        return self.followups[self._followups_read - 1]

    def finish(self, message: Message, files: Files) -> None:
        self.message, self.files, self.final_s = message, files, time.perf_counter() - self.started
        self.done.set()

    async def _wait(self, event: asyncio.Event, seconds: float, complaint: str) -> None:
        try:
            async with asyncio.timeout(seconds):
                await event.wait()
        except TimeoutError:
            if not event.is_set():
                raise TimeoutError(f"{complaint}: {self}") from None
