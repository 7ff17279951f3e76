"""Clues from a puzzle played elsewhere: read them in any of their forms, and find the words that fit."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from string import ascii_lowercase

from engine.lexicon import Lexicon
from engine.marks import GREEN, GREY, YELLOW
from engine.position import Position
from engine.refusals import BadClues
from engine.rules import LENGTHS
from engine.spelling import MAX_TYPED, counted, normalise

MAX_CLUES = 30
FORMS = "Write a clue as roate=10100, roate:YBYBB, r1o0a1t0e0, or the word and its row of squares."

_SQUARES = str.maketrans({"⬜": GREY, "⬛": GREY, "🟨": YELLOW, "🟦": YELLOW, "🟩": GREEN, "🟧": GREEN})
_SQUARE_NAMES = {
    f":{name}_square:": mark  # as Discord copies them
    for names, mark in (("white_large black_large", GREY), ("yellow blue", YELLOW), ("green orange", GREEN))
    for name in names.split()
}
_COLOURS = str.maketrans({"b": GREY, "y": YELLOW, "g": GREEN})
_BETWEEN = r"[\s,;\"'`|‘’“”]"
_CLUE = re.compile(
    r"(?:(?P<woven>(?:[a-z][012]){2,})"
    r"|(?P<guess>[a-z]+)(?:\s*[=:]\s*|\s+|(?=[012]))(?P<marks>[012]+|[byg]+))"
    rf"(?:{_BETWEEN}+|$)"
)


@dataclass(frozen=True, slots=True)
class Clue:
    guess: str
    marks: str

    def __str__(self) -> str:
        return f"{self.guess.upper()}={self.marks}"


def read_clues(text: str) -> list[Clue]:
    """Every clue in `text`. They all have one length."""
    if len(text) > MAX_TYPED:
        raise BadClues(f"That is too long for clues: the limit is {MAX_TYPED:,} characters.")
    rest = re.sub(rf"^{_BETWEEN}+", "", _with_digits(text))
    clues: list[Clue] = []
    while rest:
        number = len(clues) + 1
        if number > MAX_CLUES:
            raise BadClues(f"That is too many clues: the limit is {MAX_CLUES}.")
        if not (found := _CLUE.match(rest)):
            raise BadClues(f"Clue {number} cannot be read. {FORMS}")
        woven = found["woven"]
        guess, marks = (woven[::2], woven[1::2]) if woven else (found["guess"], found["marks"].translate(_COLOURS))
        if len(guess) not in LENGTHS:
            raise BadClues(f"Clue {number} has {len(guess):,} letters, and words have 4 to 11.")
        if len(marks) != len(guess):
            raise BadClues(
                f"Clue {number}, {guess.upper()}, has {len(guess)} letters but {counted(len(marks), 'mark')}."
            )
        if clues and len(guess) != len(clues[0].guess):
            raise BadClues(f"{clues[0].guess.upper()} and {guess.upper()} are not the same length.")
        clues.append(Clue(guess, marks))
        rest = rest[found.end() :]
    return clues


def read_result(text: str, guess: str) -> list[Clue]:
    """As `read_clues`, but marks alone are taken to be those of `guess`."""
    marks = "".join(_with_digits(text).split())
    clues = read_clues(f"{guess}={marks}" if re.fullmatch("[012]+|[byg]+", marks) else text)
    if not clues:
        raise BadClues(FORMS)
    return clues


def narrow(lexicon: Lexicon, clues: Sequence[Clue], *, hard: bool = False) -> Position:
    position = Position.start(lexicon, hard=hard)
    for clue in clues:
        position = position.after(clue.guess, clue.marks)
    return position


def why_nothing_fits(lexicon: Lexicon, clues: Sequence[Clue]) -> str:
    """Name the clue, or the two, at fault. A flat contradiction comes before a gap in the word list."""
    for clue in clues:
        if _impossible(clue):
            return f"No word can give {clue}: check its marks."
    for first, second in combinations(clues, 2):
        if _impossible(first, second):
            return f"{first} and {second} contradict each other."
    for size in (1, 2):
        for some in combinations(clues, size):
            if not narrow(lexicon.widened, some):
                return f"No word in the list fits {'both ' * (size - 1)}{' and '.join(map(str, some))}."
    return "No word in the list fits all of these clues, though any two of them agree."


def _with_digits(text: str) -> str:
    """Squares become digits, and a row of them closes up."""
    text = normalise(text)
    for name, mark in _SQUARE_NAMES.items():
        text = text.replace(name, mark)
    return re.sub(r"(?<=[012]) +(?=[012])", "", text.translate(_SQUARES))


def _impossible(*clues: Clue) -> bool:
    """Whether no string of letters at all could give these marks."""
    length = len(clues[0].guess)
    options = [set(ascii_lowercase) for _ in range(length)]
    least: Counter[str] = Counter()
    most = dict.fromkeys(ascii_lowercase, length)
    for clue in clues:
        row = list(zip(clue.guess, clue.marks, strict=True))
        found = Counter(letter for letter, mark in row if mark != GREY)
        least |= found
        for place, (letter, mark) in enumerate(row):
            options[place] = options[place] & {letter} if mark == GREEN else options[place] - {letter}
            if mark == GREY:
                most[letter] = min(most[letter], found[letter])
                if (letter, YELLOW) in row[place:]:  # yellows go to the leftmost copies
                    return True
    placed = Counter(min(letters) for letters in options if len(letters) == 1)
    least |= placed
    return (
        not all(options)
        or least.total() > length
        or any(n > min(most[letter], sum(letter in letters for letters in options)) for letter, n in least.items())
    )
