"""Find a list's entries. An entry is text that was meant as one word, and may not be valid."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from statistics import mean

from engine.languages import Language, codes, language_of
from engine.lists import rows as splitting
from engine.lists.rows import BULLET, LIST_NAMES, MAX_COLUMNS, Row, encoding_of, mostly
from engine.refusals import BadList
from engine.spelling import WRAPPING, composed, normalise
from engine.text import tr

_SAMPLE = 200  # rows
_NUMBER = re.compile(r"[-+#]?\d[\d.,_ ]*+(?:e[-+]?\d+)?%?|[-+]?\.\d+", re.IGNORECASE)
_EXTRAS = re.compile(
    r"(?<=\w)(?:</\w+>)*+<(?:br|div).*+|</?[a-z][^<>]*+>|\[sound:[^\[\]]*+\]"  # a card's later lines go too
    r"|(?<=\w )\([^()]*+\).*+|(?<=[\w\s])(?:\([^()]*+\)|\[[^\[\]]*+\])|^\([^()]*+\) |\s#.*+"
)
_CARD_FACES = ("front", "term")  # headings that say nothing of which side has the language's words
_WORD_HEADINGS = (
    *(*LIST_NAMES, "lemma", "headword", "token", "vocabulary", "vocab", "guess", "guesses", "entry", "name", "names"),
    *("text", "ortho", "palabras", "mots", "worter", "palavras", "nombre", "nom", "nome", "begriff", "vokabel"),
    *("parola", "woord", "slowo", "termo", "terme", "termino", "character", "слово", "nomen", "spelling", *_CARD_FACES),
)
_OTHER_HEADINGS = (
    *("definition", "meaning", "translation", "hint", "clue", "note", "notes", "category", "count", "frequency"),
    *("topic", "level", "artikel", "plural"),
)
_HEADINGS = (
    *(*_WORD_HEADINGS, *_OTHER_HEADINGS, "back", "english", "spanish", "french", "german", "portuguese", "italian"),
    *("dutch", "polish", "ingles", "anglais", "englisch", "inglese", "engels", "angielski"),
    *(normalise(language_of(code).name) for code in codes()),
)


@dataclass(frozen=True)
class Listing:
    rows: list[Row]  # cleaned, and without any headings
    headings: list[str]
    chosen: list[int] | None  # the columns that have the words; None for all, and empty if that is unclear

    @cached_property
    def entries(self) -> dict[str, int]:
        """Each one's text, and the line where it first stands."""
        found: dict[str, int] = {}
        for line, cells in self.rows:
            for at, cell in enumerate(cells):
                if cell and (self.chosen is None or at in self.chosen) and (cell.isalpha() or not _is_number(cell)):
                    found.setdefault(cell, line)
        return found

    @property
    def columns(self) -> dict[int, list[str]]:
        """The first cells of each column that has text."""
        columns = zip_longest(*(cells[:MAX_COLUMNS] for _, cells in self.rows[:_SAMPLE]), fillvalue="")
        filled = (list(filter(None, cells)) for cells in columns)
        return {at: cells for at, cells in enumerate(filled) if mostly(not _is_number(cell) for cell in cells)}

    @property
    def passed_over(self) -> list[str]:
        others = (cells[:3] for at, cells in self.columns.items() if self.chosen and at not in self.chosen)
        return list(dict.fromkeys(filter(None, [*self.headings[:9], *(cell for cells in others for cell in cells)])))


def read(data: bytes, name: str, language: Language, length: int | None = None, letters: str = "") -> Listing:
    """Read a file, or raise `BadList`. `length` is the words' if it is known, and `letters` adds to the language's."""
    name, encoding = name.lower(), None
    if data.startswith(b"PK\3\4"):
        rows, is_table, is_sheet = splitting.of_workbook(data), True, True
    elif data.startswith((b"%PDF", b"{\\rtf")) or not (encoding := encoding_of(data, language.code_page)):
        raise BadList(tr("That is not a list that I can read. Save it as .txt, .csv, .json or .xlsx."))
    else:
        text, is_sheet = data.decode(encoding, "replace").replace("\ufeff", ""), name.endswith((".csv", ".tsv"))
        rows, is_table = splitting.of_text(text, name)
    raw = _between_spaces(_cleaned(rows, language), length)
    listing = _without_headings(raw, length, is_sheet=is_sheet)
    listing = replace(listing, chosen=_columns_of_words(listing, language, is_table=is_table or is_sheet))
    if encoding and not data.isascii() and not encoding.lower().startswith("utf"):
        known = f"’{language.accents}{letters}"
        for entry in (listing if listing.chosen else replace(listing, chosen=None)).entries:
            if not entry.isascii() and any(each > "~" and each not in known for each in entry.lower()):
                raise BadList(
                    tr(
                        "That file is not Unicode, and its encoding gives letters that {language} does not have. "
                        "Save it as UTF-8.",
                        language=language.name,
                    )
                )
    rows = [(line, [c if c.isascii() else composed(c).strip(WRAPPING) for c in cells]) for line, cells in listing.rows]
    return replace(listing, rows=rows)


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _cleaned(rows: list[Row], language: Language) -> list[Row]:
    """Remove from each cell its HTML, sound, numbering, note and article. Drop the rows that are then empty."""

    def clean(cell: str) -> str:
        cell = _EXTRAS.sub("", BULLET.sub("", cell))
        return cell.replace("\xa0", " ").strip(WRAPPING + ",;")

    rows = [(line, [cell if cell.isalpha() else clean(cell) for cell in cells]) for line, cells in rows]
    # A vocabulary list in another language, as at the top of a host's folder, loses that language's articles.
    sample, any_article = [cells[0] for _, cells in rows[:_SAMPLE] if any(cells)], _article(*map(language_of, codes()))
    article = any_article if 3 * sum(bool(any_article.match(c)) for c in sample) > len(sample) else _article(language)
    return [(line, [c if c.isalpha() else article.sub("", c) for c in cells]) for line, cells in rows if any(cells)]


