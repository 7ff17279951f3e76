"""Find the entries of a list, whatever its form. An entry is what was meant as one word, and may not be one."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import median

from engine.spelling import WRAPPING, composed, normalise

Entries = dict[str, int]  # each one's text, and the line where it first stands
_Line = tuple[int, str]
_Row = tuple[int, list[str]]

_LONE_HEADINGS = ("word", "words", "answer", "answers", "solution", "solutions", "palabra", "palavra", "mot", "wort")
_WORD_HEADINGS = (
    *_LONE_HEADINGS,
    *("lemma", "headword", "term", "token", "vocabulary", "vocab", "guess", "guesses", "entry", "name", "names"),
    *("text", "ortho", "palabras", "mots", "worter", "palavras", "nombre", "nom", "nome", "begriff", "vokabel"),
    *("termo", "terme", "termino", "слово"),
)
_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "suma", "soma")
_NUMBER = re.compile(r"[-+#]?\d[\d.,_ ]*(?:e[-+]?\d+)?%?|[-+]?\.\d+", re.IGNORECASE)
_BULLET = re.compile(r"^(?:\d+[.):]|[-*•–])\s+")
_ARRAY = re.compile(r"\s*(?://.*\s*)*(?:[\w .:<>\[\]$]{1,80}=|export default)?\s*(?:\w+ ?)?(?:\w+\()?[\[({]+")
_FLAGGED = re.compile(r"[^\W\d_]+/\S+")
_MANY = 4  # words on a line, which is then no phrase


def lines_of(text: str) -> list[_Line]:
    """Numbered, without comments, and without those that are blank."""
    numbered = ((number, line.partition("#")[0]) for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1))
    return [(number, line) for number, line in numbered if _tidy(line)]


def entries(text: str, name: str, length: int | None = None) -> Entries:
    """`name` is the file's, and `length` is that of its words, if that is known."""
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "")
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)  # as copied from a chat
    found = _json(text)
    if found is None:
        text = _inside_brackets(text)
        lines = lines_of(text)
        found = _hunspell(lines, name) or _table(text, lines) or _loose(lines, length, name)
    return first_places(found)


def first_places(found: Sequence[_Line]) -> Entries:
    places: Entries = {}
    for line, entry in found:
        if entry := _tidy(entry):
            places.setdefault(entry, line)
    return places


def _tidy(entry: str) -> str:
    return composed(entry).strip(WRAPPING)


def _json(text: str) -> list[_Line] | None:
    """One document, or one to a line."""
    body = "\n".join(line for line in text.split("\n") if not line.lstrip().startswith(("#", "//"))).strip()
    for document in (body, f"[{','.join(filter(str.strip, body.splitlines()))}]") if body[:1] in ("[", "{") else ():
        try:
            words = list(_strings(json.loads(document)))
        except (ValueError, RecursionError):
            continue
        lines = {
            quoted: number
            for number, line in reversed(list(enumerate(text.split("\n"), 1)))
            for quoted in line.split('"')[1::2]
        }
        return [(lines.get(word, 1), word) for word in words]
    return None


def _strings(value: object, *, in_a_list: bool = False) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        is_a_row = in_a_list and any(isinstance(item, int | float) for item in value)
        for item in [each for each in value if isinstance(each, str)][:1] if is_a_row else value:
            yield from _strings(item, in_a_list=True)
    elif isinstance(value, dict):
        yield from _strings(_words_of(value, is_a_record=in_a_list))


def _words_of(fields: dict[str, object], *, is_a_record: bool) -> object:
    """An object is a record of one word, a wrapper round lists, or a map from each word to its count or meaning."""
    named = {normalise(key): value for key, value in fields.items()}
    lists = [value for value in fields.values() if isinstance(value, list)]
    is_small = len(fields) < 20
    for heading in _WORD_HEADINGS if is_small else ():
        if isinstance(named.get(heading), str if is_a_record else list | dict):
            return named[heading]
    if is_a_record and not lists:
        return next((value for value in fields.values() if isinstance(value, str)), list(fields))
    return lists if lists and (is_small or all(len(key) <= 2 for key in fields)) else list(fields)


def _inside_brackets(text: str) -> str:
    """Of an array in source code, or of JSON with a slip in it. Lines keep their numbers."""
    opening = _ARRAY.match(text[:2000])
    closing = re.search(r"[\])}][\])};\s]*(?:as const;?\s*)?$", text[-200:])
    if not (opening and closing):
        return text
    inside = text[opening.end() : len(text) - len(closing[0])]
    return "\n" * opening[0].count("\n") + re.sub(r"//.*", "", inside)


def _hunspell(lines: Sequence[_Line], name: str) -> list[_Line]:
    """A count, then stems with their flags. An indented line is a comment."""
    has_count = bool(lines) and lines[0][1].strip().isdigit()
    flagged = sum(bool(_FLAGGED.match(line)) for _, line in lines[:200])
    if not (name.lower().endswith(".dic") or (has_count and flagged) or 3 * flagged > len(lines[:200])):
        return []
    stems = [(number, line) for number, line in lines[has_count:] if not line[0].isspace()] or lines[has_count:]
    return [(number, re.split(r"/|\t| +\w\w:", line.strip())[0]) for number, line in stems]


