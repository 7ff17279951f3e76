"""The store, with one attribute for each subject's queries."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.causes import Causes
from bot.store.entries import Entries
from bot.store.lexicons import Lexicons
from bot.store.live import LiveMessages
from bot.store.matches import Matches
from bot.store.moderation import Moderation
from bot.store.mornings import Mornings
from bot.store.players import Players
from bot.store.privacy import Privacy
from bot.store.races import Races
from bot.store.rounds import Rounds
from bot.store.scopes import Scopes
from bot.store.scores import Scores
from bot.store.sqlite.database import Database
from bot.store.uploads import Uploads


class Store:
    def __init__(self, database: Database, erased: Path | None) -> None:
        # A purge follows this order: games go before the lists that they use, and a server's own row goes last.
        # An erasure goes in reverse, since the others find a player's games through `entrants`.
        self.entries = Entries(database)
        self.matches = Matches(database)
        self.races = Races(database)
        self.rounds = Rounds(database)
        self.scores = Scores(database)
        self.moderation = Moderation(database)
        self.uploads = Uploads(database)
        self.lexicons = Lexicons(database)
        self.mornings = Mornings(database)
        self.live = LiveMessages(database)
        self.causes = Causes(database)
        self.players = Players(database)
        self.scopes = Scopes(database)
        self.privacy = Privacy(database, list(vars(self).values()), erased)
        self.scrub = database.scrub
        self.found_damage, self.refuse_everything = database.found_damage, database.refuse_everything

    @classmethod
    @asynccontextmanager
    async def open(
        cls, path: Path | None, backups: Path | None = None, clock: Callable[[], float] = time.time
    ) -> AsyncIterator["Store"]:
        """Open the database at `path`. With no path, nothing is saved."""
        async with Database.open(path, clock) as database:
            store = cls(database, path and backups and backups / f"{path.stem}-erased")
            await store.privacy.repeat_erasures()
            yield store
