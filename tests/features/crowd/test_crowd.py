"""Alone, a guess is played at once. When guesses collide, everyone enters one word, and the best is played."""

import asyncio
import json
import re
import threading

import pytest

from bot.chat.scheduler import Scheduler
from bot.core.errors import Unavailable
from engine import Game, Lexicon, score
from engine.clues.reading import read_clues
from tests.known_lines import never_answers, played, seed_for
from tests.loopback import ADMIN, MODERATOR, VIEW_CHANNEL, Message
from tests.room import code, is_assisted, outcome, refusal, rows, settings_on, words
from tests.saved import database, query, tables_naming

ROLE = 777


def board(room):
    return [message for message in room.public() if message.buttons][-1]


def worst(game, word):
    return len(game.position().buckets(word)[0])


async def enter(room, *entries, first=2):
    """Players 2, 3 and so on each enter a word, unless it is None."""
    for player, word in enumerate(entries, first):
        if word:
            reply = await room.guess(word, user=player)
            assert refusal(reply).startswith(f"**{word.upper()} is entered.**"), reply.text
            assert not reply.would_defer_in_public
    return reply


async def close(bot, room, seconds=21):
    await bot.tick(seconds)
    await bot.tick(1.3)  # an edit may have come first, and the turn waits for its pause
    return board(room)


async def crowded(room, opener="crane", **options):
    await room.start(pace=None, **options)
    return await room.play(opener)


async def test_one_player_never_waits_and_nor_do_two_who_take_turns(bot, room):
    await crowded(room)
    await room.play("fuzzy", "vivid")
    for player, word in zip((2, 1, 2, 1), never_answers(4), strict=True):
        await bot.tick(5)
        await room.play(word, user=player)
    assert "My place" not in board(room).buttons


@pytest.mark.parametrize(
    ("moves", "waits"),
    [
        pytest.param([(4.9, 2)], True, id="just after another's turn"),
        pytest.param([(6, 2), (30, 2)], True, id="twice in a row beside another"),
        pytest.param([(6, 2), (30, 3)], True, id="beside two others"),
        pytest.param([(6, 2), (115, 2)], False, id="the other has gone"),
        pytest.param([(6, 2), (115, 3)], False, id="one of two has gone"),
    ],
)
async def test_a_guess_waits_only_when_it_collides(room, moves, waits):
    await crowded(room)
    for (seconds, player), word in zip(moves, ("fuzzy", "vivid"), strict=False):
        room.fake.clock.advance(seconds)
        reply = await room.guess(word, user=player)
    assert reply.ephemeral is waits


async def test_a_first_entry_is_told_why_it_waits_and_the_board_shows_a_count_and_no_word(bot, room):
    await crowded(room)
    await bot.tick(1)
    await enter(room, "fuzzy")
    await bot.tick(5)
    assert (await enter(room, None, "moist")).text == (
        "**MOIST is entered.** Others are guessing too, so everyone enters one word. The best is played in 15 seconds."
    )
    await enter(room, "spoil")  # in place of FUZZY
    await bot.tick(2)
    assert "**2 have entered. The best is played in 13 seconds.**" in board(room).text
    for reply in (await room.board(user=9), await room.fake.press("My place", board(room), user=9), *room.public()):
        assert not re.search(r"MOIST|SPOIL\b|FUZZY", json.dumps(getattr(reply, "message", reply)), re.IGNORECASE)


async def test_the_entry_that_leaves_the_fewest_is_played_and_everyone_learns_how_theirs_did(bot, room):
    await crowded(room)
    game = played("crane")
    best, second, third, last = sorted(("fuzzy", "moist", "spoil", "dumpy"), key=lambda word: worst(game, word))
    await enter(room, last, best, third, second, best)
    shown = await close(bot, room)
    assert f"## {best.upper()}\nFound by <@3> +1, the best of 5. That was guess 2, and par is 4." in shown.text
    assert f"Close behind: `{second.upper()}` (<@5>)." in shown.text
    assert [bool(message.buttons) for message in room.public()] == [False, False, True]
    told = f"Your {last.upper()} took place 5 of 5: at worst it left {worst(game, last)} words."
    assert told in refusal(await room.fake.press("My place", shown, user=2))
    assert told in (await enter(room, "jiffy")).text
    assert f"Your {best.upper()} was played." in refusal(await room.fake.press("My place", shown, user=6))


