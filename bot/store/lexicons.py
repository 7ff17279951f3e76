"""Word lists, kept by the hash of their content so that a match outlives an edit to them."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from bot.store.sqlite.database import (
    READ,
    WRITE,
    Queries,
    insert,
    query,
)

_IS_UNUSED = """NOT EXISTS (SELECT 1 FROM games WHERE lexicon_id = lexicons.id)
            AND NOT EXISTS (SELECT 1 FROM rounds WHERE lexicon_id = lexicons.id)"""


@dataclass(frozen=True, slots=True)
class SavedLexicon:
    answers: Mapping[str, str]  # with their spellings
    guesses: Sequence[str]
    keyboard: Sequence[str]
    language: str
    base: str | None = None  # for uploaded answers: the id of the list whose words are the guesses
    scope: int | None = None  # for uploaded answers: the scope that uploaded them


class Lexicons(Queries):
    purges = ("DELETE FROM lexicons WHERE scope_id = :scope",)

    async def keep(self, id_: str, lexicon: SavedLexicon) -> None:
        if row := await self._row_if_new(id_, lexicon):
            await self._add(row)

    @query(READ)
    def read(self, db: Connection, id_: str) -> SavedLexicon:
        sql = "SELECT answers, accented, guesses, keyboard, language, base_id, scope_id FROM lexicons WHERE id = ?"
        [(answers, accented, guesses, keyboard, *rest)] = db.execute(sql, (id_,)).fetchall()
        spellings = {word: word for word in _unpack(answers)} | json.loads(accented)
        return SavedLexicon(spellings, _unpack(guesses), keyboard.split(), *rest)

    @query(READ)
    def bytes_kept(self, db: Connection, scope: int) -> int:
        """The size of the uploaded lists that a scope's games were played on."""
        sql = "SELECT total(length(answers) + length(accented)) FROM lexicons WHERE scope_id = ?"
        return int(db.execute(sql, (scope,)).fetchall()[0][0])

    @query(READ)
    def unused(self, db: Connection, scope: int | None = None) -> list[str]:
        """The ids of the uploaded lists that no stored game or race needs, in one scope or in all."""
        where = "scope_id IS NOT NULL" if scope is None else "scope_id = :scope"
        sql = f"SELECT id FROM lexicons INDEXED BY lexicons_by_scope WHERE {where} AND {_IS_UNUSED}"
        return [id_ for (id_,) in db.execute(sql, {"scope": scope})]

    @query(WRITE)
    def delete_if_unused(self, db: Connection, id_: str) -> None:
        db.execute(f"DELETE FROM lexicons WHERE id = ? AND {_IS_UNUSED}", (id_,))

    @query(WRITE)
    def delete_finished_games(self, db: Connection, scope: int, most: int) -> int:
        """Delete up to `most` of a scope's finished games and races on uploaded lists. Return how many went."""
        theirs = "lexicon_id IN (SELECT id FROM lexicons WHERE scope_id = :scope)"
        games = (
            f"SELECT id FROM games WHERE {theirs} AND outcome IS NOT NULL"
            " AND NOT EXISTS (SELECT 1 FROM races WHERE id = (SELECT race_id FROM rounds WHERE id = games.round_id)"
            " AND NOT closed) LIMIT :most"
        )
        races = f"SELECT race_id FROM rounds JOIN races ON races.id = race_id WHERE {theirs} AND closed LIMIT :most"
        names = {"scope": scope, "most": most}
        return (
            db.execute(f"DELETE FROM games WHERE id IN ({games})", names).rowcount
            or db.execute(f"DELETE FROM races WHERE id IN ({races})", names).rowcount
        )

    @query(READ)
    def _row_if_new(self, db: Connection, id_: str, lexicon: SavedLexicon) -> dict[str, object] | None:
        """Pack the words on a reading thread, so that the write stays short."""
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

    @query(WRITE)
    def _add(self, db: Connection, row: dict[str, object]) -> None:
        if not _is_kept(db, str(row["id"])):
            insert(db, "lexicons", row)


def _is_kept(db: Connection, id_: str) -> bool:
    return bool(db.execute("SELECT 1 FROM lexicons WHERE id = ?", (id_,)).fetchall())


def _pack(words: Iterable[str]) -> bytes:
    return zlib.compress(" ".join(words).encode())


def _unpack(packed: bytes) -> list[str]:
    return zlib.decompress(packed).decode().split()
