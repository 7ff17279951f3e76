"""The figures that are shown under a finished daily."""

from dataclasses import dataclass

from bot.store.scores import DailyWin, Entry


@dataclass(frozen=True, slots=True)
class ChannelResult:
    """The server's result at the channel's daily."""

    first_win: DailyWin
    streak: int


@dataclass(frozen=True, slots=True)
class DayResult:
    """A player's result at their personal daily."""

    streak: int
    table: list[Entry]  # of the scope where the board is being shown
    next_at: float | None  # when the next daily opens; None if it already has
    can_post: bool
    has_mended: bool  # whether this late win mended the streak
    mendable: int  # the length of a streak that winning yesterday's daily now would save, or 0


Summary = ChannelResult | DayResult | None
