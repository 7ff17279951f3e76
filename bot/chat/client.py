"""The Discord client."""

import asyncio
import logging
from contextlib import suppress
from functools import partial, wraps
from typing import Any, cast

import aiohttp
import discord
from discord import app_commands
from discord.ext import tasks

from bot.chat import command_sync, portal
from bot.chat.clock import Clock
from bot.chat.dispatch import APOLOGY, OUT_OF_DATE, Dispatcher
from bot.chat.forms import filled_in
from bot.chat.layout import presses_of, text_of
from bot.chat.options import Descriptions, described, picked_in
from bot.chat.outbox import NotPosted, Outbox, forbid_second_follow_up
from bot.chat.registry import COMMANDS, CONNECTED, HOURLY, MESSAGE_COMMANDS, WELCOME, Target
from bot.chat.responder import Responder, language_in, request_of
from bot.chat.scheduler import Scheduler
from bot.config import Config, SetupError
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.request import Place, Request
from bot.core.servers import compare_servers, is_welcomed, note_servers, note_welcomed, prepare_welcome
from bot.core.settings import settings_in
from engine.text import tr

log = logging.getLogger(__name__)

_FINISH_SECONDS = 3  # for a morning post that is on its way
_CONNECTIONS = 800  # many systems allow a process 1,024 open files
_WELCOME_WITHIN = 2 * 24 * 3600  # seconds, of an invitation that came while the bot was away
_WELCOME_PAUSES = (0, 5, 15, 30, 60)  # seconds before each try; the nonce outlasts them all


