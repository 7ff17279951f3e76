"""What the worst in some servers costs another server. Each trouble is ten times what is likely."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from itertools import count

from benchmarks.history import SERVER, database
from benchmarks.measuring import Setup, ms
from bot.core.connection import connect
from bot.features.words.rules import MAX_KB
from engine import Game, Rules, Turn
from tests import saved
from tests.loopback import ADMIN, MODERATOR, BotProcess, File, Reply
from tests.room import Room, marked, running

_players = count(10**6)


async def neighbours(setup: Setup) -> None:
    """Play a game, a daily and a race, and get a morning post: in peace, and then beside each kind of trouble."""
    settings = {"ABSURDLE_DB": database(setup, 365), "ABSURDLE_COMMANDS_PER_MINUTE": 10**5}
    settings |= {"ABSURDLE_SOLVER_SECONDS_PER_MINUTE": 10**5}
    async with running(setup.folder, settings, fake_clock=True) as bot:
        bot.fake.ack_deadline = bot.fake.timeout = 120  # the wait is measured here, not enforced
        await _visit(Room.new(bot.fake))  # this chooses the day's puzzle
        await bot.logged("Backed up")
        for trouble in (_peace, _worst_text, _abandoned_games, _huge_race, _waiting_requests, _failing_timers):
            async with trouble(setup, bot) as name:
                visits = [await _visit(Room.new(bot.fake)) for _ in range(setup.size(3, 1))]
            command, timer = map(max, zip(*visits, strict=True))
            text = f"{name}: slowest command {ms(command)}, latest timer {ms(timer)}"
            setup.report(text, "0.5 s, 2 s", command < 0.5 and timer < 2)
        assert "Traceback" not in bot.log, bot.log


async def _visit(room: Room) -> tuple[float, float]:
    """Return the longest wait for an acknowledgement, and for what a timer shows: a race's update or a morning post."""
    fake, player, waits = room.fake, next(_players), []

    async def finish(board: Reply) -> None:
        waits.append(board.ack_s)
        while "Review" not in board.buttons:
            rows = [Turn(guess, marks, 0) for guess, marks in marked(board)]
            board = await room.guess(Game(Rules(length=len(rows[0].guess)), turns=rows).candidates[0], user=player)
            waits.append(board.ack_s)

    await room.start(user=player)
    await finish(await room.guess("crane", user=player))
    await finish(await room.absurdle("daily", user=player))
    race = await room.absurdle("race", length=8, user=player)
    await fake.press("Play", race, user=player)
    began = time.perf_counter()
    await fake.until(lambda: f"user{player}" in fake.current(race).text)
    shown = time.perf_counter()
    await _ask_for_the_morning_post(room)
    await fake.until(lambda: "Day's table" in room.public()[-1].buttons)
    return max(waits), max(shown - began, time.perf_counter() - shown)


async def _ask_for_the_morning_post(room: Room) -> None:
    zone = "UTC" if 1 <= room.fake.clock.now().hour < 23 else "UTC+12"
    await room.absurdle("settings", permissions=ADMIN, morning_hour=0, time_zone=zone)


@asynccontextmanager
async def _repeating(work: Callable[[], Awaitable[object]]) -> AsyncIterator[None]:
    async def repeat() -> None:
        while not is_over:
            await work()

    is_over, task = False, asyncio.create_task(repeat())
    yield
    is_over = True
    await task


def _copy_game(bot: BotProcess, game: int, copies: int, column: str) -> None:
    """Store many copies of an open game, each with its own value in `column`."""
    with closing(connect(saved.database(bot), 30)) as db:
        db.take_turns(saved.database(bot))
        db.begin(30)
        numbers = f"WITH RECURSIVE ns (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM ns WHERE n < {copies})"
        for table, key, changed in (("games", "id", ("id", column)), ("turns", "game_id", ("game_id",))):
            names = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]
            values = ", ".join(f"{game} - n" if name in changed else name for name in names)
            db.execute(f"{numbers} INSERT INTO {table} SELECT {values} FROM {table}, ns WHERE {key} = {game}")
        db.commit()


@asynccontextmanager
async def _peace(setup: Setup, bot: BotProcess) -> AsyncIterator[str]:
    yield "in peace"


