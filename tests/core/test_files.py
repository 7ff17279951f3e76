import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bot.core import connection as migrate
from bot.core import files
from bot.core.errors import CannotOpen

NOW = migrate.scripts()
GOOD = "CREATE TABLE extra (note TEXT); INSERT INTO extra VALUES ('a; b'); -- a comment; with a semicolon"
BAD = "DELETE FROM players; ALTER TABLE games ADD COLUMN more; INSERT INTO nowhere VALUES (1);"


@pytest.fixture
def path(tmp_path):
    files.prepare(path := tmp_path / "games.db")
    with closing(files.connect(path, 1)) as connection:
        connection.execute("INSERT INTO players VALUES (7, 'words', 'contrast')")
    return path


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return migrate.version(connection), list(connection.iterdump())


def backup_of(path):
    return path.with_name(f"games.db.v{len(NOW)}.bak")


def test_an_upgrade_keeps_the_data_and_first_takes_a_private_backup(path):
    before = contents(path)
    files.prepare(path, [*NOW, GOOD])
    version, dump = contents(path)
    assert version == len(NOW) + 1
    assert set(dump) - set(before[1]) == {"CREATE TABLE extra (note TEXT);", "INSERT INTO \"extra\" VALUES('a; b');"}
    assert set(before[1]) <= set(dump)
    assert contents(backup_of(path)) == before
    assert stat.S_IMODE(backup_of(path).stat().st_mode) == 0o600


def test_a_migration_that_fails_halfway_takes_back_the_whole_upgrade(path):
    before = contents(path)
    with pytest.raises(CannotOpen, match="which is as it was: no such table: nowhere"):
        files.prepare(path, [*NOW, GOOD, BAD])
    assert contents(path) == before
    files.prepare(path)


def test_a_migration_can_rebuild_a_table_without_losing_what_refers_to_it(path):
    parent = "(id INTEGER PRIMARY KEY)"
    family = f"CREATE TABLE a {parent}; CREATE TABLE b (id REFERENCES a ON DELETE CASCADE); INSERT INTO a VALUES (1);"
    rebuild = f"CREATE TABLE new {parent}; INSERT INTO new SELECT * FROM a; DROP TABLE a; ALTER TABLE new RENAME TO a;"
    done = [*NOW, family, "INSERT INTO b VALUES (1);", rebuild]
    files.prepare(path, done)
    assert 'INSERT INTO "b" VALUES(1);' in contents(path)[1]
    with pytest.raises(CannotOpen, match="as it was: rows of b would refer to nothing"):
        files.prepare(path, [*done, "DELETE FROM a;"])


def test_a_kill_in_mid_migration_leaves_the_database_as_it_was(path):
    script = f"""
import os, pathlib
from bot.core import connection as migrate
connection = migrate.connect(pathlib.Path({str(path)!r}), 1)
connection.execute("PRAGMA cache_size = 1")  # so that the half-done work reaches the disk
connection.create_function("die", 0, lambda: os.kill(os.getpid(), 9))
last = "DELETE FROM players; INSERT INTO players VALUES (1, zeroblob(1000000), ''); SELECT die();"
migrate.migrate(connection, [*migrate.scripts(), last])
"""
    before = contents(path)
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -9
    assert contents(path) == before


def test_a_database_that_is_up_to_date_is_not_backed_up(path):
    files.prepare(path)
    assert sorted(file.name for file in path.parent.iterdir()) == ["games.db", "games.db.lock"]


def test_the_older_version_refuses_an_upgraded_database_and_opens_its_backup(path):
    files.prepare(path, [*NOW, GOOD])
    with pytest.raises(CannotOpen, match="newer version"):
        files.prepare(path)
    assert "is sound" in files.inspect(backup_of(path))


def test_several_starts_at_once_create_one_database(tmp_path):
    path = tmp_path / "new" / "games.db"
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(files.prepare, [path] * 4))
    assert contents(path)[0] == len(NOW)


@pytest.mark.parametrize("name", ["my games.db", "100% #1?.db", "jeux d'été.db"])
def test_a_path_is_never_read_as_an_address(tmp_path, name):
    files.prepare(tmp_path / name)
    assert sorted(file.name for file in tmp_path.iterdir()) == [name, f"{name}.lock"]
    assert contents(tmp_path / name)[0] == len(NOW)


def test_a_database_that_others_could_read_is_made_private(path):
    path.chmod(0o644)
    files.prepare(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_damage_is_found_by_inspection(path):
    with path.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)
    with pytest.raises(CannotOpen, match=r"damaged|malformed"):
        files.inspect(path)


def test_a_backup_that_cannot_be_written_says_why(path):
    with pytest.raises(CannotOpen, match="No such file or directory"):
        files.back_up(path, path.parent / "missing" / "copy.db")


@pytest.mark.parametrize("names", [[], ["0002_later.sql"], ["0001_a.sql", "0001_b.sql"]])
def test_migrations_that_are_missing_or_out_of_step_are_refused(tmp_path, names):
    for name in names:
        (tmp_path / name).write_text(GOOD)
    with pytest.raises(CannotOpen, match="schema is missing"):
        migrate.scripts(tmp_path)


def test_what_a_killed_copy_left_goes_at_the_next_start_or_the_next_copy(path):
    left = [path.with_name(name) for name in ("games.db.v3.bakab12cd_4.part", "games.db.v3.bakab12cd_4.part-journal")]
    left.append(path.with_name("copy.dbzz12cd_4.part"))
    for file in (*left, kept := path.with_name("games.db.v3.bak")):
        file.write_text("players' data")
    files.prepare(path)
    files.back_up(path, path.with_name("copy.db"))
    assert [file for file in (*left, kept) if file.exists()] == [kept]


def test_files_that_only_resemble_an_unfinished_copy_are_kept(path):
    names = ["copy.db.part", "copy.db.partners.csv", "copy.db-of-my-film.mkv.part", "copy.dbzz12cd_4.part.txt"]
    names += ["games.db.v3.bak.part1.rar", "games.db.very.bakab12cd_4.part", "games.db.v3.bakab12cd_45.part"]
    for name in names:
        path.with_name(name).write_text("the host's")
    files.prepare(path)
    files.back_up(path, path.with_name("copy.db"))
    assert [name for name in names if not path.with_name(name).exists()] == []


def test_a_connection_that_will_never_wait_still_waits_to_be_opened(path):
    other = files.connect(path, 1)
    other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;")
    threading.Timer(0.2, other.close).start()
    with closing(files.connect(path, 0)) as connection:
        assert connection.execute("PRAGMA busy_timeout").fetchone() == (0,)


def test_restoring_an_upgrades_copy_does_not_renew_it(path):
    files.prepare(path, [*NOW, GOOD], clock=lambda: 1000)
    shutil.copyfile(backup_of(path), path)
    files.prepare(path, [*NOW, GOOD], clock=lambda: 2000)
    assert (backup_of(path).stat().st_mtime, contents(path)[0]) == (1000, len(NOW) + 1)
