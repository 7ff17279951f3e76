"""Decide which words are guesses, answers, familiar and crude, and how common they are."""

from collections import Counter
from collections.abc import Set as AbstractSet

from engine.languages import ENGLISH, language_of
from tools.wordlists.description import Description
from tools.wordlists.downloads import Downloads
from tools.wordlists.general.answers import find_answers, is_dictionary_form
from tools.wordlists.general.definitions import define
from tools.wordlists.general.extra_guesses import find_extra_guesses
from tools.wordlists.general.language import Language
from tools.wordlists.general.offence import with_inflections
from tools.wordlists.labels import Labels
from tools.wordlists.levels import sort_into_levels
from tools.wordlists.output import Lists

# A list may have 60,000 words of a length. The dictionaries fill most of that, and the extra guesses what is left.
_MOST_FROM_DICTIONARIES, _MOST_OF_A_LENGTH = 59_000, 59_999

# Frequencies are hundredths on the Zipf scale.
_FAMILIAR = 300
_GRADED_FREQUENCIES = (100, 150, 200, 230, 260, 290, 320, 350)
_ANSWER_GRADE = 6
_OTHER_HEADWORD_GRADE = 6
_INFLECTION_PENALTY = 4


def build(description: Description, downloads: Downloads, labels: Labels) -> Lists:
    """Apply the recipe and the labels to the sources."""
    language = Language.read(description, downloads)
    fold, profanities = language.alphabet.fold, downloads.profanities()
    innocent = {fold(entry) for entry in labels.innocent}
    extras = find_extra_guesses(language)
    checked = language.playable(language.checked)
    words = {*language.spellings.values(), *extras.values(), *checked.values()}
    slurs = with_inflections(labels.slurs, language, words) - innocent
    swearing = with_inflections((profanities | labels.crude) - labels.innocent, language, words) - innocent
    english, loanwords = language_of(ENGLISH), set(extras.values()) - innocent
    crude = slurs | swearing | (loanwords & english.crude)
    awkward = with_inflections(labels.awkward, language, words) - innocent
    unfit = crude | awkward

    # Dictionaries are shy of swearing, so the labelled words are added.
    added = labels.allow_guesses | labels.allow_answers | labels.crude
    spellings = language.spellings | {
        entry: word for entry in added if language.alphabet.is_playable(word := fold(entry))
    }
    commonest = _commonest({spelling for spelling, word in spellings.items() if word not in slurs}, language)
    frequencies = {word: language.frequencies.of(spelling) for word, spelling in commonest.items()}

    answers = _commonest(find_answers(language) - labels.block_answers, language)
    answers |= _commonest(labels.allow_answers, language)
    answers = {word: spelling for word, spelling in answers.items() if word in commonest and word not in unfit}
    in_dictionaries = {word: frequencies[word] for word in language.spellings.values() if word in frequencies}
    valid = _without_rarest(in_dictionaries, language) | answers.keys() | (commonest.keys() & map(fold, added))

    known_forms = {form for spelling in answers.values() for form in language.lexicon.forms.get(spelling, ())}
    familiar = {
        word
        for word in valid - answers.keys() - unfit
        if frequencies[word] >= _FAMILIAR and commonest[word] in known_forms and _is_no_name(commonest[word], language)
    }
    further = _commonest({each for each, word in extras.items() if word not in slurs and word not in valid}, language)
    valid |= _as_many_as_fit(further, valid, language)
    commonest = further | commonest
    grades = {word: _grade(answers.get(word, commonest[word]), language, is_answer=word in answers) for word in valid}
    # These get no grade: a rare word's frequency is often that of a name with its spelling, as DALIA's is.
    rare = _commonest({each for each, word in checked.items() if word not in slurs and word not in valid}, language)
    valid |= _as_many_as_fit(rare, valid, language)
    guesses = valid - answers.keys()
    usual = {"slurs": slurs, "crude": crude, "delicate": awkward | (loanwords & english.delicate) - familiar}
    levels = sort_into_levels(
        usual, labels.levels, lambda entries, among: with_inflections(entries, language, among), answers.keys(), guesses
    )
    return Lists(
        answers=answers,
        guesses=guesses,
        familiar=familiar,
        levels=levels,
        grades={word: grade for word, grade in grades.items() if grade},
        definitions=define(language, {w: each for w, each in answers.items() if each not in labels.undefined}, crude),
    )


def _commonest(spellings: AbstractSet[str], language: Language) -> dict[str, str]:
    """Return each folded word with the most used of its spellings. A tie goes to ß over SS."""
    ranked = sorted(spellings, key=lambda spelling: (language.frequencies.of(spelling), spelling))
    return {language.alphabet.fold(spelling): spelling for spelling in ranked}


def _without_rarest(frequencies: dict[str, int], language: Language) -> set[str]:
    """Cut each length to size. Among words never met, the forms of the commonest headwords stay."""
    of_headword: dict[str, int] = {}
    for headword, forms in language.lexicon.forms.items():
        frequency = language.frequencies.of(headword)
        for word in map(language.alphabet.fold, forms if frequency else ()):
            of_headword[word] = max(frequency, of_headword.get(word, 0))
    ranked = sorted(frequencies, key=lambda word: (-frequencies[word], -of_headword.get(word, 0), word))
    return _fill(ranked, _MOST_FROM_DICTIONARIES, set(), language)


def _as_many_as_fit(further: dict[str, str], valid: AbstractSet[str], language: Language) -> set[str]:
    ranked = sorted(further, key=lambda word: (-language.frequencies.of(further[word]), word))
    return _fill(ranked, _MOST_OF_A_LENGTH, valid, language)


def _fill(ranked: list[str], limit: int, valid: AbstractSet[str], language: Language) -> set[str]:
    """Return the first words of each length that bring the valid words of that length up to the limit."""
    taken, lengths = Counter(map(len, valid)), language.alphabet.lengths
    return {word for n in lengths for word in [word for word in ranked if len(word) == n][: limit - taken[n]]}


def _is_no_name(spelling: str, language: Language) -> bool:
    return spelling not in language.lexicon.names and not language.is_international(spelling)


def _grade(spelling: str, language: Language, *, is_answer: bool) -> int:
    grade = sum(language.frequencies.of(spelling) >= least for least in _GRADED_FREQUENCIES)
    if is_answer:
        return max(grade, _ANSWER_GRADE)
    if grade and is_dictionary_form(spelling, language):
        return min(grade, _OTHER_HEADWORD_GRADE)
    return min(grade, max(grade - _INFLECTION_PENALTY, 1))
