"""When a guess waits, when a round closes, and which entry is best."""

from collections.abc import Sequence
from math import log

from bot.service.model.match import Match
from bot.service.model.request import Request
from bot.service.model.settings import Pace
from bot.service.rankings.places import with_places
from bot.store.entries import Closing, Entry
from engine import Opponent, score
from engine.rules import FIXED_GUESSES

ACTIVE_SECONDS = 120  # after a player's last guess or entry
BLIND_SECONDS = 5  # a guess this soon after another player's turn was typed without seeing it
ROUND_SECONDS, SLOW_ROUND_SECONDS = 20, 600
LAST_CALL_SECONDS = 3  # once every active player has entered


def must_wait(match: Match, request: Request) -> bool:
    """Whether a guess is an entry in a round. A lone player never waits, nor do two who take turns."""
    if match.pace != Pace.AUTO or match.closes_at:
        return match.pace != Pace.INSTANT
    others = [player for player, at in match.last_moves.items() if player != request.player and _is_active(at, request)]
    if len(others) != 1 or not match.has_guesses:
        return len(others) > 0
    last = match.turns[-1]
    return last.player == request.player or request.at - last.at < BLIND_SECONDS


def closing(match: Match, request: Request) -> Closing:
    if match.pace == Pace.SLOW:
        latest = match.closes_at or request.now + SLOW_ROUND_SECONDS
        return Closing(latest, latest, 0)
    latest = match.closes_at or request.now + ROUND_SECONDS
    return Closing(latest, request.now + LAST_CALL_SECONDS, request.at - ACTIVE_SECONDS)


def awaited(match: Match, request: Request) -> dict[int, float]:
    """Return when each active player last had a turn, if this entry opens the round."""
    recent = () if match.closes_at else match.turns
    return {turn.player: turn.at for turn in recent if turn.player and _is_active(turn.at, request)}


def judge(match: Match, entries: Sequence[Entry]) -> list[Entry]:
    """Rank entries by the most words that each could leave, the best first. One that cannot be played has no place.

    This looks at no secret word, or thirty entries would be thirty free guesses.
    """
    position, target = match.game.position(), match.target
    fitting, before = set(position.words), len(position)
    is_last_guess = match.opponent is Opponent.FIXED and len(match.turns) + 1 == FIXED_GUESSES
    worst, playable = {}, set()
    for word in {each.word for each in entries}:
        [kept] = position.buckets(word, most=1)
        worst[word] = 0 if fitting == {word} else len(kept)
        keeps_target = target is None or score(word, target) == kept.marks
        if worst[word] < before and keeps_target and (word in fitting or not is_last_guess):
            playable.add(word)

    def result(entry: Entry) -> tuple[bool, int, bool]:
        return entry.word not in playable, worst[entry.word], entry.word not in fitting

    def gain(word: str) -> float:
        return log(before / (worst[word] or 0.5)) if word in playable else 0

    ranked = sorted(entries, key=lambda each: (result(each), each.at))
    return [
        each._replace(
            place=place if each.word in playable else None,
            rivals=len(ranked),
            worst=worst[each.word],
            merit=100 * gain(each.word) / (gain(ranked[0].word) or 1),
            helped=each.word in playable and (each.word in fitting or each.word == ranked[0].word),
        )
        for place, each in with_places(ranked, result)
    ]


def _is_active(moved_at: float, request: Request) -> bool:
    return request.at - moved_at < ACTIVE_SECONDS
