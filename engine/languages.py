"""The languages that ship, and what is known of their words. A folder is a language: none is named in the code."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from engine.alphabet import A_TO_Z, Alphabet
from engine.refusals import BadOptions
from engine.rules import LENGTHS
from engine.text import listed, tr

ENGLISH = "en"
SHIPPED = Path(__file__).parent / "words"


@dataclass(frozen=True)
class Language:
    """Each file is read when it is first needed. Only the answers and the alphabet have to be there."""

    code: str

    @property
    def folder(self) -> Path:
        return SHIPPED if self.code == ENGLISH else SHIPPED / self.code

    @cached_property
    def name(self) -> str:
        """The name is written in the language itself."""
        return " ".join(self.words("name.txt")) or self.code

    @cached_property
    def alphabet(self) -> Alphabet:
        return Alphabet.of_rows(self.words("alphabet.txt")) if self.code != ENGLISH else A_TO_Z

    @cached_property
    def lengths(self) -> list[int]:
        return [length for length in LENGTHS if (self.folder / f"answers-{length}.txt").exists()]

    @cached_property
    def slurs(self) -> frozenset[str]:
        """Words that cannot be guessed."""
        return self._level("slurs.txt")

    @cached_property
    def crude(self) -> frozenset[str]:
        """Swearing and sexual words, and the slurs."""
        return self._level("crude.txt") | self.slurs

    @cached_property
    def delicate(self) -> frozenset[str]:
        """Ordinary words that can hurt. An answer among them is withdrawn."""
        return self._level("delicate.txt")

    @cached_property
    def withheld(self) -> frozenset[str]:
        """The words of every level, which the game never volunteers."""
        return self.crude | self.delicate

    @cached_property
    def familiar(self) -> frozenset[str]:
        """Everyday words that are not answers, such as plurals."""
        return frozenset(self.words("familiar.txt"))

    @property
    def code_page(self) -> str:
        """The encoding in which Windows saves the language, where that is not Unicode."""
        return str(self._writing.get("code_page", "cp1252"))

    @property
    def accents(self) -> str:
        """The letters beyond A to Z that its words are written with, whether or not the game folds them away."""
        return str(self._writing.get("accents", self.alphabet.letters))

    @property
    def articles(self) -> list[str]:
        return list(self._writing.get("articles", ()))

    def recognition(self, texts: Iterable[str]) -> dict[str, float]:
        """Grade each text: 1 for an everyday word of the language, a half for a rare one, and 0 for any other."""
        folded = {text: self.alphabet.fold(text) for text in texts}
        grades: dict[str, float] = {}
        for length in set(map(len, folded.values())).intersection(self.lengths):
            grades |= dict.fromkeys(self.words(f"guesses-{length}.txt"), 0.5)
            grades |= dict.fromkeys(map(self.alphabet.fold, self.words(f"answers-{length}.txt")), 1)
        return {text: 1 if word in self.familiar else grades.get(word, 0) for text, word in folded.items()}

    def commonness(self, length: int) -> dict[str, int]:
        """Return each word's grade, from 1 for a rare word to 8 for an everyday word. The rarest have no grade."""
        rows = (line.split() for line in self._packed("commonness.tsv.gz") if line.startswith(f"{length}\t"))
        return {word: int(grade) for _, grade, *words in rows for word in words}

    def pars(self, length: int) -> dict[str, int]:
        """Return the par of each variety of game. A length that the language does not ship takes the English pars."""
        return self._pars.get(str(length)) or language_of(ENGLISH).pars(length)

    def definition(self, word: str) -> tuple[str, str] | None:
        """Return an answer's part of speech, which may be empty, and its meaning, if that is known."""
        part, found, meaning = self._definitions.get(word, "").partition("\t")
        return (part, meaning) if found else None

    def words(self, name: str) -> list[str]:
        file = self.folder / name
        return file.read_text("utf-8").split() if file.exists() else []

    def _level(self, name: str) -> frozenset[str]:
        # A host may have added a word, with capitals or accents.
        return frozenset(
            word if word.isascii() and word.islower() else self.alphabet.fold(word) for word in self.words(name)
        )

    @cached_property
    def _writing(self) -> dict[str, Any]:
        file = self.folder / "writing.json"
        return json.loads(file.read_bytes()) if file.exists() else {}

    @cached_property
    def _pars(self) -> dict[str, dict[str, int]]:
        file = self.folder / "pars.json"
        return json.loads(file.read_bytes()) if file.exists() else {}

    @cached_property
    def _definitions(self) -> dict[str, str]:
        return dict(line.split("\t", 1) for line in self._packed("definitions.tsv.gz"))

    def _packed(self, name: str) -> list[str]:
        file = self.folder / name
        return gzip.decompress(file.read_bytes()).decode().splitlines() if file.exists() else []


@cache
def codes() -> tuple[str, ...]:
    return (ENGLISH, *sorted(file.parent.name for file in SHIPPED.glob("*/alphabet.txt")))


def read_code(typed: str) -> str:
    """Return the code of a shipped language, such as `es` for `ES`, `es-MX` or `es_ES.UTF-8`."""
    code = typed.strip().lower().replace("_", "-").partition("-")[0]
    if code not in codes():
        raise BadOptions(tr("The languages are {languages}.", languages=listed(codes(), len(codes()))))
    return code


language_of = cache(Language)
