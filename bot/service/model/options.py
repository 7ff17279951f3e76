"""What a player can ask for in a new match."""

from dataclasses import dataclass
from datetime import date

from engine import Opponent


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """What a player asked for. None means the server's default. With no `mode`, the opponent names the mode."""

    mode: str | None = None
    length: int | None = None
    opponent: Opponent | None = None
    hard: bool | None = None
    seed: int | None = None
    target: str | None = None
    day: date | None = None
    solo: bool | None = None
    race: int = 0
    fresh: bool = False  # whether to begin from an opening that nobody has seen
    language: str | None = None
    pace: str | None = None
    may_post: bool = True  # whether the bot can post in the channel without an interaction
