"""A server's own answers."""

import random
from itertools import product

import pytest

from bot.core.servers import note_servers
from bot.features.words import rules as own
from bot.features.words.rules import MAX_KB, MAX_WORDS, UPLOADS_A_DAY
from engine import Lexicon
from engine.languages import language_of
from tests.known_lines import seed_for
from tests.loopback import ADMIN, File
from tests.room import Room, code, fitting, needs_manager, outcome, refusal, solved, title, why_unranked
from tests.saved import tables_naming

DAY = 24 * 60 * 60
NAMES = "Frodo\nAragorn\nGimli\nArwen\nÉowyn\nSam\nTom Bombadil\n"


async def upload(room, text=NAMES, name="names.txt"):
    data = text.encode() if isinstance(text, str) else text
    return await room.absurdle("words", file=File(name, data), permissions=ADMIN)


async def use(room, text=NAMES):
    return await room.fake.press("Use these words", await upload(room, text), permissions=ADMIN)


async def test_an_upload_is_reported_and_changes_nothing_until_it_is_accepted(room):
    report = await upload(room, NAMES + "Eowyn\nГэндальф\n")
    assert refusal(report).splitlines()[:-1] == [
        "**I read 5 words.** Nothing has changed yet.",
        "5 letters: 4 words (frodo, gimli, arwen, …)",
        "7 letters: 1 word (aragorn)",
        "Left out 1 with a space, a digit or a sign: Tom Bombadil",
        "Left out 1 with letters that English does not have: Гэндальф",
        "Left out 1 that does not have 4 to 11 letters: Sam",
        "1 pair differs only in accents, and is played as one word: éowyn = eowyn",
    ]
    assert fitting(await room.start()) == 2192
    await room.fake.press("Use these words", report, permissions=ADMIN)
    assert fitting(await room.next_door().start()) == 4


@pytest.mark.needs("race")
async def test_a_themed_game_takes_ordinary_words_and_is_not_ranked(room):
    await use(room)
    assert title(await room.absurdle("challenge", target="eowyn")) == ["challenge EOWYN", "server's words"]
    await room.give_up()
    await room.start(length=7)
    board = await room.play("planets", "Aragorn")
    assert (solved(board), why_unranked(board)) == (("ARAGORN", 2), "server's words")
    assert "No ranked wins yet" in (await room.absurdle("leaderboard")).text
    assert "server's words" in (await room.absurdle("race")).text


@pytest.mark.needs("daily")
async def test_dailies_seeds_other_lengths_and_other_servers_keep_the_standard_words(bot, room):
    await use(room)
    boards = [
        await room.absurdle("daily", solo=False),
        await room.absurdle("daily", user=61),
        await room.next_door().start(length=6),
        await room.next_door().start(language="fr"),
        await room.next_door().start(seed=seed_for("crane"), solo=True),
        await (elsewhere := Room.new(bot.fake)).start(),
    ]
    assert [board.text for board in boards if "server's words" in board.text or "Guess" not in board.buttons] == []
    assert code(await elsewhere.guess("frodo")) == "unknown_word"


async def test_a_game_under_way_finishes_on_its_list_after_a_reset_and_a_restart(bot, room):
    await use(room, "frodo, gimli, Éowyn")
    await room.start()
    await use(room, "bilbo")
    assert "standard words again" in (await room.absurdle("words", reset=True, permissions=ADMIN)).text
    await bot.restart()
    assert "3 words still fit: ÉOWYN, FRODO and GIMLI." in (await room.give_up()).text
    assert fitting(await room.start()) == 2192


async def test_only_a_manager_can_upload_accept_or_reset(room):
    report, fetched = await upload(room), len(room.fake.attachments.fetched)
    for reply in (
        await room.absurdle("words", file=File("names.txt", b"frodo")),
        await room.fake.press("Use these words", report),
        await room.absurdle("words", reset=True),
    ):
        assert needs_manager(reply)
    assert len(room.fake.attachments.fetched) == fetched
    assert "standard words" in (await room.absurdle("words", permissions=ADMIN)).text


async def test_past_a_limit_a_file_is_refused_before_it_is_fetched(room):
    fetched = room.fake.attachments.fetched
    assert f"the limit is {MAX_KB} KB" in refusal(await upload(room, "a" * (MAX_KB * 1024 + 1), "large"))
    offers = [await upload(room) for _ in range(UPLOADS_A_DAY)]
    assert f"{UPLOADS_A_DAY} lists a day" in refusal(await upload(room, name="one too many"))
    assert not {"large", "one too many"} & set(fetched)
    room.fake.clock.advance(DAY)
    assert "I read 5 words" in (await upload(room)).text
    assert code(await room.fake.press("Use these words", offers[0], permissions=ADMIN)) == "stale"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "I found no words"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00", "not a list that I can read"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a list that I can read"),
        ("\n".join(map("".join, product("abcdefgh", repeat=5))), f"the limit is {MAX_WORDS:,}"),
        (b"[" * 100_000, "I found no words"),
    ],
    ids=range(5),
)
async def test_a_file_that_cannot_be_used_is_refused_with_its_cause(room, data, why):
    reply = await upload(room, data)
    assert why in refusal(reply)
    assert not reply.buttons


