"""Write the built files, the same bytes on every run."""

import gzip
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from tools.wordlists.recipe import LENGTHS, Lists


def write_lists(lists: Lists, folder: Path) -> None:
    """Write the word lists, the definitions and the grades."""
    folder.mkdir(parents=True, exist_ok=True)
    for length in LENGTHS:
        for name, words in (("answers", lists.answers), ("guesses", lists.guesses)):
            (folder / f"{name}-{length}.txt").write_bytes(_lines(word for word in words if len(word) == length))
    (folder / "familiar.txt").write_bytes(_lines(lists.familiar))
    for level, labelled in lists.levels.items():
        (folder / f"{level}.txt").write_bytes(_lines(labelled))
    rows = (f"{word}\t{definition.part}\t{definition.gloss}" for word, definition in lists.definitions.items())
    _write_packed(folder / "definitions.tsv.gz", rows)
    groups: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for word, grade in sorted(lists.grades.items()):
        groups[len(word), grade].append(word)
    rows = (f"{length}\t{grade}\t{' '.join(words)}" for (length, grade), words in groups.items())
    _write_packed(folder / "commonness.tsv.gz", rows)


def copy_notices(notices: Mapping[str, Path], folder: Path) -> None:
    """Copy the sources' licence notices unchanged."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, notice in notices.items():
        (folder / name).write_bytes(notice.read_bytes())


def _write_packed(file: Path, lines: Iterable[str]) -> None:
    # Unlike gzip.compress, GzipFile writes the same header on every system and version of Python.
    with gzip.GzipFile(file, "wb", mtime=0) as packed:
        packed.write(_lines(lines))


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in sorted(lines)).encode("ascii")
