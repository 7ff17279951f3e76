"""A backup for each day, in the folder that ABSURDLE_BACKUPS names."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.store import files
from bot.store.errors import CannotOpen
from bot.store.health import Notes, Stop

NEWEST_KEPT, MOST_DAYS = 7, 28  # and Mondays', as long as the privacy page allows
_FAILURE = "backup failed"


class Backups:
    def __init__(self, database: Path, folder: Path) -> None:
        self._database, self._folder, self._notes = database, folder, Notes(database)

    def make(self, today: date, stop: Stop | None = None) -> Path | None:
        """Unless today has one. Old ones go even if it fails, since the privacy page promises that."""
        copy = self._folder / f"{self._database.stem}-{today}.db"
        try:
            if copy.exists():
                return None
            with files.explained(f"Cannot back up to {self._folder}"):
                self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            files.back_up(self._database, copy, stop)
        except CannotOpen as error:
            if not (stop and stop()):
                self._notes.set(**{_FAILURE: f"The backup of {today} failed. {error}"})
            raise
        finally:
            with files.explained(f"Cannot delete old backups in {self._folder}"):
                self._prune(today)
        self._notes.set(**{_FAILURE: None})
        return copy

    def inspect(self) -> str:
        """For `absurdle check`."""
        if failure := self._notes.get(_FAILURE):
            raise CannotOpen(f"{failure} It is tried again each hour, and at a restart.")
        with files.explained(f"Cannot read {self._folder}"):
            files.require_writable(self._folder / "backup", "backups")
            if not (found := self._by_day()):
                return f"{self._folder} has none yet; the bot makes one when it starts"
            written = datetime.fromtimestamp(self._database.stat().st_mtime, UTC) if self._database.exists() else None
        newest = max(found)
        if written and (written.date() - newest).days > 2:
            raise CannotOpen(
                f"The newest backup in {self._folder} is of {newest}, and the bot has run since. Restart it."
            )
        files.verify_copy(found[newest])
        return f"{len(found)} in {self._folder}; the newest, of {newest}, is sound"

    def _by_day(self) -> dict[date, Path]:
        found = {}
        for file in self._folder.iterdir() if self._folder.is_dir() else ():
            if name := re.fullmatch(rf"{re.escape(self._database.stem)}-(\d{{4}}-\d\d-\d\d)\.db", file.name):
                with suppress(ValueError):
                    found[date.fromisoformat(name[1])] = file
        return found

    def _prune(self, today: date) -> None:
        found = self._by_day()
        newest = sorted(day for day in found if day <= today)[-NEWEST_KEPT:]
        for day, file in found.items():
            age = (today - day).days
            if age > MOST_DAYS or (age > 0 and day not in newest and day.weekday()):
                file.unlink(missing_ok=True)
        for file in self._folder.glob("*.part*"):
            if re.fullmatch(
                rf"{re.escape(self._database.stem)}-[\d-]{{10}}\.db\w+\.part(-\w+)?", file.name
            ):  # after a kill
                file.unlink(missing_ok=True)
