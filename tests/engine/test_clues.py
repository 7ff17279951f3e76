import itertools
import random

import pytest

from engine import Lexicon, Refusal
from engine.clues.fitting import narrow, why_nothing_fits
from engine.clues.reading import Clue, read_clues, read_result
from tests.engine import plain


@pytest.mark.parametrize(
    "text",
    [
        "r1o0a2t0e0",
        "roate=10200",
        "ROATE:YBGBB",
        "roate 🟨⬜🟩⬜⬜",
        "roate 🟨⬛🟩⬛⬛",
        "roate 🟦⬛\ufe0f🟧⬛\ufe0f⬛\ufe0f",
        "roate 🟨 ⬜ 🟩 ⬜ ⬜",
        "roate :yellow_square::white_large_square::green_square::black_large_square::black_large_square:",
        " “Roate = 10200”, ",
        "[10:32] Sarah: 🟨⬛🟩⬛⬛ roate",
        "🟨R ⬛O 🟩A ⬛T ⬛E",
        "roate 🟨❌✅❌❌",
        "🟨⬛🟩⬛⬛ ROATE 2315",
        "[spoiler]roate[/spoiler] 🟨⬛🟩⬛⬛",
        "🇷 🇴 🇦 🇹 🇪 🟨⬛🟩⬛⬛",
    ],
)
def test_every_form_of_a_clue_reads_alike(text):
    assert read_clues(text) == [Clue("roate", "10200")]


def test_forms_can_be_mixed():
    clues = read_clues("r1o0a1t0e0, slick:bbybb\nbuggy 🟩⬜⬜⬜⬜ gabby bbggg")
    assert " ".join(map(str, clues)) == "ROATE=10100 SLICK=00100 BUGGY=20000 GABBY=00222"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("roate", "Clue 1 cannot be read"),
        ("roate=10100 slick", "Clue 2 cannot be read"),
        ("roate=10300", "Clue 1 cannot be read"),
        ("roate=1010", "has 5 letters but 4 marks"),
        ("cat=000", "has 3 letters"),
        ("roate=10100 planet=000000", "not the same length"),
        ("roate=10100 " * 31, "the limit is 30"),
        ("a" * 6001, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_clue_that_cannot_be_read_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_clues(text)


def test_marks_alone_belong_to_the_word_that_was_suggested():
    assert read_result("y b y b b", "roate") == [Clue("roate", "10100")]
    assert read_result("crane 00000", "roate") == [Clue("crane", "00000")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("moist=00000 crane=20000 cloud=00000", "CRANE=20000 and CLOUD=00000 contradict each other."),
        ("crane=20000 moist=20000", "CRANE=20000 and MOIST=20000 contradict each other."),
        ("speed=00010", "No word can give SPEED=00010: check its marks."),
        ("zzzzq=22222", "No word in the list fits ZZZZQ=22222."),
    ],
)
def test_the_clues_at_fault_are_named(text, reason):
    assert str(why_nothing_fits(Lexicon.load(5), read_clues(text))) == reason


def test_true_clues_are_never_called_a_contradiction():
    chance, strings = random.Random(1), ["".join(letters) for letters in itertools.product("abcd", repeat=5)]
    for _ in range(300):
        word = chance.choice(strings)
        clues = [Clue(guess, plain.marks(guess, word)) for guess in chance.sample(strings, 3)]
        assert narrow(Lexicon([word]), clues).words == [word]
        assert str(why_nothing_fits(Lexicon(["zzzzz"]), clues)).startswith("No word in the list")
