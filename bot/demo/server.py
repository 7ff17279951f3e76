"""A simulated server with the real bot in it, and the page that shows it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from cachetools import LRUCache
from simcord.backend.cdn import CDN_BASE

from bot.chat.client import Client
from bot.config import Config
from bot.core.app import App
from bot.core.settings import Palette
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from bot.views.grid import draw_tile
from bot.views.markup import tile_name
from engine.languages import codes, language_of

TICK_SECONDS = 0.25
_CAPITALS = {capital for code in codes() for capital in language_of(code).alphabet.capitals.values()}
_TILES = {tile_name(*tile): tile for tile in product(_CAPITALS, "012", Palette)}


_Buttons = dict[int, list[dict[str, Any]]]  # by message


class Server:
    """simcord does one thing at a time, so hold `busy` for anything that touches it."""

    def __init__(self, env: simcord.Env, app: App, port: int) -> None:
        self.env, self.app, self.busy = env, app, asyncio.Lock()
        self.guild = env.create_guild("Absurdle demo")
        may = discord.Permissions(manage_guild=True, manage_messages=True)
        self.visitor = self.guild.add_member(
            env.create_user("Visitor"), roles=[self.guild.create_role("Host", permissions=may)]
        )
        self.friend = self.guild.add_member(env.create_user("Friend"))
        no_threads = discord.PermissionOverwrite(create_public_threads=False)  # the page can show only this channel
        self.channel = self.guild.create_text_channel("absurdle", overwrites={self.guild.default_role: no_threads})
        self.preview = env.preview(self.channel, viewers=[self.visitor, self.friend], layout="channel", port=port)
        self._act, self.preview._action = self.preview._action, self._deliver  # type: ignore[method-assign, assignment]
        self._ahead, self._published = 0.0, 0
        self._buttons: _Buttons = {}  # a message that has lost its buttons keeps them here
        self._drawn: LRUCache[tuple[object, object], _Buttons] = LRUCache(256)  # by page and revision

    @classmethod
    @asynccontextmanager
    async def open(cls, port: int = 0) -> AsyncIterator["Server"]:
        async def keep_time() -> None:
            while True:  # simcord waits for each of the bot's tasks to end, unless the task declares a wait
                await env.external_wait(asyncio.sleep(TICK_SECONDS), reason="the next tick")
                while await client.scheduler.tick():
                    await client.scheduler.finish()

        logging.getLogger("discord").setLevel(logging.ERROR)  # it warns of voice and intents, which do not matter here
        solver = SolverPool()
        solver.compile_ahead()
        with TemporaryDirectory(prefix="absurdle-demo-") as folder:
            path = Path(folder) / "demo.db"
            async with App.open(path, WordLists(None), solver, lambda: env.now().timestamp()) as app:
                client = Client(app, Config.model_construct())
                client.scheduler.run = keep_time  # type: ignore[method-assign]
                env = simcord.Env(client, shard_count=1, settle_timeout=300, check_errors=False)
                env.backend.bot_user.name = "Absurdle"
                env.backend.advance_clock(time.time() - env.now().timestamp())
                await env.start()
                try:
                    await client.sync_commands()
                    server = cls(env, app, port)
                    await server.env.settle()
                    async with server.preview:
                        yield server
                finally:
                    await env.shutdown()

    async def tick(self, skip: float = 0) -> None:
        """Bring the simulated time up to the real time, plus any seconds skipped, and show what has changed."""
        backend, self._ahead = self.env.backend, self._ahead + skip
        if (behind := time.time() + self._ahead - self.env.now().timestamp()) > 2 * TICK_SECONDS:
            backend.advance_clock(behind - 2 * TICK_SECONDS)  # there is no need for every tick in between
        await self.env.advance_time(max(0, min(behind, 2 * TICK_SECONDS)))
        if self._published != len(backend.transcript):
            for emoji in backend.application_emojis.values():  # simcord discards the pictures of lettered tiles
                if (url := f"{CDN_BASE}/emojis/{emoji.id}.png") not in self.preview._explicit_assets:
                    self.preview._explicit_assets[url] = "tile.png", draw_tile(*_TILES[emoji.name])
            await self.preview.refresh()
            self._published = len(backend.transcript)
        self._note_buttons()

    def _note_buttons(self) -> None:
        messages = self.env.backend.messages.get(self.channel.id, {})
        self._buttons = self._buttons | {
            id_: each.components for id_, each in messages.items() if "custom_id" in repr(each.components)
        }
        self._drawn.update({(page.id, page.revision): self._buttons for page in self.preview._pages.values()})

    async def _deliver(self, page_id: str | None, action: Mapping[str, Any]) -> dict[str, Any]:
        """Deliver what the page sends as Discord would, even if the channel has changed since the page was drawn.

        The preview refuses such an action, and has no public hook to change that. So simcord's version is pinned.
        """
        async with self.busy:
            drawn = self._drawn.get((page_id, action.get("published_revision")), self._buttons)
            action = {**action, "published_revision": self.preview._get_page(page_id).revision}
            messages = self.env.backend.messages.get(self.channel.id, {})
            pressed = messages.get(int(action.get("target_id") or 0)) if action.get("kind") == "click" else None
            current = pressed.components if pressed else []
            if pressed:
                pressed.components = drawn.get(pressed.id, current)
            try:
                return await self._act(page_id, action)
            finally:
                if pressed and pressed.components is drawn.get(pressed.id) is not current:
                    pressed.components = current
                    await self.preview.refresh()
                self._note_buttons()
