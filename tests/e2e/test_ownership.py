"""A database belongs to one application."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.loopback import APP_ID, APP_PERMISSIONS, GUILD, OTHER_GUILD, READ_MESSAGE_HISTORY, BotProcess, FakeDiscord
from tests.loopback.process import ABSURDLE
from tests.room import Room, running, words
from tests.saved import at_rest, query


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


async def absurdle(fake, folder, command):
    async with BotProcess(fake, folder, command=(*ABSURDLE, command), connect=False) as process:
        return await process.wait(), process.log


async def test_another_application_changes_nothing_until_it_adopts_the_database(tmp_path):
    async with running(tmp_path) as bot:
        fake, room = bot.fake, Room(bot.fake, GUILD, 100)
        (empty := tmp_path / "empty").mkdir()
        assert ((await absurdle(fake, empty, "adopt"))[0], list(empty.iterdir())) == (2, [])
        await room.start()
        await room.play("crane")
        await bot.stop()
        before, fake.application.id = dump(tmp_path / "absurdle.db"), APP_ID + 1
        for command in ("run", "check"):
            status, said = await absurdle(fake, tmp_path, command)
            assert (status, "set ABSURDLE_DB" in said, "`absurdle adopt`" in said) == (2, True, True)
        assert dump(tmp_path / "absurdle.db") == before
        assert (await absurdle(fake, tmp_path, "adopt"))[0] == 0
        await bot.start()
        assert words(await room.play("moist")) == ["crane", "moist"]


@pytest.mark.parametrize("test_bot", ["in none of its servers", "in one of its servers", "made after its games"])
async def test_a_test_bot_does_not_claim_an_earlier_releases_database_and_its_owner_does(tmp_path, test_bot):
    with closing(sqlite3.connect(path := tmp_path / "absurdle.db")) as connection:
        connection.executescript((Path(__file__).parents[1] / "core/formats/11.sql").read_text())
    servers, before = (
        [id_ for (id_,) in query(path, "SELECT id FROM scopes WHERE member AND left_at IS NULL")],
        dump(path),
    )
    assert len(servers) > 1
    async with FakeDiscord(timeout=30, think=0) as fake:
        for server in (GUILD, OTHER_GUILD):
            fake.remove_guild(server)
        fake.application.id = 2**62 if test_bot == "made after its games" else APP_ID + 1
        for server in servers[: {"in none of its servers": 0, "in one of its servers": 1}.get(test_bot)]:
            fake.add_old_guild(server)
        status, said = await absurdle(fake, tmp_path, "run")
        assert (status, "was used by another application" in said) == (2, True)
        assert (dump(path), [file.name for file in tmp_path.iterdir()]) == (before, ["absurdle.db"])
        fake.application.id = APP_ID
        for server in servers:
            fake.add_old_guild(server)
        async with BotProcess(fake, tmp_path):
            assert query(path, "SELECT application_id FROM installation") == [(APP_ID,)]


async def test_a_test_bot_in_the_only_server_is_told_apart_by_who_posted_the_boards(tmp_path):
    async with running(tmp_path) as bot:
        fake, room = bot.fake, Room(bot.fake, GUILD, 100)
        fake.set_app_permissions(APP_PERMISSIONS | READ_MESSAGE_HISTORY)
        await room.start()
        await at_rest(room)
        await bot.stop()
        # As a release left it that kept no record of its application.
        query(tmp_path / "absurdle.db", "UPDATE installation SET application_id = NULL")
        query(tmp_path / "absurdle.db", "UPDATE games SET board_id = (SELECT message_id FROM live_messages)")
        fake.application.id = APP_ID + 1
        assert (await absurdle(fake, tmp_path, "run"))[0] == 2
        fake.application.id = APP_ID
        await bot.start()
