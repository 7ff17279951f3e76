"""What happens to a game while a reply is being searched for. The search lasts until the test lets it end."""

import asyncio
import threading
from itertools import count

import pytest

from engine import Lexicon
from engine.solver import perfect
from engine.solver.budget import report
from tests.loopback import MODERATOR
from tests.room import code, is_refused, outcome, rows, words
from tests.saved import database, query, tables_naming

_fresh = count(100)


class Search:
    def __init__(self):
        self.began, self.may_end, self.runs = threading.Event(), threading.Event(), 0

    def __call__(self, _position, _guess, buckets):
        self.runs += 1
        self.began.set()
        while not self.may_end.wait(0.005):
            report(0)
        return buckets[0], True

    async def guess(self, room, **who):
        """Of a word that no other test has played, since replies are remembered."""
        sent = asyncio.create_task(room.guess(Lexicon.load().answers[next(_fresh)], **who))
        assert await asyncio.to_thread(self.began.wait, 30)
        return sent


@pytest.fixture
def search(monkeypatch):
    monkeypatch.setattr(perfect, "hardest_bucket", search := Search())
    yield search
    search.may_end.set()


async def send(command):
    task = asyncio.create_task(command)
    await asyncio.sleep(0.02)
    return task


@pytest.mark.parametrize("solo", [False, True])
async def test_giving_up_and_then_starting_take_their_turns_behind_it(room, search, solo):
    await room.start(opponent="perfect", solo=solo)
    guess, ended, started = await search.guess(room), await send(room.give_up()), await send(room.start(solo=solo))
    search.may_end.set()
    assert len(rows(await guess)) == 1
    assert outcome(await ended) == "given up"
    assert "I have no word in mind. Corner me." in (await started).text


async def test_a_moderator_ends_the_game_without_waiting_for_it(room, search):
    await room.start(opponent="perfect")
    waiting = [await search.guess(room), await send(room.guess("crane", user=2))]
    assert outcome(await room.give_up(user=9, permissions=MODERATOR)) == "given up"
    assert all(code(reply) == "stale" for reply in await asyncio.gather(*waiting))


@pytest.mark.needs("coach")
async def test_other_peoples_use_of_the_solver_does_not_make_it_search_again(bot, room, search):
    await room.start(opponent="perfect")
    search.may_end.set()
    [(word, marks, _)] = rows(await room.play("fuzzy"))
    search.__init__()
    guess, revision = await search.guess(room), "SELECT max(revision) FROM games WHERE scope_id = ?"
    before = query(database(bot), revision, room.guild)
    search.may_end.set()
    for user in range(20, 26):
        await room.fake.press("Solve it anyway", await room.absurdle("solve", clues=f"{word}={marks}", user=user))
    assert len(words(await guess)) == 2
    assert (search.runs, query(database(bot), revision, room.guild)) == (1, [(before[0][0] + 1,)])


async def test_a_guess_that_is_in_flight_when_its_player_erases_is_not_stored(bot, room, search):
    player = 987_654_321
    await room.start(opponent="perfect")
    guess = await search.guess(room, user=player)
    page = await room.absurdle("privacy", user=player)
    await room.fake.press("Yes, erase it", await room.fake.press("Erase my data", page))
    search.may_end.set()
    assert is_refused(await guess, "not_saved", "erased")
    assert tables_naming(bot, player) == set()
    assert words(await room.play("crane", user=player)) == ["crane"]
