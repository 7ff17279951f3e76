"""Decide which words are guesses, answers, familiar and crude, and how common they are."""

from collections import Counter
from pathlib import Path

from tools.wordlists.description import Description
from tools.wordlists.downloads import Downloads, Frequencies
from tools.wordlists.english.definitions import Dictionary
from tools.wordlists.english.inflections import inflected
from tools.wordlists.english.offence import find_crude, find_slurs, with_inflections
from tools.wordlists.english.scowl import WITH_BRITISH, read_words
from tools.wordlists.english.wordnet import read_senses
from tools.wordlists.labels import Labels
from tools.wordlists.levels import sort_into_levels
from tools.wordlists.output import Lists

# SCOWL sizes.
_EVERYDAY = 20
_FAMILIAR = 35
_KNOWN = 40
_DICTIONARY = 70

# A word's grade is how many of these it reaches. Frequency alone would flatter a rare word that is also a name.
_GRADED_SIZES = (_KNOWN, 50, 60, _DICTIONARY)
_GRADED_FREQUENCIES = (150, 200, 250, 300)


def build(description: Description, downloads: Downloads, labels: Labels) -> Lists:
    """Apply the recipe and the labels to the sources."""
    is_playable, scowl = description.alphabet.is_playable, downloads.folder / description.sources.scowl
    letterpress = downloads.listed_words()
    senses = read_senses(downloads.folder / description.sources.wordnet)
    added = labels.allow_guesses | labels.allow_answers
    vocabulary = letterpress | read_words(scowl, _DICTIONARY, WITH_BRITISH) | added

    slurs = set(filter(is_playable, find_slurs(vocabulary, labels)))
    crude = slurs.union(filter(is_playable, find_crude(vocabulary, downloads.profanities(), labels)))
    valid = set(filter(is_playable, vocabulary - slurs))

    known = read_words(scowl, _KNOWN)
    headwords = {word for word in known if any(not sense.proper for sense in senses.get(word, ()))}
    common = (read_words(scowl, _EVERYDAY) | headwords) & letterpress & valid
    awkward = with_inflections(labels.awkward, vocabulary)
    unfit = crude | awkward
    answers = ((common - inflected(common, known)) | (labels.allow_answers & valid)) - labels.block_answers - unfit

    usual = {"slurs": slurs, "crude": crude, "delicate": awkward}
    levels = sort_into_levels(
        usual,
        labels.levels,
        lambda entries, among: with_inflections(entries, among) - (labels.innocent - entries),
        answers,
        valid - answers,
    )
    dictionary = Dictionary(senses, crude, labels.senses, labels.glosses)
    return Lists(
        answers={word: word for word in answers},
        guesses=valid - answers,
        familiar=(read_words(scowl, _FAMILIAR) & letterpress & valid) - answers - unfit,
        levels=levels,
        definitions=dictionary.define_all(answers),
        grades=_grade(valid, scowl, downloads.frequencies(description.code)),
    )


def _grade(words: set[str], scowl: Path, frequencies: Frequencies) -> dict[str, int]:
    grades: Counter[str] = Counter()
    for size in _GRADED_SIZES:
        grades.update(words & read_words(scowl, size, WITH_BRITISH))
    for least in _GRADED_FREQUENCIES:
        grades.update(word for word in words if frequencies.of(word) >= least)
    return grades
