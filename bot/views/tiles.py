"""Marks and letters, in emoji and in words. Letters are capitals here."""

from collections.abc import Sequence

from bot.core.settings import Look, Palette, Style
from bot.views.message import lines, small
from engine import Game, Lexicon
from engine.marks import GREEN, GREY
from engine.position import Bucket
from engine.text import Text, as_is, joined, tr, tr_n

SQUARES = {Palette.STANDARD: ("⬜", "🟨", "🟩"), Palette.CONTRAST: ("⬛", "🟦", "🟧")}
# Translators: short headings of a board's letters: green ones, yellow ones, grey ones, and those not yet played.
PLACED, PRESENT, OUT, _UNTRIED = tr("Placed"), tr("Present"), tr("Out"), tr("Untried")
_AS_SQUARES = {palette: str.maketrans("012", "".join(each)) for palette, each in SQUARES.items()}


def squares(marks: str, palette: Palette = Palette.STANDARD) -> str:
    return marks.translate(_AS_SQUARES[palette])


def spoken(word: str, marks: str) -> Text:
    return joined(", ", map(_spoken_tile, word, marks))


def placed(game: Game) -> list[str | None]:
    """Return the green letter in each place."""
    letters: list[str | None] = [None] * game.rules.length
    for turn in game.turns:
        for place, mark in enumerate(turn.marks):
            if mark == GREEN:
                letters[place] = game.lexicon.upper(turn.guess[place])
    return letters


def letter_groups(game: Game) -> list[tuple[Text, list[str]]]:
    """Return the letters that are not placed, with their headings. An empty group is left out."""
    keyboard, capitals = game.keyboard, game.lexicon.alphabet.capitals
    known: list[str] = []
    for turn in game.turns:
        found = [capitals[letter] for letter, mark in zip(turn.guess, turn.marks, strict=True) if mark != GREY]
        known += _without(found, known)
    groups = (
        (PRESENT, sorted(_without(known, placed(game)), key=list(capitals.values()).index)),
        (OUT, [capital for letter, capital in capitals.items() if keyboard.get(letter) == GREY]),
        (_UNTRIED, [capital for letter, capital in capitals.items() if letter not in keyboard]),
    )
    return [each for each in groups if each[1]]


def _without(letters: list[str], others: Sequence[str | None]) -> list[str]:
    """Take one copy of a letter away for each copy in `others`."""
    return [each for at, each in enumerate(letters) if letters[:at].count(each) >= others.count(each)]


def _spoken_tile(letter: str, mark: str) -> Text:
    if mark == GREY:
        # Translators: for screen readers: a grey, a green and a yellow tile. Keep them short.
        return tr("{letter} absent", letter=letter)
    return tr("{letter} correct", letter=letter) if mark == GREEN else tr("{letter} misplaced", letter=letter)


def marks_in(look: Look, word: str, marks: str) -> Text | str:
    return spoken(word, marks) if look.style is Style.WORDS else squares(marks, look.palette)


_ROWS, _EXAMPLES = 6, 2


def examples(lexicon: Lexicon, bucket: Bucket, most: int) -> list[str]:
    words = [word for member in bucket.members.tolist() if lexicon.may_volunteer(word := lexicon.answers[member])]
    return [lexicon.upper(lexicon.spelled(each)) for each in words[:: max(1, len(words) // most)][:most]]


def bucket_table(game: Game, number: int, look: Look) -> Text:
    """List the largest buckets of guess `number`, counted from 1. Only buckets that were given up have examples."""
    turn, lexicon = game.turns[number - 1], game.lexicon
    before, word = game.position(number - 1), lexicon.upper(turn.guess)
    buckets, rows, layout = before.buckets(turn.guess), [], "{}: {}" if look.style is Style.WORDS else "{} {}"
    for place, bucket in enumerate(buckets):
        is_kept = bucket.marks == turn.marks
        if place < _ROWS or is_kept:
            marks = marks_in(look, word, bucket.marks)
            some = " ".join(examples(lexicon, bucket, _EXAMPLES))
            # Translators: "kept" marks the group of words that the opponent chose.
            rows.append(joined(" · ", [as_is(layout, marks, len(bucket)), tr("**kept**") if is_kept else some]))
    rest = len(buckets) - len(rows)
    return lines(
        tr_n(
            "**{word}** split {n} word by the reply that each would give:",
            "**{word}** split {n} words by the reply that each would give:",
            len(before),
            word=word,
        ),
        *rows,
        small(tr_n("and {n} smaller group", "and {n} smaller groups", rest)) if rest else None,
        small(tr("A smaller group can take more guesses, so I kept that."))
        if turn.passed_over and turn.proved is not None
        else None,
    )


def keyboard(game: Game) -> str:
    """Draw the keyboard, with a dot for each letter that is out. Its rows are too short to wrap."""
    marks, alphabet = game.keyboard, game.lexicon.alphabet
    rows = [" ".join("·" if marks.get(each) == GREY else alphabet.upper(each) for each in row) for row in alphabet.rows]
    return "\n".join(["```", *(row.center(max(map(len, rows))).rstrip() for row in rows), "```"])
