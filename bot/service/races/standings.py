"""Where a race stands: each racer's place in its round, and their total in a series."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.service.model.settings import Settings
from bot.service.rankings.places import with_places
from bot.store.races import Phase, RoundWin, SavedRace, Try
from engine import Lexicon
from engine.puzzle import Puzzle

PENALTY = 5  # guesses over par, for a round that was missed, not solved, or solved with help


class Total(NamedTuple):
    player: int
    over_par: int
    seconds: float
    wins: int


@dataclass(frozen=True)
class RaceView:
    race: SavedRace
    puzzle: Puzzle
    lexicon: Lexicon
    settings: Settings
    ends_at: float  # when the phase will end, allowing for a round that ends early
    joined: list[int]
    tries: list[Try]  # at the current round, the leader first
    wins: list[RoundWin]

    @cached_property
    def placed(self) -> list[tuple[int, Try]]:
        """The racers who have guessed in the current round, each with their place."""
        return list(with_places((each for each in self.tries if each.has_guesses), lambda each: each.standing))

    @cached_property
    def totals(self) -> list[tuple[int, Total]]:
        """Each racer's place and total over a series' finished rounds. A solved round always beats a missed one."""
        race, counted = self.race, defaultdict(list)
        if race.rounds == 1 or not race.finished:
            return []
        for win in self.wins:
            if win.round != race.round or race.phase is Phase.RESULTS:
                counted[win.player].append(win)

        def total(player: int) -> Total:
            wins = counted[player]
            missed = race.finished - len(wins)
            over_par = sum(min(win.over_par, PENALTY - 1) for win in wins) + missed * PENALTY
            return Total(player, over_par, sum(win.seconds for win in wins) + missed * 60 * race.minutes, len(wins))

        return list(with_places(sorted(map(total, self.joined), key=_by_total), _by_total))


def _by_total(total: Total) -> tuple[int, int]:
    return total.over_par, round(total.seconds)
