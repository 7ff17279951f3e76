"""Lay a finished message out as discord.py's components, and read one back.

A card is a container of Components V2. Discord cannot edit a card back into a plain message, so whatever may replace a
card is sent as components too. Other plain messages stay plain, since a phone cannot copy the text of components.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord import ui

from bot.chat.forms import CHANNEL_TYPES
from bot.views.message import SEPARATOR, Beside, Button, Message, Picker, Press
from engine.text import Text, Translator, said


def layout(message: Message, text: str, to: Translator, *, has_file: bool) -> ui.LayoutView:
    """`text` is the message's, with its names filled in. A file shows only through a component."""
    first, *rest = text.split(f"\n{SEPARATOR}\n")
    items: list[ui.Item[Any]] = [ui.TextDisplay(first)]
    if has_file and (file := message.attachment):
        url = f"attachment://{file.name}"
        picture = discord.MediaGalleryItem(url, description=file.alt.say(to))
        items.append(ui.MediaGallery(picture) if file.name.endswith(".png") else ui.File(url))
    for block in rest:
        items += [ui.Separator(), ui.TextDisplay(block)]
    items += [item for control in message.controls for item in _control(control, to)]
    view = ui.LayoutView(timeout=None)
    for item in [ui.Container(*items, accent_colour=message.accent.value)] if message.accent else items:
        view.add_item(item)
    for start in range(0, len(message.buttons), 5):
        view.add_item(ui.ActionRow(*(_button(each, to) for each in message.buttons[start : start + 5])))
    view.stop()  # presses are routed by id, so discord.py must not keep the view
    return view


def button_rows(message: Message, to: Translator) -> ui.View | None:
    """Lay out the buttons of a plain message."""
    if not message.buttons:
        return None
    view = ui.View(timeout=None)
    for each in message.buttons:
        view.add_item(_button(each, to))
    view.stop()
    return view


def text_of(message: discord.Message) -> str:
    displays = (each.content for each in _walk(message.components) if isinstance(each, discord.TextDisplay))
    return "\n".join(filter(None, (message.content, *displays)))


def presses_of(message: discord.Message) -> list[Press]:
    ids = (each.custom_id for each in _walk(message.components) if isinstance(each, discord.Button))
    return [press for id_ in ids if (press := Press.read(id_ or ""))]


def _walk(components: Sequence[object]) -> Iterator[object]:
    for each in components:
        yield each
        yield from _walk(getattr(each, "children", ()))


def _button(button: Button, to: Translator) -> ui.Button[Any]:
    id_ = None if button.url else str(button.press)
    return ui.Button(style=discord.ButtonStyle[button.tone], label=button.label.say(to), custom_id=id_, url=button.url)


def _control(control: Button | Beside | Picker | Text, to: Translator) -> list[ui.Item[Any]]:
    if isinstance(control, Text):
        return [ui.TextDisplay(control.say(to))]
    if isinstance(control, Button):
        return [ui.ActionRow(_button(control, to))]
    if isinstance(control, Beside):
        return [ui.Section(control.text.say(to), accessory=_button(control.button, to))]
    label, id_ = control.label.say(to), str(control.press)
    if not isinstance(control.choices, str):  # A closed menu shows only its choice, so each choice has the label.
        options = [
            discord.SelectOption(label=f"{label}: {said(name, to)}", value=str(value), default=value in control.chosen)
            for value, name in control.choices.items()
        ]
        return [ui.ActionRow(ui.Select(custom_id=id_, options=options, placeholder=label))]
    chosen = [discord.Object(str(each)) for each in control.chosen]
    parts: dict[str, Any] = {"custom_id": id_, "min_values": 0, "max_values": control.most, "default_values": chosen}
    is_roles = control.choices == "roles"
    menu: ui.RoleSelect[Any] | ui.ChannelSelect[Any] = (
        ui.RoleSelect(**parts) if is_roles else ui.ChannelSelect(channel_types=CHANNEL_TYPES, **parts)
    )
    menu.required = False  # Discord asks for this wherever nothing need be chosen.
    return [ui.TextDisplay(f"-# {label}"), ui.ActionRow(menu)]
