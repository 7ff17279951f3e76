"""Decide which words are guesses, answers, familiar and crude, and how common they are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tools.wordlists.definitions import Definition, Dictionary
from tools.wordlists.inflections import inflected
from tools.wordlists.labels import Labels
from tools.wordlists.levels import sort_into_levels
from tools.wordlists.offence import find_crude, find_slurs, with_inflections
from tools.wordlists.sources import AMERICAN, Sources
from tools.wordlists.wordnet import read_senses

LENGTHS = range(4, 12)

# SCOWL sizes.
_EVERYDAY = 20
_FAMILIAR = 35
_KNOWN = 40
_DICTIONARY = 70

# A word's grade is how many of these it reaches. Frequency alone would flatter a rare word that is also a name.
_GRADED_SIZES = (_KNOWN, 50, 60, _DICTIONARY)
_GRADED_FREQUENCIES = (150, 200, 250, 300)


@dataclass(frozen=True)
class Lists:
    """The words of every length. `guesses` and `familiar` leave out the answers."""

    answers: set[str]
    guesses: set[str]
    familiar: set[str]
    levels: dict[str, set[str]]
    definitions: dict[str, Definition]
    grades: dict[str, int]


def build(sources: Sources, labels: Labels) -> Lists:
    """Apply the recipe and the labels to the sources."""
    letterpress = sources.letterpress_words()
    senses = read_senses(sources.wordnet_folder())
    scowl = sources.scowl_words(_DICTIONARY, (*AMERICAN, "british"))
    vocabulary = letterpress | scowl | labels.allow_guesses | labels.newer_guesses | labels.allow_answers

    slurs = find_slurs(vocabulary, labels)
    crude = _playable(slurs | find_crude(vocabulary, sources.profanities(), labels))
    valid = _playable(vocabulary - slurs)

    known = sources.scowl_words(_KNOWN)
    headwords = {word for word in known if any(not sense.proper for sense in senses.get(word, ()))}
    common = (sources.scowl_words(_EVERYDAY) | headwords) & letterpress & valid
    awkward = with_inflections(labels.awkward, vocabulary)
    unfit = crude | awkward
    answers = ((common - inflected(common, known)) | (labels.allow_answers & valid)) - labels.block_answers - unfit

    usual = {"slurs": _playable(slurs), "crude": crude, "delicate": awkward}
    levels = sort_into_levels(
        usual,
        labels.levels,
        lambda entries, among: with_inflections(entries, among) - (labels.innocent - entries),
        answers,
        valid - answers,
    )
    dictionary = Dictionary(senses, crude, labels.senses, labels.glosses)
    return Lists(
        answers=answers,
        guesses=valid - answers,
        familiar=(sources.scowl_words(_FAMILIAR) & letterpress & valid) - answers - unfit,
        levels=levels,
        definitions=dictionary.define_all(answers),
        grades=_grade(valid, sources),
    )


def _grade(words: set[str], sources: Sources) -> dict[str, int]:
    grades: Counter[str] = Counter()
    for size in _GRADED_SIZES:
        grades.update(words & sources.scowl_words(size, (*AMERICAN, "british")))
    frequencies = sources.frequencies()
    for least in _GRADED_FREQUENCIES:
        grades.update(word for word in words if frequencies.get(word, 0) >= least)
    return grades


def _playable(words: Iterable[str]) -> set[str]:
    return {word for word in words if len(word) in LENGTHS}
