"""The last step of every message: fill in its names, commands and tiles, and do without what Discord refuses."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.chat.names import Names
from bot.chat.responder import Place
from bot.chat.tile_emoji import TileEmoji
from bot.render import markup
from bot.render.markup import Known
from bot.render.message import Message

log = logging.getLogger(__name__)
T = TypeVar("T")
Post = Callable[[str, list[discord.File]], Awaitable[T]]

ALREADY_ACKNOWLEDGED = 40060  # an earlier try got through, though Discord answered it with an error
LOOKUP_SECONDS = 1.0  # the deferral's timer runs on meanwhile, so this never risks the 3 seconds


class Delivery:
    def __init__(self, client: discord.Client) -> None:
        self.names, self.tiles = Names(client), TileEmoji(client)
        self.commands: dict[str, int] = {}

    async def deliver(self, message: Message, place: Place, post: Post[T]) -> T:
        file = message.attachment
        if file is None:
            return await self._post(message.text, await self._look_up(message.text, place), post)
        alone = file.text_without or message.text
        if place.may_attach:
            known = await self._look_up(message.text, place)
            data = io.BytesIO(await asyncio.to_thread(file.make, known.names))
            try:
                return await post(
                    markup.finish(message.text, known), [discord.File(data, file.name, description=file.alt)]
                )
            except discord.HTTPException as error:
                if error.status not in (400, 403, 413) or error.code == ALREADY_ACKNOWLEDGED:
                    raise
                log.info("A file was refused, so the text goes alone: code=%d", error.code)
        return await self._post(alone, await self._look_up(alone, place), post)

    async def _post(self, text: str, known: Known, post: Post[T]) -> T:
        try:
            return await post(markup.finish(text, known), [])
        except discord.HTTPException as error:
            if not known.tiles or error.status not in (400, 403) or error.code == ALREADY_ACKNOWLEDGED:
                raise
        sent = await post(markup.finish(text, replace(known, tiles={})), [])
        log.warning("A message was refused for its tiles, so squares stand in for a while")
        self.tiles.distrust()
        return sent

    async def _look_up(self, text: str, place: Place) -> Known:
        players, palettes = markup.mentioned(text), markup.tile_palettes(text)
        pending = [*self.names.look_up(place.server, players), *(t for p in palettes for t in self.tiles.want(p))]
        if pending:
            await asyncio.wait(pending, timeout=LOOKUP_SECONDS)
        return Known(self.names.known(place.server, players), self.commands, self.tiles.ids if palettes else {})
