"""Split a list into rows of cells. No pattern here can take long, since an upload may hold anything."""

import csv
import html
import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

import chardet

from engine.refusals import BadList
from engine.spelling import WRAPPING
from engine.text import tr

Row = tuple[int, list[str]]  # its line's number, and its cells

MAX_UNPACKED_MB, MAX_COLUMNS = 8, 20
BULLET = re.compile(r"^\s*+(?:\d+[.)]\s*+(?=\D)|[a-z]\)\s+|[-*•–]\s+)")
LIST_NAMES = ("word", "words", "answer", "answers", "solution", "solutions", "palabra", "palavra", "mot", "wort")

_MAX_SHEET_ROWS = 250_000
_NOT_A_ROW = re.compile(r"\s*+(?:#(?![,;\t])|//|```)|sep=|[-|: ]*+$")
_ANKI_COLUMN = re.compile(r"^#(?:deck|notetype|tags|guid) column:(\d{1,3})", re.MULTILINE)
_ARRAY = re.compile(r"""(?:\A|[=:(]|default)\s{0,9}+(?:set|list|tuple)?[\[({]{1,3}+(?=\s*+["'“`])([^\])}]*+)""")
_ENTITY, _NOTE = re.compile(r"&#?\w{1,7};"), re.compile(r"(?<=\w )\([^()]*+\)")
_GLOSSARY = re.compile(r": | [-–—=] ")
_FLAGS = re.compile(r"[^\W\d_]++/\S")
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def encoding_of(data: bytes, code_page: str = "cp1252") -> str | None:
    """Return a form of Unicode or the `code_page`, or None for what is not text."""
    return chardet.detect(data, include_encodings=[*_UNICODE, code_page], max_bytes=len(data) + 1)["encoding"]


def mostly(facts: Iterable[object]) -> bool:
    counted = list(map(bool, facts))
    return 2 * sum(counted) > len(counted)


def of_workbook(data: bytes) -> list[Row]:
    """Read the first sheet."""
    from openpyxl import load_workbook  # late, since few bots ever need it

    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_MB << 20:
            raise BadList(tr("That workbook unpacks to over {most} MB. Save its words as .csv.", most=MAX_UNPACKED_MB))
        sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
        rows = enumerate(sheet.iter_rows(max_row=_MAX_SHEET_ROWS, max_col=MAX_COLUMNS, values_only=True), 1)
        filled = [(number, [_text(cell) for cell in cells]) for number, cells in rows if any(cells)]
        width = max((at + 1 for _, cells in filled for at, cell in enumerate(cells) if cell), default=0)
        return [(number, cells[:width]) for number, cells in filled]
    except BadList:
        raise
    except Exception:  # noqa: BLE001 - a damaged workbook can raise almost anything
        raise BadList(tr("That is not a list that I can read. Save it as .txt, .csv, .json or .xlsx.")) from None


