"""The daily puzzle. Each test sets Discord's clock, which is the only one that the bot takes its days from."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest

from engine import Lexicon
from engine.daily import opener
from engine.solver.budget import SECOND
from engine.solver.par import par
from tests.known_lines import finish, never_answers, played, turns
from tests.room import (
    Room,
    code,
    daily_score,
    is_refused,
    marked,
    points_won,
    record,
    refusal,
    rows,
    share,
    streak_days,
    title,
    why_unranked,
    words,
)

DAY = date(2031, 6, 10)


@pytest.fixture
def room(room):
    at(room, f"{DAY} 12:00")
    return room


def at(room, utc):
    room.fake.clock.set(datetime.fromisoformat(utc).replace(tzinfo=UTC))


def best_line(board):
    """The shortest win from the bot's opener."""
    found = par(played(words(board)[0]).position(), 60 * SECOND)
    assert found.proved
    return found.line


async def win(room, wasted=0):
    """Play the daily to par, with guesses wasted once the word is cornered."""
    *cornering, last = best_line(await room.absurdle("daily"))
    return await room.play(*cornering, *never_answers(wasted), last)


async def hint(room):
    return await room.fake.press("Go ahead", await room.absurdle("hint"))


async def day_at(room, utc):
    at(room, utc)
    return title(await room.next_door().absurdle("daily"))[0].removeprefix("channel daily ")


async def test_the_bot_plays_the_first_guess_and_states_par(room):
    board = await room.absurdle("daily")
    word = opener(Lexicon.load(), DAY)
    assert not board.ephemeral
    assert rows(board) == [(word, played(word).turns[0].marks, "the bot")]
    assert title(board) == [f"channel daily {DAY}", f"par {1 + len(best_line(board))}"]


async def test_every_server_gets_the_same_daily_whatever_its_defaults(room):
    other = Room.new(room.fake)
    await other.settings(length=7, opponent="perfect", hard=True)
    first = await room.absurdle("daily")
    assert (await other.absurdle("daily")).text == first.text
    assert marked(await other.play("boats", "coats")) == turns(played(*words(first), "boats", "coats"))


async def test_each_day_has_an_opener_of_its_own(room):
    openers = []
    for days in (0, 1, 2, 7, 30, 365):
        at(room, f"{DAY + timedelta(days)} 12:00")
        openers += words(await room.next_door().absurdle("daily"))
    assert len(set(openers)) == 6


@pytest.mark.parametrize(
    ("wasted", "score", "tag"),
    [(0, "par", "even"), (1, "a bogey (+1)", "+1"), (2, "a double bogey (+2)", "+2"), (5, "5 over par", "+5")],
)
async def test_the_score_reads_like_golf(room, wasted, score, tag):
    board = await win(room, wasted)
    guesses = len(rows(board))
    assert (daily_score(board), streak_days(board)) == (score, 1)
    assert (await share(room, board))[:2] == [
        f"Absurdle {guesses}/∞",
        f"channel daily {DAY} · par {guesses - wasted} · {tag}",
    ]


async def test_a_servers_first_win_is_its_score(room):
    await win(room, wasted=1)
    again = await win(room.next_door())
    assert "Daily score: a bogey (+1), from the day's first win. This try: par. Streak: 1 day." in again.text
    assert daily_score(await win(room, wasted=1)) == "a bogey (+1)"
    assert daily_score(await win(Room.new(room.fake))) == "par"


async def test_the_bots_opener_can_be_neither_taken_back_nor_played_again(room):
    [word] = words(await room.absurdle("daily"))
    assert "no guess of yours" in refusal(await room.absurdle("undo"))
    assert code(await room.guess(word)) == "repeated"
    assert words(await room.board()) == [word]


async def test_the_day_turns_at_midnight_utc_until_a_time_zone_is_set(room):
    assert await day_at(room, "2031-06-10 23:59") == "2031-06-10"
    assert await day_at(room, "2031-06-11 00:00:01") == "2031-06-11"
    await room.settings(time_zone="Asia/Kolkata")
    assert await day_at(room, "2031-06-11 18:29") == "2031-06-11"
    assert await day_at(room, "2031-06-11 18:30:01") == "2031-06-12"


@pytest.mark.parametrize(
    ("day", "begins", "ends"),
    [
        pytest.param(date(2031, 3, 9), "2031-03-09 05:00", "2031-03-10 04:00", id="23 hours"),
        pytest.param(date(2031, 11, 2), "2031-11-02 04:00", "2031-11-03 05:00", id="25 hours"),
    ],
)
async def test_the_day_of_a_daylight_saving_change_runs_from_midnight_to_midnight(room, day, begins, ends):
    await room.settings(time_zone="America/New_York")
    minute, one_day = timedelta(minutes=1), timedelta(days=1)
    first, last = datetime.fromisoformat(begins), datetime.fromisoformat(ends)
    moments = [(first - minute, -1, 1), (first + minute, 0, 2), (last - minute, 0, 2), (last + minute, 1, 3)]
    for moment, days, streak in moments:
        at(room, str(moment))
        board = await win(room)
        assert title(board)[0] == f"channel daily {day + days * one_day}"
        assert f"Streak: {streak} day" in board.text


