"""Write one language's files, the same bytes on every run."""

import gzip
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from tools.wordlists.languages.alphabet import LENGTHS
from tools.wordlists.languages.description import Description
from tools.wordlists.languages.recipe import Lists


def write_lists(description: Description, lists: Lists, folder: Path) -> None:
    """Write the name, the keyboard, the word lists, the grades and any definitions."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "name.txt").write_bytes(_lines([description.name]))
    (folder / "alphabet.txt").write_bytes("".join(f"{row}\n" for row in description.keyboard).encode())
    for length in LENGTHS:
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
    if lists.definitions:  # the source gives no part of speech
        _write_packed(
            folder / "definitions.tsv.gz", (f"{word}\t\t{sense}" for word, sense in lists.definitions.items())
        )


def _write_packed(file: Path, lines: Iterable[str]) -> None:
    # Unlike gzip.compress, GzipFile writes the same header on every system and version of Python.
    with gzip.GzipFile(file, "wb", mtime=0) as packed:
        packed.write(_lines(lines))


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in sorted(lines)).encode()
