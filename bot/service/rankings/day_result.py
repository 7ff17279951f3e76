"""What a player is shown on finishing their own daily."""

from dataclasses import dataclass

from bot.store.scores import Entry


@dataclass(frozen=True, slots=True)
class DayResult:
    player: int
    guesses: int | None  # None unless it was won
    par: int
    streak: int
    table: list[Entry]  # of the scope that is asking
    next_at: float | None  # when the next one opens; None if it has
    can_post: bool
