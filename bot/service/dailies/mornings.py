"""The morning post: when it is due, and what it holds. `bot.chat.live.messages` sends it and keeps it up to date."""

from dataclasses import dataclass
from datetime import date

from bot.service.matches.repository import Repository
from bot.service.model.match import Match
from bot.service.model.settings import Settings
from bot.service.rankings.places import by_points
from bot.service.rankings.streaks import DAY
from bot.service.settings.obstacles import Obstacle
from bot.service.solver.lanes import GAME
from bot.service.solver.pool import Order
from bot.service.solver.puzzles import Puzzles, daily_id
from bot.store.scores import Entry, Span, Standing, week_of
from bot.store.store import Store
from bot.store.values import Timer
from engine.puzzle import Puzzle

_AWAY_SECONDS = 3600  # between checks on a server that has removed the bot


@dataclass(frozen=True, slots=True)
class Post:
    settings: Settings
    day: date
    puzzle: Puzzle
    table: list[Entry]
    yesterday: list[Entry]
    best: Match | None  # yesterday's best try
    secret_until: float | None  # set while a try at yesterday's puzzle can still score, so that its line stays hidden
    weeks_winners: list[Standing]
    streak: int  # the days in a row, up to yesterday, on which someone here won the daily or the day's opening


class MorningPosts:
    def __init__(self, matches: Repository, store: Store, puzzles: Puzzles) -> None:
        self._matches, self._store, self._puzzles = matches, store, puzzles

    async def issue(self, timer: Timer) -> float | None:
        """Issue today's post if it is due. Otherwise return when to look again. Missed days are not made up."""
        server, now, mornings = timer.subject, timer.at, self._store.mornings
        state, settings = await mornings.read(server), await self._settings(server)
        today, channel = settings.day(now), settings.morning_channel
        if not (settings.morning_post and channel) or state.stopped:
            return None
        if state.has_left:
            return now + _AWAY_SECONDS
        day = max(today, state.sent + DAY) if state.sent else today
        if now < settings.morning_of(day):
            return settings.morning_of(day)
        await self._puzzles.daily(today, settings.language, Order(server, route=GAME))  # so that no post waits for it
        await mornings.issue(timer, today, settings.start_of(today), channel, settings.morning_of(today + DAY))
        return None

    async def stop(self, server: int, why: Obstacle) -> None:
        """Stop a server's posts until a manager changes its settings."""
        await self._store.mornings.stop(server, why)

    async def newest(self, server: int, channel: int, now: float) -> Post | None:
        """Return the newest post as it should now read, or None if it was never sent and no longer should be."""
        state, settings, scores = (
            await self._store.mornings.read(server),
            await self._settings(server),
            self._store.scores,
        )
        is_wanted = settings.morning_post and settings.morning_channel == channel and not state.stopped
        if not (day := state.day):
            return None
        is_due = is_wanted and day == settings.day(now) and settings.morning_of(day) > state.restored_at
        if not (is_due or state.sent == day):
            return None
        puzzle = (await self._puzzles.daily(day, settings.language, Order(server, route=GAME))).puzzle
        yesterday = await scores.table(server, day - DAY, daily_id(day - DAY, settings.language))
        saved = await self._store.matches.read(yesterday[0].match) if yesterday and yesterday[0].ranked else None
        best = await self._matches.resume(saved) if saved else None
        # A try keeps its deadline when the server's time zone is changed.
        last_try = (
            await self._store.matches.last_deadline(server, daily_id(day - DAY, settings.language)) if best else 0
        )
        scored_until = max(last_try, settings.deadline_of(day - DAY))
        standings = await scores.standings(Span(server, week_of(day - DAY))) if day.weekday() == 0 else []
        winners = [standing for place, standing in by_points(standings) if place == 1]
        return Post(
            settings=settings,
            day=day,
            puzzle=puzzle,
            table=await scores.table(server, day, daily_id(day, settings.language)),
            yesterday=yesterday,
            best=best,
            secret_until=scored_until if now < scored_until else None,
            weeks_winners=winners,
            streak=await scores.days_in_a_row(server, day - DAY),
        )

    async def _settings(self, server: int) -> Settings:
        return Settings.of(await self._store.scopes.settings(server))