class Client(discord.AutoShardedClient):
    def __init__(self, app: App, config: Config, clock: Clock | None = None) -> None:
        """`clock` is kept in step with Discord's."""
        self._clock, trace = clock or Clock(), aiohttp.TraceConfig()
        trace.on_request_end.extend([self._clock.note_response, forbid_second_follow_up])
        super().__init__(
            http_trace=trace,
            max_ratelimit_timeout=30,  # the least that discord.py allows; a longer wait raises `RateLimited`
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=aiohttp.TCPConnector(limit=_CONNECTIONS),
            shard_count=config.shard_count,
            shard_ids=config.shard_ids,  # type: ignore[arg-type]
        )
        share = len(config.shard_ids) / (config.shard_count or 1) if config.shard_ids else 1
        self.app, self._outbox = app, Outbox(self, app, share)
        self.dispatcher = Dispatcher(app, self._outbox, config.commands_per_minute)
        self._commands: list[command_sync.Json] = []
        self._being_welcomed: set[int] = set()
        self._listed_shards: set[int] = set()  # those whose servers are known
        self._ready_shards: set[int] = set()  # those whose channels are known too
        self._before_disconnect: dict[int, list[discord.Guild]] = {}  # by shard
        self.scheduler = Scheduler(app, self._outbox, lambda: (self._ready_shards, self.shard_count or 1))
        self.tree = app_commands.CommandTree(self)
        self.tree.error(self._on_unreadable_command)
        group = app_commands.Group(name="absurdle", description=described(tr("The word game that dodges")))
        for path in COMMANDS:
            (group if path.startswith("absurdle ") else self.tree).add_command(self._slash_command(path))
        self.tree.add_command(group)
        for name in MESSAGE_COMMANDS:
            self.tree.add_command(self._message_command(name))

    async def setup_hook(self) -> None:
        assert self.application
        for fault in portal.faults(self.application):
            if fault != portal.CODE_GRANT or not self.application.approximate_guild_count:
                raise SetupError(fault)
            log.error("%s Servers that have the bot can play on.", fault)
        anywhere = portal.has_user_install(self.application)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
        self.tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=anywhere
        )
        translator = await asyncio.to_thread(Descriptions)
        self._commands = [await each.get_translated_payload(self.tree, translator) for each in self.tree.get_commands()]
        for line in portal.links(self.application):
            log.info("%s", line)
        await self._connected(self.shard_ids)
        self.clean_up_hourly.start()
        self.run_timers.start()

    async def sync_commands(self) -> None:
        """Run this beside the gateway, since Discord can make it wait for minutes."""
        commands, self._commands = self._commands, []
        await command_sync.sync(self, commands, self._outbox.delivery.commands)

    async def close(self) -> None:
        self.clean_up_hourly.cancel()
        self.run_timers.cancel()
        await self.scheduler.finish(_FINISH_SECONDS)
        self._outbox.delivery.tiles.close()
        await super().close()

    @tasks.loop(count=1)  # its own interval goes by the wall clock, which can jump
    async def run_timers(self) -> None:
        await self.scheduler.run()

    @tasks.loop(hours=1)
    async def clean_up_hourly(self) -> None:
        for shard in sorted(self._listed_shards):
            try:
                await self.clean_up(shard)
            except Exception:
                log.exception("The hourly clean-up failed: shard=%d", shard)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_form = interaction.type is discord.InteractionType.modal_submit
        if is_form or interaction.type is discord.InteractionType.component:
            data = cast(dict[str, Any], interaction.data)
            fields = filled_in(data) if is_form else picked_in(data)
            await self.dispatcher.press(*self._receive(interaction), data.get("custom_id", ""), fields, is_form=is_form)

    async def on_shard_resumed(self, shard: int) -> None:
        await self._connected([shard])
        self._ready_shards.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._ready_shards.discard(shard)  # its timers wait, since its players cannot reach the bot
        self._before_disconnect[shard] = [guild for guild in self.guilds if guild.shard_id == shard]

    async def on_shard_connect(self, shard: int) -> None:
        """READY has replaced the object of every server that still has the bot. discord.py keeps the rest too."""
        for guild in self._before_disconnect.pop(shard, ()):
            is_listed = self.get_guild(guild.id) is not guild
            (self._outbox.departed.discard if is_listed else self._outbox.departed.add)(guild.id)
        await self._connected([shard])
        self._listed_shards.add(shard)
        await self.clean_up(shard)

    async def on_shard_ready(self, shard: int) -> None:
        """Before this event, discord.py reports a new server as the end of an outage, so compare the lists again."""
        self._ready_shards.add(shard)
        await self.clean_up(shard)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._outbox.departed.discard(guild.id)
        await note_servers(self.app, joined=[guild.id])
        await self._welcome(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._outbox.departed.discard(guild.id)
        joined = guild.me and guild.me.joined_at
        if joined and self.app.clock() - joined.timestamp() < _WELCOME_WITHIN:
            await self._welcome(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await note_servers(self.app, left=[guild.id])  # discord.py reports an outage as another event

    async def clean_up(self, shard: int) -> None:
        is_ours = partial(self._is_on, [shard])
        present = {guild.id for guild in self.guilds if is_ours(guild.id)} - self._outbox.departed
        try:
            await compare_servers(self.app, present, is_ours)
            for hook in HOURLY:
                await hook(self.app, is_ours)
        except Unavailable as error:
            log.warning("The clean-up is put off until the next hour: %s", error)

    async def _connected(self, shards: list[int] | None) -> None:
        for hook in CONNECTED:
            await hook(self.app, partial(self._is_on, shards))

    def _is_on(self, shards: list[int] | None, server: int) -> bool:
        return shards is None or (server >> 22) % (self.shard_count or 1) in shards

    async def _welcome(self, guild: discord.Guild) -> None:
        """Greet a server once. If every try fails, the next start tries again."""
        if guild.id in self._being_welcomed:
            return
        self._being_welcomed.add(guild.id)
        try:
            for pause in _WELCOME_PAUSES:
                await asyncio.sleep(pause)
                with suppress(Unavailable, NotPosted):
                    await self._try_to_welcome(guild)
                    return
            log.info("A server could not be welcomed yet: server=%d", guild.id)
        finally:
            self._being_welcomed.remove(guild.id)

    async def _try_to_welcome(self, guild: discord.Guild) -> None:
        """Post in the server's channel for greetings, or else the first ordinary one where the bot may speak."""
        if await self.app.read(is_welcomed, guild.id):
            return
        await self.app.write(prepare_welcome, guild.id, language_in(guild.preferred_locale))
        settings = await self.app.read(settings_in, guild.id)
        for channel in filter(None, (guild.system_channel, *guild.text_channels)):
            is_for_notices = channel.is_news() or channel in (guild.rules_channel, guild.public_updates_channel)
            place = Place(channel.id, guild.id)
            if not (is_for_notices or self._outbox.obstacle(place)) and settings.allows(channel.id, None):
                for welcome in WELCOME:
                    await self._outbox.post(place, welcome(), f"welcome-{guild.id:x}")
                break
        await self.app.write(note_welcomed, guild.id)

    def _receive(self, interaction: discord.Interaction) -> tuple[Request, Responder]:
        self._outbox.delivery.members.remember(interaction.guild_id, interaction.user)
        self._clock.note_id(interaction.id)
        return request_of(interaction), Responder(interaction, self.app, self._outbox, self._clock)

    def _slash_command(self, path: str) -> app_commands.Command[Any, ..., Any]:
        @wraps(COMMANDS[path].handler)  # so that discord.py reads the options from the handler
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            await self.dispatcher.command(*self._receive(interaction), path, options)

        return app_commands.Command(
            name=path.split()[-1], description=described(COMMANDS[path].description), callback=callback
        )

    def _message_command(self, name: str) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            text = "\n".join([text_of(message), *(embed.description or "" for embed in message.embeds)])
            is_ours = (message.application_id or message.author.id) == self.application_id
            target = Target(text.strip(), is_ours, presses_of(message))
            await self.dispatcher.command(*self._receive(interaction), name, {"target": target})

        return app_commands.ContextMenu(name=described(MESSAGE_COMMANDS[name].description), callback=callback)

    async def _on_unreadable_command(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Errors inside a command stop at the dispatcher. This is for those that come before it."""
        expected = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch | app_commands.TransformerError
        if not isinstance(error, expected):
            log.error("Unexpected error: interaction=%d", interaction.id, exc_info=error)
        answer = OUT_OF_DATE if isinstance(error, expected) else APOLOGY
        await self.dispatcher.say(*self._receive(interaction), answer)
