"""A server's figures: stats, leaderboards and the daily streak."""

from dataclasses import dataclass
from datetime import date, datetime, time
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.service.matches.repository import Repository
from bot.service.rankings.streaks import DAY, Streak
from bot.service.request import Request
from bot.service.saving import saving
from bot.service.settings.preferences import Look, Settings
from bot.store.scores import DailyWin, Standing, Tally


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


@dataclass(frozen=True, slots=True)
class Figures:
    """One player's tally, or with no `player` the whole server's, beside the server's standings and streak."""

    player: int | None
    period: Period
    tally: Tally
    standings: list[Standing]
    streak: Streak
    todays_win: DailyWin | None
    look: Look
    public: bool  # whether the bot may speak in this channel


class Stats:
    def __init__(self, matches: Repository) -> None:
        self._matches, self._scores = matches, matches.store.scores

    async def of_player(self, request: Request, player: int) -> Figures:
        return await self._figures(request, Period.ALL, player)

    async def leaderboard(self, request: Request, period: Period) -> Figures:
        return await self._figures(request, period, None)

    async def _figures(self, request: Request, period: Period, player: int | None) -> Figures:
        snapshot, scope = await self._matches.load(request), request.scope
        today = snapshot.settings.day(request.at)
        since = _beginning(period, today, snapshot.settings)
        with saving():
            tally = await self._scores.tally(scope, since, player)
            standings = await self._scores.standings(scope, since)
            streak = Streak(today, await self._scores.days_won(scope))
            todays_win = await self._scores.first_daily_win(scope, today)
        look = snapshot.settings.look if player is None else snapshot.private_look
        return Figures(player, period, tally, standings, streak, todays_win, look, snapshot.allowed)


def _beginning(period: Period, today: date, settings: Settings) -> float:
    if period is Period.ALL:
        return 0
    first = today - today.weekday() * DAY if period is Period.WEEK else today.replace(day=1)
    return datetime.combine(first, time(), ZoneInfo(settings.time_zone)).timestamp()
