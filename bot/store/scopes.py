"""Each server's settings, and whether the bot is still in it."""

import json
import sqlite3
from collections.abc import Callable, Collection
from typing import Any

Stored = dict[str, Any]


def change_settings(connection: sqlite3.Connection, scope: int, change: Callable[[Stored], Stored]) -> Stored:
    rows = connection.execute("SELECT settings FROM scopes WHERE id = ?", (scope,)).fetchall()
    settings = change(json.loads(rows[0][0]) if rows else {})
    connection.execute(
        "INSERT INTO scopes (id, settings) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET settings = excluded.settings",
        (scope, json.dumps(settings)),
    )
    return settings


def members(connection: sqlite3.Connection) -> set[int]:
    return {id_ for (id_,) in connection.execute("SELECT id FROM scopes WHERE member AND left_at IS NULL")}


def note_membership(connection: sqlite3.Connection, joined: Collection[int], left: Collection[int], at: float) -> None:
    connection.executemany(
        "INSERT INTO scopes (id, member) VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET member = 1, left_at = NULL",
        [(id_,) for id_ in joined],
    )
    connection.executemany(
        "INSERT INTO scopes (id, member, left_at) VALUES (?, 1, ?)"
        " ON CONFLICT (id) DO UPDATE SET member = 1, left_at = coalesce(left_at, excluded.left_at)",
        [(id_, at) for id_ in left],
    )


def left_before(connection: sqlite3.Connection, moment: float) -> list[int]:
    return [id_ for (id_,) in connection.execute("SELECT id FROM scopes WHERE left_at < ?", (moment,))]


def purge_some(connection: sqlite3.Connection, scope: int, most: int) -> bool:
    """Delete part of a departed server's data, and say whether there is more. It stops if the bot is asked back."""
    if not connection.execute("SELECT 1 FROM scopes WHERE id = ? AND left_at IS NOT NULL", (scope,)).fetchall():
        return False
    some = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE scope_id = ? LIMIT ?)"
    if connection.execute(some, (scope, most)).rowcount:
        return True
    connection.execute("DELETE FROM scopes WHERE id = ?", (scope,))
    return False
