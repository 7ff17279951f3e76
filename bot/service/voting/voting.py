"""A round of voting: take the players' choices, and play the winning word when the round's timer comes due."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.service.matches.repository import Repository, change_of
from bot.service.matches.turns import Turns
from bot.service.model.match import Ask, Match, MatchView, Pending
from bot.service.model.request import Request
from bot.service.saving import saving
from bot.service.voting import scores
from bot.store.errors import AlreadyDone, Conflict
from bot.store.store import Store
from bot.store.values import Place, Timer, Voter
from bot.store.votes import VOTE, Choice
from engine.text import tr


@dataclass(frozen=True, slots=True)
class Chosen:
    last_round: Choice | None  # the player's choice in the round before


@dataclass(frozen=True, slots=True)
class Late:
    """A choice that arrived after its round had closed."""

    match: Match
    played: str | None  # None if the round ended without a turn


class Voting:
    def __init__(self, matches: Repository, store: Store, turns: Turns, clock: Callable[[], float]) -> None:
        self._matches, self._store, self._turns, self._clock = matches, store, turns, clock

    async def choose(self, request: Request, pending: Pending, seen: int | None, place: Place) -> Chosen | Late:
        """Store a player's choice. `seen` is the newest turn on the board that they pressed, or None if they typed."""
        match, votes = pending.view.match, self._store.votes
        is_current = seen == match.newest_turn
        if seen is None:
            is_current = not match.has_guesses or (request.at >= match.turns[-1].at and await self._is_shown(match))
        try:
            with saving(tr("Your choice was not counted.")):
                is_counted = is_current and await votes.choose(request, match, pending.word, place, self._clock())
        except Conflict:
            raise AlreadyDone from None
        if is_counted:
            theirs = await votes.choices_of(match.id, request.player)
            return Chosen(next((each for each in theirs if each.number == len(match.turns)), None))
        view = await self._matches.read(match.id, request) or pending.view
        if view.ballot and view.ballot.closed and view.ballot.proposals:  # the opponent is still thinking
            return Late(view.match, scores.winner(view.match, view.ballot.proposals).word)
        return Late(view.match, view.match.turns[-1].guess if view.match.has_guesses else None)

    async def close_round(self, timer: Timer) -> float | None:
        """Play the round's turn if it is due. Otherwise return when it will be.

        The round is closed in one commit and its turn is played in a second, which uses up the timer. A kill or a
        failed search in between leaves the timer due, and the same word is played at the next try.
        """
        view = await self._matches.read(timer.subject, timer)
        if not view or view.match.outcome:
            await self._store.live.mark_stale(VOTE, timer.subject)
            return None
        match, ballot = view.match, await self._store.votes.ballot(view.match, timer.at)
        if ballot.closes_at is None:
            return None
        if (
            not ballot.closed and 0 < ballot.closes_at - timer.at <= 2 * match.vote_seconds
        ):  # or the clock has gone back
            return ballot.closes_at
        chosen = await self._store.votes.close(match, ballot.closes_at)
        closed = await self._matches.read(match.id, timer)  # with any voter who came in before the close
        if not (chosen and closed and closed.ballot and closed.match.newest_turn == match.newest_turn):
            return timer.at
        match, winner = closed.match, scores.winner(closed.match, closed.ballot.proposals)
        scored = await asyncio.to_thread(scores.score, match, set(chosen.values()))
        played = await self._turns.with_guess(match, winner.word, winner.player, self._clock)
        if played.won:  # against the fixed opponent, a poor splitter can still be the word
            scored[winner.word] = 0, 100

        def after_the_round(voter: Voter) -> Voter:
            word = chosen.get(voter.player)
            backed = voter.backed or (len(match.turns) + 1 if word == winner.word and match.counts[-1] > 1 else None)
            return voter._replace(total=voter.total + scored[word][1], backed=backed) if word else voter

        played = replace(
            played,
            turns=(*match.turns, played.turns[-1]._replace(votes=winner.votes)),
            voters=tuple(map(after_the_round, match.voters)),
            assisted=played.assisted or bool(match.asked_by(Ask.SOLVER) & match.guessers),
        )
        await self._store.votes.play(timer, change_of(closed, played), scored)
        return None

    async def show_if_behind(self, match: Match) -> None:
        """Try again to post a board that could not be posted. Call this once there is a new token to post with."""
        live = await self._store.live.read(VOTE, match.id)
        if live and (live.message is None or (match.has_guesses and live.edition < match.newest_turn)):
            await self._store.live.mark_stale(VOTE, match.id)

    async def _is_shown(self, match: Match) -> bool:
        """Whether the newest turn's board has been posted, or is on its way."""
        live = await self._store.live.read(VOTE, match.id)
        return live is None or live.edition >= match.newest_turn or live.claimed_at is not None

    async def choices(self, request: Request, view: MatchView) -> list[Choice]:
        return await self._store.votes.choices_of(view.match.id, request.player)
