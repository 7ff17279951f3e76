"""Read clues as they are typed or pasted. Every row is paired with its own word, or the whole text is refused."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from engine.alphabet import A_TO_Z, Alphabet
from engine.clues.tokens import GREY_SIGNS, LETTERS, NO_MARK, ONE_LINE_LENGTH, Kind, Token, colour_marks, tokenise
from engine.marks import GREEN, GREY, YELLOW
from engine.refusals import BadClues
from engine.rules import LENGTHS
from engine.spelling import MAX_TYPED, WRAPPING, joined_to_length
from engine.text import Text, as_is, sentences, tr, tr_n

MAX_CLUES = 30
# Translators: use a word of your own in the examples. G, Y and B mean green, yellow and grey in every language.
FORMS = tr("Write a clue as roate=10100, roate:YBYBB, r1o0a1t0e0, or the word and its row of squares.")

_ONE_TO_A_LINE = tr("Put each word beside its own row, as in: roate 🟨⬜🟨⬜⬜ slick ⬜⬜🟨⬜⬜")
_LONG_DASH = re.compile(r"(?<=\S)[–—]|[–—](?=\S)")  # a dash between spaces is only a separator
_LINKING_WORDS = ("and", "then", "with", "gave", "gives", "got", "gets", "back")  # as in "roate gave 🟨⬜🟨⬜⬜"
_BOARD = re.compile(r"\bAbsurdle\b|\bwords? fits?\b|\bUntried\b|\bSolved!")

_SQUARES = str.maketrans({"⬜": GREY, "⬛": GREY, "🟨": YELLOW, "🟦": YELLOW, "🟩": GREEN, "🟧": GREEN})
_SQUARE_NAMES = {
    f":{name}_square:": mark
    for names, mark in (("white_large black_large", GREY), ("yellow blue", YELLOW), ("green orange", GREEN))
    for name in names.split()
}
_BETWEEN = r"[\s,;\"'`|‘’“”]"
_PLAIN = re.compile(
    rf"(?:(?P<woven>(?:[{LETTERS}][012]){{2,}})"
    rf"|(?P<guess>[{LETTERS}]+)(?:\s*[=:]\s*|\s+|(?=[012]))(?P<marks>[012]+|[byg]+))"
    rf"(?:{_BETWEEN}+|$)"
)

_Pair = tuple[Token, Token]  # a word and its row


@dataclass(frozen=True, slots=True)
class Clue:
    guess: str
    marks: str
    alphabet: Alphabet = field(default=A_TO_Z, repr=False, compare=False)

    @property
    def word(self) -> str:
        return self.alphabet.upper(self.guess)

    def __str__(self) -> str:
        return f"{self.word}={self.marks}"


def read_clues(text: str, alphabet: Alphabet = A_TO_Z) -> list[Clue]:
    """Return every clue in `text`. Raise `BadClues` if any is unreadable, or if their lengths differ."""
    return _as_typed(lambda typed: _clues(typed, alphabet), text, alphabet)


def read_result(text: str, guess: str, alphabet: Alphabet = A_TO_Z) -> list[Clue]:
    """Read clues like `read_clues`, but take a row of marks with no word to be the marks of `guess`."""
    return _as_typed(lambda typed: _result(typed, guess, alphabet), text, alphabet)


def _as_typed(read: Callable[[str], list[Clue]], text: str, alphabet: Alphabet) -> list[Clue]:
    """A phone turns `--` into a long dash. If `read` refuses the text as it came, try it with the hyphens back."""
    # Folding can lengthen the text: an ellipsis becomes three full stops.
    if len(text) > MAX_TYPED or len(text := alphabet.bare(text)) > MAX_TYPED:
        raise BadClues(tr("That is too long for clues: the limit is {most} characters.", most=MAX_TYPED))
    try:
        return read(text)
    except BadClues:
        if (retyped := _LONG_DASH.sub("--", text)) != text:
            with suppress(BadClues):
                return read(retyped)
        raise


def _clues(text: str, alphabet: Alphabet) -> list[Clue]:
    clues = _plain(text, alphabet)
    if clues is None or any(len(clue.guess) != len(clue.marks) for clue in clues):
        try:
            clues = _pasted(text, alphabet)
        except BadClues:
            if clues is None:  # Otherwise `_checked` gives a better message from the plain reading.
                raise
    return _checked(clues)


def _result(text: str, guess: str, alphabet: Alphabet) -> list[Clue]:
    if re.fullmatch("[012]+|[byg]+", marks := "".join(_with_digits(text, alphabet).split())):
        return read_clues(f"{guess}={marks}", alphabet)
    if not _plain(text, alphabet) and len(tokens := tokenise(text, alphabet)) == 1 and tokens[0].is_row:
        return _checked([_clue(guess, tokens[0], alphabet)])
    if alphabet.spells(alphabet.fold(text)):
        way = "That has no marks. Give those of {}, or another word with its own. {}"
        raise BadClues(as_is(way, alphabet.upper(guess), FORMS))
    if not (clues := _clues(text, alphabet)):
        raise BadClues(FORMS)
    return clues


def _checked(clues: list[Clue]) -> list[Clue]:
    if len(clues) > MAX_CLUES:
        raise BadClues(tr("That is too many clues: the limit is {most}.", most=MAX_CLUES))
    for number, clue in enumerate(clues, 1):
        word = clue.word
        if len(word) not in LENGTHS:
            raise BadClues(
                tr_n(
                    "Clue {number} has {n} letter, and words have 4 to 11.",
                    "Clue {number} has {n} letters, and words have 4 to 11.",
                    len(word),
                    number=number,
                )
            )
        if len(clue.marks) != len(word):
            raise BadClues(
                tr_n(
                    "Clue {number}, {word}, has {length} letters but {n} mark.",
                    "Clue {number}, {word}, has {length} letters but {n} marks.",
                    len(clue.marks),
                    number=number,
                    word=word,
                    length=len(word),
                )
            )
        if len(word) != len(clues[0].guess):
            raise BadClues(tr("{word} and {other} are not the same length.", word=clues[0].word, other=word))
    return clues


def _plain(text: str, alphabet: Alphabet) -> list[Clue] | None:
    """Read text that has only words, each followed by its marks. Return None for any other text."""
    rest = re.sub(rf"^{_BETWEEN}+", "", _with_digits(text, alphabet))
    clues, place = [], 0
    while place < len(rest):
        if not (found := _PLAIN.match(rest, place)):
            return None
        guess, signs = (woven[::2], woven[1::2]) if (woven := found["woven"]) else found.group("guess", "marks")
        if not alphabet.spells(guess):
            return None
        clues.append(Clue(joined_to_length(guess, len(signs), alphabet.letters), colour_marks(signs) or "", alphabet))
        place = found.end()
    return clues


def _with_digits(text: str, alphabet: Alphabet) -> str:
    """Replace squares with digits, and remove the spaces between digits."""
    text = alphabet.lower(text).strip(WRAPPING)
    for name, mark in _SQUARE_NAMES.items():
        text = text.replace(name, mark)
    return re.sub(r"(?<=[012]) +(?=[012])", "", text.translate(_SQUARES))


def _pasted(text: str, alphabet: Alphabet) -> list[Clue]:
    tokens = tokenise(text, alphabet)
    if not any(token.is_row for token in tokens):
        raise _unreadable(1, tr("I find no row of marks."), FORMS)
    pairs = _as_a_board(tokens, has_prose=bool(_BOARD.search(text)))
    if not pairs and (respelled := _with_umlauts(tokens, alphabet)) != tokens:
        with suppress(BadClues):  # a word of the text around the grid may have come to look like a guess
            pairs = _in_order(respelled)
    return [_clue(word.text, row, alphabet) for word, row in pairs or _in_order(tokens)]


def _with_umlauts(tokens: Sequence[Token], alphabet: Alphabet) -> list[Token]:
    """Join AE, OE and UE in each word that then has the length of the grid."""
    length, respelled = _grid_length(tokens), []
    for token in tokens:
        is_long = token.kind is Kind.WORD and len(token.text) > length
        word = joined_to_length(alphabet.lower(token.text), length, alphabet.letters) if is_long else ""
        respelled.append(replace(token, text=word) if len(word) == length else token)
    return respelled


def _as_a_board(tokens: Sequence[Token], *, has_prose: bool) -> list[_Pair] | None:
    """Read the bot's board, whose rows have squares, a word in capitals and a player's name, or return None."""
    length = next((len(token.text) for token in tokens if token.kind is Kind.TILES and len(token.text) > 3), 0)
    pairs: list[_Pair] = []
    prose: list[Token] = []  # since the newest pair
    name_line, place = None, 0
    while place < len(tokens):
        token, pair = tokens[place], None
        following = tokens[min(place + 1, len(tokens) - 1)]
        in_name = token.line == name_line
        if _is_board_row(token, following):
            if prose and _is_capitals(prose[-1], length):
                return None  # the row could as well be that word's
            pair, name_line = (following, token), following.line
        elif pairs and _is_typed_clue(token, following, length) and not (in_name and following.kind is Kind.TILES):
            pair, name_line = (token, following), None
        elif in_name and _could_be_in_a_name(token) and (has_prose or not _is_capitals(token, length)):
            pass
        elif has_prose and _could_be_prose(token, length):
            prose.append(token)
        else:
            return None
        if pair:
            if pairs and _hides_a_guess(prose, length):
                return None
            pairs.append(pair)
            prose = []
        place += 2 if pair else 1
    return None if _hides_a_guess(prose, length) else pairs


def _is_board_row(row: Token, word: Token) -> bool:
    is_near = word.line - row.line <= (len(row.text) > ONE_LINE_LENGTH)
    return row.kind is Kind.TILES and _is_capitals(word, len(row.text)) and is_near


def _is_typed_clue(word: Token, row: Token, length: int) -> bool:
    return word.is_word(length) and row.is_row and len(row.text) == length and word.line == row.line


def _is_capitals(token: Token, length: int) -> bool:
    return token.is_word(length) and token.text.isupper()


def _could_be_in_a_name(token: Token) -> bool:
    if token.kind is Kind.TILES:
        return len(token.text) < 3
    return token.kind is not Kind.SIGNS and not token.text.isdigit()


def _could_be_prose(token: Token, length: int) -> bool:
    """Return whether the token has letters and could not be a row of marks."""
    if token.kind in (Kind.PATTERN, Kind.UNKNOWN):
        return any(map(str.isalpha, token.text)) and len(token.text) != length
    return token.kind is Kind.WORD


def _hides_a_guess(prose: Sequence[Token], length: int) -> bool:
    """Return whether a line is too short to be a board's sentence, and may be a guess with unreadable marks."""
    return any(len(line) < 3 and line[0].is_word(length) for line in _lines(prose))


