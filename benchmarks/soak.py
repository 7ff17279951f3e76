"""`kill -9` at random moments under load. No turn that a player was shown may be lost or doubled."""

import asyncio
import random
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.measuring import Setup
from benchmarks.players import Table, seat
from bot.render.message import Press
from bot.render.tiles import squares
from tests.loopback import BotProcess, FakeDiscord, guild_id

_CHANNELS = 100


class _Witness:
    """Plays in one channel, and remembers what it was shown. After a kill it sends its last command again."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.shown: dict[int, int] = {}  # how many turns, by the game's id
        self.unseen = 0  # commands that were saved, but killed before their reply

    async def play(self) -> None:
        table, again = self.table, True
        while True:
            reply = await table.send()
            if reply.ephemeral:
                assert again, reply
                self.unseen += 1
            elif table.step:
                turn = table.game.turns[table.step - 1]
                assert f"{squares(turn.marks)} `{turn.guess.upper()}`" in reply.text, reply
                self.shown[Press.read(next(iter(reply.buttons.values()))).game] = table.step
            table.advance()
            again = False


async def soak(setup: Setup) -> None:
    chance, path = random.Random(0), setup.folder / "soak.db"
    async with FakeDiscord(ack_deadline=30, timeout=30, think=0, history=False) as fake:
        witnesses = [_Witness(table) for table in seat(fake, _CHANNELS)]
        async with BotProcess(fake, setup.folder, {"ABSURDLE_DB": path}) as bot:
            for _ in range(setup.kills):
                playing = [asyncio.create_task(witness.play()) for witness in witnesses]
                before = _shown(witnesses)
                await fake.until(lambda before=before: _shown(witnesses) > before)
                await asyncio.sleep(chance.uniform(0, 0.8))
                await bot.kill()
                await asyncio.sleep(0.05)  # replies already on the wire
                for task in playing:
                    task.cancel()
                for ending in await asyncio.gather(*playing, return_exceptions=True):
                    if isinstance(ending, Exception):
                        raise ending
                await bot.start()  # first, so that recovery is the bot's own work
                _check(path, witnesses)
            assert "Traceback" not in bot.log, bot.log
    unseen = sum(witness.unseen for witness in witnesses)
    setup.report(f"{setup.kills} kills: all {_shown(witnesses):,} turns that were shown are stored, each once")
    setup.report(f"{unseen:,} commands were saved but not shown, and were refused when sent again")


def _shown(witnesses: list[_Witness]) -> int:
    return sum(sum(witness.shown.values()) for witness in witnesses)


def _check(path: Path, witnesses: list[_Witness]) -> None:
    stored = defaultdict(lambda: defaultdict(list))
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not connection.execute("PRAGMA foreign_key_check").fetchall()
        rows = "SELECT scope_id, game_id, guess, marks FROM turns JOIN games ON games.id = game_id ORDER BY 2, number"
        for server, game, guess, marks in connection.execute(rows):
            stored[server][game].append((guess, marks))
    for witness in witnesses:
        games = stored[guild_id(witness.table.number)]
        for index, turns in enumerate(games.values()):
            script = Table(witness.table.fake, witness.table.number, index).game.turns
            assert turns == [(turn.guess, turn.marks) for turn in script[: len(turns)]]
        assert all(len(games[game]) >= shown for game, shown in witness.shown.items())
