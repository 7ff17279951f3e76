"""A server's language, a game's, and a player's."""

import re
from datetime import timedelta
from urllib.parse import quote

import pytest

from bot.core.puzzles import stored_puzzle
from bot.views.catalogues import translator
from bot.views.tiles import squares
from engine import Game, Lexicon, Opponent, Rules
from engine.clues.reading import read_clues
from engine.game import secret_word
from engine.languages import codes, language_of
from tests.in_process import local_bot
from tests.known_lines import finish
from tests.room import (
    Room,
    code,
    fitting,
    is_refused,
    outcome,
    points_won,
    refusal,
    scored_par,
    solved,
    table,
    title,
    why_unranked,
)
from tests.rounds import MONDAY, at, daily_id

OTHERS = codes()[1:]


def says(language, message):
    return translator(language).message(message)


def seed_for(word, language):
    lexicon = Lexicon.load(len(word), language=language)
    rules = (Rules(length=len(word), opponent=Opponent.FIXED, seed=seed) for seed in range(10**5))
    return next(each.seed for each in rules if secret_word(lexicon, each) == word)


async def win_daily(bot, room, language, player=1):
    await room.absurdle("daily", user=player)
    for word in (await stored_puzzle(bot.app, daily_id(MONDAY, language))).puzzle.line:
        board = await room.guess(word, user=player)
    assert outcome(board) == "won"
    return board


async def test_public_messages_are_in_the_servers_language_and_private_ones_in_the_players(room):
    await room.settings(language="es")
    board = await room.start(locale="de")
    assert says("es", "I have no word in mind. Corner me.") in board.text
    assert says("es", "Guess") in board.buttons
    for locale, language in [("de", "de"), ("pt-BR", "pt"), ("en-GB", "en"), ("ja", "es")]:
        unknown = says(language, "{word} is not in the word list.").format(word="ZZZZZ")
        assert refusal(await room.guess("zzzzz", locale=locale)).startswith(unknown)
    form = await room.fake.press(says("es", "Guess"), board, locale="fr")
    assert form.modal["components"][0]["label"] == says("fr", "Your guess ({length} letters)").format(length=5)


async def test_a_direct_message_speaks_its_players_language_until_one_is_chosen(bot):
    board = await bot.fake.slash("absurdle start", dm=True, user=71, locale="fr")
    assert says("fr", "I have no word in mind. Corner me.") in board.text
    assert title(board) == ["English"]


async def test_a_game_can_choose_another_language_and_keeps_it(bot, room):
    board = await room.start(language="es")
    assert title(board) == ["Español"]
    await bot.restart()
    assert "`SEÑAL`" in (await room.play("Señal")).text
    assert code(await room.guess("moist")) == "unknown_word"
    assert title(await room.fake.press("Play again", await room.give_up()))[-1] == "Español"
    assert is_refused(await room.next_door().start(language="de", length=9), "bad_options", "4, 5, 6, 7, 8")


@pytest.mark.parametrize(("language", "typed", "shown"), [("es", "arbol", "ÁRBOL"), ("fr", "table", "TABLE")])
async def test_a_finished_word_has_its_accents_and_no_english_definition(room, language, typed, shown):
    await room.start(language=language, seed=seed_for(typed, language))
    board = await room.play(typed)
    assert solved(board) == (shown, 1)
    assert why_unranked(board)
    assert f"language:{language_of(language).name}`" in board.text


@pytest.mark.needs("coach")
async def test_a_challenge_and_the_solver_take_the_languages_letters(room):
    assert title(await room.absurdle("challenge", target="SUEÑO", language="es")) == ["challenge SUEÑO", "Español"]
    await room.give_up()
    await room.start(language="es")
    row = await room.play("señal")
    marks = read_clues(row.text, language_of("es").alphabet)[0].marks
    asked = await room.absurdle("solve", clues=f"señal={marks}", language="es", goal="minimax")
    assert f"{squares(marks)} `SEÑAL`" in (await room.fake.press("Solve it anyway", asked)).text


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.needs("coach")
async def test_a_whole_game_is_played_ranked_and_pasted_in_each_language(room, language):
    locale, lexicon = {"locale": language}, Lexicon.load(5, language=language)
    await room.settings(language=language)
    await room.start(**locale)
    game = Game(lexicon=lexicon)
    for word in finish(game):
        board = await room.play(word, **locale)
        as_drawn = re.sub(r"(?m)[*`]|^-# |^> ", "", board.text)
        for text in (board.text, as_drawn, as_drawn.replace("\n", " ")):
            clues = [(clue.guess, clue.marks) for clue in read_clues(text, lexicon.alphabet)]
            assert clues == [(turn.guess, turn.marks) for turn in game.turns[: len(clues)]]
            assert clues[-1][0] == word
    replies = [board, *[await room.absurdle(each, **locale) for each in ("stats", "leaderboard", "review", "help")]]
    assert table(replies[2])[0][0] == "1"
    assert not re.search(r"\b(the|word|words|guess|and)\b", re.sub("`.*?`", "", " ".join(r.text for r in replies)))


