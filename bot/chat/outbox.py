"""Posting and editing in channels."""

import logging

import discord
from cachetools import TTLCache

from bot.chat.components import UNDELIVERED, button_rows
from bot.chat.delivery import Delivery
from bot.chat.responder import Place
from bot.render.message import Message

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * 60  # an interaction's token lives for 15 minutes
_REMEMBERED = 20_000
_DEAD_TOKEN = (10015, 50027)


class DiscordOutbox:
    def __init__(self, client: discord.Client) -> None:
        self._client, self.delivery = client, Delivery(client)
        self._tokens: TTLCache[int, discord.Webhook] = TTLCache(_REMEMBERED, _TOKEN_SECONDS)

    def remember(self, id_: int, token: discord.Webhook) -> None:
        """Edits through an interaction's token need no permissions, and skip the global rate limit."""
        self._tokens[id_] = token

    async def post(self, place: Place, message: Message) -> int:
        async def send(text: str, files: list[discord.File]) -> int:
            channel = self._client.get_partial_messageable(place.channel)
            return (await channel.send(text, view=button_rows(message) or discord.utils.MISSING, files=files)).id

        return await self.delivery.deliver(message, place, send)

    async def edit(self, place: Place, id_: int, message: Message) -> None:
        token = self._tokens.get(id_) if message.buttons else self._tokens.pop(id_, None)

        async def edit(text: str, files: list[discord.File]) -> None:
            if token:
                await token.edit_message(id_, content=text, view=button_rows(message), attachments=files)
            else:
                posted = self._client.get_partial_messageable(place.channel).get_partial_message(id_)
                await posted.edit(content=text, view=button_rows(message), attachments=files)

        if not (token or place.reachable):
            return
        try:
            await self.delivery.deliver(message, place, edit)
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if token and code in _DEAD_TOKEN:
                self._tokens.pop(id_, None)
                await self.edit(place, id_, message)
            else:
                log.debug("A message was left as it is: channel=%d code=%s", place.channel, code)
