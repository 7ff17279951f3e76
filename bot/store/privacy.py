"""Export, erase and purge. Each subject declares its own statements (see `Queries`), and this module runs them."""

import asyncio
import logging
import re
from collections.abc import Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.causes import digest
from bot.store.sqlite.database import LONG_READ, READ, WRITE, Database, Queries, query
from bot.store.values import Cause

log = logging.getLogger(__name__)


class Erasure(NamedTuple):
    digest: str  # of the player's id
    interaction: int
    at: int


class Privacy(Queries):
    def __init__(self, database: Database, subjects: Sequence[Queries], erased: Path | None) -> None:
        """A purge takes the subjects in this order, and an erasure in the reverse order.

        The folder `erased` has an empty file for each row of `erasures`, so that restoring a backup cannot undo one.
        """
        super().__init__(database)
        self.subjects, self._erased = subjects, erased

    @query(LONG_READ)
    def export(self, db: Connection, player: int) -> dict[str, object]:
        """Return the player's download, ready for JSON. Ids are strings, since JavaScript would round them."""
        download: dict[str, object] = {"player_id": str(player)}
        for name, sql in (part for subject in self.subjects for part in subject.exports.items()):
            cursor = db.execute(sql, {"player": player})
            fields = [(column[0], column[0].endswith("_id")) for column in cursor.description]
            download[name] = [
                {field: str(value) if is_id else value for (field, is_id), value in zip(fields, row, strict=True)}
                for row in cursor
            ]
        return download

    async def erase(self, player: int, cause: Cause) -> None:
        """Remove every mention of a player."""
        erasure = Erasure(digest(player), cause.id, int(cause.at))
        await self._erase(player, erasure)
        await asyncio.to_thread(self._keep_files, [erasure])

    async def repeat_erasures(self) -> None:
        """Erase again the players whom a restored backup has brought back."""
        files = await asyncio.to_thread(self._files)
        if missed := sorted(files.keys() - await self._erasures()):
            players = await self._players({each.digest for each in missed})
            for erasure in missed:
                await self._erase(players.get(erasure.digest), erasure)
            await self.database.scrub()

    async def forget_erasures(self, before: float) -> None:
        """Forget old erasures, and write any missing file. A file goes before its row, or it would be repeated."""
        await asyncio.to_thread(
            self._keep_files, [each for each in await self._erasures() if each.at >= before], before
        )
        await self._forget(min([before, *(each.at for each in await asyncio.to_thread(self._files))]))

    @query(WRITE)
    def purge_some(self, db: Connection, scope: int, most: int) -> bool:
        """Delete part of a departed server's data. Return False once none is left, or if the bot was invited back."""
        has_left = db.execute("SELECT 1 FROM scopes WHERE id = ? AND left_at IS NOT NULL", (scope,)).fetchall()
        statements = (statement for subject in self.subjects for statement in subject.purges)
        return bool(has_left) and any(db.execute(each, {"scope": scope, "most": most}).rowcount for each in statements)

    @query(WRITE)
    def _erase(self, db: Connection, player: int | None, erasure: Erasure) -> None:
        db.execute("INSERT OR IGNORE INTO erasures VALUES (?, ?, ?)", erasure)
        for subject in reversed(self.subjects) if player else ():
            for statement in subject.erasures:
                db.execute(statement, {"player": player})

    @query(READ)
    def _erasures(self, db: Connection) -> set[Erasure]:
        return set(map(Erasure._make, db.execute("SELECT * FROM erasures")))

    @query(WRITE)
    def _forget(self, db: Connection, before: float) -> None:
        db.execute("DELETE FROM erasures WHERE at < ?", (before,))

    @query(LONG_READ)
    def _players(self, db: Connection, digests: set[str]) -> dict[str, int]:
        """Find the stored players who have these digests."""
        columns = db.execute(
            "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'"
            " AND c.name IN ('player_id', 'starter_id', 'host_id') UNION SELECT 'players', 'id'"
        ).fetchall()
        everyone = " UNION ".join(f"SELECT {column} FROM {table}" for table, column in columns)
        return {digest(player): player for (player,) in db.execute(everyone) if digest(player) in digests}

    def _files(self) -> dict[Erasure, Path]:
        files = self._erased.glob("*") if self._erased else ()
        named = ((re.fullmatch(r"(\w+)-(\d+)-(\d+)", file.name), file) for file in files)
        return {Erasure(name[1], int(name[2]), int(name[3])): file for name, file in named if name}

    def _keep_files(self, erasures: list[Erasure], delete_before: float = 0) -> None:
        try:
            for erasure, file in self._files().items():
                if erasure.at < delete_before:
                    file.unlink(missing_ok=True)
            if self._erased and erasures:
                self._erased.mkdir(0o700, parents=True, exist_ok=True)
                for erasure in erasures:
                    (self._erased / "{}-{}-{:.0f}".format(*erasure)).touch(0o600)
        except OSError as error:
            log.error("Erasures cannot be noted beside the backups. This is tried again each hour: %s", error)
