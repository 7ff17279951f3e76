"""Each language's standard lists: the shipped ones, or the host's in their place. None is read until it is played."""

import threading
from pathlib import Path

from engine import Lexicon
from engine.alphabet import Alphabet
from engine.languages import ENGLISH, codes, language_of
from engine.lists.folder import WordFolder
from engine.refusals import no_such_length
from engine.rules import check_length


class WordLists:
    def __init__(self, path: Path | None) -> None:
        """The lists at `path` stand in for the English ones, and those in its folder `es` for the Spanish."""
        self._hosts = _folders(path) if path else {}
        self._current: dict[tuple[int, str], Lexicon] = {}
        self._reading = threading.Lock()
        for language in self._hosts:
            self.lengths(language)

    @property
    def host_languages(self) -> list[str]:
        """The host has supplied lists for these languages. Those lists are used unfiltered."""
        return list(self._hosts)

    def lengths(self, language: str = ENGLISH) -> list[int]:
        return (self._hosts.get(language) or language_of(language)).lengths

    def usual(self, preferred: int | None, language: str) -> int:
        """Return the preferred length if it has a list, or else 5, or else the shortest length that has one."""
        lengths = self.lengths(language)
        return next(length for length in (preferred, 5, lengths[0]) if length and length in lengths)

    def alphabet(self, language: str) -> Alphabet:
        """Return an alphabet that covers every length, for reading a word whose length is not known yet."""
        if language not in self._hosts:
            return language_of(language).alphabet
        alphabets = [self.current(each, language).alphabet for each in self.lengths(language)]
        return alphabets[0] if len(set(alphabets)) == 1 else Alphabet.joining(alphabets)

    def read_all(self) -> None:
        """Read all of the host's lists now, so that errors show at start-up and later edits wait for a restart."""
        for language in self._hosts:
            for length in self.lengths(language):
                self.current(length, language)

    def require(self, length: int, language: str) -> None:
        check_length(length)
        if length not in self.lengths(language):
            raise no_such_length(length, self.lengths(language))

    def current(self, length: int, language: str = ENGLISH) -> Lexicon:
        """Return the lexicon for new games. The first call for each list blocks while that list is read."""
        if (length, language) not in self._current:
            self.require(length, language)
            with self._reading:
                hosts = self._hosts.get(language)
                lexicon = (
                    Lexicon.of(*hosts.read(length), language) if hosts else Lexicon.load(length, language=language)
                )
                self._current.setdefault((length, language), lexicon)
        return self._current[length, language]


def _folders(path: Path) -> dict[str, WordFolder]:
    inner = {code: WordFolder(path / code, code) for code in codes() if (path / code).is_dir()}
    folders = {code: folder for code, folder in inner.items() if folder.has_lists}
    top = WordFolder(path, ENGLISH)
    if top.has_lists or not folders:
        folders[ENGLISH] = top
    return folders
