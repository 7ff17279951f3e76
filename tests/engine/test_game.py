import random

import pytest

from engine import Game, Lexicon, Opponent, Outcome, Refusal, Rules, Turn
from engine.rules import LENGTHS, MAX_SEED, TURN_CAP
from tests.engine import plain

CORRIDOR = Lexicon(["batch", "catch", "hatch", "latch", "match"], ["climb", "quick", "vivid"])


def refused(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value.code, str(caught.value)


@pytest.mark.parametrize(
    ("answers", "kept"),
    [
        (["abcdx", "abcdy", "xxxxx"], "22220"),  # the largest, however generous
        (["axxxx", "baxxx"], "11000"),  # then the fewest greens
        (["baxxx", "xaxxx"], "10000"),  # then the fewest yellows
        (["xaxxx", "exxxx"], "00001"),  # then the lowest marks
    ],
)
def test_the_classic_opponent_breaks_ties_in_order(answers, kept):
    assert Game(lexicon=Lexicon(answers, ["abcde"])).guess("abcde").marks == kept


@pytest.mark.parametrize("length", LENGTHS)
def test_classic_games_follow_the_plain_rules(length):
    for seed in range(8):
        lexicon = plain.random_lexicon(seed, length)
        game, words = Game(lexicon=lexicon), lexicon.answers
        for guess in random.Random(seed).sample(lexicon.guesses, 10):
            marks, words = plain.buckets(guess, words)[0]
            assert game.guess(guess) == Turn(guess, marks, len(words))
            assert game.candidates == list(words)
            assert (game.outcome is Outcome.WON) == (words == (guess,))
            if game.outcome:
                break


@pytest.mark.parametrize(
    "typed",
    [
        " Crane ",
        "||crane||",
        "ＣＲＡＮＥ",
        "crâne",
        "cra\u0302ne",
        "`crane`",
        "“CRANE”",
        "cr\u200bane",
        "crane\u00a0",
        "crane\r",
    ],
)
def test_a_word_is_the_same_however_it_is_typed(typed):
    assert Game().guess(typed) == Game().guess("crane")


@pytest.mark.parametrize("typed", ["JALAPEÑO", "JALAPEN\u0303O"])
def test_a_tilde_may_be_one_code_point_or_two(typed):
    assert Game(lexicon=Lexicon(["jalapeno"])).guess(typed).guess == "jalapeno"


@pytest.mark.parametrize(
    ("typed", "code", "message"),
    [
        ("", "wrong_length", "That has 0 characters, and this game needs 5 letters."),
        ("cat", "wrong_length", "CAT has 3 letters, and this game needs 5."),
        ("mooist", "wrong_length", "MOOIST has 6 letters, and this game needs 5. Did you mean MOIST?"),
        ("quck", "wrong_length", "QUCK has 4 letters, and this game needs 5. Did you mean QUACK or QUICK?"),
        ("@everyone", "wrong_length", "That has 9 characters, and this game needs 5 letters."),
        ("a" * 6000, "wrong_length", "That has 6,000 characters, and this game needs 5 letters."),
        ("cr4ne", "not_letters", "Use only the letters A to Z."),
        ("слово", "not_letters", "Use only the letters A to Z."),
        ("zzzzz", "unknown_word", "ZZZZZ is not in the word list."),
        ("mosit", "unknown_word", "MOSIT is not in the word list. Did you mean MOIST?"),
        ("jeeze", "unknown_word", "JEEZE is not in the word list."),
        ("Crane", "repeated", "CRANE has been played already, as guess 1."),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_word_is_refused_and_costs_no_turn(typed, code, message):
    game = Game()
    game.guess("crane")
    assert refused(game.guess, typed) == (code, message)
    assert len(game.turns) == 1


def test_the_spellings_offered_do_not_depend_on_the_candidates():
    fresh, narrowed = Game(lexicon=CORRIDOR), Game(lexicon=CORRIDOR)
    narrowed.guess("climb")
    assert refused(fresh.guess, "zatch") == refused(narrowed.guess, "zatch")


def test_the_keyboard_shows_the_best_mark_a_letter_has_had():
    game = Game(lexicon=Lexicon(["abide"], ["speed", "dodge"]))
    game.guess("speed")
    assert game.keyboard == {"s": "0", "p": "0", "e": "1", "d": "1"}
    game.guess("dodge")
    assert (game.keyboard["e"], game.keyboard["d"]) == ("2", "1")


def test_a_corridor_is_three_or_more_words_that_differ_in_one_place():
    game = Game(lexicon=CORRIDOR)
    assert game.position().corridor() == "_atch"
    game.guess("batch")
    game.guess("catch")
    assert game.position().corridor() == "_atch"
    game.guess("latch")
    assert game.position().corridor() is None
    assert Game().position().corridor() is None


def test_giving_up_names_a_word_only_when_one_is_left():
    early, late = Game(lexicon=CORRIDOR), Game(lexicon=CORRIDOR)
    late.guess("climb")
    late.guess("catch")
    for game in (early, late):
        assert game.word is None
        game.give_up()
    assert (early.outcome, early.word, late.word) == (Outcome.GAVE_UP, None, "hatch")
    assert refused(early.guess, "batch")[0] == refused(early.undo)[0] == refused(early.give_up)[0] == "game_over"


def test_a_resumed_game_trusts_its_marks_and_does_not_ask_the_opponent_again():
    game = Game(lexicon=CORRIDOR, turns=[Turn("climb", "10001", 1)])
    assert game.candidates == ["batch"]


def test_the_cap_stops_guesses_but_not_giving_up():
    game = Game()
    for word in (word for word in game.lexicon.guesses if not game.lexicon.is_answer(word)):
        if len(game.turns) == TURN_CAP:
            break
        game.guess(word)
    assert refused(game.guess, "crane")[0] == refused(game.random_word)[0] == "turn_cap"
    game.give_up()
    assert game.outcome is Outcome.GAVE_UP


@pytest.mark.parametrize("opponent", [Opponent.CLASSIC, Opponent.PERFECT])
@pytest.mark.parametrize("hard", [False, True])
def test_a_guess_and_an_undo_restore_the_position(opponent, hard):
    def state(game):
        return game.turns, game.candidates, game.keyboard, game.position().legal.tolist(), game.outcome

    for seed in range(16):
        chance, lexicon = random.Random(seed), plain.random_lexicon(seed, LENGTHS[seed % 8])
        game = Game(Rules(length=lexicon.length, opponent=opponent, hard=hard), lexicon)
        while len(game.candidates) > 1:
            before = state(game)
            turn = game.guess(game.random_word(chance))
            assert len(game.candidates) == turn.remaining
            assert game.undo() == turn
            assert state(game) == before
            game.guess(game.random_word(chance))


def test_there_is_nothing_to_undo_at_the_start():
    assert refused(Game().undo) == ("not_allowed", "There is no guess to take back.")


def test_a_challenge_is_lost_when_its_target_stops_fitting_and_undo_reopens_it():
    game = Game(Rules(target="BATCH"), CORRIDOR)
    game.guess("vivid")
    assert game.outcome is None
    game.guess("climb")
    assert (game.outcome, game.miss().marks, len(game.miss())) == (Outcome.LOST, "10001", 1)
    game.undo()
    assert game.outcome is None
    assert refused(game.random_word)[0] == "not_allowed"


def test_guessing_the_target_too_early_loses():
    game = Game(Rules(target="batch"), CORRIDOR)
    game.guess("batch")
    assert game.outcome is Outcome.LOST


def test_the_fixed_opponent_keeps_its_word_and_allows_six_guesses():
    game = Game(Rules(opponent=Opponent.FIXED, seed=7))
    for word in ("zoeae", "qajaq", "xylyl", "feeze", "vivid"):
        game.guess(word)
        assert (game.outcome, game.word) == (None, None)
    assert refused(game.undo)[0] == "not_allowed"
    game.guess("mamma")
    assert game.outcome is Outcome.LOST
    assert [turn.marks for turn in game.turns] == [plain.marks(turn.guess, game.word) for turn in game.turns]


def test_a_seed_always_gives_the_same_word():
    def word(seed):
        game = Game(Rules(opponent=Opponent.FIXED, seed=seed), CORRIDOR)
        game.give_up()
        return game.word

    assert [word(seed) for seed in (0, 1, 2, 3, MAX_SEED)] == ["hatch", "latch", "latch", "match", "catch"]


@pytest.mark.parametrize(
    "options",
    [
        {"length": 3},
        {"length": 12},
        {"opponent": "kind"},
        {"opponent": "fixed"},
        {"opponent": "fixed", "seed": -1},
        {"opponent": "fixed", "seed": MAX_SEED + 1},
        {"seed": 1},
        {"opponent": "perfect", "target": "crane"},
        {"target": "cranes"},
        {"target": "qajaq"},
    ],
    ids=str,
)
def test_bad_options_start_nothing(options):
    assert refused(lambda: Game(Rules(**options)))[0] == "bad_options"
