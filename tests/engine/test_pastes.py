"""Clues as people paste them."""

import random

import pytest

from engine import Lexicon, Refusal
from engine.clues.fitting import any_word_fits
from engine.clues.reading import Clue, read_clues, read_result
from engine.languages import language_of

A, B = "🟨⬛🟩⬛⬛", "⬛⬛🟨⬛🟩"
BOTH = [Clue("roate", "10200"), Clue("slick", "00102")]
KEYBOARD = "Placed `_ _ A _ K`\nPresent I R\nOut C E L O S T\nUntried B D F G"


def lettered(clue, form):
    return "".join(form.format(letter + mark) for letter, mark in zip(clue.guess, clue.marks, strict=True))


@pytest.mark.parametrize("flat", [False, True], ids=["lines", "one line"])
@pytest.mark.parametrize(
    "text",
    [
        f"{A} roate\n{B} slick",
        f"roate\n{A}\nslick\n{B}",
        f"{A}\nROATE\n{B}\nSLICK",
        f"roate, slick\n\n{A}\n{B}",
        f"{A}\n{B}\n\nMy words: ||ROATE|| and ||SLICK||",
        f"Wordle 1,201 X/6*\r\n\r\n{A} ||roate||\r\n{B} ||slick||\r\n#Wordle1201 https://example.com/a/10200",
        f"Wordle 1200 2/6\nroate {A}\nslick {B}",
        f"Wordle 1\u00a0200 🎉 2/6\nroate\u00a0{A}\nslick\t{B}",
        f"Lingo #12 2/6\nroate {A}\nslick {B}",
        f"Absurdle 4/∞\ndaily 2027-01-31 · par 4 · hard mode\n{A}\n{B}\nroate slick",
        f"1. **roate** → {A}\n2) _slick_ -> {B}",
        f"Guess 1: roate - {A} (120 words left)\nGuess 2: slick - {B} (1 word left)",
        f"```text\n> “roate” {A}\n> 'slick' {B}\n```",
        f"R O A T E\n{' '.join(A)}\nS L I C K\n{' '.join(B)}",
        "roate 💛🖤💚🤍🖤\nslick ⚪\ufe0f⚫🟡⚪🟢",
        "roate :large_yellow_circle::black_heart::green_heart::white_circle::black_medium_square:\nslick=00102",
        "roate yellow grey green grey grey\nslick gray, gray, yellow, gray, green",
        "roate YXGXX\nslick ..y.g",
        "y-g-- roate\n__y_g slick",
        "roate: y w g w w\nslick-bbybg",
        "ROATE=r.A..\nslick __i_K",
        "roate [1, 0, 2, 0, 0]\ns0l0i1c0k2",
        f"Wordle 1,234 2/6\n{A}\n{B}\nWordleBot\nSkill 90/99\nLuck 40/99\nI tried roate, slick",
        "roate 🟨❌🟩❌❌\nslick=00102 12/25/2026",
        f"roate\nslick\n{A}\n{B}\nthanks",
        f"roate and slick\n{A}\n{B}\nthanks",
        f"I got roate {A} and then slick {B}.",
        f"Archive February 9, 2024\nWordle 965 4/6\n{A} roate\n{B} slick",
        f"Archive March 9, 2022\nWordle 263 4/6\n{A} roate\n{B} slick",
        f"9 April 2021\nroate {A}\nslick {B}",
        f"joguei term.ooo #907 3/6 🔥 4\n\n{A} roate\n{B} slick",
        f"Le Mot (@WordleFR) #812 2/6\n{A} roate\n{B} slick\nc'est difficile, 2022 fut pire",
        f"oh well... roate gave me {A} but then slick {B} (ugh) спасибо 2nd-best",
        f"roate — {A}\nslick—{B}",
        "roate — y-g—\nslick —y-g",
        "y-g– roate\n–y-g slick",
        "roate=r-A—, slick=—i-K",
        f"roate\ngave {A}\nslick\ngot {B} 💚",
        f"{A} `ROATE` <@10200>\n{B} `SLICK` @alice",
        f"{A} ROATE Alice\n{B} SLICK bobby_2012 💚",
        f"{A} ROATE  1,020\n{B} SLICK     12",
        f"`1` {A} `ROATE` the bot · 1,020\n`2` {B} `SLICK` you · 2",
        f"{A} `ROATE` user7 · 120 left\nslick=00102",
        f"**Absurdle** · challenge SHARK\n{A} `ROATE` Alice\n{B} `SLICK` Ünal\n2,192 → 100 → 2 words fit\n{KEYBOARD}\n"
        "> *Corner me into SHARK. If it stops fitting, you lose.*",
        f"Absurdle\n{A} ROATE you\n120 words fit\nI can still be either.\nslick ..y.g",
        "\n".join(lettered(clue, "<:{}s:1020012>") + " Alice" for clue in BOTH),
        "\n".join(lettered(clue, ":{}c:") + " Alice" for clue in BOTH),
    ],
)
def test_a_paste_reads_alike_with_its_lines_and_without(text, flat):
    assert read_clues(" ".join(text.splitlines()) if flat else text) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        f"roate {A}\n{B} slick",
        f"Alice — Today at 10:20 AM\nroate {A}\nslick {B}\nany help?",
        f"Absurdle\nType a word of 5 letters, or /hint.\n1> roate\n\n{A} ROATE\n2,192 → 100 words fit\n"
        f"Placed  _ _ A _ _\nOut     E O T\nThat ruled out nothing.\n2> slick\n\n{B} SLICK\n3> ",
    ],
)
def test_lines_settle_what_one_line_could_not(text):
    assert read_clues(text) == BOTH


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Wordle 900 2/6\n{A}\n{B}", "the words that were guessed are missing. Put each word"),
        (f"roate {A}\n{B}", "Clue 2 cannot be read. The row is there"),
        (f"roate\n{A}\n{B}", "words: 1, rows: 2"),
        (f"roate slick moist {A} {B}", "words: 3, rows: 2"),
        (f"ROATE {A} SLICK {B} MOIST", "Clue 3 cannot be read. MOIST has no marks"),
        (f"Absurdle ROATE {A} SLICK {B} MOIST", "Clue 3 cannot be read"),
        (f"1. roate\n{A} slick\n{B}", "Clue 1 cannot be read"),
        (f"{A} ROATE Alice {B} slick", "cannot be read"),
        (f"my guess roate {A}", "words: 2, rows: 1"),
        (f"{A}\nso unlucky", "the word that was guessed is missing"),
        (f"{A}\n{B}\nroate slik\nthat was tough", "SLIK, has 4 letters"),
        (f"Today was hard\nroat slick\n{A}\n{B}", "ROAT, has 4 letters"),
        (f"I did roat {A} lol\nideas", "ROAT, has 4 letters"),
        (f"{A} roates", "ROATES, has 6 letters but 5 marks"),
        (f"{A} roate\nplanet 000000", "not the same length"),
        (f"{A} roate\nslick 0010", "SLICK has no marks"),
        ("r1o0a2t0e0 s0l0i1c0k3", "Clue 2 cannot be read"),
        ("roate=10200 slick-bbyb", "cannot be read"),
        ("roate=10200 slick —y-gg", "Clue 2, SLICK, has 5 letters"),
        (f"{A} roate\n{B[1:]} slick", "SLICK, has 5 letters but 4 marks"),
        ("roate 🟨🟥🟩🟥🟥", "games differ"),
        ("s__ck", "A pattern is not a clue"),
        ("roate=10200 sl___", "A pattern is not a clue"),
        ("roate=.r..A", "neither colours nor its own letters"),
        ("roate=roate", "neither colours nor its own letters"),
        ("ghost g....", "ambiguous. .* GHOST=20000. .* GHOST=10000"),
        (" R  O  A  T  E ", "no row of marks"),
        ("Wordle 900 2/6", "no row of marks"),
        (f"{A} roate\n" * 31, "the limit is 30"),
    ],
)
def test_a_paste_that_leaves_doubt_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_clues(text)


