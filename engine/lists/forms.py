"""Find the entries of a list, whatever its form. No pattern here can take long, since an upload may hold anything."""

import io
import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse, islice
from statistics import median

from engine.lists import json_form, table_form
from engine.lists.entries import BULLET, LIST_NAMES, Line, Listing, is_number, lines_of, names_words, tidy
from engine.spelling import WRAPPING, normalise

_FLAGGED = re.compile(r"[^\W\d_]++/\S")
_ARRAY = re.compile(r"""(?:\A|[=:(]|default)\s{0,9}+(?:set|list|tuple)?[\[({]{1,3}+(?=\s*+["'“`])([^\])}]*+)""")
_ARTICLE = re.compile(r"(?i)^(?:(?:the|an?|to|el|l[aeo]s?|une?|una|der|die|das|eine?|[oa]s?|uma?) |l['’])(?=\w+$)")
_FENCE = re.compile(r"```\w*+[ \t]*+")
_CELL = re.compile(r"[^,;\t|，、]+")
_MANY = 4  # words on a line, which is then no phrase


def read(text: str, name: str, length: int | None = None) -> Listing:
    """Return the entries in a file's text. `name` is the file's name, and `length` the words' length if it is known."""
    text = io.StringIO(text, newline=None).read().replace("\ufeff", "")
    if "```" in text:  # as copied from a chat
        text = "\n".join("" if _FENCE.fullmatch(line) else line for line in text.split("\n"))
    lines, is_a_sheet = lines_of(text), name.lower().endswith((".csv", ".tsv"))
    found = (
        json_form.read(text)
        or _array(text, length)
        or _hunspell(lines, name)
        or table_form.read(text, lines, is_a_sheet=is_a_sheet)
        or _loose(lines, length, is_a_sheet=is_a_sheet)
    )
    return _without_articles(found)


def _array(text: str, length: int | None) -> Listing | None:
    """Read the first array in a piece of source code, or in JSON that has a syntax error."""
    code = "\n".join("" if line.lstrip(" \t")[:1] == "#" else line.partition("//")[0] for line in text.split("\n"))
    body = code.lstrip()
    arrays = list(islice(_ARRAY.finditer(body), 4))
    if not arrays or body.count("\n", 0, arrays[0].start()) > 9:
        return None
    first, *others = arrays
    before = code.count("\n", 0, len(code) - len(body) + first.start(1))
    inside = first[1].rpartition("[")[2]
    entries = _loose(lines_of("\n" * before + inside), length, is_a_sheet=False).entries
    return Listing(entries, [tidy(other[1].partition(",")[0]) for other in others])


def _hunspell(lines: Sequence[Line], name: str) -> Listing | None:
    """Read a Hunspell dictionary: a count, then stems with their flags. An indented line is a comment."""
    has_count = bool(lines) and lines[0][1].strip().isdigit()
    flagged = sum(bool(_FLAGGED.match(line)) for _, line in lines[:200])
    if not (name.lower().endswith(".dic") or (has_count and flagged) or 3 * flagged > len(lines[:200])):
        return None
    stems = [(number, line) for number, line in lines[has_count:] if not line[0].isspace()] or lines[has_count:]
    return Listing.of((number, re.split(r"/|\t| \w\w:", line.strip())[0]) for number, line in stems)


def _loose(lines: Sequence[Line], length: int | None, *, is_a_sheet: bool) -> Listing:
    """Read words between commas or spaces, skipping counts, bullets and a heading. `ice cream` stays one entry."""
    first, second, *_ = [line for _, line in lines[:2]] + ["", ""]
    has_heading = (is_a_sheet or bool(second)) and _is_a_heading(first, second, length, is_a_sheet=is_a_sheet)
    cells = [  # tuples of strings, unlike lists, add nothing to the garbage collector's pauses
        (number, tuple(filterfalse(is_number, cell.split())), cell)
        for number, line in lines[has_heading:]
        for cell in _cells(BULLET.sub("", line))
    ]
    sizes = [len(parts) for _, parts, _ in cells if parts]
    are_many = len(sizes) == 1 or median(sizes or [0]) >= _MANY
    found = []
    for number, parts, cell in cells:
        quoted = all(part[0] in WRAPPING and part[-1] in WRAPPING for part in parts)
        apart = are_many or quoted or all(len(tidy(part)) == length for part in parts)
        found += [(number, part) for part in parts] if apart else [(number, " ".join(parts) or cell)]
    return Listing.of(found, [line for _, line in lines[:has_heading]])


def _cells(line: str) -> Iterable[str]:
    """Split a line at its delimiters. `re.split` would hold the GIL for the whole of a long line."""
    return [line] if line.isalpha() else (cell[0] for cell in _CELL.finditer(line))


def _is_a_heading(first: str, second: str, length: int | None, *, is_a_sheet: bool) -> bool:
    parts = [part for part in re.split(r"[\s,;]+", first) if part]
    if len(parts) != 1:
        over_counts = any(map(is_number, second.split()[1:])) and not any(map(is_number, parts))
        return over_counts and any(map(names_words, parts))
    could_be_a_word = length is None and not is_a_sheet
    is_named = normalise(parts[0], ":") in LIST_NAMES[:2] if could_be_a_word else names_words(parts[0])
    return is_named and len(tidy(parts[0])) != length


def _without_articles(found: Listing) -> Listing:
    """Remove the articles from a vocabulary list, as in `der Hund`. In other lists, such an entry is a phrase."""
    if 3 * sum(bool(_ARTICLE.match(entry)) for entry in found.entries) < len(found.entries):
        return found
    return Listing.of(((line, _ARTICLE.sub("", entry)) for entry, line in found.entries.items()), found.passed_over)
