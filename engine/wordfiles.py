"""Read word lists as people save them, and the data that ships beside ours."""

import codecs
import gzip
import re
from functools import cache
from pathlib import Path

from engine.refusals import WordListError
from engine.rules import LENGTHS
from engine.spelling import is_letters, normalise

SHIPPED = Path(__file__).parent / "words"
MAX_BYTES = 8 << 20


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else from Windows' Western page."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def read_words(path: Path, length: int) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WordListError(f"Cannot read the word list {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise WordListError(f"The word list {path} is larger than {MAX_BYTES >> 20} MB.")
    words = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", decode(data)), 1):
        word = normalise(line.partition("#")[0])
        if len(word) == length and is_letters(word):
            words.append(word)
        elif word:
            raise WordListError(f"{path}, line {number}: {line[:40]!r} is not a word of {length} letters, A to Z.")
    return words


def lengths_in(folder: Path) -> list[int]:
    """The lengths that a folder has lists for. There is at least one."""
    try:
        names = {path.name for path in folder.iterdir()}
    except OSError as error:
        raise WordListError(f"Cannot read the folder of word lists {folder}: {error.strerror}.") from None
    lengths = [length for length in LENGTHS if f"answers-{length}.txt" in names]
    for length in LENGTHS:
        if f"guesses-{length}.txt" in names and length not in lengths:
            raise WordListError(f"{folder} has guesses-{length}.txt but no answers-{length}.txt.")
    if not lengths:
        raise WordListError(f"{folder} has no word lists: it needs answers-N.txt, for an N from 4 to 11.")
    return lengths


@cache
def crude_words() -> frozenset[str]:
    """Words that the game never volunteers."""
    return frozenset((SHIPPED / "crude.txt").read_text("ascii").split())


@cache
def familiar_words() -> frozenset[str]:
    """Everyday words that are not answers, such as plurals."""
    return frozenset((SHIPPED / "familiar.txt").read_text("ascii").split())


def commonness(length: int) -> dict[str, int]:
    """A grade from 1, for a rare word, to 8, for an everyday one. The rarest words have none."""
    with gzip.open(SHIPPED / "commonness.tsv.gz", "rt", encoding="ascii") as file:
        rows = (line.split() for line in file if line.startswith(f"{length}\t"))
        return {word: int(grade) for _, grade, *words in rows for word in words}


def definition(word: str) -> tuple[str, str] | None:
    """The part of speech and the meaning of one of the shipped answers."""
    entry = _definitions().get(word)
    if entry is None:
        return None
    part, _, meaning = entry.partition("\t")
    return part, meaning


@cache
def _definitions() -> dict[str, str]:
    lines = gzip.decompress((SHIPPED / "definitions.tsv.gz").read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)
