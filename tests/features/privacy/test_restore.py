"""Restoring a backup by the documented steps undoes no erasure, and repeats no morning post."""

import shutil
from datetime import timedelta

import pytest

from bot.core import files
from tests.in_process import local_bot
from tests.room import Room, words
from tests.rounds import MONDAY, at
from tests.saved import database, tables_naming

PLAYER, OTHER = 987654321, 123456789


@pytest.fixture
async def bot(tmp_path):
    async with local_bot(tmp_path) as opened:
        yield opened


def back_up(bot, name="backup"):
    files.back_up(database(bot), bot.folder / name)


async def restore(bot, name="backup"):
    await bot.stop()
    for suffix in ("", "-wal", "-shm"):
        database(bot).with_name(database(bot).name + suffix).unlink(missing_ok=True)
    shutil.copyfile(bot.folder / name, database(bot))
    await bot.restart()


async def erase(room, player):
    asked = await room.fake.press("Erase my data", await room.absurdle("privacy", user=player))
    await room.fake.press("Yes, erase it", asked)


async def test_a_player_who_erased_their_data_after_the_backup_stays_erased(bot, room):
    await room.start(user=PLAYER)
    await room.play("crane", user=PLAYER)
    await room.start(solo=True, user=OTHER)
    await room.absurdle("view", style="words", user=PLAYER)
    back_up(bot)
    await erase(room, PLAYER)
    for _ in range(2):
        await restore(bot)
        assert tables_naming(bot, PLAYER) == set()
        assert tables_naming(bot, OTHER)
        assert words(await room.board()) == ["crane"]
    assert not [file for file in bot.folder.rglob("*") if str(PLAYER) in file.name]


async def test_what_a_player_stored_after_their_erasure_outlives_a_restart_a_restore_and_the_erasures_expiry(bot, room):
    await erase(room, PLAYER)
    await room.absurdle("view", style="words", user=PLAYER)
    back_up(bot)
    await restore(bot)
    assert tables_naming(bot, PLAYER) == {"players"}
    for days, kept in ((29, 1), (2, 0)):
        bot.fake.clock.advance(days * 86400)
        await bot.clean_up({room.guild}, lambda _: True)
        await bot.restart()
        assert len(list((bot.folder / "backups" / "absurdle-erased").iterdir())) == kept
        assert tables_naming(bot, PLAYER) == {"players"}


@pytest.mark.parametrize("days_old", [0, 3])
@pytest.mark.needs("daily")
async def test_the_morning_post_and_its_ping_are_not_repeated_and_the_next_days_comes(bot, days_old):
    room = Room.new(bot.fake)
    at(room, MONDAY, "00:30")
    await room.settings(morning_hour=9, morning_role=555)
    await bot.tick()
    back_up(bot)
    at(room, MONDAY + timedelta(days_old), "09:01")
    await bot.tick()
    await bot.tick(3600)
    await restore(bot)
    await bot.tick(60)
    assert (len(room.public()), len(room.fake.pings)) == (1, 1)
    await bot.tick(86400)
    assert (len(room.public()), len(room.fake.pings)) == (2, 2)
