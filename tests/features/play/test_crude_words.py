"""The bot never shows a crude word to someone who did not type it."""

import re
from datetime import timedelta

import pytest

from engine import Game, Lexicon, Refusal
from engine.languages import codes, language_of
from engine.rules import Goal
from tests.room import refusal
from tests.rounds import MONDAY, at, play_daily, play_round
from tests.terminal.shell import Shell


def crude_in(text, language="en"):
    return set(re.findall(r"\w+", text.lower())) & language_of(language).crude


@pytest.mark.parametrize("goal", Goal)
@pytest.mark.needs("coach")
async def test_solve_counts_a_crude_word_that_fits_and_masks_it(room, goal):
    text = refusal(
        await room.fake.press("Details", await room.absurdle("solve", clues="bunts=02220", goal=goal, all_words=True))
    )
    assert "•••••" in text
    assert not crude_in(text)


@pytest.mark.needs("coach")
async def test_solve_masks_a_crude_word_even_when_nothing_else_fits(room):
    text = refusal(await room.absurdle("solve", clues="pucks=02222 tucks=02222 chafe=10010"))
    assert "1 rarer word can fit: •••••" in text
    assert not crude_in(text)


def test_the_terminal_masks_it_too(tmp_path):
    text = Shell(tmp_path).text("solve bunts=02220 --all-words")
    assert "•••••" in text
    assert not crude_in(text)


@pytest.mark.parametrize(("language", "typed"), [("de", "itzik"), ("fr", "meteqie"), ("es", "mongolo")])
async def test_a_slip_beside_a_slur_is_not_corrected_to_it(room, language, typed):
    await room.start(language=language, length=len(typed))
    assert not crude_in(refusal(await room.guess(typed)).lower().replace(typed, ""), language)


@pytest.mark.parametrize("language", codes())
def test_corrections_are_familiar_words_only(language):
    lexicon = Lexicon.load(5, language=language)
    offered = {near for word in lexicon.guesses[::40] for near in lexicon.near_misses(word[:-1] + "q")}
    assert offered
    assert all(lexicon.is_familiar(word) and lexicon.may_volunteer(word) for word in offered)
    assert {lexicon.volunteered(word) for word in lexicon.language.crude if len(word) == 5} == {"•••••"}


def test_a_slip_beside_rare_words_only_gets_no_correction():
    with pytest.raises(Refusal, match=r"not in the word list\.$"):
        Game().guess("jeeze")


@pytest.mark.needs("race", "daily")
async def test_a_private_guess_is_masked_when_a_race_or_the_morning_post_publishes_its_line(bot, room):
    at(room, MONDAY)
    race = await room.absurdle("race", minutes=1)
    await room.fake.press("Play", race)
    await play_round(bot, room, race.id, await room.guess("bitch"), 1)
    await room.absurdle("daily")
    await room.guess("bitch")
    await play_daily(bot, room, 1)
    at(room, MONDAY + timedelta(1))
    await room.settings(morning_hour=9)
    await bot.tick()
    assert [("•••••" in each.text, crude_in(each.text)) for each in room.public()] == [(True, set())] * 2
