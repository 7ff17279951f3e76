"""Find the words in use that are not valid guesses, to be read for newer-guesses.txt."""

from tools.wordlists.recipe import LENGTHS, Lists
from tools.wordlists.sources import Sources

# Frequencies, in hundredths on the Zipf scale.
_RAREST = 150
_FREQUENT = 250
_FOREIGN_LEAD = 30

# SCOWL sizes.
_WELL_KNOWN_NAMES = 70
_ALL_NAMES = 95

_OTHER_LANGUAGES = ("ca", "cs", "de", "es", "fi", "fr", "it", "nb", "nl", "pl", "pt", "sv")


def find_candidates(sources: Sources, lists: Lists) -> list[tuple[str, int]]:
    """Return each candidate and its frequency, the commonest first.

    A frequent word is kept even if it is an obscure name or commoner abroad, as QUESO is.
    """
    settled = lists.answers.union(lists.guesses, *lists.levels.values(), sources.scowl_names(_WELL_KNOWN_NAMES))
    found = {
        word: frequency
        for word, frequency in sources.frequencies().items()
        if frequency >= _RAREST and len(word) in LENGTHS and word.isascii() and word.isalpha() and word not in settled
    }
    doubtful = sources.scowl_names(_ALL_NAMES)
    for language in _OTHER_LANGUAGES:
        abroad = sources.frequencies(language)
        doubtful |= {word for word, frequency in found.items() if abroad.get(word, 0) > frequency + _FOREIGN_LEAD}
    kept = [(word, frequency) for word, frequency in found.items() if frequency >= _FREQUENT or word not in doubtful]
    return sorted(kept, key=lambda candidate: (-candidate[1], candidate[0]))
