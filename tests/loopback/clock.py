"""Discord's time, which a test can move, and the snowflakes that carry it."""

from __future__ import annotations

import itertools
import time
from datetime import UTC, datetime
from pathlib import Path

EPOCH_MS = 1_420_070_400_000

# The low bits of an id. They keep ids apart when a clock is set back, and when two fakes feed one database.
_serial = itertools.count()


class Clock:
    """Runs at the speed of real time, from wherever it was last put."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()
        self._shared_files: set[Path] = set()

    def seconds(self) -> float:
        return time.monotonic() + self._offset

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.seconds(), UTC)

    def set(self, when: datetime) -> None:
        if when.tzinfo is None or when.timestamp() * 1000 < EPOCH_MS:
            raise ValueError("the clock takes a datetime with a time zone, in 2015 or later")
        self._offset = when.timestamp() - time.monotonic()
        self._publish()

    def advance(self, seconds: float) -> None:
        self._offset += seconds
        self._publish()

    def share(self, file: Path) -> None:
        """Keep the clock's offset in a file, so that another process can tell the time with `read_shared`."""
        self._shared_files.add(file)
        self._publish()

    def snowflake(self) -> str:
        return str((int(self.seconds() * 1000) - EPOCH_MS) << 22 | next(_serial) % (1 << 22))

    def _publish(self) -> None:
        for file in self._shared_files:
            draft = file.with_suffix(".new")  # A rename never shows the reader half a number.
            draft.write_text(repr(self._offset))
            draft.replace(file)


def read_shared(file: Path) -> float:
    """Return the time of the clock that shares this file. All processes on a machine have the same monotonic time."""
    return time.monotonic() + float(file.read_text())
