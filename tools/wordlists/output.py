"""Write one language's files, the same bytes on every run."""

import gzip
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.languages import ENGLISH
from tools.wordlists.description import Description


@dataclass(frozen=True)
class Lists:
    """One language's words, all folded. `answers` gives each its spelling; `guesses` and `familiar` leave them out."""

    answers: dict[str, str]
    guesses: set[str]
    familiar: set[str]
    levels: dict[str, set[str]]
    grades: dict[str, int]
    definitions: dict[str, tuple[str, str]]  # a part of speech, which may be empty, and a meaning


def write_lists(description: Description, lists: Lists, out: Path) -> None:
    """Write the name, the keyboard, the word lists, the grades and any definitions."""
    # The engine reads English from the top folder, and has its alphabet built in.
    folder = out if description.code == ENGLISH else out / description.code
    folder.mkdir(parents=True, exist_ok=True)
    if description.code != ENGLISH:
        (folder / "alphabet.txt").write_bytes("".join(f"{row}\n" for row in description.keyboard).encode())
    (folder / "name.txt").write_bytes(_lines([description.name]))
    for length in description.alphabet.lengths:
        answers = (spelling for word, spelling in lists.answers.items() if len(word) == length)
        (folder / f"answers-{length}.txt").write_bytes(_lines(answers))
        (folder / f"guesses-{length}.txt").write_bytes(_lines(word for word in lists.guesses if len(word) == length))
    (folder / "familiar.txt").write_bytes(_lines(lists.familiar))
    for level, labelled in lists.levels.items():
        (folder / f"{level}.txt").write_bytes(_lines(labelled))
    groups: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for word, grade in sorted(lists.grades.items()):
        groups[len(word), grade].append(word)
    rows = (f"{length}\t{grade}\t{' '.join(words)}" for (length, grade), words in groups.items())
    _write_packed(folder / "commonness.tsv.gz", rows)
    if lists.definitions:
        rows = (f"{word}\t{part}\t{meaning}" for word, (part, meaning) in lists.definitions.items())
        _write_packed(folder / "definitions.tsv.gz", rows)


def copy_notices(description: Description, sources: Path, out: Path) -> None:
    """Copy the sources' licence notices unchanged."""
    (out / "notices").mkdir(parents=True, exist_ok=True)
    for name, notice in description.notices.items():
        shutil.copyfile(sources / notice, out / "notices" / f"{name}.txt")


def summary(description: Description, lists: Lists) -> Iterator[str]:
    """Yield the lines that give the size of each list."""
    for length in description.alphabet.lengths:
        answers = sum(len(word) == length for word in lists.answers)
        guesses = sum(len(word) == length for word in lists.guesses)
        yield f"{description.code}, {length} letters: {answers:,} answers, {answers + guesses:,} valid guesses\n"
    levels = ", ".join(f"{len(words):,} {level}" for level, words in lists.levels.items())
    yield f"{description.code}: {len(lists.familiar):,} familiar, {levels}, {len(lists.definitions):,} defined\n"


def _write_packed(file: Path, lines: Iterable[str]) -> None:
    # Unlike gzip.compress, GzipFile writes the same header on every system and version of Python.
    with gzip.GzipFile(file, "wb", mtime=0) as packed:
        packed.write(_lines(lines))


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in sorted(lines)).encode()
