"""One interaction, from its arrival to its last reply."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.chat.clock import Clock
from bot.chat.delivery import ALREADY_ACKNOWLEDGED, Payload, translator_for
from bot.chat.forms import modal
from bot.chat.layout import text_of
from bot.chat.members import UNDELIVERED, roles_of
from bot.chat.outbox import Editor, NotPosted, Outbox
from bot.core.app import App
from bot.core.request import Place, Request
from bot.views.message import Form, Message
from engine.text import Text, Translator, tr

log = logging.getLogger(__name__)

DEFER_SECONDS = 1.8  # of Discord's 3; the rest is for the network, both ways
_LEAST_SECONDS = 0.4  # even after a long queue, since a deferral costs a busy bot a second request
_THREAD_SECONDS = 3  # discord.py would wait out a rate limit, which for threads can last minutes
_questions: TTLCache[int, Callable[..., Awaitable[object]]] = TTLCache(2000, 14 * 60)  # how to edit each, by its id


class Expect(Enum):
    """The likely answer, which decides how a slow one is deferred: a new message, or an edit of the pressed one."""

    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()
    MATCH = auto()  # the dispatcher chooses one of the others, once it knows whether the match is private


class Pressed(NamedTuple):
    """The message whose button was pressed."""

    id: int
    text: str
    is_private: bool


class Responder:
    """Answers one interaction. It defers by itself if the answer is slow, so callers need not care.

    A deferred reply's visibility cannot change. If the answer needs the other visibility, the placeholder is deleted
    and a follow-up is sent.
    """

    def __init__(self, interaction: discord.Interaction, app: App, outbox: Outbox, clock: Clock) -> None:
        self.interaction, self._app, self._outbox, self._clock = interaction, app, outbox, clock
        self.place = _place_of(interaction, outbox)
        pressed = interaction.message
        self.pressed = Pressed(pressed.id, text_of(pressed), pressed.flags.ephemeral) if pressed else None
        self._answered, self._keeps_pressed, self._posts = False, False, 0
        self._timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[object] | None = None

    def begin(self, expect: Expect, waited: float) -> None:
        """Start the timer that defers a slow answer. The interaction has already `waited` this many seconds."""
        self._expect = expect
        self._timer = asyncio.get_running_loop().call_later(max(DEFER_SECONDS - waited, _LEAST_SECONDS), self._defer)

    def expect(self, expect: Expect) -> None:
        if self._deferral is None:
            self._expect = expect

    @property
    def in_place(self) -> bool:
        """Whether `replace` may be used."""
        return self._expect is Expect.IN_PLACE and not self._answered

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def send(self, message: Message) -> int | None:
        """Post a message, and return its id if the channel can see it. Discord may force it to be private."""
        if not message.private and await self._needs_a_follow_up(message) and not self._outbox.obstacle(self.place):
            # A follow-up has no nonce, and after a private reply it shows as a reply to a deleted message.
            await self._remove_placeholder()
            self._posts += 1
            for is_last_try in (False, False, True):
                try:
                    return await self._outbox.post(self.place, message, f"{self.interaction.id:x}-{self._posts}")
                except NotPosted as failure:
                    if failure.is_certain:
                        break
                    if is_last_try:
                        raise
                    await asyncio.sleep(1)
        sent = await self._outbox.delivery.deliver(message, self.place, partial(self._send, message))
        if sent and message.buttons:
            self._outbox.remember(sent, partial(self.interaction.followup.edit_message, sent))
        return sent

    async def acknowledge(self) -> None:
        """Answer a press without a message. The outbox can then edit the pressed message with this token."""
        if self._deferral is None:
            self._defer()
        await self._is_deferred()
        self._answered = True
        if self.pressed:
            self._outbox.remember(self.pressed.id, self.interaction.edit_original_response)

    async def close_question(self) -> None:
        """Remove a private question's buttons. Only its own token can, so they outlast 15 minutes or a restart."""
        if self.pressed and not self._keeps_pressed and (edit := _questions.pop(self.pressed.id, None)):
            with suppress(*UNDELIVERED):
                await edit(view=None)

    def lend_token(self, subject: int) -> None:
        """Once this interaction is answered, let `Outbox.follow_up` post about `subject` with its token."""
        self._outbox.lent[subject] = self.interaction.followup

    def explain_wait(self, why: Text) -> None:
        """Defer now, and say why the answer will be slow. The answer then replaces the explanation."""

        async def explain(deferral: asyncio.Task[object]) -> None:
            await deferral
            text = why.say(await self._translator(private=self._expect is not Expect.PUBLIC))
            with suppress(*UNDELIVERED):  # the answer itself may still get through
                if self._expect is Expect.IN_PLACE:
                    await self.interaction.followup.send(text, ephemeral=True)
                else:
                    await self.interaction.edit_original_response(content=text)

        if not self._answered:
            self.close()
            self._deferral = _started(explain(self._deferral or self._defer()))  # so the answer cannot overtake it

    async def replace(self, message: Message) -> None:
        """Replace the message whose button was pressed. This must be the first answer."""
        assert self._expect is Expect.IN_PLACE

        async def edit(payload: Payload) -> None:
            interaction = self.interaction
            change = (
                interaction.edit_original_response if await self._is_deferred() else interaction.response.edit_message
            )
            await change(**payload.edit)
            self._answered = True

        is_card = bool(self.interaction.message and self.interaction.message.flags.components_v2)
        await self._outbox.delivery.deliver(message, self.place, edit, over_a_card=is_card)
        self._keeps_pressed = True
        if self.pressed and message.is_question and not is_card:  # a card would lose its text too
            _questions[self.pressed.id] = self.interaction.edit_original_response
        if self.pressed and not self.pressed.is_private and message.buttons:
            self._outbox.remember(self.pressed.id, self.interaction.edit_original_response)

    async def open_form(self, form: Form) -> None:
        if await self._is_deferred():  # a modal can only be the first response
            await self.send(Message(tr("I was too slow to open the form. Press again."), private=True))
        else:
            await self.interaction.response.send_modal(modal(form, await self._translator(private=True)))
            self._answered = self._keeps_pressed = True

    async def open_thread(self, announcement: Message, name: Text) -> int | None:
        """Post the announcement, and return the id of a new thread under it, or None if no thread can be made."""
        channel, may = self.interaction.channel, self.interaction.app_permissions
        if not (isinstance(channel, discord.TextChannel) and self.place.reachable):
            return None
        if not (may.create_public_threads and may.send_messages_in_threads and (sent := await self.send(announcement))):
            return None
        try:
            title = name.say(await self._translator(private=False))
            async with asyncio.timeout(_THREAD_SECONDS):
                thread = await channel.get_partial_message(sent).create_thread(name=title, auto_archive_duration=1440)
        except UNDELIVERED as error:
            log.warning("Could not open a thread: channel=%d code=%s", channel.id, getattr(error, "code", None))
            return None
        return thread.id

    async def _translator(self, *, private: bool) -> Translator:
        return await translator_for(self._app, self.place, private=private)

    def _defer(self) -> asyncio.Task[object]:
        private, thinking = self._expect is Expect.PRIVATE, self._expect is not Expect.IN_PLACE
        self._deferral = _started(self.interaction.response.defer(ephemeral=private, thinking=thinking))
        return self._deferral

    async def _is_deferred(self) -> bool:
        self.close()
        if self._deferral is None:
            return False
        try:
            await self._deferral
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
        return True

    async def _needs_a_follow_up(self, message: Message) -> bool:
        """Whether the first response has been used, and left no placeholder that this message can fill."""
        fits = self._expect is (Expect.PRIVATE if message.private else Expect.PUBLIC)
        return self._answered or (self._deferral is not None and await self._is_deferred() and not fits)

    async def _remove_placeholder(self) -> None:
        if not self._answered and self._expect is not Expect.IN_PLACE:
            await self.interaction.delete_original_response()
        self._answered = True

    async def _send(self, message: Message, payload: Payload) -> int | None:
        interaction, deferred = self.interaction, await self._is_deferred()
        edit: Editor = interaction.edit_original_response
        sent: discord.Message | discord.InteractionCallbackResponse
        if await self._needs_a_follow_up(message):
            await self._remove_placeholder()
            sent = await interaction.followup.send(ephemeral=message.private, wait=True, **payload.new)
            edit = partial(interaction.followup.edit_message, sent.id)
        elif deferred:
            sent = await interaction.edit_original_response(**payload.edit)
        else:
            sent = await self._respond(message, payload)
        self._answered = True
        id_, is_private = (
            (sent.id, sent.flags.ephemeral)
            if isinstance(sent, discord.Message)
            else (sent.message_id, sent.is_ephemeral())
        )
        if id_ and message.is_question:
            _questions[id_] = edit
        return None if is_private else id_

    async def _respond(
        self, message: Message, payload: Payload
    ) -> discord.Message | discord.InteractionCallbackResponse:
        asked_at = time.monotonic()
        try:
            response = await self.interaction.response.send_message(ephemeral=message.private, **payload.new)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            return await self.interaction.original_response()
        if response.message_id:
            self._clock.note_id(response.message_id, asked_at)
        return response


def language_in(locale: discord.Locale) -> str:
    return str(locale.value).partition("-")[0]


def _started(work: Coroutine[None, None, object]) -> asyncio.Task[object]:
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: task.cancelled() or task.exception())  # any error is raised where it is awaited
    return task


def _place_of(interaction: discord.Interaction, outbox: Outbox) -> Place:
    """Ask the gateway whether the bot is in the server. A press only says who installed the app for its message."""
    channel, server, may = (
        interaction.channel_id or interaction.user.id,
        interaction.guild_id,
        interaction.app_permissions,
    )
    language = language_in(interaction.locale)
    if server is None:
        return Place(channel, None, interaction.context.dm_channel, may_attach=True, language=language)
    guild, thread = outbox.guild(server), interaction.channel
    # The gateway tells of a private thread only if the bot has been added to it, or may manage threads.
    is_shut_out = (
        isinstance(thread, discord.Thread) and thread.is_private() and not (guild and guild.get_thread(channel))
    )
    return Place(channel, server, bool(guild) and may.view_channel and not is_shut_out, may.attach_files, language)


def request_of(interaction: discord.Interaction) -> Request:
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
        roles=roles_of(interaction.user),
        is_alone=interaction.context.dm_channel,
        received=time.monotonic(),
    )
