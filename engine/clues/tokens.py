"""Split pasted text into words and rows of marks, and drop known noise such as links, dates and headings.

Every regular expression here is bounded or cannot backtrack far, so that no input is slow to read.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from string import ascii_uppercase

from engine.alphabet import Alphabet
from engine.marks import GREEN, GREY, YELLOW
from engine.rules import LENGTHS

NO_MARK = "?"  # a tile whose colour means different things in different games
GREY_SIGNS = ".-_"
ONE_LINE_LENGTH = 6  # on a board, a longer word goes on the line below its squares

# These two go inside a regex character class. The capitals are those of Latin, Greek, Cyrillic and Armenian.
LETTERS = "A-Za-zÀ-ÖØ-öø-\u02af\u0370-\u1fff\u3041-\u30fa"
CAPITALS = "".join(filter(str.isupper, map(chr, (*range(0x590), *range(0x1E00, 0x1F00)))))

_TILES = {
    tile: mark
    for mark, tiles in {
        GREY: "⬜⬛◻◼◽◾▫▪🔲🔳⚪⚫🤍🖤🩶❌✖",
        YELLOW: "🟨🟡💛🟦🔵💙",
        GREEN: "🟩🟢💚🟧🟠🧡✅",
        NO_MARK: "🟥🔴❤🟪🟣💜🟫🟤🤎",
    }.items()
    for tile in tiles
}
_TILE = f"[{''.join(_TILES)}]"
_SQUARES = {GREY: "⬜", YELLOW: "🟨", GREEN: "🟩"}
_COLOURS = dict(
    zip(
        ("white", "black", "grey", "gray", "yellow", "blue", "green", "orange", "red", "purple", "brown"),
        "⬜⬜⬜⬜🟨🟨🟩🟩🟥🟥🟥",
        strict=True,
    )
)
_SPOKEN = {"absent": GREY, "misplaced": YELLOW, "correct": GREEN}
_COLOUR, _STATE = "|".join(_COLOURS), "|".join(_SPOKEN)

# Tiles may be pasted as Discord's or Slack's emoji names, as colour words, or as the bot's lettered or spoken rows.
_NAMED_TILE = re.compile(
    rf"(?:<a?)?:(?:large_|medium_)?({_COLOUR})_(?:large_|medium_|small_){{0,2}}(?:square|circle|heart):(?:\d+>)?",
    re.IGNORECASE,
)
_COLOUR_ROW = re.compile(rf"\b(?:{_COLOUR})(?:[ ,/-]{{1,3}}(?:{_COLOUR})\b){{3,}}", re.IGNORECASE)
_LETTERED_ROW = re.compile(r"(?:<?:(?:[a-z]|u[0-9a-f]{2,5})[012][sc]:(?:\d+>)?)+(\n?)")
_SPOKEN_ROW = re.compile(
    rf"(?:\b[{CAPITALS}]{{4,11}}\b\*{{0,2}}(?: by .{{1,60}}?)?:? )?\b((?:[{CAPITALS}] (?:{_STATE})(?:, )?){{4,}})"
)

_NUMBER = r"(?:\d{1,3}(?:[,. ]\d{3})|\d{1,4})\b"
_SCORE = r"\b(?:\d{1,3}|x)/(?:\d{1,2}\b|∞)"
_NOISE = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        # Links.
        r"(?i)\b(?:https?://|www\.)[!-~]*|\b[\w.-]{1,40}\.(?:com|org|net|io|app|uk)\b[!-~]*",
        # The head and foot of a share.
        rf"(?i)\b[a-z]{{3,20}} #{_NUMBER}\W{{1,4}}{_SCORE}|\b(?:own |your )?daily \d{{4}}-\d\d-\d\d",
        r"\bWordleBot\s{1,4}Skill \d\d?/99\s{1,4}Luck \d\d?/99",
        rf"(?i)\b[{LETTERS}]{{5,20}}\W{{1,3}}{_NUMBER}\W{{1,4}}{_SCORE}|(?<!/){_SCORE}(?!/)",
        rf"(?i)(?<![#@/])\b(?:daily )?(?:wordle|absurdle|dordle|quordle|octordle)\b(?: +{_NUMBER})?",
        # Chat: a log's speaker, a forum's tags, mentions, hashtags, the line above a message, dates and times.
        r"^\[[\d/., ]{0,14}\d:\d\d[\d: APM]{0,6}\] [\w .]{1,32}:|(?i:\[/?(?:spoiler|code|quote|b|i)\])",
        r"<(?:[@#/]|t:)[^<>\n]{1,80}>|@[\w.]+|#\w+|```(?:text|txt|ansi|md)\b",
        r"^[\w .]{0,40} — [\w ,./]{0,24}\d:\d\d(?: [AP]M)?$|\b\d{1,4}([-/])\d\d?\1\d{2,4}\b(?<!\d{5})",
        r"\b\d\d?:\d\d\b(?: [AP]M\b)?",
        r"(?i)\b(?:archive )?(?:[a-z]{3,9} \d\d?,|\d\d? [a-z]{5,9}) 20[2-9]\d\b",
        # Labels and counts.
        r"(?i)\bI (?:tried|played|guessed|used)\b",
        r"(?i)\b(?:words|guesses|clues):(?=[\s|*`]{1,6}[a-z])",
        r"(?i)\b(?:guess|row|turn|try) \d\d?[:.)]|^\d{1,3}> \S{0,20}$",
        r"(?i)\b(?:\d{1,3}(?:,\d{3})+|\d{1,3}|\d{4}(?= words))"
        r" (?:(?:words?|answers?) (?:left|remaining|remain|fits?)|left|remaining)\b(?! ?[=:])(?:, from\b)?",
        r"\b\d{1,3}(?:,\d{3})+\b",
        # What our own boards say, where it could pass for a word or its marks.
        rf"\b(?:challenge|[Tt]ook back) \W?[{CAPITALS}]{{4,11}}\b|\bpar \d\d?\b|\b\d\d? letters\b",
        r"\b(?:hard mode|(?:fixed|perfect) opponent)\b|· (?:assisted|unscored|seed \d+)\b",
        rf"\bPlaced:?\W{{1,3}}[{CAPITALS}_](?: [{CAPITALS}_])+\b",
        rf"\b(?:Present|Out|Untried):? +[{CAPITALS}]\b(?:,? [{CAPITALS}]\b)*",
        rf"\bPlaced: [{CAPITALS}] \d\d?[a-z]{{2}}(?:, [{CAPITALS}] \d\d?[a-z]{{2}})*",
        rf"\bneeded the reply \(? ?{_TILE}+(?: [{CAPITALS}]{{4,11}} \))?|\b(?:Solved!|Lost\.|Given up\.|Ctrl-C)",
        r"\blength:\d+ opponent:\w+ seed:\d+|--length \d+ --seed \d+|^`?\d+`? [\w ]{0,40} · \d+ in ",
    )
]
# In every language, the bot's board has a title line, then its rows, the count of words left, and groups of letters.
_OUR_TITLE = re.compile(rf"(?m)^\W{{0,2}}Absurdle\W{{0,2}} · (?:(?!{_TILE}).){{1,200}}\n")
_COUNT, _SMALL = r"(?:\d{1,3}(?:[., ]\d{3})?|\.\.\.)", rf"[^\W\d_{CAPITALS}]{{1,20}}"
_WORDS_FIT = rf" \w+(?: {_SMALL}){{1,3}}"
_HEADING = rf"[{CAPITALS}](?:{_SMALL}| {_SMALL})(?: {_SMALL}){{0,2}}"
_FOLDED_ROWS = rf" · \d{{1,4}}\s[^\n·]{{1,60}}?(?=\s{_HEADING} `?[{CAPITALS}_] |\n|$)"
_BEFORE_LETTERS = rf"{_WORDS_FIT}\s{_HEADING} `?[{CAPITALS}_] [{CAPITALS}_] "  # a count that has not fallen yet
_OUR_LETTERS = re.compile(
    rf"(?<!\w)(?:(?:{_COUNT} → ){{1,7}}{_COUNT}|{_COUNT}(?={_BEFORE_LETTERS})){_WORDS_FIT}(?:{_FOLDED_ROWS})?"
    r"(?:\. [^\n]{1,200}\)\.)?"  # the runners-up
    rf"(?:(?: · |\s){_HEADING} `?[{CAPITALS}_](?: [{CAPITALS}_](?![\w’']))*`?(?!\w)){{0,4}}"
)
_COUNTED_ROW = re.compile(rf"(?m)^({_TILE}{{4,11}} +[{LETTERS}]{{4,11}}) +\d{{4,5}} *$")  # and the words it left
_TILED_LETTERS = re.compile(rf"(?<![{LETTERS}])(?:{_TILE}[{LETTERS}]\b ?){{4,11}}")
_FLAG_LETTERS = {0x1F1E6 + place: letter for place, letter in enumerate(ascii_uppercase)}
_OTHER_EMOJI = re.compile(r"<a?:\w+:\d+>|(?<!\w):\w{2,40}:(?!\w)")
_SPACED = [
    re.compile(rf"(?<!{one}){one}(?:[ ,|]{{1,3}}{one}(?!{one})){{3,}}") for one in (_TILE, rf"[{LETTERS}0-9._-]")
]
_PIECE = re.compile(rf"(?P<tiles>{_TILE}+)|(?P<equals>= *)?(?P<text>[\w.-]+)|(?:(?!{_TILE})[☀-⯿🀀-🫿]){{4,}}")
_JOINED = re.compile(rf"([{LETTERS}]{{4,}})[_-]?([012]+|(?<=-)\w+)")  # a word and its marks
_WRAPPED = re.compile(rf"(?:\d{{1,2}}\.)?[._-]{{0,3}}([{LETTERS}]+|\d+)[._-]{{0,3}}")


class Kind(Enum):
    WORD = auto()
    TILES = auto()  # coloured tiles, whose marks are the text as digits
    SIGNS = auto()  # marks in digits, or in the initials of colours
    PATTERN = auto()  # letters and gaps, which are marks only beside the word that they come from
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    text: str
    line: int

    @property
    def is_row(self) -> bool:
        return self.kind in (Kind.TILES, Kind.SIGNS, Kind.PATTERN)

    def is_word(self, length: int) -> bool:
        return self.kind is Kind.WORD and len(self.text) == length


def tokenise(text: str, alphabet: Alphabet) -> list[Token]:
    """Split `text`, which must already have been normalised by `alphabet.bare`, into tokens."""
    tokens: list[Token] = []
    for number, line in enumerate(_tidied(text).split("\n")):
        for piece in _PIECE.finditer(line):
            if piece["tiles"]:
                tokens.append(Token(Kind.TILES, "".join(map(_TILES.__getitem__, piece["tiles"])), number))
            elif piece["text"]:
                word = tokens[-1].text if tokens and tokens[-1].kind is Kind.WORD else ""
                parts = _parts(piece["text"], word, after_equals=bool(piece["equals"] and word))
                for kind, part in parts:
                    is_foreign = kind is Kind.WORD and not alphabet.spells(alphabet.lower(part))
                    tokens.append(Token(Kind.UNKNOWN if is_foreign else kind, part, number))
            else:
                tokens.append(Token(Kind.UNKNOWN, piece[0], number))
    return tokens


def colour_marks(signs: str) -> str | None:
    """Convert a row of digits, or of G, Y and one sign for grey, to marks. Return None for anything else."""
    signs = signs.lower()
    if set(signs) <= {GREY, YELLOW, GREEN}:
        return signs
    greys = set(signs) - {"g", "y"}
    if len(greys) > 1 or not greys <= set("bwx" + GREY_SIGNS):
        return None
    return "".join({"g": GREEN, "y": YELLOW}.get(sign, GREY) for sign in signs)


def _parts(text: str, word: str, *, after_equals: bool) -> Iterator[tuple[Kind, str]]:
    """Classify a run of letters, digits and signs, splitting it if need be. `word` is the word before it, if any."""
    ends_a_sentence = re.fullmatch(rf"[{LETTERS}]+\.", text) and not word.lower().startswith(text[:-1].lower())
    has_gaps = any(sign in text for sign in GREY_SIGNS) and not ends_a_sentence
    is_pattern = re.fullmatch(rf"[{LETTERS}._-]+", text) is not None
    if colour_marks(text) and (len(text) in LENGTHS or after_equals):
        yield Kind.SIGNS, text
    elif is_pattern and len(text) == len(word) > 3 and (has_gaps or (after_equals and text.lower() == word.lower())):
        yield Kind.PATTERN, text
    elif re.fullmatch(r"[._-]+|\d{1,3}", text):
        return  # a dash, a line's number or a count
    elif text.isalpha():
        yield Kind.WORD, text
    elif re.fullmatch(rf"(?:[{LETTERS}][012]){{2,}}", text):
        yield from ((Kind.WORD, text[::2]), (Kind.SIGNS, text[1::2]))
    elif (both := _JOINED.fullmatch(text)) and len(both[1]) == len(both[2]) and colour_marks(both[2]):
        yield from ((Kind.WORD, both[1]), (Kind.SIGNS, both[2]))
    elif (inner := _WRAPPED.fullmatch(text)) and inner[1] != text and not _is_mostly_gaps(text):
        yield from _parts(inner[1], word, after_equals=after_equals)
    else:
        yield Kind.PATTERN if is_pattern and len(text) in LENGTHS else Kind.UNKNOWN, text


def _is_mostly_gaps(text: str) -> bool:
    """Tell a pattern such as `cr___` from a word with punctuation, such as `left.` or `_crane_`."""
    letters = text.strip(GREY_SIGNS)
    return letters.isalpha() and len(letters) < 4 and len(text) - len(letters) > 1


def _tidied(text: str) -> str:
    """Rewrite each tile as one character, remove the noise, and join letters or tiles that were spaced out."""
    text = "\n".join(text.replace("\\", "").replace("\t", " ").splitlines())
    if "Absurdle" in text:
        text = _OUR_LETTERS.sub(" ; ", _OUR_TITLE.sub("", text))
    text = _NAMED_TILE.sub(lambda found: _COLOURS[found[1].lower()], text.translate(_FLAG_LETTERS))
    text = _TILED_LETTERS.sub(_tiled_letters, _COUNTED_ROW.sub(r"\1", text))
    text = _COLOUR_ROW.sub(lambda found: "".join(_COLOURS[c] for c in re.findall(_COLOUR, found[0].lower())), text)
    text = _LETTERED_ROW.sub(_lettered_row, text)
    text = _SPOKEN_ROW.sub(_spoken_row, text)
    text = _OTHER_EMOJI.sub("★", text)
    for noise in _NOISE:
        text = noise.sub(" ; ", text)  # The semicolon keeps the text on each side from being joined into a row.
    for spaced in _SPACED:
        text = spaced.sub(lambda found: re.sub("[ ,|]", "", found[0]), text)
    return text


def _lettered_row(found: re.Match[str]) -> str:
    tiles = [
        (name if len(name) == 1 else chr(int(name[1:], 16)), mark)
        for name, mark in re.findall(r":([a-z]|u[0-9a-f]{2,5})([012])[sc]:", found[0])
    ]
    return _as_squares(tiles) + found[1] * (len(tiles) <= ONE_LINE_LENGTH)


def _tiled_letters(found: re.Match[str]) -> str:
    pairs = found[0].replace(" ", "")
    return f" {pairs[::2]} {pairs[1::2].upper()} "


def _spoken_row(found: re.Match[str]) -> str:
    return _as_squares(
        [(letter, _SPOKEN[state]) for letter, state in re.findall(rf"([{CAPITALS}]) ([a-z]+)", found[1])]
    )


def _as_squares(tiles: list[tuple[str, str]]) -> str:
    """Write (letter, mark) pairs as a row of squares followed by the word in capitals."""
    return f" {''.join(_SQUARES[mark] for _, mark in tiles)} {''.join(letter for letter, _ in tiles).upper()} "
