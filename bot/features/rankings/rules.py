"""What a win pays and to whom; a player's stats; and a server's leaderboards, which its managers can reset."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import count, pairwise
from math import log2
from sqlite3 import Connection
from typing import TypeVar

from bot.core.app import App
from bot.core.database import Database
from bot.core.errors import AlreadyDone, Conflict, Unavailable
from bot.core.match import Category, Entrant, Match, MatchView
from bot.core.repository import DETAILS
from bot.core.request import Request
from bot.core.rows import SAVED
from bot.core.settings import DAY, Look, Settings, settings_in
from bot.features.rankings import fairness, store
from bot.features.rankings.store import ALL_TIME, Payout, Reset, Span, Standing, Tally, Wins, month_of, week_of
from bot.features.settings.rules import CHANGED
from engine.refusals import NotAllowed
from engine.text import tr

T = TypeVar("T")

AT_PAR = 100
UNDER_PAR = 25  # for each guess saved
OVER_PAR = 0.7  # of what was left, for each guess more

RECENT_DAYS = 14


class Period(StrEnum):
    WEEK = "week"
    LAST_WEEK = "last_week"
    MONTH = "month"
    ALL = "all"


@dataclass(frozen=True, slots=True)
class Streak:
    today: date
    days_won: frozenset[date]

    @property
    def current(self) -> int:
        """A streak is alive until a whole day is missed."""
        return self._run_ending_on(self.today) or self._run_ending_on(self.today - DAY)

    @property
    def recent(self) -> bool:
        return any(self.today - back * DAY in self.days_won for back in range(RECENT_DAYS))

    @property
    def best(self) -> int:
        days = self.days_won
        return max((self._run_ending_on(day) for day in days if day + DAY not in days), default=0)

    def _run_ending_on(self, last: date) -> int:
        return next(length for length in count() if last - length * DAY not in self.days_won)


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
        """How many ranked wins were so many guesses over par."""
        counts: Counter[int] = Counter()
        for each in self.wins:
            counts[each.guesses - each.par] += each.number
        return counts


@dataclass(frozen=True, slots=True)
class Leaderboard:
    period: Period
    kind: Category | None
    tally: Tally
    standings: list[Standing]
    season: date | None  # the day on which the points were last reset
    public: bool  # whether the bot may speak in this channel


def worth(guesses: int, par: int) -> int:
    if guesses <= par:
        return AT_PAR + UNDER_PAR * (par - guesses)
    return max(1, round(AT_PAR * OVER_PAR ** (guesses - par)))


def work(match: Match) -> dict[int | None, float]:
    """Return each player's share of the bits that the guesses gained, most first, or equal shares if none did."""
    bits: dict[int | None, float] = defaultdict(float)
    for player, (before, after) in list(zip(match.players, pairwise(match.counts), strict=True))[match.given :]:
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
    """Add the guesses that were played at once to the sums of each player's entries. Such a guess has full merit."""
    sums = {each.player: each for each in match.entrants}
    for turn, before in zip(match.turns, match.counts, strict=False):
        if turn.player and not turn.sharers:
            old, helped = sums.get(turn.player, Entrant(turn.player, 0, 0, 0, 0)), turn.remaining < before
            helped |= match.won and turn is match.turns[-1]
            sums[turn.player] = old._replace(
                merit=old.merit + 100 * helped, words=old.words + 1, helped=old.helped + helped
            )
    return list(sums.values())


@SAVED
def _pay(db: Connection, old: Match | None, new: Match) -> None:
    if old and old.outcome and not new.outcome:
        store.forget(db, new.id)
    elif old and new.outcome and not old.outcome:
        paid, today = earners(new), settings_in(db, new.scope).day(new.active_at)
        unranked = fairness.why_unranked(db, new) if new.won else None
        line = fairness.winning_line(new) if new.won and not new.has_uploaded_words else None
        points = {player: worth(len(new.turns), new.par) if player in paid else 0 for player in new.guessers}
        store.record(db, new, today, unranked, line, points)


