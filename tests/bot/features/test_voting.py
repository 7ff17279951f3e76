"""Games by vote."""

import asyncio
import json
import re
from math import log

import pytest

from benchmarks.voters import newest_board, proposals
from bot.chat.live.scheduler import Scheduler
from bot.store.errors import Unavailable
from tests.known_lines import never_answers, played, winning_line
from tests.loopback import ADMIN, MODERATOR, VIEW_CHANNEL
from tests.room import Room, code, is_assisted, outcome, record, refusal, rows, settings_on, title, words
from tests.saved import database, query, tables_naming

LINE = winning_line("crane", "moist")


async def vote(bot, room, *choices, seconds=31):
    """Players 1, 2 and so on each choose, unless their word is None. Return the board once `seconds` have passed."""
    for player, word in enumerate(choices, 1):
        if word:
            assert refusal(await room.guess(word, user=player)).startswith(f"You back {word.upper()}.")
    await bot.tick(seconds)
    if seconds > 30:  # an edit may have come first, and the turn waits for its pause
        await bot.tick(1.5)
    return newest_board(room)


def worst(game, word):
    return max(map(len, game.position().buckets(word)))


async def test_nothing_is_due_before_a_proposal_and_then_the_word_with_most_votes_is_played(bot, room):
    assert title(await room.start(vote=30)) == ["by vote"]
    await bot.tick(3600)
    board = await vote(bot, room, "fuzzy", "crane", "CRANE", seconds=2)
    assert (proposals(board), words(board), len(room.public())) == ({"fuzzy": 1, "crane": 2}, [], 1)
    assert "3 have voted. Closes in 28 seconds." in board.text
    await bot.tick(8)
    assert "Closes in 20 seconds" in newest_board(room).text
    board = await vote(bot, room, seconds=20.1)
    assert "`CRANE` <@2>, 2 votes" in board.text
    assert [list(message.buttons) for message in room.public()] == [[], ["Guess", "Hint", "More"]]


async def test_a_press_is_a_vote_that_posts_nothing_and_a_player_has_one_choice(bot, room):
    await room.start(vote=60)
    board, before = await vote(bot, room, "fuzzy", "crane", "moist", seconds=2), len(room.fake.messages)
    for label, player in (("MOIST 1", 1), ("MOIST 1", 1), ("CRANE 1", 4)):
        await room.fake.press(label, board, user=player)
    board = await vote(bot, room, seconds=2)
    assert len(room.fake.messages) == before
    labels = [[button["label"] for button in row["components"]] for row in board["components"]]
    assert labels == [["·", "CRANE 2", "MOIST 2"], ["Guess", "Hint", "More", "How to play"]]


async def test_ten_words_have_buttons_and_one_that_overtakes_moves_no_other(bot, room):
    await room.start(vote=60)
    some = never_answers(12)
    board = await vote(bot, room, *some, seconds=2)
    assert (list(proposals(board)), "2 more words" in board.text) == (some[:10], True)
    await room.guess(some[11], user=20)
    assert list(proposals(await vote(bot, room, seconds=2))) == [*some[:9], some[11]]


async def test_a_tie_goes_to_the_earlier_proposal_and_later_to_the_higher_total(bot, room):
    await room.start(vote=30)
    board = await vote(bot, room, "fuzzy", "crane")
    assert f"`CRANE` by <@2>, leaving {worst(played(), 'crane')} words at worst" in board.text
    assert words(await vote(bot, room, "moist", "salet")) == ["fuzzy", "salet"]


async def test_each_choice_is_scored_against_the_best_and_a_player_can_see_theirs(bot, room):
    await room.start(vote=30)
    board, game = await vote(bot, room, "fuzzy", "crane"), played()
    before = len(game.candidates)
    score = round(100 * log(before / worst(game, "fuzzy")) / log(before / worst(game, "crane")))
    assert refusal(await room.guess("moist")) == f"You back MOIST. Last round you scored {score} of 100."
    mine = await room.fake.press("My scores", await room.fake.press("More", board))
    assert f"{score} in all, place 2 of 2.\n`1` `FUZZY` {score}\n" in refusal(mine)


