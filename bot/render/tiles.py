"""Marks and letters, in emoji and in words. Letters are capitals here."""

from collections import Counter

from bot.service.model.settings import Palette
from engine import Game
from engine.marks import GREEN, GREY
from engine.text import Text, joined, tr

SQUARES = {Palette.STANDARD: ("⬜", "🟨", "🟩"), Palette.CONTRAST: ("⬛", "🟦", "🟧")}
# Translators: short headings of a board's letters: green ones, yellow ones, grey ones, and those not yet played.
PLACED, _PRESENT, OUT, _UNTRIED = tr("Placed"), tr("Present"), tr("Out"), tr("Untried")
_AS_SQUARES = {palette: str.maketrans("012", "".join(each)) for palette, each in SQUARES.items()}


def squares(marks: str, palette: Palette = Palette.STANDARD) -> str:
    return marks.translate(_AS_SQUARES[palette])


def spoken(word: str, marks: str) -> Text:
    return joined(", ", map(_spoken_tile, word, marks))


def placed(game: Game) -> list[str | None]:
    """The green letter in each place."""
    letters: list[str | None] = [None] * game.rules.length
    for turn in game.turns:
        for place, mark in enumerate(turn.marks):
            if mark == GREEN:
                letters[place] = game.lexicon.upper(turn.guess[place])
    return letters


def letter_groups(game: Game) -> list[tuple[Text, list[str]]]:
    """The letters that are not placed, with their headings. An empty group is left out."""
    keyboard, capitals = game.keyboard, game.lexicon.alphabet.capitals
    known: Counter[str | None] = Counter()
    for turn in game.turns:
        known |= Counter(capitals[letter] for letter, mark in zip(turn.guess, turn.marks, strict=True) if mark != GREY)
    known -= Counter(placed(game))
    groups = (
        (_PRESENT, [capital for capital in capitals.values() for _ in range(known[capital])]),
        (OUT, [capital for letter, capital in capitals.items() if keyboard.get(letter) == GREY]),
        (_UNTRIED, [capital for letter, capital in capitals.items() if letter not in keyboard]),
    )
    return [each for each in groups if each[1]]


def _spoken_tile(letter: str, mark: str) -> Text:
    if mark == GREY:
        # Translators: for screen readers: a grey, a green and a yellow tile. Keep them short.
        return tr("{letter} absent", letter=letter)
    return tr("{letter} correct", letter=letter) if mark == GREEN else tr("{letter} misplaced", letter=letter)
