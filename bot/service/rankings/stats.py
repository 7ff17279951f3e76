"""A server's figures: stats, leaderboards and the daily streak."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.service.matches.match import DailyScore
from bot.service.matches.repository import Channel, Channels, saving
from bot.service.request import Request
from bot.service.settings.preferences import Look, Settings
from bot.store import scores
from bot.store.database import Database
from bot.store.errors import Unavailable
from bot.store.scores import DailyWin, Standing, Tally

_DAY = timedelta(days=1)


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


@dataclass(frozen=True, slots=True)
class Streak:
    today: date
    days_won: frozenset[date]
    current: int
    best: int
    todays_win: DailyWin | None


@dataclass(frozen=True, slots=True)
class Figures:
    """One player's tally, or with no `player` the whole server's, beside the server's standings and streak."""

    player: int | None
    period: Period
    tally: Tally
    standings: list[Standing]
    streak: Streak
    look: Look
    public: bool  # whether the bot may speak in this channel


class Stats:
    def __init__(self, channels: Channels) -> None:
        self._channels, self._database = channels, channels.database

    async def of_player(self, request: Request, player: int) -> Figures:
        return await self._figures(await self._channels.load(request), Period.ALL, player)

    async def leaderboard(self, request: Request, period: Period) -> Figures:
        return await self._figures(await self._channels.load(request), period, None)

    async def _figures(self, channel: Channel, period: Period, player: int | None) -> Figures:
        scope, settings, report = channel.request.scope, channel.settings, self._database.report
        today = settings.day(channel.request.at)
        since = _beginning(period, today, settings)
        with saving():
            tally = await report(scores.tally, scope, since, player)
            standings = await report(scores.standings, scope, since)
            days = frozenset(map(date.fromisoformat, await report(scores.days_won, scope)))
            todays_win = await report(scores.first_daily_win, scope, today.isoformat())
        current = _run(days, today) or _run(days, today - _DAY)  # a streak is alive until a whole day is missed
        best = max((_run(days, day) for day in days if day + _DAY not in days), default=0)
        look = (channel.own_look if player is not None else None) or settings.look
        streak = Streak(today, days, current, best, todays_win)
        return Figures(player, period, tally, standings, streak, look, channel.allowed)


async def daily_score(database: Database, scope: int, day: date) -> DailyScore | None:
    try:
        first = await database.read(scores.first_daily_win, scope, day.isoformat())
        days = set(map(date.fromisoformat, await database.read(scores.days_won, scope)))
    except Unavailable:
        return None  # the win is saved, and must be shown all the same
    return DailyScore(*first, streak=_run(days, day)) if first else None


def _run(days: Collection[date], last: date) -> int:
    """How many days in a row, ending on `last`, are among `days`."""
    length = 0
    while length < last.toordinal() and last - length * _DAY in days:
        length += 1
    return length


def _beginning(period: Period, today: date, settings: Settings) -> float:
    if period is Period.ALL:
        return 0
    first = today - today.weekday() * _DAY if period is Period.WEEK else today.replace(day=1)
    return datetime.combine(first, time(), ZoneInfo(settings.time_zone)).timestamp()