@pytest.mark.parametrize(("seconds", "closes_early"), [(30, True), (600, False)])
async def test_a_short_round_closes_five_seconds_in_once_the_last_rounds_voters_have_chosen(
    bot, room, seconds, closes_early
):
    await room.start(vote=seconds)
    assert words(await vote(bot, room, "crane", "crane", seconds=seconds - 1)) == []
    await bot.tick(3)
    assert words(await vote(bot, room, "moist", seconds=10)) == ["crane"]
    assert len(words(await vote(bot, room, None, "moist", seconds=1.5))) == 1 + closes_early
    if closes_early:
        assert len(words(await vote(bot, room, "bulky", "bulky", seconds=4))) == 2
        assert len(words(await vote(bot, room, seconds=2))) == 3
    else:
        assert re.search(r"Closes at <t:\d+:t>", newest_board(room).text)


async def test_a_late_choice_is_not_carried_over_and_can_be_proposed_again(bot, room):
    await room.start(vote=30)
    old = await vote(bot, room, "crane", "crane", "moist", seconds=2)
    await vote(bot, room)
    late = await room.fake.press("MOIST 1", old, user=4)
    assert "The vote chose CRANE" in refusal(late)
    assert proposals(await vote(bot, room, seconds=2)) == {}
    await room.fake.press("Propose MOIST", late)
    assert proposals(await vote(bot, room, seconds=2)) == {"moist": 1}


async def test_a_win_pays_those_who_kept_up_and_neither_junk_nor_a_sniper(bot, room):
    await room.start(vote=30)
    for word, junk in zip(LINE, never_answers(len(LINE)), strict=True):
        board = await vote(bot, room, word, word, junk, word if word == LINE[-1] else None)
    assert (outcome(board), len(room.public())) == ("won", len(LINE) + 1)
    assert re.findall(r"`(\d)` <@(\d)> · \d+", board.text)[:2] == [("1", "1"), ("1", "2")]
    assert re.findall(r"<@(\d)>", (await room.absurdle("leaderboard")).text) == ["1", "2"]
    assert record(await room.absurdle("stats", user=3))[0] == 1
    review = await room.fake.press("Review", board, user=4)
    assert f"`{len(LINE)}` `{LINE[-1].upper()}` 100" in refusal(await review.next_followup())
    assert title(await room.fake.press("Play again", board)) == ["by vote"]


async def test_a_word_is_checked_as_a_guess_is_and_turns_and_holding_do_not_apply(bot, room):
    await room.settings(take_turns=True, hold_guesses=True)
    await room.start(vote=15, hard=True)
    await vote(bot, room, "crane")
    assert [code(await room.guess(word)) for word in ("zzzzz", "crane", "react")] == [
        "unknown_word",
        "repeated",
        "hard_mode",
    ]
    assert refusal(await room.absurdle("random")).startswith("You back")


async def test_hints_and_giving_up_count_those_who_chose_and_undo_is_a_moderators(bot, room):
    await room.start(vote=30)
    await vote(bot, room, "crane", "crane", "moist")
    await vote(bot, room, "pudgy", seconds=2)
    assert "only a moderator" in refusal(await room.absurdle("undo"))
    board = await room.absurdle("undo", permissions=MODERATOR, user=9)
    assert (words(board), proposals(board.message), is_assisted(board)) == ([], {}, True)
    assert query(
        database(bot),
        "SELECT sum(total) FROM voters WHERE player_id = 3 AND chose_at > ?",
        bot.fake.clock.seconds() - 60,
    ) == [(0,)]
    assert words(await vote(bot, room, "salet")) == ["salet"]
    assert "Agree to a hint" in (await room.absurdle("hint", user=3)).buttons
    assert "1 of 2" in (await room.give_up(user=3)).text
    await vote(bot, room, "pudgy", seconds=2)
    assert outcome(await room.give_up(user=2)) == "given up"
    board = await vote(bot, room)
    assert (words(board), [each for each in room.public() if each.buttons]) == (["salet"], [board])


async def test_a_round_plays_one_turn_across_a_restart_two_processes_and_votes_that_race_the_close(bot, room):
    await room.start(vote=30, opponent="perfect")
    old = await vote(bot, room, "crane", seconds=2)
    await bot.restart()
    room.fake.clock.advance(3600)
    both = [bot.scheduler, Scheduler(bot.service, room.fake, lambda: ([0], 1))]

    async def press(player):
        await asyncio.sleep(player / 4000)
        return await room.fake.press("CRANE 1", old, user=player)

    async def run(scheduler):
        while await scheduler.tick():
            await asyncio.sleep(0)

    *_, replies = await asyncio.gather(*map(run, both), asyncio.gather(*map(press, range(2, 40))))
    board = await vote(bot, room, seconds=5)
    counted = 1 + sum(not reply.text for reply in replies)
    assert re.findall(r"`CRANE` <@1>, (\d+) vote", board.text) == [str(counted)]
    assert (proposals(board), len(room.public())) == ({}, 2)