@asynccontextmanager
async def _worst_text(setup: Setup, bot: BotProcess) -> AsyncIterator[str]:
    room, marks = Room(bot.fake, SERVER, 100), File("words.txt", ("a" + "\u0301\u0316" * (MAX_KB * 256 - 1)).encode())
    await room.start()
    async with _repeating(
        lambda: asyncio.gather(
            *(room.absurdle("leaderboard", period="all", user=user) for user in range(1, 31)),
            *(room.guess("a" + "\u0f73" * 5990, user=user) for user in range(1, 31)),
            room.fake.slash("absurdle words", {"file": marks}, dm=True, user=next(_players)),
        )
    ):
        yield "bursts of 30 all-time tables, 30 guesses of combining marks and a 512 KB list of them"


@asynccontextmanager
async def _abandoned_games(setup: Setup, bot: BotProcess) -> AsyncIterator[str]:
    room, games = Room.new(bot.fake), setup.size(20_000, 30)
    started = await room.start()
    await room.guess("crane")
    _copy_game(bot, started.id, games, "channel_id")
    async with _repeating(lambda: room.absurdle("solve", clues="crane=00000", user=next(_players))):
        yield f"`solve` in a server with {games:,} abandoned games"


@asynccontextmanager
async def _huge_race(setup: Setup, bot: BotProcess) -> AsyncIterator[str]:
    async def finish() -> None:
        await fake.press("Play", race, user=(racer := next(_players)))
        await room.guess("aardvark", user=racer)
        await fake.press("Go ahead", await room.give_up(user=racer))

    fake, room, racers = bot.fake, Room.new(bot.fake), setup.size(20_000, 30)
    race = await room.absurdle("race", length=8, minutes=60)
    first = await fake.press("Play", race)
    await room.guess("aardvark")
    _copy_game(bot, first.id, racers, "owner_id")
    async with _repeating(finish):
        yield f"racers finishing in a race of {racers:,}"
    asked = await room.give_up(user=2, permissions=MODERATOR)
    stopping = asyncio.create_task(fake.press("Stop the race", asked, permissions=MODERATOR))
    began, visits = time.perf_counter(), [await _visit(Room.new(fake))]
    while not (stopping.done() and "Rematch" in fake.current(race).buttons):
        visits.append(await _visit(Room.new(fake)))
    await stopping
    command, timer = map(max, zip(*visits, strict=True))
    name = f"the end of a race of {racers:,}, within {time.perf_counter() - began:.0f} s"
    text = f"{name}: slowest command {ms(command)}, latest timer {ms(timer)}"
    setup.report(text, "0.5 s, 2 s", command < 0.5 and timer < 2)


@asynccontextmanager
async def _waiting_requests(setup: Setup, bot: BotProcess) -> AsyncIterator[str]:
    fake, rooms = bot.fake, [Room.new(bot.fake) for _ in range(setup.size(160, 3))]
    faults = []
    for number, room in enumerate(rooms):
        race = await room.absurdle("race", length=8, minutes=60, user=next(_players))
        status, wait = ((429, 25), (429, 1163), (503, 0))[number % 3]
        faults += [fake.fail("*", path, status, 0, 10**6, wait) for path in (f"/t{race.id}", f"/{room.channel}/mess")]
        await fake.press("Play", race)
        await _ask_for_the_morning_post(room)
    await fake.until(lambda: all(each.times < 10**6 for each in faults))
    yield f"{len(rooms)} races' edits and {len(rooms)} morning posts that wait on 429 or 503"


@asynccontextmanager
async def _failing_timers(setup: Setup, bot: BotProcess) -> AsyncIterator[str]:
    """Each timer redraws a race that does not exist. The requests of `_waiting_requests` are still waiting too."""
    timers, path = setup.size(10_000, 10), saved.database(bot)
    numbers = f"WITH RECURSIVE ns (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM ns WHERE n < {timers})"
    saved.query(
        path,
        f"{numbers} INSERT INTO live_messages (kind, subject, channel_id, reachable, may_attach)"
        " SELECT 'race', n, n, 1, 0 FROM ns",
    )
    saved.query(path, f"{numbers} INSERT INTO timers SELECT NULL, 'redraw race', n, NULL, 0, 0 FROM ns")
    yield f"{timers:,} failing timers"
