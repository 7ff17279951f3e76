"""A refusal that has an obvious next step has a button for it."""

from datetime import timedelta

import pytest

from engine import Lexicon, Opponent, Rules
from engine.game import secret_word
from tests.in_process import local_bot
from tests.known_lines import winning_line, write_lists
from tests.loopback import walk
from tests.room import Room, code, outcome, refusal, revealed, title, words
from tests.rounds import MONDAY, at


async def test_a_word_typed_with_no_game_can_start_one_of_its_length(room):
    refused = await room.guess("Planet")
    assert code(refused) == "no_game"
    board = await room.fake.press("Start with PLANET", refused)
    assert (words(board), title(board), len(room.public())) == (["planet"], ["6 letters"], 1)
    assert list((await room.next_door().guess("zzzzz")).buttons) == ["Play"]


@pytest.mark.needs("crowd")
async def test_where_the_pace_is_slow_that_word_is_the_first_entry(bot, room):
    await room.settings(pace="slow")
    await room.fake.press("Start with CRANE", await room.guess("crane"))
    assert not words(await room.board())
    await bot.tick(601)
    assert words(room.public()[-1]) == ["crane"]


async def test_just_after_a_game_a_guess_is_told_how_it_ended(room):
    await room.start()
    await room.play(*(line := winning_line("crane")), user=2)
    assert f"<@2> has just won it with {line[-1].upper()}" in refusal(await room.guess("moist"))
    room.fake.clock.advance(3600)
    assert "just" not in refusal(await room.guess("moist"))


async def test_each_correction_has_a_button_that_plays_it_in_its_own_game(room):
    await room.start()
    refused = await room.guess("hosue")
    assert (code(refused), list(refused.buttons)) == ("unknown_word", ["HOUSE"])
    assert words(await room.fake.press("HOUSE", refused)) == ["house"]
    await room.give_up()
    await room.start()
    assert code(await room.fake.press("HOUSE", refused)) == "stale"


@pytest.mark.parametrize(
    ("server", "game", "word"), [("en", "de", "which"), ("de", "de", "which"), ("de", "en", "köche")]
)
async def test_a_guess_in_another_language_is_told_the_games(room, server, game, word):
    await room.settings(language=server)
    await room.start(language=game)
    assert {"de": "Deutsch", "en": "English"}[game] in refusal(await room.guess(word, locale=server))


async def test_the_form_shows_the_rows_and_the_letters(room):
    await room.start()
    form = await room.fake.press("Guess", await room.play("crane"))
    [text] = [each["content"] for each in walk(form.modal["components"]) if "content" in each]
    assert text.startswith("⬜⬜⬜⬜⬜ `CRANE`\n```\nQ W · · T")
    assert words(await room.fake.submit_modal(form, "moist")) == ["crane", "moist"]


@pytest.mark.parametrize(("command", "hours"), [("daily", 7 * 24), ("start", 2)])
@pytest.mark.needs("daily")
async def test_an_abandoned_game_can_be_closed_from_the_refusal_of_a_new_one(room, command, hours):
    await room.absurdle(command, solo=False, user=2)
    assert "Show the board" in (await room.start()).buttons
    room.fake.clock.advance(hours * 3600)
    board = await room.fake.press("Close it, and start a game", await room.start())
    assert (title(board), outcome(board), board.ephemeral) == ([], None, False)


@pytest.mark.needs("coach")
async def test_turning_hints_off_closes_a_request_for_one(room):
    await room.start()
    await room.play("crane", user=2)
    prompt = await room.hint()
    await room.next_door().settings(hints=False)
    assert room.fake.current(prompt).buttons == {}


@pytest.mark.needs("daily")
async def test_a_guess_asks_where_to_go_only_if_the_channel_has_moved_since_the_scored_try(room):
    at(room, MONDAY)
    await room.start(user=2)
    await room.absurdle("daily")
    assert words(await room.guess("aahed"))[-1] == "aahed"
    await room.play("crane", user=2)
    asked = await room.guess("moist")
    assert code(asked) == "which_game"
    assert words(await room.fake.press("On my own board", asked))[-1] == "moist"
    assert words(await room.guess("aalii"))[-1] == "aalii"


@pytest.mark.needs("daily")
async def test_fridays_challenge_warns_before_the_target_is_thrown_away(room):
    at(room, MONDAY + timedelta(4))
    target = title(await room.absurdle("daily"))[1].removeprefix("challenge ")
    warned = await room.guess(target)
    assert outcome(await room.board()) is None
    assert outcome(await room.fake.press(f"Play {target} anyway", warned)) == "lost"


async def test_in_a_channel_without_games_the_refusal_links_to_one(room):
    await room.settings(allow_channel=room.channel)
    links = [each.get("url") for each in walk((await room.next_door().start()).message["components"])]
    assert f"https://discord.com/channels/{room.guild}/{room.channel}" in links


async def test_a_random_fixed_game_repeats_no_recent_word_and_a_seed_keeps_its_word(tmp_path):
    answers = " ".join(Lexicon.load().answers[:20])
    async with local_bot(tmp_path, {"ABSURDLE_WORDS": write_lists(tmp_path / "words", answers)}) as bot:
        room, seen = Room.new(bot.fake), []
        for _ in range(30):
            await room.start(opponent="fixed")
            seen.append(revealed(await room.give_up()))
        await room.start(seed=7)
        typed = revealed(await room.give_up())
    assert all(word not in seen[max(0, number - 10) : number] for number, word in enumerate(seen))
    assert typed.lower() == secret_word(Lexicon(answers.split()), Rules(opponent=Opponent.FIXED, seed=7))
