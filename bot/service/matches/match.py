"""A game as its channel sees it: the engine's game, with who played what."""

from dataclasses import dataclass
from datetime import date

from bot.service.settings.preferences import Look, Settings
from bot.store.records import StoredGame
from engine import Game, Outcome


@dataclass(frozen=True, slots=True)
class DailyScore:
    """The server's first win of a day."""

    game: int
    guesses: int
    par: int
    assisted: bool
    streak: int


@dataclass(frozen=True, slots=True)
class Board:
    game: Game
    stored: StoredGame
    settings: Settings
    own_look: Look | None  # the private view of whoever asked
    daily_score: DailyScore | None = None  # only on a daily that has been won

    @property
    def id(self) -> int:
        return self.stored.id

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.stored.day) if self.stored.day else None

    @property
    def given(self) -> int:
        """How many of the first turns the bot played."""
        return 1 if self.stored.day else 0

    @property
    def has_guesses(self) -> bool:
        """Whether there is a turn besides the bot's."""
        return len(self.stored.turns) > self.given

    @property
    def lost_target(self) -> str | None:
        """The target, if this is a challenge that has been lost."""
        return self.game.rules.target if self.game.outcome is Outcome.LOST else None

    @property
    def newest_turn(self) -> int:
        """The newest turn's id, or 0. A turn that replaces an undone one has a new id."""
        return self.stored.turns[-1].id if self.stored.turns else 0

    @property
    def players(self) -> list[int | None]:
        """Who played each turn."""
        return [turn.player_id for turn in self.stored.turns]

    @property
    def guessers(self) -> set[int]:
        return {player for player in self.players if player is not None}

    @property
    def counts(self) -> list[int]:
        """How many words fitted at the start, and after each turn."""
        return [len(self.game.lexicon.answers), *(turn.remaining for turn in self.stored.turns)]

    def requested_by(self, kind: str) -> set[int]:
        return {player for other, player in self.stored.requests if other == kind}
