"""Which servers have the bot, and which application the database belongs to."""

import logging
from collections.abc import Callable, Collection
from sqlite3 import Connection

from bot.core.app import App
from bot.core.database import slow
from bot.core.errors import Unavailable
from bot.core.hooks import Hooks, StoredData
from bot.core.settings import LANGUAGES
from engine.languages import ENGLISH

log = logging.getLogger(__name__)

GRACE_DAYS = 30  # for which a server's data is kept after it removes the bot
RETURNED: Hooks[Callable[[Connection, int], None]] = Hooks()  # given a server that has invited the bot back

StoredData(purges=["DELETE FROM scopes WHERE id = :scope"], stage=3)


async def note_servers(app: App, *, joined: Collection[int] = (), left: Collection[int] = ()) -> None:
    try:
        await app.write(_note_membership, joined, left, app.clock())
    except Unavailable as error:
        log.warning("Could not note which servers have the bot; the next clean-up will: %s", error)
        return
    for server in left:
        log.info("Removed from a server; its data goes in %d days: server=%d", GRACE_DAYS, server)


async def compare_servers(app: App, present: set[int], is_ours: Callable[[int], bool]) -> None:
    """Record which servers have joined or left. `present` includes those in an outage."""
    if (known := set(filter(is_ours, await app.read(_members)))) != present:
        await app.write(_note_membership, present - known, known - present, app.clock())
        for server in known - present:
            log.info("Removed from a server; its data goes in %d days: server=%d", GRACE_DAYS, server)


@slow
def _members(db: Connection) -> set[int]:
    return {id_ for (id_,) in db.execute("SELECT id FROM scopes WHERE member AND left_at IS NULL")}


@slow
def _note_membership(db: Connection, joined: Collection[int], left: Collection[int], at: float) -> None:
    for id_ in joined:
        if db.execute("SELECT 1 FROM scopes WHERE id = ? AND left_at IS NOT NULL", (id_,)).fetchall():
            for hook in RETURNED:
                hook(db, id_)
    db.executemany(
        "INSERT INTO scopes (id, member) VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET member = 1, left_at = NULL",
        [(id_,) for id_ in joined],
    )
    db.executemany(
        "INSERT INTO scopes (id, member, left_at) VALUES (?, 1, ?)"
        " ON CONFLICT (id) DO UPDATE SET member = 1, left_at = coalesce(left_at, excluded.left_at)",
        [(id_, at) for id_ in left],
    )


def give_to(db: Connection, application: int) -> None:
    """Record the Discord application that the database belongs to."""
    db.execute("UPDATE installation SET application_id = ?", (application,))


def note_welcomed(db: Connection, scope: int) -> None:
    db.execute("INSERT INTO scopes (id, welcomed) VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET welcomed = 1", (scope,))


def prepare_welcome(db: Connection, server: int, language: str) -> None:
    """Start a server that has no settings in the language that it has in Discord, if the game has that."""
    if language != ENGLISH and language in LANGUAGES:
        db.execute(
            "INSERT INTO scopes (id, settings) VALUES (?, json_object('language', ?))"
            " ON CONFLICT (id) DO UPDATE SET settings = excluded.settings WHERE settings = '{}'",
            (server, language),
        )


def is_welcomed(db: Connection, scope: int) -> bool:
    return bool(db.execute("SELECT 1 FROM scopes WHERE id = ? AND welcomed", (scope,)).fetchall())
