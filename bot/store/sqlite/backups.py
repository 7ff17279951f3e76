"""Make, prune and check the daily backups in the folder that ABSURDLE_BACKUPS names."""

import calendar
import glob
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.store.errors import CannotOpen, Damaged
from bot.store.sqlite import files
from bot.store.sqlite.health import Notes, Stop, missing

log = logging.getLogger(__name__)

NEWEST_KEPT = 7  # Mondays' backups are kept as well.
MOST_DAYS = 28  # The privacy page promises that no backup is kept for over 30 days.


class Backups:
    def __init__(self, database: Path, folder: Path) -> None:
        self._database, self._folder, self._notes = database, folder, Notes(database)
        self._failed, self._made = f"failed in {folder}", f"made in {folder}"  # the names of this folder's notes

    def make(self, today: date, stop: Stop | None = None) -> Path | None:
        """Make today's backup and return it, or None if it exists. Prune old backups unless the database is damaged."""
        copy = self._folder / f"{self._database.stem}-{today}.db"
        try:
            with files.explained(f"Cannot back up to {self._folder}"):
                files.require_writable(copy, "a backup in ABSURDLE_BACKUPS")
                self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                if is_due := not copy.exists():
                    files.back_up(self._database, copy, stop)
        except CannotOpen as error:
            if not (stop and stop()):
                self._notes.set(**{self._failed: f"The backup of {today} failed. {error}"})
            if not isinstance(error, Damaged):
                self._prune(today)
            raise
        self._notes.set(**{self._failed: None, self._made: str(today)})
        self._prune(today)
        return copy if is_due else None

    def inspect(self) -> str:
        """Describe the backups for `absurdle check`, or raise `CannotOpen` with what the host must mend."""
        if failure := self._notes.get(self._failed):
            raise CannotOpen(f"{failure} It is tried again each hour, and at a restart.")
        with files.explained(f"Cannot read {self._folder}"):
            files.require_writable(self._folder / "backup", "backups")
            if not (found := _by_day(self._database, self._folder, datetime.now(UTC).date())):
                if made := self._notes.get(self._made):
                    raise CannotOpen(f"{self._folder} has none, though one was made on {made}. Is its disk there?")
                return f"{self._folder} has none yet; the process with shard 0 makes one when it starts"
            day = max(found)
            if self._database.exists() and (_modified_on(self._database) - day).days > 2:
                raise CannotOpen(
                    f"The newest backup in {self._folder} is of {day}, and the bot has run since. Restart it."
                )
        if not _is_sound(found[day]):
            raise CannotOpen(
                f"The backup {found[day]} is damaged. Delete it. If the database is sound, the bot makes another."
            )
        return f"{len(found)} in {self._folder}; the newest, of {day}, is sound"

    def _prune(self, today: date) -> None:
        """Delete expired backups, unfinished copies, and old copies made before upgrades."""
        newest = list(_by_day(self._database, self._folder, today))[:NEWEST_KEPT]
        expired = files.unfinished_copies(self._folder / self._database.stem, r"-\d{4}-\d\d-\d\d\.db")
        for day, file in _by_day(self._database, self._folder).items():
            if day > today:  # A clock was or is wrong. A week of backups up to today shows that today's date is right.
                if len(newest) == NEWEST_KEPT:
                    expired.append(file)
            elif (today - day).days > MOST_DAYS or (day not in newest and day.weekday() != calendar.MONDAY):
                expired.append(file)
        if today in newest:
            upgrades = self._database.parent.glob(f"{glob.escape(self._database.name)}.v[0-9]*.bak")
            expired += [file for file in upgrades if (today - _modified_on(file)).days > MOST_DAYS]
        for file in expired:
            try:
                file.unlink(missing_ok=True)
            except OSError as error:
                log.error("%s", failure := f"An old backup cannot be deleted: {file}: {error.strerror}.")
                self._notes.set(**{self._failed: self._notes.get(self._failed) or failure})


def _by_day(database: Path, folder: Path, until: date = date.max) -> dict[date, Path]:
    """Return the database's backups that are dated up to `until`, newest first."""
    found = {}
    with suppress(OSError):
        for file in sorted(folder.glob(f"{glob.escape(database.stem)}-????-??-??.db"), reverse=True):
            with suppress(ValueError):
                found[date.fromisoformat(file.stem[-10:])] = file
    return {day: file for day, file in found.items() if day <= until}


def _modified_on(file: Path) -> date:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC).date()


def _is_sound(backup: Path) -> bool:
    with suppress(CannotOpen):
        return bool(files.inspect(backup))
    return False


@contextmanager
def advising(database: Path, folder: Path | None) -> Iterator[None]:
    """Wrap a host's command: if the database is damaged or lost, add to the error which backup to restore."""
    try:
        # Backups of a new, empty database would in time displace the real ones.
        if folder and _by_day(database, folder) and not os.path.exists(database):  # noqa: PTH110 - it never raises
            raise missing(database)
        yield
    except Damaged as damage:
        backups = _by_day(database, folder, datetime.now(UTC).date()) if folder else {}
        if sound := next(filter(_is_sound, backups.values()), None):
            which, too = f"The newest sound backup is {sound}.", ", and the backups"
        else:
            which, too = f"No sound backup is in {folder}." if folder else "ABSURDLE_BACKUPS is not set.", ""
        afresh = f"To begin with no games instead, move away each file whose name begins with {database.name}{too}."
        raise Damaged(f"{damage} {which} {afresh}") from None
