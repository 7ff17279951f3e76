import asyncio
import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio

from bot.core import database as module
from bot.core.database import MAX_BATCH, Database, slow
from bot.core.errors import Unavailable


@pytest_asyncio.fixture
async def database(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "BUSY_SECONDS", 0.05)
    async with Database.open(tmp_path / "games.db") as opened:
        yield opened


def note(connection, id_):
    connection.execute("INSERT INTO interactions VALUES (?, 0)", (id_,))
    return id_


@slow
def note_slowly(connection, id_):
    return note(connection, id_)


def write_note(database, id_, how=note):
    return database.write(how, id_)


def noted(connection):
    return [id_ for (id_,) in connection.execute("SELECT id FROM interactions")]


async def test_a_write_that_fails_halfway_leaves_nothing_and_spares_the_rest_of_its_batch(database):
    def half(connection):
        note(connection, 2)
        raise KeyError("halfway")

    first, failed, last = await asyncio.gather(
        write_note(database, 1), database.write(half), write_note(database, 3), return_exceptions=True
    )
    assert (first, type(failed), last) == (1, KeyError, 3)
    assert await database.read(noted) == [1, 3]


async def test_writes_that_queue_up_share_commits_and_keep_their_order(database):
    statements, order, ids = [], [], list(range(2 * MAX_BATCH + 1))
    await database.write(lambda connection: connection.set_trace_callback(statements.append))
    statements.clear()
    await asyncio.gather(*(database.write(lambda c, id_=id_: order.append(note(c, id_))) for id_ in ids))
    assert order == ids
    assert statements.count("COMMIT") == 3


async def test_every_commit_is_synced_to_disk(database):
    pragmas = "SELECT * FROM pragma_synchronous, pragma_journal_mode, pragma_foreign_keys"
    assert await database.write(lambda connection: connection.execute(pragmas).fetchall()) == [(2, "wal", 1)]


async def test_a_disk_that_fills_in_mid_batch_reports_as_saved_exactly_what_was(database):
    def huge(connection):
        connection.execute("INSERT INTO lexicons (id, answers, guesses) VALUES ('big', zeroblob(1000000), '')")

    await database.write(lambda connection: connection.execute("PRAGMA max_page_count = 60").fetchall())
    results = await asyncio.gather(
        write_note(database, 1), database.write(huge), write_note(database, 3), return_exceptions=True
    )
    assert isinstance(results[1], Unavailable)
    assert await database.read(noted) == [result for result in results if not isinstance(result, Unavailable)]
    assert await write_note(database, 4) == 4


@pytest.mark.parametrize("how", [note, note_slowly])
async def test_another_process_with_the_lock_stops_writes_but_not_reads(database, tmp_path, how):
    await write_note(database, 1)
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="locked"):
            await write_note(database, how=how, id_=2)
        assert await database.read(noted) == [1]
    await write_note(database, 3)
    assert await database.read(noted) == [1, 3]


@pytest.mark.parametrize("how", [note, note_slowly])
async def test_a_stalled_event_loop_does_not_keep_the_lock_from_another_process(database, tmp_path, how):
    writing = asyncio.create_task(write_note(database, how=how, id_=1))
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as other:
        while not writing.done():
            other.executescript("BEGIN IMMEDIATE; COMMIT")
            await asyncio.sleep(0)
    assert await writing == 1


async def test_a_scrub_that_a_long_read_holds_up_is_done_later(database, tmp_path):
    await write_note(database, 1)
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        noted(reader)
        await database.scrub()
    assert (tmp_path / "games.db-wal").stat().st_size
    await database.scrub(if_owed=True)
    assert not (tmp_path / "games.db-wal").stat().st_size


async def test_a_caller_that_is_cancelled_does_not_disturb_its_batch(database):
    leaving, staying = (asyncio.create_task(write_note(database, id_)) for id_ in (1, 2))
    await asyncio.sleep(0)
    leaving.cancel()
    assert await staying == 2


async def test_closing_waits_for_the_writes_in_hand(tmp_path):
    async with Database.open(tmp_path / "games.db") as database:
        writing = asyncio.gather(*(write_note(database, id_) for id_ in range(3 * MAX_BATCH)))
        await asyncio.sleep(0)
    assert len(await writing) == 3 * MAX_BATCH
    assert {file.name for file in tmp_path.iterdir()} == {"games.db", "games.db.lock"}
