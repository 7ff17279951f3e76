"""The use cases, wired together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.service.coaching.coach import Coach
from bot.service.coaching.solver_pool import SolverPool
from bot.service.matches.repository import Channels
from bot.service.matches.starting import Starting
from bot.service.matches.turns import Games
from bot.service.privacy.players import Players
from bot.service.rankings.stats import Stats
from bot.service.settings.servers import Servers
from bot.service.word_lists import WordLists
from bot.store.database import Database


class Service:
    def __init__(self, database: Database, lists: WordLists, solver: SolverPool) -> None:
        self.solver = solver
        self.channels = channels = Channels(database, lists)
        self.starting = Starting(channels, solver)
        self.games = Games(channels, solver)
        self.coach = Coach(channels, solver)
        self.stats = Stats(channels)
        self.servers = Servers(channels)
        self.players = Players(channels)

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path | None, lists: WordLists, solver: SolverPool) -> AsyncIterator["Service"]:
        """With no path, nothing is saved."""
        async with Database.open(path) as database:
            try:
                yield cls(database, lists, solver)
            finally:
                await solver.close()