@pytest.mark.parametrize("flat", [False, True], ids=["lines", "one line"])
@pytest.mark.parametrize(
    ("text", "typo"),
    [
        (f"crane {A}\nslik {B}\nthat was tough", "SLIK"),
        (f"crane {A}\nslicks {B}\nany ideas?", "SLICKS"),
        (f"Today was hard\ncran {A}", "CRAN"),
        (f"Today was hard\ncran\n{A}", "CRAN"),
        (f"my guess roates {A}", "ROATES"),
        (f"{A} cran\nso tough", "CRAN"),
    ],
)
def test_a_word_of_prose_never_takes_the_place_of_a_mistyped_guess(text, typo, flat):
    with pytest.raises(Refusal, match="cannot be read|but 5 marks" if flat else f"{typo}, has . letters but 5 marks"):
        read_clues(" ".join(text.splitlines()) if flat else text)


@pytest.mark.parametrize(
    ("language", "text", "clues"),
    [
        ("en", "slate —y-g", "SLATE=00102"),
        ("en", "slate ——-", "SLATE=00000"),
        ("en", "slate —y.y..", "SLATE=10100"),
        (
            "en",
            "Archive February 9, 2024\nWordle 965 4/6\n⬛⬛🟨⬛🟨 slate\n🟨🟨⬛⬛⬛ rainy",
            "SLATE=00101 RAINY=11000",
        ),
        ("pt", "joguei term.ooo #907 3/6 🔥 4  ⬛⬛⬛🟨🟩 pedra ⬛🟩⬛⬛🟩 solta", "PEDRA=00012 SOLTA=02002"),
        ("de", "kueche 00001", "KÜCHE=00001"),
        ("de", "⬛⬛⬛⬛🟨 KUECHE\nAerger y....", "KÜCHE=00001 ÄRGER=10000"),
        ("de", "geuebt 00001", "GEÜBT=00001"),
        ("de", "kueche 000001", "KUECHE=000001"),
        ("de", "zuerst\nkarte ⬛⬛⬛⬛🟨", "KARTE=00001"),
    ],
)
def test_what_a_keyboard_or_another_game_adds_makes_no_difference(language, text, clues):
    assert " ".join(map(str, read_clues(text, language_of(language).alphabet))) == clues


