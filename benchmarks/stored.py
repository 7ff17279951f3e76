"""Large databases, and the stats that are drawn from them."""

import random
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from benchmarks.measuring import Setup, ms
from benchmarks.players import winning_games
from bot.render import stats as render
from bot.service.app import Service
from bot.service.coaching.solver_pool import SolverPool
from bot.service.matches.match import Board
from bot.service.rankings import points
from bot.service.rankings.stats import Period
from bot.service.request import Request
from bot.service.settings.preferences import Settings
from bot.service.word_lists import WordLists
from bot.store import files, games, scores
from bot.store.records import Result, StoredGame, StoredTurn
from tests.loopback import guild_id

BIG_SERVER = guild_id(0)
_YEAR = 365 * 24 * 3600


def database(setup: Setup, turns: int) -> Path:
    """A year of ranked wins in 1,000 servers. A tenth are in one server of 500 players, where player 1 is in each."""
    path = setup.folder / f"{turns}.db"
    if path.exists():
        return path
    files.prepare(path)
    chance, lines, began, written = random.Random(0), winning_games(), time.time() - _YEAR, 0
    lexicon = lines[0].lexicon
    with closing(files.connect(path, 1)) as connection:
        connection.execute("BEGIN")
        games.keep_lexicon(connection, lexicon.id, lexicon.answers, lexicon.guesses)
        while written < turns:
            game, at = chance.choice(lines), began + _YEAR * written / turns
            server = 0 if chance.random() < 0.1 else chance.randrange(1, 1000)
            players = [1000 * server + n for n in (1, chance.randint(2, 500), chance.randint(2, 500))]
            played = tuple(
                StoredTurn(n, t.guess, t.marks, t.remaining, None, None, players[n % 3], at)
                for n, t in enumerate(game.turns, 1)
            )
            day = datetime.fromtimestamp(at, UTC).date().isoformat() if chance.random() < 0.05 else None
            rules = (lexicon.id, 5, "classic", False, None, False, None, day, day and 4, bool(day))
            ids = (written + 1, guild_id(server), 10_000 + server, players[0])
            stored = StoredGame(*ids, *rules, at, at, len(played), "won", turns=played)
            games.create(connection, stored)
            shares = points.result(Board(game, stored, Settings(), None)).points
            scores.record(connection, stored, Result(True, True, chance.randbytes(12), shares))
            written += len(played)
        connection.execute("DELETE FROM interactions WHERE at < ?", (time.time() - 24 * 3600,))
        connection.execute("COMMIT")
    return path


async def stats(setup: Setup) -> None:
    path = database(setup, 1_000_000)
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
                message.attachment.make()
                times.append(time.perf_counter() - began)
            name = f"leaderboard, {period}" if period else "stats of the busiest player"
            setup.report(
                f"{name}, with its picture: {ms(median(times))}, the first {ms(times[0])}",
                "100 ms",
                median(times) < 0.1,
            )
