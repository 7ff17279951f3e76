"""Convert our forms to discord.py's modals, and read what was submitted."""

import secrets
from typing import Any

import discord
from discord import ui

from bot.views.message import ChannelsField, Checkboxes, ChoiceField, Field, Form, PlayerField, TextField
from engine.text import Translator, said

_TEXT_DISPLAY = discord.ComponentType.text_display.value
CHANNEL_TYPES = [discord.ChannelType[kind] for kind in ("text", "news", "voice", "forum")]


def modal(form: Form, to: Translator) -> ui.Modal:
    """Each opening has its own id, since phones fill a form with what was last typed under the same id."""
    layout = ui.Modal(title=form.title.say(to), custom_id=f"{form.press}:{secrets.token_hex(4)}")
    if form.text:
        layout.add_item(ui.TextDisplay(form.text.say(to)))
    for field in form.fields:
        description = field.description.say(to) if field.description else None
        layout.add_item(ui.Label(text=field.label.say(to), description=description, component=_input(field, to)))
    layout.stop()
    return layout


def filled_in(data: dict[str, Any]) -> dict[str, object]:
    """Return a submitted form's values by name: text for a text field, and a list for any other."""
    fields = (
        row.get("component") or row["components"][0] for row in data["components"] if row["type"] != _TEXT_DISPLAY
    )
    return {field["custom_id"]: field["value"] if "value" in field else field.get("values") or [] for field in fields}


def _input(field: Field, to: Translator) -> ui.Item[ui.Modal]:
    match field:
        case TextField(paragraph=True):
            return ui.TextInput(
                custom_id=field.name, style=discord.TextStyle.paragraph, max_length=4000, default=field.value
            )
        case TextField():
            return ui.TextInput(
                custom_id=field.name, max_length=100, default=field.value, required=not field.is_optional
            )
        case ChoiceField():
            options = [
                discord.SelectOption(label=said(n, to), value=v, default=v == field.value)
                for v, n in field.choices.items()
            ]
            return ui.Select(custom_id=field.name, options=options, required=True)
        case PlayerField():
            return ui.UserSelect(custom_id=field.name, required=True)
        case Checkboxes():
            boxes = [
                discord.CheckboxGroupOption(label=said(label, to), value=value, default=value in field.ticked)
                for value, label in field.choices.items()
            ]
            return ui.CheckboxGroup(
                custom_id=field.name, options=boxes, required=False, min_values=0, max_values=len(boxes)
            )
        case ChannelsField():
            chosen = [discord.Object(channel) for channel in field.chosen]
            return ui.ChannelSelect(
                custom_id=field.name,
                channel_types=CHANNEL_TYPES,
                required=False,
                min_values=0,
                max_values=25,
                default_values=chosen,
            )
