"""Make, prune and check the daily backups.

A copy's age is its file's time, which is set from Discord's clock. The date in its name is only a label.
"""

import calendar
import glob
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.store.errors import CannotOpen, Damaged
from bot.store.sqlite import files
from bot.store.sqlite.health import Notes, Stop, missing

log = logging.getLogger(__name__)

NEWEST_KEPT = 7  # Mondays' backups are kept as well.
MOST_DAYS = 28  # The privacy page promises this.
_MADE = "made in "
_LABEL = r"-\d{4}-\d\d-\d\d(?:-2)?"


class Backups:
    def __init__(self, database: Path, folder: Path) -> None:
        self._database, self._folder, self._notes = database, folder, Notes(database)
        self._failed, self._made = f"failed in {folder}", f"{_MADE}{folder}"  # the names of this folder's notes

    def make(self, now: float, stop: Stop | None = None) -> Path | None:
        """Make today's backup and return it, or None if it exists. Prune old backups unless the database is damaged."""
        today = _day(now)
        copy = self._folder / f"{self._database.stem}-{today}.db"
        if copy.exists() and _made_on(copy) != today:  # a wrong clock gave an earlier backup this name
            copy = copy.with_stem(f"{copy.stem}-2")
        try:
            with files.explained(f"Cannot back up to {self._folder}"):
                files.require_writable(copy, "a backup in ABSURDLE_BACKUPS")
                self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                if is_due := not copy.exists():
                    files.back_up(self._database, copy, stop, now)
        except CannotOpen as error:
            if not (stop and stop()):
                self._notes.set(**{self._failed: f"The backup of {today} failed. {error}"})
            if not isinstance(error, Damaged):
                self._prune(now)
            raise
        self._notes.set(**{self._failed: None, self._made: str(today)})
        self._prune(now)
        return copy if is_due else None

    def inspect(self) -> str:
        """Describe the backups for `absurdle check`, or raise `CannotOpen` with what the host must fix."""
        if failure := self._notes.get(self._failed):
            raise CannotOpen(f"{failure} It is tried again each hour, and at a restart.")
        with files.explained(f"Cannot read {self._folder}"):
            files.require_writable(self._folder / "backup", "backups")
            if not (found := _newest_first(self._database, self._folder)):
                if made := self._notes.get(self._made):
                    raise CannotOpen(f"{self._folder} has none, though one was made on {made}. Is its disk there?")
                return f"{self._folder} has none yet; the process with shard 0 makes one when it starts"
            day = _made_on(found[0])
        if not _is_sound(found[0]):
            raise CannotOpen(
                f"The backup {found[0]} is damaged. Delete it. If the database is sound, the bot makes another."
            )
        return f"{len(found)} in {self._folder}; the newest, of {day}, is sound"

    def _prune(self, now: float) -> None:
        """Delete expired backups, also in earlier folders, unfinished copies, and old copies made before upgrades."""
        today, backups = _day(now), _newest_first(self._database, self._folder)
        others = list(self._database.parent.glob(f"{glob.escape(self._database.name)}.v[0-9]*.bak"))
        for folder in (Path(name.removeprefix(_MADE)) for name in self._notes.names() if name.startswith(_MADE)):
            if folder.resolve() != self._folder.resolve():  # ABSURDLE_BACKUPS has changed
                others += [
                    *_newest_first(self._database, folder),
                    *(folder / f"{self._database.stem}-erased").glob("*"),
                ]
        for file in (*backups, *others):
            if _made_on(file) > today:  # its true age is unknown, so its 28 days start now
                with suppress(OSError):
                    os.utime(file, (now, now))
        made = {file: _made_on(file) for file in backups}
        newest = sorted(set(made.values()))[-NEWEST_KEPT:]
        expired = files.unfinished_copies(self._folder / self._database.stem, rf"{_LABEL}\.db")
        expired += [file for file, day in made.items() if day not in newest and day.weekday() != calendar.MONDAY]
        expired += [file for file in (*backups, *others) if (today - _made_on(file)).days >= MOST_DAYS]
        for file in expired:
            try:
                file.unlink(missing_ok=True)
            except OSError as error:
                log.error("%s", failure := f"An old backup cannot be deleted: {file}: {error.strerror}.")
                self._notes.set(**{self._failed: self._notes.get(self._failed) or failure})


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


@contextmanager
def advising(database: Path, folder: Path) -> Iterator[None]:
    """Wrap a host's command: if the database is damaged or lost, add to the error which backup to restore."""
    try:
        # Backups of a new, empty database would in time displace the real ones.
        if _newest_first(database, folder) and not os.path.exists(database):  # noqa: PTH110 - it never raises
            raise missing(database)
        yield
    except Damaged as damage:
        if sound := next(filter(_is_sound, _newest_first(database, folder)), None):
            which, too = f"The newest sound backup is {sound}.", ", and the backups"
        else:
            which, too = f"No sound backup is in {folder}.", ""
        afresh = f"To begin with no games instead, move away each file whose name begins with {database.name}{too}."
        raise Damaged(f"{damage} {which} {afresh}") from None
