"""A server's settings."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.service.request import Request
from bot.service.saving import saving
from bot.service.settings import zones
from bot.service.settings.preferences import OPTIONS, Settings
from bot.service.word_lists import WordLists
from bot.store.errors import Conflict
from bot.store.store import Store
from engine.refusals import NotAllowed

MAX_CHANNELS = 25


@dataclass(frozen=True, slots=True)
class Changes:
    values: dict[str, Any] = field(default_factory=dict)  # by the names of `Settings`; None leaves one as it is
    allow: int | None = None
    disallow: int | None = None
    allow_all: bool = False
    reset: bool = False
    channels: tuple[int, ...] | None = None  # the whole list, in place of the old


class Servers:
    def __init__(self, store: Store, lists: WordLists) -> None:
        self._scopes, self._lists = store.scopes, lists

    async def settings(self, request: Request, changes: Changes) -> Settings:
        """Apply any changes, and give the settings as they then stand."""
        if request.server is not None and not request.manager:
            raise NotAllowed("Settings need the Manage Server permission.")
        values = {name: value for name, value in changes.values.items() if value is not None}
        for name, value in values.items():
            if value not in (OPTIONS[name].choices or [value]):
                raise NotAllowed(f"Choose the {name} from the list.")
        if "length" in values:
            self._lists.require(values["length"])
        if "time_zone" in values:
            values["time_zone"] = zones.find(values["time_zone"])
        with saving():
            settings = Settings.of(await self._save(request.scope, replace(changes, values=values)))
        return replace(settings, length=settings.length or self._lists.default_length)

    async def claim_welcome(self, server: int) -> Settings | None:
        """The server's settings if it is to be welcomed now, which is true only once."""
        with saving():
            is_due = await self._scopes.claim_welcome(server)
            return Settings.of(await self._scopes.settings(server)) if is_due else None

    async def _save(self, scope: int, changes: Changes) -> dict[str, Any]:
        while True:
            old = await self._scopes.settings(scope)
            if changes == Changes():
                return old
            try:
                await self._scopes.replace_settings(scope, old, new := _apply(changes, old))
            except Conflict:  # another manager got in between
                continue
            return new


def _apply(changes: Changes, old: dict[str, Any]) -> dict[str, Any]:
    new = ({} if changes.reset else old) | changes.values
    channels = set() if changes.allow_all else set(new.get("channels", ()))
    if changes.channels is not None:
        channels = set(changes.channels)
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
