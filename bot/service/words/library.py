"""Provide the lexicons for matches: prepare them off the event loop, store them, and find them again by id."""

import asyncio
from collections.abc import Callable

from cachetools import LRUCache

from bot.service.words.standard import WordLists
from bot.store.lexicons import SavedLexicon
from bot.store.store import Store
from bot.store.uploads import UploadedList
from engine import Lexicon
from engine.alphabet import Alphabet

_WORDS_IN_MEMORY = 1_000_000  # of the lists that are not standard ones today


class Library:
    def __init__(self, store: Store, lists: WordLists) -> None:
        self.lists, self._store = lists, store
        self._standard: dict[tuple[int, str] | str, Lexicon] = {}  # by length and language, and by id
        self._others: LRUCache[tuple[int, int] | str, Lexicon] = LRUCache(_WORDS_IN_MEMORY, _size)
        self._kept: set[str] = set()

    def usual_length(self, preferred: int | None, language: str, uploaded: UploadedList | None) -> int:
        """Return the default word length. If an uploaded list lacks the preferred length, use its commonest length."""
        lengths = self.lists.lengths(language)
        counts = {length: n for length, n in uploaded.counts.items() if length in lengths} if uploaded else {}
        if counts and preferred not in counts:
            return max(counts, key=counts.__getitem__)
        return self.lists.usual(preferred, language)

    async def standard(self, length: int, language: str) -> Lexicon:
        if (length, language) not in self._standard:
            self.lists.require(length, language)
            lexicon = await _made_ready(lambda: self.lists.current(length, language))
            self._standard[length, language] = self._standard[lexicon.id] = lexicon
        return self._standard[length, language]

    async def for_game(self, length: int, language: str, uploaded: UploadedList | None) -> Lexicon:
        """Return a lexicon with the server's uploaded answers of this length, or else the standard lexicon."""
        base = await self.standard(length, language)
        if uploaded is None or length not in uploaded.counts:
            return base
        if found := self._others.get((uploaded.id, length)):
            return found
        words = await self._store.uploads.words(uploaded.id)
        answers = {w: spelling for w, spelling in words.items() if len(w) == length and base.alphabet.spells(w)}
        if not answers:
            return base
        lexicon = await _made_ready(lambda: base.themed(answers, uploaded.scope))
        self._others[uploaded.id, length] = lexicon = self._others.setdefault(lexicon.id, lexicon)
        return lexicon

    async def keep(self, lexicon: Lexicon) -> None:
        if lexicon.id in self._kept:
            return
        answers, base = {word: lexicon.spelled(word) for word in lexicon.answers}, lexicon.base
        if base:
            await self.keep(base)
        about = lexicon.alphabet.rows, lexicon.language.code, base.id if base else None, lexicon.owner
        await self._store.lexicons.keep(lexicon.id, SavedLexicon(answers, () if base else lexicon.guesses, *about))
        if not base:  # a server's own can be deleted with its data
            self._kept.add(lexicon.id)

    async def find(self, id_: str, length: int) -> Lexicon:
        if found := self._standard.get(id_) or self._others.get(id_):
            return found
        saved = await self._store.lexicons.read(id_)
        if saved.base:
            base = await self.find(saved.base, length)
            lexicon = await _made_ready(lambda: base.themed(saved.answers, saved.scope))
        elif length in self.lists.lengths(saved.language) and (await self.standard(length, saved.language)).id == id_:
            return self._standard[id_]
        else:
            alphabet = Alphabet(tuple(saved.keyboard))
            lexicon = await _made_ready(lambda: Lexicon.of(saved.answers, saved.guesses, alphabet, saved.language))
        return self._others.setdefault(id_, lexicon)


async def uploaded_list(store: Store, scope: int, language: str) -> UploadedList | None:
    """Return the server's uploaded list, if it was read in this language."""
    uploaded = await store.uploads.in_use(scope)
    return uploaded if uploaded and uploaded.language == language else None


async def _made_ready(make: Callable[[], Lexicon]) -> Lexicon:
    """Build a lexicon in a thread, with the arrays that a turn would otherwise compute on the event loop."""
    return await asyncio.to_thread(lambda: make().prepared())


def _size(lexicon: Lexicon) -> int:
    return min(len(lexicon.guesses), _WORDS_IN_MEMORY // 8)