async def test_a_round_closes_three_seconds_after_every_active_player_has_entered(bot, room):
    await crowded(room)
    await enter(room, "fuzzy")
    assert words(await close(bot, room, 8)) == ["crane"]
    await enter(room, "moist", first=1)
    await bot.tick(2.9)
    assert words(board(room)) == ["crane"]
    assert words(await close(bot, room, 0.2)) == ["crane", "moist"]


async def test_a_tie_goes_to_a_word_that_could_be_the_answer_and_then_to_the_earlier(bot, room):
    game = Game()
    while len(game.candidates) > 3:
        game.guess(game.candidates[0])
    await crowded(room, game.turns[0].guess)
    await room.play(*(turn.guess for turn in game.turns[1:]))
    first, *_, second = (each for each in game.candidates if worst(game, each) == worst(game, game.candidates[0]))
    rare = next(each for each in never_answers(2000) if worst(game, each) == worst(game, first))
    await enter(room, rare, second, first)
    assert words(await close(bot, room))[-1] == second


async def test_junk_alone_plays_no_turn_and_the_board_says_so(bot, room):
    await crowded(room)
    await enter(room, "nacre", "nacre")
    shown = await close(bot, room)
    assert (words(shown), "none was played" in shown.text, len(room.public())) == (["crane"], True, 2)
    assert "would not have helped" in (await enter(room, "moist")).text
    assert "none was played" not in (await close(bot, room)).text


async def test_the_fixed_opponents_word_gets_no_favour_and_a_last_guess_must_be_able_to_win(bot, room):
    await room.start(pace=None, seed=seed_for("fuzzy"))
    await room.play("crane")
    await enter(room, "fuzzy", "moist")
    assert words(await close(bot, room)) == ["crane", "moist"]
    await bot.tick(200)
    await room.play("scone", "crone", "score")
    await enter(room, "blunk", "fuzzy")
    assert outcome(await close(bot, room)) == "won"


async def test_in_a_challenge_an_entry_that_loses_the_target_is_never_played(bot, room):
    await room.absurdle("challenge", target="fuzzy")
    await room.play("crane")
    await enter(room, "fuzzy", "fuzzy")
    assert "No entry kept the target" in (await close(bot, room)).text
    await enter(room, "fuzzy", "vivid")
    assert (words(await close(bot, room)), outcome(board(room))) == (["crane", "vivid"], None)


@pytest.mark.parametrize("options", [{"opponent": "perfect"}, {"hard": True}, {"length": 7}, {"language": "de"}])
async def test_a_win_pays_those_whose_words_helped_and_names_the_best(bot, room, options):
    lexicon = Lexicon.load(options.get("length", 5), language=options.get("language", "en"))
    await crowded(room, lexicon.answers[40], **options)
    while not outcome(board(room)):
        marks = re.findall(r"([⬜🟨🟩]+)\s`(\w+)`", board(room).text)
        fitting = [
            each
            for each in lexicon.answers
            if all(score(word.lower(), each) == row.translate(str.maketrans("⬜🟨🟩", "012")) for row, word in marks)
        ]
        await enter(room, fitting[0], fitting[-1])
        await room.guess(lexicon.answers[40][::-1], user=4)
        junk = [
            each for each in lexicon.answers if set(each) <= set("".join(words(board(room)))) and each not in fitting
        ]
        await room.guess(next((each for each in junk if each not in words(board(room))), "x"), user=4)
        await close(bot, room)
    paid = query(database(bot), "SELECT player_id FROM shares WHERE scope_id = ? AND points > 0", room.guild)
    assert sorted(paid) == [(1,), (2,), (3,)]
    assert "Best over the game: " in board(room).text