@pytest.mark.parametrize("step", ["close", "play"])
async def test_a_full_disk_only_delays_the_turn(bot, room, monkeypatch, step):
    async def full(*_):
        raise Unavailable("database or disk is full")

    await room.start(vote=30)
    monkeypatch.setattr(bot.service.store.votes, step, full)
    assert words(await vote(bot, room, "crane")) == []
    assert ("The vote chose CRANE" in refusal(await room.guess("moist", user=2))) == (step == "play")
    monkeypatch.undo()
    assert words(await vote(bot, room, seconds=31)) == ["crane"]


async def test_a_deleted_board_comes_back_with_the_next_vote(bot, room):
    room.fake.delete_message(await room.start(vote=30))
    assert proposals(await vote(bot, room, "crane", seconds=2)) == {"crane": 1}
    assert len(room.public()) == 1


async def test_where_the_bot_cannot_post_long_rounds_are_refused_and_the_next_command_shows_a_turn(bot, room):
    await room.settings(vote=600)
    room.fake.set_app_permissions(VIEW_CHANNEL, channel=room.channel)
    assert "a minute or less" in refusal(await room.start(vote=600))
    assert "lasts 60 seconds" in (await room.start()).text
    await room.guess("crane")
    await bot.restart()
    assert words(await vote(bot, room, seconds=61)) == []
    assert "MOIST was not counted" in refusal(await room.guess("moist"))
    assert words(await vote(bot, room, seconds=31)) == ["crane"]


async def test_it_is_found_by_option_default_form_and_after_a_crowded_game_and_is_never_solo(bot, room):
    assert title(await room.start()) == []
    for player, word in enumerate(LINE, 1):
        board = await room.guess(word, user=player)
    assert next(iter(board.buttons)) == "Play again by vote"
    assert "lasts 30 seconds" in (await room.fake.press("Play again by vote", board)).text
    form = await room.fake.press("Set up", await room.settings(), permissions=ADMIN)
    assert settings_on(await room.fake.submit_modal(form, {"switches": ["vote"]}))["vote"] == "30 seconds"
    assert title(await room.next_door().start()) == ["by vote"]
    assert title(await room.next_door().start(vote=0)) == title(await room.start(solo=True)) == []
    assert code(await room.start(solo=True, vote=30)) == code(await room.next_door().start(vote=7)) == "bad_options"


async def test_the_channels_daily_can_be_played_by_vote(bot, room):
    await room.settings(solo_daily=True)
    board = await room.absurdle("daily", vote=15)
    for word in winning_line(*words(board))[1:]:
        board = await vote(bot, room, word, word)
    assert (rows(board)[0][2], "Streak: 1 day" in board.text) == ("the bot", True)


async def test_choices_are_downloaded_erased_and_deleted_a_week_after_the_game(bot):
    room, player = Room.new(bot.fake), 7_000_001
    await room.start(vote=30)
    for word in LINE:
        await room.guess(word, user=2)
        await room.guess(word, user=player)
        await vote(bot, room)
    await room.start(vote=30)
    await room.guess("crane", user=player)
    page = await room.absurdle("privacy", user=player)
    download = json.loads((await room.fake.press("Download my data", page)).files["absurdle-data.json"])
    assert ([each["word"] for each in download["choices"]], len(download["results"])) == ([*LINE, "crane"], 1)
    await room.fake.press("Yes, erase it", await room.fake.press("Erase my data", page))
    assert tables_naming(bot, player) == set()
    assert words(await vote(bot, room)) == []
    theirs = "SELECT count(*) FROM choices JOIN games ON id = game_id WHERE scope_id = ?"
    for days, left in ((6, len(LINE)), (2, 0)):
        bot.fake.clock.advance(days * 86400)
        await bot.service.retention.clean_up(set(), lambda _: False)
        assert query(database(bot), theirs, room.guild) == [(left,)]
