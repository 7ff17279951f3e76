"""Read clues as they are typed or pasted: pair each row of marks with a word of its length, and ignore the rest."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from engine.alphabet import A_TO_Z, Alphabet
from engine.clues.tokens import BLUE, GAPS, NO_MARK, ORANGE, Kind, Token, colour_marks, tokenise
from engine.marks import GREEN, GREY, YELLOW
from engine.refusals import BadClues
from engine.rules import LENGTHS
from engine.spelling import MAX_TYPED, joined_to_length
from engine.text import Text, as_is, sentences, tr, tr_n

MAX_CLUES = 30
# Translators: use a word of your own in the examples. G, Y and B mean green, yellow and grey in every language.
FORMS = tr("Write a clue as roate=10100, roate:YBYBB, r1o0a1t0e0, or the word and its row of squares.")

_ONE_TO_A_LINE = tr("Put each word beside its own row, as in: roate 🟨⬜🟨⬜⬜ slick ⬜⬜🟨⬜⬜")
_LONG_DASH = re.compile(r"(?<=\S)[–—]|[–—](?=\S)")  # a dash between spaces is only a separator
_LINKING_WORDS = ("then", "with", "gave", "gives", "gets", "back")  # as in "roate gave 🟨⬜🟨⬜⬜"
_SWAPPED = str.maketrans({YELLOW: GREEN, GREEN: YELLOW})

_AS_TILES = str.maketrans(GREY + YELLOW + GREEN + BLUE + ORANGE + NO_MARK, "⬜🟨🟩🟦🟧🟥")
_Pair = tuple[int, int]  # the places of a word and of its row among the tokens


@dataclass(frozen=True, slots=True)
class Clue:
    guess: str
    marks: str
    alphabet: Alphabet = field(default=A_TO_Z, repr=False, compare=False)
    blue: str | None = field(default=None, repr=False, compare=False)  # its mark, in a row of blue and orange

    @property
    def word(self) -> str:
        return self.alphabet.upper(self.guess)

    def __str__(self) -> str:
        return f"{self.word}={self.marks}"


def read_clues(text: str, alphabet: Alphabet = A_TO_Z, fits: Callable[[list[Clue]], bool] | None = None) -> list[Clue]:
    """Return every clue in `text`, or raise `BadClues`.

    Blue is the right place in Słowle, and elsewhere in Wordle. With neither's heading, `fits` may tell which is meant.
    """
    # Folding can lengthen the text: an ellipsis becomes three full stops.
    if len(text) > MAX_TYPED or len(text := alphabet.bare(text)) > MAX_TYPED:
        raise BadClues(tr("That is too long for clues: the limit is {most} characters.", most=MAX_TYPED))
    try:
        clues = _clues(text, alphabet)
    except BadClues as refusal:
        try:
            clues = _clues(_LONG_DASH.sub("--", text), alphabet)  # a phone turns two hyphens into a long dash
        except BadClues:
            raise refusal from None
    swapped = [replace(each, marks=each.marks.translate(_SWAPPED), blue=GREEN) if each.blue else each for each in clues]
    if re.search("(?i)s[lł]owle|wordle|absurdle", text):
        return swapped if re.search("(?i)s[lł]owle", text) else clues
    return swapped if fits and swapped != clues and not fits(clues) and fits(swapped) else clues


def read_result(text: str, guess: str, alphabet: Alphabet = A_TO_Z) -> list[Clue]:
    """Read clues like `read_clues`, but take a row of marks with no word to be the marks of `guess`."""
    if alphabet.spells(word := alphabet.fold(text)) and not colour_marks(word):
        way = "That has no marks. Give those of {}, or another word with its own. {}"
        raise BadClues(as_is(way, alphabet.upper(guess), FORMS))
    with suppress(BadClues):
        if clues := read_clues(text, alphabet):
            return clues
    has_word = any(token.kind is Kind.WORD for token in tokenise(text[:MAX_TYPED], joins_letters=True))
    return read_clues(text if has_word and not colour_marks(word) else f"{guess}={text}", alphabet)


def has_marks(text: str) -> bool:
    return any(token.is_row for token in tokenise(text[:MAX_TYPED], joins_letters=True))


def rows_alone(text: str) -> str:
    """Return a share's rows of squares, unless each has its word beside it. Words elsewhere may only be chat."""
    tokens = tokenise(text[:MAX_TYPED], joins_letters=False)
    rows = [token for token in tokens if token.kind is Kind.TILES]
    words = {(token.line, len(token.text)) for token in tokens if token.kind is Kind.WORD}
    if all((row.line, len(row.text)) in words for row in rows):
        return ""
    heading = re.findall("(?i)s[lł]owle", text)[:1]  # which says what blue means
    return "\n".join([*heading, *(row.text.translate(_AS_TILES) for row in rows)])


