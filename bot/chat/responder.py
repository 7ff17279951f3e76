"""One interaction, from its arrival to its last reply."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, TypeVar

import aiohttp
import discord

from bot.render.message import Message
from bot.service.request import Request

log = logging.getLogger(__name__)
T = TypeVar("T")

DEFER_SECONDS = 1.8  # of Discord's 3; the rest is for the network, both ways
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060  # an earlier try got through, though Discord answered it with an error


class Expect(Enum):
    """The likely answer: a message of either kind, or a change to the one whose button was pressed."""

    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()

    @classmethod
    def message(cls, *, private: bool) -> "Expect":
        return cls.PRIVATE if private else cls.PUBLIC


class Responder:
    """Answers at once if it can, and defers if the answer is slow, so that callers need not care which.

    `expect` is what a deferral would promise. Discord fixes that for good, so if the answer turns out to be another
    kind, the placeholder gives way to a follow-up.
    """

    def __init__(self, interaction: discord.Interaction, expect: Expect, game: int | None = None) -> None:
        self.interaction = interaction
        self.request = _request(interaction, game)
        self._expect = expect
        self._answered = False
        self._deferral: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._defer)

    def close(self) -> None:
        self._timer.cancel()

    async def send(self, message: Message) -> int | None:
        """Post a message, and give its id."""
        return await deliver(message, self._send, may_attach=self._may_attach)

    async def replace(self, message: Message) -> None:
        """Put a message in place of the one whose button was pressed. It must be the first answer, and expected."""
        assert self._expect is Expect.IN_PLACE

        async def edit(message: Message, files: list[discord.File]) -> None:
            interaction = self.interaction
            change = (
                interaction.edit_original_response if await self._is_deferred() else interaction.response.edit_message
            )
            await change(content=message.text, view=view(message), attachments=files)
            self._answered = True

        await deliver(message, edit, may_attach=self._may_attach)

    async def open_form(self, form: discord.ui.Modal) -> None:
        if await self._is_deferred():  # a modal can only be the first response
            await self.send(Message("I was too slow to open the form. Press again, or use `/guess`.", private=True))
        else:
            await self.interaction.response.send_modal(form)
            self._answered = True

    @property
    def sees_channel(self) -> bool:
        """Whether the bot can act here without an interaction's token. Refused requests count against its address."""
        interaction = self.interaction
        if interaction.guild_id is None:
            return interaction.context.dm_channel
        only_a_users_app = interaction.is_user_integration() and not interaction.is_guild_integration()
        return interaction.app_permissions.view_channel and not only_a_users_app

    @property
    def _may_attach(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    def _defer(self) -> None:
        private, thinking = self._expect is Expect.PRIVATE, self._expect is not Expect.IN_PLACE
        self._deferral = asyncio.create_task(self.interaction.response.defer(ephemeral=private, thinking=thinking))
        self._deferral.add_done_callback(lambda task: task.cancelled() or task.exception())  # raised where awaited

    async def _is_deferred(self) -> bool:
        self._timer.cancel()
        if self._deferral is None:
            return False
        try:
            await self._deferral
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        return True

    async def _send(self, message: Message, files: list[discord.File]) -> int | None:
        interaction = self.interaction
        deferred = await self._is_deferred()
        layout = view(message)
        parts: dict[str, Any] = {"files": files or discord.utils.MISSING, "view": layout or discord.utils.MISSING}
        sent: int | None
        if not (deferred or self._answered):
            sent = await self._respond(message, parts)
        elif not self._answered and self._expect is Expect.message(private=message.private):
            sent = (await interaction.edit_original_response(content=message.text, view=layout, attachments=files)).id
        else:
            if not self._answered and self._expect is not Expect.IN_PLACE:
                await interaction.delete_original_response()
                self._answered = True
            sent = (await interaction.followup.send(message.text, ephemeral=message.private, wait=True, **parts)).id
        self._answered = True
        return sent

    async def _respond(self, message: Message, parts: dict[str, Any]) -> int | None:
        try:
            response = await self.interaction.response.send_message(message.text, ephemeral=message.private, **parts)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            return (await self.interaction.original_response()).id
        return response.message_id


async def deliver(
    message: Message, post: Callable[[Message, list[discord.File]], Awaitable[T]], *, may_attach: bool
) -> T:
    """Post a message with its file, or as text alone where Discord will not take the file."""
    attachment = message.attachment
    if attachment is None:
        return await post(message, [])
    if may_attach:
        file = discord.File(
            io.BytesIO(await asyncio.to_thread(attachment.make)), attachment.name, description=attachment.alt
        )
        try:
            return await post(message, [file])
        except discord.HTTPException as error:
            if error.status not in (400, 403, 413) or error.code == _ALREADY_ACKNOWLEDGED:
                raise
            log.info("A file was refused, so the text goes alone: code=%d", error.code)
    return await post(Message(attachment.text_without or message.text, message.private, message.buttons), [])


def view(message: Message) -> discord.ui.View | None:
    """The buttons, as a layout only. It is stopped so that discord.py keeps nothing: buttons.py routes presses."""
    if not message.buttons:
        return None
    layout = discord.ui.View(timeout=None)
    for button in message.buttons:
        layout.add_item(
            discord.ui.Button(label=button.label, custom_id=str(button.press), style=discord.ButtonStyle[button.tone])
        )
    layout.stop()
    return layout


def _request(interaction: discord.Interaction, game: int | None) -> Request:
    channel, permissions = interaction.channel, interaction.permissions
    in_server = interaction.guild_id is not None
    return Request(
        id=interaction.id,
        player=interaction.user.id,
        channel=interaction.channel_id or interaction.user.id,
        at=interaction.created_at.timestamp(),
        server=interaction.guild_id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        moderator=in_server and (permissions.manage_messages or permissions.administrator),
        manager=in_server and (permissions.manage_guild or permissions.administrator),
        game=game,
    )
