"""The game and the solver, in alphabets other than A to Z."""

import pickle
import random
import unicodedata

import pytest

from engine import Game, Lexicon, Opponent, Refusal, Rules, suggest
from engine.alphabet import Alphabet
from engine.clues.reading import read_clues
from engine.languages import codes, language_of
from engine.lists.sifting import sift
from engine.solver.hints import hint
from tests.engine import plain

TURKISH = Alphabet(("ertyuıopğü", "asdfghjklşi", "zcvbnmöç"))
WIDEST = Alphabet.of_rows(["абвгдежзийклмнопрстуфхцчшщъыьэюя", "αβγδεζηθικλμνξοπρστυφχψω", "abcdefgh"])


def lexicon_in(alphabet, answers, guesses=()):
    return Lexicon.of({word: word for word in answers}, guesses, alphabet, "en")


@pytest.mark.parametrize(
    ("language", "typed", "word"),
    [
        ("es", " ||SOÑAR|| ", "soñar"),
        ("es", unicodedata.normalize("NFD", "soñar"), "soñar"),
        ("es", "son\u200b\u0303ar", "soñar"),
        ("es", "ＳＯＮＡＲ", "sonar"),
        ("es", "Árbol", "arbol"),
        ("es", "pingüino", "pinguino"),
        ("fr", "CŒUR", "coeur"),
        ("fr", "« garçon »", "garcon"),
        ("de", "Größe", "grösse"),
        ("de", "GRÖẞE", "grösse"),
        ("de", "scho\u0308n", "schön"),
        ("de", "Café", "cafe"),
        ("pt", "AVIÃO", "aviao"),
    ],
)
def test_a_language_keeps_its_own_letters_apart_and_folds_the_rest(language, typed, word):
    assert Game(lexicon=Lexicon.load(len(word), language=language)).check(typed) == word


def test_german_may_be_typed_without_its_keys():
    assert [Game(lexicon=Lexicon.load(language="de")).check(typed) for typed in ("schoen", "AERGER")] == [
        "schön",
        "ärger",
    ]
    assert read_clues("Wördl 512 1/6\n\n🟩🟩🟩🟩🟩\nkarte", language_of("de").alphabet)[0].guess == "karte"


def test_turkish_has_two_letters_i_each_with_its_own_capital():
    game = Game(lexicon=lexicon_in(TURKISH, ["sınır", "sinir", "kitap"]))
    assert [game.check(typed) for typed in ("SINIR", "SİNİR", "SI\u0307NI\u0307R")] == ["sınır", "sinir", "sinir"]
    game.guess("sinir")
    with pytest.raises(Refusal, match="SİNİR has been played"):
        game.guess("sinir")
    assert [str(clue) for clue in read_clues("SİNİR 🟩⬜🟩⬜🟩\n🟩🟩🟩🟩🟩 SINIR", TURKISH)] == [
        "SİNİR=20202",
        "SINIR=22222",
    ]


def test_refusals_speak_of_the_games_own_letters():
    game = Game(
        Rules(hard=True, opponent=Opponent.FIXED, seed=0),
        lexicon_in(language_of("es").alphabet, ["soñar"], ["sonar", "señal"]),
    )
    for typed, why in [("soñra", "Did you mean SOÑAR"), ("слово", "L M N Ñ O"), ("año", "AÑO has 3 letters")]:
        with pytest.raises(Refusal, match=why) as caught:
            game.guess(typed)
        assert why in str(pickle.loads(pickle.dumps(caught.value)))
    game.guess("señal")
    with pytest.raises(Refusal, match="3rd letter must be Ñ"):
        game.guess("sonar")


def test_a_target_is_read_in_the_alphabet_of_its_game():
    rules = Rules(target="Soñar")
    assert Game(rules, lexicon_in(language_of("es").alphabet, ["soñar", "sonar"])).rules.target == "soñar"


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("length", [4, 5, 6])
def test_with_64_letters_the_opponents_agree_with_brute_force(length, hard):
    assert len(WIDEST.letters) == 64
    for seed in range(4):
        chance, latin = random.Random(seed), plain.random_lexicon(seed, length, answers=12, others=8)
        edges = [WIDEST.letters[place] for place in (63, 31, 26, 27, 32)]
        others = chance.sample(sorted(set(WIDEST.letters) - set(edges)), 21)
        table = str.maketrans("abcdefghijklmnopqrstuvwxyz", "".join(edges + others))
        lexicon = lexicon_in(WIDEST, *([w.translate(table) for w in ws] for ws in (latin.answers, latin.guesses)))
        guess = chance.choice(lexicon.guesses)
        expected = {
            Opponent.CLASSIC: plain.buckets(guess, lexicon.answers)[0],
            Opponent.PERFECT: plain.perfect_reply(guess, lexicon.answers, lexicon.guesses, hard),
        }
        for opponent, (marks, words) in expected.items():
            game = Game(Rules(length=length, opponent=opponent, hard=hard), lexicon)
            assert (game.guess(WIDEST.upper(guess)).marks, tuple(game.candidates)) == (marks, words)
        ranking = suggest(lexicon=lexicon, goal="exact", hard=hard).ranking
        assert ranking.guesses_needed == plain.needed(lexicon.answers, lexicon.guesses, hard)


def test_a_hint_and_the_clues_use_the_alphabet():
    lexicon = lexicon_in(language_of("de").alphabet, ["schön", "schon", "apfel"])
    assert suggest("SCHON 🟩🟩🟩⬜🟩", lexicon=lexicon).candidates == ["schön"]
    assert suggest("s2c2h2ö0n2", lexicon=lexicon).candidates == ["schon"]
    game = Game(Rules(opponent=Opponent.FIXED, seed=0), lexicon_in(lexicon.alphabet, ["schön"], ["schon"]))
    game.guess("schon")
    assert hint(game).letters == "ö"


@pytest.mark.parametrize("code", codes())
def test_the_shipped_guesses_are_folded_already(code):
    language = language_of(code)
    for length in language.lengths:
        words = language.words(f"guesses-{length}.txt")
        assert set(map(len, words)) == {length}
        assert set("".join(words)) <= set(language.alphabet.letters)
        answers = sift(language.words(f"answers-{length}.txt"), language.alphabet, [length])
        assert (answers.left_out, answers.merged) == ({}, {})


def test_a_word_never_has_the_definition_of_its_english_look_alike():
    assert Lexicon.load(5).definition("table")
    assert Lexicon(["table", "crane"]).definition("table")
    assert Lexicon.load(5, language="fr").is_answer("table")
    assert Lexicon.load(5, language="fr").definition("table") != Lexicon.load(5).definition("table")
    assert not Lexicon(["table", "pomme", "arbre"]).definition("table")
    assert not Lexicon.load(5).themed({"harry": "harry", "table": "table"}, 1).definition("table")


def test_a_language_may_be_named_as_a_locale_is():
    assert Lexicon.load(5, language="PT_br") is Lexicon.load(5, language="pt")
    with pytest.raises(Refusal, match="The languages are en, de, es, fr, it, nl, pl and pt"):
        Lexicon.load(5, language="../es")


def test_a_word_typed_without_several_of_its_accents_is_offered_first():
    assert Lexicon.load(language="pl").near_misses("zolty")[0] == "żółty"
