"""The use cases, wired together."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from bot.service.coaching.coach import Coach
from bot.service.crowd.rounds import Rounds
from bot.service.dailies.mornings import MorningPosts
from bot.service.dailies.posting import Dailies
from bot.service.matches.repository import Repository
from bot.service.matches.starting import Starting
from bot.service.matches.turns import Turns
from bot.service.privacy.players import Players
from bot.service.privacy.retention import Retention
from bot.service.races.races import Races
from bot.service.rankings.moderation import Moderation
from bot.service.rankings.stats import Stats
from bot.service.settings.servers import Servers
from bot.service.solver.pool import SolverPool
from bot.service.solver.puzzles import Puzzles
from bot.service.words.library import Library
from bot.service.words.standard import WordLists
from bot.service.words.uploads import UploadedWords
from bot.store.store import Store


class Service:
    def __init__(self, store: Store, lists: WordLists, solver: SolverPool, clock: Callable[[], float]) -> None:
        self.store, self.solver, self.clock = store, solver, clock
        library = Library(store, lists)
        self.matches = matches = Repository(store, library)
        self.puzzles = puzzles = Puzzles(store, library, solver)
        self.starting = Starting(matches, store, library, solver, puzzles)
        self.dailies = Dailies(matches, store)
        self.races = Races(matches, store, library, puzzles)
        self.mornings = MorningPosts(matches, store, puzzles)
        self.turns = Turns(matches, store, library, solver)
        self.rounds = Rounds(matches, store, self.turns, clock)
        self.coach = Coach(matches, store, lists, solver, puzzles)
        self.stats = Stats(matches, store)
        self.moderation = Moderation(store)
        self.servers = Servers(store, lists)
        self.uploads = UploadedWords(store, lists)
        self.players = Players(matches, store)
        self.retention = Retention(store, clock)

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        path: Path | None,
        lists: WordLists,
        solver: SolverPool,
        clock: Callable[[], float] = time.time,
        backups: Path | None = None,
    ) -> AsyncIterator["Service"]:
        """With no path, nothing is saved. `clock` is for timers, since a request carries its own time."""
        async with Store.open(path, backups, clock) as store:
            try:
                yield cls(store, lists, solver, clock)
            finally:
                await solver.close()
