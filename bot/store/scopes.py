"""Scopes, which are servers and private channels: their settings, and whether the bot is still in each server."""

import json
from collections.abc import Collection
from sqlite3 import Connection
from typing import Any

from bot.store.causes import set_timer
from bot.store.errors import Conflict
from bot.store.mornings import MORNING
from bot.store.sqlite.database import (
    QUICK_READ,
    READ,
    WRITE,
    Queries,
    query,
)

Stored = dict[str, Any]


class Scopes(Queries):
    purges = ("DELETE FROM scopes WHERE id = :scope",)

    @query(QUICK_READ)
    def settings(self, db: Connection, scope: int) -> Stored:
        return _settings(db, scope)

    @query(WRITE)
    def replace_settings(self, db: Connection, scope: int, old: Stored, new: Stored) -> None:
        """Raises `Conflict` unless the settings are still `old`."""
        if _settings(db, scope) != old:
            raise Conflict
        db.execute(
            "INSERT INTO scopes (id, settings) VALUES (?, ?)"
            " ON CONFLICT (id) DO UPDATE SET settings = excluded.settings",
            (scope, json.dumps(new)),
        )

    @query(READ)
    def members(self, db: Connection) -> set[int]:
        return {id_ for (id_,) in db.execute("SELECT id FROM scopes WHERE member AND left_at IS NULL")}

    @query(WRITE)
    def note_membership(self, db: Connection, joined: Collection[int], left: Collection[int], at: float) -> None:
        for id_ in joined:  # a server that is back need not wait for the hourly look at its morning post
            if db.execute("SELECT 1 FROM scopes WHERE id = ? AND left_at IS NOT NULL", (id_,)).fetchall():
                set_timer(db, MORNING, id_, id_)
        db.executemany(
            "INSERT INTO scopes (id, member) VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET member = 1, left_at = NULL",
            [(id_,) for id_ in joined],
        )
        db.executemany(
            "INSERT INTO scopes (id, member, left_at) VALUES (?, 1, ?)"
            " ON CONFLICT (id) DO UPDATE SET member = 1, left_at = coalesce(left_at, excluded.left_at)",
            [(id_, at) for id_ in left],
        )

    @query(WRITE)
    def give_to(self, db: Connection, application: int) -> None:
        """Record the Discord application that the database belongs to."""
        db.execute("UPDATE installation SET application_id = ?", (application,))

    @query(READ)
    def is_welcomed(self, db: Connection, scope: int) -> bool:
        return bool(db.execute("SELECT 1 FROM scopes WHERE id = ? AND welcomed", (scope,)).fetchall())

    @query(WRITE)
    def note_welcomed(self, db: Connection, scope: int) -> None:
        db.execute(
            "INSERT INTO scopes (id, welcomed) VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET welcomed = 1", (scope,)
        )

    @query(READ)
    def left_before(self, db: Connection, moment: float) -> list[int]:
        return [id_ for (id_,) in db.execute("SELECT id FROM scopes WHERE left_at < ?", (moment,))]


def _settings(db: Connection, scope: int) -> Stored:
    rows = db.execute("SELECT settings FROM scopes WHERE id = ?", (scope,)).fetchall()
    return dict(json.loads(rows[0][0])) if rows else {}
