"""Files that players attach to a command. Discord hands over a name, a size and an address, and never the bytes."""

from __future__ import annotations

from typing import NamedTuple

from aiohttp import web

from .limits import require
from .protocol import FILE_LIMIT, Json, Refusal


class File(NamedTuple):
    name: str
    data: bytes


class Attachments:
    def __init__(self) -> None:
        self.origin = ""
        self.files: dict[str, File] = {}  # take one out, and its address has expired
        self.fetched: list[str] = []

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/ephemeral-attachments/{token}", self._fetch)]  # signed, so it needs no authorisation

    def add(self, id_: str, file: File) -> Json:
        require(len(file.data) <= FILE_LIMIT, "the client would not upload that")
        self.files[id_], url = file, f"{self.origin}/ephemeral-attachments/{id_}"
        return {
            "id": id_,
            "filename": file.name,
            "size": len(file.data),
            "url": url,
            "proxy_url": url,
            "ephemeral": True,
        }

    async def _fetch(self, request: web.Request) -> web.Response:
        if not (file := self.files.get(request.match_info["token"])):
            raise Refusal(404, 0, "This content is no longer available.")
        self.fetched.append(file.name)
        return web.Response(body=file.data)
