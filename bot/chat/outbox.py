"""Post and edit messages that are not the answer to an interaction."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from enum import Enum, auto
from functools import partial

import aiohttp
import discord
from cachetools import TLRUCache, TTLCache

from bot.chat.delivery import LOOKUP_SECONDS, Delivery, Payload, translator_for
from bot.chat.layout import text_of
from bot.chat.members import UNDELIVERED, Roles
from bot.core.app import App
from bot.core.limits import Queues
from bot.core.request import Obstacle, Place
from bot.views.message import Message

log = logging.getLogger(__name__)

REQUESTS_PER_SECOND = 30  # without a token. Discord allows 50, and name look-ups need some
_BURST_SECONDS = 0.25
_REFUSED_SECONDS = 1800  # before an edit that Discord refused is sent again
_UNKNOWN_MESSAGE, _ARCHIVED = 10008, 50083
_TOKEN_SECONDS = 14 * 60  # an interaction's token lives for 15 minutes
_REMEMBERED = 20_000
_DEAD_TOKEN = (10015, 50027)
_OBSTACLES = {  # by Discord's error code
    10003: Obstacle.GONE,
    40058: Obstacle.FORUM,
    50001: Obstacle.HIDDEN,
    50008: Obstacle.FORUM,
    50013: Obstacle.DENIED,
    160005: Obstacle.DENIED,  # a locked thread
}
Editor = Callable[..., Awaitable[object]]  # edits one message with an interaction's token


class Edit(Enum):
    """How an edit went."""

    DONE = auto()
    GONE = auto()  # the message has been deleted
    REFUSED = auto()  # the bot may not edit it
    FAILED = auto()  # another try may work


class NotPosted(Exception):
    def __init__(self, obstacle: Obstacle | None, *, is_certain: bool) -> None:
        """With no `obstacle`, another try may work. `is_certain` says that the message did not arrive."""
        self.obstacle, self.is_certain = obstacle, is_certain


class Outbox:
    def __init__(self, client: discord.Client, app: App, share: float) -> None:
        """`share` is this process's part of all the shards, and so of the global rate limit."""
        self._client, self._app, self.delivery = client, app, Delivery(client, app)
        self.departed: set[int] = set()  # servers that left during a disconnection, which discord.py still lists
        self._interval, self._next_request = 1 / (REQUESTS_PER_SECOND * share), 0.0
        self._pacing = Queues()  # by server, so that servers take turns
        self._limited: TLRUCache[int, float] = TLRUCache(_REMEMBERED, lambda _, wait, now: now + wait)
        self._tokens: TTLCache[int, Editor] = TTLCache(_REMEMBERED, _TOKEN_SECONDS)  # by message
        self.lent: TTLCache[int, discord.Webhook] = TTLCache(_REMEMBERED, _TOKEN_SECONDS)  # by subject

    def remember(self, id_: int, token: Editor) -> None:
        """Edits through an interaction's token need no permissions, and skip the global rate limit."""
        self._tokens[id_] = token

    async def roles(self, server: int, players: list[int], seconds: float) -> Roles:
        """Return what is known of some members. Those who were last seen over `seconds` ago are looked up."""
        return await self.delivery.members.roles(server, players, seconds, LOOKUP_SECONDS) if self.guild(server) else {}

    def guild(self, server: int | None) -> discord.Guild | None:
        return None if server in self.departed else self._client.get_guild(server or 0)

    def obstacle(self, place: Place) -> Obstacle | None:
        """Return what keeps the bot from posting in a channel, as far as the gateway has said. No request is made."""
        guild = self.guild(place.server)
        if guild is None:
            return None if place.server is None and place.reachable else Obstacle.NOT_INVITED
        if guild.unavailable or not guild.me:  # in an outage, nothing is known
            return None
        if (channel := guild.get_channel_or_thread(place.channel)) is None:  # or it is an archived or private thread
            return Obstacle.GONE
        if not isinstance(channel, discord.abc.Messageable):
            return Obstacle.FORUM
        may = channel.permissions_for(guild.me)
        if not may.view_channel:
            return Obstacle.HIDDEN
        may_send = may.send_messages_in_threads if isinstance(channel, discord.Thread) else may.send_messages
        return None if may_send else Obstacle.DENIED

    def may_ping_any_role(self, place: Place) -> bool:
        """Whether the bot has Mention Everyone in a channel. Without it, only a mentionable role can be pinged."""
        guild = self.guild(place.server)
        channel = guild and guild.get_channel(place.channel)
        return bool(guild and guild.me and channel and channel.permissions_for(guild.me).mention_everyone)

    async def post(self, place: Place, message: Message, nonce: str) -> int:
        """Post, or raise `NotPosted`. For a few minutes, Discord answers a repeated nonce with the first message."""

        async def send(payload: Payload) -> int:
            async with self._paced(place, place.channel):
                return (await self._client.get_partial_messageable(place.channel).send(nonce=nonce, **payload.new)).id

        if (guild := self.guild(place.server)) and guild.unavailable:  # an outage's errors look like a lost channel's
            raise NotPosted(None, is_certain=True)
        try:
            return await self.delivery.deliver(message, place, send)
        except UNDELIVERED as error:
            raise _not_posted(error, place) from None

    def prefers_token(self, subject: int, place: Place) -> bool:
        """Whether a token was lent for `subject`, and a post in the channel would be refused or have to queue."""
        has_queue = self._next_request > time.monotonic() - _BURST_SECONDS / 2
        return subject in self.lent and (has_queue or self.obstacle(place) is not None)

    async def follow_up(self, subject: int, place: Place, message: Message) -> int | None:
        """Post with the lent token, or raise `NotPosted`. Return None if Discord forces the message to be private."""

        async def send(payload: Payload) -> int | None:
            sent: discord.WebhookMessage = await token.send(wait=True, **payload.new)
            if sent.flags.ephemeral:
                return None
            self.remember(sent.id, partial(token.edit_message, sent.id))
            return sent.id

        if subject not in self.lent:
            raise NotPosted(None, is_certain=True)
        token = self.lent[subject]
        try:
            return await self.delivery.deliver(message, place, send)
        except UNDELIVERED as error:
            self.lent.pop(subject, None)
            raise NotPosted(None, is_certain=_not_posted(error, place).is_certain) from None

    async def find(self, place: Place, message: Message, since: float) -> list[int] | None:
        """List the bot's posts soon after `since` with this message's first line. Return None if it may not read."""
        channel = self._client.get_channel(place.channel)
        if not isinstance(channel, discord.TextChannel | discord.Thread):
            return None
        if not channel.permissions_for(channel.guild.me).read_message_history:
            return None
        heading = message.text.say(await translator_for(self._app, place, private=False)).partition("\n")[0]
        try:
            soon_after = channel.history(limit=100, after=datetime.fromtimestamp(since - 2, UTC))
            return [m.id async for m in soon_after if m.author == self._client.user and text_of(m).startswith(heading)]
        except UNDELIVERED:
            raise NotPosted(None, is_certain=False) from None

    async def edit(self, place: Place, id_: int, message: Message) -> Edit:
        token = self._tokens.get(id_) if message.buttons else self._tokens.pop(id_, None)

        async def edit(payload: Payload) -> None:
            if token:
                await token(**payload.edit)
            else:
                async with self._paced(place, id_):
                    channel = self._client.get_partial_messageable(place.channel)
                    await channel.get_partial_message(id_).edit(**payload.edit)

        # Refused requests count against the host's address, so none is made that is sure to be refused.
        if not (token or (place.reachable and self.obstacle(place) not in (Obstacle.HIDDEN, Obstacle.NOT_INVITED))):
            return Edit.REFUSED
        try:
            await self.delivery.deliver(message, place, edit, over_a_card=True)
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if token and code in _DEAD_TOKEN:
                self._tokens.pop(id_, None)
                return await self.edit(place, id_, message)
            log.debug("A message was left as it is: channel=%d code=%s", place.channel, code)
            if code == _ARCHIVED and await self._reopen(place):
                return Edit.FAILED
            if code == _UNKNOWN_MESSAGE or _OBSTACLES.get(code or 0) is Obstacle.GONE:
                return Edit.GONE
            if getattr(error, "status", None) not in range(400, 429):
                return Edit.FAILED
            self._limited[id_] = _REFUSED_SECONDS
            return Edit.REFUSED
        return Edit.DONE

    async def _reopen(self, place: Place) -> bool:
        with suppress(*UNDELIVERED):
            async with self._paced(place, place.channel):
                thread = await self._client.fetch_channel(place.channel)
                return (
                    isinstance(thread, discord.Thread) and not thread.locked and bool(await thread.edit(archived=False))
                )
        return False

    @asynccontextmanager
    async def _paced(self, place: Place, target: int) -> AsyncIterator[None]:
        """Keep to `REQUESTS_PER_SECOND`, and to any long wait that is set for the message or channel `target`.

        A few requests may go at once after a quiet spell.
        """
        if target in self._limited:
            raise discord.RateLimited(0)
        async with self._pacing.alone(place.server or place.channel):
            now = time.monotonic()
            self._next_request = max(self._next_request, now - _BURST_SECONDS) + self._interval
            await asyncio.sleep(max(0, self._next_request - now))
        try:
            yield
        except discord.RateLimited as error:
            self._limited[target] = error.retry_after
            raise


async def forbid_second_follow_up(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
    """Stop discord.py from repeating a follow-up after a server error. It has no nonce, and may have been posted."""
    if end.response.status >= 500 and end.method == "POST" and "/webhooks/" in end.url.path:
        end.response.release()
        raise aiohttp.ClientError


def _not_posted(error: Exception, place: Place) -> NotPosted:
    status, code = getattr(error, "status", None), getattr(error, "code", 0)
    log.info("A post failed: channel=%d status=%s code=%s", place.channel, status, code)
    never_arrived = isinstance(error, aiohttp.ClientConnectorError | discord.RateLimited) or status in range(400, 500)
    return NotPosted(_OBSTACLES.get(code), is_certain=never_arrived)
