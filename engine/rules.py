"""The values that a game is made of."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.alphabet import A_TO_Z, Alphabet
from engine.refusals import BadOptions
from engine.text import as_is, tr

LENGTHS = range(4, 12)
MAX_SEED = 2**32 - 1
FIXED_GUESSES = 6
TURN_CAP = 1000


class Opponent(StrEnum):
    CLASSIC = "classic"
    PERFECT = "perfect"
    FIXED = "fixed"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave_up"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """How a game is played. The fixed opponent needs a `seed` or a `secret`; a `target` makes the game a challenge."""

    length: int = 5
    opponent: Opponent = Opponent.CLASSIC
    hard: bool = False
    seed: int | None = None
    target: str | None = None
    secret: str | None = field(default=None, repr=False)  # chosen by a person, so every valid word is a candidate

    def __post_init__(self) -> None:
        check_length(self.length)
        try:
            object.__setattr__(self, "opponent", Opponent(self.opponent))
        except ValueError:
            raise BadOptions(as_is("The opponent is classic, perfect or fixed.")) from None
        if self.target is not None and self.opponent is not Opponent.CLASSIC:
            raise BadOptions(tr("A challenge is played against the classic opponent, whose replies you can plan for."))
        if self.secret is not None:
            if self.opponent is not Opponent.FIXED or self.seed is not None:
                raise BadOptions(as_is("Only the fixed opponent has a secret word, which takes the place of a seed."))
        elif self.opponent is Opponent.FIXED:
            if self.seed is None or not 0 <= self.seed <= MAX_SEED:
                raise BadOptions(tr("A seed is a whole number from 0 to {most}.", most=str(MAX_SEED)))
        elif self.seed is not None:
            raise BadOptions(tr("A seed picks the fixed opponent's word. The other opponents have no word."))


@dataclass(frozen=True, slots=True)
class Turn:
    """A guess and its reply.

    Only the perfect opponent sets `proved`. `passed_over` is the size of a larger bucket that was not kept.
    """

    guess: str
    marks: str
    remaining: int
    proved: bool | None = None
    passed_over: int | None = None


def length_of(typed: str, alphabet: Alphabet = A_TO_Z) -> int | None:
    """Return the length of a typed word, or None if no game has words of that length."""
    length = len(alphabet.fold(typed))
    return length if length in LENGTHS else None


def check_length(length: int) -> None:
    if length not in LENGTHS:
        raise BadOptions(tr("Words have {least} to {most} letters.", least=LENGTHS[0], most=LENGTHS[-1]))


class Goal(StrEnum):
    MINIMAX = "minimax"
    ENTROPY = "entropy"
    EXACT = "exact"
    MEAN = "mean"
    LIKELY = "likely"
