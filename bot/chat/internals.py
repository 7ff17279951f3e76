"""Point discord.py at another server, for tests and proxies. It has no public setting for this."""

import discord.gateway
import discord.http
import yarl


def use_api(url: str | None) -> None:
    """Set the gateway as well as the API, or the client could still dial the real gateway."""
    if url is None:
        return
    api = yarl.URL(url)
    discord.http.Route.BASE = str(api).rstrip("/")
    gateway = api.with_scheme("wss" if api.scheme == "https" else "ws").with_path("/gateway")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
