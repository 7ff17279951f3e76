"""Read a word list that is a table: CSV, TSV, a glossary, or columns between spaces. One column has the words."""

import csv
import re
from collections.abc import Sequence
from itertools import zip_longest

from engine.lists.entries import BULLET, WORD_HEADINGS, Line, Listing, are_varied, is_number, mostly, names_words, tidy
from engine.spelling import WRAPPING, normalise

_Row = tuple[int, list[str]]

_OTHER_HEADINGS = (
    *("back", "definition", "meaning", "translation", "hint", "clue", "note", "notes", "category"),
    *("count", "frequency"),
    *("english", "spanish", "french", "german", "portuguese", "englisch", "deutsch", "anglais", "francais", "ingles"),
    *("espanol", "portugues", "traduccion", "traduction", "traducao", "ubersetzung"),
)
_DETAIL_HEADINGS = (
    *("id", "rank", "score", "points", "weight", "freq", "length", "level", "difficulty", "pos", "type", "tags"),
    *("date", "source", "example", "comment", "comments", "description", "anzahl", "punkte", "notizen", "bedeutung"),
    *("frecuencia", "puntos", "notas", "definicion", "significado", "frequence", "frequencia", "pontos", "definicao"),
)
_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "suma", "soma")
_GLOSSARY = re.compile(r": | [-–—=] ")
_NOT_A_ROW = re.compile(r"\s*+#(?![,;\t])|sep=|[-|: ]*+$")
_SAMPLE = 200


def read(text: str, lines: Sequence[Line], *, is_a_sheet: bool) -> Listing | None:
    """Read the column of words, or return None if the text is no table. `is_a_sheet` is true for .csv and .tsv."""
    rows, delimiter = _rows(text, lines)
    rows = _without_titles(rows)
    if len(rows) == 1 and _are_only_headings(rows[0][1]) and (is_a_sheet or not _are_words_of_one_length(rows)):
        return Listing.of([], rows[0][1])
    if len(rows) < 2 or _are_words_of_one_length(rows):
        return None
    first, body = rows[0][1], [cells for _, cells in rows[1:_SAMPLE]]
    columns = [[cell for cell in cells if cell] for cells in zip_longest(*body, fillvalue="")]
    figures = {at for at, cells in enumerate(columns) if mostly(map(is_number, cells))}
    texts = [at for at, cells in enumerate(columns) if cells and at not in figures]
    has_heading = _is_a_heading(first, figures)
    is_square = mostly(len(cells) == len(first) for cells in body)
    is_declared = is_square and (is_a_sheet or (delimiter in ("\t", ";", ":") and len(first) <= 3))
    if not (figures or has_heading or is_declared or any(_describes(columns[at]) for at in texts)):
        return None
    headings = [normalise(cell) for cell in first] * has_heading
    named = (headings.index(heading) for heading in WORD_HEADINGS if heading in headings)
    column = next(iter([*named, *(at for at in texts if are_varied(columns[at])), *texts, 0]))
    kept = rows[has_heading:]
    if any(_ends_in_a_total([cells for _, cells in kept], at) for at in figures):
        kept.pop()
    others = [cell for _, cells in kept[:3] for at, cell in enumerate(cells) if at != column]
    found = [(number, cells[column]) for number, cells in kept if column < len(cells)]
    return Listing.of(found, first * has_heading + others)


def _rows(text: str, lines: Sequence[Line]) -> tuple[list[_Row], str]:
    """Return the rows and their delimiter. A table begins with headings, or with lines that mostly have cells."""
    start = [BULLET.sub("", line).strip(WRAPPING + ",;") for _, line in lines[:20] if not line.startswith("sep=")]
    start = [line for line in start if line]  # a spreadsheet saves its empty rows as delimiters
    if mostly(_GLOSSARY.search(re.split(r"[\t;,|]", line)[0]) for line in start):
        return [(number, list(map(tidy, _GLOSSARY.split(BULLET.sub("", line), 1)))) for number, line in lines], ":"
    for mark in "\t;,|":
        has_headings = any(mark in line and _are_only_headings(line.split(mark, _SAMPLE)) for line in start[:1])
        if has_headings or mostly(mark in line for line in start):
            return _delimited(text, mark), mark
    if len(start) > 2 and mostly(sum(not is_number(part) for part in line.split()) > 1 for line in start):
        return [(number, BULLET.sub("", line).split()) for number, line in lines], " "
    return [], ""


def _delimited(text: str, delimiter: str) -> list[_Row]:
    """Parse delimited rows. If a quote never closes, or would swallow rows, treat quotes as plain characters."""
    kept = ["\n" if _NOT_A_ROW.match(line) else line + "\n" for line in text.split("\n")]
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        reader = csv.reader(kept, delimiter=delimiter, skipinitialspace=True, strict=True, quoting=quoting)
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error:
            continue
        if not any(delimiter in cell.partition("\n")[2] and cell.count("\n") > 1 for _, row in rows for cell in row):
            tidied = [(number, [tidy(cell.partition(" #")[0]) for cell in cells]) for number, cells in rows]
            return [(number, cells if cells[-1] else cells[:-1]) for number, cells in tidied if any(cells)]
    return []


def _without_titles(rows: list[_Row]) -> list[_Row]:
    """Drop any title rows above the headings. A row with a number in it is never a title."""
    for at, (_, cells) in enumerate(rows[:9]):
        if any(map(is_number, cells)):
            break
        has_figures = any(is_number(cell) for _, below in rows[at + 1 : at + 2] for cell in below)
        is_under_titles = has_figures or all(len(set(filter(None, above))) == 1 for _, above in rows[:at])
        if len(cells) > 1 and is_under_titles and any(map(names_words, cells)):
            return rows[at:]
    return rows


def _are_words_of_one_length(rows: list[_Row]) -> bool:
    cells = [cell for _, row in rows[:_SAMPLE] for cell in row]
    return all(map(str.isalpha, cells)) and len(set(map(len, cells))) == 1


def _is_a_heading(cells: list[str], figures: set[int]) -> bool:
    known = sum(names_words(cell) or normalise(cell) in _OTHER_HEADINGS for cell in cells)
    return 2 * known >= len(cells) or any(at < len(cells) and not is_number(cells[at]) for at in figures)


def _are_only_headings(cells: list[str]) -> bool:
    """Return whether the cells are mostly known column names, of which one names a column of words."""
    others = (*_OTHER_HEADINGS, *_DETAIL_HEADINGS)
    cells = cells[:_SAMPLE]
    return any(map(names_words, cells)) and mostly(names_words(cell) or normalise(cell) in others for cell in cells)


def _describes(cells: list[str]) -> bool:
    """Return whether a column looks like definitions or categories, whose cells are long or repeated."""
    return mostly(cell.count(" ") > 1 for cell in cells) or not are_varied(cells)


def _ends_in_a_total(rows: list[list[str]], column: int) -> bool:
    if len(rows) < 2 or not any(normalise(cell) in _TOTALS for cell in rows[-1]):
        return False
    *counts, last = (int(re.sub(r"[^0-9]", "", "".join(cells[column : column + 1]))[:18] or 0) for cells in rows)
    return last == sum(counts)
