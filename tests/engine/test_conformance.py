"""Known answers on the original game's lists."""

import json
from contextlib import nullcontext

import pytest

from engine import Game, Lexicon, Opponent, Outcome, Refusal, Rules, suggest
from engine.clues.reading import read_clues
from engine.languages import language_of
from engine.lists import reading
from engine.position import Position
from engine.rules import Goal
from engine.solver.budget import SECOND, Budget
from engine.solver.par import par
from engine.solver.ranking import rank
from engine.solver.search import Search


def replayed(record, lexicon, opponent=Opponent.CLASSIC):
    game = Game(Rules(opponent=opponent), lexicon)
    turns = [game.guess(guess) for guess in record["guesses"]]
    assert [turn.marks for turn in turns] == record["marks"]
    assert [turn.remaining for turn in turns] == record["remaining"]
    return game


def test_every_classic_game(classic, vectors, monkeypatch):
    monkeypatch.setattr(Lexicon, "is_slur", lambda *_: False)  # the original accepts SKIMO, and a vector plays it
    assert len([replayed(record, classic) for record in vectors("classic-games")]) == 151


def test_every_win_in_four(classic, vectors):
    assert [replayed(record, classic).outcome for record in vectors("four-guess-wins")] == [Outcome.WON] * 156


def test_every_perfect_game(classic, vectors):
    records = vectors("perfect-games")
    assert len(records) == 40
    for record in records:
        game = replayed(record, classic, Opponent.PERFECT)
        last, larger = game.turns[-1], record["classic_last"]["remaining"]
        assert all(turn.proved for turn in game.turns)
        assert last.passed_over == (larger if larger > last.remaining else None)
        assert rank(game.position(), Goal.EXACT, 1, work=20 * SECOND).guesses_needed == record["guesses_still_needed"]


def test_the_worked_example(classic):
    game = Game(lexicon=classic)
    for guess, buckets, marks, left in [
        ("terns", 110, "00000", 256),
        ("aphid", 44, "10000", 38),
        ("quack", 14, "00100", 12),
    ]:
        assert len(game.position().buckets(guess)) == buckets
        turn = game.guess(guess)
        assert (turn.marks, turn.remaining) == (marks, left)


def test_the_best_openers(classic):
    minimax = rank(Position.start(classic), Goal.MINIMAX, 2).suggestions
    assert [(s.word, s.worst_case) for s in minimax] == [("arise", 168), ("raise", 168)]
    soare, roate, raise_ = rank(Position.start(classic), Goal.ENTROPY, 3).suggestions
    assert (soare.word, roate.word, raise_.word) == ("soare", "roate", "raise")
    assert (round(soare.entropy_bits, 3), round(raise_.entropy_bits, 3)) == (5.886, 5.878)


def test_par_from_the_start_is_proved_to_be_four(classic):
    found, game = par(Position.start(classic), 120 * SECOND), Game(lexicon=classic)
    assert (len(found.line), found.proved) == (4, True)
    assert [game.guess(guess) for guess in found.line][-1].marks == "22222"


@pytest.mark.parametrize("opener", ["crane", "terns", "adieu", "hello"])
def test_three_more_guesses_cannot_finish_and_four_can(classic, opener):
    game, search = Game(lexicon=classic), Search(Budget(20 * SECOND))
    game.guess(opener)
    assert search.within(game.position(), 3) is None
    assert search.within(game.position(), 4)


@pytest.mark.parametrize("opener", ["mummy", "fuzzy", "qajaq"])
def test_the_reply_to_a_poor_opener_is_proved(classic, opener):
    assert Game(Rules(opponent=Opponent.PERFECT), classic).guess(opener).proved


def test_every_paste_is_read_or_refused(conformance):
    if not (file := conformance / "inputs" / "clues.json").exists():
        pytest.skip("The conformance folder has no pasted clues")
    for case in json.loads(file.read_text("utf-8")):
        if "refusal" in case:
            with pytest.raises(Refusal, match=r"missing|pattern|ambiguous"):
                read_clues(case["text"])
        else:
            assert [str(clue).lower() for clue in read_clues(case["text"])] == case["clues"]


def test_the_exact_mean_agrees_with_the_vectors(classic, vectors):
    for case in [*vectors("means"), {"clue": "crane=00000", "candidates": 263, "total_guesses": 735}]:
        advice = suggest(case["clue"], lexicon=classic, goal="mean")
        found = len(advice.candidates), advice.ranking.total_guesses, advice.ranking.proved
        assert found == (case["candidates"], case["total_guesses"], True)


@pytest.mark.parametrize(
    ("name", "words"),
    {
        "es-pairs.txt": "perro queso leche silla playa",
        "es-anki-deck.txt": "pared fresa nieve techo",
        "es-anki-html.txt": "playa nieve campo",
        "nl-articles.txt": "tafel water lopen groen spelen",
        "en-numbered.txt": "brave quiet proud",
        "en-notes.txt": "brave climb river",
        "en-header-only.csv": "",
        "en-trailing-comma.json": "brave climb",
        "pl-windows.txt": "dzień tęcza mięso słońce",
        "fr-mac.txt": None,
        "ru-windows.txt": None,
    }.items(),
)
def test_each_sample_list_gives_its_words_or_is_refused_for_its_encoding(conformance, name, words):
    if not (file := conformance / "inputs" / "lists" / name).exists():
        pytest.skip("there is no such sample")
    with pytest.raises(Refusal, match="UTF-8") if words is None else nullcontext():
        listing = reading.read(file.read_bytes(), name, language_of(name[:2].replace("ru", "en")))
        assert " ".join(listing.entries) == words