async def test_an_entry_is_checked_as_a_guess_is(room):
    await crowded(room, hard=True)
    replies = [await room.guess(word, user=2) for word in ("zzzzz", "crane", "crate", "bitch")]
    assert list(map(code, replies))[:2] == ["unknown_word", "repeated"]
    assert not any("is entered" in reply.text for reply in replies)


async def test_a_word_that_is_sent_while_a_slow_reply_is_found_goes_in_the_next_round(bot, room, monkeypatch):
    def slow(game, word):
        searching.set()
        assert may_end.wait(10)
        return reply(game, word)

    await crowded(room, opponent="perfect")
    await enter(room, never_answers(40)[-1])
    reply, searching, may_end, charged = Game.reply, threading.Event(), threading.Event(), []
    monkeypatch.setattr(Game, "reply", slow)
    monkeypatch.setattr(bot.app.solver, "_charge", lambda order, _: charged.append(order.player))
    closing = asyncio.create_task(bot.tick(21))
    await asyncio.to_thread(searching.wait, 10)
    late = asyncio.create_task(enter(room, None, "moist"))
    await asyncio.sleep(0.02)
    may_end.set()
    await closing
    assert (words(await late), set(charged)) == ([never_answers(40)[-1]], {2})
    assert words(await close(bot, room))[-1] == "moist"


async def test_a_round_plays_one_turn_across_a_restart_two_processes_and_entries_that_race_the_close(bot, room):
    await crowded(room)
    await enter(room, "moist")
    await bot.restart()
    room.fake.clock.advance(3600)
    both = [bot.scheduler, Scheduler(bot.app, room.fake, lambda: ([0], 1))]
    racing = asyncio.gather(*(room.guess(word, user=player) for player, word in enumerate(("fuzzy", "jiffy"), 3)))
    while any(await asyncio.gather(*(each.tick() for each in both))):
        await asyncio.gather(*(each.finish() for each in both))
    await racing
    stored = "SELECT word FROM entries JOIN games ON id = game_id WHERE channel_id = ? ORDER BY 1"
    assert words(await close(bot, room, 3)) == ["crane", "moist"]
    assert query(database(bot), stored, room.channel) == [("fuzzy",), ("jiffy",), ("moist",)]
    assert len(room.public()) == 3


async def test_a_full_disk_refuses_an_entry_and_only_delays_a_turn(bot, room, monkeypatch):
    def full(*_):
        raise Unavailable("the disk is full")

    await crowded(room)
    await enter(room, "moist")
    with monkeypatch.context() as patch:
        patch.setattr("bot.core.refusals.log.error", lambda *_: None)
        for name in ("enter", "close"):
            patch.setattr(f"bot.features.crowd.store.{name}", full)
        assert code(await room.guess("spoil", user=3)) == "not_saved"
        assert words(await close(bot, room)) == ["crane"]
    assert words(await close(bot, room, 5)) == ["crane", "moist"]


async def test_a_deleted_board_comes_back_with_the_next_entry(bot, room):
    room.fake.delete_message(await crowded(room))
    await enter(room, "moist")
    await bot.tick(2)
    assert "1 has entered" in board(room).text
    assert words(await close(bot, room)) == ["crane", "moist"]
    assert [bool(message.buttons) for message in room.public()] == [False, False, True]


