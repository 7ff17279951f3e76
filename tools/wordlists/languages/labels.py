"""Read the model-labelled files that correct one language's sources."""

from dataclasses import dataclass
from typing import Self

from tools.wordlists.languages.description import FOLDER
from tools.wordlists.levels import read_exceptions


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
    undefined: frozenset[str]
    levels: dict[str, frozenset[str]]

    @classmethod
    def read(cls, code: str) -> Self:
        """Read the files in the language's folder. One that is not there has no entries."""
        return cls(
            slurs=_entries(code, "slurs.txt"),
            crude=_entries(code, "crude.txt"),
            innocent=_entries(code, "innocent.txt"),
            awkward=_entries(code, "awkward.txt"),
            allow_guesses=_entries(code, "allow-guesses.txt"),
            allow_answers=_entries(code, "allow-answers.txt"),
            block_answers=_entries(code, "block-answers.txt"),
            undefined=_entries(code, "undefined.txt"),
            levels=read_exceptions(FOLDER / code),
        )


def _entries(code: str, name: str) -> frozenset[str]:
    file = FOLDER / code / name
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    return frozenset(entry for line in lines for entry in line.partition("#")[0].split())
