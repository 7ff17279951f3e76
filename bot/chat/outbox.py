"""Posting and editing in channels."""

import logging

import discord
from cachetools import TTLCache

from bot.chat.delivery import UNDELIVERED, button_rows, deliver
from bot.render.message import Message

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * 60  # an interaction's token lives for 15 minutes
_REMEMBERED = 20_000
_DEAD_TOKEN = (10015, 50027)


class DiscordOutbox:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._tokens: TTLCache[int, discord.Webhook] = TTLCache(_REMEMBERED, _TOKEN_SECONDS)

    def remember(self, id_: int, token: discord.Webhook) -> None:
        """Edits through an interaction's token need no permissions, and skip the global rate limit."""
        self._tokens[id_] = token

    async def post(self, channel: int, message: Message, *, may_attach: bool) -> int:
        async def send(message: Message, files: list[discord.File]) -> int:
            place = self._client.get_partial_messageable(channel)
            return (await place.send(message.text, view=button_rows(message) or discord.utils.MISSING, files=files)).id

        return await deliver(message, send, may_attach=may_attach)

    async def edit(self, channel: int, id_: int, message: Message, *, sees_channel: bool) -> None:
        token = self._tokens.get(id_) if message.buttons else self._tokens.pop(id_, None)
        try:
            if token:
                await token.edit_message(id_, content=message.text, view=button_rows(message), attachments=[])
            elif sees_channel:
                posted = self._client.get_partial_messageable(channel).get_partial_message(id_)
                await posted.edit(content=message.text, view=button_rows(message), attachments=[])
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if token and code in _DEAD_TOKEN:
                self._tokens.pop(id_, None)
                await self.edit(channel, id_, message, sees_channel=sees_channel)
            else:
                log.debug("A message was left as it is: channel=%d code=%s", channel, code)
