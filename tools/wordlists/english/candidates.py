"""Find the words in use that are not valid guesses, to be read for newer-guesses.txt."""

from tools.wordlists.alphabet import Alphabet
from tools.wordlists.downloads import Downloads
from tools.wordlists.english.scowl import read_names
from tools.wordlists.output import Lists

# Frequencies, in hundredths on the Zipf scale.
_RAREST = 150
_FREQUENT = 250
_FOREIGN_LEAD = 30

# SCOWL sizes.
_WELL_KNOWN_NAMES = 70
_ALL_NAMES = 95

_OTHER_LANGUAGES = ("ca", "cs", "de", "es", "fi", "fr", "it", "nb", "nl", "pl", "pt", "sv")


def find_candidates(alphabet: Alphabet, downloads: Downloads, lists: Lists) -> list[tuple[str, int]]:
    """Return each candidate and its frequency, the commonest first.

    A frequent word is kept even if it is an obscure name or commoner abroad, as QUESO is.
    """
    scowl = downloads.folder / downloads.sources.scowl
    settled = lists.guesses.union(lists.answers, *lists.levels.values(), read_names(scowl, _WELL_KNOWN_NAMES))
    found = {
        word: frequency
        for word, frequency in downloads.frequencies("en").table.items()
        if frequency >= _RAREST and alphabet.is_playable(word) and word not in settled
    }
    doubtful = read_names(scowl, _ALL_NAMES)
    for language in _OTHER_LANGUAGES:
        abroad = downloads.frequencies(language)
        doubtful |= {word for word, frequency in found.items() if abroad.of(word) > frequency + _FOREIGN_LEAD}
    kept = [(word, frequency) for word, frequency in found.items() if frequency >= _FREQUENT or word not in doubtful]
    return sorted(kept, key=lambda candidate: (-candidate[1], candidate[0]))
