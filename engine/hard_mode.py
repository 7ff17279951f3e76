"""Hard mode: a guess must fit every row so far, as if it were the answer."""

from engine.alphabet import A_TO_Z, Alphabet
from engine.marks import GREEN, GREY
from engine.text import Text, ordinal, tr, tr_n


def broken_clue(word: str, guess: str, marks: str, alphabet: Alphabet = A_TO_Z) -> Text | None:
    """Tell the player the first clue in a row that `word` breaks. Return None if the word fits the row."""
    word, guess = alphabet.upper(word), alphabet.upper(guess)
    row = list(zip(guess, marks, strict=True))
    for place, (letter, mark) in enumerate(row):
        if mark == GREEN and word[place] != letter:
            return tr(
                "Hard mode: the {nth} letter must be {letter} (from {guess}).",
                nth=ordinal(place + 1),
                letter=letter,
                guess=guess,
            )
    for letter in dict.fromkeys(guess):
        found = sum(other == letter and mark != GREY for other, mark in row)
        if word.count(letter) < found or (word.count(letter) > found and (letter, GREY) in row):
            return _wrong_count(letter, word.count(letter), found, guess)
    for place, (letter, mark) in enumerate(row):
        if mark != GREEN and word[place] == letter:
            return tr(
                "Hard mode: the {nth} letter is not {letter} (from {guess}).",
                nth=ordinal(place + 1),
                letter=letter,
                guess=guess,
            )
    return None


def _wrong_count(letter: str, played: int, found: int, guess: str) -> Text:
    if not found:
        return tr("Hard mode: there is no {letter} (from {guess}).", letter=letter, guess=guess)
    if played < found:
        return tr_n(
            "Hard mode: the word must contain {letter} (from {guess}).",
            "Hard mode: there are {n} {letter}s (from {guess}).",
            found,
            letter=letter,
            guess=guess,
        )
    return tr_n(
        "Hard mode: there is only one {letter} (from {guess}).",
        "Hard mode: there are only {n} {letter}s (from {guess}).",
        found,
        letter=letter,
        guess=guess,
    )
