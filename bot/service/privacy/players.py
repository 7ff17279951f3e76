"""A player's personal look for boards, and the download and erasure of their data."""

import asyncio
import json

from bot.service.matches.repository import Repository
from bot.service.model.request import Request, Snapshot
from bot.service.model.settings import Look, Palette, Style
from bot.service.queues import Queues
from bot.service.saving import saving
from bot.store.store import Store
from engine.text import tr


class Players:
    def __init__(self, matches: Repository, store: Store) -> None:
        self._matches, self._store = matches, store
        self._exports = Queues()  # one at a time for each player, so that other long reads get in between

    async def choose_view(
        self, request: Request, style: Style | None, palette: Palette | None, *, reset: bool
    ) -> Snapshot:
        snapshot = await self._matches.load(request)
        if not (style or palette or reset):
            return snapshot
        old = (None if reset else snapshot.personal_look) or snapshot.settings.look
        new = Look(style or old.style, palette or old.palette) if style or palette else None
        await self._store.players.set_look(request, (new.style, new.palette) if new else None)
        return await self._matches.load(request)

    async def export(self, request: Request) -> bytes:
        """Everything stored about a player, as JSON."""
        async with self._exports.alone(request.player):
            data = await self._store.privacy.export(request.player)
        return (await asyncio.to_thread(json.dumps, data, indent=1)).encode()

    async def erase(self, request: Request) -> None:
        with saving(tr("Nothing was erased.")):
            await self._store.privacy.erase(request.player, request)
        await self._store.scrub()