def _in_order(tokens: Sequence[Token]) -> list[_Pair]:
    """Pair words with rows. A line that has both is paired by itself, and other lines with their neighbours."""
    lines = _without_other_text(tokens, length=_grid_length(tokens))
    if all(token.is_row for line in lines for token in line):
        raise BadClues(_why_rows_are_not_enough([token for line in lines for token in line]))
    pairs: list[_Pair] = []
    for stands_alone, group in groupby(lines, lambda line: len({token.is_row for token in line}) == 2):
        for run in group if stands_alone else [[token for line in group for token in line]]:
            pairs += _paired(run, len(pairs))
    if len(pairs) > MAX_CLUES:
        return pairs  # `_checked` refuses them.
    listed = _mistyped_in_a_list(tokens, _grid_length(tokens))
    return [(_mistyped_guess(word, row, tokens, listed) or word, row) for word, row in pairs]


def _mistyped_guess(word: Token, row: Token, tokens: Sequence[Token], listed: Token | None) -> Token | None:
    """Find a word of the wrong length that is more likely than `word` to be the row's guess. It may be `listed`.

    Pairing the row with that word gets the clue refused. Otherwise a word of prose would silently become the guess.
    """
    length, beside_row = len(row.text), _neighbours(row, tokens)
    if word.line == row.line and word in beside_row:
        return None
    is_in_prose = any(_is_stray(token, length) and token.line == word.line for token in _neighbours(word, tokens))
    for stray in (token for token in beside_row if _is_stray(token, length)):
        on_its_line = sum(token.line == stray.line for token in tokens)
        if stray.line != row.line:
            is_likely = is_in_prose and on_its_line == 1 and _is_about(stray, length)
        elif _is_about(stray, length):
            is_likely = is_in_prose or word.line != row.line
        else:
            is_likely = is_in_prose and on_its_line == 2 and stray.kind is Kind.WORD
        if is_likely:
            return stray
    return listed if listed and is_in_prose and listed.line != word.line else None


