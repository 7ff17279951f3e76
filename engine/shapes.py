"""A puzzle is a game that the bot has opened, with its par. A shape says what makes a good puzzle of one kind."""

from dataclasses import dataclass

from engine.rules import Opponent, Rules, Turn

BEST_FEW = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    length: int = 5
    opponent: Opponent = Opponent.CLASSIC
    hard: bool = False
    challenge: bool = False
    words: range = range(8, 121)  # how many candidates the opening leaves
    to_play: int = 3  # the guesses from there to par
    ways: int = 3  # of the BEST_FEW next guesses, how many at least can still make par


@dataclass(frozen=True, slots=True)
class Puzzle:
    rules: Rules
    opening: tuple[Turn, ...]
    line: tuple[str, ...]  # the shortest win from there in familiar words
    proved: bool  # whether it is proved that no win is shorter
    ways: int

    @property
    def par(self) -> int:
        return len(self.opening) + len(self.line)

    def has(self, shape: Shape) -> bool:
        fits = self.opening[-1].remaining in shape.words and len(self.line) == shape.to_play
        return fits and self.proved and self.ways >= shape.ways
