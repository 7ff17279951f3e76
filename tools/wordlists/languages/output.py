"""Write one language's files, the same bytes on every run."""

import gzip
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from tools.wordlists.languages.alphabet import LENGTHS
from tools.wordlists.languages.recipe import Lists


def write_lists(lists: Lists, folder: Path) -> None:
    """Write the word lists and the grades."""
    folder.mkdir(parents=True, exist_ok=True)
    for length in LENGTHS:
        answers = (spelling for word, spelling in lists.answers.items() if len(word) == length)
        (folder / f"answers-{length}.txt").write_bytes(_lines(answers))
        (folder / f"guesses-{length}.txt").write_bytes(_lines(word for word in lists.guesses if len(word) == length))
    (folder / "familiar.txt").write_bytes(_lines(lists.familiar))
    (folder / "crude.txt").write_bytes(_lines(lists.crude))
    groups: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for word, grade in sorted(lists.grades.items()):
        groups[len(word), grade].append(word)
    # Unlike gzip.compress, GzipFile writes the same header on every system and version of Python.
    with gzip.GzipFile(folder / "commonness.tsv.gz", "wb", mtime=0) as packed:
        packed.write(_lines(f"{length}\t{grade}\t{' '.join(words)}" for (length, grade), words in groups.items()))


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in sorted(lines)).encode()
