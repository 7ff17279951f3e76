"""Read WordNet 3.0's senses and how often each was met in its tagged texts."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

_FILES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
# Type 5 in a sense key is a "satellite" adjective, which the index files count among the adjectives.
_KEY_TYPES = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
# Usage pointers to the synsets "disparagement", "ethnic slur" and "obscenity", or a gloss that says as much.
_OFFENSIVE = re.compile(
    r";u (06717170|06718862|07124340) |(offensive|derogatory|disparaging|obscene|vulgar) (term|name|word|slang)"
)


@dataclass(frozen=True)
class Sense:
    """One meaning of a word."""

    part: str
    tags: int
    gloss: str
    proper: bool
    offensive: bool


def read_senses(folder: Path) -> dict[str, list[Sense]]:
    """Return every headword's senses: nouns first, then verbs, adjectives and adverbs."""
    tags = _tag_counts(folder)
    senses: defaultdict[str, list[Sense]] = defaultdict(list)
    for part, suffix in _FILES.items():
        synsets = {line[:8]: line for line in _records(folder / f"data.{suffix}")}
        for line in _records(folder / f"index.{suffix}"):
            word, _, count, *rest = line.split()
            for number, offset in enumerate(rest[-int(count) :], start=1):
                synset = synsets[offset]
                senses[word].append(
                    Sense(
                        part=part,
                        tags=tags.get((word, part, number), 0),
                        gloss=synset.partition("|")[2].strip(),
                        proper=word not in _spellings(synset),
                        offensive=bool(_OFFENSIVE.search(synset)),
                    )
                )
    return dict(senses)


def _records(file: Path) -> list[str]:
    # The licence at the head of each file is indented.
    return [line for line in file.read_text(encoding="utf-8").splitlines() if not line.startswith(" ")]


def _spellings(synset: str) -> list[str]:
    fields = synset.split()
    return [spelling.partition("(")[0] for spelling in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]


def _tag_counts(folder: Path) -> dict[tuple[str, str, int], int]:
    counts: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for line in _records(folder / "cntlist.rev"):
        key, _, count = line.split()
        word, _, place = key.partition("%")
        counts[word, _KEY_TYPES[place[0]]].append(int(count))
    # This file's sense numbers do not always agree with the index, which lists the commonest sense first.
    return {
        (word, part, number): count
        for (word, part), found in counts.items()
        for number, count in enumerate(sorted(found, reverse=True), start=1)
    }
