"""Marks and letters, in emoji and in words."""

from string import ascii_lowercase

from bot.service.settings.preferences import Palette
from engine import Game
from engine.marks import GREEN, GREY, YELLOW

SQUARES = {Palette.STANDARD: ("⬜", "🟨", "🟩"), Palette.CONTRAST: ("⬛", "🟦", "🟧")}
_NAMES = ("absent", "misplaced", "correct")


def squares(marks: str, palette: Palette = Palette.STANDARD) -> str:
    return "".join(SQUARES[palette][int(mark)] for mark in marks)


def spoken(guess: str, marks: str) -> str:
    return ", ".join(f"{letter.upper()} {_NAMES[int(mark)]}" for letter, mark in zip(guess, marks, strict=True))


def placed(game: Game) -> list[str | None]:
    """The green letter in each place."""
    letters: list[str | None] = [None] * game.rules.length
    for turn in game.turns:
        for place, mark in enumerate(turn.marks):
            if mark == GREEN:
                letters[place] = turn.guess[place].upper()
    return letters


def letter_groups(game: Game) -> dict[str, list[str]]:
    """The letters that are not placed, by heading. An empty group is left out."""
    keyboard = game.keyboard
    groups: dict[str | None, list[str]] = {GREEN: [], YELLOW: [], GREY: [], None: []}
    for letter in ascii_lowercase:
        groups[keyboard.get(letter)].append(letter.upper())
    named = {"Present": groups[YELLOW], "Out": groups[GREY], "Untried": groups[None]}
    return {name: letters for name, letters in named.items() if letters}
