"""Gather what the sources say about one language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from simplemma.strategies import DictionaryLookupStrategy

from tools.wordlists.alphabet import Alphabet
from tools.wordlists.description import Description
from tools.wordlists.downloads import Downloads, Frequencies
from tools.wordlists.general.hunspell import read_hunspell, spell_check
from tools.wordlists.general.lexicon import Lexicon
from tools.wordlists.general.tables import read_german, read_table

_LEMMAS = DictionaryLookupStrategy()
# Frequencies are hundredths on the Zipf scale.
_RAREST_IN_USE = 150
_RAREST_COMPOUND = 220
_CLEAR_LEAD = 50


@dataclass(frozen=True)
class Language:
    """A language's letters and words."""

    description: Description
    lexicon: Lexicon
    listed: set[str]  # spellings that come without their forms
    checked: set[str]  # spellings in `wordfreq`, however rare, that the spell checker accepts
    glosses: dict[str, list[str]]
    frequencies: Frequencies
    english: Frequencies

    @classmethod
    def read(cls, description: Description, downloads: Downloads) -> Self:
        frequencies = downloads.frequencies(description.code)
        lexicon = _read_lexicon(description, downloads.folder, frequencies)
        listed, glosses = downloads.listed_words(), downloads.glosses()
        alphabet, checker = description.alphabet, description.sources.spell_checker
        playable = (each for each in frequencies.table if alphabet.is_playable(alphabet.fold(each)))
        checked = spell_check(downloads.folder / checker, playable) if checker else set()
        return cls(description, lexicon, listed, checked, glosses, frequencies, downloads.frequencies("en"))

    @cached_property
    def alphabet(self) -> Alphabet:
        return self.description.alphabet

    @cached_property
    def inflections(self) -> set[str]:
        return self.lexicon.inflections()

    @cached_property
    def verb_forms(self) -> set[str]:
        """The forms of every verb, and its infinitive without the last letter, as it stands before a pronoun."""
        endings = self.description.answers.verb_endings
        verbs = {headword: forms for headword, forms in self.lexicon.forms.items() if headword.endswith(endings)}
        return {form for headword, forms in verbs.items() for form in (headword[:-1], *forms)}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The dictionaries' spellings that fold to a playable word, each with that word. Answers are among them."""
        found = self.lexicon.spellings() | self.listed
        if self.description.sources.is_incomplete:
            found |= {each for each in self.in_use() if not self.is_international(each) and self.lemma(each)}
        return self.playable(found)

    def playable(self, spellings: set[str]) -> dict[str, str]:
        return {each: word for each in spellings if self.alphabet.is_playable(word := self.alphabet.fold(each))}

    def in_use(self) -> Iterator[str]:
        """Yield the spellings that `wordfreq` has met often enough to trust. It has SS for ß, so both are given."""
        for word, frequency in self.frequencies.table.items():
            if frequency >= _RAREST_IN_USE:
                yield from {word, word.replace("ss", "ß")}

    def lemma(self, spelling: str) -> str | None:
        """Return the dictionary form that `simplemma` gives a spelling, if it knows one."""
        lemma = self.cased_lemma(spelling)
        return lemma and lemma.lower()

    def cased_lemma(self, spelling: str) -> str | None:
        lemma: str | None = _LEMMAS.get_lemma(spelling, self.description.code)
        return lemma

    def is_international(self, spelling: str) -> bool:
        """Say whether English uses a spelling nearly as often, as it does names and its own words."""
        return self.frequencies.of(spelling) < self.english.of(spelling) + _CLEAR_LEAD


def _read_lexicon(description: Description, folder: Path, frequencies: Frequencies) -> Lexicon:
    lexicon, sources = Lexicon(), description.sources
    if sources.hunspell:
        common = (word for word, frequency in frequencies.table.items() if frequency >= _RAREST_COMPOUND)
        read_hunspell(folder / sources.hunspell, sources, description.alphabet.lengths, common, lexicon)
    for table in sources.tables:
        read_table(folder / table, lexicon)
    if sources.german_tables:
        nouns, verbs, adjectives = (folder / each for each in sources.german_tables)
        read_german(nouns, verbs, adjectives, lexicon, is_used=lambda form: frequencies.of(form) > 0)
    return lexicon
