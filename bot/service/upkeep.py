"""Look after the database while the bot runs: watch for damage, and make the day's backup."""

import asyncio
import logging
import threading
from collections.abc import Callable
from datetime import UTC, date, datetime
from pathlib import Path

from bot.store.errors import CannotOpen, Damaged
from bot.store.sqlite import files
from bot.store.sqlite.backups import Backups
from bot.store.sqlite.health import Notes, missing
from bot.store.store import Store

log = logging.getLogger(__name__)

_LOOK_SECONDS = 1


class Upkeep:
    def __init__(self, database: Path, backups: Path, clock: Callable[[], float]) -> None:
        self._database, self._notes = database, Notes(database)
        self._backups, self._clock = Backups(database, backups), clock
        self._verified_on: date | None = None
        self._stopping = threading.Event()

    async def run(self, store: Store, *, leads: bool) -> None:
        """Watch until cancelled, or raise `Damaged`. The process that `leads` also calls `look_after` each hour."""
        task: asyncio.Task[None] | None = None
        last_hour, inode = None, self._inode()
        try:
            while True:
                await asyncio.sleep(_LOOK_SECONDS)  # Sleep first, to leave the processor to start-up.
                if found := store.found_damage():
                    raise found
                if self._inode() != inode:  # SQLite would go on writing to the old file without noticing.
                    raise missing(self._database, "was moved, deleted or replaced while the bot ran")
                if noted := self._notes.get("damage"):
                    raise Damaged(noted)
                if task and task.done():
                    task.result()
                    task = None
                if leads and not task and (hour := self._clock() // 3600) != last_hour:
                    last_hour, task = hour, asyncio.create_task(asyncio.to_thread(self.look_after))
        except Damaged as damage:
            store.refuse_everything(damage)
            self._notes.set(damage=str(damage))  # The other processes and the next start read this note.
            raise
        finally:
            self._stopping.set()
            if task:
                await asyncio.gather(task, return_exceptions=True)

    def look_after(self) -> None:
        """Back up and verify the database, unless that was done today. Damage is raised; other failures are logged."""
        now, stop = self._clock(), self._stopping.is_set
        today = datetime.fromtimestamp(now, UTC).date()
        try:
            try:
                if copy := self._backups.make(now, stop):
                    self._verified_on = today  # Making a backup verifies every page.
                    log.info("Backed up to %s", copy)
            finally:
                if self._verified_on != today:
                    files.inspect(self._database, stop)
                    self._verified_on = today
        except Damaged:
            raise
        except CannotOpen as error:
            if not stop():
                log.error("The day's backup or check failed, and is tried again within an hour. %s", error)

    def _inode(self) -> int | None:
        try:
            return self._database.stat().st_ino
        except OSError:
            return None
