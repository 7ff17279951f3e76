"""Discord's limits on messages, modals, autocomplete choices and command trees."""

from __future__ import annotations

import re

from .markdown import MOST_NODES, has_emoji_in_a_code_block, nodes
from .protocol import (
    BUTTON,
    CHECKBOXES,
    COMPONENTS_V2,
    ENTRY_POINT,
    GROUP,
    MESSAGE_COMMAND,
    ROW,
    SECTION,
    SUBCOMMAND,
    TEXT_DISPLAY,
    TEXT_INPUT,
    Json,
    Refusal,
    walk,
)

_NAME = re.compile(r"[-_'\w]{1,32}")
_LINK_STYLES = (5, 6)  # link and premium buttons, which have no custom_id


def units(text: str | None) -> int:
    """Length in UTF-16 units, the strictest reading of "characters": a tile such as 🟩 counts twice."""
    return len((text or "").encode("utf-16-le", "surrogatepass")) // 2


def require(holds: object, rule: str) -> None:
    if not holds:
        raise Refusal(400, 50035, f"Invalid Form Body: {rule}")


def check_length(what: str, text: str | None, most: int, least: int = 0) -> int:
    length = units(text)
    if not least <= length <= most:
        raise Refusal(400, 50035, f"Invalid Form Body: {what} has {length} characters, not {least} to {most}")
    return length


def check_message(message: Json) -> None:
    check_length("content", message["content"], 2000)
    shown = walk(message["components"])
    text = "\n".join([message["content"], *(each["content"] for each in shown if each["type"] == TEXT_DISPLAY)])
    # Discord takes these two and then draws them wrongly. They are refused here, so that no test can miss them.
    require(len(nodes(text)) <= MOST_NODES, "the client would cut this off")
    require(not has_emoji_in_a_code_block(text), "a phone would draw these emoji badly")
    require(len(message["attachments"]) <= 10, "more than 10 attachments")
    for attachment in message["attachments"]:
        check_length("alt text", attachment.get("description"), 1024)
    require(len(message["embeds"]) <= 10, "more than 10 embeds")
    require(sum(map(_check_embed, message["embeds"])) <= 6000, "more than 6000 characters of embeds")
    components = _check_components(message["components"])
    if message["flags"] & COMPONENTS_V2:
        require(not message["content"] and not message["embeds"], "content or embeds beside Components V2")
        require(len(components) <= 40, "more than 40 components")
        check_length("text", "".join(c["content"] for c in components if c["type"] == TEXT_DISPLAY), 4000)
        media = [item for c in components for item in c.get("items", ())]
        for item in media:
            check_length("alt text", item.get("description"), 1024, 1)
        urls = {each["url"] for each in (*(m["media"] for m in media), *(c["file"] for c in components if "file" in c))}
        require(urls == {f"attachment://{a['filename']}" for a in message["attachments"]}, "a file that would not show")
    else:
        require(len(message["components"]) <= 5, "more than 5 rows")
        require(all(row["type"] == ROW for row in message["components"]), "a component outside a row")


def check_modal(modal: Json) -> None:
    check_length("a modal's title", modal.get("title"), 45, 1)
    check_length("a modal's custom_id", modal.get("custom_id"), 100, 1)
    require(1 <= len(modal.get("components", [])) <= 5, "a modal takes 1 to 5 components")
    _check_components(modal["components"])


def check_choices(choices: list[Json]) -> int:
    require(len(choices) <= 25, "more than 25 choices")
    return sum(
        max(
            check_length("a choice's name", n, 100, 1)
            for n in (choice["name"], *choice.get("name_localizations", {}).values())
        )
        + check_length("a choice's value", str(choice["value"]), 100)
        for choice in choices
    )


def check_tree(commands: list[Json]) -> None:
    require(len(commands) <= 100, "more than 100 commands")
    for command in (each for each in commands if each.get("type") == MESSAGE_COMMAND):
        require(not command.get("description") and not command.get("options"), "a message command has only a name")
        for name in (command["name"], *command.get("name_localizations", {}).values()):
            check_length("a message command's name", name, 32, 1)
    commands = [each for each in commands if each.get("type") != MESSAGE_COMMAND]
    _check_names(commands)
    for command in (each for each in commands if each.get("type") != ENTRY_POINT):
        require(_check_command(command, depth=0) <= 8000, f"/{command['name']} has more than 8000 characters")


