"""A backup for each day, in the folder that ABSURDLE_BACKUPS names."""

import glob
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.store.errors import CannotOpen, Damaged
from bot.store.sqlite import files
from bot.store.sqlite.health import Notes, Stop, missing

log = logging.getLogger(__name__)

NEWEST_KEPT, MOST_DAYS = 7, 28  # and Mondays', as long as the privacy page allows


class Backups:
    def __init__(self, database: Path, folder: Path) -> None:
        self._database, self._folder, self._notes = database, folder, Notes(database)
        self._failed, self._overdue, self._made = (f"{what} in {folder}" for what in ("failed", "overdue", "made"))

    def make(self, today: date, stop: Stop | None = None) -> Path | None:
        """Unless today has one. Old ones go even if it fails, as the privacy page promises, but not on damage."""
        copy = self._folder / f"{self._database.stem}-{today}.db"
        try:
            with files.explained(f"Cannot back up to {self._folder}"):
                files.require_writable(copy, "a backup in ABSURDLE_BACKUPS")
                self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                is_due = not copy.exists()
            if is_due:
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
        """For `absurdle check`."""
        if failure := self._notes.get(self._failed) or self._notes.get(self._overdue):
            raise CannotOpen(f"{failure} It is tried again each hour, and at a restart.")
        with files.explained(f"Cannot read {self._folder}"):
            files.require_writable(self._folder / "backup", "backups")
            if not (found := self._up_to(datetime.now(UTC).date())):
                if made := self._notes.get(self._made):
                    raise CannotOpen(f"{self._folder} has none, though one was made on {made}. Is its disk there?")
                return f"{self._folder} has none yet; the process with shard 0 makes one when it starts"
            written = datetime.fromtimestamp(self._database.stat().st_mtime, UTC) if self._database.exists() else None
        newest = max(found)
        if written and (written.date() - newest).days > 2:
            raise CannotOpen(
                f"The newest backup in {self._folder} is of {newest}, and the bot has run since. Restart it."
            )
        files.verify_copy(found[newest])
        return f"{len(found)} in {self._folder}; the newest, of {newest}, is sound"

    def require_database(self) -> None:
        """Or a new, empty one would be backed up, and in time push these out."""
        with suppress(OSError):
            if not self._database.exists() and self._by_day():
                raise missing(self._database)

    def newest_sound(self) -> Path | None:
        with suppress(OSError):
            for file in reversed(self._up_to(datetime.now(UTC).date()).values()):
                with suppress(CannotOpen):
                    files.verify_copy(file)
                    return file
        return None

    def _up_to(self, today: date) -> dict[date, Path]:
        """The oldest first, and without those from a clock that was ahead."""
        return {day: file for day, file in sorted(self._by_day().items()) if day <= today}

    def _by_day(self) -> dict[date, Path]:
        found = {}
        for file in self._folder.iterdir() if self._folder.is_dir() else ():
            if name := re.fullmatch(rf"{re.escape(self._database.stem)}-(\d{{4}}-\d\d-\d\d)\.db", file.name):
                with suppress(ValueError):
                    found[date.fromisoformat(name[1])] = file
        return found

    def _prune(self, today: date) -> None:
        failure, old = None, []
        try:
            old = list(self._old(today))
        except OSError as error:
            failure = error
        for file in old:
            try:
                file.unlink(missing_ok=True)
            except OSError as error:
                failure = error
        note = f"An old backup cannot be deleted: {failure.filename}: {failure.strerror}." if failure else None
        self._notes.set(**{self._overdue: note})
        if note:
            log.error("%s", note)

    def _old(self, today: date) -> Iterator[Path]:
        """Dates in the future are from a wrong clock, then or now, so those go once a week of backups says which."""
        found = self._by_day()
        newest = sorted(day for day in found if day <= today)[-NEWEST_KEPT:]
        for day, file in found.items():
            age = (today - day).days
            is_recent, is_unsure = day in newest or not day.weekday(), len(newest) < NEWEST_KEPT
            if not (is_unsure if age < 0 else is_recent and age <= MOST_DAYS):
                yield file
        unfinished = rf"{re.escape(self._database.stem)}-[\d-]{{10}}\.db\w+\.part(-\w+)?"  # after a kill
        yield from (file for file in self._folder.glob("*.part*") if re.fullmatch(unfinished, file.name))
        for file in self._database.parent.glob(f"{glob.escape(self._database.name)}.v[0-9]*.bak"):  # from an upgrade
            if today in found and (today - datetime.fromtimestamp(file.stat().st_mtime, UTC).date()).days > MOST_DAYS:
                yield file


@contextmanager
def advising(database: Path, folder: Path | None) -> Iterator[None]:
    """Around a host's command: if the database is damaged or lost, name the backup to restore."""
    backups = folder and Backups(database, folder)
    try:
        if backups:
            backups.require_database()
        yield
    except Damaged as damage:
        if sound := backups and backups.newest_sound():
            which, too = f"The newest sound backup is {sound}.", ", and the backups"
        else:
            which, too = f"No sound backup is in {folder}." if folder else "ABSURDLE_BACKUPS is not set.", ""
        afresh = f"To begin with no games instead, move away each file whose name begins with {database.name}{too}."
        raise Damaged(f"{damage} {which} {afresh}") from None
