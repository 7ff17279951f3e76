"""The synced command tree, and what Discord's client lets a player send with it."""

from __future__ import annotations

from collections.abc import Mapping

from aiohttp import web

from .application import Application
from .attachments import Attachments
from .clock import Clock
from .limits import check_tree, require, units
from .permissions import ADMINISTRATOR, MEMBER
from .places import Places, Seat
from .protocol import (
    API,
    APP_ID,
    ATTACHMENT,
    BOOLEAN,
    CHANNEL_OPTION,
    ENTRY_POINT,
    GROUP,
    INTEGER,
    NUMBER,
    ROLE_OPTION,
    STRING,
    SUBCOMMAND,
    USER_OPTION,
    Json,
    Refusal,
    answer,
    member_json,
    user_json,
)

_TYPES = {
    STRING: (str,),
    INTEGER: (int,),
    BOOLEAN: (bool,),
    NUMBER: (int, float),
    USER_OPTION: (int,),
    CHANNEL_OPTION: (int,),
}


class Commands:
    def __init__(self, clock: Clock, places: Places, application: Application, attachments: Attachments) -> None:
        self._attachments = attachments
        self._clock, self._places, self._application = clock, places, application
        self.trees: dict[int, dict[str, Json]] = {0: {}}  # by guild, then by name; 0 is the global tree
        self.overwrites: list[list[Json]] = []

    def routes(self) -> list[web.RouteDef]:
        paths = [API + "/applications/{app}/commands", API + "/applications/{app}/guilds/{guild}/commands"]
        return [route for path in paths for route in (web.put(path, self._sync), web.get(path, self._list))]

    def add_entry_point(self) -> None:
        launch = {"name": "launch", "description": "Launch an activity", "type": ENTRY_POINT, "handler": 2}
        self.trees[0]["launch"] = launch | {"id": self._clock.snowflake(), "application_id": str(APP_ID)}

    def invocation(
        self, path: str, given: Mapping[str, object], seat: Seat, *, check: bool, focused: str | None = None
    ) -> Json:
        """An interaction's `data`. KeyError for a wrong name; ValueError for what the client would not send."""
        name, *branches = path.split()
        local = self.trees.get(seat.channel.guild.id, {}) if seat.channel.guild else {}
        spec = local.get(name) or self.trees[0][name]
        if check:
            _check_offered(spec, seat)
        data = leaf = {key: spec[key] for key in ("id", "name", "type", "guild_id") if key in spec}
        for branch in branches:
            spec = _options(spec)[branch]
            leaf["options"] = [{"name": branch, "type": spec["type"]}]
            leaf = leaf["options"][0]
        known = _options(spec)
        if any(option["type"] in (SUBCOMMAND, GROUP) for option in known.values()):
            raise KeyError(f"/{path} needs a subcommand")
        if focused is None and (missing := [n for n, o in known.items() if o.get("required") and n not in given]):
            raise KeyError(f"required options missing: {missing}")
        if focused is not None and not known[focused].get("autocomplete"):
            raise KeyError(f"{focused} has no autocomplete")
        leaf["options"] = []
        for key, value in given.items():
            option = {"name": key, "type": known[key]["type"], "value": value}
            if key == focused:
                option["focused"] = True
            elif option["type"] == ATTACHMENT:
                option["value"] = id_ = self._clock.snowflake()
                data.setdefault("resolved", {})["attachments"] = {id_: self._attachments.add(id_, value)}
            elif option["type"] == ROLE_OPTION:
                option["value"] = str(value)
                data.setdefault("resolved", {}).setdefault("roles", {})[str(value)] = seat.channel.guild.role(value)
            elif check:
                option["value"] = _checked(known[key], value)
            if option["type"] in (USER_OPTION, CHANNEL_OPTION):
                option["value"] = str(value)
                self._resolve(data.setdefault("resolved", {}), known[key], int(value), seat, check=check)
            leaf["options"].append(option)
        return data

    def _resolve(self, resolved: Json, spec: Json, id_: int, seat: Seat, *, check: bool) -> None:
        guild = seat.channel.guild
        if spec["type"] == USER_OPTION:
            resolved.setdefault("users", {})[str(id_)] = user_json(id_)
            if guild:
                permissions = seat.permissions if id_ == seat.user else MEMBER
                resolved.setdefault("members", {})[str(id_)] = member_json(permissions)
            return
        if not guild:
            raise ValueError("there are no channels to pick outside a guild")
        channel = self._places.locate({"channel": id_, "guild": guild.id})
        if check and channel.kind not in (spec.get("channel_types") or [channel.kind]):
            raise ValueError(f"{spec['name']} does not take a channel of type {channel.kind}")
        resolved.setdefault("channels", {})[str(id_)] = channel.json() | {"permissions": str(seat.permissions)}

    async def _sync(self, request: web.Request) -> web.Response:
        commands, guild = await request.json(), int(request.match_info.get("guild", 0))
        check_tree(commands)
        tree = self.trees.setdefault(guild, {})
        if ENTRY_POINT in {c["type"] for c in tree.values()} - {c.get("type") for c in commands}:
            raise Refusal(400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.")
        asks_for_user_install = any(1 in (command.get("integration_types") or ()) for command in commands)
        require(self._application.user_install or not asks_for_user_install, "this app has no User Install")
        ids = {name: command["id"] for name, command in tree.items()}
        extra = {"application_id": str(APP_ID), "version": "1"} | ({"guild_id": str(guild)} if guild else {})
        tree.clear()
        self.overwrites.append(commands)
        for command in commands:
            id_ = ids.get(command["name"]) or self._clock.snowflake()
            tree[command["name"]] = {"type": 1, "description": "", **command, **extra, "id": id_}
        return await self._list(request)

    async def _list(self, request: web.Request) -> web.Response:
        localised = request.method == "PUT" or request.query.get("with_localizations") == "true"
        tree = self.trees.get(int(request.match_info.get("guild", 0)), {})
        return answer([_as_listed(command, localised) | {"nsfw": False} for command in tree.values()])


def _as_listed(node: Json, localised: bool) -> Json:
    """Discord leaves out what is false or empty, and gives the translations only when it is asked for them."""
    listed = {key: value for key, value in node.items() if value is not False and value != [] and "_localiz" not in key}
    if localised:
        listed |= {key: node.get(key) or None for key in ("name_localizations", "description_localizations")}
    inner = {key: [_as_listed(each, localised) for each in listed[key]] for key in {"options", "choices"} & set(listed)}
    return listed | inner


def _options(spec: Json) -> dict[str, Json]:
    return {option["name"]: option for option in spec.get("options") or []}


def _check_offered(command: Json, seat: Seat) -> None:
    """A command that names no install types gets a new application's: guild install only."""
    contexts, installs = command.get("contexts") or [0, 1, 2], command.get("integration_types") or [0]
    if seat.context not in contexts or not any(str(install) in seat.owners for install in installs):
        raise ValueError(f"/{command['name']} is not offered here: contexts {contexts}, install types {installs}")
    needed = command.get("default_member_permissions")
    if needed is None or not seat.channel.guild or seat.permissions & ADMINISTRATOR:
        return
    if int(needed) == 0 or int(needed) & ~seat.permissions:
        raise ValueError(f"/{command['name']} is hidden from this member")


def _checked(spec: Json, value: object) -> object:
    """The value that the client sends. A choice may be given by its value or by its name."""
    name = spec["name"]
    if choices := spec.get("choices"):
        values = {c["name"]: c["value"] for c in choices} | {c["value"]: c["value"] for c in choices}
        if value not in values:
            raise ValueError(f"{name}: {value!r} is not among {list(values)}")
        return values[value]
    if type(value) not in _TYPES[spec["type"]]:
        raise ValueError(f"{name}: {value!r} is of the wrong type")
    if spec["type"] == STRING:
        least, most = spec.get("min_length") or 1, spec.get("max_length") or 6000
        if not least <= units(value) <= most:
            raise ValueError(f"{name} takes {least} to {most} characters")
        return value.replace("\n", " ")  # an option is one line
    if spec["type"] in (INTEGER, NUMBER):
        least, most = spec.get("min_value", -(2**53)), spec.get("max_value", 2**53)
        if not least <= value <= most:
            raise ValueError(f"{name} takes {least} to {most}")
    return value
