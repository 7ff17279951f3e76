"""Read a language's description: `language.toml`, in its folder under `languages`. docs/words.md explains it."""

import tomllib
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict

from engine.languages import ENGLISH
from tools.wordlists.alphabet import Alphabet

FOLDER = Path(__file__).parent / "languages"
_SHORTEST = 4


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Sources(_Part):
    """Each path is within the folder of unpacked packages."""

    hunspell: str | None = None  # the .aff and .dic files, without their ending
    takes_prefixes: bool = True  # whether a stem with one of the dictionary's prefixes is a word
    has_compounds: bool = False  # whether it leaves compounds to its rules, so that words in use must be spell-checked
    everyday_capitals: frozenset[str] = frozenset()  # the suffix flags of words such as Duits, which are not names
    spell_checker: str | None = None  # a Hunspell dictionary that only says which words in `wordfreq` are guesses
    tables: list[str] = []  # JSON that maps each headword to its forms, nested in any way
    german_tables: tuple[str, str, str] | None = None  # german-pos-dict's nouns, verbs and adjectives
    word_lists: list[str] = []  # JSON arrays of further spellings
    is_incomplete: bool = False  # whether whole classes of words are missing, which `wordfreq` must then supply
    profanities: list[str] = []  # JSON arrays, or the scripts of `cuss`
    glosses: str | None = None  # a gzipped table of headwords and their senses, which " | " separates
    scowl: str = ""  # the folder of SCOWL's lists, for English only
    wordnet: str = ""  # the folder of WordNet's database, for English only


class VerbLookalikes(_Part):
    """For a language in which many nouns are spelt like a form of a verb, as CONTA is. A noun has a plural in use."""

    infinitives: tuple[str, ...]  # endings
    participles: tuple[str, ...]  # endings of forms that have plurals too
    doubtful: tuple[str, ...] = ()  # endings after which an S may be a verb's second person, and not a plural
    unlisted: tuple[str, ...] = ()  # endings of nouns that the dictionary leaves out, since a verb spells them
    masculines: tuple[str, ...] = ()  # what replaces the final A of a feminine form


class ListedInflections(_Part):
    """For sources that list some inflections as headwords."""

    declined: tuple[str, str]  # an adjective's ending, and a letter that only an adjective adds to that
    verb: tuple[str, str]  # an ending that plurals and infinitives share, and that of a verb's own forms
    participle: str  # a regular expression


class Answers(_Part):
    least_zipf: float = 3.1  # how common an answer must be: 3 is once in a million words
    rarer: dict[int, float] = {5: 0.3}  # how much rarer a word of some length may be; five is the usual game
    verb_endings: tuple[str, ...] = ()  # an infinitive may be a little rarer
    plurals: list[tuple[str, str]] = []  # regular expressions and replacements; without any, the listed forms are used
    capital_nouns: bool = False  # whether every noun is written with a capital
    verb_lookalikes: VerbLookalikes | None = None
    listed_inflections: ListedInflections | None = None


class Description(_Part):
    code: str
    name: str  # in the language itself
    keyboard: list[str]  # its rows; any other accented letter is folded
    longest: int = 8  # the most letters in a word
    plural_after_consonant: str = "s"  # for the labelled words, which the dictionaries often lack
    verb_with_pronoun: str = "(?!)"  # a regular expression for words such as TROVALO, whose first group is the verb
    not_a_definition: str = "(?!)"  # a regular expression for the senses that are never shown
    name_definition: str = "(?!)"  # and one for the senses of a name
    empty_words: str = ""  # folded words that explain nothing: a sense of only these and the word's kin is circular
    sources: Sources
    answers: Answers = Answers()
    notices: dict[str, str] = {}  # each licence's file, by the name that it ships with

    @classmethod
    def read(cls, code: str) -> Self:
        try:
            return cls(code=code, **tomllib.loads((FOLDER / code / "language.toml").read_text("utf-8")))
        except ValueError as error:
            message = f"language.toml: {error}"
            raise ValueError(message) from error

    @property
    def alphabet(self) -> Alphabet:
        return Alphabet(frozenset("".join(self.keyboard)), range(_SHORTEST, self.longest + 1))


def codes() -> list[str]:
    """Return the languages in the order of building. English is first, since the others read its shipped lists."""
    return [ENGLISH, *sorted({file.parent.name for file in FOLDER.glob("*/language.toml")} - {ENGLISH})]
