"""A player's download and erasure, and the deletion of old data.

Beside the backups, each erasure has an empty file, so that restoring a backup cannot undo it.
"""

import asyncio
import io
import json
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from bot.core.app import OPENED, App
from bot.core.refusals import saving
from bot.core.request import Request
from bot.core.servers import GRACE_DAYS
from bot.core.timers import digest
from bot.features.privacy import store
from bot.features.privacy.store import Erasure
from engine.text import tr

log = logging.getLogger(__name__)

FILE_BYTES = 8_000_000  # Discord takes 10 MiB

_DAY = 24 * 60 * 60
_CHUNK = 200  # games or ids deleted in one write, so that guesses get in between


async def export(app: App, request: Request) -> list[tuple[str, bytes]]:
    """Return everything stored about a player, as named files that are each small enough for Discord."""
    async with app.queues.alone(("export", request.player)):  # so that other long reads get in between
        return await asyncio.to_thread(_as_files, await app.read(store.export, request.player), "absurdle-data")


async def erase(app: App, request: Request) -> None:
    erasure = Erasure(digest(request.player), request.id, int(request.at))
    with saving(tr("Nothing was erased.")):
        await app.write(store.erase, request.player, erasure)
    await asyncio.to_thread(_keep_files, app, [erasure])
    await app.database.scrub()


@OPENED
async def _repeat_erasures(app: App) -> None:
    """Erase again the players whom a restored backup has brought back."""
    if missed := sorted((await asyncio.to_thread(_files, app)).keys() - await app.read(store.erasures)):
        players = await app.read(store.players_with, {each.digest for each in missed})
        for erasure in missed:
            await app.write(store.erase, players.get(erasure.digest), erasure)
        await app.database.scrub()


async def delete_old_data(app: App, is_ours: Callable[[int], bool]) -> None:
    """Delete the data of servers that have removed the bot, old erasures, and the ids of old interactions."""
    before = app.clock() - GRACE_DAYS * _DAY
    for server in filter(is_ours, await app.read(store.left_before, before)):
        while await app.write(store.purge_some, server, _CHUNK):
            pass
        await app.database.scrub()
        log.info("Deleted the data of a server that removed the bot: server=%d", server)
    # By now no backup has those players. An erasure's file goes before its row, or the erasure would be repeated.
    await asyncio.to_thread(
        _keep_files, app, [each for each in await app.read(store.erasures) if each.at >= before], before
    )
    await app.write(store.forget_erasures, min([before, *(each.at for each in await asyncio.to_thread(_files, app))]))
    await app.database.scrub(if_owed=True)
    while await app.write(store.forget_interactions, app.clock() - _DAY, 10 * _CHUNK):
        pass


def _as_files(data: dict[str, Any], name: str) -> list[tuple[str, bytes]]:
    """Write JSON. If that is too large, zip it, and if that is still too large, put half of each list in each part."""
    if len(text := json.dumps(data, indent=1).encode()) <= FILE_BYTES:
        return [(f"{name}.json", text)]
    with ZipFile(zipped := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", text)
    if len(zipped.getvalue()) <= FILE_BYTES:
        return [(f"{name}.zip", zipped.getvalue())]
    halves = ({key: rows[half::2] if isinstance(rows, list) else rows for key, rows in data.items()} for half in (0, 1))
    return [file for number, half in enumerate(halves, 1) for file in _as_files(half, f"{name}-{number}")]


def _folder(app: App) -> Path | None:
    return app.backups and app.database.path and app.backups / f"{app.database.path.stem}-erased"


def _files(app: App) -> dict[Erasure, Path]:
    files = folder.glob("*") if (folder := _folder(app)) else ()
    named = ((re.fullmatch(r"(\w+)-(\d+)-(\d+)", file.name), file) for file in files)
    return {Erasure(name[1], int(name[2]), int(name[3])): file for name, file in named if name}


def _keep_files(app: App, erasures: list[Erasure], delete_before: float = 0) -> None:
    try:
        for erasure, file in _files(app).items():
            if erasure.at < delete_before:
                file.unlink(missing_ok=True)
        if (folder := _folder(app)) and erasures:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            for erasure in erasures:
                (folder / "{}-{}-{:.0f}".format(*erasure)).touch(0o600)
    except OSError as error:
        log.error("Erasures cannot be noted beside the backups. This is tried again each hour: %s", error)
