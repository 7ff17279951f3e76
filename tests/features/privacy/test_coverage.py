"""Every table that holds a player's or a server's id is covered by what the store's modules declare."""

import re
from pathlib import Path

import pytest_asyncio

from bot.core.database import Database
from bot.core.hooks import STORED_DATA, load_features

PLAYER_IDS, SCOPE_IDS = {"player_id", "starter_id", "owner_id"}, {"scope_id", "server_id"}


@pytest_asyncio.fixture
async def database():
    load_features("store")
    async with Database.open(None) as opened:
        yield opened


async def uncovered(database):
    """List what is missing, as (table, "exports" or "erasures" or "purges")."""
    columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    cascades = "SELECT t.name FROM sqlite_master t, pragma_foreign_key_list(t.name) WHERE on_delete = 'CASCADE'"
    found, cascading = await database.read(lambda db: [set(db.execute(q)) for q in (columns, cascades)])
    subjects = STORED_DATA
    sql = {
        "exports": " ".join(each for subject in subjects for each in subject.exports.values()),
        "erasures": " ".join(each for subject in subjects for each in subject.erasures),
        "purges": " ".join(each for subject in subjects for each in subject.purges),
    }
    needed = {(table, duty) for table, column in found if column in PLAYER_IDS for duty in ("exports", "erasures")}
    needed |= {(table, "purges") for table, column in found if column in SCOPE_IDS and (table,) not in cascading}
    needed |= {("players", "exports"), ("players", "erasures"), ("scopes", "purges")}
    derived = {"player_totals", "scope_totals"}  # triggers keep them in step with the results
    verbs = {"exports": "FROM|JOIN", "erasures": "DELETE FROM|UPDATE", "purges": "DELETE FROM"}
    # The migrations also make the tables of a feature whose folder has been deleted. Nothing writes to those.
    source = "".join(file.read_text("utf-8") for file in (Path(__file__).parents[3] / "bot").rglob("*.py"))
    needed = {
        (table, duty) for table, duty in needed if table == "medals" or re.search(rf'(INTO |db, "){table}\b', source)
    }
    return sorted(
        (table, duty)
        for table, duty in needed
        if table not in derived and not re.search(rf"({verbs[duty]}) {table}\b", sql[duty])
    )


async def test_every_table_with_a_player_or_a_server_is_exported_erased_and_purged(database):
    assert await uncovered(database) == []


async def test_a_new_table_that_nothing_covers_is_found(database):
    await database.read(lambda db: db.execute("CREATE TABLE medals (player_id, scope_id)").close())
    assert await uncovered(database) == [("medals", "erasures"), ("medals", "exports"), ("medals", "purges")]
