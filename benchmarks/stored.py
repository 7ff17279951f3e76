"""Large databases, and the stats that are drawn from them."""

import random
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.measuring import Setup, ms
from benchmarks.players import winning_games
from bot.core import rows
from bot.core.app import App
from bot.core.connection import connect
from bot.core.match import MODES, Category, Match, PlayedTurn
from bot.core.request import Key, Request
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from bot.features.daily.modes import DayResult, daily_id
from bot.features.play import starting
from bot.features.play.modes import Options
from bot.features.play.wording import wording_of
from bot.features.rankings import rules, store
from bot.features.rankings import view as render
from bot.features.rankings.rules import Period
from bot.views.message import Message
from engine import Game, Outcome
from engine.text import IN_ENGLISH
from tests.loopback import guild_id

BIG_SERVER = guild_id(0)
_YEAR = 365 * 24 * 3600
_TODAYS_PLAYERS = 1000


async def database(setup: Setup, turns: int) -> Path:
    """A year of ranked wins in 1,000 servers: shared games, dailies of both kinds, and races.

    A tenth are in one server of 500 players, where player 1 is in each shared game. 1,000 played its daily today.
    """
    path = setup.folder / f"{turns}.db"
    if path.exists():
        return path
    todays_players = setup.size(_TODAYS_PLAYERS, 5)
    chance, now, written = random.Random(0), time.time(), 0
    async with App.open(path, WordLists(None), SolverPool()) as app:
        blank = (
            await starting.plan(await starting.set_up(app, Request(id=0, player=1, channel=1, at=0), Options()))
        ).match
        await app.library.keep(blank.lexicon)

    def add(game: Game, server: int, players: list[int], at: float, mode: str) -> None:
        nonlocal written
        match = _won(blank, game, players, at, mode)
        round_ = {"daily": match.day and daily_id(match.day, "en"), "race": 10**9 + written}.get(mode)
        key = Key(0, players[0], round_) if round_ else Key(10_000 + server)
        if round_ and (key in tried or tried.add(key)):
            return
        match = replace(match, id=written + 1, scope=guild_id(server), key=key)
        rows.create(connection, Request(id=match.id, player=players[0], channel=key.channel, at=at), match)
        worth = dict.fromkeys(match.guessers, rules.worth(len(match.turns), match.par))
        store.record(connection, match, datetime.fromtimestamp(at, UTC).date(), None, chance.randbytes(12), worth)
        written += len(match.turns)

    tried: set[Key] = set()
    with closing(connect(path, 1)) as connection:
        connection.execute("BEGIN")
        for player in range(1, todays_players + 1):
            add(chance.choice(winning_games()), 0, [player], now, "daily")
        while written < turns:
            server = 0 if chance.random() < 0.1 else chance.randrange(1, 1000)
            [mode] = chance.choices(["classic", "opening", "daily", "race"], [70, 5, 20, 5])
            players = [1000 * server + n for n in (chance.randint(2, 500), chance.randint(2, 500), 1)]
            at = now - _YEAR * (1 - written / turns)
            add(chance.choice(winning_games()), server, players[: 1 if mode in ("daily", "race") else 3], at, mode)
        connection.execute("DELETE FROM interactions WHERE at < ?", (now - 24 * 3600,))
        connection.execute("COMMIT")
    return path


def _won(blank: Match, game: Game, players: list[int], at: float, mode: str) -> Match:
    turns = tuple(
        PlayedTurn(n, t.guess, t.marks, t.remaining, None, None, players[n % len(players)], at)
        for n, t in enumerate(game.turns, 1)
    )
    match = replace(blank, mode=MODES[mode], starter=players[0], started_at=at - 90, active_at=at)
    match = replace(match, turns=turns, revision=len(turns), outcome=Outcome.WON)
    return (
        replace(match, day=datetime.fromtimestamp(at, UTC).date(), par=4, due_at=at)
        if mode in ("daily", "opening")
        else match
    )


async def stats(setup: Setup) -> None:
    path = await database(setup, setup.size(1_000_000, 200))
    setup.report(f"a million turns take {path.stat().st_size / 1e6:.0f} MB")
    request = Request(id=0, player=1, channel=1, server=BIG_SERVER, at=time.time())

    async def measure(name: str, answer: Callable[[], Awaitable[Message]]) -> None:
        times = []
        for _ in range(setup.size(15, 1)):
            began = time.perf_counter()
            if picture := (await answer()).attachment:
                picture.make({player: f"Player {player}" for player in range(1, 1001)}, IN_ENGLISH)
            times.append(time.perf_counter() - began)
        setup.report(f"{name}: {ms(median(times))}, the first {ms(times[0])}", "100 ms", median(times) < 0.1)

    async with App.open(path, WordLists(None), SolverPool()) as app:

        async def player() -> Message:
            return render.player(await rules.stats_of(app, request, 1))

        async def table() -> Message:
            view = await starting.begin(
                app, request, await starting.plan(await starting.set_up(app, request, Options(mode="daily")))
            )
            assert len(view.detail(DayResult).table) >= setup.size(_TODAYS_PLAYERS, 5)
            return Message(wording_of(view.match).postscript(view))

        await measure("stats of the busiest player, with the picture", player)
        await measure("a day's table of 1,000 players", table)
        for period, kind in product(Period, (None, Category.DAILY, Category.RACE, Category.CHANNEL)):

            async def leaderboard(period: Period = period, kind: Category | None = kind) -> Message:
                return render.leaderboard(await rules.leaderboard(app, request, period, kind), request.player)

            await measure(f"leaderboard, {period}, {kind or 'all games'}", leaderboard)
