"""A player's say over their data."""

import io
import json
from zipfile import ZipFile

import pytest

from tests.known_lines import never_answers, played, winning_line
from tests.loopback import APP_PERMISSIONS, ATTACH_FILES
from tests.room import Room, rows, words
from tests.saved import tables_naming

ADA, BEN, CAL, DOT = (812_345_678_901_234_567 + 1_000_003 * n for n in range(4))  # ids that no other bytes resemble


def files_naming(bot, id_):
    forms = (id_.to_bytes(8, "big"), str(id_).encode(), varint(id_))
    return {
        file.name
        for file in bot.folder.rglob("*")
        if file.is_file() and any(form in file.read_bytes() for form in forms)
    }


def varint(number):
    """How SQLite writes a row id of more than 56 bits."""
    return bytes([*(0x80 | number >> shift & 0x7F for shift in range(57, 7, -7)), number & 0xFF])


async def leave_traces(room, player):
    """A win shared with user 2 here, and in another server an open game with an undone guess and a vote."""
    first, *rest = winning_line("crane")
    await room.start(user=player)
    await room.play(first, user=player)
    await room.play(*rest, user=2)
    elsewhere = Room.new(room.fake)
    await elsewhere.start(user=player)
    await elsewhere.play("blimp", user=player)
    await elsewhere.absurdle("undo", user=player)
    for user, word in ((player, "moist"), (2, "pudgy"), (3, "whelk")):
        await elsewhere.play(word, user=user)
    await elsewhere.give_up(user=player)
    await room.absurdle("view", style="words", user=player)
    return elsewhere


async def download(room, player):
    reply = await room.fake.press("Download my data", await room.absurdle("privacy", user=player))
    assert reply.ephemeral
    return json.loads(reply.files["absurdle-data.json"])


async def erase(room, player):
    question = await room.fake.press("Erase my data", await room.absurdle("privacy", user=player))
    done = await room.fake.press("Yes, erase it", question)
    assert (done.ephemeral, done.text[:7], done.buttons) == (True, "Erased.", {})


async def test_the_privacy_page_says_in_private_what_is_stored_and_for_how_long(room):
    page = await room.absurdle("privacy")
    assert page.ephemeral
    for fact in ("your Discord id", "No names, and no messages", "deleted 30 days after it removes the bot"):
        assert fact in page.text
    assert list(page.buttons) == ["Download my data", "Erase my data", "Details"]
    assert "28 days" in (await room.fake.press("Details", page)).text


async def test_a_download_has_everything_of_the_players_from_every_server_and_nothing_of_anyone_elses(room):
    elsewhere = await leave_traces(room, ADA)
    data = await download(room, ADA)
    assert data["player_id"] == str(ADA)
    assert data["view"] == [{"style": "words", "palette": "standard"}]
    assert sorted(game["channel_id"] for game in data["games_started"]) == [str(room.channel), str(elsewhere.channel)]
    assert sorted((turn["guess"], turn["scope_id"], turn["undone"]) for turn in data["guesses"]) == [
        ("blimp", str(elsewhere.guild), 1),
        ("crane", str(room.guild), 0),
        ("moist", str(elsewhere.guild), 0),
    ]
    [result] = data["results"]
    assert f"{result['points']:.0f} points" in (await room.absurdle("stats", user=ADA)).text
    assert [request["kind"] for request in data["requests"]] == ["give_up"]


async def test_where_files_may_not_be_attached_the_player_is_told_where_to_download(room):
    room.fake.set_app_permissions(APP_PERMISSIONS & ~ATTACH_FILES, guild=room.guild, channel=room.channel)
    told = await room.fake.press("Download my data", await room.absurdle("privacy", user=61))
    assert (told.ephemeral, told.files) == (True, {})
    assert "in a direct message" in told.text
    reply = await room.fake.press("Download my data", await room.fake.slash("absurdle privacy", dm=True, user=61))
    assert json.loads(reply.files["absurdle-data.json"])["player_id"] == "61"


async def test_erasing_asks_first(room):
    await room.start(user=62)
    question = await room.fake.press("Erase my data", await room.absurdle("privacy", user=62))
    assert (await room.fake.press("Keep it", question)).text == "Nothing was changed."
    assert len((await download(room, 62))["games_started"]) == 1


@pytest.mark.needs("coach")
async def test_erasing_leaves_the_games_whole_with_that_player_anonymous_and_their_id_in_no_table(bot, room):
    elsewhere = await leave_traces(room, BEN)
    points = (await room.absurdle("stats", user=2)).text.split(" points")[0]
    assert tables_naming(bot, BEN) == {"games", "turns", "shares", "player_totals", "requests", "players"}
    await erase(room, BEN)
    assert tables_naming(bot, BEN) == set()
    assert not any(value for name, value in (await download(room, BEN)).items() if name != "player_id")

    won = await room.absurdle("board")
    assert words(won) == winning_line("crane")
    assert rows(won)[0][2] == "someone"
    turns = played("moist", "pudgy", "whelk", "crane").turns
    board = await elsewhere.play("crane", user=2)
    players = ("someone", "<@2>", "<@3>", "<@2>")
    assert rows(board) == [(turn.guess, turn.marks, player) for turn, player in zip(turns, players, strict=True)]
    for page in (won, await room.absurdle("leaderboard"), await room.absurdle("review")):
        assert str(BEN) not in page.text
    assert (await room.absurdle("stats", user=2)).text.startswith(points)


async def test_an_erased_id_is_gone_from_the_bytes_of_the_database_and_its_journal(bot, room):
    await leave_traces(room, CAL)
    assert files_naming(bot, CAL)
    await erase(room, CAL)
    assert files_naming(bot, CAL) == set()


async def test_the_bot_does_not_name_an_erased_player_again_when_it_shrinks_their_board(room):
    await room.start(user=DOT)
    old = await room.play("crane", user=DOT)
    await erase(room, DOT)
    await room.play("moist")
    await room.fake.until(lambda: not room.fake.current(old).buttons)
    assert [player for _, _, player in rows(room.fake.current(old))] == ["someone"]


@pytest.mark.parametrize(("limit", "parts"), [(20_000, range(1, 2)), (1500, range(2, 9))])
async def test_a_download_that_is_too_large_for_one_file_comes_zipped_and_in_parts(room, monkeypatch, limit, parts):
    await room.start(user=(player := 10**6 + limit))
    await room.play(*never_answers(150), user=player)
    whole = await download(room, player)
    monkeypatch.setattr("bot.features.privacy.rules.FILE_BYTES", limit)
    reply = await room.fake.press("Download my data", await room.absurdle("privacy", user=player))
    files = [data for each in (reply, *reply.followups) for data in each.files.values()]
    archives = [ZipFile(io.BytesIO(data)) for data in files]
    guesses = [row for each in archives for row in json.loads(each.read(each.namelist()[0]))["guesses"]]
    assert (len(files) in parts, max(map(len, files)) <= limit) == (True, True)
    assert sorted(guesses, key=lambda row: row["number"]) == whole["guesses"]
