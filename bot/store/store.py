"""The store, by subject."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.lexicons import Lexicons
from bot.store.matches import Matches
from bot.store.mornings import Mornings
from bot.store.players import Players
from bot.store.rounds import Rounds
from bot.store.scopes import Scopes
from bot.store.scores import Scores
from bot.store.sqlite.database import Database
from bot.store.uploads import Uploads


class Store:
    def __init__(self, database: Database) -> None:
        self.matches = Matches(database)
        self.lexicons = Lexicons(database)
        self.uploads = Uploads(database)
        self.scores = Scores(database)
        self.rounds = Rounds(database)
        self.mornings = Mornings(database)
        self.scopes = Scopes(database)
        self.players = Players(database)
        self.scrub = database.scrub
        self.found_damage, self.refuse_everything = database.found_damage, database.refuse_everything

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path | None) -> AsyncIterator["Store"]:
        """With no path, nothing is saved."""
        async with Database.open(path) as database:
            yield cls(database)
