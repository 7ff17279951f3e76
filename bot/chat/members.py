"""Players' display names and roles. They stay in memory for two days, to last from a daily to the next morning's post.

A mention that may not ping shows as "@unknown-user" to any client that has not met that player, so names are written.
They are never stored.
"""

import asyncio
import logging
import time
from collections.abc import Collection, Iterable, Mapping

import aiohttp
import discord
from cachetools import TTLCache

from bot.core.limits import RateLimit

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

Roles = Mapping[int, Collection[int] | None]  # each player's, or None if they have left the server
LOOKUPS_PER_MESSAGE = 12
LOOKUPS_PER_MINUTE = 600  # each is two requests at most, so they stay well under Discord's 50 a second
_REMEMBERED, _KEPT_SECONDS, _RETRY_SECONDS = 100_000, 48 * 3600, 600

_HAS_LEFT = (10007, 10013)  # unknown member and unknown user; an unknown server says nothing of its members
_Who = tuple[int | None, int]  # a server, since a nickname is one server's, and a player


class Members:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._names: TTLCache[_Who, str] = TTLCache(_REMEMBERED, _KEPT_SECONDS)
        self._members: TTLCache[_Who, tuple[float, frozenset[int] | None]] = TTLCache(_REMEMBERED, _KEPT_SECONDS)
        self._failed: TTLCache[_Who, None] = TTLCache(_REMEMBERED, _RETRY_SECONDS)
        self._pending: dict[_Who, asyncio.Task[None]] = {}
        self._rate_limit = RateLimit(LOOKUPS_PER_MINUTE)

    def remember(self, server: int | None, user: discord.User | discord.Member) -> None:
        self._names[server, user.id] = user.display_name
        if isinstance(user, discord.Member):
            self._members[server, user.id] = time.monotonic(), roles_of(user)

    def known(self, server: int | None, players: Iterable[int]) -> dict[int, str]:
        return {player: name for player in players if (name := self._names.get((server, player)))}

    async def roles(self, server: int, players: list[int], seconds: float, patience: float) -> Roles:
        """Return players' roles, or None for those who have left. Look up only those not seen within `seconds`."""
        since = time.monotonic() - seconds
        stale = [each for each in players if self._members.get((server, each), (since,))[0] <= since]
        if pending := self.look_up(server, stale, again=True):
            await asyncio.wait(pending, timeout=patience)
        return {each: seen[1] for each in players if (seen := self._members.get((server, each))) and seen[0] > since}

    def look_up(self, server: int | None, players: list[int], *, again: bool = False) -> list[asyncio.Task[None]]:
        """Start looking up the names that are missing. A name that is too late for one message serves the next."""
        wanted = [(server, player) for player in players]
        missing = [who for who in wanted if (again or who not in self._names) and who not in self._failed][
            :LOOKUPS_PER_MESSAGE
        ]
        for who in missing:
            if who not in self._pending and not self._rate_limit.is_spent(0):
                self._rate_limit.spend(0)
                self._pending[who] = asyncio.create_task(self._fetch(*who))
                self._pending[who].add_done_callback(lambda _, who=who: self._pending.pop(who))  # type: ignore[misc]
        return [self._pending[who] for who in missing if who in self._pending]

    async def _fetch(self, server: int | None, player: int) -> None:
        try:
            self.remember(server, await self._member(server, player) or await self._client.fetch_user(player))
        except UNDELIVERED as error:
            self._failed[server, player] = None
            log.debug("A name could not be looked up: server=%s code=%s", server, getattr(error, "code", None))

    async def _member(self, server: int | None, player: int) -> discord.Member | None:
        guild = self._client.get_guild(server or 0)
        try:
            return await guild.fetch_member(player) if guild else None
        except discord.NotFound as error:
            if error.code in _HAS_LEFT:
                self._members[server, player] = time.monotonic(), None
            return None


def roles_of(user: discord.User | discord.Member) -> frozenset[int]:
    """`Member.roles` drops the roles that are not cached, which are all of them where the bot is only a user's app."""
    return frozenset(getattr(user, "_roles", ()))