def of_text(text: str, name: str) -> tuple[list[Row], bool]:
    """Return the rows, and whether their form says that they are a table, and not words that happen to line up."""
    text = io.StringIO(text, newline=None).read()
    lines = ["" if _NOT_A_ROW.match(line) else line for line in text.split("\n")]
    body, start = "\n".join(lines), list(islice(filter(None, (line.strip(WRAPPING + ",;") for line in lines)), 50))
    is_json = re.match(r'\s*+(?:\{|\[\s*+(?:["\[{\]]|$))', body)
    try:
        if is_json:
            return _of_json(body), True
    except json.JSONDecodeError as error:
        if "{" in body and ":" in body:  # a plain array with a slip is read as source code
            why = tr("That JSON cannot be read. Line {line}: {cause}", line=error.lineno, cause=error.msg)
            raise BadList(why) from None
    code = "\n".join(line.partition("//")[0] for line in lines)
    if (array := _ARRAY.search(code.lstrip())) and code.lstrip().count("\n", 0, array.start()) < 10:
        first = 1 + code.count("\n", 0, code.find(array[1]))
        words = (re.findall(r"[^,]+", line) for line in array[1].rpartition("[")[2].split("\n"))
        return [(number, [word]) for number, found in enumerate(words, first) for word in found], False
    flagged = sum(bool(_FLAGS.match(line)) for line in start)
    if name.endswith(".dic") or (flagged and start[0].isdigit()) or 3 * flagged > len(start):  # Hunspell's stems
        return [(n, re.split(r"/|\t| \w\w:", line)[:1]) for n, line in enumerate(lines, 1) if line[:1].strip()], False
    if mostly(_GLOSSARY.search(BULLET.sub("", re.split(r"[\t;,|]", line)[0])) for line in start):
        return [(number, _GLOSSARY.split(BULLET.sub("", line), 1)) for number, line in enumerate(lines, 1)], True
    if len(start) == 1 and re.match(r"(?:[^,;\t]++[,\t][^;]++;){2}", start[0]):  # Quizlet's cards on one line
        lines = start[0].split(";")
    # The semicolon of an HTML entity, and a comma in a note, separate nothing.
    lines = [_NOTE.sub("()", _ENTITY.sub(lambda found: html.unescape(found[0]), line)) for line in lines]
    start = list(islice(filter(None, (line.strip(WRAPPING + ",;") for line in lines)), 50))
    mark = max("\t;,|，、", key=lambda mark: sum(mark in line for line in start) * (2 if mark == "\t" else 1))
    mark = mark if any(mark in line for line in start) else ";" if any(";" in line for line in lines) else ","
    anki = {int(number) - 1 for number in _ANKI_COLUMN.findall(text)}
    rows = [
        (number, [cell for at, cell in enumerate(cells) if at not in anki]) for number, cells in _split(lines, mark)
    ]
    return rows, mark in "\t|"


def _split(lines: list[str], mark: str) -> list[Row]:
    """If a quote never closes, or would swallow other rows, quotes are taken as plain characters."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=mark, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        rows = [(reader.line_num, cells) for cells in reader]
        if len(rows) == len(lines) or not any(c.count("\n") > 1 and mark in c for _, cells in rows for c in cells):
            return rows
    return [(number, line.split(mark)) for number, line in enumerate(lines, 1)]


def _of_json(body: str) -> list[Row]:
    """Read one document, or one to a line. A comma after a last item is forgiven."""
    try:
        if re.search(r"[\]}] *+\n *+[\[{]", body) and body.lstrip().partition("\n")[0].rstrip()[-1] in "]}":
            body = "[" + re.sub(r"(?<=[\]}])(?= *+\n\s*+[\[{])", ",", body) + "]"
        rows = list(_json_rows(json.loads(re.sub(r",(?=\s*+[\]}])", "", body))))
    except (RecursionError, ValueError) as error:
        raise error if isinstance(error, json.JSONDecodeError) else json.JSONDecodeError(str(error), body, 0) from None
    lines = {text: n for n, line in reversed(list(enumerate(body.split("\n"), 1))) for text in line.split('"')[1::2]}
    return [(lines.get(cells[0], 1), cells) for cells in rows if cells]


def _json_rows(value: object) -> Iterator[list[str]]:
    if isinstance(value, dict):
        lists = {key.lower(): each for key, each in value.items() if isinstance(each, list | dict)}
        named = [lists[key] for key in LIST_NAMES if key in lists] or [e for e in lists.values() if isinstance(e, list)]
        if named and (len(value) < MAX_COLUMNS or all(len(key) <= 2 for key in value)):  # a wrapper, and not a map
            yield from (row for each in named for row in _json_rows(each))
        elif all(isinstance(each, str) and not key.isdigit() for key, each in value.items()):
            yield from (["word", "back"], *map(list, value.items()))
        else:
            yield from ([_text(each) if key.isdigit() else key] for key, each in value.items())
    elif isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        if isinstance(value[0].get("words"), list):  # named groups
            yield from (row for each in value for row in _json_rows(each))
        else:
            yield (keys := list(value[0])[:MAX_COLUMNS])
            yield from ([_text(each.get(key)) for key in keys] for each in value)
    elif isinstance(value, list):
        yield from (list(map(_text, each)) if isinstance(each, list) else [_text(each)] for each in value)


def _text(cell: object) -> str:
    cell = next(iter(cell.values()), None) if isinstance(cell, dict) else cell
    return str(cell) if isinstance(cell, str | int | float) and not isinstance(cell, bool) else ""