@pytest.mark.parametrize(("language", "word"), [("en", "kueche"), ("de", "steuer"), ("de", "quelle")])
def test_a_pair_of_letters_that_is_no_umlaut_stays_two_letters(language, word):
    with pytest.raises(Refusal, match="has 6 letters but 5 marks"):
        read_clues(f"{word} 00001", language_of(language).alphabet)


def test_marks_whose_two_meanings_agree_are_read():
    assert read_clues("gypsy=Gy... waltz=w...Z") == [Clue("gypsy", "21000"), Clue("waltz", "10002")]


@pytest.mark.parametrize("text", ["y.g..", "y-g—", "Y X G X X", "r.A..", "||💛🖤💚🖤🖤||", f"{A} ROATE"])
def test_a_result_may_be_in_any_form(text):
    assert read_result(text, "roate") == BOTH[:1]


def test_any_layout_is_read_whole_and_is_refused_if_a_word_or_a_row_is_lost():
    chance = random.Random(7)
    words = {length: Lexicon.load(length).answers for length in (4, 5, 7)}
    for _ in range(500):
        length = chance.choice(list(words))
        guesses = chance.sample(words[length], chance.randint(2, 6))
        clues = [Clue(guess, "".join(chance.choices("012", k=length))) for guess in guesses]
        signs = chance.choice(["012", "⬜🟨🟩", "⬛🟦🟧", "🖤💛💚", "xyg", "WYG"])
        wrap, case = chance.choice(["{}", "||{}||", "**{}**", "`{}`"]), chance.choice([str.lower, str.upper])
        columns = [
            [wrap.format(case(guess)) for guess in guesses],
            [clue.marks.translate(str.maketrans("012", signs)) for clue in clues],
        ]
        chance.shuffle(columns)
        end = chance.choice(["\n", "\r\n", " "])
        gap = chance.choice([" ", " → ", end])
        head = chance.choice(["", "Wordle 1,010 4/6*\n\n"])
        beside = [part for one, other in zip(*columns, strict=True) for part in (one + gap, other + end)]
        parts = chance.choice([beside, [part + end for column in columns for part in column]])
        assert read_clues(head + "".join(parts)) == clues
        lost = chance.randrange(len(parts))
        parts[lost] = parts[lost][len(parts[lost].rstrip(" →\r\n")) :]
        with pytest.raises(Refusal):
            read_clues(head + "".join(parts))


