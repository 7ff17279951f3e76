"""One very large server: what its tables cost, and what its members' worst requests cost other servers."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.measuring import Setup, ms
from bot.chat.running import collect_garbage_rarely
from bot.render import stats as render
from bot.service.app import Service
from bot.service.model.request import Request
from bot.service.rankings.stats import Period
from bot.service.solver.pool import SolverPool
from bot.service.words.standard import WordLists
from bot.service.words.uploads import MAX_KB
from bot.store.sqlite import files
from engine import Game, Rules, Turn
from engine.text import IN_ENGLISH
from tests.loopback import ADMIN, File, Reply, guild_id
from tests.room import Room, marked, running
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
           'own_daily', 0, 0, date(:now - back * 86400, 'unixepoch'), 4, 1, :now - back * 86400, :now - back * 86400,
           4 + (n * 7 + back * back) % 5, 'won', 0, 0
      FROM days, players ORDER BY 1
"""
_RESULTS = """
    INSERT INTO results (scope_id, game_id, ended_at, won, ranked, guesses, kind, counted_on)
    SELECT scope_id, id, active_at, 1, 1, revision, 'daily', day FROM games
"""
_SHARES = """
    INSERT INTO shares (scope_id, player_id, game_id, ended_at, won, ranked, guesses, points, kind, rules, par, day,
                        seconds, worth, counted_on)
    SELECT scope_id, owner_id, id, active_at, 1, 1, revision, 400.0 / revision, 'daily', 'classic 5 0', 4, day,
           id % 300, 400.0 / revision, day FROM games ORDER BY owner_id, id
"""


def database(setup: Setup, days: int) -> Path:
    path = setup.folder / f"history-{days}.db"
    if not path.exists():
        files.prepare(path)
        values = {"days": days, "players": setup.size(PLAYERS, 20), "server": SERVER, "now": time.time()}
        with closing(files.connect(path, 1)) as db:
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

    async def table(service: Service, period: Period) -> None:
        render.leaderboard(await service.stats.leaderboard(request, period), request.player).text.say(IN_ENGLISH)

    async def stats(service: Service) -> None:
        render.player(await service.stats.of_player(request, 1)).attachment.make(names, IN_ENGLISH)

    async with (
        Service.open(year := database(setup, 365), WordLists(None), SolverPool()) as large,
        Service.open(database(setup, 36), WordLists(None), SolverPool()) as small,
    ):
        setup.report(
            f"{query(year, 'SELECT count(*) FROM shares')[0][0]:,} results take {year.stat().st_size >> 20} MB"
        )
        weeks = [partial(each.stats.leaderboard, request, Period.LAST_WEEK) for each in (large, small)]
        long, short = await _side_by_side(*weeks, rounds=rounds)
        text = f"a week's table: {ms(long)}, and {ms(short)} with a tenth of the history: {long / short:.2f}"
        setup.report(text, "1.3", long <= 1.3 * short)
        yesterday = datetime.fromtimestamp(request.at - 86400, UTC).date()
        works = {f"leaderboard, {period}": partial(table, large, period) for period in Period}
        works["stats, with the picture"] = partial(stats, large)
        works["a day's table"] = partial(large.store.scores.table, SERVER, yesterday)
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


async def neighbours(setup: Setup) -> None:
    """Play a game, a daily and a race, and get a morning post, first in peace and then beside a hostile server."""
    settings = {"ABSURDLE_DB": database(setup, 365), "ABSURDLE_COMMANDS_PER_MINUTE": 10**5}
    async with running(setup.folder, settings, forked=setup.tiny) as bot:
        fake, players = bot.fake, count(10**6)
        fake.ack_deadline = 60  # the wait is measured here, not enforced
        hostile = Room(fake, SERVER, 100)
        await hostile.start()
        if not setup.tiny:
            await _visit(Room.new(fake), next(players))  # this loads the solver and chooses the day's puzzle
        visits = setup.size(3, 1)
        calm = [await _visit(Room.new(fake), next(players)) for _ in range(visits)]
        bursts = [0]
        attack = asyncio.create_task(_attack(hostile, bursts, setup.size(None, 1)))
        attacked = [await _visit(Room.new(fake), next(players)) for _ in range(visits)]
        attack.cancel()
        await asyncio.gather(attack, return_exceptions=True)
        assert attack.cancelled(), attack.exception()
        assert "Traceback" not in bot.log, bot.log
    setup.report(f"{bursts[0]} bursts of 30 all-time leaderboards, 30 guesses of marks and a 512 KB list of marks")
    for name in calm[0]:
        usual, slowest = (max(visit[name] for visit in each) for each in (calm, attacked))
        setup.report(f"the slowest {name}: {ms(slowest)}; in peace {ms(usual)}", "1 s more", slowest - usual < 1)


async def _attack(room: Room, bursts: list[int], most: int | None) -> None:
    marks = File("words.txt", ("a" + "\u0301\u0316" * (MAX_KB * 256 - 1)).encode())
    while bursts[0] != most:
        bursts[0] += 1
        await asyncio.gather(
            *(room.absurdle("leaderboard", period="all", user=user) for user in range(1, 31)),
            *(room.guess("a" + "\u0f73" * 5990, user=user) for user in range(1, 31)),
            room.fake.slash("absurdle words", {"file": marks}, dm=True, user=bursts[0]),
        )
    await asyncio.Event().wait()  # until it is cancelled


async def _visit(room: Room, player: int) -> dict[str, float]:
    """Give the longest wait for each kind of thing. The race's update and the post include a wait for the scheduler."""
    fake, waits = room.fake, []

    async def finish(board: Reply) -> None:
        waits.append(board.final_s)
        while "Review" not in board.buttons:
            rows = [Turn(guess, marks, 0) for guess, marks in marked(board)]
            board = await room.guess(Game(Rules(length=len(rows[0].guess)), turns=rows).candidates[0], user=player)
            waits.append(board.final_s)

    await room.start(user=player)
    await finish(await room.guess("crane", user=player))
    await finish(await room.absurdle("daily", solo=True, user=player))
    race = await room.absurdle("race", length=8)
    await finish(await fake.press("Play", race, user=player))
    began = time.perf_counter()
    await fake.until(lambda: "🟩" * 8 in fake.current(race).text)
    shown = time.perf_counter()
    zone = "UTC" if 1 <= datetime.now(UTC).hour < 23 else "UTC+12"
    await room.absurdle("settings", permissions=ADMIN, morning_hour=0, time_zone=zone)
    await fake.until(lambda: any("absurdle:daily" in json.dumps(each.buttons) for each in room.public()))
    return {"command": max(waits), "race's update": shown - began, "morning post": time.perf_counter() - shown}
