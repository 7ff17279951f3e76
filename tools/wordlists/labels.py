"""Read the model-labelled files that correct one language's sources."""

import re
from dataclasses import dataclass
from typing import Self

from tools.wordlists.description import FOLDER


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
    levels: dict[str, frozenset[str]]  # by heading
    senses: dict[str, str]
    glosses: dict[str, tuple[str, str]]

    @classmethod
    def read(cls, code: str) -> Self:
        """Read the files in the language's folder. A missing file has no entries."""

        def text(name: str) -> str:
            file = FOLDER / code / name
            return re.sub(r"#.*", "", file.read_text("utf-8")) if file.exists() else ""

        def entries(name: str) -> frozenset[str]:
            return frozenset(text(name).split())

        sections = re.findall(r"\[(\w+)\]([^[]*)", text("levels.txt"))
        return cls(
            slurs=entries("slurs.txt"),
            crude=entries("crude.txt"),
            innocent=entries("innocent.txt"),
            awkward=entries("awkward.txt"),
            allow_guesses=entries("allow-guesses.txt") | entries("newer-guesses.txt"),
            allow_answers=entries("allow-answers.txt"),
            block_answers=entries("block-answers.txt"),
            undefined=entries("undefined.txt"),
            levels={heading: frozenset(words.split()) for heading, words in sections},
            senses={word: clue for word, _, clue in (entry.partition("=") for entry in entries("senses.txt"))},
            glosses=_glosses(text("glosses.tsv")),
        )


def _glosses(text: str) -> dict[str, tuple[str, str]]:
    glosses: dict[str, tuple[str, str]] = {}
    for line in filter(None, text.splitlines()):
        match line.split("\t"):
            case [word, part, gloss] if gloss and line.isascii() and word not in glosses:
                glosses[word] = part, gloss
            case _:
                message = f"glosses.tsv: {line!r} is not a new word, a part of speech and a gloss, in ASCII"
                raise ValueError(message)
    return glosses
