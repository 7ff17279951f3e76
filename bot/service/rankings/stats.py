"""A player's stats, and a server's leaderboards."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from bot.service.matches.repository import Repository
from bot.service.model.request import Request
from bot.service.model.settings import Look
from bot.service.modes import MODES
from bot.service.queues import Queues
from bot.service.rankings.streaks import DAY, Streak
from bot.store.scores import ALL_TIME, Span, Standing, Tally, Wins, month_of, week_of
from bot.store.store import Store
from bot.store.values import Kind


class Period(StrEnum):
    WEEK = "week"
    LAST_WEEK = "last_week"
    MONTH = "month"
    ALL = "all"


@dataclass(frozen=True, slots=True)
class PlayerStats:
    player: int
    tally: Tally
    wins: list[Wins]
    standings: list[Standing]
    streak: Streak
    look: Look

    @property
    def against_par(self) -> Counter[int]:
        """How many ranked wins were so many guesses over par. One that was stored without a par takes its mode's."""
        counts: Counter[int] = Counter()
        for each in self.wins:
            counts[each.guesses - (each.par or MODES[each.opponent].usual_par(each.length))] += each.number
        return counts


@dataclass(frozen=True, slots=True)
class Leaderboard:
    period: Period
    kind: Kind | None
    tally: Tally
    standings: list[Standing]
    season: date | None  # the day on which the points were last reset
    public: bool  # whether the bot may speak in this channel


class Stats:
    def __init__(self, matches: Repository, store: Store) -> None:
        self._matches, self._scores, self._moderation = matches, store.scores, store.moderation
        self._scopes = Queues()  # a server's tables are read one at a time, so that other servers' get in between

    async def of_player(self, request: Request, player: int) -> PlayerStats:
        """A streak spans servers, but other players see only the part that was played in this server."""
        snapshot, span, scores = await self._matches.load(request), Span(request.scope), self._scores
        days = await scores.days_won_by(player, None if player == request.player else request.scope)
        tally = await scores.tally(span, player)
        async with self._scopes.alone(request.scope):
            wins, standings = await scores.wins(request.scope, player), await scores.standings(span)
        streak = Streak(snapshot.settings.day(request.at), days)
        return PlayerStats(player, tally, wins, standings, streak, snapshot.private_look)

    async def leaderboard(self, request: Request, period: Period, kind: Kind | None = None) -> Leaderboard:
        snapshot, scope = await self._matches.load(request), request.scope
        settings = snapshot.settings
        today = settings.day(request.at)
        span = Span(scope, stored_period(period, today), kind)
        async with self._scopes.alone(scope):
            tally, standings = await self._scores.tally(span), await self._scores.standings(span)
        seasons = (each.at for each in await self._moderation.resets(scope) if each.player is None)
        season = next(map(settings.day, seasons), None)
        return Leaderboard(period, kind, tally, standings, season, snapshot.allowed and not snapshot.is_barred)


def stored_period(period: Period, today: date) -> str:
    return {
        Period.WEEK: week_of(today),
        Period.LAST_WEEK: week_of(today - 7 * DAY),
        Period.MONTH: month_of(today),
        Period.ALL: ALL_TIME,
    }[period]
