"""The figures that a mode adds to a board."""

from dataclasses import dataclass

from bot.store.scores import Entry


@dataclass(frozen=True, slots=True)
class DayResult:
    """A player's result at the daily."""

    streak: int
    table: list[Entry]  # of the scope where the board is being shown
    next_at: float | None  # when the next daily opens; None if it already has
    can_post: bool
    has_mended: bool  # whether this late win mended the streak
    mendable: int  # the length of a streak that winning yesterday's daily now would save, or 0


@dataclass(frozen=True, slots=True)
class RoundState:
    """The round of a race that a board is a try at."""

    closing_at: float | None  # set once the round is sure to end before its time is up
    has_next: bool


Summary = DayResult | RoundState | None
