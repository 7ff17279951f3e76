"""Who did how much of the work."""

import hashlib
from collections import defaultdict
from itertools import pairwise
from math import log2

from bot.service.matches.match import Match
from bot.store.values import Result

POINTS_FOR_WORK = 80
POINTS_FOR_TAKING_PART = 20


def work(match: Match) -> dict[int | None, float]:
    """Each player's share of the bits that the guesses gained, most first. If none gained any, equal shares."""
    bits: dict[int | None, float] = defaultdict(float)
    for player, (before, after) in list(zip(match.players, pairwise(match.counts), strict=True))[
        match.mode.given_turns :
    ]:
        bits[player] += log2(before / after)
    total = sum(bits.values())
    ordered = sorted(bits, key=lambda player: -bits[player])
    return {player: bits[player] / total if total else 1 / len(bits) for player in ordered}


def result(match: Match) -> Result:
    won, shares = match.won, work(match)
    points = {
        player: POINTS_FOR_WORK * share + POINTS_FOR_TAKING_PART / len(shares) if won else 0
        for player, share in shares.items()
        if player is not None
    }
    return Result(won, not match.mode.why_unranked(match), _line(match) if won else None, points)


def _line(match: Match) -> bytes:
    """A win's guesses, without those that ruled out nothing: padding does not make a line new."""
    *before, last = zip(match.turns, match.counts, strict=False)
    words = [turn.guess for turn, count in before if turn.remaining < count]
    return hashlib.sha256(" ".join([*words, last[0].guess]).encode()).digest()[:12]
