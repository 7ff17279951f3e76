"""Find the words and the rows of marks in pasted text. Every pattern is bounded, so that no input is slow to read."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from string import ascii_uppercase
from typing import NamedTuple

from engine.marks import GREEN, GREY, YELLOW
from engine.rules import LENGTHS

BLUE, ORANGE, NO_MARK = "b", "o", "?"  # games differ on what these tiles mean
GAPS = ".-_"

_TILES = {
    tile: mark
    for mark, tiles in {
        GREY: "⬜⬛◻◼◽◾▫▪🔲🔳⚪⚫🤍🖤🩶❌✖",
        YELLOW: "🟨🟡💛",
        GREEN: "🟩🟢💚✅",
        BLUE: "🟦🔵💙",
        ORANGE: "🟧🟠🧡",
        NO_MARK: "🟥🔴❤🟪🟣💜🟫🟤🤎",
    }.items()
    for tile in tiles
}
_NAMES = "white black grey gray absent yellow misplaced green correct blue orange red purple brown"
_NAMED = dict(zip(_NAMES.split(), "⬜⬜⬜⬜⬜🟨🟨🟩🟩🟦🟧🟥🟥🟥", strict=True))
_TILE, _NAME, _LETTER = f"[{''.join(_TILES)}]", "|".join(_NAMED), r"[^\W\d_]"
_FLAG_LETTERS = {0x1F1E6 + place: letter for place, letter in enumerate(ascii_uppercase)}

# A tile may come as an emoji's name or as a colour. A row may have each letter beside its tile, as the bot's can.
_NAMED_TILE = re.compile(rf"(?ai)(?:<a?)?:(?:[a-z]+_)?({_NAME})_(?:[a-z]+_){{0,2}}(?:square|circle|heart):(?:\d+>)?")
_COLOUR_ROW = re.compile(rf"(?ai)\b(?:{_NAME})(?:[ ,/-]{{1,3}}(?:{_NAME})\b){{3,}}")
_LETTERED = (
    r"<?:(?P<letter>[a-z]|u[0-9a-f]{2,4})(?P<mark>[012])[sc]:(?:\d+>)?",
    rf"\b(?P<letter>{_LETTER}) (?P<mark>absent|misplaced|correct)(?:, )?",
    rf"(?P<mark>{_TILE})(?P<letter>{_LETTER})\b ?",
)
_LETTERED_ROWS = [(re.compile(f"(?:{each}){{4,}}"), re.compile(each)) for each in _LETTERED]
# A spoken row has its own letters, so the word before it goes. One in brackets is a reply that was not given.
_BESIDE_SPOKEN = re.compile(
    rf"\b{_LETTER}{{4,11}}\**(?: by [^\n:]{{1,60}})?: (?={_LETTER} (?:{_NAME}))|\((?:{_LETTER} (?:{_NAME})(?:, )?)+\)"
)
_IN_EMOJI = re.compile(r"(?m)^.{0,30}[🇦-🇿].{0,30}$")
_NOISE = re.compile(
    r"""(?imx) \b(?:https?://|www\.)[!-~]* | \b[\w-]{1,40}\.(?:com|org|net|io|app|fun|ooo|[a-z]{2})(?![\w.=-])[!-~]*
    | <(?:[@\#/]|t:|a?:)[^<>\n]{1,80}> | [@\#][\w.]+ | (?<!\w):\w{2,40}:(?!\w) | \[/?[a-z]{1,7}\](?=.) | ```\w{0,4}\b
    | ^\[[\d/.,\ ]{0,14}\d:\d\d[^\]]{0,6}\]\ [\w\ .]{1,32}: | ^[\w\ .]{0,40}\ —\ [\w\ ,./]{0,24}\d:\d\d(?:\ [ap]m)?$
    | (?:(?:^[^\w\n⬛-⬜🟠-🟫]*(?:[^\W\d]{1,20}[^\w\n]{1,3}){1,3}|\b[^\W\d]{1,20}\W{1,3}(?=\d[\d,.]*[^\d/]|\d\d+/\d\d))?
      (?:\d[\d,.\ ]{0,6}\W{0,4})?)\b(?:\d{1,3}|x)/(?:\d\d?\b|∞)(?!/)  # scores
    | \b(?:[a-z]{3,9}\ \d\d?,|\d\d?\ [a-z]{3,9})\ 20\d\d\b  # dates
    | \b(?:daily\ |opening\ of\ )?\d{1,4}[-/]\d\d?[-/]\d\d{1,3}\b
    | \b[\d,]{1,6}\ (?:(?:words?|answers?)\ )?(?:left|remaining|fits?)\b(?!\ ?[=:]) | \b\d{1,3}(?:,\d{3})+\b  # counts
    | \b(?:guess|row|turn|try|par)\ \d\d?\b(?!\ [012]\b) | \b(?:words|guesses|clues):(?=\W{1,6}[a-z]) | \bI\ tried\b
    | \b(?:wordle(?:bot)?|absurdle|s[lł]owle|hard\ mode)\b"""
)
_SPACED_TILES = re.compile(rf"(?<!{_TILE}){_TILE}(?:[ ,|]{{1,3}}{_TILE}(?!{_TILE})){{3,}}")
_SPACED_SIGNS = re.compile(r"(?<![\w.-])[\w.-](?:[ ,|]{1,3}[\w.-](?![\w.-])){3,}")
_PIECE = re.compile(rf"({_TILE}{{3,}})|(= *)?([\w.-]+)")
_JOINED = re.compile(rf"({_LETTER}{{4,}})[_-]?([012]+|(?<=-)\w+)")  # a word and its marks
_WRAPPED = re.compile(rf"(?:\d\d?\.)?[._-]{{0,3}}({_LETTER}{{4,}}|\d+)[._-]{{0,3}}")


class Kind(Enum):
    WORD = auto()
    TILES = auto()  # whose text has a sign for each tile's colour
    SIGNS = auto()  # digits, or the initials of colours
    PATTERN = auto()  # letters and gaps, which are marks only beside the word that they come from
    OTHER = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int

    @property
    def is_row(self) -> bool:
        return self.kind in (Kind.TILES, Kind.SIGNS, Kind.PATTERN)


def tokenise(text: str, *, joins_letters: bool) -> list[Token]:
    """`joins_letters` reads `y g . . .` as one row. A board's lists of letters must not be read so."""
    text = "\n".join(text.replace("\\", "").replace("\t", " ").splitlines())
    text = _IN_EMOJI.sub(lambda found: "" if _is_repeated(found[0], text) else found[0], text).translate(_FLAG_LETTERS)
    text = _NAMED_TILE.sub(lambda found: _NAMED[found[1].lower()], text)
    text = _COLOUR_ROW.sub(lambda found: "".join(_NAMED[each] for each in re.findall(_NAME, found[0].lower())), text)
    text = _BESIDE_SPOKEN.sub(" ", text)
    for row, tile in _LETTERED_ROWS:
        text = row.sub(lambda found, tile=tile: _as_tiles(found[0], tile), text)  # type: ignore[misc]
    text = _NOISE.sub(" ; ", text)
    for spaced in (_SPACED_TILES, _SPACED_SIGNS)[: 1 + joins_letters]:
        text = spaced.sub(lambda found: re.sub("[ ,|]", "", found[0]), text)
    tokens: list[Token] = []
    for number, line in enumerate(text.split("\n")):
        for tiles, equals, piece in _PIECE.findall(line):
            word = tokens[-1].text if tokens and tokens[-1].kind is Kind.WORD else ""
            parts = [(Kind.TILES, "".join(map(_TILES.__getitem__, tiles)))] if tiles else _parts(piece, word, equals)
            tokens += [Token(kind, part, number) for kind, part in parts]
    return tokens


def colour_marks(signs: str) -> str | None:
    """Convert a row of digits, or of G, Y and one sign for grey, to marks. Return None for anything else."""
    if set(signs := signs.lower()) <= {GREY, YELLOW, GREEN}:
        return signs
    if len(greys := set(signs) - {"g", "y"}) > 1 or not greys <= set("bwx" + GAPS):
        return None
    return "".join({"g": GREEN, "y": YELLOW}.get(sign, GREY) for sign in signs)


def _parts(text: str, word: str, equals: str) -> Iterator[tuple[Kind, str]]:
    """Classify a run of letters, digits and signs, splitting it if need be. `word` is the word before it, if any."""
    is_pattern = not any(map(str.isdigit, text))
    ends_a_sentence = text[:-1].isalpha() and text[-1] == "." and not word.lower().startswith(text[:-1].lower())
    has_gaps = not (text.isalpha() or ends_a_sentence)
    if colour_marks(text) and (len(text) in LENGTHS or (equals and word)):
        yield Kind.SIGNS, text
    elif is_pattern and len(text) == len(word) > 3 and (has_gaps or (equals and text.lower() == word.lower())):
        yield Kind.PATTERN, text
    elif text.isalpha():
        yield Kind.WORD, text
    elif re.fullmatch(rf"(?:{_LETTER}[012]){{2,}}", text):
        yield from ((Kind.WORD, text[::2]), (Kind.SIGNS, text[1::2]))
    elif (both := _JOINED.fullmatch(text)) and len(both[1]) == len(both[2]) and colour_marks(both[2]):
        yield from ((Kind.WORD, both[1]), (Kind.SIGNS, both[2]))
    elif (inner := _WRAPPED.fullmatch(text)) and inner[1] != text:
        yield from _parts(inner[1], word, equals)
    elif is_pattern and len(text) in LENGTHS and sum(map(text.count, GAPS)) > 1 and text.strip(GAPS):
        yield Kind.PATTERN, text
    elif not re.fullmatch(r"[._-]+|\d{1,3}", text):  # a dash, a line's number or a count
        yield Kind.OTHER, text


def _as_tiles(row: str, tile: re.Pattern[str]) -> str:
    """Rewrite a row of lettered tiles as plain tiles, and then their word in capitals."""
    found = [(each["letter"], each["mark"]) for each in tile.finditer(row)]
    tiles = ("⬜🟨🟩"[int(mark)] if mark.isdigit() else _NAMED.get(mark, mark) for _, mark in found)
    letters = (letter if len(letter) == 1 else chr(int(letter[1:], 16)) for letter, _ in found)
    return f" {''.join(tiles)} {''.join(letters).upper()} "


def _is_repeated(line: str, text: str) -> bool:
    """Whether a line of emoji letters only spells a word that the text has anyway, as on the bot's boards."""
    return "".join(filter(str.isalpha, line.translate(_FLAG_LETTERS))) in text
