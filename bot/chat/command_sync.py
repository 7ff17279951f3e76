"""Send the commands to Discord, but only when they differ from those that it has.

Discord limits overwrites tightly: a wait of over seven minutes has been reported. `CommandTree.sync` always overwrites,
and it drops an Activity's Entry Point command, which Discord refuses. So this module makes the two requests itself.
"""

import asyncio
import logging
from typing import Any

import discord
from discord.http import Route

from bot.chat.members import UNDELIVERED

log = logging.getLogger(__name__)

Json = dict[str, Any]

_ENTRY_POINT = 4  # a type of command
_FIRST_PAUSE, _LONGEST_PAUSE = 5, 600
_ADDED_BY_DISCORD = (
    *("id", "application_id", "version"),
    *("dm_permission", "default_permission", "name_localized", "description_localized"),
)


async def sync(client: discord.Client, ours: list[Json], ids: dict[str, int]) -> None:
    """Keep trying until Discord has `ours`, and put each command's id in `ids` as soon as it is known.

    If Discord refuses them and has no earlier ones to play with, its error is raised.
    """
    pause = _FIRST_PAUSE
    while True:
        try:
            await _sync_once(client, ours, ids)
            return
        except UNDELIVERED as error:
            status, code = getattr(error, "status", None), getattr(error, "code", None)
            if status == 400 and not ids:
                raise
            if status == 400:
                log.error("Discord refused the new commands, so the old ones stay: code=%s", code)
                return
            pause = max(pause, getattr(error, "retry_after", 0))
            log.warning("Could not check the commands; trying again in %d s: status=%s code=%s", pause, status, code)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)


async def _sync_once(client: discord.Client, ours: list[Json], ids: dict[str, int]) -> None:
    path = f"/applications/{client.application_id}/commands"
    listed = await client.http.request(Route("GET", path), params={"with_localizations": "true"})
    theirs = [each for each in listed if each.get("type") != _ENTRY_POINT]
    ids.update({each["name"]: int(each["id"]) for each in theirs})
    if {each["name"]: _essence(each) for each in theirs} != {each["name"]: _essence(each) for each in ours}:
        entry_points = [each for each in listed if each.get("type") == _ENTRY_POINT]
        saved = await client.http.request(Route("PUT", path), json=[*ours, *entry_points])
        ids.update({each["name"]: int(each["id"]) for each in saved})
        log.info("The commands have changed, and Discord now has the new ones")


def _essence(value: object) -> object:
    """Strip a command of what Discord adds, and of the empty and false fields that it may leave out."""
    if isinstance(value, list):
        return set(value) if all(isinstance(each, int) for each in value) else list(map(_essence, value))
    if not isinstance(value, dict):
        return value
    return {
        name: _essence(inner)
        for name, inner in value.items()
        if name not in _ADDED_BY_DISCORD and inner is not False and inner not in (None, [], {}, "")
    }