@DETAILS
async def _payout(database: Database, view: MatchView, scope: int, at: float) -> Payout | None:
    return await database.read(store.payout, view.match) if view.match.won else None


def with_places(rows: Iterable[T], result: Callable[[T], object]) -> Iterator[tuple[int, T]]:
    """Yield each row with its place: 1, 1, 3. `rows` come best first, and `result` gives what the table shows."""
    place, previous = 0, None
    for number, row in enumerate(rows, 1):
        if result(row) != previous:
            place, previous = number, result(row)
        yield place, row


def by_points(standings: Iterable[Standing]) -> Iterator[tuple[int, Standing]]:
    return with_places(standings, lambda standing: standing.points)


async def stats_of(app: App, request: Request, player: int) -> PlayerStats:
    """A streak spans servers, but other players see only the part that was played in this server."""
    snapshot, span = await app.matches.load(request, light=True), Span(request.scope)
    days = await app.read(store.days_won_by, player, None if player == request.player else request.scope)
    tally = await app.read(store.tally, span, player)
    async with reading_tables(app, request.scope):
        wins, standings = await app.read(store.wins, request.scope, player), await app.read(store.standings, span)
    streak = Streak(snapshot.settings.day(request.at), days)
    return PlayerStats(player, tally, wins, standings, streak, snapshot.private_look)


async def leaderboard(app: App, request: Request, period: Period, kind: Category | None = None) -> Leaderboard:
    snapshot, scope = await app.matches.load(request), request.scope
    settings = snapshot.settings
    today = settings.day(request.at)
    span = Span(scope, stored_period(period, today), kind)
    async with reading_tables(app, scope):
        tally, standings = await app.read(store.tally, span), await app.read(store.standings, span)
    seasons = (each.at for each in await app.read(store.resets, scope) if each.player is None)
    season = next(map(settings.day, seasons), None)
    return Leaderboard(period, kind, tally, standings, season, snapshot.allowed and not snapshot.is_barred)


def stored_period(period: Period, today: date) -> str:
    return {
        Period.WEEK: week_of(today),
        Period.LAST_WEEK: week_of(today - 7 * DAY),
        Period.MONTH: month_of(today),
        Period.ALL: ALL_TIME,
    }[period]


def reading_tables(app: App, scope: int) -> AbstractAsyncContextManager[None]:
    """Read a server's tables one at a time, so that other servers' get in between."""
    return app.queues.alone(("tables", scope))


async def note_seen(app: App, request: Request) -> None:
    """Hide a player who has the barred role, and show one who is back."""
    scope, player = request.scope, request.player
    with suppress(Unavailable):  # the next command tries again
        is_barred = bool(request.roles) and (await app.read(settings_in, scope)).barred_role in request.roles
        if is_barred != await app.read(store.is_hidden, scope, player):
            await (
                app.write(store.hide, scope, {player: False}) if is_barred else app.write(store.unhide, scope, player)
            )


@CHANGED
def _lift_the_bar(db: Connection, scope: int, old: Settings, new: Settings) -> None:
    if old.barred_role != new.barred_role:
        store.unhide(db, scope, None)


async def resets(app: App, request: Request) -> list[Reset]:
    _require_manager(request)
    return await app.read(store.resets, request.scope)


async def reset(app: App, request: Request, player: int | None) -> None:
    """Take a player's points off this server's tables, or with None everyone's. No game is deleted."""
    _require_manager(request)
    today = (await app.read(settings_in, request.scope)).day(request.at)
    try:
        has_points = await app.write(
            store.reset, request, request.scope, player, [stored_period(each, today) for each in Period]
        )
    except Conflict:
        raise AlreadyDone from None
    if not has_points:
        raise NotAllowed(tr("There are no points to remove."))


async def undo(app: App, request: Request, reset: int) -> None:
    _require_manager(request)
    await app.write(store.undo_reset, request.scope, reset)


def _require_manager(request: Request) -> None:
    if not request.manager:
        raise NotAllowed(tr("Changing the leaderboard needs the Manage Server permission."))
