"""Races."""

import asyncio
import re

import pytest

from bot.chat.outbox import Edit
from tests.room import Room, code, is_refused, marked, record, refusal, table, title, words
from tests.rounds import play_round
from tests.saved import database, query


async def race_on(bot, room, race, player, wasted=0, seconds=0):
    board = await room.fake.press("Play", race, user=player)
    return await play_round(bot, room, race.id, board, player, wasted, seconds)


def is_over(room, race):
    return "Rematch" in room.fake.current(race).buttons


def places(room, race):
    return [row[-1] for row in table(room.fake.current(race))]


async def test_racers_get_the_same_opening_in_private_and_the_channel_one_message_with_no_letters(bot, room):
    race = await room.absurdle("race")
    assert (race.ephemeral, list(race.buttons)) == (False, ["Play", "Stop"])
    boards = [await room.fake.press("Play", race, user=user) for user in (1, 2)]
    assert refusal(boards[0]) == refusal(boards[1])
    assert list(boards[0].buttons) == ["Guess", "More", "Channel's game", "How to play"]
    await race_on(bot, room, race, 1, seconds=65)
    await room.guess("aahed", user=2)
    await bot.tick()
    [message] = room.public()
    assert re.search(r"🟩{5} <@1> · \d in 1:05\n[⬜🟨🟩]{5} <@2> · on guess \d", message.text)
    assert not re.search("[A-Z]{2}", message.text)


async def test_fewest_guesses_wins_and_then_the_shorter_time_from_each_racers_own_start(bot, room):
    race = await room.absurdle("race")
    slow = await race_on(bot, room, race, 1, seconds=100)
    await race_on(bot, room, race, 2, wasted=1, seconds=5)
    await race_on(bot, room, race, 3, seconds=40)
    await bot.tick(60)
    text = room.fake.current(race).text
    assert places(room, race) == [3, 1, 2]
    assert "<@3> wins" in text
    line = " ".join(words(slow)).upper()
    opening, par = re.search(r"I opened with (.*), counted in each score\. Par from there: (.*)", text).groups()
    assert f"{opening} {par}" == line
    assert text.count(f"-# {par}\n") == 2
    assert "3 ranked wins" in (await room.absurdle("leaderboard", games="race")).text
    assert "No ranked wins" in (await room.absurdle("leaderboard", games="channel")).text


async def test_it_ends_early_only_once_two_have_played_all_have_finished_and_latecomers_have_had_a_minute(bot, room):
    race = await room.absurdle("race")
    await race_on(bot, room, race, 1)
    await bot.tick(120)
    assert not is_over(room, race)
    await race_on(bot, room, race, 2)
    await bot.tick(55)
    assert not is_over(room, race)
    await room.fake.press("Play", race, user=3)
    await room.guess("aahed", user=3)
    await room.fake.press("Play", race, user=4)  # who is still thinking
    for player in (3, 4):
        await bot.tick(50)
        assert not is_over(room, race)
        await room.fake.press("Go ahead", await room.give_up(user=player))
    await bot.tick(3)
    assert is_over(room, race)
    assert places(room, race) == [1, 2, 3]


async def test_when_its_minutes_are_up_no_guess_counts_and_none_lands_in_the_channel(bot, room):
    await room.start(user=9)
    race = await room.absurdle("race", minutes=2)
    await room.fake.press("Play", race)
    await room.guess("aahed")
    await bot.tick(119)
    assert not is_over(room, race)
    room.fake.clock.advance(2)
    assert code(await room.guess("aalii")) == "stale"
    await bot.tick(1)
    assert "Nobody finished" in room.fake.current(race).text
    assert code(await room.guess("aalii")) == "which_game"
    assert "Rematch" in (await room.fake.press("Play", race)).buttons
    assert "Rematch" in (await room.fake.press("Play", race, user=2)).buttons
    assert words(await room.board(user=9)) == []


async def test_a_race_outlives_a_restart_and_one_that_ran_out_meanwhile_is_closed(bot, room):
    race = await room.absurdle("race")
    await race_on(bot, room, race, 1)
    board = await room.fake.press("Play", race, user=2)
    await bot.restart()
    await play_round(bot, room, race.id, board, 2, wasted=1)
    await bot.restart()
    await bot.tick(3600)
    assert places(room, race) == [1, 2]