def _mistyped_in_a_list(tokens: Sequence[Token], length: int) -> Token | None:
    """Find a word that is a letter too long or too short, on a line that otherwise has only guesses."""
    for line in _lines(tokens):
        strays = [token for token in line if _is_stray(token, length)]
        if len(strays) == 1 < len(line) and all(t.kind is Kind.WORD and _is_about(t, length) for t in line):
            return strays[0]
    return None


def _is_stray(token: Token, length: int) -> bool:
    """Return whether the token is neither a row, nor a guess of `length` letters, nor a word that links those."""
    return not token.is_row and len(token.text) != length and token.text.lower() not in _LINKING_WORDS


def _is_about(token: Token, length: int) -> bool:
    return abs(len(token.text) - length) <= 1


def _neighbours(token: Token, tokens: Sequence[Token]) -> list[Token]:
    place = next(place for place, each in enumerate(tokens) if each is token)
    return [tokens[at] for at in (place - 1, place + 1) if 0 <= at < len(tokens)]


def _grid_length(tokens: Sequence[Token]) -> int:
    """Return the longest row's length. Tiles count first, since a year can look like marks and a link a pattern."""
    sureness = [Kind.PATTERN, Kind.SIGNS, Kind.TILES].index
    return max((len(row.text) in LENGTHS, sureness(row.kind), len(row.text)) for row in tokens if row.is_row)[-1]


