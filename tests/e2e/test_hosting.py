"""What a host does: check, back up, restore, shard and read the log."""

import asyncio
import re
import shutil
import stat
import sys
from contextlib import AsyncExitStack, suppress

import pytest_asyncio

from engine import Game
from tests.loopback import APP_ID, APP_PERMISSIONS, TOKEN, BotProcess, FakeDiscord, guild_id
from tests.room import Room, code, running, words
from tests.saved import database, query, saved_words, zero_a_page


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("bot"), {"ABSURDLE_LOG_LEVEL": "debug"}) as process:
        yield process


async def absurdle(bot, *arguments, **settings):
    """Run a command beside the bot, with its settings. Gives the exit code and the output."""
    command = (sys.executable, "-m", "bot", *map(str, arguments))
    async with BotProcess(bot.fake, bot.folder, bot.settings | settings, command=command, connect=False) as process:
        return await process.wait(), process.log


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


async def test_check_passes_beside_a_running_bot_and_prints_the_invite_link(bot, room):
    await room.start()
    [(games,)], identifies = query(database(bot), "SELECT count(*) FROM games"), bot.fake.gateway.identifies
    status, output = await absurdle(bot, "check")
    assert status == 0
    assert re.findall(r"^(\w+) +([a-z ]+):", output, re.MULTILINE) == [
        ("ok", name) for name in ("settings", "word lists", "database", "backups", "token", "portal", "portal")
    ]
    assert f"games: {games})" in output
    assert f"https://discord.com/oauth2/authorize?client_id={APP_ID}" in output
    assert f"permissions={APP_PERMISSIONS}" in output
    assert TOKEN not in output
    assert bot.fake.gateway.identifies == identifies
    assert words(await room.play("crane")) == ["crane"]


async def test_check_names_everything_to_mend_in_one_run_and_changes_nothing(bot, tmp_path):
    (tmp_path / "answers-5.txt").write_text("crane\nno\n")
    (other := tmp_path / "notes.db").write_text("These are not games.")
    status, output = await absurdle(bot, "check", ABSURDLE_WORDS=tmp_path, ABSURDLE_DB=other, DISCORD_TOKEN="outdated")
    settings, lists, stored, _, token = output.splitlines()
    assert status == 2
    assert settings.startswith("ok")
    assert re.match(r"FIX  word lists: .*answers-5.txt, line 2", lists)
    assert stored.startswith(f"FIX  database: Cannot open the database {other}")
    assert token.startswith("FIX  token: Discord refused the token.")
    assert "outdated" not in output
    assert other.read_text() == "These are not games."


async def test_check_names_a_setting_that_cannot_be_read(bot):
    status, output = await absurdle(bot, "check", ABSURDLE_SHARDS="2-3", ABSURDLE_SHARD_COUNT=2)
    assert status == 2
    assert output.startswith("FIX  settings: ABSURDLE_SHARDS needs ABSURDLE_SHARD_COUNT")


async def test_only_its_owner_can_read_the_database_and_its_journal(bot, room):
    await room.start()
    files = {file.name: mode(file) for file in bot.folder.glob("absurdle*")}
    assert files == {f"absurdle.db{suffix}": 0o600 for suffix in ("", "-wal", "-shm", ".lock")}


async def test_the_log_has_times_levels_and_ids_and_no_token_or_name(bot, room):
    await room.start()
    played, refused = await room.play("crane", user=77), await room.guess("zzzzz")
    room.fake.fail("POST", "/callback", 404, 10062)
    lost = await room.guess("moist", wait=False)
    for reply, level in ((played, "DEBUG"), (refused, "DEBUG"), (lost, "WARNING")):
        ids = f"interaction={reply.id} server={room.guild} channel={room.channel}"
        line = rf"^\d{{4}}-\d\d-\d\d [\d:,]+ {level} .*{ids}"
        await room.fake.until(lambda line=line: re.search(line, bot.log, re.MULTILINE))
        assert reply.event["token"] not in bot.log
    assert re.search(r" INFO .*Invite the bot with https://", bot.log)
    assert TOKEN not in bot.log
    assert "user77" not in bot.log


