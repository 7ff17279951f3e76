"""The morning post: when it is due, what it holds, and how it comes to appear only once.

A post is claimed in the database just before it is sent, and carries a nonce, with which Discord drops a repeat for a
few minutes. After that, a try whose fate is unknown is looked for in the channel before it is made again.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from bot.service.matches.repository import Repository
from bot.service.model.match import Match
from bot.service.model.settings import Settings
from bot.service.rankings.places import by_points
from bot.service.rankings.streaks import DAY
from bot.service.settings.obstacles import Obstacle
from bot.service.solver.lanes import GAME
from bot.service.solver.pool import Order
from bot.service.solver.puzzles import Puzzles
from bot.store.mornings import Morning
from bot.store.scores import Entry, Span, Standing, week_of
from engine.puzzle import Puzzle

RETRY_SECONDS = 45
NONCE_SECONDS = 150
EDIT_SECONDS = 20  # between edits of one post's table


@dataclass(frozen=True, slots=True)
class Post:
    state: Morning
    settings: Settings
    day: date
    puzzle: Puzzle
    table: list[Entry]
    yesterday: list[Entry]
    best: Match | None  # yesterday's
    weeks_winners: list[Standing]

    @property
    def nonce(self) -> str:
        return f"{self.state.scope:x}-{self.day.toordinal():x}"


class MorningPosts:
    def __init__(self, matches: Repository, puzzles: Puzzles, clock: Callable[[], float]) -> None:
        self._matches, self._puzzles, self._clock = matches, puzzles, clock
        self._store, self._mornings = matches.store, matches.store.mornings

    async def due(self) -> list[int]:
        return await self._mornings.due(self._clock())

    async def behind(self) -> list[int]:
        return await self._mornings.behind(self._clock() - EDIT_SECONDS)

    async def prepare(self, scope: int) -> Post | None:
        """Today's post, if it is to be made now. Otherwise the next is planned. Missed days are not made up for."""
        now, state, settings = self._clock(), await self._mornings.read(scope), await self._settings(scope)
        if state is None or state.next_at is None:
            return None
        today = settings.day(now)
        is_done = state.day in (today, today + DAY)  # the second, after a change of time zone
        if not settings.morning_post:
            await self._mornings.plan(scope, None)
        elif is_done or now < settings.morning_of(today):
            await self._mornings.plan(scope, settings.morning_of(today + DAY * is_done))
        else:
            is_todays = state.claimed_at and settings.day(state.claimed_at) == today
            return await self._post(state if is_todays else replace(state, claimed_at=None), settings, today)
        return None

    def in_doubt_since(self, post: Post) -> float | None:
        """When a try began whose fate is unknown, if that is too long ago for the nonce to guard another."""
        since = post.state.claimed_at
        return since if since and self._clock() - since > NONCE_SECONDS else None

    async def claim(self, post: Post) -> bool:
        now = self._clock()
        since = now if self.in_doubt_since(post) else post.state.claimed_at or now
        return await self._mornings.claim(post.state, since, now + RETRY_SECONDS)

    async def note_posted(self, post: Post, message: int | None) -> None:
        next_at, channel = post.settings.morning_of(post.day + DAY), post.settings.morning_channel
        posted = replace(post.state, next_at=next_at, day=post.day, channel=channel, message=message)
        await self._mornings.note_posted(posted, self._clock())

    async def note_unsent(self, post: Post) -> None:
        if not post.state.claimed_at:  # or an earlier try may still have got through
            await self._mornings.release(post.state.scope)

    async def put_off(self, scope: int) -> None:
        await self._mornings.plan(scope, self._clock() + RETRY_SECONDS)

    async def stop(self, scope: int, why: Obstacle) -> None:
        """Until a manager changes the settings."""
        await self._mornings.plan(scope, None, why)

    async def refresh(self, scope: int) -> Post | None:
        """The newest post as it should now read."""
        state = await self._mornings.read(scope)
        if state and state.day and state.message:
            return await self._post(state, await self._settings(scope), state.day)
        await self._mornings.note_shown(scope, state.revision if state else 0, self._clock())
        return None

    async def note_edited(self, post: Post, *, is_done: bool) -> None:
        await self._mornings.note_shown(post.state.scope, post.state.revision * is_done, self._clock())

    async def _settings(self, scope: int) -> Settings:
        return Settings.of(await self._store.scopes.settings(scope))

    async def _post(self, state: Morning, settings: Settings, day: date) -> Post:
        scope, scores = state.scope, self._store.scores
        puzzle = (await self._puzzles.daily(day, settings.language, Order(scope, route=GAME))).puzzle
        yesterday = await scores.table(scope, day - DAY)
        saved = await self._store.matches.read(yesterday[0].match) if yesterday and yesterday[0].ranked else None
        best = await self._matches.resume(saved) if saved else None
        standings = await scores.standings(Span(scope, week_of(day - DAY))) if day.weekday() == 0 else []
        winners = [standing for place, standing in by_points(standings) if place == 1]
        return Post(state, settings, day, puzzle, await scores.table(scope, day), yesterday, best, winners)