def _without_other_text(tokens: Sequence[Token], length: int) -> list[list[Token]]:
    """Group the tokens by line, and drop those that cannot be part of a clue of `length` letters.

    If a word is missing, a word of another length that is alone with a row stays, so that the refusal can name it.
    """
    rows = sum(token.is_row and _could_be_in_a_clue(token, length) for token in tokens)
    lacks_a_word = sum(token.is_word(length) for token in tokens) < rows
    lines = []
    for line in _lines(tokens):
        kept = [token for token in line if _could_be_in_a_clue(token, length)]
        is_a_pair = len(line) == 2 and any(t.is_row for t in kept) and any(t.kind is Kind.WORD for t in line)
        if kept:
            lines.append(line if lacks_a_word and is_a_pair else kept)
    return lines


def _could_be_in_a_clue(token: Token, length: int) -> bool:
    size = len(token.text)
    if size == length:
        return True
    if token.kind is Kind.TILES:
        return size > 2  # a heart or a tick is decoration
    if token.kind is Kind.SIGNS:
        return not (size == 4 and token.text.isdigit())  # a year, a count or the number of a puzzle
    return size >= 2 * length - 1 and not token.text.isalpha()  # a word and its marks, run together with a slip


def _paired(run: Sequence[Token], done: int) -> list[_Pair]:
    """Pair each block of words with the equally long block of rows next to it. `done` counts the earlier clues."""
    pairs: list[_Pair] = []
    blocks = [list(block) for _, block in groupby(run, lambda token: token.is_row)]
    for first, second in zip(blocks[::2], [*blocks[1::2], []], strict=False):
        rows, words = (first, second) if first[0].is_row else (second, first)
        number = done + len(pairs) + 1
        if any(word.kind is Kind.UNKNOWN for word in words):
            raise _unreadable(number, tr("Part of it is neither a word in this game's letters, nor marks."), FORMS)
        if not rows:
            raise _unreadable(number, tr("{word} has no marks that I know.", word=words[0].text[:20].upper()), FORMS)
        if not words or (len(words) < len(rows) and rows[-1].kind is Kind.PATTERN):
            raise _unreadable(number, _why_rows_are_not_enough(rows))
        if len(words) != len(rows):
            found = tr(
                "I cannot tell which go together (words: {words}, rows: {rows}).", words=len(words), rows=len(rows)
            )
            raise _unreadable(number, found, _ONE_TO_A_LINE)
        pairs += zip(words, rows, strict=True)
    return pairs


def _unreadable(number: int, *why: Text) -> BadClues:
    return BadClues(sentences(tr("Clue {number} cannot be read.", number=number), *why))


def _why_rows_are_not_enough(tokens: Sequence[Token]) -> Text:
    if any(token.kind is Kind.PATTERN for token in tokens):
        return sentences(tr("A pattern is not a clue. I need each word that you guessed, with its marks."), FORMS)
    missing = tr_n(
        "The row is there, but the word that was guessed is missing.",
        "The rows are there, but the words that were guessed are missing.",
        sum(token.is_row for token in tokens),
    )
    return sentences(missing, _ONE_TO_A_LINE)


def _lines(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    return (list(line) for _, line in groupby(tokens, lambda token: token.line))


def _clue(typed: str, row: Token, alphabet: Alphabet) -> Clue:
    guess = alphabet.lower(typed)
    if len(guess) != len(row.text) or len(guess) not in LENGTHS:
        return Clue(guess, row.text, alphabet)  # for `_checked` to refuse
    word = alphabet.upper(guess)
    if row.kind is Kind.TILES and NO_MARK in row.text:
        why = tr("The row of {word} has a red, purple or brown tile, and games differ on what those mean.", word=word)
        raise BadClues(sentences(why, FORMS))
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
    marks = ""
    for letter, sign in zip(guess, signs, strict=True):
        if sign not in GREY_SIGNS and alphabet.lower(sign) != letter:
            return None
        marks += GREY if sign in GREY_SIGNS else GREEN if sign.isupper() else YELLOW
    return None if signs == guess else marks
