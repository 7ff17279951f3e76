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

from bot.service import upkeep
from bot.store.errors import CannotOpen, Damaged, OutOfOrder, Unavailable
from bot.store.sqlite import files, health
from bot.store.sqlite.backups import MOST_DAYS, NEWEST_KEPT, Backups, advising
from bot.store.store import Store
from bot.store.values import Cause
from tests.saved import zero_a_page

TODAY = datetime.now(UTC).date()


def noon(day):
    return datetime.fromisoformat(f"{day} 12:00Z").timestamp()


@pytest.fixture
async def path(tmp_path):
    async with Store.open(path := tmp_path / "games.db") as store:
        await store.players.set_look(Cause(id=1, at=0, player=7), ("words", "contrast"))
    return path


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
    DAMAGE[how](path)
    (folder := path.parent / "backups").mkdir()
    for work in (lambda: files.inspect(path), lambda: files.back_up(path, folder / "copy.db")):
        with pytest.raises(Damaged, match="copy a backup to its place"):
            work()
    assert names(folder) == []
    assert "is damaged" in health.Notes(path).get("damage")  # which stops a running bot


async def test_a_database_that_has_been_emptied_or_lost_is_not_taken_for_a_new_one(path):
    path.write_bytes(b"")
    with pytest.raises(Damaged, match="it is empty"):
        files.prepare(path)
    path.unlink()
    for work in (files.prepare, files.inspect):
        with pytest.raises(Damaged, match="is missing"):
            work(path)
    health.Notes(path).path.unlink()
    files.prepare(path)
    (never_used := path.with_name("made by mktemp")).touch()
    files.prepare(never_used)
    assert "is sound" in files.inspect(never_used)


async def test_once_a_query_meets_damage_nothing_more_is_written(path):
    zero_a_page(path, "scopes")
    async with Store.open(path) as store:
        for query in (store.scopes.settings(1), store.players.set_look(Cause(id=2, at=0, player=7), None)):
            with pytest.raises(OutOfOrder):
                await query
        assert "is damaged" in str(store.found_damage())
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT id FROM players").fetchall() == [(7,)]


async def test_damage_that_no_query_meets_stops_every_process_and_each_start_until_it_is_restored(path, monkeypatch):
    monkeypatch.setattr(upkeep, "_LOOK_SECONDS", 0.001)
    files.back_up(path, backup := path.with_name("backup"))
    zero_a_page(path, "turns")
    async with Store.open(path) as leader, Store.open(path) as other:
        watching = (
            upkeep.Upkeep(path, path.with_name("backups"), time.time).run(store, leads=store is leader)
            for store in (leader, other)
        )
        assert [type(each) for each in await asyncio.gather(*watching, return_exceptions=True)] == [Damaged] * 2
        with pytest.raises(Unavailable):
            await other.players.set_look(Cause(id=2, at=0, player=7), None)
    with pytest.raises(Damaged):
        files.prepare(path)
    shutil.copyfile(backup, path)
    files.prepare(path)
    assert health.Notes(path).get("damage") is None


async def test_a_backup_is_made_once_a_day_and_none_outlives_the_privacy_pages_promise(path):
    folder, monday = path.parent / "new" / "backups", date(2031, 6, 9)
    backups = Backups(path, folder)
    assert backups.make(noon(monday - timedelta(35)))
    assert backups.make(noon(monday - timedelta(35))) is None
    for name in ("games-2031-01-01.dbx1y2z3_4.part", "games-2099-01-01.db.gz.part", "mine.db", "other-2001-01-01.db"):
        (folder / name).touch()
    for back in range(34, -1, -1):
        backups.make(noon(monday - timedelta(back)))
    ages = [*range(NEWEST_KEPT), 7, 14, 21]
    assert MOST_DAYS == 28
    assert names(folder) == [
        *sorted(f"games-{monday - timedelta(age)}.db" for age in ages),
        "games-2099-01-01.db.gz.part",
        "mine.db",
        "other-2001-01-01.db",
    ]


async def test_a_lost_database_with_backups_is_not_begun_again_and_the_newest_sound_one_is_named(path):
    backups = Backups(path, folder := path.parent / "backups")
    sound, newest = (backups.make(noon(TODAY - timedelta(back))) for back in (2, 1))
    zero_a_page(newest, "turns")
    for file in path.parent.glob("games.db*"):
        file.unlink()
    with pytest.raises(Damaged) as raised, advising(path, folder):
        files.prepare(path)
    assert f"The newest sound backup is {sound}." in str(raised.value)
    assert not path.exists()


async def test_a_database_that_is_moved_while_the_bot_runs_stops_it(path, monkeypatch):
    monkeypatch.setattr(upkeep, "_LOOK_SECONDS", 0.001)
    async with Store.open(path) as store:
        watching = asyncio.create_task(
            upkeep.Upkeep(path, path.with_name("backups"), time.time).run(store, leads=False)
        )
        await asyncio.sleep(0)
        path.rename(path.with_name("elsewhere"))
        with pytest.raises(Damaged, match="was moved"):
            await watching