def _clues(text: str, alphabet: Alphabet) -> list[Clue]:
    if not any(each.isalnum() or each > "☀" for each in text) and len(text) < 20:
        return []
    title = re.match(r"\W*Absurdle\b(\W* ·)?", text)
    tokens = tokenise(text, joins_letters=False)
    if not (pairs := _on_a_board(tokens, is_titled=bool(title), has_tags=bool(title and title[1]))):
        pairs = _in_order(tokens := tokenise(text, joins_letters=True))
    if len(pairs) > MAX_CLUES:
        raise BadClues(tr("That is too many clues: the limit is {most}.", most=MAX_CLUES))
    clues = [_clue(number, tokens[word], tokens[row], alphabet) for number, (word, row) in enumerate(pairs, 1)]
    for clue in clues:
        if len(clue.guess) != len(clues[0].guess):
            raise BadClues(tr("{word} and {other} are not the same length.", word=clues[0].word, other=clue.word))
    return clues


def _on_a_board(tokens: Sequence[Token], *, is_titled: bool, has_tags: bool) -> list[_Pair]:
    """Read rows of tiles that are each followed by their word in capitals, among names and prose in any language.

    Clues that are typed after them count too. Return nothing for other text.
    """
    pairs: list[_Pair] = []
    padded = [*tokens, Token(Kind.OTHER, "", -1)]
    for at, row in enumerate(tokens):
        before, after, length = padded[at - 1], padded[at + 1], len(row.text)
        is_free = before.kind is Kind.WORD and len(before.text) == length and not (pairs and at - 1 in pairs[-1])
        is_typed_below = pairs and before.line < row.line == after.line
        has_word = row.kind is Kind.TILES and after.kind is Kind.WORD and len(after.text) == length
        if has_word and (after.text.isupper() or is_typed_below):
            if is_free and before.text.isupper() and not (pairs or has_tags):
                return []  # the row could as well be the word's before it
            pairs.append((at + 1, at))
        elif row.is_row and is_free and pairs and not (length == 4 and row.text.isdigit()):  # that may be a count
            if row.kind is not Kind.TILES or padded[at - 2].line != before.line:
                pairs.append((at - 1, at))
            elif not is_titled:  # on a board, these tiles are in a sentence
                return []
        elif row.kind is Kind.TILES and not (is_titled and pairs and before.line == row.line):
            return []
    if is_titled or not pairs:
        return pairs
    paired, length = {at for pair in pairs for at in pair}, len(tokens[pairs[0][0]].text)

    def is_part_of_a_clue(at: int, token: Token) -> bool:
        if token.kind is not Kind.WORD:
            return token.kind is Kind.SIGNS and len(token.text) == length
        is_typed = token.text.islower() and padded[at - 1].line != token.line and len(token.text) - length in (0, 1)
        return is_typed or (token.text.isupper() and len(token.text) == length)

    return [] if any(is_part_of_a_clue(*each) for each in enumerate(tokens) if each[0] not in paired) else pairs


def _in_order(tokens: Sequence[Token]) -> list[_Pair]:
    """Pair each block of words with the equally long block of rows next to it. A line that has both stands alone."""
    if not (rows := [token for token in tokens if token.is_row]):
        raise _unreadable(1, tr("I find no row of marks."), FORMS)
    # Tiles count first, since a year can look like marks.
    length = len(max(rows, key=lambda row: (len(row.text) in LENGTHS, -row.kind.value, len(row.text))).text)

    def is_row(token: Token) -> bool:
        is_a_year = token.kind is Kind.SIGNS and len(token.text) == 4 and token.text.isdigit()
        return token.is_row and (len(token.text) == length or not (is_a_year or token.kind is Kind.PATTERN))

    def is_word(token: Token) -> bool:
        is_a_slip = token.kind is Kind.OTHER and len(token.text) >= 2 * length - 1  # a word and its marks, run together
        return is_a_slip or (token.kind is Kind.WORD and len(token.text) == length)

    found = [at for at, token in enumerate(tokens) if is_row(token) or is_word(token)]
    if 2 * sum(tokens[at].is_row for at in found) > len(found):  # a word may be misspelt, or have AE for Ä
        beside = {near for at in found if tokens[at].is_row for near in _beside(at, tokens)}
        found = sorted({*found, *beside})
    lines = [list(line) for _, line in groupby(found, lambda at: tokens[at].line)]
    pairs: list[_Pair] = []
    for stands_alone, group in groupby(lines, lambda line: len({tokens[at].is_row for at in line}) == 2):
        for run in group if stands_alone else [[at for line in group for at in line]]:
            blocks = [list(block) for _, block in groupby(run, lambda at: tokens[at].is_row)]
            for first, second in zip(blocks[::2], [*blocks[1::2], []], strict=False):
                marks, words = (first, second) if tokens[first[0]].is_row else (second, first)
                if len(words) != len(marks):
                    raise _unreadable(len(pairs) + 1, *_why_unpaired(words, marks, tokens))
                pairs += zip(words, marks, strict=True)
    return [(_mistyped(word, row, tokens) if len(pairs) <= MAX_CLUES else word, row) for word, row in pairs]


