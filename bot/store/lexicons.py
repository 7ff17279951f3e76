"""Word lists, kept by the hash of their content so that a match outlives an edit to them."""

import zlib
from collections.abc import Sequence
from sqlite3 import Connection

from bot.store.queries import Queries, insert, reads, writes


class Lexicons(Queries):
    @writes
    def keep(self, db: Connection, id_: str, answers: Sequence[str], guesses: Sequence[str]) -> None:
        if not db.execute("SELECT 1 FROM lexicons WHERE id = ?", (id_,)).fetchall():
            insert(db, "lexicons", {"id": id_, "answers": _pack(answers), "guesses": _pack(guesses)})

    @reads
    def read(self, db: Connection, id_: str) -> tuple[list[str], list[str]]:
        """The answers and the guesses."""
        [(answers, guesses)] = db.execute("SELECT answers, guesses FROM lexicons WHERE id = ?", (id_,)).fetchall()
        return zlib.decompress(answers).decode().split(), zlib.decompress(guesses).decode().split()


def _pack(words: Sequence[str]) -> bytes:
    return zlib.compress(" ".join(words).encode())
