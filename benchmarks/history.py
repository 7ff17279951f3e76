"""One very large server, and what its tables cost."""

import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measuring import Setup, ms
from bot.chat.running import collect_garbage_rarely
from bot.core import files
from bot.core.app import App
from bot.core.connection import connect
from bot.core.request import Request
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from bot.features.daily import store
from bot.features.rankings import view as render
from bot.features.rankings.rules import Period, leaderboard, stats_of
from engine.text import IN_ENGLISH
from tests.loopback import guild_id
from tests.saved import query

SERVER, PLAYERS = guild_id(0), 5000

# Each day, the half of the players whose number and day have the same parity, less 35, win their own daily.
_GAMES = """
    WITH RECURSIVE days (back) AS (SELECT 1 UNION ALL SELECT back + 1 FROM days WHERE back < :days),
                   players (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM players WHERE n < :players * 0.493)
    INSERT INTO games (id, scope_id, channel_id, starter_id, owner_id, round_id, lexicon_id, length, opponent, mode,
                       hard, seed_typed, day, par, par_proved, started_at, active_at, revision, outcome, assisted,
                       hint_step)
    SELECT (400 - back) * 10000 + n, :server, 0, 2 * n - back % 2, 2 * n - back % 2, back, 'words', 5, 'classic',
           'daily', 0, 0, date(:now - back * 86400, 'unixepoch'), 4, 1, :now - back * 86400, :now - back * 86400,
           4 + (n * 7 + back * back) % 5, 'won', 0, 0
      FROM days, players ORDER BY 1
"""
_RESULTS = """
    INSERT INTO results (scope_id, game_id, ended_at, won, ranked, guesses, kind, counted_on)
    SELECT scope_id, id, active_at, 1, 1, revision, 'daily', day FROM games
"""
_SHARES = """
    INSERT INTO shares (scope_id, player_id, game_id, ended_at, won, ranked, guesses, points, kind, par, day,
                        seconds, worth, counted_on)
    SELECT scope_id, owner_id, id, active_at, 1, 1, revision, 400.0 / revision, 'daily', 4, day,
           id % 300, 400.0 / revision, day FROM games ORDER BY owner_id, id
"""


def database(setup: Setup, days: int) -> Path:
    path = setup.folder / f"history-{days}.db"
    if not path.exists():
        files.prepare(path)
        values = {"days": days, "players": setup.size(PLAYERS, 20), "server": SERVER, "now": time.time()}
        with closing(connect(path, 1)) as db:
            db.execute("PRAGMA cache_size = -500000")
            db.execute("BEGIN")
            db.execute("INSERT INTO lexicons (id, answers, guesses) VALUES ('words', '', '')")
            for statement in (_GAMES, _RESULTS, _SHARES):
                db.execute(statement, values)
            db.execute("COMMIT")
    return path


async def history(setup: Setup) -> None:
    request = Request(id=0, player=1, channel=1, server=SERVER, at=time.time())
    collect_garbage_rarely()  # as the bot does; otherwise full collections fall in step with one side
    names = {player: f"Player {player}" for player in range(1, PLAYERS + 1)}
    rounds = setup.size(15, 1)

    async def table(app: App, period: Period) -> None:
        render.leaderboard(await leaderboard(app, request, period), request.player).text.say(IN_ENGLISH)

    async def stats(app: App) -> None:
        render.player(await stats_of(app, request, 1)).attachment.make(names, IN_ENGLISH)

    async with (
        App.open(year := database(setup, 365), WordLists(None), SolverPool()) as large,
        App.open(database(setup, 36), WordLists(None), SolverPool()) as small,
    ):
        setup.report(
            f"{query(year, 'SELECT count(*) FROM shares')[0][0]:,} results take {year.stat().st_size >> 20} MB"
        )
        weeks = [partial(leaderboard, each, request, Period.LAST_WEEK) for each in (large, small)]
        long, short = await _side_by_side(*weeks, rounds=rounds)
        text = f"a week's table: {ms(long)}, and {ms(short)} with a tenth of the history: {long / short:.2f}"
        setup.report(text, "1.3", long <= 1.3 * short)
        yesterday = datetime.fromtimestamp(request.at - 86400, UTC).date()
        works = {f"leaderboard, {period}": partial(table, large, period) for period in Period}
        works["stats, with the picture"] = partial(stats, large)
        works["a day's table"] = partial(large.read, store.table, SERVER, yesterday, 1)
        for name, seconds in zip(works, await _side_by_side(*works.values(), rounds=rounds), strict=True):
            setup.report(f"{name}: {ms(seconds)}", "100 ms", seconds < 0.1)


async def _side_by_side(*works: Callable[[], Awaitable[object]], rounds: int) -> list[float]:
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            began = time.perf_counter()
            await work()
            taken.append(time.perf_counter() - began)
    return list(map(median, times))