def _beside(at: int, tokens: Sequence[Token]) -> list[int]:
    """Return the word next to a row on its line that is nearest to it in length."""
    near = (each for each in (at - 1, at + 1) if 0 <= each < len(tokens) and tokens[each].line == tokens[at].line)
    words = (each for each in near if tokens[each].kind is Kind.WORD)
    return sorted(words, key=lambda each: abs(len(tokens[each].text) - len(tokens[at].text)))[:1]


def _mistyped(word: int, row: int, tokens: Sequence[Token]) -> int:
    """Prefer a nearer word that is one letter out, which gets the clue refused, to a word of prose."""
    between = range(min(word, row - 1), max(word, row + 1) + 1) if abs(word - row) > 1 else ()
    for at in sorted(between, key=lambda at: abs(at - row)):
        if 0 <= at < len(tokens) and tokens[at].kind is Kind.WORD and tokens[at].text.lower() not in _LINKING_WORDS:
            is_close = min(word, row) < at < max(word, row) or tokens[at].line == tokens[row].line != tokens[word].line
            if is_close and abs(len(tokens[at].text) - len(tokens[row].text)) == 1:
                return at
    return word


def _why_unpaired(words: list[int], rows: list[int], tokens: Sequence[Token]) -> tuple[Text, Text]:
    if not rows:
        return tr("{word} has no marks that I know.", word=tokens[words[0]].text[:20].upper()), FORMS
    if len(words) < len(rows) and tokens[rows[-1]].kind is Kind.PATTERN:
        return tr("A pattern is not a clue. I need each word that you guessed, with its marks."), FORMS
    missing = tr_n(
        "The row is there, but the word that was guessed is missing.",
        "The rows are there, but the words that were guessed are missing.",
        len(rows),
    )
    unequal = tr("I cannot tell which go together (words: {words}, rows: {rows}).", words=len(words), rows=len(rows))
    return unequal if words else missing, _ONE_TO_A_LINE


def _unreadable(number: int, *why: Text) -> BadClues:
    return BadClues(sentences(tr("Clue {number} cannot be read.", number=number), *why))


def _clue(number: int, typed: Token, row: Token, alphabet: Alphabet) -> Clue:
    guess = joined_to_length(alphabet.lower(typed.text), len(row.text), alphabet.letters)
    word, length = alphabet.upper(guess), len(guess)
    if not alphabet.spells(guess):
        raise _unreadable(number, tr("Part of it is neither a word in this game's letters, nor marks."), FORMS)
    if length not in LENGTHS:
        raise BadClues(
            tr_n(
                "Clue {number} has {n} letter, and words have 4 to 11.",
                "Clue {number} has {n} letters, and words have 4 to 11.",
                length,
                number=number,
            )
        )
    if length != len(row.text):
        raise BadClues(
            tr_n(
                "Clue {number}, {word}, has {length} letters but {n} mark.",
                "Clue {number}, {word}, has {length} letters but {n} marks.",
                len(row.text),
                number=number,
                word=word,
                length=length,
            )
        )
    if row.kind is Kind.TILES and NO_MARK in row.text:
        why = tr("The row of {word} has a red, purple or brown tile, and games differ on what those mean.", word=word)
        raise BadClues(sentences(why, FORMS))
    if row.kind is Kind.TILES:
        marks = row.text.replace(BLUE, YELLOW).replace(ORANGE, GREEN)
        return Clue(guess, marks, alphabet, YELLOW if marks != row.text and not {*row.text} & {YELLOW, GREEN} else None)
    found = dict.fromkeys(filter(None, (colour_marks(row.text), _letter_marks(guess, row.text, alphabet))))
    readings = [Clue(guess, marks, alphabet) for marks in found]
    if not readings:
        why = tr("The marks of {word} are neither colours nor its own letters in their places.", word=word)
        raise BadClues(sentences(why, FORMS))
    if len(readings) > 1:
        raise BadClues(
            tr(
                "The marks of {word} are ambiguous. If G and Y are green and yellow, write {colours}. "
                "If they are the word's own letters, write {letters}.",
                word=word,
                colours=str(readings[0]),
                letters=str(readings[1]),
            )
        )
    return readings[0]


def _letter_marks(guess: str, signs: str, alphabet: Alphabet) -> str | None:
    """Read a row like `r.A..`: a capital is green, a small letter yellow and a gap grey. Return None otherwise."""
    if signs == guess or any(s not in GAPS and alphabet.lower(s) != own for own, s in zip(guess, signs, strict=True)):
        return None
    return "".join(GREY if sign in GAPS else GREEN if sign.isupper() else YELLOW for sign in signs)
