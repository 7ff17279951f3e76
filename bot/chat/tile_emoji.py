"""Lettered tiles, as application emoji. They are drawn and uploaded when a message first needs them."""

import asyncio
import logging
import time
from itertools import product

import discord

from bot.chat.members import UNDELIVERED
from bot.core.settings import Palette
from bot.views.markup import tile_name
from engine.alphabet import Alphabet

log = logging.getLogger(__name__)

_CHECK_SECONDS = 10 * 60  # so a tile that failed, or that the host deleted, is soon put back
_MOST_FAILURES = 3


class TileEmoji:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.ids: dict[str, int] = {}
        self._next_check = 0.0
        self._capitals: dict[str, None] = {}  # of every alphabet that has been played with them
        self._listing: asyncio.Task[bool] | None = None
        self._uploading: asyncio.Task[None] | None = None

    def want(self, first: Palette, alphabet: Alphabet) -> list[asyncio.Task[bool]]:
        """Start uploading missing tiles, beginning with the palette `first`. Return any task worth a brief wait."""
        if new := dict.fromkeys(each for each in alphabet.capitals.values() if each not in self._capitals):
            self._capitals, self._next_check = new | self._capitals, 0
        if time.monotonic() >= self._next_check and (self._uploading is None or self._uploading.done()):
            self._next_check = time.monotonic() + _CHECK_SECONDS
            self._listing = asyncio.create_task(self._list())
            self._uploading = asyncio.create_task(self._upload(self._listing, first))
        return [self._listing] if self._listing and not self._listing.done() and not self.ids else []

    def distrust(self) -> None:
        """Forget the tiles, after Discord has refused a message with them. Squares stand in until the next check."""
        self.ids = {}

    def close(self) -> None:
        if self._uploading:
            self._uploading.cancel()

    async def _list(self) -> bool:
        try:
            self.ids = {emoji.name: emoji.id for emoji in await self._client.fetch_application_emojis()}
        except UNDELIVERED as error:
            log.warning("Could not list the tiles, so squares stand in: code=%s", getattr(error, "code", None))
            return False
        return True

    async def _upload(self, listing: asyncio.Task[bool], first: Palette) -> None:
        if not await listing:
            return
        from bot.views.grid import draw_tile

        failures = 0
        for palette, letter, mark in product(sorted(Palette, key=lambda each: each != first), self._capitals, "012"):
            if (name := tile_name(letter, mark, palette)) in self.ids:
                continue
            image = await asyncio.to_thread(draw_tile, letter, mark, palette)
            try:
                self.ids[name] = (await self._client.create_application_emoji(name=name, image=image)).id
            except UNDELIVERED as error:
                if await self._list() and name in self.ids:
                    continue  # another process uploaded it first
                if (failures := failures + 1) == _MOST_FAILURES:
                    code = getattr(error, "code", None)
                    log.warning("Could not upload the tiles, so squares stand in: code=%s", code)
                    return
