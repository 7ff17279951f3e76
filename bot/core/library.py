"""The lexicons of matches. Each is stored by the hash of its content, so that a match outlives an edit to the lists."""

import asyncio
import json
import zlib
from collections.abc import Callable, Hashable
from sqlite3 import Connection
from typing import Any

from cachetools import LRUCache

from bot.core.database import Database, first, slow
from bot.core.hooks import StoredData
from bot.core.wordlists import WordLists
from engine import Lexicon
from engine.alphabet import Alphabet

_WORDS_IN_MEMORY = 1_000_000  # of the lists that are not standard ones today

_COLUMNS = "answers, accented, guesses, keyboard, language, base_id, scope_id"

StoredData(purges=["DELETE FROM lexicons WHERE scope_id = :scope"], stage=2)


class Library:
    def __init__(self, database: Database, lists: WordLists) -> None:
        self._database, self.lists = database, lists
        self._standard: dict[tuple[int, str] | str, Lexicon] = {}  # by length and language, and by id
        self.others: LRUCache[Hashable, Lexicon] = LRUCache(_WORDS_IN_MEMORY, _size)  # by id, or by a feature's key
        self._kept: set[str] = set()

    async def standard(self, length: int, language: str) -> Lexicon:
        if (length, language) not in self._standard:
            self.lists.require(length, language)
            lexicon = await made_ready(lambda: self.lists.current(length, language))
            self._standard[length, language] = self._standard[lexicon.id] = lexicon
        return self._standard[length, language]

    async def keep(self, lexicon: Lexicon) -> None:
        """Store a lexicon, unless it is stored."""
        if lexicon.id in self._kept:
            return
        if lexicon.base:
            await self.keep(lexicon.base)
        if not await self._database.read(first, "SELECT 1 FROM lexicons WHERE id = ?", (lexicon.id,)):
            sql = f"INSERT OR IGNORE INTO lexicons (id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            await self._database.write(first, sql, await asyncio.to_thread(_packed, lexicon))
        if not lexicon.base:  # a server's own can be deleted with its data
            self._kept.add(lexicon.id)

    async def find(self, id_: str, length: int) -> Lexicon:
        if found := self._standard.get(id_) or self.others.get(id_):
            return found
        answers, guesses, keyboard, language, base_id, scope = await self._database.read(_unpacked, id_)
        if base_id:
            base = await self.find(base_id, length)
            lexicon = await made_ready(lambda: base.themed(answers, scope))
        elif length in self.lists.lengths(language) and (await self.standard(length, language)).id == id_:
            return self._standard[id_]
        else:
            lexicon = await made_ready(
                lambda: Lexicon.of(answers, guesses, Alphabet(tuple(keyboard.split())), language)
            )
        return self.others.setdefault(id_, lexicon)


async def made_ready(make: Callable[[], Lexicon]) -> Lexicon:
    """Build a lexicon in a thread, with the arrays that a turn would otherwise compute on the event loop."""
    return await asyncio.to_thread(lambda: make().prepared())


def _size(lexicon: Lexicon) -> int:
    return min(len(lexicon.guesses), _WORDS_IN_MEMORY // 8)


def _packed(lexicon: Lexicon) -> tuple[object, ...]:
    """A server's own answers take their guesses from their base."""
    base, spellings = lexicon.base, {word: lexicon.spelled(word) for word in lexicon.answers}
    answers, guesses = (zlib.compress(" ".join(each).encode()) for each in (spellings, () if base else lexicon.guesses))
    accented = json.dumps({word: spelling for word, spelling in spellings.items() if word != spelling})
    about = " ".join(lexicon.alphabet.rows), lexicon.language.code, base.id if base else None, lexicon.owner
    return lexicon.id, answers, accented, guesses, *about


@slow
def _unpacked(db: Connection, id_: str) -> tuple[Any, ...]:
    [(answers, accented, guesses, *rest)] = db.execute(
        f"SELECT {_COLUMNS} FROM lexicons WHERE id = ?", (id_,)
    ).fetchall()
    answers, guesses = (zlib.decompress(each).decode().split() for each in (answers, guesses))
    return {word: word for word in answers} | json.loads(accented), guesses, *rest
