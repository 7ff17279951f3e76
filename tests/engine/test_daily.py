from datetime import date, timedelta

from engine import Lexicon
from engine.puzzle import opener


def test_no_opener_comes_back_within_a_year():
    lexicon = Lexicon.load(5)
    openers = [opener(lexicon, date(2026, 1, 1) + timedelta(days)) for days in range(3000)]
    assert all(word not in openers[day + 1 : day + 367] for day, word in enumerate(openers))


def test_a_short_answer_list_draws_on_the_guesses():
    shipped = Lexicon.load(5)
    lexicon = Lexicon(shipped.answers[:50], shipped.answers)
    assert len({opener(lexicon, date(2027, 3, 1) + timedelta(days)) for days in range(367)}) == 367


def test_the_opener_depends_on_the_date_and_the_words_alone():
    shipped = Lexicon.load(5)
    same = Lexicon(reversed(shipped.answers), shipped.guesses)
    assert opener(shipped, date(2026, 12, 25)) == opener(same, date(2026, 12, 25)) == "modal"
