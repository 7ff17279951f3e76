"""When a guess waits, when a round closes, and which entry is best."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace
from math import log

from bot.core.app import App
from bot.core.database import Database
from bot.core.match import Entrant, Match, MatchView
from bot.core.repository import DETAILS, Snapshot
from bot.core.request import Request, Timer
from bot.core.settings import Pace
from bot.features.crowd import store
from bot.features.crowd.store import Closing, Entry, RoundNews
from bot.features.play.rules import HOLD, Held, with_guess
from bot.features.rankings.rules import with_places
from engine import Opponent, score
from engine.rules import FIXED_GUESSES

ACTIVE_SECONDS = 120  # after a player's last guess or entry
BLIND_SECONDS = 5  # a guess this soon after another player's turn was typed without seeing it
ROUND_SECONDS, SLOW_ROUND_SECONDS = 20, 600
LAST_CALL_SECONDS = 3  # once every active player has entered

FindBarred = Callable[[int, list[int]], Awaitable[Collection[int]]]  # given the barred role and players, best first


@HOLD
async def enter(app: App, snapshot: Snapshot, word: str) -> Held | None:
    request, view = snapshot.request, snapshot.view()
    match = view.match
    if not must_wait(match, request):
        return None
    closes_at = await app.write(store.enter, request, match, word, _closing(match, request), _awaited(match, request))
    return Held(replace(view, match=replace(match, closes_at=closes_at)), word)


@DETAILS
async def _news(database: Database, view: MatchView, scope: int, at: float) -> RoundNews | None:
    return await database.read(store.news, view.match, at) if view.match.entrants or view.match.closes_at else None


async def close(app: App, timer: Timer, find_barred: FindBarred) -> float | None:
    """Play the round's turn if it is due. Otherwise return when it will be.

    One commit plays the turn and uses up the timer. Entries that arrive meanwhile queue, and go in the next round.
    """
    if not (view := await app.matches.read(timer.subject, light=True)):
        return None
    async with app.matches.alone(view.match.key):
        view = await app.matches.read(timer.subject)
        if not view or not view.match.closes_at or view.match.closes_at > timer.at:
            return view.match.closes_at if view else None
        match, entries = view.match, await app.read(store.sealed, timer.subject)
        judged = await asyncio.to_thread(judge, match, entries)
        while (role := view.settings.barred_role) and (barred := await find_barred(role, [e.player for e in judged])):
            judged = await asyncio.to_thread(judge, match, [e for e in judged if e.player not in barred])
        closed = replace(match, closes_at=None)
        if judged and judged[0].place:
            closed = await _play(app, closed, judged)
        closed = replace(closed, entrants=_tallied(closed, judged))
        await app.write(store.close, timer, match, closed.revised(), judged)
    return None


def must_wait(match: Match, request: Request) -> bool:
    """Whether a guess is an entry in a round. A lone player never waits, nor do two who take turns."""
    if match.pace != Pace.AUTO or match.closes_at:
        return match.pace != Pace.INSTANT
    others = [player for player, at in match.guessers.items() if player != request.player and _is_active(at, request)]
    if len(others) != 1 or not match.has_guesses:
        return len(others) > 0
    last = match.turns[-1]
    return last.player == request.player or request.at - last.at < BLIND_SECONDS


def _closing(match: Match, request: Request) -> Closing:
    if match.pace == Pace.SLOW:
        latest = match.closes_at or request.now + SLOW_ROUND_SECONDS
        return Closing(latest, latest, 0)
    latest = match.closes_at or request.now + ROUND_SECONDS
    return Closing(latest, request.now + LAST_CALL_SECONDS, request.at - ACTIVE_SECONDS)


def _awaited(match: Match, request: Request) -> dict[int, float]:
    """Return when each active player last had a turn, if this entry opens the round."""
    recent = () if match.closes_at else match.turns
    return {turn.player: turn.at for turn in recent if turn.player and _is_active(turn.at, request)}


def judge(match: Match, entries: Sequence[Entry]) -> list[Entry]:
    """Rank entries by the most words that each could leave, the best first. One that cannot be played has no place.

    This looks at no secret word, or thirty entries would be thirty free guesses.
    """
    position, target = match.game.position(), match.rules.target
    fitting, before = set(position.words), len(position)
    is_last_guess = match.rules.opponent is Opponent.FIXED and len(match.turns) + 1 == FIXED_GUESSES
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


async def _play(app: App, match: Match, judged: list[Entry]) -> Match:
    best = judged[0]
    sharers = sum(each.word == best.word for each in judged)
    return await with_guess(app, match, best.word, best.player, app.clock, sharers, len(judged))


def _tallied(match: Match, judged: list[Entry]) -> tuple[Entrant, ...]:
    """Add a round's entries to their players' sums."""
    entries = {each.player: each for each in judged}

    def tallied(old: Entrant, entry: Entry) -> Entrant:
        is_finder = match.won and entry.word == match.turns[-1].guess  # who is paid, whatever their other words were
        helped = old.words + 1 if is_finder else old.helped + entry.helped
        return old._replace(merit=old.merit + entry.merit, words=old.words + 1, helped=helped)

    return tuple(tallied(each, entries[each.player]) if each.player in entries else each for each in match.entrants)
