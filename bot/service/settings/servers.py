"""A server's settings."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from cachetools import TTLCache

from bot.service.model import zones
from bot.service.model.request import Request
from bot.service.model.settings import LANGUAGES, OPTIONS, Settings
from bot.service.settings.obstacles import Obstacle
from bot.service.words.standard import WordLists
from bot.store.errors import Conflict, Unavailable
from bot.store.store import Store
from engine.languages import ENGLISH
from engine.refusals import NotAllowed
from engine.text import tr

MAX_CHANNELS = 25
_MORNING_SETTINGS = ("morning_post", "morning_channel", "morning_hour")
_REMEMBERED, _REMEMBERED_SECONDS = 50_000, 600


@dataclass(frozen=True, slots=True)
class Changes:
    values: dict[str, Any] = field(default_factory=dict)  # by the names of `Settings`; None leaves one as it is
    allow: int | None = None
    disallow: int | None = None
    allow_all: bool = False
    reset: bool = False
    channels: tuple[int, ...] | None = None  # the whole list, in place of the old


@dataclass(frozen=True, slots=True)
class Saved:
    settings: Settings
    refused_channel: tuple[int, Obstacle] | None = None  # the morning post was asked for there, and is unchanged


FindObstacle = Callable[[int], Obstacle | None]  # given a channel


class Servers:
    def __init__(self, store: Store, lists: WordLists) -> None:
        self._scopes, self._mornings, self._lists = store.scopes, store.mornings, lists
        self._moderation = store.moderation
        # Each scope's language, cached because every public message needs it.
        self.languages: TTLCache[int, str | None] = TTLCache(_REMEMBERED, _REMEMBERED_SECONDS)

    async def read_language(self, scope: int) -> str | None:
        """Return the scope's language if it has chosen one, and put it in `languages`."""
        with suppress(Unavailable):
            return self.languages.setdefault(scope, (await self._scopes.settings(scope)).get("language"))
        return None

    async def settings(self, request: Request, changes: Changes, obstacle_in: FindObstacle) -> Saved:
        """Apply any changes, and return the settings as they then stand."""
        if request.server is not None and not request.manager:
            raise NotAllowed(tr("Settings need the Manage Server permission."))
        values = await asyncio.to_thread(_checked, request, changes)  # the first search for a city is slow
        changes = replace(changes, values=values)
        stored, refused = await self._save(request, changes, obstacle_in)
        settings, self.languages[request.scope] = Settings.of(stored), stored.get("language")
        if changes.reset or "barred_role" in values:
            await self._moderation.unhide(request.scope, None)
        if changes != Changes() and settings.morning_post:
            await self._mornings.restart(request.scope)
        return Saved(replace(settings, length=self._lists.usual(settings.length, settings.language)), refused)

    async def why_mornings_stopped(self, request: Request) -> Obstacle | None:
        state = await self._mornings.read(request.scope)
        return Obstacle(state.stopped) if state.stopped else None

    async def prepare_welcome(self, server: int, language: str) -> Settings | None:
        """Return the server's settings, or None if it has been welcomed.

        `language` is the server's in Discord. A server with no settings starts in it, if the game has it.
        """
        if await self._scopes.is_welcomed(server):
            return None
        if language != ENGLISH and language in LANGUAGES:
            with suppress(Conflict):
                await self._scopes.replace_settings(server, {}, {"language": language})
                self.languages[server] = language
        return Settings.of(await self._scopes.settings(server))

    async def note_welcomed(self, server: int) -> None:
        await self._scopes.note_welcomed(server)

    async def _save(
        self, request: Request, changes: Changes, obstacle_in: FindObstacle
    ) -> tuple[dict[str, Any], tuple[int, Obstacle] | None]:
        while True:
            old, refused = await self._scopes.settings(request.scope), None
            if changes == Changes():
                return old, None
            new = _apply(changes, old)
            if "length" in changes.values:
                self._lists.require(new["length"], Settings.of(new).language)
            if new.get("morning_post") and (changes.channels or not new.get("morning_channel")):
                here = request.parent or request.channel
                new["morning_channel"] = _place_for_mornings(Settings.of(new), here, obstacle_in)
            is_asked_for = new.get("morning_post") and changes.values.keys() & _MORNING_SETTINGS
            if is_asked_for and (obstacle := obstacle_in(new["morning_channel"])):
                refused = new["morning_channel"], obstacle
                new = {name: value for name, value in new.items() if name not in _MORNING_SETTINGS}
                new |= {name: old[name] for name in _MORNING_SETTINGS if name in old and not changes.reset}
            try:
                await self._scopes.replace_settings(request.scope, old, new)
            except Conflict:  # another manager got in between
                continue
            return new, refused


def _place_for_mornings(settings: Settings, here: int, obstacle_in: FindObstacle) -> int:
    """Choose the post's old channel, this one, or a listed one: the first that allows games, and posts if any does."""
    choices = filter(None, (settings.morning_channel, here, *settings.channels))
    return min((each for each in choices if settings.allows(each, None)), key=lambda each: bool(obstacle_in(each)))


def _apply(changes: Changes, old: dict[str, Any]) -> dict[str, Any]:
    new = ({} if changes.reset else old) | changes.values
    channels = set() if changes.allow_all else set(new.get("channels", ()))
    if changes.channels is not None:
        channels = set(changes.channels)
    if changes.allow is not None:
        channels.add(changes.allow)
    if changes.disallow is not None:
        if changes.disallow not in channels:
            raise NotAllowed(tr("That channel is not on the list. Use `allow_channel` to list where the bot may play."))
        if len(channels) == 1:
            raise NotAllowed(
                tr("That is the last channel on the list. Allow another first, or use `all_channels` to play anywhere.")
            )
        channels.remove(changes.disallow)
    if len(channels) > MAX_CHANNELS:
        raise NotAllowed(tr("The list holds {most} channels at most. `all_channels` empties it.", most=MAX_CHANNELS))
    return new | {"channels": sorted(channels)}


def _checked(request: Request, changes: Changes) -> dict[str, Any]:
    """Return the values to store, or refuse one. The role @everyone, whose id is the server's, clears a role."""
    values = {name: value for name, value in changes.values.items() if value is not None}
    for name, value in values.items():
        if value not in (OPTIONS[name].choices or [value]):
            raise NotAllowed(tr("Choose `{setting}` from the list.", setting=name))
    if "time_zone" in values:
        values["time_zone"] = zones.find(values["time_zone"])
    if values.keys() & {"morning_channel", "morning_hour"}:
        values.setdefault("morning_post", True)
    if values.get("morning_post") and request.server is None:
        raise NotAllowed(tr("The morning post is for servers."))
    if values.get("morning_hour", 0) not in range(24):
        raise NotAllowed(tr("The hour is from 0 to 23."))
    values |= {name: None for name in values if name.endswith("_role") and values[name] == request.server}
    return values