def _table(text: str, lines: Sequence[_Line]) -> list[_Line]:
    """The column of words, if the other columns hold something else."""
    rows = _without_titles(_rows(text, lines))
    if len(rows) < 2:
        return []
    heading = [normalise(cell) for cell in rows[0][1]]
    sample = [cells for _, cells in rows[1:200]]
    if len({len(cell) if cell.isalpha() else -n for _, row in rows[:200] for n, cell in enumerate(row, 1)}) == 1:
        return []
    columns = list(zip_longest(*sample, fillvalue=""))
    numeric = [at for at, cells in enumerate(columns) if _mostly([bool(_NUMBER.fullmatch(c)) for c in cells if c])]
    named = next((heading.index(word) for word in _WORD_HEADINGS if word in heading), None)
    wordy = [at for at, cells in enumerate(columns) if _holds_words(cells)]
    is_square = all(len(cells) == len(heading) for cells in sample)
    if len(wordy) == len(columns) and not (is_square and (len(heading) == 2 or named is not None)):
        return []
    others = [at for at in range(len(columns)) if at not in numeric]
    column = next(iter(wordy + others), 0) if named is None else named
    has_heading = named is not None or any(at < len(heading) and not _NUMBER.fullmatch(heading[at]) for at in numeric)
    found = [(number, cells[column]) for number, cells in rows[has_heading:] if column < len(cells)]
    return found[:-1] if any(_is_a_total([cells for _, cells in rows[has_heading:]], at) for at in numeric) else found


def _without_titles(rows: list[_Row]) -> list[_Row]:
    """From the row of headings on, if the rows above it have no figures."""
    for at, (_, cells) in enumerate(rows[:9]):
        if any(map(_NUMBER.fullmatch, cells)):
            break
        has_figures = any(_NUMBER.fullmatch(cell) for _, below in rows[at + 1 : at + 2] for cell in below)
        is_under_titles = has_figures or all(len(set(filter(None, above))) < len(cells) for _, above in rows[:at])
        if len(cells) > 1 and is_under_titles and any(normalise(cell) in _WORD_HEADINGS for cell in cells):
            return rows[at:]
    return rows


def _is_a_total(rows: list[list[str]], column: int) -> bool:
    """Whether the last row is a spreadsheet's sum of the others."""
    if not any(normalise(cell) in _TOTALS for cell in rows[-1]):
        return False
    *counts, last = (int(re.sub(r"\D", "", "".join(cells[column : column + 1]))[:18] or 0) for cells in rows)
    return last == sum(counts)


def _rows(text: str, lines: Sequence[_Line]) -> list[_Row]:
    """None, unless the first lines have several cells."""
    start = [line.strip(WRAPPING + ",;") for _, line in lines[:20] if not line.lower().startswith("sep=")]
    delimiter = next((mark for mark in "\t;,|" if _mostly([mark in line for line in start])), None)
    if delimiter is None:
        return []
    kept = ("" if re.match(r"\s*#(?![,;\t])|sep=|[-|: ]*$", line) else line for line in text.split("\n"))
    reader = csv.reader((line + "\n" for line in kept), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [_tidy(cell.partition(" #")[0]) for cell in cells]) for cells in reader]
    except csv.Error:
        return []
    return [(number, cells if cells[-1] else cells[:-1]) for number, cells in rows if any(cells)]


def _holds_words(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return _mostly([cell.isalpha() for cell in filled]) and 4 * len(set(filled)) >= 3 * len(filled)


def _mostly(facts: Sequence[bool]) -> bool:
    return 2 * sum(facts) > len(facts)


def _loose(lines: Sequence[_Line], length: int | None, name: str) -> list[_Line]:
    """Words between commas or spaces, with any counts, bullets and heading. `ice cream` stays one entry."""
    cells = [
        (number, [part for part in cell.split() if not _NUMBER.fullmatch(part)], cell)
        for number, line in lines
        for cell in re.split(r"[,;\t|，、]", _BULLET.sub("", line.strip()))
    ]
    if len(lines) > 1 and _is_heading(lines[0][1], lines[1][1], length, name):
        cells = [cell for cell in cells if cell[0] != lines[0][0]]
    sizes = [len(parts) for _, parts, _ in cells if parts]
    are_many = len(sizes) == 1 or median(sizes or [0]) >= _MANY
    found = []
    for number, parts, cell in cells:
        quoted = all(part[0] in WRAPPING and part[-1] in WRAPPING for part in parts)
        apart = are_many or quoted or all(len(_tidy(part)) == length for part in parts)
        found += [(number, part) for part in parts] if apart else [(number, " ".join(parts) or cell)]
    return found


def _is_heading(first: str, second: str, length: int | None, name: str) -> bool:
    parts = [normalise(part).rstrip(":") for part in re.split(r"[\s,;]+", first.strip())]
    over_counts = any(map(_NUMBER.fullmatch, second.split()[1:])) and not any(map(_NUMBER.fullmatch, parts))
    if len(parts) > 1:
        return over_counts and any(part in _WORD_HEADINGS for part in parts)
    may_be_a_word = length is None and not name.lower().endswith((".csv", ".tsv"))
    return parts[0] in (_LONE_HEADINGS[:2] if may_be_a_word else _LONE_HEADINGS) and len(parts[0]) != length
