"""The Discord client."""

import logging
from functools import wraps
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import tasks

from bot.chat.delivery import filled_in
from bot.chat.dispatch import Dispatcher
from bot.chat.interactions import InteractionResponder, request_of
from bot.chat.internals import forget_servers_at_ready
from bot.chat.outbox import DiscordOutbox
from bot.chat.registry import COMMANDS
from bot.config import Config
from bot.render import notices
from bot.service.app import Service
from bot.service.request import Request

log = logging.getLogger(__name__)

# Replies need no permission. These are for pictures, for threads, and for shrinking a board after its token has died.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, attach_files=True, create_public_threads=True, send_messages_in_threads=True
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


class Client(discord.AutoShardedClient):
    def __init__(self, service: Service, config: Config) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=config.shard_count,
            shard_ids=config.shard_ids,  # type: ignore[arg-type]
        )
        forget_servers_at_ready(self)
        self.service, self._outbox = service, DiscordOutbox(self)
        self.dispatcher = Dispatcher(service, self._outbox, config.commands_per_minute)
        self._listed_shards: set[int] = set()  # those whose servers are known
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        )
        self.tree.error(self._on_unreadable_command)
        group = app_commands.Group(name="absurdle", description="The word game that dodges")
        for path in COMMANDS:
            (group if path.startswith("absurdle ") else self.tree).add_command(self._slash_command(path))
        self.tree.add_command(group)

    async def setup_hook(self) -> None:
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            log.warning("Discord refused the commands (code %d), so trying without User Install", error.code)
            self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
            self.tree.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            )
            await self.tree.sync()
        log.info("Logged in. Invite the bot with %s", invite_link(self.application_id or 0))
        self.clean_up_hourly.start()

    async def close(self) -> None:
        self.clean_up_hourly.cancel()
        await super().close()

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
            fields = filled_in(data) if is_form else None
            await self.dispatcher.press(*self._receive(interaction), data.get("custom_id", ""), fields)

    async def on_shard_connect(self, shard: int) -> None:
        """READY has just listed every server that has the bot, those in an outage among them."""
        self._listed_shards.add(shard)
        await self.clean_up(shard)

    async def on_shard_ready(self, shard: int) -> None:
        """Until now, discord.py has reported an invitation as the end of an outage."""
        await self.clean_up(shard)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.service.retention.note(joined=[guild.id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.service.retention.note(left=[guild.id])  # discord.py reports an outage as another event

    async def clean_up(self, shard: int) -> None:
        def is_ours(server: int) -> bool:
            return (server >> 22) % (self.shard_count or 1) == shard

        await self.service.retention.clean_up({guild.id for guild in self.guilds if is_ours(guild.id)}, is_ours)

    def _receive(self, interaction: discord.Interaction) -> tuple[Request, InteractionResponder]:
        return request_of(interaction), InteractionResponder(interaction, self._outbox)

    def _slash_command(self, path: str) -> app_commands.Command[Any, ..., Any]:
        @wraps(COMMANDS[path].handler)  # so that discord.py reads the options from the handler
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            await self.dispatcher.command(*self._receive(interaction), path, options)

        return app_commands.Command(name=path.split()[-1], description=COMMANDS[path].description, callback=callback)

    async def _on_unreadable_command(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Errors inside a command stop at the dispatcher. This is for those that come before it."""
        expected = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch | app_commands.TransformerError
        if not isinstance(error, expected):
            log.error("Unexpected error: interaction=%d", interaction.id, exc_info=error)
        answer = notices.OUT_OF_DATE if isinstance(error, expected) else notices.APOLOGY
        await self.dispatcher.say(*self._receive(interaction), answer)
