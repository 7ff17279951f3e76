"""The word lists in use, and the older ones that games under way began with."""

import asyncio
from pathlib import Path

from cachetools import LRUCache

from bot.store.store import Store
from engine import Lexicon
from engine.refusals import BadOptions
from engine.rules import LENGTHS, check_length
from engine.wordfiles import lengths_in

_OLD_LISTS = 16


class WordLists:
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.lengths = lengths_in(folder) if folder else list(LENGTHS)
        self._current: dict[int, Lexicon] = {}
        self._old: LRUCache[str, Lexicon] = LRUCache(_OLD_LISTS)
        self._kept: set[str] = set()

    @property
    def default_length(self) -> int:
        return 5 if 5 in self.lengths else self.lengths[0]

    def usual(self, preferred: int | None) -> int:
        """A server's default length, unless its list has gone."""
        return preferred if preferred and preferred in self.lengths else self.default_length

    def read_all(self) -> None:
        """Find a bad line now, and keep what was read, so that editing a file changes nothing until a restart."""
        for length in self.lengths:
            self.current(length)

    def require(self, length: int) -> None:
        check_length(length)
        if length not in self.lengths:
            others = ", ".join(map(str, self.lengths))
            raise BadOptions(f"There is no word list for {length} letters here. The lengths on offer: {others}.")

    def current(self, length: int) -> Lexicon:
        if length not in self._current:
            self.require(length)
            self._current[length] = Lexicon.load(length, self.folder)
        return self._current[length]

    async def keep(self, store: Store, lexicon: Lexicon) -> None:
        if lexicon.id not in self._kept:
            await store.lexicons.keep(lexicon.id, lexicon.answers, lexicon.guesses)
            self._kept.add(lexicon.id)

    async def find(self, store: Store, id_: str, length: int) -> Lexicon:
        if length in self.lengths and self.current(length).id == id_:
            return self.current(length)
        if id_ not in self._old:
            lexicon = await asyncio.to_thread(Lexicon, *await store.lexicons.read(id_))
            self._old.setdefault(id_, lexicon)
        return self._old[id_]
