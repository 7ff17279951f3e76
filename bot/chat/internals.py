"""What discord.py has no public way to do. Check these before raising its version."""

from typing import Any

import discord.gateway
import discord.http
import yarl
from discord.app_commands import CommandTree, Translator

_ENTRY_POINT: int = 4  # a type of command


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


async def sync_commands(client: discord.Client, tree: CommandTree, translator: Translator) -> dict[str, int]:
    """As `tree.sync`, but it keeps an Activity's Entry Point command, without which Discord refuses. Gives the ids."""
    application = client.application_id or 0
    kept = [each for each in await client.http.get_global_commands(application) if each.get("type") == _ENTRY_POINT]
    ours = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    synced = await client.http.bulk_upsert_global_commands(application, [*ours, *map(dict, kept)])
    return {each["name"]: int(each["id"]) for each in synced if each.get("type") != _ENTRY_POINT}
