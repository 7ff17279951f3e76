"""A player's personal look for boards, and the download and erasure of their data."""

import asyncio
import io
import json
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from bot.service.matches.repository import Repository
from bot.service.model.request import Request, Snapshot
from bot.service.model.settings import Look, Palette, Style
from bot.service.queues import Queues
from bot.service.saving import saving
from bot.store.store import Store
from engine.text import tr

FILE_BYTES = 8_000_000  # Discord takes 10 MiB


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

    async def export(self, request: Request) -> list[tuple[str, bytes]]:
        """Return everything stored about a player, as named files that are each small enough for Discord."""
        async with self._exports.alone(request.player):
            return await asyncio.to_thread(_files, await self._store.privacy.export(request.player), "absurdle-data")

    async def erase(self, request: Request) -> None:
        with saving(tr("Nothing was erased.")):
            await self._store.privacy.erase(request.player, request)
        await self._store.scrub()


def _files(data: dict[str, Any], name: str) -> list[tuple[str, bytes]]:
    """Write JSON. If that is too large, zip it, and if that is still too large, put half of each list in each part."""
    if len(text := json.dumps(data, indent=1).encode()) <= FILE_BYTES:
        return [(f"{name}.json", text)]
    with ZipFile(zipped := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", text)
    if len(zipped.getvalue()) <= FILE_BYTES:
        return [(f"{name}.zip", zipped.getvalue())]
    halves = ({key: rows[half::2] if isinstance(rows, list) else rows for key, rows in data.items()} for half in (0, 1))
    return [file for number, half in enumerate(halves, 1) for file in _files(half, f"{name}-{number}")]
