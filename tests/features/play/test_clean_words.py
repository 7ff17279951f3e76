"""With nothing switched on, the bot posts no crude word for a player."""

import sqlite3
from contextlib import closing

import pytest

from bot.core import files
from bot.core.connection import scripts
from bot.core.database import Database
from bot.core.settings import settings_in
from engine import Lexicon
from tests.room import is_refused, words


def is_crude(reply):
    return reply.ephemeral and is_refused(reply, "not_allowed", "crude")


@pytest.mark.parametrize(("language", "word"), [("en", "bitch"), ("es", "polla"), ("pl", "kurwa")])
async def test_a_crude_guess_is_refused_in_a_channel_until_the_server_allows_it(room, language, word):
    await room.start(language=language)
    assert is_crude(await room.guess(word))
    await room.settings(clean_words=False)
    assert words(await room.play(word)) == [word]


async def test_alone_it_is_played_and_a_group_is_not_alone(room):
    await room.start(solo=True)
    assert words(await room.guess("bitch")) == ["bitch"]
    for where, refused in (("dm", False), ("group_dm", True)):
        await room.fake.slash("absurdle start", **{where: True})
        assert is_crude(await room.fake.slash("guess", {"word": "bitch"}, **{where: True})) is refused


async def test_another_language_is_no_way_round_unless_the_word_is_ordinary_there(room):
    await room.start(language="de", length=4)
    assert words(await room.play("dick")) == ["dick"]
    dutch = Lexicon.load(5, language="nl")
    word = next(each for each in dutch.guesses if dutch.is_crude(each, "en") and not dutch.is_crude(each, "nl"))
    await (other := room.next_door()).start(language="nl")
    assert is_crude(await other.guess(word))


async def test_a_challenges_target_is_no_way_round(room):
    assert is_crude(await room.absurdle("challenge", target="dick", language="de"))
    assert room.public() == []
    assert "DICK" in (await room.absurdle("challenge", target="dick", language="de", solo=True)).text


@pytest.mark.parametrize(
    ("stored", "is_clean"),
    [
        ("{}", True),
        ('{"clean_words": false}', False),
        ('{"clean_words": false, "vote": 0, "solo_daily": false, "threads": false, "hints": true}', True),
    ],
    ids=["never chose", "chose", "only saved the Set up form"],
)
async def test_an_upgrade_switches_it_on_for_servers_that_never_chose(tmp_path, stored, is_clean):
    files.prepare(path := tmp_path / "old.db", scripts()[:11])
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("INSERT INTO scopes (id, settings) VALUES (1, ?)", (stored,))
    async with Database.open(path) as store:
        assert (await store.read(settings_in, 1)).clean_words is is_clean
