"""Read the published word lists, glosses, frequencies and profanities from their unpacked packages."""

import gzip
import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

import msgpack

from engine.languages import ENGLISH
from tools.wordlists.description import Sources

_ENGLISH_SHA256 = "dffae8066b78dce0a6667cf5f58e567054f902674667090a7ac8a8a44628b05c"
_SUREST_CUSS_ENTRY = re.compile(r"^\s+'?(\w+)'?: 2,?$", re.MULTILINE)


@dataclass(frozen=True)
class Frequencies:
    """How often words are used in one language."""

    table: dict[str, int]

    def of(self, spelling: str) -> int:
        """Return hundredths on the Zipf scale: 300 is once in a million words, and 0 is never met."""
        # The table has SS for ß.
        return self.table.get(spelling.casefold(), 0)


@dataclass(frozen=True)
class Downloads:
    """A folder in which each package is unpacked under its own name, and what one language takes from it."""

    folder: Path
    sources: Sources

    def listed_words(self) -> set[str]:
        return {word for name in self.sources.word_lists for word in json.loads((self.folder / name).read_bytes())}

    def profanities(self) -> set[str]:
        """Return what `naughty-words` lists and what `cuss` is surest of, false alarms included."""
        words: list[str] = []
        for name in self.sources.profanities:
            text = (self.folder / name).read_text("utf-8")
            words += json.loads(text) if name.endswith(".json") else _SUREST_CUSS_ENTRY.findall(text)
        return {word.lower() for word in words}

    def glosses(self) -> dict[str, list[str]]:
        """Return the senses of each headword, which keeps its capitals."""
        if not self.sources.glosses:
            return {}
        lines = gzip.decompress((self.folder / self.sources.glosses).read_bytes()).decode().splitlines()
        return {word: senses.split(" | ") for word, _, senses in (line.partition("\t") for line in lines)}

    def frequencies(self, code: str) -> Frequencies:
        """Return `wordfreq`'s large list for a language."""
        file = self.folder / f"wordfreq/wordfreq/data/large_{code}.msgpack.gz"
        packed = file.read_bytes()
        if code == ENGLISH and hashlib.sha256(packed).hexdigest() != _ENGLISH_SHA256:
            message = f"{file}: not the English list of wordfreq 3.1.1"
            raise ValueError(message)
        _header, *bins = msgpack.unpackb(gzip.decompress(packed))
        return Frequencies({word: 900 - centibels for centibels, words in enumerate(bins) for word in words})
