"""Large databases, and the stats that are drawn from them."""

import random
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from benchmarks.measuring import Setup, ms
from benchmarks.players import winning_games
from bot.render import stats as render
from bot.service.app import Service
from bot.service.coaching.solver_pool import SolverPool
from bot.service.modes import MODES
from bot.service.modes import base as modes
from bot.service.rankings import points
from bot.service.rankings.stats import Period
from bot.service.request import Request
from bot.service.settings.preferences import Settings
from bot.service.word_lists import WordLists
from bot.store import files, matches, scores
from bot.store.store import Store
from bot.store.values import PlayedTurn
from engine import Outcome
from tests.loopback import guild_id

BIG_SERVER = guild_id(0)
_YEAR = 365 * 24 * 3600


async def database(setup: Setup, turns: int) -> Path:
    """A year of ranked wins in 1,000 servers. A tenth are in one server of 500 players, where player 1 is in each."""
    path = setup.folder / f"{turns}.db"
    if path.exists():
        return path
    chance, lines, began, written = random.Random(0), winning_games(), time.time() - _YEAR, 0
    lists, solver = WordLists(None), SolverPool()
    async with Store.open(path) as store:
        await lists.keep(store, lines[0].lexicon)
    with closing(files.connect(path, 1)) as connection:
        connection.execute("BEGIN")
        while written < turns:
            game, at = chance.choice(lines), began + _YEAR * written / turns
            server = 0 if chance.random() < 0.1 else chance.randrange(1, 1000)
            players = [1000 * server + n for n in (1, chance.randint(2, 500), chance.randint(2, 500))]
            request = Request(
                id=written + 1, player=players[0], channel=10_000 + server, server=guild_id(server), at=at
            )
            match = modes.Setup(request, modes.Options(), Settings(), lists, solver).match(MODES["classic"], game.rules)
            played = tuple(
                PlayedTurn(n, t.guess, t.marks, t.remaining, None, None, players[n % 3], at)
                for n, t in enumerate(game.turns, 1)
            )
            match = replace(match, turns=played, revision=len(played), outcome=Outcome.WON)
            if chance.random() < 0.05:
                match = replace(match, day=datetime.fromtimestamp(at, UTC).date(), par=4, mode_name="daily")
            matches.create(connection, match)
            scores.record(connection, match, replace(points.result(match), line=chance.randbytes(12)))
            written += len(played)
        connection.execute("DELETE FROM interactions WHERE at < ?", (time.time() - 24 * 3600,))
        connection.execute("COMMIT")
    return path


async def stats(setup: Setup) -> None:
    path = await database(setup, 1_000_000)
    setup.report(f"a million turns take {path.stat().st_size / 1e6:.0f} MB")
    request = Request(id=0, player=1, channel=1, server=BIG_SERVER, at=time.time())
    async with Service.open(path, WordLists(None), SolverPool()) as service:
        for period in (None, *Period):
            times = []
            for _ in range(15):
                began = time.perf_counter()
                if period:
                    message = render.leaderboard(await service.stats.leaderboard(request, period))
                else:
                    message = render.player(await service.stats.of_player(request, 1))
                message.attachment.make({})
                times.append(time.perf_counter() - began)
            name = f"leaderboard, {period}" if period else "stats of the busiest player"
            setup.report(
                f"{name}, with its picture: {ms(median(times))}, the first {ms(times[0])}",
                "100 ms",
                median(times) < 0.1,
            )
