"""Our messages and forms, as discord.py takes them."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

from bot.render.message import Form, Message

log = logging.getLogger(__name__)
T = TypeVar("T")

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ACKNOWLEDGED = 40060  # an earlier try got through, though Discord answered it with an error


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
            if error.status not in (400, 403, 413) or error.code == ALREADY_ACKNOWLEDGED:
                raise
            log.info("A file was refused, so the text goes alone: code=%d", error.code)
    return await post(Message(attachment.text_without or message.text, message.private, message.buttons), [])


def button_rows(message: Message) -> discord.ui.View | None:
    """The buttons, as a layout only. It is stopped so that discord.py keeps nothing: presses are routed by id."""
    if not message.buttons:
        return None
    layout = discord.ui.View(timeout=None)
    for button in message.buttons:
        layout.add_item(
            discord.ui.Button(label=button.label, custom_id=str(button.press), style=discord.ButtonStyle[button.tone])
        )
    layout.stop()
    return layout


def modal(form: Form) -> discord.ui.Modal:
    layout = discord.ui.Modal(title=form.title, custom_id=str(form.press))
    for field in form.fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(custom_id=field.name, max_length=100)
        layout.add_item(discord.ui.Label(text=field.label, component=box))
    layout.stop()
    return layout


def filled_in(data: dict[str, Any]) -> dict[str, object]:
    """A submitted form's values, by the names of its fields."""
    fields = (row.get("component") or row["components"][0] for row in data["components"])
    return {field["custom_id"]: field["value"] for field in fields}
