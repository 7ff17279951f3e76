"""The numbers and small shapes of Discord's API that every part of the fake shares."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

from aiohttp import web

Json = dict[str, Any]
Files = dict[str, bytes]

API = "/api/v10"
TOKEN = "fake-token"
APP_ID = 900
STAMP = "2026-01-01T00:00:00+00:00"
FILE_LIMIT = 10 << 20

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5  # interaction types
MESSAGE, DEFER, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9  # callback types
ROW, BUTTON, TEXT_INPUT, TEXT_DISPLAY, LABEL = 1, 2, 4, 10, 18  # component types
SELECT, CHECKBOXES = 3, 22
ROLE_SELECT, SECTION = 6, 9
MESSAGE_COMMAND, ENTRY_POINT = 3, 4  # command types
ROLE_OPTION = 8
SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER_OPTION, CHANNEL_OPTION, NUMBER = 1, 2, 3, 4, 5, 6, 7, 10
ATTACHMENT = 11  # likewise
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15  # message flags


class Refusal(Exception):
    """An error that Discord would answer with."""

    def __init__(self, status: int, code: int, text: str) -> None:
        super().__init__(text)
        self.status, self.code, self.text = status, code, text


def user_json(user: int) -> Json:
    return {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None, "bot": user == APP_ID}


def member_json(permissions: int) -> Json:
    return {"roles": [], "joined_at": STAMP, "flags": 0, "permissions": str(permissions)}


def walk(components: list[Json]) -> Iterator[Json]:
    """Every component in a tree: rows, labels, and Components V2 containers and sections."""
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component[key] for key in ("component", "accessory") if key in component])


def answer(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> web.Response:
    # Not web.json_response: discord.py ignores JSON whose Content-Type has "; charset=utf-8".
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json")


async def read_body(request: web.Request) -> tuple[Json, Files]:
    """A request's JSON, and its uploads by file name."""
    if request.content_type != "multipart/form-data":
        return await request.json(), {}
    data: Json = {}
    files: Files = {}
    async for part in await request.multipart():
        if part.filename:
            files[part.filename] = bytes(await part.read())
        else:
            data = json.loads(await part.read())
    return data, files
