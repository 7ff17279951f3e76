"""What users are called, and the routes that look them up."""

from __future__ import annotations

from aiohttp import web

from .permissions import MEMBER
from .places import Places
from .protocol import API, Json, Refusal, answer, member_json, user_json


class People:
    """User 7 is called user7, unless a test says otherwise, and is in every guild."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self.global_names: dict[int, str] = {}
        self.nicknames: dict[tuple[int, int], str] = {}  # by guild and user
        self.roles: dict[tuple[int, int], list[int]] = {}  # by guild and user
        self.departed: set[tuple[int, int]] = set()
        self.lookups: list[str] = []  # the path of each

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(API + "/guilds/{guild}/members/{user}", self._get_member),
            web.get(API + "/users/@me/guilds", self._guilds),
            web.get(API + r"/users/{user:\d+}", self._get_user),
        ]

    def user(self, user: int) -> Json:
        return user_json(user) | {"global_name": self.global_names.get(user)}

    def member(self, guild: int, user: int, permissions: int = MEMBER) -> Json:
        roles = [str(role) for role in self.roles.get((guild, user), ())]
        return member_json(permissions) | {
            "roles": roles,
            "user": self.user(user),
            "nick": self.nicknames.get((guild, user)),
        }

    async def _get_member(self, request: web.Request) -> web.Response:
        self.lookups.append(request.path)
        guild, user = int(request.match_info["guild"]), int(request.match_info["user"])
        if not self._places.guilds[guild].has_bot:
            raise Refusal(404, 10004, "Unknown Guild")
        if (guild, user) in self.departed:  # an answer, and no fault of the bot's
            return answer({"code": 10007, "message": "Unknown Member"}, 404)
        return answer(self.member(guild, user))

    async def _guilds(self, request: web.Request) -> web.Response:
        after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
        ids = sorted(id_ for id_, guild in self._places.guilds.items() if guild.has_bot and id_ > after)
        return answer([{"id": str(id_), "name": f"guild{id_}"} for id_ in ids[:limit]])

    async def _get_user(self, request: web.Request) -> web.Response:
        self.lookups.append(request.path)
        return answer(self.user(int(request.match_info["user"])))
