"""A day's table, posting a result, and the morning post: when it is due, and what it holds."""

from dataclasses import dataclass
from datetime import date, datetime
from datetime import time as time_of_day

from bot.core.app import App
from bot.core.days import read_day
from bot.core.match import Match, MatchView
from bot.core.request import Request, Timer
from bot.core.settings import DAY, Settings, settings_in, zone
from bot.core.solver import Order
from bot.features.daily import store
from bot.features.daily.modes import DayResult, daily_id, daily_puzzle, deadline_of
from bot.features.daily.store import DayRow
from bot.features.rankings.rules import by_points, reading_tables
from bot.features.rankings.store import Span, Standing, standings, week_of
from engine.puzzle import Puzzle
from engine.refusals import BadOptions, NotAllowed
from engine.text import Translator, tr

DAYS_BACK = 365

_AWAY_SECONDS = 3600  # between checks on a server that has removed the bot


@dataclass(frozen=True, slots=True)
class Post:
    settings: Settings
    day: date
    puzzle: Puzzle
    table: list[DayRow]
    yesterday: list[DayRow]
    best: Match | None  # yesterday's best try
    secret_until: float | None  # set while a try at yesterday's puzzle can still score, so that its line stays hidden
    weeks_winners: list[Standing]
    streak: int  # the days in a row, up to yesterday, on which someone here won the daily or the day's opening


def past_day(typed: str, today: date, to: Translator) -> date:
    if not 0 <= (today - (day := read_day(typed, today, to))).days <= DAYS_BACK:
        raise BadOptions(tr("Choose a day in the year up to today, {day}.", day=str(today)))
    return day


async def table(app: App, scope: int, day: date, language: str) -> list[DayRow]:
    async with reading_tables(app, scope):
        return await app.read(store.table, scope, day, daily_id(day, language))


async def post_result(app: App, request: Request) -> MatchView:
    """Claim the one post of a finished daily in this channel, and add it to this server's table."""
    snapshot = await app.matches.load(request, match=request.match)
    snapshot.require_may_play()
    match = snapshot.newest_match()
    view = await app.matches.detailed(snapshot.view(), request)
    if not ((result := view.detail(DayResult)) and result.can_post):
        raise NotAllowed(tr("Only a finished daily can be posted, on its own day."))
    if not await app.write(store.post_to, request.scope, request.channel, match.id):
        raise NotAllowed(tr("That result has been posted in this channel already."))
    return await app.matches.detailed(snapshot.view(), request)


def morning_of(settings: Settings, day: date) -> float:
    """Return when a day's morning post is due. It shows yesterday's solution, so it waits for that deadline.

    Where the clocks skip the last hour of the day, as in Nuuk, the post comes an hour early.
    """
    hour = datetime.combine(day, time_of_day(settings.morning_hour), zone(settings.time_zone)).timestamp()
    last_hour = settings.start_of(day + DAY) - 3600
    return max(min(hour, last_hour), deadline_of(settings, day - DAY))


async def issue(app: App, timer: Timer) -> float | None:
    """Issue today's post if it is due. Otherwise return when to look again. Missed days are not made up."""
    server, now = timer.subject, timer.at
    state, settings = await app.read(store.morning, server), await app.read(settings_in, server)
    today, channel = settings.day(now), settings.morning_channel
    if not (settings.morning_post and channel) or state.stopped:
        return None
    if state.has_left:
        return now + _AWAY_SECONDS
    day = max(today, state.sent + DAY) if state.sent else today
    if now < morning_of(settings, day):
        return morning_of(settings, day)
    await daily_puzzle(app, today, settings.language, Order(server))  # so that no post waits for it
    await app.write(store.issue, timer, today, settings.start_of(today), channel, morning_of(settings, today + DAY))
    return None


async def newest(app: App, server: int, channel: int, now: float) -> Post | None:
    """Return the newest post as it should now read, or None if it was never sent and no longer should be."""
    state, settings = await app.read(store.morning, server), await app.read(settings_in, server)
    is_wanted = settings.morning_post and settings.morning_channel == channel and not state.stopped
    if not (day := state.day):
        return None
    is_due = is_wanted and day == settings.day(now) and morning_of(settings, day) > state.restored_at
    if not (is_due or state.sent == day):
        return None
    puzzle = (await daily_puzzle(app, day, settings.language, Order(server))).puzzle
    yesterday = await table(app, server, day - DAY, settings.language)
    view = await app.matches.read(yesterday[0].match) if yesterday and yesterday[0].ranked else None
    best = view.match if view else None
    # A try keeps its deadline when the server's time zone is changed.
    last_try = await app.read(store.last_deadline, server, daily_id(day - DAY, settings.language)) if best else 0
    scored_until = max(last_try, deadline_of(settings, day - DAY))
    week = await app.read(standings, Span(server, week_of(day - DAY))) if day.weekday() == 0 else []
    winners = [standing for place, standing in by_points(week) if place == 1]
    return Post(
        settings=settings,
        day=day,
        puzzle=puzzle,
        table=await table(app, server, day, settings.language),
        yesterday=yesterday,
        best=best,
        secret_until=scored_until if now < scored_until else None,
        weeks_winners=winners,
        streak=await app.read(store.days_in_a_row, server, day - DAY),
    )