@pytest.mark.parametrize(
    "unit",
    ["a", "1", " ", "a ", "1,", ".", "a.", ":", "<@", "⬜", "⬜ ", "a1", "\n", "=", "AAAA by ", "red ", "\ufdfa"],
)
def test_the_longest_nonsense_gets_a_short_refusal(unit):
    with pytest.raises(Refusal) as refused:
        read_clues("?" + unit * (5990 // len(unit)) + "?")
    assert len(str(refused.value)) < 300


@pytest.mark.parametrize(
    ("text", "clue", "blue"),
    [
        ("Słowle 412 X/6 ⬛⬛⬛⬛🟦 burza", "BURZA=00002", "2"),
        ("slowle 7 2/6\n🟧⬛⬛⬛🟦 burza", "BURZA=10002", "2"),
        ("Wordle 412 X/6 ⬛⬛⬛⬛🟦 burza", "BURZA=00001", "1"),
        ("🟦🟦🟦🟦🟦 gdzie", "GDZIE=22222", "2"),  # no word has all those letters elsewhere
        ("⬛⬛⬛⬛🟦 burza", "BURZA=00001", "1"),
        ("literalnie.fun 212 4/6 ⬛🟨⬛⬛🟩 burza", "BURZA=01002", None),
    ],
)
def test_blue_goes_by_the_heading_or_else_by_which_reading_fits(text, clue, blue):
    lexicon = Lexicon.load(language="pl")
    [read] = read_clues(text, lexicon.alphabet, lambda clues: any_word_fits(lexicon, clues))
    assert (str(read), read.blue) == (clue, blue)


@pytest.mark.parametrize(
    "text",
    [
        f"{A} ROATE\n00102 slick",
        f"{A} ROATE\nslick 0 0 1 0 2",
        f"**Absurdle** · daily\n{A} `ROATE` Alice\n2,192 → 12 words fit\n{B} slick",
        f"{A} roate 1/6\n{B} slick 2/6",
        f"Woordle 812 4/6\n{A} roate\n{B} slick\nwoordle.nl",
        f"Parle n°812 3/6\n\n{A} roate\n{B} slick",
    ],
)
def test_no_clue_is_lost_beside_a_board_a_score_or_a_link(text):
    assert read_clues(text) == BOTH


@pytest.mark.parametrize("slip", ["slick=0010", "slick=00103", "slickk=00102", "slick"])
def test_a_mistyped_clue_under_rows_in_capitals_is_refused(slip):
    with pytest.raises(Refusal):
        read_clues(f"{A} ROATE\n{slip}")


def test_lettered_tiles_beyond_a_to_z_are_read():
    row = "<:k0s:1><:ufc1s:2><:c0s:3><:h2s:4><:e0s:5>"
    assert list(map(str, read_clues(row, language_of("de").alphabet))) == ["KÜCHE=01020"]
