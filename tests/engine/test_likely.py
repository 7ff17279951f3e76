"""Likely answers: the weights, the scores against plain Python, and the guard on the worst case."""

import random
from math import log2

import numpy as np
import pytest

from engine import Lexicon
from engine.position import Position
from engine.rules import LENGTHS
from engine.solver import likely
from engine.solver.budget import SECOND
from engine.solver.likely import ANSWER, weights
from tests.engine import plain

both_modes = pytest.mark.parametrize("hard", [False, True])


def ranked(position, lexicon, top=5, made=0, work=SECOND, polite=True):
    return likely.rank_likely(position, lexicon, top, guesses_made=made, polite=polite, work=work)


def suggested(*arguments, **options):
    return [suggestion.word for suggestion in ranked(*arguments, **options).suggestions]


def among(lexicon, words):
    return Position(lexicon.widened, np.array(sorted(map(lexicon.guesses.index, words))))


def weight_of(lexicon):
    return dict(zip(lexicon.guesses, weights(lexicon).tolist(), strict=True))


def entropy(shares):
    return -sum(share / sum(shares) * log2(share / sum(shares)) for share in shares)


def test_answers_weigh_most_then_common_words_and_inflections_little():
    weight = weight_of(Lexicon.load(5))
    assert ANSWER == weight["crane"] > weight["poser"] > weight["gofer"] > weight["baked"] > weight["cakes"]
    assert weight["cakes"] > weight["aalii"] > weight["aahed"] > 0


def test_a_hosts_own_words_are_weighed_and_unknown_ones_get_a_floor():
    weight = weight_of(Lexicon(["zzyzxs"], ["planet", "qqqqqq"]))
    assert ANSWER == weight["zzyzxs"] > weight["planet"] > weight["qqqqqq"] > 0


@both_modes
@pytest.mark.parametrize("length", LENGTHS)
def test_the_scores_and_their_order_agree_with_plain_python(monkeypatch, length, hard):
    lexicon, chance = plain.random_lexicon(1, length, answers=40), random.Random(length)
    weight = {word: chance.choice([1, 80, 1200, ANSWER]) for word in lexicon.guesses}
    monkeypatch.setattr(likely, "weights", lambda _: np.array(list(weight.values())))
    start, first = Position.start(lexicon.widened, hard=hard), chance.choice(lexicon.guesses)
    for position in (start, start.within(first, start.classic_bucket(first))):
        words, costs = position.words, []
        total = sum(weight[word] for word in words)
        result = ranked(position, lexicon, top=100, work=0)
        assert list(result.likeliest) == sorted(words, key=lambda word: -weight[word])
        legal = [lexicon.guesses[guess] for guess in position.legal]
        offered = {
            w for w in legal if (lexicon.is_familiar(w) or w in words) and plain.worst_case(w, words) < len(words)
        }
        assert {suggestion.word for suggestion in result.suggestions} == offered
        for suggestion in result.suggestions:
            guess = suggestion.word
            split = {kept: [weight[word] for word in kept] for _, kept in plain.buckets(guess, words)}
            missed = [shares for kept, shares in split.items() if kept != (guess,)]
            assert suggestion.worst_case == plain.worst_case(guess, words)
            assert suggestion.possible_answer == (guess in words)
            assert suggestion.chance == pytest.approx((guess in words) * weight[guess] / total)
            assert suggestion.entropy_bits == pytest.approx(entropy([sum(s) for s in split.values()]), abs=1e-8)
            to_come = sum(sum(s) * (2 + entropy(s) / 8) - max(s) for s in missed) / total
            assert suggestion.expected_guesses == pytest.approx(1 + to_come, abs=1e-5)
            each = 2 + (not lexicon.is_familiar(guess)) / 5
            costs.append(sum(sum(s) * (each + entropy(s) / 8) - max(s) for s in missed) / total)
        assert costs == pytest.approx(sorted(costs), abs=1e-5 + 1 / total)


@both_modes
@pytest.mark.parametrize("seed", range(8))
def test_the_first_suggestion_is_sure_to_finish_whenever_any_guess_is(seed, hard):
    lexicon = plain.random_lexicon(seed, 4 + seed % 3, answers=16, others=6)
    words, start = lexicon.guesses, Position.start(lexicon.widened, hard=hard)
    turns = min(6, plain.needed(words, words, hard))
    [first] = suggested(start, lexicon, top=1, made=6 - turns)
    assert plain.holds(first, words, words, hard, turns) == plain.within(words, words, hard, turns)
    assert suggested(start, lexicon, made=6 - turns)[0] == first


def test_the_guard_gives_up_a_likely_hit_only_when_turns_are_short():
    lexicon = Lexicon.load(5)
    position = among(lexicon, ["poker", "roker", "toker", "yoker"])
    assert suggested(position, lexicon, made=1)[0] == "poker"
    assert ranked(position, lexicon, made=4).suggestions[0].worst_case == 1
    assert suggested(position, lexicon, made=5)[0] == "poker"
    assert suggested(position, lexicon, made=9)[0] == "poker"


@pytest.mark.parametrize("words", [["poser", "gofer"], ["aalii"]])
def test_with_two_words_left_or_one_nothing_else_is_listed(words):
    lexicon = Lexicon.load(5)
    assert suggested(among(lexicon, words), lexicon) == words


def test_a_crude_word_that_cannot_be_the_answer_is_not_offered_even_to_be_sure():
    words = ["faaa", "uaaa", "caaa", "kaaa"]
    lexicon = Lexicon(words, ["fuck"])
    assert suggested(among(lexicon, words), lexicon, made=4, polite=False)[0] == "fuck"
    assert "fuck" not in suggested(among(lexicon, words), lexicon, made=4)


@pytest.mark.parametrize("secret", ["gofer", "roger", "poser"])
def test_words_that_are_not_our_answers_are_found_within_six(secret):
    lexicon = Lexicon.load(5)
    position = Position.start(lexicon.widened)
    for made in range(6):
        [guess] = suggested(position, lexicon, top=1, made=made)
        position = position.after(guess, plain.marks(guess, secret))
    assert guess == secret
