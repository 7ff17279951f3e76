"""The bot's database, as another program on its machine sees it."""

import sqlite3
from contextlib import closing, contextmanager


def database(bot):
    return bot.settings["ABSURDLE_DB"]


def query(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def saved_words(bot, room):
    live = "SELECT guess FROM turns JOIN games ON games.id = game_id WHERE channel_id = ? AND NOT undone"
    return [guess for (guess,) in query(database(bot), f"{live} ORDER BY game_id, number", room.channel)]


def tables_naming(bot, id_):
    tables = [name for (name,) in query(database(bot), "SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {name for name in tables if str(id_) in repr(query(database(bot), f"SELECT * FROM {name}"))}


@contextmanager
def write_lock(bot):
    with closing(sqlite3.connect(database(bot), isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


async def at_rest(room):
    """The bot notes a board after posting it. Writes keep their order, so a later one shows that this is done."""
    await room.absurdle("help", user=999)
    await room.absurdle("view", reset=True, user=999)


def zero_a_page(path, table):
    [(page, size)] = query(
        path, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", table
    )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
