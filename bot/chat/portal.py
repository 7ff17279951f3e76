"""Check the application's settings in the Developer Portal, and build the links that install the bot."""

import discord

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
