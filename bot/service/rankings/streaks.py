"""Runs of days in a row."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

DAY = timedelta(days=1)
RECENT_DAYS = 14


@dataclass(frozen=True, slots=True)
class Streak:
    today: date
    days_won: frozenset[date]

    @property
    def current(self) -> int:
        """A streak is alive until a whole day is missed."""
        return run_ending_on(self.days_won, self.today) or run_ending_on(self.days_won, self.today - DAY)

    @property
    def recent(self) -> bool:
        return any(self.today - back * DAY in self.days_won for back in range(RECENT_DAYS))

    @property
    def best(self) -> int:
        days = self.days_won
        return max((run_ending_on(days, day) for day in days if day + DAY not in days), default=0)


def run_ending_on(days: Collection[date], last: date) -> int:
    """How many days in a row, ending on `last`, are among `days`."""
    length = 0
    while length < last.toordinal() and last - length * DAY in days:
        length += 1
    return length
