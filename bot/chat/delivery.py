"""Finish a message for sending: translate it, and fill in names, commands and tiles. Retry without a refused part."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import discord

from bot.chat.layout import button_rows, layout
from bot.chat.members import Members
from bot.chat.tile_emoji import TileEmoji
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.request import Place
from bot.core.settings import chosen_language
from bot.views import markup
from bot.views.catalogues import translated, translator
from bot.views.markup import Known
from bot.views.message import Message
from engine.text import Translator

log = logging.getLogger(__name__)
T = TypeVar("T")

ALREADY_ACKNOWLEDGED = 40060  # an earlier try got through, though Discord answered it with an error
LOOKUP_SECONDS = 1.0  # the deferral's timer runs on meanwhile, so this never risks the 3 seconds


class Payload(NamedTuple):
    """A finished message, as the keyword arguments of any of discord.py's ways to post or edit one."""

    text: str | None
    files: list[discord.File]
    view: discord.ui.View | discord.ui.LayoutView | None
    mentions: discord.AllowedMentions  # An edit notifies nobody, but it drops any mention that it does not allow again.

    @property
    def new(self) -> dict[str, Any]:
        parts = {"content": self.text, "files": self.files, "view": self.view, "allowed_mentions": self.mentions}
        return {name: part for name, part in parts.items() if part}

    @property
    def edit(self) -> dict[str, Any]:
        return {"content": self.text, "attachments": self.files, "view": self.view, "allowed_mentions": self.mentions}


class Delivery:
    def __init__(self, client: discord.Client, app: App) -> None:
        self.members, self.tiles, self._app = Members(client), TileEmoji(client), app
        self.commands: dict[str, int] = {}

    async def deliver(
        self, message: Message, place: Place, post: Callable[[Payload], Awaitable[T]], *, over_a_card: bool = False
    ) -> T:
        def payload(text: str, known: Known, *files: discord.File) -> Payload:
            if message.accent or over_a_card:
                return Payload(
                    None, [*files], layout(message, markup.finish(text, known), to, has_file=bool(files)), mentions
                )
            return Payload(markup.finish(text, known), [*files], button_rows(message, to), mentions)

        to, file = await translator_for(self._app, place, private=message.private), message.attachment
        roles = [discord.Object(message.pings)] if message.pings else False
        mentions = discord.AllowedMentions(everyone=False, users=False, roles=roles, replied_user=False)
        if file and place.may_attach:
            text = message.text.say(to)
            known = await self._look_up(text, message, place)
            # One picture at a time for each server, so that none can fill the threads.
            async with self._app.queues.alone(("drawing", place.server or place.channel)):
                names = self.members.known(place.server, file.players)
                data = io.BytesIO(await asyncio.to_thread(file.make, names, to))
            try:
                return await post(payload(text, known, discord.File(data, file.name, description=file.alt.say(to))))
            except discord.HTTPException as error:
                if error.status not in (400, 403, 413) or error.code == ALREADY_ACKNOWLEDGED:
                    raise
                log.info("A file was refused, so the text goes alone: code=%d", error.code)
        text = ((file and file.text_without) or message.text).say(to)
        known = await self._look_up(text, message, place)
        try:
            return await post(payload(text, known))
        except discord.HTTPException as error:
            if not known.tiles or error.status not in (400, 403) or error.code == ALREADY_ACKNOWLEDGED:
                raise
        sent = await post(payload(text, replace(known, tiles={})))
        log.warning("A message was refused for its tiles, so squares stand in for a while")
        self.tiles.distrust()
        return sent

    async def _look_up(self, text: str, message: Message, place: Place) -> Known:
        players, palettes = markup.mentioned(text), markup.tile_palettes(text)
        tiles = (task for palette in palettes for task in self.tiles.want(palette, message.alphabet))
        in_the_file = message.attachment.players if message.attachment else ()
        if pending := [*self.members.look_up(place.server, list(dict.fromkeys((*players, *in_the_file)))), *tiles]:
            await asyncio.wait(pending, timeout=LOOKUP_SECONDS)
        return Known(self.members.known(place.server, players), self.commands, self.tiles.ids if palettes else {})


async def translator_for(app: App, place: Place, *, private: bool) -> Translator:
    """Choose the player's language for a private message, and the server's for a public one. A DM may have neither."""
    players, scope = place.language if place.language in translated() else None, place.server or place.channel
    if private and players:
        return translator(players)
    chosen = None
    with suppress(Unavailable):
        chosen = await app.read(chosen_language, scope)
    return translator(chosen or (None if place.server else players))
