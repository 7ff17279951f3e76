"""Games by vote on the real process: whether a crowd plays well, and whether the bot keeps up with it."""

import asyncio
import random
import time
from collections.abc import Callable
from statistics import mean, median

from benchmarks.measuring import Setup, quantile, spread
from benchmarks.voters import (
    back,
    choose_sensibly,
    familiar_words,
    is_over,
    junk_words,
    newest_board,
    proposals,
    turns_shown,
)
from tests.loopback import BotProcess, FakeDiscord, Message
from tests.room import Room
from tests.saved import query

SENSIBLE, RANDOM, JUNK = range(1, 24), range(24, 28), range(28, 31)
_GAMES_AT_ONCE = 17


async def crowd(setup: Setup) -> None:
    path = setup.folder / "crowd.db"
    async with (
        FakeDiscord(think=0, timeout=90) as fake,
        BotProcess(fake, setup.folder, {"ABSURDLE_DB": path}, fake_clock=True),
    ):
        hurrying = asyncio.create_task(_hurry(fake)) if setup.tiny else None
        try:
            for part in (_alone, _full_channel, _many_channels):
                await part(setup, fake)
            await _thirty(setup, fake, lambda room: {player % 100 for (player,) in query(path, _PAID, room.guild)})
        finally:
            if hurrying:
                hurrying.cancel()


_PAID = "SELECT player_id FROM shares WHERE scope_id = ? AND worth > 0"


async def _hurry(fake: FakeDiscord) -> None:
    while True:
        await asyncio.sleep(0.1)
        fake.clock.advance(4)


async def _board(room: Room, is_wanted: Callable[[Message], object]) -> Message:
    """Wait for the newest board to satisfy `is_wanted`."""
    while not is_wanted(board := newest_board(room)):
        await asyncio.sleep(0.05)
    return board


async def _next_turn(room: Room, before: Message) -> Message:
    return await _board(room, lambda board: turns_shown(board) > turns_shown(before))


async def _thirty(setup: Setup, fake: FakeDiscord, paid_in: Callable[[Room], set[int]]) -> None:
    games, places, chance = setup.size(50, 1), asyncio.Semaphore(_GAMES_AT_ONCE), random.Random(0)

    async def take_part(room: Room, role: int, seconds: float) -> None:
        await asyncio.sleep(chance.uniform(0, seconds))
        player, board = 100 * room.channel + role, newest_board(room)
        if role in RANDOM:
            await room.guess(chance.choice(familiar_words()), user=player)
        elif not is_over(board):
            await choose_sensibly(room, board, player, chance)

    async def spam(room: Room, role: int) -> None:
        while not is_over(newest_board(room)):
            await room.guess(chance.choice(junk_words()), user=100 * room.channel + role)
            await asyncio.sleep(0.2)  # 300 a minute, which is all that the bot accepts from one player

    async def together() -> tuple[int, int, set[int]]:
        async with places:
            board = (await (room := Room.new(fake)).start(vote=15)).message
            spammers = asyncio.gather(*(spam(room, role) for role in JUNK))
            while not is_over(board):
                await asyncio.gather(*(take_part(room, role, setup.size(8, 0)) for role in (*SENSIBLE, *RANDOM)))
                board = await _next_turn(room, board)
            await spammers
            return turns_shown(board), len(room.public()), paid_in(room)

    async def alone() -> int:
        board = (await (room := Room.new(fake)).start()).message
        while not is_over(board):
            board = (await choose_sensibly(room, board, room.channel, chance)).message
        return turns_shown(board)

    turns, messages, paid = zip(*await asyncio.gather(*(together() for _ in range(games))), strict=True)
    lone = [await alone() for _ in range(games)]
    text = f"30 players, {games} games: median {median(turns)}, mean {mean(turns):.2f} guesses"
    text += f"; one alone {median(lone)}, {mean(lone):.2f}"
    setup.report(text, "no more than alone", median(turns) <= median(lone))
    shares = [
        sum(len(each.intersection(roles)) for each in paid) / games / len(roles) for roles in (SENSIBLE, RANDOM, JUNK)
    ]
    setup.report(
        "paid: {:.0%} of sensible players, {:.0%} of random ones, {:.0%} of junk".format(*shares),
        "no junk",
        not shares[2],
    )
    extra = max(posted - played for played, posted in zip(turns, messages, strict=True))
    setup.report(f"public messages: at most the turns and {extra} more", "2 more", extra <= 2)


async def _full_channel(setup: Setup, fake: FakeDiscord) -> None:
    """200 players back one of five words within ten seconds, while a watcher reads the count from the board."""
    players, chance, room = setup.size(200, 10), random.Random(0), Room.new(fake)
    await room.start(vote=60)
    for player, word in enumerate(words := familiar_words()[:5], 1):
        await room.guess(word, user=player)
    board = await _board(room, lambda board: len(proposals(board)) == len(words))
    pressed_at: list[float] = []

    async def press(player: int) -> float:
        await asyncio.sleep(chance.uniform(0, setup.size(10, 0)))
        pressed_at.append(time.monotonic())
        return (await back(room, board, chance.choice(words), player)).ack_s

    async def watch() -> list[float]:
        delays: list[float] = []
        while len(delays) < players and (now := fake.current(board)).buttons:
            counted = sum(proposals(now).values()) - len(words)
            delays += [time.monotonic() - at for at in pressed_at[len(delays) : counted]]
            await asyncio.sleep(0.02)
        return delays

    delays, *acks = await asyncio.gather(watch(), *(press(100 + number) for number in range(players)))
    setup.report(f"{players} players in one channel: acknowledged in {spread(acks)}", "3 s", max(acks) < 3)
    setup.report(
        f"the counts were behind by {spread(delays or [0])}", "3 s", len(delays) == players and max(delays) < 3
    )
    setup.report(f"429s: {len(fake.rate_limited)}", "none", not fake.rate_limited)


async def _many_channels(setup: Setup, fake: FakeDiscord) -> None:
    """Each round has a new proposer, so it runs its full time. The games start within one second of each other."""
    games, chance, delays = setup.size(200, 2), random.Random(0), []

    async def play(room: Room) -> None:
        board = newest_board(room)
        await asyncio.sleep(chance.random())
        for round_ in range(setup.size(3, 1)):
            deadline = time.monotonic() + 15
            for player in range(3):
                await room.guess(chance.choice(junk_words()), user=100 * room.channel + 10 * round_ + player)
                await asyncio.sleep(setup.size(chance.uniform(1, 4), 0))
            await asyncio.sleep(setup.size(deadline - time.monotonic(), 0))
            board = await _next_turn(room, board)
            delays.append(time.monotonic() - deadline)

    rooms = [Room.new(fake) for _ in range(games)]
    for room in rooms:
        await room.start(vote=15)
    await asyncio.gather(*map(play, rooms))
    text = f"{games} games at once: turns came late by {spread(delays)}; 429s: {len(fake.rate_limited)}"
    setup.report(text, "99% in 3 s", quantile(delays, 0.99) < 3)


async def _alone(setup: Setup, fake: FakeDiscord) -> None:
    room, waits = Room.new(fake), []
    board = (await room.start(vote=30)).message
    for word in junk_words()[: setup.size(5, 2)]:
        began = time.monotonic()
        await room.guess(word)
        board = await _next_turn(room, board)
        waits.append(time.monotonic() - began)
    text = f"one player, 30-second rounds: {waits[0]:.1f} s for the first turn"
    text += f", then {min(waits[1:]):.1f} to {max(waits[1:]):.1f} s"
    setup.report(text, "about 5 s", max(waits[1:]) < 7)