async def test_a_game_that_crosses_midnight_belongs_to_the_day_on_which_it_began(room):
    at(room, "2031-06-10 23:58")
    first, *rest = best_line(await room.absurdle("daily"))
    await room.play(first)
    at(room, "2031-06-11 00:02")
    board = await room.play(*rest)
    assert title(board)[0] == "channel daily 2031-06-10"
    assert (daily_score(board), streak_days(board)) == ("par", 1)
    today = await win(room, wasted=1)
    assert title(today)[0] == "channel daily 2031-06-11"
    assert (daily_score(today), streak_days(today)) == ("a bogey (+1)", 2)


async def test_a_streak_grows_each_day_and_ends_with_a_day_that_has_no_win(room):
    streaks = []
    for day in (10, 11, 12, 13, 14):
        at(room, f"2031-06-{day} 12:00")
        if day == 13:
            await room.absurdle("daily")
            await room.give_up()
        else:
            streaks += re.findall(r"Streak: (\d+)", (await win(room)).text)
    assert streaks == ["1", "2", "3", "1"]


async def test_a_daily_that_was_given_up_can_be_tried_again_and_keep_the_streak(room):
    await win(room)
    at(room, "2031-06-11 12:00")
    first = await room.absurdle("daily")
    await room.play("boats")
    assert "`/absurdle daily` tries it again" in (await room.give_up()).text
    board = await win(room)
    assert rows(board)[:1] == rows(first)
    assert (daily_score(board), streak_days(board)) == ("par", 2)


async def test_an_assisted_win_keeps_the_streak_and_says_that_it_had_help(room):
    line = best_line(await room.absurdle("daily"))
    await hint(room)
    board = await room.play(*line)
    assert (daily_score(board), streak_days(board)) == ("par, assisted", 1)


async def test_giving_up_and_trying_again_does_not_wash_a_hint_out_of_the_score(room):
    await room.absurdle("daily")
    await hint(room)
    await room.give_up()
    assert daily_score(await win(room)) == "par, assisted"


async def test_giving_up_names_no_word_so_the_next_try_is_still_ranked(room):
    *cornering, last = best_line(await room.absurdle("daily"))
    await room.play(*cornering)
    assert last.upper() not in (await room.give_up()).text
    assert daily_score(await win(room)) == "par"


async def test_help_that_a_group_agrees_to_marks_another_try_that_was_already_open(room):
    line = best_line(await room.absurdle("daily", user=3))
    await (other := room.next_door()).absurdle("daily")
    await other.play("boats", user=1)
    await room.fake.press("Agree to a hint", await other.absurdle("hint", user=2), user=1)
    assert daily_score(await room.play(*line, user=3)) == "par, assisted"


async def test_a_request_for_a_hint_among_several_players_says_the_same(room):
    await room.absurdle("daily")
    await room.play("boats", user=1)
    request = await room.absurdle("hint", user=2)
    assert "That takes every try at this daily out of the rankings" in request.text
    assert "Hint:" in (await room.fake.press("Agree to a hint", request, user=1)).text


async def test_yesterdays_unfinished_daily_can_be_closed_by_anyone_once_nobody_is_playing_it(room):
    at(room, "2031-06-10 23:58")
    await room.absurdle("daily")
    await room.play("boats", user=1)
    assert code(await room.absurdle("daily", user=2)) == "game_under_way"
    at(room, "2031-06-11 00:01")
    offer = await room.absurdle("daily", user=2)
    assert is_refused(offer, "game_under_way", "2031-06-10")
    assert "playing that daily right now" in refusal(await room.fake.press("Close it, and open today's", offer))
    at(room, "2031-06-11 08:00")
    board = await room.fake.press("Close it, and open today's", offer)
    assert (board.ephemeral, title(board)[0]) == (False, "channel daily 2031-06-11")
    assert code(await room.fake.press("Close it, and open today's", offer)) == "stale"


async def test_a_daily_that_is_abandoned_without_a_guess_is_not_counted_as_played(room):
    for solo in (False, True):
        await room.absurdle("daily", solo=solo, user=91)
        if (ended := await room.give_up(user=91)).ephemeral:
            await room.fake.press("Go ahead", ended)
    for page in ("stats", "leaderboard"):
        assert record(await room.absurdle(page, user=91)) == (0, 0, 0)


async def test_the_channels_daily_pays_once_a_day(room):
    first = await win(room)
    await room.absurdle("daily")
    second = await room.play(*finish(played(words(first)[0])))
    assert points_won(first) == 100
    assert why_unranked(second) == "paid"
    assert "100 points: place 1" in (await room.absurdle("stats")).text
