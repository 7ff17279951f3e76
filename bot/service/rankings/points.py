"""What a win pays, and to whom. bot/store/results.py lets only the best of a day count."""

from collections import defaultdict
from datetime import date
from itertools import pairwise
from math import log2

from bot.service.model.match import Match
from bot.service.rankings import lines
from bot.service.rankings.streaks import DAY
from bot.store.values import Entrant, Result, Unranked
from engine.languages import ENGLISH

AT_PAR = 100
UNDER_PAR = 25  # for each guess saved
OVER_PAR = 0.7  # of what was left, for each guess more


def worth(guesses: int, par: int) -> int:
    if guesses <= par:
        return AT_PAR + UNDER_PAR * (par - guesses)
    return max(1, round(AT_PAR * OVER_PAR ** (guesses - par)))


def work(match: Match) -> dict[int | None, float]:
    """Each player's share of the bits that the guesses gained, most first. If none gained any, equal shares."""
    bits: dict[int | None, float] = defaultdict(float)
    for player, before, after in _guesses(match):
        bits[player] += log2(before / after)
    total = sum(bits.values())
    ordered = sorted(bits, key=lambda player: -bits[player])
    return {player: bits[player] / total if total else 1 / len(bits) for player in ordered}


def earners(match: Match) -> set[int]:
    """Return whom a win pays: whoever found the word, and everyone at least half of whose words helped.

    An entry helps if it fits the clues or is played. A guess that is played at once helps if it rules out a word.
    """
    finder = {match.players[-1]} if match.won else set()
    helpers = {each.player for each in _sums(match) if 2 * each.helped >= max(1, each.words)}
    return {player for player in finder | helpers if player} if match.won else set()


def by_merit(match: Match) -> list[int]:
    """Return the players whose words ruled any out, the best first."""
    return [each.player for each in sorted(_sums(match), key=lambda each: -each.merit) if each.merit > 0]


def _sums(match: Match) -> list[Entrant]:
    """Add the guesses that were played at once to the sums of each player's entries. Each was the best of one."""
    sums = {each.player: each for each in match.entrants}
    for turn, before in zip(match.turns, match.counts, strict=False):
        if turn.player and not turn.sharers:
            old, helped = sums.get(turn.player, Entrant(turn.player, 0, 0, 0, 0)), turn.remaining < before
            helped |= match.won and turn is match.turns[-1]
            sums[turn.player] = old._replace(
                merit=old.merit + 100 * helped, words=old.words + 1, helped=old.helped + helped
            )
    return list(sums.values())


def result(match: Match, today: date) -> Result:
    mode, paid = match.mode, earners(match)
    kind, par = mode.kind(match), mode.par(match)
    is_late = match.key.round and match.day == today - DAY and not mode.is_scored(match)
    language = "" if match.language == ENGLISH else f" {match.language}"
    return Result(
        won=match.won,
        unranked=None if match.may_be_ranked else Unranked.RULES,
        line=lines.whole(match) if match.won and not match.has_uploaded_words else None,
        last_steps=lines.last_steps(match) if match.won else [],
        kind=kind,
        rules=f"{mode.record_name} {match.length} {match.hard:d}{language}",
        par=par,
        day=match.day if mode.is_scored(match) else None,
        ended_on=today,
        worth={player: worth(len(match.turns), par) if player in paid else 0 for player in match.guessers},
        mends=match.day if is_late and match.won else None,
    )


def _guesses(match: Match) -> list[tuple[int | None, int, int]]:
    """List each guess's player, with how many words fitted before and after it."""
    return [(player, *counts) for player, counts in zip(match.players, pairwise(match.counts), strict=True)][
        match.given :
    ]
