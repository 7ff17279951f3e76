"""Gather what the sources say about one language."""

from dataclasses import dataclass
from typing import Self

from simplemma.strategies import DictionaryLookupStrategy

from tools.wordlists.languages.alphabet import Alphabet
from tools.wordlists.languages.lexicon import Lexicon
from tools.wordlists.languages.sources import Frequencies, Sources

CODES = ("es", "fr", "de", "pt")
_LEMMAS = DictionaryLookupStrategy()
# Frequencies are hundredths on the Zipf scale.
_RAREST_OUTSIDER = 150
_CLEAR_LEAD = 50


@dataclass(frozen=True)
class Language:
    """A language's letters and words. `spellings` holds those that fold to a playable word, each with that word."""

    code: str
    alphabet: Alphabet
    lexicon: Lexicon
    inflections: set[str]
    spellings: dict[str, str]
    frequencies: Frequencies
    english: Frequencies

    @classmethod
    def read(cls, code: str, alphabet: Alphabet, sources: Sources) -> Self:
        """Read a language's sources."""
        frequencies, english = sources.frequencies(code), sources.frequencies("en")
        lexicon = sources.lexicon(code, frequencies)
        found = lexicon.spellings() | sources.letterpress_words(code)
        if code == "de":
            # The tables have no pronouns, prepositions or adverbs, and few compounds.
            found |= {
                spelling
                for word, frequency in frequencies.table.items()
                if frequency >= max(_RAREST_OUTSIDER, english.of(word) + _CLEAR_LEAD)
                for spelling in (word, word.replace("ss", "ß"))
                if _LEMMAS.get_lemma(spelling, code)
            }
        spellings = {spelling: word for spelling in found if alphabet.is_playable(word := alphabet.fold(spelling))}
        return cls(code, alphabet, lexicon, lexicon.inflections(), spellings, frequencies, english)

    def lemma(self, spelling: str) -> str | None:
        """Return the dictionary form that `simplemma` gives a spelling, if it knows one."""
        lemma: str | None = _LEMMAS.get_lemma(spelling, self.code)
        return lemma and lemma.lower()

    def is_international(self, spelling: str) -> bool:
        """Say whether English uses a spelling nearly as often, as it does names and its own words."""
        return self.frequencies.of(spelling) < self.english.of(spelling) + _CLEAR_LEAD
