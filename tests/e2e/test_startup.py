"""The bot logs in, or says in one line why it cannot."""

import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
import pytest_asyncio

from bot.core import files
from tests.known_lines import write_lists
from tests.loopback import APP_ID, APP_PERMISSIONS, TOKEN, BotProcess, FakeDiscord
from tests.room import Room, refusal, running, words

GUILDS_INTENT = 1


@pytest_asyncio.fixture
async def fake():
    async with FakeDiscord(timeout=30, think=0) as discord:
        yield discord


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("bot"), forked=False) as process:
        yield process


async def complaint(fake, folder, **settings):
    """The one line of a bot that will not start."""
    async with BotProcess(fake, folder, settings, connect=False) as bot:
        assert await bot.wait() == 2, bot.log
    assert len(bot.log.splitlines()) == 1, bot.log
    assert TOKEN not in bot.log
    assert not fake.gateway.identifies
    return bot.log


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.needs("daily", "coach")
async def test_on_login_the_bot_syncs_three_commands(bot):
    def options(command):
        return {option["name"]: option for option in command.get("options", [])}

    commands = bot.fake.commands
    assert sorted(commands) == ["Solve this", "absurdle", "giveup", "guess"]
    assert list(options(commands["guess"])) == ["word"]
    subcommands = options(commands["absurdle"])
    assert {"start", "board", "help", "hint", "review", "solve", "challenge", "daily", "undo", "random"} <= {
        *subcommands
    }
    assert list(options(subcommands["start"])) == ["length", "opponent", "hard", "seed", "solo", "language", "pace"]


async def test_the_logged_invite_link_asks_for_the_least_permissions(bot):
    await bot.logged("integration_type=1")
    link, own = [urlsplit(word) for word in bot.log.split() if word.startswith("https://")]
    assert (link.hostname, link.path) == ("discord.com", "/oauth2/authorize")
    assert parse_qs(link.query) == {
        "client_id": [str(APP_ID)],
        "scope": ["bot applications.commands"],
        "permissions": [str(APP_PERMISSIONS)],
    }
    assert parse_qs(own.query) == {
        "client_id": [str(APP_ID)],
        "scope": ["applications.commands"],
        "integration_type": ["1"],
    }


async def test_the_bot_asks_for_no_privileged_intent(bot):
    assert bot.fake.identify["intents"] == GUILDS_INTENT


async def test_a_bot_that_has_played_only_classic_games_stays_under_150_mb(bot, room):
    await room.start()
    await room.play("crane", "moist")
    assert bot.rss < 150_000_000


async def test_with_no_token_the_bot_says_where_to_put_one_and_makes_no_files(fake, tmp_path):
    line = await complaint(fake, tmp_path, DISCORD_TOKEN=None)
    assert "DISCORD_TOKEN is not set" in line
    assert ".env" in line
    assert contents(tmp_path) == {}


async def test_a_refused_token_is_named_as_the_cause_but_not_shown(fake, tmp_path):
    line = await complaint(fake, tmp_path, DISCORD_TOKEN="an.old.secret", ABSURDLE_LOG_LEVEL="DEBUG")
    assert "Discord refused the token" in line
    assert "an.old.secret" not in line


async def test_a_database_in_a_place_where_no_file_can_be_is_named(fake, tmp_path):
    (tmp_path / "notes").write_text("mine")
    path = tmp_path / "notes" / "absurdle.db"
    assert f" the database {path}" in await complaint(fake, tmp_path, ABSURDLE_DB=path)
    assert contents(tmp_path) == {"notes": b"mine"}


def a_text_file(path):
    path.write_text("Remember the milk.\n" * 100)


def another_programs(path):
    run_sql(path, "CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('soup')")


def from_a_newer_version(path):
    files.prepare(path)
    run_sql(path, "PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (a_text_file, "not a database"),
        (another_programs, "another program's database"),
        (from_a_newer_version, "newer version"),
    ],
)
async def test_a_database_that_cannot_be_used_is_named_and_left_byte_for_byte(fake, tmp_path, make, cause):
    path = tmp_path / "absurdle.db"
    make(path)
    before = contents(tmp_path)
    line = await complaint(fake, tmp_path)
    assert str(path) in line
    assert cause in line
    assert contents(tmp_path) == before


async def test_a_bad_line_in_a_word_list_is_named_with_its_file(fake, tmp_path):
    lists = write_lists(tmp_path / "words", "crane moist")
    write_lists(lists, "planet", "mirror dinner cr4nes")
    assert f"{lists / 'guesses-6.txt'}, line 3" in await complaint(fake, tmp_path, ABSURDLE_WORDS=lists)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing", "Cannot read the word lists"), ("empty", "has no word lists"), ("blank", "no words")],
)
async def test_a_folder_without_words_is_named(fake, tmp_path, name, cause):
    (tmp_path / "empty").mkdir()
    (tmp_path / "blank").mkdir()
    (tmp_path / "blank" / "answers-5.txt").write_text("# to do\n")
    line = await complaint(fake, tmp_path, ABSURDLE_WORDS=tmp_path / name)
    assert str(tmp_path / name) in line
    assert cause in line


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f'export DISCORD_TOKEN = "{TOKEN}"  \r\n\r\n# mine\r\n  ABSURDLE_DB = my games.db\r\n', "utf-8-sig"),
        (f"DISCORD_TOKEN='{TOKEN}' # the new one\r\nABSURDLE_DB='my games.db'", "utf-16"),
    ],
    ids=["notepad", "powershell"],
)
async def test_settings_are_read_from_a_dot_env_file_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    async with running(tmp_path, {"DISCORD_TOKEN": None, "ABSURDLE_DB": None, "HOME": tmp_path}) as bot:
        room = Room.new(bot.fake)
        await room.start()
        assert words(await room.guess("crane")) == ["crane"]
    assert (tmp_path / "my games.db").exists()


async def test_a_broken_dot_env_file_is_named_by_line_without_showing_the_token(fake, tmp_path):
    (tmp_path / ".env").write_text(f'# mine\nDISCORD_TOKEN="{TOKEN}\n')
    assert ".env, line 2" in await complaint(fake, tmp_path, DISCORD_TOKEN=None)


async def test_no_token_is_logged_even_at_debug_level_and_through_trouble(tmp_path):
    async with running(tmp_path, {"ABSURDLE_LOG_LEVEL": "debug"}) as bot:
        fake, room = bot.fake, Room.new(bot.fake)
        replies = [await room.start(), await room.guess(TOKEN)]
        refusal(replies[-1])
        fake.fail("POST", "/callback", 404, 10062)
        replies.append(await room.guess("crane", wait=False))
        await bot.logged("could not be delivered")
        await fake.drop_gateway(4004)
        assert await bot.wait() == 2
    assert " DEBUG " in bot.log
    assert "Discord refused the token" in bot.log.splitlines()[-1]
    assert TOKEN not in bot.log
    assert not any(reply.event["token"] in bot.log for reply in replies)
