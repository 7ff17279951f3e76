"""The last step of every message: its language, names, commands and tiles, and doing without what Discord refuses."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.chat.sending.components import button_rows
from bot.chat.sending.languages import Languages
from bot.chat.sending.names import Names
from bot.chat.sending.responder import Place
from bot.chat.sending.tile_emoji import TileEmoji
from bot.render import markup
from bot.render.markup import Known
from bot.render.message import Message
from bot.service.queues import Queues

log = logging.getLogger(__name__)
T = TypeVar("T")
Post = Callable[[str, list[discord.File], discord.ui.View | None], Awaitable[T]]

ALREADY_ACKNOWLEDGED = 40060  # an earlier try got through, though Discord answered it with an error
LOOKUP_SECONDS = 1.0  # the deferral's timer runs on meanwhile, so this never risks the 3 seconds


class Delivery:
    def __init__(self, client: discord.Client, languages: Languages) -> None:
        self.names, self.tiles, self.languages = Names(client), TileEmoji(client), languages
        self.commands: dict[str, int] = {}
        self._drawing = Queues()  # one picture at a time for each server, so that none can fill the threads

    async def deliver(self, message: Message, place: Place, post: Post[T]) -> T:
        to, file = await self.languages.of(place, private=message.private), message.attachment
        rows = button_rows(message, to)
        if file and place.may_attach:
            text = message.text.say(to)
            known = await self._look_up(text, message, place)
            async with self._drawing.alone(place.server or place.channel):
                data = io.BytesIO(await asyncio.to_thread(file.make, known.names, to))
            try:
                files = [discord.File(data, file.name, description=file.alt.say(to))]
                return await post(markup.finish(text, known), files, rows)
            except discord.HTTPException as error:
                if error.status not in (400, 403, 413) or error.code == ALREADY_ACKNOWLEDGED:
                    raise
                log.info("A file was refused, so the text goes alone: code=%d", error.code)
        text = ((file and file.text_without) or message.text).say(to)
        known = await self._look_up(text, message, place)
        try:
            return await post(markup.finish(text, known), [], rows)
        except discord.HTTPException as error:
            if not known.tiles or error.status not in (400, 403) or error.code == ALREADY_ACKNOWLEDGED:
                raise
        sent = await post(markup.finish(text, replace(known, tiles={})), [], rows)
        log.warning("A message was refused for its tiles, so squares stand in for a while")
        self.tiles.distrust()
        return sent

    async def _look_up(self, text: str, message: Message, place: Place) -> Known:
        players, palettes = markup.mentioned(text), markup.tile_palettes(text)
        tiles = (task for palette in palettes for task in self.tiles.want(palette, message.alphabet))
        if pending := [*self.names.look_up(place.server, players), *tiles]:
            await asyncio.wait(pending, timeout=LOOKUP_SECONDS)
        return Known(self.names.known(place.server, players), self.commands, self.tiles.ids if palettes else {})
