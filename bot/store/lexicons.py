"""Word lists, kept by the hash of their content so that a match outlives an edit to them."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from bot.store.queries import Queries, insert, reports, writes


@dataclass(frozen=True, slots=True)
class SavedLexicon:
    answers: Mapping[str, str]  # with their spellings
    guesses: Sequence[str]
    keyboard: Sequence[str]
    language: str
    base: str | None = None  # for a server's own answers: the id of the list whose words are the guesses
    scope: int | None = None  # and that server


class Lexicons(Queries):
    async def keep(self, id_: str, lexicon: SavedLexicon) -> None:
        if row := await self._row_if_new(id_, lexicon):
            await self._add(row)

    @reports
    def read(self, db: Connection, id_: str) -> SavedLexicon:
        query = "SELECT answers, accented, guesses, keyboard, language, base_id, scope_id FROM lexicons WHERE id = ?"
        [(answers, accented, guesses, keyboard, *rest)] = db.execute(query, (id_,)).fetchall()
        spellings = {word: word for word in _unpack(answers)} | json.loads(accented)
        return SavedLexicon(spellings, _unpack(guesses), keyboard.split(), *rest)

    @reports
    def _row_if_new(self, db: Connection, id_: str, lexicon: SavedLexicon) -> dict[str, object] | None:
        """Packing takes a while, so it is done where no guess waits for it."""
        if _is_kept(db, id_):
            return None
        return {
            "id": id_,
            "answers": _pack(lexicon.answers),
            "accented": json.dumps({word: spelling for word, spelling in lexicon.answers.items() if word != spelling}),
            "guesses": _pack(lexicon.guesses),
            "keyboard": " ".join(lexicon.keyboard),
            "language": lexicon.language,
            "base_id": lexicon.base,
            "scope_id": lexicon.scope,
        }

    @writes
    def _add(self, db: Connection, row: dict[str, object]) -> None:
        if not _is_kept(db, str(row["id"])):
            insert(db, "lexicons", row)


def _is_kept(db: Connection, id_: str) -> bool:
    return bool(db.execute("SELECT 1 FROM lexicons WHERE id = ?", (id_,)).fetchall())


def _pack(words: Iterable[str]) -> bytes:
    return zlib.compress(" ".join(words).encode())


def _unpack(packed: bytes) -> list[str]:
    return zlib.decompress(packed).decode().split()
