"""What a win pays, and to whom. docs/playing.md states the formula, and bot/store/results.py does its halving."""

from collections import defaultdict
from datetime import date
from itertools import pairwise
from math import log2

from bot.service.model.match import Match
from bot.service.rankings import lines
from bot.service.rankings.streaks import DAY
from bot.store.values import Kind, Result, Unranked
from engine.languages import ENGLISH

AT_PAR = 100
UNDER_PAR = 25  # for each guess saved
OVER_PAR = 0.7  # of what was left, for each guess more
GAMES_ALONE = 5  # ranked in a day; without a cap, playing many games would beat playing well
REAL_PART = 0.75  # a guess that leaves at most this share of the words


def worth(guesses: int, par: int) -> float:
    return AT_PAR + UNDER_PAR * (par - guesses) if guesses <= par else AT_PAR * OVER_PAR ** (guesses - par)


def work(match: Match) -> dict[int | None, float]:
    """Each player's share of the bits that the guesses gained, most first. If none gained any, equal shares."""
    bits: dict[int | None, float] = defaultdict(float)
    for player, before, after in _guesses(match):
        bits[player] += log2(before / after)
    total = sum(bits.values())
    ordered = sorted(bits, key=lambda player: -bits[player])
    return {player: bits[player] / total if total else 1 / len(bits) for player in ordered}


def earners(match: Match) -> set[int]:
    """Return the players whom a win pays: whoever found the word, or ruled out a quarter of the words at one guess.

    A game by vote pays those with half of the leader's total. Words drawn at random often score that much, so a player
    needs four fifths unless they backed a played word while several words were still left.
    """
    if match.vote_seconds and match.won:
        best = max((voter.total for voter in match.voters), default=0)
        return {voter.player for voter in match.voters if voter.total >= best * (0.5 if voter.backed else 0.8)}
    narrowed = {player for player, before, after in _guesses(match) if after <= REAL_PART * before}
    return {player for player in (*narrowed, match.players[-1]) if player is not None} if match.won else set()


def result(match: Match, today: date) -> Result:
    mode, paid = match.mode, earners(match)
    kind, par = mode.kind(match), mode.par(match)
    is_alone = kind is not Kind.DAILY and len(match.guessers) == 1
    is_ranked = mode.is_scored(match) and not (match.assisted or match.seed_typed or match.has_uploaded_words)
    is_late = match.key.round and match.day == today - DAY and not mode.is_scored(match)
    language = "" if match.language == ENGLISH else f" {match.language}"
    return Result(
        won=match.won,
        unranked=None if is_ranked else Unranked.RULES,
        line=lines.whole(match) if match.won and not match.has_uploaded_words else None,
        last_steps=lines.last_steps(match) if match.won else [],
        kind=kind,
        rules=f"{mode.record_name} {match.length} {match.hard:d}{language}",
        par=par,
        day=match.day if mode.is_scored(match) else None,
        paid_on=None if kind is Kind.DAILY else today,
        most_alone=GAMES_ALONE if is_alone and not (match.day or match.has_uploaded_words) else None,
        worth={player: worth(len(match.turns), par) if player in paid else 0 for player in match.guessers},
        mends=match.day if is_late and match.won else None,
    )


def _guesses(match: Match) -> list[tuple[int | None, int, int]]:
    """List each guess's player, with how many words fitted before and after it."""
    return [(player, *counts) for player, counts in zip(match.players, pairwise(match.counts), strict=True)][
        match.given :
    ]
