"""The application: its settings in the Developer Portal, and its emoji."""

from __future__ import annotations

import base64
import re
import time
from collections import deque

from aiohttp import web

from .clock import Clock
from .faults import Fault
from .limits import require
from .protocol import API, APP_ID, Json, answer, user_json

_EMOJI_BURST, _EMOJI_SECONDS = 50, 0.5  # Discord gives no figures, only that these routes answer 429


class Application:
    """Set its attributes before the bot starts. A new application on Discord has `user_install` off."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self.id = clock, APP_ID
        self.user_install, self.requires_code_grant, self.guild_count = True, False, 0
        self.endpoint_url: str | None = None
        self.emoji: dict[str, tuple[str, bytes]] = {}  # the id and the picture, by name
        self._uploads: deque[float] = deque(maxlen=_EMOJI_BURST)

    def routes(self) -> list[web.RouteDef]:
        emoji = API + "/applications/{app}/emojis"
        about = [web.get(API + prefix + "/applications/@me", self._about) for prefix in ("", "/oauth2")]
        return [*about, web.get(emoji, self._list), web.post(emoji, self._upload)]

    async def _about(self, _: web.Request) -> web.Response:
        about = {"id": str(self.id), "name": "fake", "description": "", "icon": None, "owner": user_json(1), "flags": 0}
        return answer(
            about
            | {"bot_public": True, "verify_key": "", "approximate_guild_count": self.guild_count}
            | {"bot_require_code_grant": self.requires_code_grant, "interactions_endpoint_url": self.endpoint_url}
            | {"integration_types_config": {"0": {}} | ({"1": {}} if self.user_install else {})}
        )

    async def _list(self, _: web.Request) -> web.Response:
        return answer({"items": [self._json(name) for name in self.emoji]})

    async def _upload(self, request: web.Request) -> web.Response:
        data, now = await request.json(), time.monotonic()
        if len(self._uploads) == _EMOJI_BURST and (wait := self._uploads[0] + _EMOJI_SECONDS - now) > 0:
            return Fault("POST", "", 429, 0, 1, wait, False).response()
        self._uploads.append(now)
        name, picture = data["name"], base64.b64decode(data["image"].partition(";base64,")[2])
        require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "an emoji's name")
        require(name not in self.emoji, "an emoji with this name exists")
        require(len(picture) <= 256 << 10 and len(self.emoji) < 2000, "too large an emoji, or too many")
        self.emoji[name] = self._clock.snowflake(), picture
        return answer(self._json(name), 201)

    def _json(self, name: str) -> Json:
        return {"id": self.emoji[name][0], "name": name, "roles": [], "require_colons": True}
