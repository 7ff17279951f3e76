"""Find the words that fit a set of clues, or explain why no word does."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from engine.clues.reading import Clue
from engine.lexicon import Lexicon
from engine.marks import GREEN, GREY, YELLOW, to_code
from engine.position import Position
from engine.text import Text, tr


def narrow(lexicon: Lexicon, clues: Sequence[Clue], *, hard: bool = False) -> Position:
    position = Position.start(lexicon, hard=hard)
    for clue in clues:
        position = position.after(clue.guess, clue.marks)
    return position


def any_word_fits(lexicon: Lexicon, clues: Sequence[Clue]) -> bool:
    return len(clues[0].guess) == lexicon.length and bool(narrow(lexicon.widened, clues))


def why_nothing_fits(lexicon: Lexicon, clues: Sequence[Clue]) -> Text:
    """Name the one or two clues at fault. A contradiction is reported in preference to a gap in the word list."""
    letters = lexicon.alphabet.letters
    for clue in clues:
        if _impossible(letters, clue):
            return tr("No word can give {clue}: check its marks.", clue=str(clue))
    for first, second in combinations(clues, 2):
        if _impossible(letters, first, second):
            return tr("{clue} and {other} contradict each other.", clue=str(first), other=str(second))
    fits = {clue: lexicon.guess_columns.score(clue.guess) == to_code(clue.marks) for clue in clues}
    for clue in clues:
        if not fits[clue].any():
            return tr("No word in the list fits {clue}.", clue=str(clue))
    for first, second in combinations(clues, 2):
        if not (fits[first] & fits[second]).any():
            return tr("No word in the list fits both {clue} and {other}.", clue=str(first), other=str(second))
    return tr("No word in the list fits all of these clues, though any two of them agree.")


def _impossible(alphabet: str, *clues: Clue) -> bool:
    """Return whether these marks are impossible for every string of letters, whether or not it is a word."""
    length = len(clues[0].guess)
    options = [set(alphabet) for _ in range(length)]
    least: Counter[str] = Counter()
    most = dict.fromkeys(alphabet, length)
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
