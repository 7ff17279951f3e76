"""Which proposal is played, and what each one scores."""

from collections.abc import Iterable
from math import log

from bot.service.model.match import Match
from bot.store.votes import Proposal


def winner(match: Match, proposals: list[Proposal]) -> Proposal:
    """Choose by votes, then by the proposer's total, then by the earlier proposal."""
    totals: dict[int | None, float] = {voter.player: voter.total for voter in match.voters}
    return max(proposals, key=lambda each: (each.votes, totals.get(each.player, 0), -each.at))


def score(match: Match, words: Iterable[str]) -> dict[str, tuple[int, float]]:
    """Return each word's largest bucket, and its score out of 100 against the best of the words."""
    position = match.game.position()
    before = len(position)
    if before == 1:
        return {word: (0, 100) if word in position.words else (1, 0) for word in words}
    worst = {word: len(position.buckets(word, most=1)[0]) for word in words}
    best = log(before / min(worst.values()))
    return {word: (left, 100 * log(before / left) / best if best else 0) for word, left in worst.items()}
