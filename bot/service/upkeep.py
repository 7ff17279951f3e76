"""Look after the database while the bot runs: watch for damage, and make the day's backup."""

import asyncio
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path

from bot.store.errors import CannotOpen, Damaged
from bot.store.sqlite import files
from bot.store.sqlite.backups import Backups
from bot.store.sqlite.health import Notes, missing
from bot.store.store import Store

log = logging.getLogger(__name__)

_LOOK_SECONDS, _RETRY_SECONDS = 1, 3600


class Upkeep:
    def __init__(self, database: Path, backups: Path | None) -> None:
        self._database, self._notes = database, Notes(database)
        self._backups = backups and Backups(database, backups)
        self._checked: date | None = None
        self._stopping = threading.Event()

    async def run(self, store: Store, *, leads: bool) -> None:
        """It ends only by raising `Damaged`. Of several processes, the one that `leads` reads and copies."""
        looking: asyncio.Task[None] | None = None
        due, day, opened = 0.0, None, self._identity()
        try:
            while True:
                await asyncio.sleep(_LOOK_SECONDS)  # first, so that start-up does not share a core with it
                if found := store.found_damage():
                    raise found
                if self._identity() != opened:
                    raise missing(self._database, "was moved, deleted or replaced while the bot ran")
                if noted := self._notes.get("damage"):
                    raise Damaged(noted)
                if looking and looking.done():
                    looking.result()
                    looking = None
                if leads and not looking and (time.monotonic() >= due or self._today() != day):
                    due, day = time.monotonic() + _RETRY_SECONDS, self._today()
                    looking = asyncio.create_task(asyncio.to_thread(self.look_after))
        except Damaged as damage:
            store.refuse_everything(damage)
            self._notes.set(damage=str(damage))  # for the other processes, and for the next start
            raise
        finally:
            self._stopping.set()
            if looking:
                await asyncio.gather(looking, return_exceptions=True)

    def look_after(self) -> None:
        """Once a day every page is read: by the backup, if one is made."""
        today = self._today()
        with self._logged("The day's backup failed, and is tried again in an hour. %s"):
            if self._backups and (copy := self._backups.make(today, self._stopping.is_set)):
                self._checked = today
                log.info("Backed up to %s", copy)
        with self._logged("%s"):
            if self._checked != today:
                files.verify_in_use(self._database, self._stopping.is_set)
                self._checked = today

    @contextmanager
    def _logged(self, message: str) -> Iterator[None]:
        try:
            yield
        except Damaged:
            raise
        except CannotOpen as error:
            if not self._stopping.is_set():
                log.error(message, error)

    def _identity(self) -> int | None:
        """SQLite would go on writing to a file that no longer has a name."""
        try:
            return self._database.stat().st_ino
        except OSError:
            return None

    def _today(self) -> date:
        return datetime.now(UTC).date()
