"""A server's settings, and what becomes of its data when it removes the bot."""

import logging
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Any

from bot.service.matches.repository import Channels, saving
from bot.service.request import Request
from bot.service.settings import zones
from bot.service.settings.preferences import Palette, Settings, Style
from bot.store import games as stored_games
from bot.store import scopes
from bot.store.errors import Unavailable
from engine import Opponent
from engine.refusals import NotAllowed

log = logging.getLogger(__name__)

GRACE_DAYS = 30
MAX_CHANNELS = 25
_DAY = 24 * 60 * 60
_CHUNK = 200  # games or ids deleted in one write, so that guesses get in between


@dataclass(frozen=True, slots=True)
class Changes:
    values: dict[str, Any] = field(default_factory=dict)  # by the names of `Settings`; None leaves one as it is
    allow: int | None = None
    disallow: int | None = None
    allow_all: bool = False
    reset: bool = False


class Servers:
    def __init__(self, channels: Channels) -> None:
        self._channels, self._database = channels, channels.database

    async def settings(self, request: Request, changes: Changes) -> Settings:
        """Apply any changes, and give the settings as they then stand."""
        if request.server is not None and not request.manager:
            raise NotAllowed("Settings need the Manage Server permission.")
        values = {name: value for name, value in changes.values.items() if value is not None}
        for name, choices in (("opponent", Opponent), ("style", Style), ("palette", Palette)):
            if name in values and values[name] not in list(choices):
                raise NotAllowed(f"Choose the {name} from the list.")
        if "length" in values:
            self._channels.lists.require(values["length"])
        if "time_zone" in values:
            values["time_zone"] = zones.find(values["time_zone"])
        changes = replace(changes, values=values)
        if changes == Changes():
            settings = (await self._channels.load(request)).settings
        else:
            with saving():
                stored = await self._database.write(
                    scopes.change_settings, request.scope, lambda old: _apply(changes, old)
                )
            settings = Settings.of(stored)
        return replace(settings, length=settings.length or self._channels.lists.default_length)

    async def note(self, *, joined: Collection[int] = (), left: Collection[int] = ()) -> None:
        try:
            await self._note(joined, left)
        except Unavailable as error:
            log.warning("Could not note which servers have the bot; the next housekeeping will: %s", error)

    async def clean_up(self, present: set[int], is_ours: Callable[[int], bool]) -> None:
        """Catch up on who came and went unseen, then delete what is due. `present` includes servers in an outage."""
        try:
            known = set(filter(is_ours, await self._database.report(scopes.members)))
            if known != present:
                await self._note(present - known, known - present)
            await self._tidy(is_ours)
        except Unavailable as error:
            log.warning("Housekeeping is put off until the next round: %s", error)

    async def _note(self, joined: Collection[int], left: Collection[int]) -> None:
        await self._database.write(scopes.note_membership, joined, left, time.time())
        for server in left:
            log.info("Removed from a server; its data goes in %d days: server=%d", GRACE_DAYS, server)

    async def _tidy(self, is_ours: Callable[[int], bool]) -> None:
        now = time.time()
        for server in filter(is_ours, await self._database.report(scopes.left_before, now - GRACE_DAYS * _DAY)):
            while await self._database.write(scopes.purge_some, server, _CHUNK):
                pass
            await self._database.scrub()
            log.info("Deleted the data of a server that removed the bot: server=%d", server)
        while await self._database.write(stored_games.forget_interactions, now - _DAY, 10 * _CHUNK):
            pass


def _apply(changes: Changes, old: dict[str, Any]) -> dict[str, Any]:
    new = ({} if changes.reset else old) | changes.values
    channels = set() if changes.allow_all else set(new.get("channels", ()))
    if changes.allow is not None:
        channels.add(changes.allow)
    if changes.disallow is not None:
        if changes.disallow not in channels:
            raise NotAllowed("That channel is not on the list. Use `allow_channel` to list where the bot may play.")
        if len(channels) == 1:
            raise NotAllowed(
                "That is the last channel on the list. Allow another first, or use `all_channels` to play anywhere."
            )
        channels.remove(changes.disallow)
    if len(channels) > MAX_CHANNELS:
        raise NotAllowed(f"The list holds {MAX_CHANNELS} channels at most. `all_channels` empties it.")
    return new | {"channels": sorted(channels)}
