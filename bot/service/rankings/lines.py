"""How a line of guesses is recognised again. Only hashes are stored."""

import hashlib
from collections.abc import Sequence

from bot.service.model.match import Match
from engine import Rules


def narrowing(match: Match, played: int | None = None) -> list[str]:
    """The guesses that ruled something out, of the first `played` or of all: padding does not make a line new."""
    return [
        turn.guess for turn, count in zip(match.turns[:played], match.counts, strict=False) if turn.remaining < count
    ]


def whole(match: Match) -> bytes:
    """A win's."""
    return _hash([*narrowing(match, -1), match.turns[-1].guess])


def steps(rules: Rules, guesses: Sequence[str]) -> list[bytes]:
    """One for each beginning of a line. The order within one makes no difference, since it seldom does to the game."""
    return [_hash([rules.opponent, str(rules.seed), *sorted(guesses[: n + 1])]) for n in range(len(guesses))]


def last_steps(match: Match) -> list[bytes]:
    """A win was shown if all of it was, or all but one of its guesses, so long as that is two guesses or more."""
    own = steps(match.game.rules, narrowing(match))[match.given :]
    return own[-2:] if len(own) >= 3 else own[-1:]


def _hash(words: Sequence[str]) -> bytes:
    return hashlib.sha256(" ".join(words).encode()).digest()[:12]
