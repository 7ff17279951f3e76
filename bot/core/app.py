"""What a feature's rules are given: the database, the words, the matches, the solver and the clock."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from cachetools import TTLCache

from bot.core.database import Database
from bot.core.hooks import Hooks, load_features
from bot.core.library import Library
from bot.core.limits import Queues
from bot.core.repository import Repository
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists

OPENED: Hooks[Callable[["App"], Awaitable[None]]] = Hooks()  # run before anything else uses the database


class App:
    def __init__(
        self, database: Database, lists: WordLists, solver: SolverPool, clock: Callable[[], float], backups: Path | None
    ) -> None:
        self.database, self.read, self.write = database, database.read, database.write
        self.lists, self.solver, self.clock, self.backups = lists, solver, clock, backups
        self.library = Library(database, lists)
        self.matches = Repository(database, self.library)
        self.queues = Queues()  # A feature begins each of its keys with a name of its own.
        self.cache: TTLCache[Hashable, Any] = TTLCache(64, 15 * 60)  # keyed like the queues, for what can be made again

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        path: Path | None,
        lists: WordLists,
        solver: SolverPool,
        clock: Callable[[], float] = time.time,
        backups: Path | None = None,
    ) -> AsyncIterator["App"]:
        """With no path, nothing is saved. `clock` is for timers, since a request carries its own time."""
        load_features("store", "modes", "rules", "view")
        async with Database.open(path, clock) as database:
            try:
                app = cls(database, lists, solver, clock, backups)
                for hook in OPENED:
                    await hook(app)
                yield app
            finally:
                await solver.close()
