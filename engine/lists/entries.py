"""Every format of list is read into a `Listing`. An entry is text that was meant as one word, and may not be valid."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.spelling import WRAPPING, composed, normalise

Line = tuple[int, str]  # its number, and its text

NUMBER = re.compile(r"[-+#]?\d[\d.,_ ]*+(?:e[-+]?\d+)?%?|[-+]?\.\d+", re.IGNORECASE)
BULLET = re.compile(r"^\s*+(?:\d+[.)]\s*+(?=\D)|[-*•–]\s+)")
LIST_NAMES = ("word", "words", "answer", "answers", "solution", "solutions", "palabra", "palavra", "mot", "wort")
WORD_HEADINGS = (
    *LIST_NAMES,
    *("lemma", "headword", "term", "token", "vocabulary", "vocab", "guess", "guesses", "entry", "name", "names"),
    *("text", "ortho", "palabras", "mots", "worter", "palavras", "nombre", "nom", "nome", "begriff", "vokabel"),
    *("termo", "terme", "termino", "front", "character", "слово"),
)


@dataclass(frozen=True, slots=True)
class Listing:
    entries: dict[str, int]  # each one's text, and the line where it first stands
    passed_over: list[str] = field(default_factory=list)  # the first few headings, and texts from other columns

    @classmethod
    def of(cls, found: Iterable[Line], passed_over: Iterable[str] = ()) -> "Listing":
        places: dict[str, int] = {}
        for line, entry in found:
            if entry := tidy(entry):
                places.setdefault(entry, line)
        return cls(places, [text for text in dict.fromkeys(map(tidy, passed_over)) if any(map(str.isalpha, text))])


def lines_of(text: str) -> list[Line]:
    """Return the numbered lines, without comments or blank lines."""
    lines = io.StringIO(text, newline=None).read().split("\n")
    numbered = ((number, line.partition("#")[0]) for number, line in enumerate(lines, 1))
    return [(number, line) for number, line in numbered if line.isalpha() or (line and tidy(line))]


def tidy(entry: str) -> str:
    return composed(entry).strip(WRAPPING)


def is_number(text: str) -> bool:
    return NUMBER.fullmatch(text) is not None


def names_words(heading: str) -> bool:
    return normalise(heading, ":") in WORD_HEADINGS


def mostly(facts: Iterable[object]) -> bool:
    counted = list(map(bool, facts))
    return 2 * sum(counted) > len(counted)


def are_varied(texts: Sequence[str]) -> bool:
    """Return whether most texts differ. Words do, and parts of speech or categories do not."""
    return 4 * len(set(texts)) >= 3 * len(texts)
