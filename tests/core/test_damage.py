"""Damage is found, and a bad backup is never kept."""

import asyncio
import logging
import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.core import backups as module
from bot.core import files
from bot.core.backups import MOST_DAYS, NEWEST_KEPT, advising, inspect, look_after, make
from bot.core.connection import connect
from bot.core.database import Database, first
from bot.core.errors import CannotOpen, Damaged, OutOfOrder, Unavailable
from bot.core.settings import settings_in
from tests.saved import zero_a_page

TODAY = datetime.now(UTC).date()


def noon(day):
    return datetime.fromisoformat(f"{day} 12:00Z").timestamp()


@pytest.fixture
async def path(tmp_path):
    async with Database.open(path := tmp_path / "games.db") as database:
        await database.write(first, "INSERT INTO players VALUES (7, 'words', 'contrast')")
    return path


async def keep(path, folder, day=TODAY):
    """Do the day's upkeep. Return the backup that it made, if any."""
    before = set(folder.glob("*.db"))
    async with Database.open(path) as database:
        await module.Keeper(database, lambda: noon(day)).keep(folder)
    if database.damage:
        raise database.damage
    return next(iter(set(folder.glob("*.db")) - before), None)


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def spoil_an_index(path):
    """Every page stays well formed, so only a full check can tell."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("INSERT INTO uploads (id, scope_id, at, language) VALUES (1, 2, 3, 'en')")
        connection.execute("PRAGMA writable_schema = ON")
        connection.execute("UPDATE sqlite_master SET sql = replace(sql, 'scope_id, at', 'at, id') WHERE type = 'index'")


DAMAGE = {
    "a zeroed page": lambda path: zero_a_page(path, "turns"),
    "an index": spoil_an_index,
    "cut to nothing": lambda path: path.write_bytes(b""),
    "cut to a byte": lambda path: path.write_bytes(b"S"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "a zeroed header": lambda path: path.write_bytes(bytes(4096) + path.read_bytes()[4096:]),
}


@pytest.mark.parametrize("how", DAMAGE)
async def test_a_damaged_database_is_not_called_sound_and_gets_no_backup(path, how):
    await keep(path, earlier := path.parent / "earlier")
    DAMAGE[how](path)
    (folder := path.parent / "backups").mkdir()
    for work in (lambda: files.inspect(path), lambda: files.back_up(path, folder / "copy.db")):
        with pytest.raises(Damaged, match="copy a backup to its place"), advising(path, earlier):
            work()
    assert names(folder) == []


@pytest.mark.parametrize("evidence", ["a backup", "games.db-wal", "games.db.lock"])
async def test_a_database_that_has_been_emptied_or_lost_is_not_taken_for_a_new_one(path, evidence):
    folder = path.parent / "backups"
    left = await keep(path, folder) if evidence == "a backup" else path.with_name(evidence)
    if evidence != "games.db.lock":
        path.with_name("games.db.lock").unlink()
        left.write_bytes(b"what a kill left")
    path.write_bytes(b"")
    with pytest.raises(Damaged, match="it is empty"), advising(path, folder):
        files.prepare(path)
    path.unlink()
    for work in (files.prepare, files.inspect):
        with pytest.raises(Damaged, match="is missing"), advising(path, folder):
            work(path)
    left.unlink()
    path.touch()  # as mktemp would
    with advising(path, folder):
        files.prepare(path)
    assert "is sound" in files.inspect(path)


async def test_once_a_query_meets_damage_nothing_more_is_written(path):
    zero_a_page(path, "scopes")
    async with Database.open(path) as database:
        for query in (database.read(settings_in, 1), database.write(first, "DELETE FROM players")):
            with pytest.raises(OutOfOrder):
                await query
        assert "is damaged" in str(database.damage)
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT id FROM players").fetchall() == [(7,)]


async def test_damage_that_no_query_meets_stops_each_start_until_it_is_restored(path, monkeypatch):
    monkeypatch.setattr(module, "_LOOK_SECONDS", 0.001)
    backup = await keep(path, folder := path.with_name("backups"))
    zero_a_page(path, "turns")
    for _ in range(2):
        async with Database.open(path) as database:
            with pytest.raises(Damaged):
                await look_after(database, folder, time.time)
            with pytest.raises(Unavailable):
                await database.write(first, "DELETE FROM players")
    shutil.copyfile(backup, path)
    assert await keep(path, folder, TODAY + timedelta(1))


async def test_a_backup_is_made_once_a_day_and_none_outlives_the_privacy_pages_promise(path):
    folder, monday = path.parent / "new" / "backups", date(2031, 6, 9)
    assert await keep(path, folder, monday - timedelta(35))
    assert await keep(path, folder, monday - timedelta(35)) is None
    for name in ("games-2031-01-01.dbx1y2z3_4.part", "games-2099-01-01.db.gz.part", "mine.db", "other-2001-01-01.db"):
        (folder / name).touch()
    for back in range(34, -1, -1):
        await keep(path, folder, monday - timedelta(back))
    ages = [*range(NEWEST_KEPT), 7, 14, 21]
    assert MOST_DAYS == 28
    assert names(folder) == [
        *sorted(f"games-{monday - timedelta(age)}.db" for age in ages),
        "games-2099-01-01.db.gz.part",
        "mine.db",
        "other-2001-01-01.db",
    ]


async def test_a_lost_database_with_backups_is_not_begun_again_and_the_newest_sound_one_is_named(path):
    folder = path.parent / "backups"
    sound, newest = [await keep(path, folder, TODAY - timedelta(back)) for back in (2, 1)]
    zero_a_page(newest, "turns")
    for file in path.parent.glob("games.db*"):
        file.unlink()
    with pytest.raises(Damaged) as raised, advising(path, folder):
        files.prepare(path)
    assert f"The newest sound backup is {sound}." in str(raised.value)
    assert not path.exists()


async def test_a_database_that_is_moved_while_the_bot_runs_stops_it(path, monkeypatch):
    monkeypatch.setattr(module, "_LOOK_SECONDS", 0.001)
    async with Database.open(path) as database:
        watching = asyncio.create_task(look_after(database, None, time.time))
        await asyncio.sleep(0)
        path.rename(path.with_name("elsewhere"))
        with pytest.raises(Damaged, match="was moved"):
            await watching


async def test_backups_that_have_vanished_are_missed_but_another_folder_starts_clean(path):
    await keep(path, folder := path.parent / "backups", TODAY)
    shutil.rmtree(folder)
    with pytest.raises(CannotOpen, match="has none, though one was made"):
        inspect(path, folder)
    assert "none yet" in inspect(path, path.parent / "other")


async def test_old_backups_are_kept_for_a_damaged_database(path):
    await keep(path, folder := path.parent / "backups", TODAY - timedelta(100))
    zero_a_page(path, "turns")
    with pytest.raises(Damaged):
        await keep(path, folder)
    assert names(folder) == [f"games-{TODAY - timedelta(100)}.db"]


async def test_an_upgrades_copy_is_pruned_too_and_one_that_cannot_be_is_reported(path, caplog):
    (folder := path.parent / "backups").mkdir()
    (stuck := folder / "games-2001-01-01.db").mkdir()
    os.utime(stuck, (0, 0))
    for name, days in (("games.db.v1.bak", MOST_DAYS + 2), ("games.db.v2.bak", 1)):
        path.with_name(name).touch()
        os.utime(path.with_name(name), (time.time() - days * 86400,) * 2)
    assert await keep(path, folder, TODAY)
    assert [file.name for file in path.parent.glob("*.bak")] == ["games.db.v2.bak"]
    assert str(stuck) in caplog.text
    with pytest.raises(CannotOpen, match="An old backup cannot be deleted"):
        inspect(path, folder)


async def test_a_backup_that_fails_is_an_error_in_the_log_and_in_check_until_one_succeeds(path, caplog):
    (folder := path.parent / "backups").write_text("A file is in the way.")
    await keep(path, folder)
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
    folder.unlink()
    with pytest.raises(CannotOpen, match=f"The backup of {TODAY} failed"):
        inspect(path, folder)
    await keep(path, folder)
    assert "is sound" in inspect(path, folder)
    zero_a_page(folder / f"games-{TODAY}.db", "turns")
    with pytest.raises(CannotOpen, match=r"The backup .* is damaged"):
        inspect(path, folder)


async def test_a_backup_that_is_interrupted_leaves_nothing_behind(path):
    with pytest.raises(CannotOpen, match="stopping"):
        make(path, folder := path.parent / "backups", noon(TODAY), stop=lambda: True)
    assert names(folder) == []
    assert "none yet" in inspect(path, folder)


@pytest.mark.parametrize("wrong", [date(2001, 1, 1), TODAY + timedelta(2), TODAY + timedelta(365)])
async def test_a_wrong_name_costs_no_backup_and_keeps_none_past_28_days(path, wrong):
    folder = path.parent / "backups"
    for back in range(3, 0, -1):
        newest = await keep(path, folder, TODAY - timedelta(back))
    misnamed = newest.rename(folder / f"games-{wrong}.db")
    made = [await keep(path, folder, TODAY + timedelta(days)) for days in range(3)]
    assert all(made)
    assert len(names(folder)) == 6
    await keep(path, folder, TODAY + timedelta(27))
    assert not misnamed.exists()


async def test_a_backup_from_a_clock_that_was_ahead_costs_no_other_and_goes_in_28_days(path):
    folder = path.parent / "backups"
    ahead = await keep(path, folder, TODAY + timedelta(365))
    for days in range(3):
        await keep(path, folder, TODAY + timedelta(days))
    assert len(names(folder)) == 4
    await keep(path, folder, TODAY + timedelta(MOST_DAYS))
    assert not ahead.exists()


async def test_no_write_begins_while_another_process_is_between_its_commit_and_the_end_of_its_checkpoint(path):
    with closing(connect(path, 0)) as other:
        other.take_turns(path)
        async with Database.open(path) as database:
            other.lock(0)  # SQLite's own write lock is free, as it is during a checkpoint
            write = asyncio.create_task(database.write(first, "DELETE FROM players"))
            await asyncio.sleep(0.1)
            assert not write.done()
            other.rollback()
            await write
        assert other.execute("SELECT * FROM players").fetchall() == []


async def test_backups_in_a_folder_that_is_no_longer_used_still_go_in_28_days(path):
    earlier = await keep(path, path.parent / "backups", TODAY)
    for days, is_kept in ((MOST_DAYS - 1, True), (MOST_DAYS, False)):
        await keep(path, path.parent / "elsewhere", TODAY + timedelta(days))
        assert earlier.exists() is is_kept
