"""Slurs, and crude, delicate and withdrawn words."""

import hashlib
import random
from datetime import date, timedelta

import pytest

from engine import Game, Lexicon, Outcome, Rules, Turn, score
from engine.game import secret_word
from engine.languages import Language, codes, language_of
from engine.puzzle import first_draw, opener, shape_of
from engine.refusals import UnknownWord
from engine.rules import Goal
from engine.solver import book
from engine.solver.hints import hint
from engine.solver.puzzles import choose_daily
from engine.solver.review import review
from engine.suggestions import suggest

FIVE = Lexicon.load()


def each(**words):
    return pytest.mark.parametrize(("code", "word"), [(c, w) for c, listed in words.items() for w in listed.split()])


def first_word(seed):
    return FIVE.answers[int.from_bytes(hashlib.sha256(f"absurdle fixed {seed}".encode()).digest()) % len(FIVE.answers)]


def resumed(rules, word, *guesses):
    """A game whose stored marks are those of `word`."""
    game = Game(rules)
    for guess in guesses:
        marks = score(guess, word)
        game = Game(rules, turns=[*game.turns, Turn(guess, marks, len(game.position().after(guess, marks)))])
    return game


SPOOK = Rules(opponent="fixed", seed=next(seed for seed in range(10**6) if first_word(seed) == "spook"))


@each(en="dumb slave", fr="queue", pt="burro", it="nazista", de="japsen")
def test_a_delicate_word_can_be_guessed_anywhere_and_is_not_volunteered(code, word):
    lexicon = Lexicon.load(len(word), language=code)
    assert Game(lexicon=lexicon).check(word) == word
    assert not any(lexicon.is_crude(word, audience) for audience in codes())
    assert not lexicon.may_volunteer(word)


@each(en="fatty tubby spook psycho shyster schmuck spinster", de="domina", es="choto", pt="burrice")
def test_a_withdrawn_word_is_still_an_answer_and_is_not_volunteered(code, word):
    lexicon = Lexicon.load(len(word), language=code)
    assert word in Game(lexicon=lexicon).candidates
    assert not any(lexicon.is_crude(word, audience) for audience in codes())
    assert not lexicon.may_volunteer(word)


@each(en="paedo nonce", nl="banga", it="scopami", pl="ciule")
def test_a_crude_word_is_a_valid_guess_and_is_not_volunteered(code, word):
    lexicon = Lexicon.load(len(word), language=code)
    assert word in lexicon
    assert lexicon.is_crude(word, code)
    assert not lexicon.may_volunteer(word)


@each(en="muntu", nl="roodhuid naffer")
def test_a_slur_among_the_guesses_is_an_unknown_word(code, word):
    lexicon = Lexicon.load(len(word), language=code)
    assert word in lexicon.guesses
    assert lexicon.is_crude(word, code)
    with pytest.raises(UnknownWord):
        Game(lexicon=lexicon).guess(word)


def test_a_word_that_is_crude_for_the_audience_is_crude_unless_it_is_ordinary_in_the_game():
    assert Lexicon.load(4, language="it").is_crude("slut", "en")
    assert Lexicon.load(4).is_crude("pute", "fr")
    assert not Lexicon.load(4).is_crude("bite", "fr")
    assert not Lexicon.load(5, language="es").is_crude("negro", "en")


def test_a_hosts_or_a_servers_own_answers_are_not_filtered():
    words = ["spook", "muntu", "bitch"]
    for lexicon in (Lexicon(words), FIVE.themed(dict(zip(words, words, strict=True)), 1)):
        assert all(w in lexicon and lexicon.may_volunteer(w) and not lexicon.is_crude(w, "en") for w in words)
        assert not lexicon.may_volunteer("fatty")


def test_a_word_that_a_host_adds_to_a_level_may_have_capitals_and_accents(monkeypatch, tmp_path):
    (tmp_path / "delicate.txt").write_text("Café\n", "utf-8")
    monkeypatch.setattr(Language, "folder", tmp_path)
    assert Language("en").withheld == {"cafe"}


@pytest.mark.parametrize("code", codes())
def test_no_word_has_two_levels(code):
    language = language_of(code)
    assert not language.crude & language.delicate
    assert not language.slurs & set(language.words("crude.txt"))


def test_only_a_seed_that_drew_a_withdrawn_word_draws_again():
    for seed in range(10_000):
        word = secret_word(FIVE, Rules(opponent="fixed", seed=seed))
        assert FIVE.may_volunteer(word)
        assert word == first_word(seed) or not FIVE.may_volunteer(first_word(seed))


def test_a_stored_game_whose_word_has_been_withdrawn_is_finished_and_reviewed_on_that_word():
    game = resumed(SPOOK, "spook", "stoop")
    assert game.guess("spoon").marks == "22220"
    game.guess("spook")
    assert (game.outcome, game.word, Game(SPOOK, turns=game.turns).word) == (Outcome.WON, "spook", "spook")
    assert all(turn.marks == score(turn.guess, "spook") for turn in review(game).solver_line)


def test_a_stored_game_whose_marks_fit_both_words_takes_the_new_one():
    word = secret_word(FIVE, SPOOK)
    game = resumed(SPOOK, "spook", next(each for each in FIVE.answers if score(each, word) == score(each, "spook")))
    game.guess(word)
    assert (game.outcome, game.word) == (Outcome.WON, word)


def test_only_a_date_that_drew_a_withdrawn_opener_draws_again():
    assert first_draw(FIVE, date(2027, 2, 8)) == "spook"
    for day in (date(2027, 1, 1) + timedelta(days) for days in range(len(FIVE.answers))):
        assert FIVE.may_volunteer(opener(FIVE, day))
        assert opener(FIVE, day) == first_draw(FIVE, day) or not FIVE.may_volunteer(first_draw(FIVE, day))


@pytest.mark.parametrize("day", ["2027-02-04", "2027-05-27", "2027-12-10"])
def test_a_personal_daily_that_drew_a_withdrawn_word_draws_again(day):
    shape = shape_of(date.fromisoformat(day), range(4, 12))
    puzzle = choose_daily(date.fromisoformat(day), lexicon := Lexicon.load(shape.length), shape)
    assert puzzle.has(shape)
    assert all(map(lexicon.may_volunteer, [*(turn.guess for turn in puzzle.opening), *puzzle.line]))


def test_random_hints_and_corrections_pass_over_a_withdrawn_word_that_fits():
    game = Game(Rules(hard=True), turns=[Turn("ratty", "02222", 5)])
    assert "fatty" in game.candidates
    assert "fatty" not in {game.random_word(random.Random(seed)) for seed in range(40)}
    assert "fatty" not in FIVE.near_misses("fatyy")
    game = Game(turns=[Turn("spool", "22220", 3), Turn("spoon", "22220", 2)])
    assert (game.candidates, hint(game).guess) == (["spoof", "spook"], "spoof")
    game = Game(turns=[Turn("hubby", "02222", 1)])
    assert hint(game).guess == game.guess("tubby").guess
    assert game.outcome is Outcome.WON


@pytest.mark.parametrize("goal", Goal)
def test_solve_counts_a_withdrawn_word_and_does_not_suggest_it(goal):
    advice = suggest("spool=22220", goal=goal, hard=True)
    assert "spook" in advice.candidates
    assert "spook" not in [each.word for each in advice.suggestions]


def test_the_book_of_openers_has_no_word_that_is_withheld():
    for openers in book.read().values():
        assert language_of(openers.lists.split()[0]).withheld.isdisjoint([*openers.totals, *openers.sure])
