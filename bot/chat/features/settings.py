"""A server's settings. The command's options, and its page, follow from the fields of `Settings`."""

import inspect
from typing import Any

import discord
from discord.app_commands import Choice, autocomplete, choices, describe

from bot.chat.context import Context
from bot.chat.options import ChannelId, Length, named
from bot.chat.registry import Handler, command
from bot.chat.responder import Expect
from bot.render.message import Message, lines
from bot.service.settings import zones
from bot.service.settings.preferences import OPTIONS, Settings
from bot.service.settings.servers import Changes

_TYPES = {"length": Length}  # where the type of the default does not say enough


def _with_an_option_for_each_setting(handler: Handler) -> Handler:
    context, *own, _ = inspect.signature(handler).parameters.values()
    added = [
        own[0].replace(name=name, annotation=_TYPES.get(name, type(getattr(Settings(), name))), default=None)
        for name in OPTIONS
    ]
    vars(handler)["__signature__"] = inspect.Signature([context, *added, *own])
    describe(**{name: option.description for name, option in OPTIONS.items()})(handler)
    return choices(**{name: named(option.choices) for name, option in OPTIONS.items() if option.choices})(handler)


async def _time_zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in zones.matching(typed, 25)]


@command("absurdle settings", "See or change this server's settings (needs Manage Server)", Expect.PRIVATE)
@describe(
    allow_channel="Add a channel to those where the game may be played",
    disallow_channel="Take a channel off that list",
    all_channels="Empty the list, so that the game may be played anywhere",
    reset="Restore every default",
)
@autocomplete(time_zone=_time_zones)
@_with_an_option_for_each_setting
async def settings(
    context: Context,
    allow_channel: ChannelId | None = None,
    disallow_channel: ChannelId | None = None,
    all_channels: bool = False,
    reset: bool = False,
    **values: object,
) -> None:
    changes = Changes(values, allow_channel, disallow_channel, all_channels, reset)
    await context.send(_page(await context.service.servers.settings(context.request, changes)))


def _page(current: Settings) -> Message:
    rows = [f"`{name}` {_in_words(getattr(current, name), option.choices)}" for name, option in OPTIONS.items()]
    channels = ", ".join(f"<#{channel}>" for channel in current.channels) or "all"
    how = "-# Add an option to this command to change it. `reset` restores them all."
    return Message(lines("**Absurdle settings**", *rows, f"`channels` {channels}", how), private=True)


def _in_words(value: object, names: dict[Any, str]) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return names.get(value) or str(value).replace("_", " ")
