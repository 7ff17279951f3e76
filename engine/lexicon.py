"""The words of one length: those that can be the answer, and those that can be guessed."""

import hashlib
import logging
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.alphabet import Alphabet
from engine.languages import ENGLISH, Language, language_of, read_code
from engine.lists.folder import WordFolder
from engine.lists.sifting import alphabet_for, merge_warning, sift
from engine.marks import Bytes, Columns, Indices, tie_break
from engine.refusals import WordListError, no_such_length
from engine.rules import LENGTHS, check_length
from engine.spelling import normalise, slips

log = logging.getLogger(__name__)

CRUDE = 2  # the highest level of `Lexicon.obscurity`
MASK = "•"
_MOSTLY = 0.9


class Lexicon:
    """Sorted `answers` and `guesses`, folded to their `alphabet`. Every answer is also among the guesses."""

    base: "Lexicon | None" = None  # for a themed one: the standard one whose words stay valid
    owner: int | None = None  # for a themed one: the scope that uploaded it

    def __init__(self, answers: Iterable[str], guesses: Iterable[str] = ()) -> None:
        given, further = list(answers), list(guesses)
        if not given:
            raise WordListError("A word list needs at least one answer.")
        alphabet = alphabet_for([*given, *further])
        length = len(alphabet.fold(given[0]))
        own, valid = (sift(words, alphabet, {length} & set(LENGTHS)) for words in (given, [*given, *further]))
        for word in valid.left_out:
            raise WordListError(
                f"{word[:40]!r} does not fit: words have one length, 4 to 11 letters, and only letters."
            )
        if valid.merged:
            log.warning("In a lexicon, %s", merge_warning(valid.merged))
        self._fill(own.spellings, valid.spellings, alphabet, ENGLISH)

    @classmethod
    def of(cls, answers: Mapping[str, str], guesses: Iterable[str], alphabet: Alphabet, language: str) -> "Lexicon":
        """From words that are folded already. Each answer comes with its proper spelling."""
        lexicon = cls.__new__(cls)
        lexicon._fill(answers, guesses, alphabet, language)
        return lexicon

    @staticmethod
    def load(length: int = 5, folder: str | PathLike[str] | None = None, language: str = ENGLISH) -> "Lexicon":
        """A language's shipped lists, or those in a folder or in one file. docs/words.md has their forms."""
        check_length(length)
        language = read_code(language)
        if folder is None:
            return _shipped(length, language)
        return Lexicon.of(*WordFolder(Path(folder), language).read(length), language)

    def themed(self, answers: Mapping[str, str], owner: int | None) -> "Lexicon":
        """Other answers, with all of these words as guesses. No two owners' have the same id."""
        themed = Lexicon.of(answers, self.guesses, self.alphabet, self.language.code)
        themed.base, themed.owner = self, owner
        return themed

    def prepared(self) -> "Lexicon":
        """Work out all that a classic game needs, and return this lexicon."""
        _ = self.id, self.answer_columns, self.guess_columns, tie_break(self.length), self._is_ordinary
        self.near_misses(self.answers[0])
        return self

    def __contains__(self, word: str) -> bool:
        """Whether a word may be guessed. A slur may be among `guesses`, which the id depends on, and is refused."""
        return _holds(self.guesses, word) and not self.is_slur(word)

    def is_answer(self, word: str) -> bool:
        return _holds(self.answers, word)

    def may_volunteer(self, word: str) -> bool:
        """Whether the game may show a word to someone who did not type it. Nothing else decides this."""
        return word not in self.language.withheld or (self.is_answer(word) and not self._has_shipped_answers)

    def is_slur(self, word: str) -> bool:
        return word in self.language.slurs and not self.is_answer(word)

    def is_crude(self, word: str, audience: str) -> bool:
        """Whether a word is crude or a slur in this language, or in the audience's without being ordinary here."""
        if word in self.language.crude:
            return not self.is_answer(word)
        theirs, is_ordinary = language_of(audience), self.is_familiar(word) or word in self.language.delicate
        return theirs.alphabet.fold(word) in theirs.crude and not is_ordinary

    def volunteered(self, word: str, *, is_last: bool = False) -> str:
        """The word in capitals, or masked if the game may not volunteer it. The last answer left is always shown."""
        return self.upper(word) if self.may_volunteer(word) or (is_last and self.is_answer(word)) else MASK * len(word)

    def is_familiar(self, word: str) -> bool:
        return word in self.language.familiar or self.is_answer(word) or bool(self.base and self.base.is_answer(word))

    def upper(self, word: str) -> str:
        return self.alphabet.upper(word)

    def spelled(self, word: str) -> str:
        """An answer with its accents."""
        return self._accented.get(word, word)

    def definition(self, word: str) -> tuple[str, str] | None:
        """Return its part of speech and meaning, but not in a list of names or foreign words."""
        if self._is_ordinary and self.spelled(word) == _shipped(self.length, self.language.code).spelled(word):
            return self.language.definition(word)
        return None

    def near_misses(self, word: str) -> list[str]:
        """The familiar words that are a slip or some accents away. They ignore the clues, so give nothing away."""
        accented = self._without_accents.get(word, [])
        near = dict.fromkeys([*accented, *slips(word, self.length, self.alphabet.letters)])
        return [other for other in near if self.is_familiar(other) and other in self and self.may_volunteer(other)]

    @cached_property
    def id(self) -> str:
        """A hash of the content: the same words give the same id, however they were saved."""
        content = f"{' '.join(self.answers)}/{' '.join(self.guesses)}"
        content += f"/{self.language.code}/{self.alphabet.rows}/{self.owner}/{sorted(self._accented.values())}"
        return hashlib.sha256(content.encode()).hexdigest()[:32]

    @cached_property
    def widened(self) -> "Lexicon":
        """The same words, with every one of them a possible answer."""
        wide = self._with(self.guesses, ())
        wide.obscurity, wide.is_known = self.obscurity, self.is_known  # an answer here need not be familiar
        return wide

    @cached_property
    def familiar(self) -> "Lexicon":
        """The same answers, with only the guesses that people know."""
        known = np.flatnonzero(self.is_known)
        if len(known) == len(self.guesses):
            return self
        familiar = self._with(self.answers, [self.guesses[guess] for guess in known.tolist()])
        familiar.obscurity, familiar.is_known = self.obscurity[known], self.is_known[known]
        return familiar

    @cached_property
    def guess_rows(self) -> Bytes:
        return self.alphabet.encode(self.guesses, self.length)

    @cached_property
    def guess_columns(self) -> Columns:
        return Columns.of(self.guess_rows, self.alphabet)

    @cached_property
    def answer_columns(self) -> Columns:
        return Columns.of(self.alphabet.encode(self.answers, self.length), self.alphabet)

    @cached_property
    def answer_as_guess(self) -> Indices:
        """Where each answer stands among the guesses."""
        return self._places(self.answers)

    @cached_property
    def is_known(self) -> NDArray[np.bool_]:
        """For each guess, whether it is familiar."""
        known = np.fromiter(map(self.language.familiar.__contains__, self.guesses), np.bool_)
        known[self._places(self.base.answers if self.base else ())] = True
        known[self.answer_as_guess] = True
        return known

    @cached_property
    def obscurity(self) -> NDArray[np.int8]:
        """For each guess: 0 if it is familiar, 1 if it is rare, 2 if the game may not volunteer it."""
        return np.where(list(map(self.may_volunteer, self.guesses)), ~self.is_known, CRUDE).astype(np.int8)

    def _fill(self, answers: Mapping[str, str], guesses: Iterable[str], alphabet: Alphabet, language: str) -> None:
        self.answers = tuple(sorted(answers))
        self.guesses = tuple(sorted(dict.fromkeys((*guesses, *self.answers))))  # quick, for runs that are in order
        self.length, self.alphabet = len(self.answers[0]), alphabet
        self.language: Language = language_of(language)
        self._accented = {word: spelling for word, spelling in answers.items() if word != spelling}

    def _with(self, answers: Iterable[str], guesses: Iterable[str]) -> "Lexicon":
        return Lexicon.of({word: word for word in answers}, guesses, self.alphabet, self.language.code)

    def _places(self, words: Iterable[str]) -> Indices:
        return np.array([bisect_left(self.guesses, word) for word in words], np.intp)

    @cached_property
    def _without_accents(self) -> dict[str, list[str]]:
        """The answers that have letters beyond A to Z, by how they are typed on a keyboard that lacks those."""
        found = defaultdict(list)
        for word in self.answers:
            if not word.isascii():
                found[normalise(word)].append(word)
        return dict(found)

    @cached_property
    def _has_shipped_answers(self) -> bool:
        """Only shipped answers are withdrawn. A host's or a server's own are used unfiltered."""
        is_shipped = self.base is None and self.length in self.language.lengths
        return is_shipped and self.answers == _shipped(self.length, self.language.code).answers

    @cached_property
    def _is_ordinary(self) -> bool:
        """Whether its answers are, nearly all, words of its language."""
        if self.base or self.alphabet.letters != self.language.alphabet.letters:
            return False
        known = self.length in self.language.lengths and _shipped(self.length, self.language.code)
        return known is self or bool(
            known and sum(map(known.__contains__, self.answers)) >= _MOSTLY * len(self.answers)
        )


def _holds(words: tuple[str, ...], word: str) -> bool:
    place = bisect_left(words, word)
    return place < len(words) and words[place] == word


@cache
def _shipped(length: int, code: str) -> Lexicon:
    """The tool that built these has folded the guesses, and a test checks them."""
    language = language_of(code)
    if length not in language.lengths:
        raise no_such_length(length, language.lengths)
    answers = {language.alphabet.fold(word): word for word in language.words(f"answers-{length}.txt")}
    return Lexicon.of(answers, language.words(f"guesses-{length}.txt"), language.alphabet, code)
