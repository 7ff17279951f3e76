"""Finish a message for sending: translate it, and fill in names, commands and tiles. Retry without a refused part."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.chat.sending.names import Names
from bot.chat.sending.tile_emoji import TileEmoji
from bot.render import markup
from bot.render.catalogues import translated, translator
from bot.render.markup import Known
from bot.render.message import Message
from bot.service.queues import Queues
from bot.service.settings.servers import Servers
from bot.store.values import Place
from engine.text import Translator

log = logging.getLogger(__name__)
T = TypeVar("T")
Post = Callable[[str, list[discord.File], discord.ui.View | None], Awaitable[T]]

ALREADY_ACKNOWLEDGED = 40060  # an earlier try got through, though Discord answered it with an error
LOOKUP_SECONDS = 1.0  # the deferral's timer runs on meanwhile, so this never risks the 3 seconds


class Delivery:
    def __init__(self, client: discord.Client, servers: Servers) -> None:
        self.names, self.tiles, self._servers = Names(client), TileEmoji(client), servers
        self.commands: dict[str, int] = {}
        self._drawing = Queues()  # one picture at a time for each server, so that none can fill the threads

    async def translator(self, place: Place, *, private: bool) -> Translator:
        return await translator_for(self._servers, place, private=private)

    async def deliver(self, message: Message, place: Place, post: Post[T]) -> T:
        to, file = await self.translator(place, private=message.private), message.attachment
        rows = _button_rows(message, to)
        if file and place.may_attach:
            text = message.text.say(to)
            known = await self._look_up(text, message, place)
            async with self._drawing.alone(place.server or place.channel):
                names = self.names.known(place.server, file.players)
                data = io.BytesIO(await asyncio.to_thread(file.make, names, to))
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
        in_the_file = message.attachment.players if message.attachment else ()
        if pending := [*self.names.look_up(place.server, list(dict.fromkeys((*players, *in_the_file)))), *tiles]:
            await asyncio.wait(pending, timeout=LOOKUP_SECONDS)
        return Known(self.names.known(place.server, players), self.commands, self.tiles.ids if palettes else {})


async def translator_for(servers: Servers, place: Place, *, private: bool) -> Translator:
    """Choose the player's language for a private message, and the server's for a public one. A DM may have neither."""
    players, scope = place.language if place.language in translated() else None, place.server or place.channel
    if private and players:
        return translator(players)
    try:
        chosen = servers.languages[scope]
    except KeyError:
        chosen = await servers.read_language(scope)
    return translator(chosen or (None if place.server else players))


def _button_rows(message: Message, to: Translator) -> discord.ui.View | None:
    if not message.buttons:
        return None
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(message.rows()):
        for each in buttons:
            style, label = discord.ButtonStyle[each.tone], each.label.say(to)
            id_ = None if each.url else str(each.press)
            view.add_item(discord.ui.Button(style=style, label=label, custom_id=id_, url=each.url, row=row))
    view.stop()  # presses are routed by id, so discord.py must not keep the view
    return view