def _check_embed(embed: Json) -> int:
    fields = embed.get("fields", [])
    require(len(fields) <= 25, "more than 25 fields")
    return (
        check_length("an embed's title", embed.get("title"), 256)
        + check_length("an embed's description", embed.get("description"), 4096)
        + check_length("an embed's footer", embed.get("footer", {}).get("text"), 2048)
        + check_length("an embed's author", embed.get("author", {}).get("name"), 256)
        + sum(check_length("a field's name", field["name"], 256) for field in fields)
        + sum(check_length("a field's value", field["value"], 1024) for field in fields)
    )


def _check_components(tree: list[Json]) -> list[Json]:
    components = list(walk(tree))
    ids = [component["custom_id"] for component in components if "custom_id" in component]
    require(len(ids) == len(set(ids)), "a repeated custom_id")
    for custom_id in ids:
        check_length("a custom_id", custom_id, 100, 1)
    for component in components:
        kind = component["type"]
        if kind == ROW:
            inside = [child["type"] for child in component["components"]]
            require(len(inside) == 1 or (len(inside) <= 5 and set(inside) == {BUTTON}), "a row takes 1 to 5 buttons")
        elif kind == TEXT_DISPLAY:
            check_length("a text display", component["content"].strip(), 4000, 1)
        elif kind == SECTION:
            require(1 <= len(component["components"]) <= 3 and "accessory" in component, "a section's parts")
        elif kind == BUTTON:
            check_length("a button's label", component.get("label"), 80)
            require(component.get("label") or component.get("emoji"), "a button with no label or emoji")
            require(("custom_id" in component) != (component["style"] in _LINK_STYLES), "a button's custom_id")
        else:
            check_length("a label", component.get("label"), 45)
            check_length("a description", component.get("description"), 100)
            check_length("a placeholder", component.get("placeholder"), 100 if kind == TEXT_INPUT else 150)
            check_length("a text input's value", component.get("value"), 4000)
            require((component.get("max_length") or 0) <= 4000, "max_length over 4000")
            require(len(component.get("options", [])) <= 25, "more than 25 options in a select")
            require(kind != CHECKBOXES or 1 <= len(component["options"]) <= 10, "1 to 10 checkboxes")
            require(len(component.get("default_values", ())) <= component.get("max_values", 1), "too many defaults")
            require(
                component.get("min_values") != 0 or component.get("required") is False, "required, with min_values 0"
            )
            for option in component.get("options", []):
                check_length("an option's label", option["label"], 100, 1)
    return components


def _check_names(siblings: list[Json]) -> None:
    names = [sibling["name"] for sibling in siblings]
    require(len(names) == len(set(names)), f"a repeated name among {names}")
    for name in names:
        require(_NAME.fullmatch(name) and name == name.lower(), f"{name!r} is not a valid name")


def _check_command(node: Json, depth: int) -> int:
    """Check a command, group, subcommand or option, and count its characters."""
    name, options, choices = node["name"], node.get("options") or [], node.get("choices") or []
    require(len(options) <= 25, f"{name} has more than 25 options")
    _check_names(options)
    branches = [option["type"] for option in options if option["type"] in (SUBCOMMAND, GROUP)]
    require(len(branches) in (0, len(options)), f"{name} mixes subcommands and options")
    require(depth == 0 or not branches or (node["type"] == GROUP and GROUP not in branches), f"{name} nests too deep")
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"{name} has a required option after an optional one")
    require(not (choices and node.get("autocomplete")), f"{name} has both choices and autocomplete")
    require(max(node.get("min_length") or 0, node.get("max_length") or 0) <= 6000, f"{name} allows over 6000")
    require(max(abs(node.get(key) or 0) for key in ("min_value", "max_value")) <= 2**53, f"{name} allows over 2**53")
    descriptions = [node.get("description"), *(node.get("description_localizations") or {}).values()]
    own = units(name) + max(check_length(f"the description of {name} ({text})", text, 100, 1) for text in descriptions)
    return own + check_choices(choices) + sum(_check_command(option, depth + 1) for option in options)
