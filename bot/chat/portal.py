"""The Discord application: its switches in the Developer Portal, its links, and its claim to a database."""

from contextlib import suppress
from pathlib import Path

import discord

from bot.config import SetupError
from bot.core.files import Owner

# Replies need no permission. These are for pictures, threads, the welcome, and edits after a token has died.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, attach_files=True, create_public_threads=True, send_messages_in_threads=True
)

ENDPOINT_URL = (
    "Discord sends this application's commands to a web address, so none would reach the bot. In the Developer Portal,"
    " under General Information, empty Interactions Endpoint URL and save."
)
CODE_GRANT = (
    "The invite link cannot add the bot to a server. In the Developer Portal, under Bot, turn off Requires OAuth2 Code"
    " Grant and save."
)


def faults(application: discord.AppInfo) -> list[str]:
    switches = {ENDPOINT_URL: application.interactions_endpoint_url, CODE_GRANT: application.bot_require_code_grant}
    return [fault for fault, is_on in switches.items() if is_on]


def has_user_install(application: discord.AppInfo) -> bool:
    return application.user_integration_config is not None


def links(application: discord.AppInfo) -> list[str]:
    invite = discord.utils.oauth_url(application.id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))
    own = discord.utils.oauth_url(application.id, scopes=("applications.commands",)) + "&integration_type=1"
    off = "User Install is off. To let players take the game anywhere, tick it under Installation, and restart."
    return [
        f"Invite the bot with {invite}",
        f"Players can add it to their own account with {own}" if has_user_install(application) else off,
    ]


async def require_owner(client: discord.Client, owner: Owner, database: Path) -> None:
    """Keep a second application, such as a test bot, out of a database. It would take every server for departed."""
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
