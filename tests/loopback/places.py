"""Guilds, channels and threads: what exists, where the bot is, and what it may do there."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum, auto
from typing import TypedDict

from .permissions import APP_PERMISSIONS, GUEST_APP_PERMISSIONS, MEMBER
from .protocol import APP_ID, STAMP, Json, Refusal, member_json, user_json

TEXT, DM, GROUP_DM, THREAD, PRIVATE_THREAD, FORUM = 0, 1, 3, 11, 12, 15  # channel types


def guild_id(n: int) -> int:
    """The nth of a series of realistic ids. It lands on shard n % count, for any count that divides 240."""
    return (240_000_000_000 + n) << 22 | 0x21000


GUILD, OTHER_GUILD = guild_id(0), guild_id(1)
FOREIGN_GUILD = guild_id(-2)  # the default for a user-installed app: the bot is not in it
CHANNEL = 100  # GUILD's default channel; any other guild's is its own id + 1
_GROUP_DM_ID, _DM_IDS = 200_000_000_000 << 22, 210_000_000_000 << 22


class Where(TypedDict, total=False):
    """Who acts, and in which place. A channel or thread that has been used once is known by its id alone."""

    user: int
    permissions: int  # the member's
    channel: int
    guild: int
    thread: int  # a thread under `channel`
    dm: bool
    group_dm: bool
    user_installed: bool
    locale: str  # of the player's client


class Presence(Enum):
    JOINED = auto()
    OUTAGE = auto()
    REMOVED = auto()
    FOREIGN = auto()


@dataclass
class Guild:
    id: int
    presence: Presence
    channels: list[Channel] = field(default_factory=list, repr=False)
    system_channel: int | None = None
    joined_at: str = STAMP
    locale: str = "en-US"  # only a Community server can choose another
    mentionable: set[int] = field(default_factory=set)  # the roles that anyone may ping

    @property
    def has_bot(self) -> bool:
        return self.presence in (Presence.JOINED, Presence.OUTAGE)

    def role(self, id_: int) -> Json:
        return {"id": str(id_), "name": f"role{id_}", "permissions": "0", "mentionable": id_ in self.mentionable}

    def json(self) -> Json:
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(APP_PERMISSIONS), "position": 0}
        return {
            "id": str(self.id),
            "name": f"guild{self.id}",
            "preferred_locale": self.locale,
            "member_count": 2,
            "roles": [everyone],
            "members": [member_json(APP_PERMISSIONS) | {"user": user_json(APP_ID), "joined_at": self.joined_at}],
            "system_channel_id": self.system_channel and str(self.system_channel),
            "channels": [c.json() for c in self.channels if not c.parent and not c.deleted],
            "threads": [c.json() for c in self.channels if c.kind == THREAD and not (c.deleted or c.archived)],
        }


@dataclass
class Channel:
    id: int
    kind: int
    guild: Guild | None = None
    parent: Channel | None = None
    owner: int = 0  # who made the thread, or whose DM it is
    name: str = ""
    granted: int | None = None  # the app's permissions, where a test has set them
    deleted: bool = False
    archived: bool = False

    @property
    def has_bot(self) -> bool:
        return self.guild.has_bot if self.guild else self.kind == DM

    @property
    def app_permissions(self) -> int:
        if self.granted is not None:
            return self.granted
        if self.parent:
            return self.parent.app_permissions
        return APP_PERMISSIONS if self.guild and self.guild.has_bot else GUEST_APP_PERMISSIONS

    def require(self, permissions: int) -> None:
        if permissions & ~self.app_permissions:
            raise Refusal(403, 50013, "Missing Permissions")

    def json(self) -> Json:
        base = {"id": str(self.id), "type": self.kind}
        if not self.guild:
            return base | {"recipients": [user_json(self.owner)]}
        base |= {"guild_id": str(self.guild.id), "name": self.name or f"c{self.id}"}
        if self.parent:
            metadata = {
                "archived": self.archived,
                "locked": False,
                "auto_archive_duration": 1440,
                "archive_timestamp": STAMP,
            }
            base |= {"parent_id": str(self.parent.id), "owner_id": str(self.owner), "thread_metadata": metadata}
            return base | {"message_count": 0, "member_count": 1}
        overwrites = []
        if self.granted is not None:
            denied = APP_PERMISSIONS & ~self.granted
            overwrites.append({"id": str(APP_ID), "type": 1, "allow": str(self.granted), "deny": str(denied)})
        return base | {"position": 0, "permission_overwrites": overwrites}


@dataclass(frozen=True)
class Seat:
    """A `Where` with every default filled in."""

    user: int
    permissions: int
    channel: Channel
    user_installed: bool
    locale: str

    @property
    def context(self) -> int:
        return {DM: 1, GROUP_DM: 2}.get(self.channel.kind, 0)

    @property
    def owners(self) -> dict[str, str]:
        """The installations that authorise an interaction from here: the guild's ("0") and the user's ("1")."""
        guild, owners = self.channel.guild, {}
        if self.channel.has_bot and (guild or not self.user_installed):
            owners["0"] = str(guild.id) if guild else "0"
        if self.user_installed:
            owners["1"] = str(self.user)
        return owners

    def json(self) -> Json:
        channel, guild = self.channel, self.channel.guild
        event = {
            "channel_id": str(channel.id),
            "channel": channel.json(),
            "app_permissions": str(channel.app_permissions),
            "context": self.context,
            "authorizing_integration_owners": self.owners,
        }
        if not guild:
            return event | {"user": user_json(self.user)}
        return event | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "guild_locale": guild.locale,
            "member": member_json(self.permissions) | {"user": user_json(self.user)},
        }


class Places:
    """Makes each place when a test first names it, and tells the bot as Discord would."""

    def __init__(self, guilds: dict[int, Guild], dispatch: Callable[[str, Json, int], None]) -> None:
        self.guilds, self._dispatch = guilds, dispatch
        self.guilds |= {id_: Guild(id_, Presence.JOINED) for id_ in (GUILD, OTHER_GUILD)}
        self.guilds[FOREIGN_GUILD] = Guild(FOREIGN_GUILD, Presence.FOREIGN)
        self.channels: dict[int, Channel] = {}
        self.locate({"channel": CHANNEL})

    def seat(self, where: Where) -> Seat:
        if unknown := where.keys() - Where.__optional_keys__:
            raise TypeError(f"unexpected keyword arguments: {sorted(unknown)}")
        channel = self.locate(where)
        presence = channel.guild.presence if channel.guild else None
        installed = where.get("user_installed", channel.kind == GROUP_DM or presence is Presence.FOREIGN)
        if channel.deleted or presence is Presence.OUTAGE or not (channel.has_bot or installed):
            raise ValueError(f"nobody can reach the app from {channel}")
        user = where.get("user", channel.owner if channel.kind == DM else 1)
        return Seat(user, where.get("permissions", MEMBER), channel, installed, where.get("locale", "en-US"))

    def locate(self, where: Where) -> Channel:
        if "thread" in where:
            thread = self.channels.get(where["thread"])
            if thread and not thread.parent:
                raise ValueError(f"{thread} is not a thread")
            return thread or self.add_thread(where["thread"], self._room(where), where.get("user", 1))
        return self._room(where)

    def add_thread(self, id_: int, parent: Channel, owner: int, name: str = "") -> Channel:
        if parent.kind not in (TEXT, FORUM):
            raise ValueError(f"{parent} cannot hold a thread")
        return self._add(Channel(id_, THREAD, parent.guild, parent, owner, name))

    def add_private_thread(self, id_: int, parent: int) -> None:
        """The bot is not a member, so the gateway does not tell it."""
        self.channels[id_] = Channel(id_, PRIVATE_THREAD, self.channels[parent].guild, self.channels[parent], 1)

    def archive(self, thread: Channel, archived: bool) -> None:
        thread.archived = archived
        self._announce("UPDATE", thread)

    def add_forum(self, id_: int, guild: int) -> Channel:
        return self._add(Channel(id_, FORUM, self.guilds[guild]))

    def grant(self, channel: Channel, permissions: int) -> None:
        channel.granted = permissions
        self._announce("UPDATE", channel)

    def delete(self, channel: Channel) -> list[Channel]:
        """Returns all that went: the channel and its threads."""
        gone = [channel, *(c for c in self.channels.values() if c.parent is channel)]
        for each in gone:
            each.deleted = True
        self._announce("DELETE", channel)
        return gone

    def furnish(self, id_: int, channels: Mapping[int, int], system_channel: int | None, locale: str) -> None:
        """A guild that is about to invite the bot."""
        guild = self.guilds.setdefault(id_, Guild(id_, Presence.FOREIGN))
        guild.system_channel, guild.joined_at = system_channel, datetime.now(UTC).isoformat()
        guild.locale = locale
        for channel, permissions in channels.items():
            self._add(Channel(channel, TEXT, guild, granted=permissions))

    def join(self, id_: int, *, long_ago: bool = False) -> None:
        guild = self.guilds.setdefault(id_, Guild(id_, Presence.FOREIGN))
        # A join has no "unavailable" key; a return from an outage has it, false.
        returning = {"unavailable": False} if guild.has_bot or long_ago else {}
        guild.presence = Presence.JOINED
        self._dispatch("GUILD_CREATE", guild.json() | returning, id_)

    def remove(self, id_: int) -> None:
        self.guilds[id_].presence = Presence.REMOVED
        self._dispatch("GUILD_DELETE", {"id": str(id_)}, id_)

    def outage(self, id_: int) -> None:
        self.guilds[id_].presence = Presence.OUTAGE
        self._dispatch("GUILD_DELETE", {"id": str(id_), "unavailable": True}, id_)

    def _room(self, where: Where) -> Channel:
        user = where.get("user", 1)
        if where.get("dm") or where.get("group_dm"):
            kind, default = (DM, _DM_IDS + user) if where.get("dm") else (GROUP_DM, _GROUP_DM_ID)
            id_ = where.get("channel", default)
            channel = self.channels.get(id_) or self._add(Channel(id_, kind, owner=user))
            if channel.kind != kind:
                raise ValueError(f"{channel} is already another kind of channel")
            return channel
        home = where.get("guild", FOREIGN_GUILD if where.get("user_installed") else GUILD)
        if home not in self.guilds:
            self.guilds[home] = Guild(home, Presence.FOREIGN)
            if not where.get("user_installed"):
                self.join(home, long_ago=True)
        id_ = where.get("channel", CHANNEL if home == GUILD else home + 1)
        channel = self.channels.get(id_) or self._add(Channel(id_, TEXT, self.guilds[home]))
        if "guild" in where and channel.guild is not self.guilds[home]:
            raise ValueError(f"{channel} is not in guild {home}: channel ids are unique across guilds")
        return channel

    def _add(self, channel: Channel) -> Channel:
        self.channels[channel.id] = channel
        if channel.guild:
            channel.guild.channels.append(channel)
        self._announce("CREATE", channel)
        return channel

    def _announce(self, change: str, channel: Channel) -> None:
        if channel.guild and channel.guild.presence is Presence.JOINED:
            fresh = {"newly_created": True} if channel.parent and change == "CREATE" else {}
            name = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
            self._dispatch(name, channel.json() | fresh, channel.guild.id)
