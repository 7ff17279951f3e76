"""Read the model-labelled files that correct the sources."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tools.wordlists.levels import read_exceptions

FOLDER = Path(__file__).parent


class LabelError(ValueError):
    """A label does not fit the sources."""


@dataclass(frozen=True)
class Labels:
    """The entries of each label file. A file's opening comment says what it does."""

    slurs: frozenset[str]
    crude: frozenset[str]
    awkward: frozenset[str]
    innocent: frozenset[str]
    allow_guesses: frozenset[str]
    newer_guesses: frozenset[str]
    allow_answers: frozenset[str]
    block_answers: frozenset[str]
    levels: dict[str, frozenset[str]]
    senses: dict[str, str]
    glosses: dict[str, tuple[str, str]]

    @classmethod
    def read(cls) -> Self:
        """Read the files beside this module."""
        return cls(
            slurs=_entries("slurs.txt"),
            crude=_entries("crude.txt"),
            awkward=_entries("awkward.txt"),
            innocent=_entries("innocent.txt"),
            allow_guesses=_entries("allow-guesses.txt"),
            newer_guesses=_entries("newer-guesses.txt"),
            allow_answers=_entries("allow-answers.txt"),
            block_answers=_entries("block-answers.txt"),
            levels=read_exceptions(FOLDER),
            senses={word: clue for word, _, clue in (entry.partition("=") for entry in _entries("senses.txt"))},
            glosses=_glosses(),
        )


def _entries(name: str) -> frozenset[str]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return frozenset(entry for line in lines for entry in line.partition("#")[0].split())


def _glosses() -> dict[str, tuple[str, str]]:
    glosses: dict[str, tuple[str, str]] = {}
    for line in (FOLDER / "glosses.tsv").read_text(encoding="ascii").splitlines():
        match line.partition("#")[0].split("\t"):
            case [""]:
                pass
            case [word, part, gloss] if gloss and word not in glosses:
                glosses[word] = part, gloss
            case _:
                message = f"glosses.tsv: {line!r} is not a new word, a part of speech and a gloss"
                raise LabelError(message)
    return glosses
