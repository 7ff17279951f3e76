"""`kill -9` at random moments under load. Nothing that was shown may be lost, and nothing may be doubled."""

import asyncio
import json
import random
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from benchmarks.measuring import Setup
from benchmarks.players import Table, seat
from benchmarks.witnesses import Crowd, Duel, Player, Racers, Series, Witness
from bot.views.tiles import squares
from tests.loopback import APP_PERMISSIONS, READ_MESSAGE_HISTORY, BotProcess, FakeDiscord, guild_id
from tests.saved import query

_CHANNELS, _SOLO, _RACES, _CROWDS, _SERIES, _DUELS = 70, 26, 4, 6, 6, 6
_LONG_EVERY = 10  # the solver and the morning posts take seconds to begin, so only some kills wait for them
_POSTS = 16  # they take 0.8 s


class _Mornings:
    """New servers keep coming, each with a post due. One leaves once the bot has noted its post."""

    def __init__(self, fake: FakeDiscord, path: Path) -> None:
        self._fake, self._path = fake, path
        self._channels: dict[int, int] = {}
        self._owed: set[int] = set()

    def posts(self) -> list[int]:
        found = Counter(message["channel_id"] for message in self._fake.messages.values())
        return [found[str(channel)] for channel in self._channels.values()]

    def add(self) -> None:
        for number in range(1000 + len(self._channels), 1000 + len(self._channels) + _POSTS):
            server, channel = guild_id(number), 10**6 + number
            settings = json.dumps({"morning_post": True, "morning_channel": channel, "morning_hour": 0})
            query(
                self._path, "INSERT INTO scopes (id, settings, member, welcomed) VALUES (?, ?, 1, 1)", server, settings
            )
            self._fake.add_guild(server, {channel: APP_PERMISSIONS | READ_MESSAGE_HISTORY})
            query(self._path, "INSERT INTO timers VALUES (NULL, 'morning', ?, ?, 0, 0)", server, server)
            self._channels[server] = channel
            self._owed.add(server)

    def settle(self) -> bool:
        """Gives whether all have been noted."""
        for (server,) in query(self._path, "SELECT subject FROM live_messages WHERE kind = 'morning' AND edition"):
            if server in self._owed:
                self._owed.remove(server)
                self._fake.remove_guild(server)
        return not self._owed

    def on_their_way(self) -> set[int]:
        """Gives the servers whose post is begun and not yet noted. One can stay so through several kills."""
        begun = query(self._path, "SELECT subject FROM live_messages WHERE kind = 'morning' AND claimed_at")
        return {server for (server,) in begun}


async def soak(setup: Setup) -> None:
    chance, path, cut_short = random.Random(0), setup.folder / "soak.db", set()
    async with FakeDiscord(ack_deadline=60, timeout=60, think=0, history=False) as fake:
        players = [Player(table) for table in seat(fake, _CHANNELS + _SOLO, solo=_SOLO)]
        crowds = [Crowd(fake, 600 + number) for number in range(_CROWDS)]
        series = [Series(fake, 700 + number) for number in range(_SERIES)]
        duels = [Duel(fake, 800 + number) for number in range(_DUELS)]
        witnesses = [*players, *crowds, *series, *duels, *(Racers(fake, 500 + number) for number in range(_RACES))]
        mornings = _Mornings(fake, path)
        settings = {"ABSURDLE_DB": path, "ABSURDLE_COMMANDS_PER_MINUTE": 10**5}
        async with BotProcess(fake, setup.folder, settings) as bot:
            for kill in range(setup.kills):
                if is_long := kill % _LONG_EVERY == 0:
                    mornings.settle()
                    mornings.add()
                playing = [asyncio.create_task(witness.play()) for witness in witnesses]
                await _until_more(
                    fake, playing, lambda is_long=is_long: _progress(witnesses, mornings if is_long else None)
                )
                await asyncio.sleep(chance.uniform(0, 0.8))
                await bot.kill()
                await asyncio.sleep(0.05)  # replies already on the wire
                await _stop(playing)
                cut_short |= mornings.on_their_way()
                await bot.start()
                _check_rows(path, witnesses, newest=3)
            await fake.until(mornings.settle)
            assert "Traceback" not in bot.log, bot.log
            _check_rows(path, witnesses)
            _check_whole(path, players)
            round_turns = _check_rounds(path, crowds)
            rounds = _check_series(path, series)
            choices = _check_duels(path, duels)
        assert set(mornings.posts()) == {1}, Counter(mornings.posts())
    rows = ", ".join(f"{number:,} {kind}" for kind, number in _rows(witnesses).items())
    setup.report(f"{setup.kills:,} kills: all turns that were shown are stored, each once: {rows}")
    entries = sum(len(each.entered) for each in crowds)
    setup.report(f"{entries:,} acknowledged entries are stored, and {round_turns:,} closed rounds played one turn each")
    setup.report(f"{choices:,} acknowledged choices of a reply were played as chosen, each once")
    joins = sum(len(each.joined) for each in series)
    setup.report(f"{joins:,} acknowledged joins are stored, and {rounds:,} rounds of series were played once each")
    setup.report(f"{sum(each.unseen for each in players):,} commands were saved but not shown, and did not act again")
    setup.report(f"{len(mornings.posts()):,} servers have one morning post each; kills cut {len(cut_short)} short")


