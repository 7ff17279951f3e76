"""What discord.py has no public way to do. Check these before raising its version."""

from typing import Any

import discord.gateway
import discord.http
import yarl


class ReadyRows:
    """Buttons as the JSON that Discord takes. A `View` would cost a tenth of a guess to build, and then be stopped."""

    __discord_ui_view__, timeout = True, None

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        self._rows = rows

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False


def use_api(url: str | None) -> None:
    """Use another server than Discord's. With only the first setting, the client could still dial the real gateway."""
    if url is None:
        return
    api = yarl.URL(url)
    discord.http.Route.BASE = str(api).rstrip("/")
    gateway = api.with_scheme("wss" if api.scheme == "https" else "ws").with_path("/gateway")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway


def forget_servers_at_ready(client: discord.AutoShardedClient) -> None:
    """A new session lists a shard's servers afresh, but discord.py would keep those that have left meanwhile."""
    state = client._connection
    parse = state.parsers["READY"]

    def parse_afresh(ready: dict[str, Any]) -> None:
        for guild in [guild for guild in client.guilds if guild.shard_id == ready["shard"][0]]:
            state._remove_guild(guild)
        parse(ready)

    state.parsers["READY"] = parse_afresh