@pytest.mark.needs("daily")
async def test_each_language_has_its_own_daily_and_a_second_one_in_a_day_counts_as_another_win(bot, room):
    at(room, MONDAY)
    await room.settings(language="fr", morning_hour=9)
    await bot.tick()
    assert room.public()[0].text.startswith("### Absurdle · lundi 9 juin\n")
    assert points_won(won := await win_daily(bot, room, "fr")) == 100
    await room.settings(language="en")
    assert is_refused(await room.fake.press("Post here", won), "not_allowed", "finished daily")
    assert points_won(await win_daily(bot, room, "en")) == 100
    assert table(await room.absurdle("leaderboard", games="daily")) == [("1", "100", 1)]
    assert "Classic, 5 letters, Français: best" in (await room.absurdle("stats")).text
    assert "unscored" in (await room.absurdle("daily", day="Yesterday", user=5)).text
    assert "8.6.2031" in (await room.absurdle("daily", day="gestern", user=5, locale="de")).text


@pytest.mark.needs("daily")
async def test_a_challenge_daily_keeps_its_targets_letters(tmp_path):
    (tmp_path / "es").mkdir()
    (tmp_path / "es" / "answers.txt").write_text("señal señor sueño dueño otoño añejo leñas cañón")
    async with local_bot(tmp_path, {"ABSURDLE_WORDS": tmp_path}) as bot:
        room, friday = Room.new(bot.fake), MONDAY + timedelta(4)
        at(room, friday)
        await room.settings(language="es")
        assert "Ñ" in title(await room.absurdle("daily"))[1]


@pytest.mark.needs("race", "daily")
async def test_a_race_and_the_channels_daily_are_in_the_servers_language(bot, room):
    await room.settings(language="pt")
    lexicon = Lexicon.load(5, language="pt")
    racer = await room.fake.press(says("pt", "Play"), await room.absurdle("race"), user=3)
    assert "Português" in title(racer)
    for board in (racer, await room.absurdle("daily", solo=False)):
        assert lexicon.is_answer(re.search(r"`(\w{5})`", board.text)[1].lower())


async def test_a_hosts_alphabet_outlives_its_lists_and_a_subfolder_replaces_one_language(tmp_path):
    (words := tmp_path / "words" / "es").mkdir(parents=True)
    (words / "answers.txt").write_text("soñar\nsonar\n")
    (words.parent / "answers-5.txt").write_text("слово\nкнига\nшкола\n")
    async with local_bot(tmp_path, {"ABSURDLE_WORDS": words.parent}) as bot:
        room, other = Room.new(bot.fake), Room.new(bot.fake)
        assert fitting(await other.start(language="es")) == 2
        await room.settings(style="picture")
        await room.start()
        del bot.settings["ABSURDLE_WORDS"]
        await bot.restart()
        board = await room.play("КНИГА")
        assert "`КНИГА`" in board.text
        assert board.files["board.png"].startswith(b"\x89PNG")


async def test_a_game_is_paid_by_its_languages_par(room):
    assert (language_of("de").pars(4)["classic"], language_of("en").pars(4)["classic"]) == (4, 5)
    await room.start(language="de", length=4)
    assert scored_par(await room.play(*finish(Game(Rules(length=4), Lexicon.load(4, language="de"))))) == 4


@pytest.mark.parametrize("language", OTHERS)
def test_every_length_has_its_pars(language):
    kinds = {*Opponent, "challenge"}
    assert all(language_of(language).pars(length).keys() == kinds for length in language_of(language).lengths)


async def test_a_german_word_is_defined_in_german_with_its_own_spelling(room):
    await room.start(language="de", opponent="fixed", seed=1)
    word = (lexicon := Lexicon.load(5, language="de")).spelled(secret_word(lexicon, Rules(opponent="fixed", seed=1)))
    assert (
        f"-# {word.upper()} – {lexicon.definition(lexicon.alphabet.fold(word))[1][:15]}" in (await room.play(word)).text
    )


@pytest.mark.parametrize("language", OTHERS)
async def test_a_board_of_any_length_can_be_pasted_however_long_its_game(room, language):
    await room.settings(language=language)
    for length in language_of(language).lengths:
        lexicon, channel = Lexicon.load(length, language=language), room.next_door()
        await channel.start(length=length)
        for word in [
            *lexicon.answers[::400][:3],
            *[
                each
                for each in lexicon.guesses[:99]
                if not (lexicon.is_answer(each) or lexicon.is_crude(each, language))
            ][:10],
        ]:
            board = await channel.play(word)
            assert read_clues(board.text, lexicon.alphabet)[-1].guess == word, board.text


async def test_a_player_whose_discord_is_in_another_language_is_told_that_the_game_has_it(room):
    await room.start()
    for locale, is_told in (("de", True), ("en-US", False)):
        replies = await room.absurdle("help", locale=locale), await room.guess("apfel", locale=locale)
        assert ["`language`" in each.text for each in replies] == [is_told] * 2


@pytest.mark.parametrize("language", ["en", "de", "pl"])
async def test_a_finished_game_links_to_its_word_in_its_languages_wiktionary(room, language):
    await room.start(language=language)
    lexicon = Lexicon.load(language=language)
    line = finish(Game(lexicon=lexicon))
    url = f"(<https://{language}.wiktionary.org/wiki/Special:Search/{quote(lexicon.spelled(line[-1]))}>)"
    assert url in (await room.play(*line)).text
