"""Keep a second application, such as a test bot, out of a database. It would take every server there for departed."""

from contextlib import suppress
from pathlib import Path

import discord

from bot.config import SetupError
from bot.store.sqlite.files import Owner


async def require_owner(client: discord.Client, owner: Owner, database: Path) -> None:
    assert client.application
    ours = client.application.id
    if owner.application == ours or (owner.application is None and await _may_have_written(client, ours, owner)):
        return
    whose = f"belongs to application {owner.application}" if owner.application else "was used by another application"
    raise SetupError(
        f"The database {database} {whose}, and this token is application {ours}'s. Nothing was changed. To give this "
        "bot a database of its own, set ABSURDLE_DB to another file. To move these games to it for good, run "
        "`absurdle adopt`."
    )


async def _may_have_written(client: discord.Client, application: int, owner: Owner) -> bool:
    """Go by who posted a stored board. If none can be read, go by the application's age and its servers."""
    for channel, id_ in owner.boards:
        with suppress(discord.NotFound, discord.Forbidden):
            board = await client.get_partial_messageable(channel).fetch_message(id_)
            return (board.application_id or board.author.id) == application
    if owner.first_game and owner.first_game < application:  # ids rise with time
        return False
    if not owner.servers:
        return True
    present = {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
    return 2 * len(present & owner.servers) > len(owner.servers)
