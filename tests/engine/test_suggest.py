import itertools
import subprocess
import sys

import pytest

from engine import Lexicon, Refusal, suggest
from engine.rules import Goal

CORRIDOR = Lexicon(["batch", "hatch", "latch", "match"], ["lambs", "aahed"])


@pytest.mark.parametrize("goal", [goal.value for goal in Goal])
def test_every_goal_finds_the_way_out_of_a_corridor_unless_hard_mode_forbids_it(goal):
    free, hard = (suggest("⬛🟩🟩🟩🟩 WATCH", lexicon=CORRIDOR, goal=goal, hard=hard, top=1) for hard in (False, True))
    assert (free.candidates, [s.word for s in free.suggestions]) == (list(CORRIDOR.answers), ["lambs"])
    assert hard.suggestions[0].word in CORRIDOR.answers


@pytest.mark.parametrize("goal", list(Goal))
def test_with_two_words_left_only_they_are_suggested(goal):
    advice = suggest("watch=02222", lexicon=Lexicon(["batch", "hatch"], ["aahed", "climb"]), goal=goal)
    assert [s.word for s in advice.suggestions] == ["batch", "hatch"]


@pytest.mark.parametrize("goal", list(Goal))
def test_a_last_word_that_is_rare_is_the_one_suggested(goal):
    advice = suggest("crane=01001 moist=02000 gulfy=20010 oxbow=10000", goal=goal)
    assert advice.candidates == [s.word for s in advice.suggestions] == ["gofer"]


def test_the_clues_choose_the_length():
    assert {len(word) for word in suggest("planet=010120").candidates} == {6}


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ({"goal": "best"}, "bad_options", "minimax, entropy, exact, mean and likely"),
        ({"top": 0}, "bad_options", "at least one"),
        ({"clues": "tale=0000", "lexicon": CORRIDOR}, "bad_clues", "does not have 5 letters"),
        ({"clues": "crane=20000 cloud=00000"}, "bad_clues", "contradict"),
    ],
)
def test_a_bad_question_is_refused(arguments, code, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        suggest(**arguments)
    assert refused.value.code == code


def test_importing_the_engine_does_not_load_the_compiler():
    subprocess.run([sys.executable, "-c", "import sys, engine; sys.exit('numba' in sys.modules)"], check=True)


@pytest.mark.parametrize("goal", ["minimax", "entropy", "exact", "mean"])
def test_a_familiar_word_wins_a_tie_before_the_alphabet_does(goal):
    lexicon = Lexicon.load()
    for clues in ("crane=00000 moist=02000", "catch=02222", "slate=00202"):
        found = suggest(clues, goal=goal, top=8).suggestions
        measure = "entropy_bits" if goal == "entropy" else "total_guesses" if goal == "mean" else "worst_case"
        for first, second in itertools.pairwise(found):
            if (getattr(first, measure), first.possible_answer) == (getattr(second, measure), second.possible_answer):
                assert lexicon.is_familiar(first.word) >= lexicon.is_familiar(second.word), (clues, found)


def test_a_rare_word_that_is_hardly_better_is_not_recommended():
    found = suggest("crane=00000 moist=02000", goal="likely").suggestions
    assert not {each.word for each in found} & {"dowly", "goold", "goldy"}