def _rows(witnesses: list[Witness]) -> Counter[str]:
    return sum((Counter({each.kind: each.rows}) for each in witnesses), Counter())


def _progress(witnesses: list[Witness], mornings: _Mornings | None) -> list[int]:
    rows = _rows(witnesses)
    return [rows["channel"], rows["solo"], rows["race"], sum(mornings.posts())] if mornings else [rows.total()]


async def _until_more(fake: FakeDiscord, playing: list[asyncio.Task[None]], counts: Callable[[], list[int]]) -> None:
    before = counts()
    await fake.until(lambda: any(task.done() for task in playing) or all(map(int.__gt__, counts(), before)))


async def _stop(playing: list[asyncio.Task[None]]) -> None:
    for task in playing:
        task.cancel()
    for ending in await asyncio.gather(*playing, return_exceptions=True):
        if isinstance(ending, Exception):
            raise ending


def _check_rows(path: Path, witnesses: list[Witness], newest: int = 0) -> None:
    """In each one's newest games, or else in all."""
    with closing(sqlite3.connect(path)) as db:
        for witness in witnesses:
            for game in list(witness.shown)[-newest:]:
                turns = db.execute("SELECT guess, marks FROM turns WHERE game_id = ?", (game,)).fetchall()
                stored = {guess: squares(marks) for guess, marks in turns}
                assert len(stored) == len(turns), (game, turns)
                assert witness.shown[game].items() <= stored.items(), (game, witness.shown[game], turns)


def _check_rounds(path: Path, crowds: list[Crowd]) -> int:
    """No entry is lost, and each closed round played its best entry once, if any could be. Return how many did."""
    entered = Counter(entry for each in crowds for entry in each.entered)
    stored = Counter(query(path, "SELECT player_id, word FROM entries"))
    assert entered <= stored
    assert set(stored.values()) <= {1}
    best = "SELECT word FROM entries WHERE game_id = turns.game_id AND round = turns.id AND place ORDER BY place, at"
    turns = query(path, f"SELECT guess, ({best}) FROM turns WHERE sharers")
    assert all(played == best for played, best in turns), turns
    assert query(path, "SELECT count(*) FROM (SELECT DISTINCT game_id, round FROM entries WHERE place)") == [
        (len(turns),)
    ]
    return len(turns)


def _check_series(path: Path, series: list[Series]) -> int:
    """No racer is lost, and a series counts just the rounds that were shown, each with one opening. Return how many."""
    assert {join for each in series for join in each.joined} <= set(
        query(path, "SELECT race_id, player_id FROM racers")
    )
    openings = {round_: shown for each in series for round_, shown in each.openings.items()}
    assert all(len(shown) == 1 for shown in openings.values()), openings
    played = "SELECT count(DISTINCT round_id) FROM rounds JOIN games ON round_id = rounds.id WHERE race_id = races.id"
    races = query(path, f"SELECT id, finished, closed, ({played}) FROM races WHERE rounds > 1 AND NOT stopped")
    for race, finished, closed, stored in races:
        assert all((race, number) in openings for number in range(1, finished + 1)), (race, finished)
        assert stored == finished == Series.ROUNDS if closed else finished <= stored <= finished + 1, race
    return sum(finished for _, finished, _, _ in races)


def _check_duels(path: Path, duels: list[Duel]) -> int:
    """No pending guess or choice is lost, and whatever is still pending has its timer. Return how many were chosen."""
    chosen = [choice for each in duels for choice in each.chosen]
    assert len({choice[:2] for choice in chosen}) == len(chosen)
    assert set(chosen) <= set(query(path, "SELECT game_id, id, marks FROM turns WHERE NOT is_pending"))
    assert {guess for each in duels for guess in each.guessed} <= set(query(path, "SELECT game_id, guess FROM turns"))
    timed = "SELECT subject FROM timers WHERE job = 'reply'"
    assert not query(path, f"SELECT 1 FROM turns WHERE is_pending AND game_id NOT IN ({timed})")
    return len(chosen)


def _check_whole(path: Path, players: list[Player]) -> None:
    """The file is sound, each table's games are its script's and no more, and each ended game has its result."""
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    assert not query(path, "PRAGMA foreign_key_check")
    assert not query(path, "SELECT id FROM games WHERE outcome = 'won' AND id NOT IN (SELECT game_id FROM results)")
    stored = defaultdict(lambda: defaultdict(list))
    rows = "SELECT scope_id, game_id, guess, marks FROM turns JOIN games ON games.id = game_id ORDER BY 2, number"
    for server, game, guess, marks in query(path, rows):
        stored[server][game].append((guess, marks))
    for table in (player.table for player in players):
        for index, turns in enumerate(stored[guild_id(table.number)].values()):
            script = [(turn.guess, turn.marks) for turn in Table(table.fake, table.number, index).game.turns]
            assert turns == (script if index < table.games else script[: len(turns)])
