"""Read the model-labelled files that correct one language's sources."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Labels:
    """The entries of each label file. A file's opening comment says what it does."""

    slurs: frozenset[str]
    crude: frozenset[str]
    innocent: frozenset[str]
    awkward: frozenset[str]
    allow_guesses: frozenset[str]
    allow_answers: frozenset[str]
    block_answers: frozenset[str]

    @classmethod
    def read(cls, code: str) -> Self:
        """Read the files in the language's folder beside this module."""
        return cls(
            slurs=_entries(code, "slurs.txt"),
            crude=_entries(code, "crude.txt"),
            innocent=_entries(code, "innocent.txt"),
            awkward=_entries(code, "awkward.txt"),
            allow_guesses=_entries(code, "allow-guesses.txt"),
            allow_answers=_entries(code, "allow-answers.txt"),
            block_answers=_entries(code, "block-answers.txt"),
        )


def _entries(code: str, name: str) -> frozenset[str]:
    lines = (FOLDER / code / name).read_text(encoding="utf-8").splitlines()
    return frozenset(entry for line in lines for entry in line.partition("#")[0].split())