def _article(*languages: Language) -> re.Pattern[str]:
    articles = (each.replace("'", "['’]") if "'" in each else f"{each} +" for one in languages for each in one.articles)
    return re.compile(rf"(?i)^(?:{'|'.join(articles) or '(?!)'})(?=\w+$)")


def _between_spaces(rows: list[Row], length: int | None) -> list[Row]:
    """Split cells at spaces, unless they are more likely phrases, such as `ice cream`."""
    sample = [cell.split() for _, cells in rows[:_SAMPLE] for cell in cells[:_SAMPLE] if cell]
    is_one_column = mostly(len(list(filter(None, cells))) == 1 for _, cells in rows[:_SAMPLE])
    are_many = len(sample) == 1 or mostly(len(parts) > 2 or any(map(_is_number, parts)) for parts in sample)

    def split(cell: str) -> list[str]:
        parts = [part.strip(WRAPPING) for part in cell.split()]
        are_words = (is_one_column and are_many) or {len(part) for part in parts} == {length}
        return parts if parts and are_words else [cell]

    return [
        (line, [part for cell in cells for part in (split(cell) if " " in cell else [cell])]) for line, cells in rows
    ]


def _without_headings(rows: list[Row], length: int | None, *, is_sheet: bool) -> Listing:
    """Take off the row of headings, any title above it, and a last row of totals."""
    if len(rows) == 1 and is_sheet and len(list(filter(None, rows[0][1]))) > 1:
        return Listing([], rows[0][1], None)
    body = [cells for _, cells in rows[:_SAMPLE]]
    width = Counter(map(len, body)).most_common(1)[0][0] if body else 0
    figures = {at for at in range(min(width, MAX_COLUMNS)) if mostly(_is_number(c[at]) for c in body[-2:] if c[at:])}

    def is_heading(at: int, cells: list[str]) -> bool:
        names = [normalise(cell, ":") for cell in cells[:MAX_COLUMNS] if cell]
        if len(cells) == 1:
            is_named = (
                "".join(names) in (_WORD_HEADINGS if is_sheet or length else LIST_NAMES[:2]) and len(cells[0]) != length
            )
            return is_named and (is_sheet or len(body) > 1) and all(" " in above[0] for above in body[:at])
        if len(body) == 1 or any(map(_is_number, cells)):
            return False
        is_under_titles = all(len({c for c in above if c and c[-1] != ":"}) <= 1 for above in body[:at])
        stands_out = is_sheet and all(map(str.istitle, cells)) and all(c.islower() for c in body[-1] if c.isalpha())
        known = sum(name in _HEADINGS for name in names)
        is_known = 2 * known >= len(names) > 1 and (is_under_titles or known == len(names))
        is_over_figures = any(cells[column : column + 1] not in ([], [""]) for column in figures)
        return (is_known or (is_under_titles and (is_over_figures or stands_out))) and len(cells) >= width

    top = max((at + 1 for at, cells in enumerate(body[:6]) if is_heading(at, cells)), default=0)
    has_total = top and figures and normalise(rows[-1][1][0]) == "total" and rows[-1][1][0].istitle()
    return Listing(rows[top : -1 if has_total else None], body[top - 1] if top else [], None)


def _columns_of_words(listing: Listing, language: Language, *, is_table: bool) -> list[int] | None:
    """Take the column whose cells are words of the language, or all if all are. A heading settles any doubt."""
    columns, widths = listing.columns, Counter(len(cells) for _, cells in listing.rows[:_SAMPLE])
    is_even = len(listing.rows) > 1 and (2 * max(widths.values()) > widths.total() or min(widths) > 1)
    is_square = is_even and max(widths) <= MAX_COLUMNS
    headings = [normalise(each, ":") for each in listing.headings]
    named = next((headings.index(each) for each in _WORD_HEADINGS if each in headings), None)
    if named is not None and named not in columns:
        return [named]
    if len(columns) < 2 or not (headings or (is_square and widths.most_common(1)[0][0] > 1)):
        return None
    # Words differ from row to row, and parts of speech or categories do not.
    varied = [at for at, cells in columns.items() if 4 * len(set(cells)) >= 3 * len(cells) or at == named]
    others = {at for at, heading in enumerate(headings) if heading in _OTHER_HEADINGS}
    likely = [at for at in varied if at not in others and mostly(map(str.isalpha, columns[at]))]
    grades = language.recognition(cell for at in likely for cell in columns[at])
    graded = {at: [grades[cell] for cell in columns[at] if len(cell) in language.lengths] for at in likely}
    means = {at: mean(each) for at, each in graded.items() if mostly(each)}
    # Every list has some borrowed English, so a column of translations can pass for rare words.
    good = [at for at in means if means[at] >= 0.7 * max(means.values())]
    if named is not None and (named in good or not good):
        return [named]
    if named is not None and headings[named] not in _CARD_FACES:
        return []
    if len(good) == 1 or (not good and len(likely) == 1):
        return good or likely
    return None if len(good) == len(columns) or not (is_table or headings) else []
