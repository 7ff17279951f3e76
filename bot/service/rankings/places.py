"""Number the rows of a table, so that equal results share a place."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from bot.store.scores import Entry, Standing

T = TypeVar("T")


def with_places(rows: Iterable[T], result: Callable[[T], object]) -> Iterator[tuple[int, T]]:
    """Yield each row with its place: 1, 1, 3. `rows` come best first, and `result` gives what the table shows."""
    place, previous = 0, None
    for number, row in enumerate(rows, 1):
        if result(row) != previous:
            place, previous = number, result(row)
        yield place, row


def by_points(standings: Iterable[Standing]) -> Iterator[tuple[int, Standing]]:
    return with_places(standings, lambda standing: standing.points)


def by_guesses_and_time(entries: Iterable[Entry]) -> Iterator[tuple[int, Entry]]:
    return with_places(entries, lambda entry: (entry.ranked, entry.won, entry.guesses, round(entry.seconds)))
