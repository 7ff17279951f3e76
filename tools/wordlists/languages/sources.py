"""Read the published dictionaries, frequencies and profanities from their unpacked packages."""

import gzip
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgpack

from tools.wordlists.languages.description import Sources
from tools.wordlists.languages.hunspell import read_hunspell, spell_check
from tools.wordlists.languages.lexicon import Lexicon
from tools.wordlists.languages.tables import read_german, read_table

_RAREST_COMPOUND = 220  # hundredths on the Zipf scale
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

    def lexicon(self, frequencies: Frequencies) -> Lexicon:
        """Return the language's headwords and their forms."""
        lexicon, sources = Lexicon(), self.sources
        if sources.hunspell:
            common = (word for word, frequency in frequencies.table.items() if frequency >= _RAREST_COMPOUND)
            read_hunspell(self.folder / sources.hunspell, sources, common, lexicon)
        for table in sources.tables:
            read_table(self.folder / table, lexicon)
        if sources.german_tables:
            nouns, verbs, adjectives = (self.folder / each for each in sources.german_tables)
            read_german(nouns, verbs, adjectives, lexicon, is_used=lambda form: frequencies.of(form) > 0)
        return lexicon

    def listed_words(self) -> set[str]:
        return {word for name in self.sources.word_lists for word in json.loads((self.folder / name).read_bytes())}

    def spell_checked(self, spellings: Iterable[str]) -> set[str]:
        """Return the spellings that the language's spell checker accepts, or none if it has no checker."""
        checker = self.sources.spell_checker
        return spell_check(self.folder / checker, spellings) if checker else set()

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
        packed = (self.folder / f"wordfreq/wordfreq/data/large_{code}.msgpack.gz").read_bytes()
        _header, *bins = msgpack.unpackb(gzip.decompress(packed))
        return Frequencies({word: 900 - centibels for centibels, words in enumerate(bins) for word in words})
