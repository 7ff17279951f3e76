"""The bot under a load of searches, which last until the test lets them end.

One fixture goes through the load once, noting the order of events, and the tests judge what it saw.
"""

import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest_asyncio

from bot.core.solver import JOBS_PER_SERVER, MOST_JOBS
from engine import Game
from tests.known_lines import finish
from tests.room import Room, code, marked, outcome, refusal, rows, running, words
from tests.stalled import SLOW


async def perfect_games(fake, count, length=4):
    """In channels of one new server."""
    server = Room.new(fake)
    rooms = [server.next_door() for _ in range(count)]
    for room in rooms:
        await room.start(opponent="perfect", length=length)
    return rooms


async def set_thinking(rooms):
    return [await room.guess(SLOW, user=room.channel, wait=False) for room in rooms]


def unanswered(replies):
    return [reply for reply in replies if not reply.done.is_set()]


def turned_away(replies):
    return [reply for reply in replies if reply.done.is_set() and reply.ephemeral]


def boards(replies):
    return [reply for reply in replies if reply.done.is_set() and not reply.ephemeral]


@pytest_asyncio.fixture(scope="module")
async def rush(tmp_path_factory):
    settings = {"ABSURDLE_SOLVER_SECONDS_PER_MINUTE": 1000, "ABSURDLE_COMMANDS_PER_MINUTE": 10_000}
    (stall := tmp_path_factory.mktemp("bot") / "stall").touch()
    async with running(stall.parent, settings, command=(sys.executable, "-m", "tests.stalled", "run")) as bot:
        fake, saw = bot.fake, SimpleNamespace()
        idle, *crowded = await perfect_games(fake, 2 + JOBS_PER_SERVER + 8)
        others = [room for _ in range(MOST_JOBS // 8 + 1) for room in await perfect_games(fake, 8)]

        searches, classic = await set_thinking(crowded[:8]), idle.next_door()
        saw.classic = [await classic.start(), *[await classic.guess(word) for word in finish(Game())]]
        saw.bad_words = [await room.guess("zzzz", user=2) for room in (idle, crowded[7])]
        saw.still_thinking = [search in unanswered(searches) for search in searches]

        searches += await set_thinking(crowded[8:])
        [saw.busy, *_] = await fake.until(lambda: turned_away(searches))
        saw.queued_when_busy = len(unanswered(searches))
        saw.board_of_the_busy = await crowded[searches.index(saw.busy)].board()

        flood = await set_thinking(others)
        [saw.busy_elsewhere, *_] = await fake.until(lambda: turned_away(flood))
        saw.queued_in_all = len(unanswered(searches + flood))

        saw.acknowledged = [await search.acknowledged() for search in searches]
        stall.unlink()
        await fake.until(lambda: not unanswered(searches + flood))
        [saw.late, *_] = await fake.until(lambda: [board for board in boards(searches + flood) if board.deferred])
        saw.channel_of_the_late = fake.public(saw.late.channel)

        stall.touch()
        await idle.guess(SLOW, wait=False)
        await idle.guess("zzzz", user=2)  # by its answer, the search has begun
        await bot.restart()
        stall.unlink()
        saw.after_the_kill = await idle.board()
        saw.again = await idle.guess(SLOW)
    assert not fake.refused
    assert "Traceback" not in bot.log
    return saw


async def test_a_classic_game_is_played_to_its_end_while_eight_perfect_games_think(rush):
    assert outcome(rush.classic[-1]) == "won"
    assert not any(reply.deferred for reply in rush.classic)
    assert sum(rush.still_thinking) == 8


async def test_a_bad_word_is_refused_in_private_even_with_a_search_ahead_of_it_in_its_channel(rush):
    assert rush.still_thinking[7]
    for reply in rush.bad_words:
        assert code(reply) == "unknown_word"
        assert not reply.deferred


async def test_past_a_servers_bound_a_player_is_told_to_try_again_and_loses_no_turn(rush):
    assert re.search("busy.*Try again", refusal(rush.busy))
    assert not rush.busy.deferred
    assert rush.queued_when_busy >= JOBS_PER_SERVER
    assert rows(rush.board_of_the_busy) == []


async def test_the_queue_is_bounded_however_many_servers_share_it(rush):
    assert "busy" in refusal(rush.busy_elsewhere)
    assert rush.queued_in_all >= MOST_JOBS


async def test_a_slow_reply_is_acknowledged_in_time_and_then_becomes_the_board(rush):
    assert all(reply.callback for reply in rush.acknowledged)
    assert marked(rush.late) == [(SLOW, "0000")]
    assert [message.text for message in rush.channel_of_the_late[1:]] == [rush.late.text]


async def test_a_kill_in_mid_search_leaves_the_game_as_it_was(rush):
    assert rows(rush.after_the_kill) == []
    assert marked(rush.again) == [(SLOW, "0000")]


async def test_a_reply_that_ran_out_of_work_says_so_and_is_the_same_in_an_idle_bot_as_in_a_busy_one(rush):
    assert "not proved" in rush.again.text
    assert re.sub(r"user\d+", "user1", rush.late.text) == rush.again.text


async def test_the_kernels_are_kept_in_the_users_cache_and_not_in_the_install_folder(tmp_path):
    cache = tmp_path / "cache" / "absurdle"
    cache.parent.mkdir()
    cache.symlink_to(Path(os.environ["NUMBA_CACHE_DIR"]).resolve())  # which spares the test a compilation
    settings = {"NUMBA_CACHE_DIR": None, "XDG_CACHE_HOME": cache.parent, "NUMBA_DEBUG_CACHE": 1}
    async with running(tmp_path, settings, forked=False) as bot:
        room = Room.new(bot.fake)
        await room.start(opponent="perfect")
        assert words(await room.guess("crane")) == ["crane"]
    used = re.findall(r"\[cache\] .* '(.*)'", bot.log)
    assert used
    assert [path for path in used if not path.startswith(str(cache))] == []
