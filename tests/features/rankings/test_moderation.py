"""Moderators' tools, and what one player cannot spoil."""

import re

import pytest

from engine import Lexicon
from tests.known_lines import winning_line
from tests.loopback import ADMIN, MEMBER
from tests.room import code, record, refusal, settings_on, words
from tests.rounds import MONDAY, at, play_daily

ROLE = 555


async def table(room, **options):
    return [
        int(player) for player in re.findall(r"<@(\d+)>", (await room.absurdle("leaderboard", user=99, **options)).text)
    ]


async def test_clean_words_refuses_every_crude_guess_in_shared_games_only(room):
    lexicon = Lexicon.load()
    crude = [word for word in lexicon.guesses if word in lexicon.language.crude and word in lexicon]
    await room.settings(clean_words=True)
    assert list((await room.guess(crude[0])).buttons) == ["Play"]
    await room.start()
    assert {code(await room.guess(word)) for word in crude} == {"not_allowed"}
    await room.start(solo=True)
    assert words(await room.guess(crude[0])) == crude[:1]


@pytest.mark.needs("race", "daily", "coach")
async def test_a_barred_member_can_do_nothing_by_command_or_by_button(room):
    fake = room.fake
    board, race = await room.start(), await room.absurdle("race")
    await room.settings(barred_role=ROLE)
    fake.people.roles[room.guild, 2] = [1, ROLE]
    replies = [
        await room.guess("crane", user=2),
        await room.give_up(user=2),
        *[await room.absurdle(command, user=2) for command in ("random", "hint", "undo", "race", "daily")],
        await room.start(solo=True, user=2),
        await fake.press("Guess", board, user=2),
        await fake.press("Play", race, user=2),
    ]
    assert [reply for reply in replies if "barred" not in refusal(reply)] == []
    assert settings_on(await room.settings(barred_role=room.guild))["barred_role"] == "none"
    assert words(await room.guess("crane", user=2)) == ["crane"]


@pytest.mark.needs("daily")
async def test_members_who_are_barred_or_have_left_drop_off_the_tables_until_they_play_again(bot, room):
    at(room, MONDAY)
    for player in (1, 2, 3):
        await play_daily(bot, room, player, wasted=player)
    await room.settings(barred_role=ROLE)
    room.fake.people.roles[room.guild, 1] = [ROLE]
    room.fake.people.departed.add((room.guild, 2))
    assert await table(room) == [3]
    assert re.findall(r"` <@(\d)>", (await play_daily(bot, room, 4)).text) == ["4", "3"]
    room.fake.people.departed.clear()
    await room.absurdle("help", user=2)
    await room.settings(barred_role=room.guild)
    assert await table(room) == [4, 1, 2, 3]


@pytest.mark.needs("daily")
async def test_a_manager_removes_points_and_starts_a_season_and_undoes_either(bot, room):
    async def press(label, message):
        return await room.fake.press(label, message, permissions=ADMIN)

    at(room, MONDAY)
    for player in (11, 12):
        await play_daily(bot, room, player, wasted=player - 11)
    assert (await room.absurdle("leaderboard")).buttons == {}
    board = await room.absurdle("leaderboard", permissions=ADMIN)
    assert code(await room.fake.press("Manage", board, permissions=MEMBER, user=2)) == "not_allowed"
    asked = await room.fake.submit_modal(
        await press("Remove a player's points", await press("Manage", board)), {"player": [11]}
    )
    assert (asked.ephemeral, await table(room)) == (True, [11, 12])
    menu = await press("Go ahead", asked)
    assert await table(room) == await table(room, period="all") == [12]
    menu = await press("Go ahead", await press("Start a new season", menu))
    await play_daily(bot, room, 13, wasted=2)
    assert await table(room, period="month") == [13]
    assert record(await room.absurdle("stats", user=11)) == (1, 1, 1)
    menu = await press("Undo 2", menu)  # the removal, since the newest comes first
    assert await table(room) == [13]
    await press("Undo 1", menu)
    assert await table(room) == [11, 12, 13]


@pytest.mark.needs("coach")
async def test_a_reviews_line_that_is_longer_than_par_says_why(room):
    await room.start()
    await room.play(*winning_line("crane"))
    assert (
        "Par is 4, which takes planning"
        in (await room.fake.press("The solver's game", await room.absurdle("review"))).text
    )