async def test_a_backup_made_during_play_is_whole_and_restoring_it_brings_back_that_moment(bot, room, tmp_path):
    backup, busy = tmp_path / "backup.db", [room.next_door() for _ in range(3)]
    await room.start()
    await room.play("crane", "moist")
    await room.settings(hard=True)
    for each in busy:
        await each.start(hard=False)
    guesses = Game().lexicon.guesses[:1000]

    copying = asyncio.create_task(absurdle(bot, "backup", backup))
    played = 0
    while not copying.done():
        await asyncio.gather(*(each.play(guesses[played], user=100 + played) for each in busy))
        played += 1
    assert copying.result() == (0, f"Backed up {database(bot)} to {backup}.\n")
    assert [(file.name, mode(file)) for file in tmp_path.iterdir()] == [("backup.db", 0o600)]
    assert query(backup, "PRAGMA integrity_check") == [("ok",)]
    await room.play("pudgy")
    await room.settings(reset=True)
    later = Room.new(room.fake)
    forgotten = await later.start()

    assert await bot.stop() == 0
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            database(bot).with_name(database(bot).name + suffix).unlink()
    shutil.copyfile(backup, database(bot))
    database(bot).chmod(0o644)  # as a plain copy usually leaves it
    await bot.start()

    assert words(await room.play("blimp")) == ["crane", "moist", "blimp"]
    assert (await room.all_settings())["hard"] == "on"
    for each in busy:
        kept = saved_words(bot, each)
        assert kept == list(guesses[: len(kept)])
        assert words(await each.play("zebra"))[-1] == "zebra"
    await later.start()
    assert code(await room.fake.press("Guess", forgotten)) == "stale"
    assert {mode(file) for file in bot.folder.rglob("*") if file.is_file()} == {0o600}


async def test_a_backup_never_replaces_a_file(bot, tmp_path):
    (earlier := tmp_path / "backup.db").write_text("Last week's.")
    assert await absurdle(bot, "backup", earlier) == (2, f"{earlier} exists already. Choose another name.\n")
    assert earlier.read_text() == "Last week's."


async def test_the_bot_backs_up_by_itself_and_on_damage_stops_and_says_how_to_restore(tmp_path):
    settings = {"ABSURDLE_SHARD_COUNT": 2, "ABSURDLE_SHARDS": 0}
    async with running(tmp_path, settings) as bot:
        await bot.logged("Backed up to")
        status, said = await absurdle(bot, "check")
        assert (status, "ok   backups: 1 in" in said) == (0, True)
        await bot.stop()
        zero_a_page(database(bot), "turns")
        await bot.start()
        assert await bot.wait() == 2
        assert "To restore it: stop the bot" in bot.log.splitlines()[-1]
        assert "Traceback" not in bot.log


async def test_two_processes_with_a_shard_each_share_one_database(tmp_path):
    def process(shard):
        return BotProcess(fake, tmp_path, {"ABSURDLE_SHARD_COUNT": 2, "ABSURDLE_SHARDS": shard}, shards=1)

    guesses = list(Game().lexicon.guesses[:10])
    async with FakeDiscord(timeout=30, think=0) as fake, AsyncExitStack() as stack:
        rooms = [Room.new(fake, guild_id(number)) for number in range(8)]
        for room in rooms:
            fake.add_guild(room.guild)
        first, second = [await stack.enter_async_context(process(shards)) for shards in ("0", "1-1")]
        assert sorted((s.shard, s.shard_count) for s in fake.gateway.connected) == [(0, 2), (1, 2)]
        await asyncio.gather(*(room.start(user=user) for user, room in enumerate(rooms, 1)))
        boards = await asyncio.gather(*(room.play(*guesses, user=user) for user, room in enumerate(rooms, 1)))
        for room, board in zip(rooms, boards, strict=True):
            assert words(board) == saved_words(first, room) == guesses
        await rooms[0].absurdle("view", style="words")
        assert "Your view: plain words" in (await rooms[1].absurdle("view")).text

        assert await first.stop() == 0
        assert words(await rooms[1].play("crane", user=2)) == [*guesses, "crane"]
        await first.start()
        assert words(await rooms[0].play("crane", user=2)) == [*guesses, "crane"]
        present = query(database(first), "SELECT id FROM scopes WHERE member AND left_at IS NULL ORDER BY id")
        assert present == [(room.guild,) for room in rooms]  # neither takes the other's servers for lost
        assert not fake.refused
        assert not re.search("Traceback|WARNING|ERROR|DEBUG", first.log + second.log)


async def test_by_default_the_bot_opens_as_many_shards_as_discord_recommends(tmp_path):
    async with running(tmp_path, shards=2) as bot:
        assert [(s.shard, s.shard_count) for s in bot.fake.gateway.connected] == [(0, 2), (1, 2)]
        for number in (0, 1):
            room = Room.new(bot.fake, guild_id(number))
            await room.start()
            assert words(await room.play("crane")) == ["crane"]
        assert "Guess" in (await bot.fake.slash("absurdle start", dm=True)).buttons
        assert await bot.stop() == 0
        assert "Removed from a server" not in bot.log