@pytest.mark.parametrize("label", ["More", "My place"])
async def test_where_the_bot_cannot_post_a_token_shows_the_turn_or_else_the_next_press(bot, room, label):
    room.fake.set_app_permissions(VIEW_CHANNEL, guild=room.guild, channel=room.channel)
    assert "only answer commands" in refusal(await room.start(pace="slow"))
    await room.settings(pace="slow")
    await crowded(room)
    await enter(room, "fuzzy")
    assert words(await close(bot, room)) == ["crane", "fuzzy"]
    await enter(room, "moist")
    await bot.restart()
    assert words(await close(bot, room)) == ["crane", "fuzzy"]
    await room.fake.press(label, board(room))
    assert words(await close(bot, room, 3)) == ["crane", "fuzzy", "moist"]


async def test_at_the_slow_pace_every_guess_is_an_entry_for_ten_minutes_and_a_private_game_never_waits(bot, room):
    assert settings_on(await room.settings(pace="slow"))["pace"].startswith("slow")
    await room.start(pace=None)
    assert "<t:" in (await enter(room, "crane")).text
    assert words(await close(bot, room, 590)) == []
    assert words(await close(bot, room, 10)) == ["crane"]
    await room.start(solo=True, pace=None)
    assert words(await room.guess("moist")) == ["moist"]


async def test_entrants_count_for_hints_and_giving_up_and_a_rounds_turn_is_a_moderators_to_undo(bot, room):
    await crowded(room)
    await enter(room, "moist", "fuzzy")
    assert "1 of 2 needed" in (await room.give_up(user=3)).text
    assert "would like a hint" in (await room.hint(user=3)).text
    await close(bot, room)
    assert "only a moderator" in refusal(await room.absurdle("undo", user=2))
    undone = await room.absurdle("undo", permissions=MODERATOR)
    assert (words(undone), is_assisted(undone)) == (["crane"], True)
    assert "have not entered" in refusal(await room.fake.press("My place", undone, user=2))


async def test_the_entry_of_a_player_who_is_barred_or_erased_before_the_close_is_dropped(bot, room):
    gone = 10**12 + 7
    await room.absurdle("settings", permissions=ADMIN, barred_role=ROLE)
    await crowded(room)
    await enter(room, "moist", "fuzzy")
    await enter(room, "spoil", first=gone)
    privacy = await room.absurdle("privacy", user=gone)
    download = json.loads((await room.fake.press("Download my data", privacy)).files["absurdle-data.json"])
    assert [each["word"] for each in download["entries"]] == ["spoil"]
    await room.fake.press("Yes, erase it", await room.fake.press("Erase my data", privacy))
    room.fake.people.roles[room.guild, 2] = [ROLE]
    assert rows(await close(bot, room))[-1][::2] == ("fuzzy", "<@3>")
    assert tables_naming(bot, gone) == set()


async def test_an_entrant_with_a_screen_readers_view_is_sent_each_turn(bot, room):
    await room.absurdle("view", style="words", user=(reader := 5050))
    await crowded(room)
    entered = await enter(room, "moist", first=reader)
    await close(bot, room)
    assert entered.followups[0].message.ephemeral
    assert "**MOIST** by <@5050>: M absent" in entered.followups[0].message.text


@pytest.mark.parametrize("action", ["choose", "scores", "again_by_vote", "together"])
async def test_a_button_of_the_vote_is_out_of_date(room, action):
    started = await room.start()
    old = {"type": 1, "components": [{"type": 2, "custom_id": f"absurdle:{action}:{started.id}:0:crane"}]}
    reply = await room.fake.click(old["components"][0]["custom_id"], Message(started.message | {"components": [old]}))
    assert "out of date" in refusal(reply)


async def test_a_board_with_runners_up_can_be_pasted_as_clues_and_junk_is_not_called_close(bot, room):
    await room.start(pace=None)
    await room.guess("crane")
    for user, word in enumerate(("toils", "spoil", "fuzzy"), 2):
        await room.guess(word, user=user)
    await bot.tick(21)
    copied = re.sub(r"<@(\d)>", r"user\1", room.public()[-1].text)
    assert ("TOILS" in copied, "FUZZY" in copied) == (True, False)
    assert [clue.guess for clue in read_clues(copied)] == ["crane", "spoil"]
