"""Discord's time, which is the only time that the bot goes by. The host's clock may be wrong, and may jump."""

import time
from email.utils import parsedate_to_datetime
from math import inf
from types import SimpleNamespace

import discord
from aiohttp import ClientSession, TraceRequestEndParams

_ID_SECONDS = 600  # for this long after seeing an id, ignore Date headers, which are coarser and may be a proxy's


class Clock:
    """Counts monotonic seconds from Discord's latest word on the time. Until the first, it shows the host's time."""

    def __init__(self) -> None:
        self._offset, self._saw_id_at = time.time() - time.monotonic(), -inf

    def __call__(self) -> float:
        return time.monotonic() + self._offset

    def note_id(self, id_: int, asked_at: float = -inf) -> None:
        """Take the time from an id that Discord has made. If we asked for it, `asked_at` is the monotonic time then."""
        made_at, self._saw_id_at = discord.utils.snowflake_time(id_).timestamp(), time.monotonic()
        self._keep_between(made_at, made_at + 0.001 + time.monotonic() - asked_at)

    async def note_response(self, _: ClientSession, context: SimpleNamespace, end: TraceRequestEndParams) -> None:
        """Take the time from a response's Date header, which is in whole seconds."""
        if time.monotonic() - self._saw_id_at > _ID_SECONDS and (date := end.response.headers.get("Date")):
            sent_at = parsedate_to_datetime(date).timestamp()
            self._keep_between(sent_at, sent_at + 2)

    def _keep_between(self, earliest: float, latest: float) -> None:
        self._offset = min(max(self(), earliest), latest) - time.monotonic()
