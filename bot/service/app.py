"""The use cases, wired together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.service.channels import Channels
from bot.service.coach import Coach
from bot.service.games import Games
from bot.service.lists import WordLists
from bot.service.players import Players
from bot.service.servers import Servers
from bot.service.starting import Starting
from bot.service.stats import Stats
from bot.service.thinking import Thinking
from bot.store.database import Database


class Service:
    def __init__(self, database: Database, lists: WordLists, thinking: Thinking) -> None:
        self.thinking = thinking
        self.channels = channels = Channels(database, lists)
        self.starting = Starting(channels, thinking)
        self.games = Games(channels, thinking)
        self.coach = Coach(channels, thinking)
        self.stats = Stats(channels)
        self.servers = Servers(channels)
        self.players = Players(channels)

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path | None, lists: WordLists, thinking: Thinking) -> AsyncIterator["Service"]:
        """With no path, nothing is saved."""
        async with Database.open(path) as database:
            try:
                yield cls(database, lists, thinking)
            finally:
                await thinking.close()