async def test_what_is_left_out_stays_text_and_slurs_are_not_repeated(room):
    slur = next(word for word in sorted(language_of("en").crude) if len(word) == 5 and word not in Lexicon.load(5))
    report = (await upload(room, f"frodo\n<@123456>\n@everyone\n**a** `/guess`\n{slur}\n")).text
    assert "\\<@\u200b123456\\>, @\u200beveryone, \\*\\*a\\*\\* \\`/\u200bguess" in report
    assert "Left out 1 slur." in report
    assert slur not in report


async def test_a_list_is_read_in_the_servers_alphabet(room):
    await room.settings(language="es")
    assert "2 words of its own" in (await use(room, "palabra;veces\nsoñar;3\nsonar;2\n")).text
    await room.settings(language="en")
    assert "for games in Español" in (await room.absurdle("words", permissions=ADMIN)).text
    assert title(await room.start()) == []


@pytest.mark.needs("race")
async def test_the_list_goes_with_the_servers_data_and_no_others(bot, room):
    other = Room.new(bot.fake)
    for each in (room, other):
        await use(each)
        await each.start()
    await room.absurdle("race")
    assert {"uploads", "lexicons"} <= tables_naming(bot, room.guild)
    await note_servers(bot.app, left=[room.guild])
    bot.fake.clock.advance(31 * DAY)
    await bot.clean_up(set(), lambda server: server == room.guild)
    await bot.restart()
    assert tables_naming(bot, room.guild) == set()
    assert "`FRODO`" in (await other.play("frodo")).text


async def play_on_a_new_list(room, number):
    """Give the answer to accepting a list of about 20 KB. If it is in use, finish a game on it."""
    words = random.Random(number).sample(Lexicon.load(8).guesses, 5000)
    answer = await use(room, "\n".join(words))
    if "Delete those games" not in answer.buttons:
        await room.start(length=8)
        await room.give_up()
    return answer


async def test_past_the_quota_a_new_list_waits_until_a_manager_deletes_the_games_on_the_old_ones(
    bot, room, monkeypatch
):
    monkeypatch.setattr(own, "QUOTA_KB", 30)
    await (ordinary := room.next_door()).start()
    await ordinary.give_up()
    for number in range(2):
        await play_on_a_new_list(room, number)
    full = await play_on_a_new_list(room, 2)
    assert "30 KB" in full.text
    assert needs_manager(await room.fake.press("Delete those games", full))
    assert outcome(await room.board()) == "given up"
    assert "words of its own" in (await room.fake.press("Delete those games", full, permissions=ADMIN)).text
    assert "lexicons" not in tables_naming(bot, room.guild)
    assert outcome(await ordinary.board()) == "given up"
    assert "server's words" in title(await room.start(length=8))


async def test_a_list_is_freed_once_no_stored_game_needs_it_and_can_still_be_played_again(bot, room):
    await use(room)
    await room.start(solo=True, user=77)
    await bot.clean_up(set(), lambda server: False)
    assert "lexicons" in tables_naming(bot, room.guild)
    page = await room.fake.press("Erase my data", await room.absurdle("privacy", user=77))
    await room.fake.press("Yes, erase it", page)
    await bot.clean_up(set(), lambda server: False)
    assert "lexicons" not in tables_naming(bot, room.guild)
    assert fitting(await room.start()) == 4


async def test_a_pile_of_combining_marks_is_no_list(room):
    report = await upload(room, "a" + "\u0301\u0316" * (MAX_KB * 256 - 1))
    assert "Use these words" not in report.buttons


async def test_a_file_in_another_encoding_is_refused_with_the_cause(room):
    assert "Save it as UTF-8" in refusal(await upload(room, "řeřicha\nmotýl\n".encode("cp1250")))


@pytest.mark.parametrize(("label", "read"), [("2", "raichu, munchlax"), ("All of them", "I read 4 words")])
async def test_an_upload_whose_column_is_unclear_shows_the_columns_and_asks(room, label, read):
    asked = await upload(room, "pikachu\traichu\nsnorlax\tmunchlax\n")
    assert "`1` pikachu, snorlax\n`2` raichu, munchlax" in asked.text
    preview = await room.fake.press(label, asked, permissions=ADMIN)
    assert all(each in preview.text for each in read.split(", "))
    assert "of its own" in (await room.fake.press("Use these words", preview, permissions=ADMIN)).text
