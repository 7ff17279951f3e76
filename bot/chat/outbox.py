"""Posting and editing in channels."""

import logging
from datetime import UTC, datetime
from typing import Any

import aiohttp
import discord
from cachetools import TTLCache

from bot.chat.components import UNDELIVERED
from bot.chat.delivery import Delivery
from bot.chat.languages import Languages
from bot.chat.responder import Access, NotPosted, Place
from bot.render.message import Message

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * 60  # an interaction's token lives for 15 minutes
_REMEMBERED = 20_000
_CLOCKS_APART = 30  # seconds between the host's and Discord's
_DEAD_TOKEN = (10015, 50027)


class DiscordOutbox:
    def __init__(self, client: discord.Client, languages: Languages) -> None:
        self._client, self.delivery = client, Delivery(client, languages)
        self._tokens: TTLCache[int, discord.Webhook] = TTLCache(_REMEMBERED, _TOKEN_SECONDS)

    def remember(self, id_: int, token: discord.Webhook) -> None:
        """Edits through an interaction's token need no permissions, and skip the global rate limit."""
        self._tokens[id_] = token

    def forget(self, id_: int) -> None:
        self._tokens.pop(id_, None)

    def access(self, place: Place) -> Access:
        guild = self._client.get_guild(place.server or 0)
        if guild and (guild.unavailable or not guild.me):
            return Access.UNKNOWN
        channel = guild.get_channel(place.channel) if guild else None
        if guild and not channel:
            return Access.GONE
        may_post = (
            guild and isinstance(channel, discord.abc.Messageable) and channel.permissions_for(guild.me).send_messages
        )
        return Access.OPEN if may_post else Access.DENIED

    async def post(self, place: Place, message: Message, nonce: str | None = None) -> int:
        async def send(text: str, files: list[discord.File], rows: discord.ui.View | None) -> int:
            channel = self._client.get_partial_messageable(place.channel)
            parts: dict[str, Any] = {"view": rows, "files": files, "nonce": nonce}
            return (await channel.send(text, **parts)).id

        return await self.delivery.deliver(message, place, send)

    async def post_once(self, place: Place, message: Message, nonce: str) -> int:
        try:
            return await self.post(place, message, nonce)
        except UNDELIVERED as error:
            status = getattr(error, "status", None)
            access = {400: Access.DENIED, 403: Access.DENIED, 404: Access.GONE}.get(status or 0, Access.UNKNOWN)
            never_arrived = isinstance(error, aiohttp.ClientConnectorError) or status in range(400, 500)
            raise NotPosted(access, is_certain=never_arrived) from None

    async def own_messages(self, place: Place, since: float) -> dict[int, str] | None:
        channel = self._client.get_channel(place.channel)
        if not (
            isinstance(channel, discord.TextChannel) and channel.permissions_for(channel.guild.me).read_message_history
        ):
            return None
        try:
            soon_after = channel.history(limit=100, after=datetime.fromtimestamp(since - _CLOCKS_APART, UTC))
            return {each.id: each.content async for each in soon_after if each.author == self._client.user}
        except UNDELIVERED:
            raise NotPosted(Access.UNKNOWN, is_certain=False) from None

    async def edit(self, place: Place, id_: int, message: Message) -> bool:
        token = self._tokens.get(id_) if message.buttons else self._tokens.pop(id_, None)

        async def edit(text: str, files: list[discord.File], rows: discord.ui.View | None) -> None:
            if token:
                await token.edit_message(id_, content=text, view=rows, attachments=files)
            else:
                posted = self._client.get_partial_messageable(place.channel).get_partial_message(id_)
                await posted.edit(content=text, view=rows, attachments=files)

        if not (token or place.reachable):
            return True
        try:
            await self.delivery.deliver(message, place, edit)
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if token and code in _DEAD_TOKEN:
                self._tokens.pop(id_, None)
                return await self.edit(place, id_, message)
            log.debug("A message was left as it is: channel=%d code=%s", place.channel, code)
            return getattr(error, "status", None) in range(400, 429)
        return True