async def test_a_rematch_has_the_same_rules_and_a_fresh_opening_and_a_channel_has_one_race_at_a_time(bot, room):
    race, openings = await room.absurdle("race", length=6, hard=True, minutes=1), set()
    for _ in range(3):
        board = await room.fake.press("Play", race)
        assert title(board)[2:] == ["6 letters", "hard mode"]
        openings.add(words(board)[0])
        await bot.tick(61)
        assert "Nobody played" in room.fake.current(race).text
        presses = await asyncio.gather(*(room.fake.press("Rematch", room.fake.current(race), user=u) for u in (1, 2)))
        race, second = sorted(presses, key=lambda reply: reply.ephemeral)
        assert "under way here already" in refusal(second)
        assert second.buttons == {"Play": race.buttons["Play"]}
    assert len(openings) > 1


async def test_a_race_has_no_hints_undo_or_random_guesses(room):
    await room.fake.press("Play", await room.absurdle("race"))
    await room.guess("aahed")
    for command in ("hint", "undo", "random"):
        assert is_refused(await room.absurdle(command), "not_allowed", "kind of game")


@pytest.mark.parametrize("length", [4, 11])
async def test_fifty_racers_fit_in_the_message_and_every_line_is_in_its_file(bot, room, length):
    race, edits = await room.absurdle("race", length=length), len(room.fake.sent)
    for player in range(1, 51):
        await race_on(bot, room, race, player, wasted=player % 3)
    await bot.tick()
    assert re.search(r"and \d+ more", room.fake.current(race).text)
    await bot.tick(61)
    await bot.tick(3)
    shown = [(data, files) for data, files in room.fake.sent[edits:] if str(race.id) in str(data["components"])]
    assert len(shown) == 2  # one edit for each tick that found a change
    assert len(shown[-1][1]["race.txt"].splitlines()) == 50


async def test_where_the_bot_is_only_a_users_app_the_message_can_be_updated_by_a_press(bot):
    fake, where = bot.fake, {"group_dm": True}
    race = await fake.slash("absurdle race", **where)
    await fake.press("Play", race, user=2)
    assert "<@2>" in (await fake.press("Update", race)).text
    fake.clock.advance(601)
    assert list((await fake.press("Update", race)).buttons) == ["Rematch"]


async def test_a_race_needs_an_allowed_channel_and_sensible_options(room):
    assert "1 to 60 minutes" in refusal(await room.absurdle("race", minutes=0))
    assert "4 to 11 letters" in refusal(await room.absurdle("race", length=3))
    await room.settings(allow_channel=room.channel)
    assert "This server plays" in refusal(await Room.new(room.fake, room.guild).absurdle("race"))


async def test_a_racer_who_asked_the_solver_comes_after_one_who_did_not(bot, room):
    race = await room.absurdle("race")
    clues = " ".join(f"{guess}={marks}" for guess, marks in marked(await room.fake.press("Play", race)))
    await room.fake.press("Solve it anyway", await room.absurdle("solve", clues=clues))
    await race_on(bot, room, race, 1)
    await race_on(bot, room, race, 2, wasted=2)
    await bot.tick(61)
    assert places(room, race) == [2, 1]


async def test_a_racer_who_runs_out_of_time_has_a_game_in_their_stats(bot, room):
    await room.fake.press("Play", await room.absurdle("race", minutes=1))
    await room.guess("aahed")
    await bot.tick(61)
    assert record(await room.absurdle("stats")) == (1, 0, 0)


@pytest.mark.parametrize("mishap", ["deleted", "503", "killed before it was noted"])
async def test_the_result_is_shown_once_whatever_befell_the_message(bot, room, mishap, monkeypatch):
    async def failing(*_, **__):
        return Edit.FAILED

    race = await room.absurdle("race", minutes=1)
    if mishap.startswith("killed"):
        query(database(bot), "UPDATE live_messages SET message_id = NULL WHERE subject = ?", race.id)
    await race_on(bot, room, race, 1)
    if mishap == "deleted":
        room.fake.delete_message(race)
    if mishap == "503":
        monkeypatch.setattr(room.fake, "edit", failing)
    await bot.tick(61)
    monkeypatch.undo()
    await bot.tick(10)
    assert ["<@1> wins" in message.text for message in room.public()] == [True]


@pytest.mark.parametrize("wins", [True, False])
async def test_it_ends_two_minutes_after_half_have_finished_if_one_of_them_won(bot, room, wins):
    race = await room.absurdle("race")
    await room.fake.press("Play", race, user=2)
    if wins:
        await race_on(bot, room, race, 1)
    else:
        await room.fake.press("Play", race)
        await room.fake.press("Go ahead", await room.give_up())
    await bot.tick(121)
    await bot.tick(3)
    assert is_over(room, race) == wins
