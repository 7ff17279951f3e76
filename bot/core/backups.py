"""Look after the database while the bot runs: make, check and prune the daily backups, and stop if it is damaged.

A copy's age is its file's time, which is set from Discord's clock. The date in its name is only a label.
"""

import asyncio
import calendar
import glob
import logging
import os
import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path
from sqlite3 import Connection

from bot.core import files
from bot.core.database import Database
from bot.core.errors import CannotOpen, Damaged, Unavailable
from bot.core.files import Stop

log = logging.getLogger(__name__)

NEWEST_KEPT = 7  # Mondays' backups are kept as well.
MOST_DAYS = 28  # The privacy page promises this.
_LABEL = r"-\d{4}-\d\d-\d\d(?:-2)?"

_LOOK_SECONDS = 1


async def look_after(database: Database, folder: Path | None, clock: Callable[[], float]) -> None:
    """Run until cancelled, or raise `Damaged`. Only the process that is given a `folder` makes the backups."""
    assert database.path
    path, opened, keeper = database.path, database.path.stat(), Keeper(database, clock)
    task: asyncio.Task[None] | None = None
    last_hour = None
    try:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)  # Sleep first, to leave the processor to start-up.
            if not (path.exists() and os.path.samestat(opened, path.stat())):  # SQLite would write on, unaware
                database.damage = files.missing(path, "was moved, deleted or replaced while the bot ran")
            if database.damage:
                raise database.damage
            if folder and (not task or task.done()) and (hour := clock() // 3600) != last_hour:
                last_hour, task = hour, asyncio.create_task(keeper.keep(folder))
    finally:
        keeper.stopping.set()
        if task:
            await task


class Keeper:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock, self.stopping = database, clock, threading.Event()
        self._verified_on: date | None = None

    async def keep(self, folder: Path) -> None:
        """Back up and verify the database, unless that was done today, and delete the copies that have expired."""
        database, path, now, failure = self._database, self._database.path, self._clock(), None
        assert path
        try:
            try:
                await asyncio.to_thread(self._back_up, path, folder, now)
            except CannotOpen as error:
                if isinstance(error, Damaged):
                    raise
                failure = f"The backup of {_day(now)} failed. {error}"
            undeleted = await asyncio.to_thread(prune, path, folder, list(await database.read(_folders)), now)
            if not self.stopping.is_set():
                if failure := failure or undeleted:
                    log.error("%s It is tried again within an hour.", failure)
                await database.write(_note_folder, folder, failure)
        except Damaged as damage:
            database.damage = damage
        except Unavailable as error:
            log.warning("The state of the backups could not be noted: %s", error)

    def _back_up(self, path: Path, folder: Path, now: float) -> None:
        try:
            if copy := make(path, folder, now, self.stopping.is_set):
                self._verified_on = _day(now)  # Making a backup verifies every page.
                log.info("Backed up to %s", copy)
        finally:
            if self._verified_on != _day(now):
                files.inspect(path, self.stopping.is_set)
                self._verified_on = _day(now)


def make(database: Path, folder: Path, now: float, stop: Stop | None = None) -> Path | None:
    """Make today's backup and return it, or return None if it exists."""
    copy = folder / f"{database.stem}-{_day(now)}.db"
    with files.explained(f"Cannot back up to {folder}"):
        if copy.exists() and _made_on(copy) != _day(now):  # a wrong clock gave an earlier backup this name
            copy = copy.with_stem(f"{copy.stem}-2")
        files.require_writable(copy, "a backup in ABSURDLE_BACKUPS")
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if copy.exists():
            return None
        files.back_up(database, copy, stop, now)
    return copy


def prune(database: Path, folder: Path, earlier: list[Path], now: float) -> str | None:
    """Delete expired and unfinished copies, also in `earlier` folders and from upgrades. Describe any failure."""
    today, backups, failure = _day(now), _newest_first(database, folder), None
    others = list(database.parent.glob(f"{glob.escape(database.name)}.v[0-9]*.bak"))
    for other in earlier:
        if other.resolve() != folder.resolve():
            others += [*_newest_first(database, other), *(other / f"{database.stem}-erased").glob("*")]
    for file in (*backups, *others):
        if _made_on(file) > today:  # its true age is unknown, so its 28 days start now
            with suppress(OSError):
                os.utime(file, (now, now))
    made = {file: _made_on(file) for file in backups}
    newest = sorted(set(made.values()))[-NEWEST_KEPT:]
    expired = files.unfinished_copies(folder / database.stem, rf"{_LABEL}\.db")
    expired += [file for file, day in made.items() if day not in newest and day.weekday() != calendar.MONDAY]
    expired += [file for file in (*backups, *others) if (today - _made_on(file)).days >= MOST_DAYS]
    for file in expired:
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            failure = f"An old backup cannot be deleted: {file}: {error.strerror}."
    return failure


def inspect(database: Path, folder: Path) -> str:
    """Describe the backups for `absurdle check`, or raise `CannotOpen` with what the host must fix."""
    used: dict[Path, str | None] = {}
    with suppress(CannotOpen, sqlite3.Error), files.opened(database) as db:  # it may be new, or in an older format
        used = _folders(db)
    if failure := used.get(folder.absolute()):
        raise CannotOpen(f"{failure} It is tried again each hour, and at a restart.")
    with files.explained(f"Cannot read {folder}"):
        files.require_writable(folder / "backup", "backups")
        if not (found := _newest_first(database, folder)):
            if folder.absolute() in used:
                raise CannotOpen(f"{folder} has none, though one was made. Is its disk there?")
            return f"{folder} has none yet; the process with shard 0 makes one when it starts"
        day = _made_on(found[0])
    if not _is_sound(found[0]):
        raise CannotOpen(
            f"The backup {found[0]} is damaged. Delete it. If the database is sound, the bot makes another."
        )
    return f"{len(found)} in {folder}; the newest, of {day}, is sound"


@contextmanager
def advising(database: Path, folder: Path) -> Iterator[None]:
    """Wrap a host's command: if the database is damaged or lost, add to the error which backup to restore."""
    try:
        # Backups of a new, empty database would in time displace the real ones.
        if _newest_first(database, folder):
            with files.explained(f"Cannot open the database {database}"):
                files.require_present(database)
        yield
    except Damaged as damage:
        if sound := next(filter(_is_sound, _newest_first(database, folder)), None):
            which, too = f"The newest sound backup is {sound}.", ", and the backups"
        else:
            which, too = f"No sound backup is in {folder}.", ""
        afresh = f"To begin with no games instead, move away each file whose name begins with {database.name}{too}."
        raise Damaged(f"{damage} {which} {afresh}") from None


def _newest_first(database: Path, folder: Path) -> list[Path]:
    name = re.compile(rf"{re.escape(database.stem)}{_LABEL}\.db")
    with suppress(OSError):
        found = [file for file in folder.iterdir() if name.fullmatch(file.name)]
        return sorted(found, key=lambda file: (file.stat().st_mtime, file.name), reverse=True)
    return []


def _made_on(file: Path) -> date:
    return _day(file.stat().st_mtime)


def _day(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def _is_sound(backup: Path) -> bool:
    with suppress(CannotOpen):
        return bool(files.inspect(backup))
    return False


def _folders(db: Connection) -> dict[Path, str | None]:
    """Return each folder that has had backups, with what last failed there."""
    return {Path(path): failure for path, failure in db.execute("SELECT path, failure FROM backup_folders").fetchall()}


def _note_folder(db: Connection, folder: Path, failure: str | None) -> None:
    db.execute("INSERT OR REPLACE INTO backup_folders VALUES (?, ?)", (str(folder.absolute()), failure))