async def test_backups_that_have_vanished_are_missed_but_another_folder_starts_clean(path):
    Backups(path, folder := path.parent / "backups").make(noon(TODAY))
    shutil.rmtree(folder)
    with pytest.raises(CannotOpen, match=f"has none, though one was made on {TODAY}"):
        Backups(path, folder).inspect()
    assert "none yet" in Backups(path, path.parent / "other").inspect()


async def test_old_backups_are_kept_for_a_damaged_database(path):
    Backups(path, folder := path.parent / "backups").make(noon(TODAY - timedelta(100)))
    zero_a_page(path, "turns")
    with pytest.raises(Damaged):
        upkeep.Upkeep(path, folder, time.time).look_after()
    assert names(folder) == [f"games-{TODAY - timedelta(100)}.db"]


async def test_an_upgrades_copy_is_pruned_too_and_one_that_cannot_be_is_reported(path, caplog):
    (folder := path.parent / "backups").mkdir()
    (stuck := folder / "games-2001-01-01.db").mkdir()
    os.utime(stuck, (0, 0))
    for name, days in (("games.db.v1.bak", MOST_DAYS + 2), ("games.db.v2.bak", 1)):
        path.with_name(name).touch()
        os.utime(path.with_name(name), (time.time() - days * 86400,) * 2)
    assert Backups(path, folder).make(noon(TODAY))
    assert [file.name for file in path.parent.glob("*.bak")] == ["games.db.v2.bak"]
    assert str(stuck) in caplog.text
    with pytest.raises(CannotOpen, match="An old backup cannot be deleted"):
        Backups(path, folder).inspect()


async def test_a_backup_that_fails_is_an_error_in_the_log_and_in_check_until_one_succeeds(path, caplog):
    (folder := path.parent / "backups").write_text("A file is in the way.")
    upkeep.Upkeep(path, folder, time.time).look_after()
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
    folder.unlink()
    with pytest.raises(CannotOpen, match=f"The backup of {TODAY} failed"):
        Backups(path, folder).inspect()
    upkeep.Upkeep(path, folder, time.time).look_after()
    assert "is sound" in Backups(path, folder).inspect()
    zero_a_page(folder / f"games-{TODAY}.db", "turns")
    with pytest.raises(CannotOpen, match=r"The backup .* is damaged"):
        Backups(path, folder).inspect()


async def test_a_backup_that_is_interrupted_leaves_nothing_behind(path):
    with pytest.raises(CannotOpen, match="stopping"):
        Backups(path, folder := path.parent / "backups").make(noon(TODAY), stop=lambda: True)
    assert names(folder) == []
    assert "none yet" in Backups(path, folder).inspect()


@pytest.mark.parametrize("wrong", [date(2001, 1, 1), TODAY + timedelta(2), TODAY + timedelta(365)])
async def test_a_wrong_name_costs_no_backup_and_keeps_none_past_28_days(path, wrong):
    backups = Backups(path, folder := path.parent / "backups")
    for back in range(3, 0, -1):
        newest = backups.make(noon(TODAY - timedelta(back)))
    misnamed = newest.rename(folder / f"games-{wrong}.db")
    made = [backups.make(noon(TODAY + timedelta(days))) for days in range(3)]
    assert all(made)
    assert len(names(folder)) == 6
    backups.make(noon(TODAY + timedelta(27)))
    assert not misnamed.exists()


async def test_a_backup_from_a_clock_that_was_ahead_costs_no_other_and_goes_in_28_days(path):
    backups = Backups(path, folder := path.parent / "backups")
    ahead = backups.make(noon(TODAY + timedelta(365)))
    for days in range(3):
        backups.make(noon(TODAY + timedelta(days)))
    assert len(names(folder)) == 4
    backups.make(noon(TODAY + timedelta(MOST_DAYS)))
    assert not ahead.exists()


async def test_no_write_begins_while_another_process_is_between_its_commit_and_the_end_of_its_checkpoint(path):
    with closing(files.connect(path, 0)) as other:
        other.take_turns(path)
        async with Store.open(path) as store:
            other.lock(0)  # SQLite's own write lock is free, as it is during a checkpoint
            write = asyncio.create_task(store.players.set_look(Cause(id=2, at=0, player=7), None))
            await asyncio.sleep(0.1)
            assert not write.done()
            other.rollback()
            await write
        assert other.execute("SELECT * FROM players").fetchall() == []


async def test_backups_in_a_folder_that_is_no_longer_used_still_go_in_28_days(path):
    earlier = Backups(path, path.parent / "backups").make(noon(TODAY))
    for days, is_kept in ((MOST_DAYS - 1, True), (MOST_DAYS, False)):
        Backups(path, path.parent / "elsewhere").make(noon(TODAY + timedelta(days)))
        assert earlier.exists() is is_kept
