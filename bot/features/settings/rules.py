"""Check and save a server's settings, and a player's own look."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import Any

from bot.core.app import App
from bot.core.hooks import Hooks
from bot.core.repository import Snapshot
from bot.core.request import Obstacle, Request
from bot.core.settings import OFFERS, Look, Palette, Settings, Style, settings_in, settings_of
from bot.core.wordlists import WordLists
from bot.features.settings import store, zones
from engine.refusals import NotAllowed
from engine.text import tr

MAX_CHANNELS = 25
_MORNING_SETTINGS = ("morning_post", "morning_channel", "morning_hour")

NO_SLOW_PACE = tr(
    "Here I can only answer commands, so I could not post the turn after a slow round. Choose another `pace`."
)

# These run inside the transaction that saves a scope's settings. They are given the scope, and its old and new ones.
CHANGED: Hooks[Callable[[Connection, int, Settings, Settings], None]] = Hooks()
# These say why a server's morning post has stopped.
STOPPED: Hooks[Callable[[Connection, int], Obstacle | None]] = Hooks()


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


async def change(app: App, request: Request, changes: Changes, obstacle_in: FindObstacle) -> Saved:
    """Apply any changes, and return the settings as they then stand."""
    if request.server is not None and not request.manager:
        raise NotAllowed(tr("Settings need the Manage Server permission."))
    values = await asyncio.to_thread(_checked, request, changes)  # the first search for a city is slow
    changes, refused = replace(changes, values=values), None
    if changes != Changes():
        refused = await app.write(_save, request, changes, app.lists, obstacle_in)
    settings = await app.read(settings_in, request.scope)
    return Saved(replace(settings, length=app.lists.usual(settings.length, settings.language)), refused)


async def why_mornings_stopped(app: App, server: int) -> Obstacle | None:
    return next(filter(None, [await app.read(hook, server) for hook in STOPPED]), None)


async def choose_view(
    app: App, request: Request, style: Style | None, palette: Palette | None, *, reset: bool
) -> Snapshot:
    snapshot = await app.matches.load(request)
    if not (style or palette or reset):
        return snapshot
    old = (None if reset else snapshot.personal_look) or snapshot.settings.look
    new = Look(style or old.style, palette or old.palette) if style or palette else None
    await app.write(store.set_look, request, new)
    return await app.matches.load(request)


def _save(
    db: Connection, request: Request, changes: Changes, lists: WordLists, obstacle_in: FindObstacle
) -> tuple[int, Obstacle] | None:
    """Return the channel and the reason, if a morning post was asked for where the bot cannot post."""
    before, old, refused = settings_in(db, request.scope), store.stored_settings(db, request.scope), None
    new = _apply(changes, old)
    wanted = settings_of(json.dumps(new))
    if "length" in changes.values:
        lists.require(new["length"], wanted.language)
    if wanted.morning_post and (changes.channels or not wanted.morning_channel):
        new["morning_channel"] = _place_for_mornings(wanted, request.parent or request.channel, obstacle_in)
    is_asked_for = wanted.morning_post and changes.values.keys() & _MORNING_SETTINGS
    if is_asked_for and (obstacle := obstacle_in(new["morning_channel"])):
        refused = new["morning_channel"], obstacle
        new = {name: value for name, value in new.items() if name not in _MORNING_SETTINGS}
        new |= {name: old[name] for name in _MORNING_SETTINGS if name in old and not changes.reset}
    store.replace_settings(db, request.scope, new)
    for hook in CHANGED:
        hook(db, request.scope, before, settings_in(db, request.scope))
    return refused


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
        if value not in (OFFERS[name].choices or [value]):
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
