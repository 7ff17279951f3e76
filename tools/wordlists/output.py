"""Write the built files, the same bytes on every run."""

import gzip
from collections.abc import Iterable, Mapping
from pathlib import Path

from tools.wordlists.recipe import LENGTHS, Lists


def write_lists(lists: Lists, folder: Path) -> None:
    """Write the word lists and the definitions."""
    folder.mkdir(parents=True, exist_ok=True)
    for length in LENGTHS:
        for name, words in (("answers", lists.answers), ("guesses", lists.guesses)):
            (folder / f"{name}-{length}.txt").write_bytes(_lines(word for word in words if len(word) == length))
    (folder / "familiar.txt").write_bytes(_lines(lists.familiar))
    (folder / "crude.txt").write_bytes(_lines(lists.crude))
    rows = (f"{word}\t{definition.part}\t{definition.gloss}" for word, definition in lists.definitions.items())
    # Unlike gzip.compress, GzipFile writes the same header on every system and version of Python.
    with gzip.GzipFile(folder / "definitions.tsv.gz", "wb", mtime=0) as packed:
        packed.write(_lines(rows))


def copy_notices(notices: Mapping[str, Path], folder: Path) -> None:
    """Copy the sources' licence notices unchanged."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, notice in notices.items():
        (folder / name).write_bytes(notice.read_bytes())


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in sorted(lines)).encode("ascii")
