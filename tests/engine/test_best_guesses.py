"""The proved list of best guesses and the strategy, against brute force, and the book of openers."""

import random

import pytest

from engine import Lexicon, suggest
from engine.clues.reading import read_clues
from engine.languages import codes, language_of
from engine.position import Position
from engine.rules import Goal
from engine.solver import book, table
from engine.solver.best_guesses import best_guesses
from engine.solver.budget import SECOND, Budget
from engine.solver.mean import MeanSearch
from engine.solver.openers import find_openers, strategy
from engine.solver.ranking import prove_means, rank
from engine.solver.search import Search
from engine.suggestions import advise_by_proof
from tests.engine import plain

PLENTY = 100 * SECOND
modes = pytest.mark.parametrize("hard", [False, True], ids=["normal", "hard"])


def proved(position, top, work=PLENTY, **how):
    *_, leaders = best_guesses(position, top, work, **{"polite": False} | how)
    return leaders


def check(lexicon, hard, top=6):
    words, guesses = lexicon.answers, lexicon.guesses
    useful = [guess for guess in guesses if len(plain.buckets(guess, words)) > 1]
    best = sorted((plain.total_after(guess, words, guesses, hard), guess not in words, guess) for guess in useful)
    leaders = proved(Position.start(lexicon, hard=hard), top, threads=3)
    assert [(each.guesses, each.guess) for each in leaders.totals] == [(total, word) for total, _, word in best[:top]]
    assert leaders.left == 0


@modes
@pytest.mark.parametrize("length", range(4, 12))
def test_the_list_is_that_of_brute_force_ties_included(length, hard):
    check(plain.random_lexicon(length, length, answers=16, others=8), hard)


@modes
def test_so_it_is_where_no_table_fits(hard, monkeypatch):
    monkeypatch.setattr(table, "MAX_BYTES", 100)
    check(plain.random_lexicon(1, 5, answers=16, others=8), hard)


@pytest.mark.parametrize("length", [4, 7])
def test_so_it_is_with_enough_words_and_guesses_for_the_set_bounds_and_for_narrowing(length):
    """Only two places vary, so the many guesses make few different splits, which plain Python can get through."""
    chance, stem = random.Random(length), "zzzzzzzzz"[: length - 2]
    answers = chance.sample([a + b + stem for a in "abcdef" for b in "abchij"], 30)
    guesses = ["".join(chance.choices("abcdhi" + "mnopqrstuvwxy" * 2, k=length)) for _ in range(400)]
    lexicon = Lexicon(answers, guesses)
    assert MeanSearch(PLENTY).best(Position.start(lexicon)).guesses == plain.total_by_cut_offs(lexicon)


def test_without_the_work_it_says_how_many_guesses_are_left():
    position = Position.start(Lexicon.load()).after("crane", "00000")
    some, every = proved(position, 1, SECOND // 20), proved(position, 1)
    assert (some.left > 0, every.left) == (True, 0)
    assert some.totals[0].guesses >= every.totals[0].guesses == MeanSearch(PLENTY).best(position).guesses


def test_a_crude_word_takes_no_place_in_the_list_and_is_played_in_a_strategy_only_if_it_must_be():
    start = Position.start(Lexicon(["bank", "tank", "hank", "sank", "dank"], ["shit", "chug", "zzzz"]))
    assert [each.guess for each in proved(start, 1, polite=True).totals] == ["shit", "bank"]
    assert strategy(start, "zzzz", PLENTY, polite=True)[0][1][0] == "shit"
    start = Position.start(Lexicon(["bank", "tank", "hank", "sank", "dank"], ["shit", "thus", "zzzz"]))
    assert strategy(start, "zzzz", PLENTY, polite=True)[0][1][0] == "thus"


def test_the_book_is_of_the_lists_that_ship_and_has_every_length_in_english():
    shipped = {
        Lexicon.load(length, language=code).id: f"{code} {length}"
        for code in codes()
        for length in language_of(code).lengths
    }
    in_the_book = {id_: entry.lists for id_, entry in book.read().items()}
    assert in_the_book.items() <= shipped.items(), "run python -m tools.openers"
    assert {lists for lists in shipped.values() if lists.startswith("en")} <= set(in_the_book.values())


def test_the_cheapest_entry_is_proved_again():
    known = book.read()[(lexicon := Lexicon.load(11)).id]
    assert find_openers(lexicon, known.effort, polite=True) == known


def test_at_five_letters_the_books_opener_has_its_total_and_its_worst_case():
    start = Position.start(Lexicon.load())
    known = book.look_up(start)
    [(word, total), *_] = known.totals.items()
    assert MeanSearch(PLENTY).after(start, word).guesses == total
    assert Search(Budget(PLENTY)).holds(start, known.sure[0], known.needed)


@pytest.mark.parametrize("goal", [Goal.MEAN, Goal.EXACT])
def test_the_book_answers_with_no_work_but_only_at_the_start_of_a_normal_game(goal):
    lexicon = Lexicon.load()
    assert rank(Position.start(lexicon), goal, 5, work=0).proved
    assert not rank(Position.start(lexicon, hard=True), goal, 5, work=0).proved
    assert suggest(goal=goal).suggestions[0].word in {*(known := book.read()[lexicon.id]).totals, *known.sure}


def test_a_longer_list_than_the_books_starts_from_it():
    start = Position.start(Lexicon.load())
    *_, (ranking, _) = prove_means(start, book.TOP + 1, polite=True, work=0)
    assert [each.word for each in ranking.suggestions] == list(book.look_up(start).totals)
    assert (ranking.proved, ranking.guesses_left > 0) == (True, True)


@pytest.mark.parametrize("words", [["planet"], ["cats", "bats"]])
def test_one_or_two_words_are_guessed_in_turn(words):
    assert [each.guesses for each in proved(Position.start(Lexicon(words)), 5).totals] == [2 * len(words) - 1] * len(
        words
    )


def test_a_crude_candidate_takes_no_place_in_the_list():
    lexicon = Lexicon.load()
    *_, (advice, _) = advise_by_proof(
        lexicon, read_clues("belch=02222"), 1, hard=False, polite=True, work=PLENTY, all_words=True
    )
    assert ([each.word for each in advice.suggestions], advice.ranking.proved) == (["welch"], True)
