import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Lexicon, score
from engine.alphabet import A_TO_Z
from engine.marks import Columns, to_marks
from engine.position import Position
from engine.rules import LENGTHS
from engine.solver import table
from engine.solver.survey import survey
from tests.engine import plain


@pytest.mark.parametrize(
    ("guess", "word", "marks"),
    [
        ("dodge", "wedge", "00222"),
        ("steer", "terse", "11111"),
        ("speed", "abide", "00101"),
        ("allay", "label", "11100"),
    ],
)
def test_greens_come_first_and_yellows_go_left_to_right(guess, word, marks):
    assert score(guess, word) == marks


@pytest.mark.parametrize("length", LENGTHS)
@settings(max_examples=25)
@given(data=st.data())
def test_every_way_of_scoring_agrees_with_the_plain_one(length, data):
    words = data.draw(st.lists(st.text("abcz", min_size=length, max_size=length), min_size=1, max_size=12, unique=True))
    columns = Columns.of(A_TO_Z.encode(words, length), A_TO_Z)
    for guess in words:
        expected = [plain.marks(guess, word) for word in words]
        assert [score(guess, word) for word in words] == expected
        assert [to_marks(code, length) for code in columns.score(guess)] == expected


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("seed", range(3))
def test_the_table_joins_two_words_exactly_when_a_guess_marks_them_alike(length, seed):
    lexicon = plain.random_lexicon(seed, length, others=50)
    start = Position.start(lexicon)
    marks = table.build(start, start.legal).marks
    for column, guess in enumerate(lexicon.guesses):
        expected = np.array([plain.marks(guess, word) for word in lexicon.answers])
        assert np.array_equal(marks[:, column, None] == marks[:, column], expected[:, None] == expected)


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("answers", [1, 30, 301])
def test_a_survey_agrees_with_plain_buckets(length, answers):
    shipped = Lexicon.load(length)
    lexicon = Lexicon(shipped.answers[::3][:answers], shipped.guesses[::400])
    facts = survey(Position.start(lexicon))
    for entry in range(0, len(lexicon.guesses), 5):
        guess = facts.word(entry)
        buckets = plain.buckets(guess, lexicon.answers)
        kept, members = buckets[0]
        assert (facts.worst[entry], facts.buckets[entry]) == (len(members), len(buckets))
        assert facts.squares[entry] == sum(len(bucket) ** 2 for _, bucket in buckets)
        assert to_marks(facts.kept[entry], length) == kept
        assert lexicon.answers[facts.keeper[entry]] in members
        assert facts.entropy(entry) == pytest.approx(plain.entropy(guess, lexicon.answers), abs=1e-6)
