"""Hard mode: a guess must fit every row so far, as if it were the answer."""

from engine.marks import GREEN, GREY
from engine.spelling import ordinal

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")


def broken_clue(word: str, guess: str, marks: str) -> str | None:
    """The first clue in a row that `word` goes against, in a player's terms. None if the word fits the row."""
    row = list(zip(guess, marks, strict=True))
    for place, (letter, mark) in enumerate(row):
        if mark == GREEN and word[place] != letter:
            return f"the {ordinal(place + 1)} letter must be {letter.upper()}"
    for letter in dict.fromkeys(guess):
        found = sum(other == letter and mark != GREY for other, mark in row)
        if word.count(letter) < found:
            return f"the word must contain {letter.upper()}" if found == 1 else f"there are {_several(found, letter)}"
        if word.count(letter) > found and (letter, GREY) in row:
            if found > 1:
                return f"there are only {_several(found, letter)}"
            return f"there is {'only one' if found else 'no'} {letter.upper()}"
    for place, (letter, mark) in enumerate(row):
        if mark != GREEN and word[place] == letter:
            return f"the {ordinal(place + 1)} letter is not {letter.upper()}"
    return None


def _several(number: int, letter: str) -> str:
    return f"{_NUMBERS[number]} {letter.upper()}s"
