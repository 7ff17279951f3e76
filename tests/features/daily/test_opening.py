"""A shared game from the day's opening. The bot takes its days from Discord's clock, which each test sets."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest

from engine import Lexicon
from engine.puzzle import opener
from engine.solver.budget import SECOND
from engine.solver.par import par
from tests.known_lines import finish, never_answers, played, turns
from tests.room import (
    Room,
    code,
    marked,
    points_won,
    record,
    refusal,
    rows,
    score,
    share,
    streak_days,
    title,
    why_unranked,
    words,
)
from tests.rounds import play_daily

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
    *cornering, last = best_line(await room.absurdle("daily", solo=False))
    return await room.play(*cornering, *never_answers(wasted), last)


async def streak_of(room):
    return streak_days(await room.absurdle("stats"))


async def day_at(room, utc):
    at(room, utc)
    return title(await room.next_door().absurdle("daily", solo=False))[0].removeprefix("opening of ")


async def test_the_bot_plays_the_first_guess_and_states_par(room):
    board = await room.absurdle("daily", solo=False)
    word = opener(Lexicon.load(), DAY)
    assert not board.ephemeral
    assert rows(board) == [(word, played(word).turns[0].marks, "the bot")]
    assert title(board) == [f"opening of {DAY}", f"par {1 + len(best_line(board))}"]


async def test_every_server_gets_the_same_daily_whatever_its_defaults(room):
    other = Room.new(room.fake)
    await other.settings(length=7, opponent="perfect", hard=True)
    first = await room.absurdle("daily", solo=False)
    assert (await other.absurdle("daily", solo=False)).text == first.text
    assert marked(await other.play("boats", "coats")) == turns(played(*words(first), "boats", "coats"))


async def test_each_day_has_an_opener_of_its_own(room):
    openers = []
    for days in (0, 1, 2, 7, 30, 365):
        at(room, f"{DAY + timedelta(days)} 12:00")
        openers += words(await room.next_door().absurdle("daily", solo=False))
    assert len(set(openers)) == 6


async def test_the_bots_opener_can_be_neither_taken_back_nor_played_again(room):
    [word] = words(await room.absurdle("daily", solo=False))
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
        board = await win(room.next_door())
        assert title(board)[0] == f"opening of {day + days * one_day}"
        assert await streak_of(room) == streak


async def test_a_game_that_crosses_midnight_belongs_to_the_day_on_which_it_began(room):
    at(room, "2031-06-10 23:58")
    first, *rest = best_line(await room.absurdle("daily", solo=False))
    await room.play(first)
    at(room, "2031-06-11 00:02")
    board = await room.play(*rest)
    assert title(board)[0] == "opening of 2031-06-10"
    assert (score(board), await streak_of(room)) == ("par", 1)
    today = await win(room, wasted=1)
    assert title(today)[0] == "opening of 2031-06-11"
    assert (score(today), await streak_of(room)) == ("1 over par", 2)


async def test_a_streak_grows_each_day_and_ends_with_a_day_that_has_no_win(room):
    streaks = []
    for day in (10, 11, 12, 13, 14):
        at(room, f"2031-06-{day} 12:00")
        if day == 13:
            await room.absurdle("daily", solo=False)
            await room.give_up()
        else:
            await win(room)
            streaks.append(await streak_of(room))
    assert streaks == [1, 2, 3, 1]


async def test_a_daily_that_is_abandoned_without_a_guess_is_not_counted_as_played(room):
    for solo in (False, True):
        await room.absurdle("daily", solo=solo, user=91)
        if (ended := await room.give_up(user=91)).ephemeral:
            await room.fake.press("Go ahead", ended)
    for page in ("stats", "leaderboard"):
        assert record(await room.absurdle(page, user=91)) == (0, 0, 0)


@pytest.mark.parametrize(("wasted", "said"), [(0, "par"), (1, "1 over par"), (5, "5 over par")])
async def test_par_is_said_one_way_and_the_best_possible_is_shown(room, wasted, said):
    board = await win(room, wasted)
    par = len(rows(board)) - wasted
    assert score(board) == said
    assert f"The best possible is {par} guesses." in board.text
    assert (await share(room, board))[1] == f"opening of {DAY} · par {par} · {said}"


async def test_a_channel_that_has_won_it_is_offered_a_fresh_game_and_the_next_channel_may_play(room):
    won = await win(room)
    offer = await room.absurdle("daily", solo=False)
    assert f"has been won here, in {len(rows(won))} guesses" in refusal(offer)
    fresh = await room.fake.press("Play a fresh game", offer)
    assert (fresh.ephemeral, title(fresh), rows(fresh)[0][2]) == (False, ["par 5"], "the bot")
    assert not room.fake.current(offer).buttons
    assert why_unranked(await win(room.next_door())) == "repeat"


async def test_help_unranks_only_its_own_game_and_a_win_with_it_keeps_the_streak(room):
    line = best_line(await room.absurdle("daily", solo=False))
    await room.hint()
    assert why_unranked(await room.play(*line)) == "help"
    assert await streak_of(room) == 1
    opening = words(await (other := room.next_door()).absurdle("daily", solo=False))
    assert points_won(await other.play("fuzzy", *finish(played(*opening, "fuzzy")))) > 0


async def test_the_bare_command_is_private_and_every_ending_has_the_days_table(bot, room):
    assert (await room.absurdle("daily")).ephemeral
    own = await play_daily(bot, room, 1)
    await room.absurdle("daily", solo=False, user=2)
    for ending in (own, await room.give_up(user=2)):
        assert "` <@1>" in refusal(await room.fake.press("Day's table", ending))


async def test_the_days_table_has_one_languages_puzzle(bot, room):
    at(room, "2031-07-01 12:00")
    english = await play_daily(bot, room, 1)
    await room.settings(language="de")
    await room.absurdle("daily", user=2)
    await room.guess("blumen", user=2)
    german = await room.fake.press("Go ahead", await room.give_up(user=2))
    tables = [(await room.fake.press("Day's table", each)).text for each in (english, german)]
    assert [re.findall(r"<@(\d)>", each) for each in tables] == [["1"], ["2"]]
