"""Typed text is folded in the same way, and with bounded work, whatever it holds."""

import sys
import unicodedata
from contextlib import suppress
from itertools import groupby

import pytest

from engine import Game, Lexicon, Refusal, Rules
from engine.clues.reading import read_clues
from engine.languages import language_of
from engine.lists.sifting import Unfit, sift
from engine.rules import length_of
from engine.spelling import MAX_TYPED, bare, composed
from tests.engine.test_list_forms import read as read_list

GERMAN = language_of("de").alphabet


@pytest.fixture
def longest_runs(monkeypatch):
    """The longest run of marks in each result of Unicode normalisation, whose cost is that run's length squared."""
    runs, normalize = [], unicodedata.normalize

    def recording(form, text):
        assert len(text) <= MAX_TYPED
        marks = groupby(normalize("NFKD", text), lambda character: unicodedata.combining(character) > 0)
        runs.append(max((len(list(run)) for is_mark, run in marks if is_mark), default=0))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", recording)
    return runs


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("form", ["{}.", "{}. ", "{}!", "{}\u00a0?", "¿{}?", "{}…", "{},", "“{}.”", "||{}||!", "{}。"])
def test_punctuation_that_a_phone_adds_to_a_word_makes_no_difference(language, form):
    lexicon = Lexicon.load(language=language)
    word = lexicon.answers[0]
    assert Game(lexicon=lexicon).guess(form.format(word)).guess == word
    assert Game(Rules(target=form.format(word)), lexicon).rules.target == word
    assert length_of(form.format(word), lexicon.alphabet) == 5


def test_a_full_stop_after_house_plays_house():
    assert Game().guess("house.").guess == "house"


@pytest.mark.parametrize("typed", ["ho.se", "?????"])
def test_punctuation_in_place_of_letters_is_refused(typed):
    with pytest.raises(Refusal, match="Use only the letters"):
        Game().guess(typed)


@pytest.mark.parametrize("typed", ["schön" + "\u0316" * 5000, "".join(c + "\u0316" * 900 for c in "schön")], ids=len)
def test_a_word_under_a_pile_of_marks_is_still_read(typed):
    assert GERMAN.fold(typed) == "schön"


@pytest.mark.parametrize("unit", ["\u0f73", "\u0301\u0316", "\u0301\u200b\u0316", "\uff9e\u0301", "\U0001d165\u0334"])
def test_no_reader_normalises_a_long_run_of_marks(longest_runs, unit):
    text = "a" + unit * (5990 // len(unit))
    for read in (Game().guess, GERMAN.fold, lambda typed: Game(Rules(target=typed)), read_clues):
        with suppress(Refusal):
            read(text)
    sift(read_list(f"{text}\n{text}", "list.txt").entries, GERMAN, [5])
    assert 0 < max(longest_runs) < 100


def test_every_character_that_decomposes_into_marks_counts_towards_a_run():
    for character in filter(str.isprintable, map(chr, range(sys.maxunicode + 1))):
        if unicodedata.combining(unicodedata.normalize("NFKD", character)[0]):
            assert len(bare("a" + character * 200)) < 100
            assert bare("a" + character * 200) == bare("a" + character * 30)


def test_a_file_that_is_one_run_of_marks_has_no_words_and_is_not_normalised(longest_runs):
    listing = read_list("a" + "\u0301\u0316" * (128 * 1024), "list.txt")
    sifted = sift(listing.entries, GERMAN, [5])
    assert (sifted.spellings, list(sifted.left_out.values())) == ({}, [Unfit.NOT_A_WORD])
    assert not longest_runs


def test_ligatures_do_not_multiply_the_text():
    assert composed("\ufdfa" * 100) == "\ufdfa" * 100
    assert composed("ﬂuﬀ") == "fluff"
