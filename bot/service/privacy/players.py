"""A player's own view, and their say over their data."""

import asyncio
import json
from typing import Any

from bot.service.matches.repository import Channel, Channels, saving
from bot.service.request import Request
from bot.service.settings.preferences import Look, Palette, Style
from bot.store import players as stored_players


class Players:
    def __init__(self, channels: Channels) -> None:
        self._channels, self._database = channels, channels.database

    async def choose_view(
        self, request: Request, style: Style | None, palette: Palette | None, *, reset: bool
    ) -> Channel:
        channel = await self._channels.load(request)
        if not (style or palette or reset):
            return channel
        old = (None if reset else channel.own_look) or channel.settings.look
        new = Look(style or old.style, palette or old.palette) if style or palette else None
        with saving():
            await self._database.write(
                stored_players.set_view, request.player, (new.style, new.palette) if new else None
            )
        return await self._channels.load(request)

    async def export(self, request: Request) -> bytes:
        """Everything stored about a player, as JSON. Ids are strings, since JavaScript would round them."""
        with saving():
            tables = await self._database.report(stored_players.export, request.player)
        return await asyncio.to_thread(_as_json, request.player, tables)

    async def erase(self, request: Request) -> None:
        with saving("Nothing was erased"):
            await self._database.write(stored_players.erase, request.player)
        await self._database.scrub()


def _as_json(player: int, tables: dict[str, list[dict[str, Any]]]) -> bytes:
    readable = {
        name: [{key: str(value) if key.endswith("_id") else value for key, value in row.items()} for row in rows]
        for name, rows in tables.items()
    }
    return json.dumps({"player_id": str(player)} | readable, indent=1).encode()
