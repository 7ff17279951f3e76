"""FakeDiscord: everything that a test can do to the bot, and see of it."""

from __future__ import annotations

import asyncio
import ssl
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Self, TypeVar, Unpack

from .application import Application
from .attachments import Attachments
from .channels import ChannelRoutes
from .clock import Clock
from .commands import Commands
from .faults import Fault
from .gateway import Gateway
from .interactions import TOKEN_LIFE, Interactions
from .messages import Message, Messages
from .modals import submission
from .people import People
from .places import CHANNEL, Guild, Places, Seat, Where
from .protocol import (
    APP_ID,
    AUTOCOMPLETE,
    BUTTON,
    COMMAND,
    COMPONENT,
    FILE_LIMIT,
    MESSAGE_COMMAND,
    ROLE_SELECT,
    SUBMIT,
    TOKEN,
    Json,
    user_json,
    walk,
)
from .reply import Followup, Reply
from .server import Server
from .waiting import until

T = TypeVar("T")
Shown = Reply | Followup | Json  # anything that stands for a message


class FakeDiscord:
    """`async with FakeDiscord() as fake:`, start the bot with `fake.env`, `await fake.ready.wait()`."""

    def __init__(
        self,
        ack_deadline: float = 3.0,
        timeout: float = 10.0,
        think: float = 0.05,
        *,
        shards: int = 1,
        latency: float = 0.0,
        history: bool = True,
        clock: Clock | None = None,
        tls: ssl.SSLContext | None = None,
    ) -> None:
        # think: a pause before a click or a submit; discord.py registers views only after its HTTP call returns.
        self.ack_deadline, self.timeout, self.think = ack_deadline, timeout, think
        self.clock = clock or Clock()
        guilds: dict[int, Guild] = {}
        self.gateway = Gateway(guilds.values())
        self._places = Places(guilds, self.gateway.dispatch)
        self._messages = Messages(self.clock, history=history)
        self.application, self.people, self._tls = Application(self.clock), People(self._places), tls
        self.attachments = Attachments()
        self._commands = Commands(self.clock, self._places, self.application, self.attachments)
        self._interactions = Interactions(self.clock, self._messages, history=history)
        self._server = Server(self.gateway, self._interactions, self.clock, history=history)
        self.shards, self.latency = shards, latency

        self.env: dict[str, str] = {}
        self._forms: dict[tuple[int, str], int] = {}  # the interaction that first opened each, by user and id
        self.ready = self.gateway.ready  # set while any shard is connected
        self.commands = self._commands.trees[0]  # the global tree, by top-level name
        self.overwrites = self._commands.overwrites  # the commands that each bulk overwrite sent
        self.channels = self._places.channels  # every channel and thread so far, by id
        self.messages = self._messages.by_id  # current state, by id as a string
        self.sent = self._messages.sent  # every send and edit, raw, with uploads
        self.pings = self._messages.pings  # assert that it is empty
        self.unnamed = self._messages.unnamed  # mentions that would show as @unknown-user: assert that it is empty
        self.orphans = self._interactions.orphans  # public follow-ups that show as replies to a deleted message
        self.refused = self._server.refused  # (method, path, code): assert that it is empty
        self.rate_limited = self._server.rate_limits.hits  # the path of each request that earned a 429
        self.injected = self._server.injected  # (method, path, code or else status), for each hit of `fail`

    async def __aenter__(self) -> Self:
        parts = (
            self._commands,
            self.application,
            self.people,
            self.attachments,
            ChannelRoutes(self._places, self._messages, self._interactions),
        )
        url = await self._server.start([route for part in parts for route in part.routes()], self._tls)
        self.attachments.origin = url.partition("/api")[0]
        self.env = {"DISCORD_API_URL": url, "DISCORD_TOKEN": TOKEN}
        return self

    async def __aexit__(self, *exc: object) -> None:
        await self._server.stop()

    @property
    def shards(self) -> int:
        """The count that /gateway/bot recommends."""
        return self._server.shards

    @shards.setter
    def shards(self, count: int) -> None:
        self._server.shards = count

    @property
    def latency(self) -> float:
        """Seconds added to each REST call."""
        return self._server.latency

    @latency.setter
    def latency(self, seconds: float) -> None:
        self._server.latency = seconds

    # ---- what a player can do ----

    async def slash(
        self,
        path: str,
        options: Mapping[str, object] | None = None,
        *,
        check: bool = True,
        wait: bool = True,
        **where: Unpack[Where],
    ) -> Reply:
        """Run a synced command such as "absurdle start". `check=False` sends what Discord's client would not."""
        seat = self._places.seat(where)
        data = self._commands.invocation(path, options or {}, seat, check=check)
        return await self._interact({"type": COMMAND, "data": data}, seat, wait=wait)

    async def autocomplete(
        self, path: str, option: str, typed: str, options: Mapping[str, object] | None = None, **where: Unpack[Where]
    ) -> list[Json]:
        """The choices offered, each {"name": ..., "value": ...}, while `typed` stands in `option`."""
        seat = self._places.seat(where)
        data = self._commands.invocation(path, {**(options or {}), option: typed}, seat, check=True, focused=option)
        return (await self._interact({"type": AUTOCOMPLETE, "data": data}, seat, wait=True)).choices

    async def click(self, custom_id: str, message: Shown, *, wait: bool = True, **where: Unpack[Where]) -> Reply:
        """Press an enabled button on `message`. Pass an old copy to act as a client that is behind."""
        shown = _message(message)
        if not any(c.get("custom_id") == custom_id and not c.get("disabled") for c in walk(shown["components"])):
            raise KeyError(f"no enabled button {custom_id!r}")
        viewer = {"user": int(shown["interaction_metadata"]["user"]["id"])} if shown.ephemeral else {}
        seat = self._places.seat({"channel": int(shown["channel_id"]), **viewer, **where})
        if viewer and seat.user != viewer["user"]:
            raise ValueError(f"user {seat.user} cannot see an ephemeral message of user {viewer['user']}")
        await asyncio.sleep(self.think)
        event = {"type": COMPONENT, "data": {"custom_id": custom_id, "component_type": BUTTON}, "message": shown}
        return await self._interact(event, seat, wait=wait)

    async def press(self, label: str, message: Shown, *, wait: bool = True, **where: Unpack[Where]) -> Reply:
        """`click` by label. A Reply stands for its message as it was when the reply became final."""
        buttons = _message(message).buttons
        if label not in buttons:
            raise KeyError(f"no enabled button {label!r} among {list(buttons)}")
        return await self.click(buttons[label], message, wait=wait, **where)

    async def pick(self, name: str, values: list[object], message: Shown, **where: Unpack[Where]) -> Reply:
        """Choose in the menu of a private message whose custom_id ends in `name`."""
        shown, picked = _message(message), list(map(str, values))
        [menu] = [each for each in walk(shown["components"]) if each.get("custom_id", "").endswith(f":{name}")]
        if not menu["min_values"] <= len(picked) <= menu["max_values"] or (
            "options" in menu and not set(picked) <= {option["value"] for option in menu["options"]}
        ):
            raise ValueError(f"{name} cannot take {picked}")
        viewer = int(shown["interaction_metadata"]["user"]["id"])
        seat = self._places.seat({"channel": int(shown["channel_id"]), "user": viewer, **where})
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "values": picked}
        if menu["type"] == ROLE_SELECT:
            data["resolved"] = {"roles": {each: seat.channel.guild.role(int(each)) for each in picked}}
        return await self._interact({"type": COMPONENT, "data": data, "message": shown}, seat, wait=True)

    async def apps(self, name: str, target: Shown | str, **where: Unpack[Where]) -> Reply:
        """Use a message command on one of the bot's messages, or on a member's that has this text."""
        seat = self._places.seat(where)
        if isinstance(target, str):
            message = Message(id=self.clock.snowflake(), channel_id=str(seat.channel.id), author=user_json(77), type=0)
            message |= {"content": target, "embeds": [], "attachments": [], "components": [], "edited_timestamp": None}
        else:
            message = _message(target)
        data = {"id": "1", "name": name, "type": MESSAGE_COMMAND, "target_id": message["id"]}
        data["resolved"] = {"messages": {message["id"]: message}}
        return await self._interact({"type": COMMAND, "data": data}, seat, wait=True)

    async def submit_modal(
        self,
        opened: Reply,
        values: Mapping[str, str | list[object]] | str,
        *,
        check: bool = True,
        wait: bool = True,
        **where: Unpack[Where],
    ) -> Reply:
        """Fill in the modal that `opened` returned: `values` by custom_id, or one string for the first."""
        was = opened.seat
        same = {
            "user": was.user,
            "permissions": was.permissions,
            "user_installed": was.user_installed,
            "locale": was.locale,
        }
        seat = self._places.seat({"channel": opened.channel, **same, **where})
        event = {"type": SUBMIT, "data": submission(opened.modal, values, check=check)}
        if self._forms.setdefault((seat.user, opened.modal["custom_id"]), opened.id) != opened.id:
            raise ValueError("a phone would have filled this form with what was last typed under its id")
        if "message" in opened.event:
            event["message"] = opened.event["message"]
        await asyncio.sleep(self.think)
        return await self._interact(event, seat, wait=wait)

    async def redeliver(self, reply: Reply, *, renew: bool = False) -> None:
        """Send the same INTERACTION_CREATE again. `renew` gives one that was never answered a fresh 3 seconds."""
        if renew:
            reply.started, reply.lapsed = time.perf_counter(), False
        self._deliver(reply)

    async def _interact(self, event: Json, seat: Seat, *, wait: bool) -> Reply:
        id_ = self.clock.snowflake()
        event |= seat.json()
        if guild := seat.channel.guild:
            event["member"] = self.people.member(guild.id, seat.user, seat.permissions)
        else:
            event["user"] = self.people.user(seat.user)
        if owners := event.get("message", {}).get("interaction_metadata", {}).get("authorizing_integration_owners"):
            event["authorizing_integration_owners"] = owners  # whoever presses, it is the message's installer
        event |= {"id": id_, "token": f"t{id_}", "application_id": str(APP_ID), "version": 1, "locale": seat.locale}
        event |= {"attachment_size_limit": FILE_LIMIT, "entitlements": []}
        reply = Reply(seat, event, self.ack_deadline, self.timeout, self.clock.seconds() + TOKEN_LIFE)
        self._interactions.open(reply)
        self._deliver(reply)
        if wait:
            return await reply.finished()
        await asyncio.sleep(0)  # lets the frame leave
        return reply

    def _deliver(self, reply: Reply) -> None:
        if self.application.endpoint_url:
            return  # it went there instead
        self.gateway.dispatch("INTERACTION_CREATE", reply.event, int(reply.event.get("guild_id", 0)))

    # ---- what a test can see ----

    @property
    def identify(self) -> Json:
        """The latest IDENTIFY."""
        return self.gateway.identify

    def public(self, channel: int = CHANNEL) -> list[Message]:
        """What everyone in a channel sees now, oldest first, "thinking…" placeholders included."""
        return [message for message in self._messages.within(channel) if not message.ephemeral]

    def current(self, message: Shown) -> Message:
        """A message as it stands now. KeyError once it is deleted."""
        return self.messages[_message(message)["id"]]

    def threads(self, channel: int = CHANNEL) -> list[int]:
        return [c.id for c in self.channels.values() if c.parent and c.parent.id == channel and not c.deleted]

    async def until(self, predicate: Callable[[], T], timeout: float | None = None) -> T:
        """The first true value of `predicate`, or TimeoutError."""
        return await until(predicate, self.timeout if timeout is None else timeout)

    # ---- what can happen to a guild ----

    def set_app_permissions(self, permissions: int, **where: Unpack[Where]) -> None:
        """For one channel, and its threads unless they have their own."""
        self._places.grant(self._places.locate(where), permissions)

    def add_forum(self, channel: int, guild: int) -> None:
        self._places.add_forum(channel, guild)

    def add_private_thread(self, thread: int, channel: int) -> None:
        self._places.add_private_thread(thread, channel)

    def archive(self, thread: int) -> None:
        self._places.archive(self.channels[thread], True)

    def delete_message(self, message: Shown) -> None:
        del self.messages[_message(message)["id"]]

    def delete_channel(self, channel: int) -> None:
        for gone in self._places.delete(self.channels[channel]):
            for message in self._messages.within(gone.id):
                del self.messages[message["id"]]

    def enable_activities(self) -> None:
        self._commands.add_entry_point()

    def add_guild(
        self,
        guild: int,
        channels: Mapping[int, int] | None = None,
        system_channel: int | None = None,
        locale: str = "en-US",
    ) -> None:
        """Invite the bot, for the first time or again. `channels` has the app's permissions in each that is there."""
        if channels:
            self._places.furnish(guild, channels, system_channel, locale)
        self._places.join(guild)

    def add_old_guild(self, guild: int) -> None:
        """One that invited the bot long ago, and only now comes into view."""
        self._places.join(guild, long_ago=True)

    def remove_guild(self, guild: int) -> None:
        """Kick the bot. One that is offline learns of it only from the gap in its next READY."""
        self._places.remove(guild)

    def begin_outage(self, guild: int) -> None:
        self._places.outage(guild)

    def end_outage(self, guild: int) -> None:
        self._places.join(guild)

    # ---- what can happen to Discord ----

    def fail(
        self,
        method: str,
        path_fragment: str,
        status: int,
        code: int = 0,
        times: float = 1,
        retry_after: float = 0.05,
        *,
        applied: bool = False,
    ) -> Fault:
        """Answer the next `times` matching requests with an error. With `applied` they take effect all the same."""
        fault = Fault(method.upper(), path_fragment, status, code, times, retry_after, applied)
        self._server.faults.append(fault)
        return fault

    async def drop_gateway(self, code: int = 4000, *, shard: int | None = None, replay: int = 0) -> None:
        """Close the websockets: after 4000 the bot resumes, after 4009 it identifies again, and 4004 is fatal.

        A resume sends what was missed, after the last `replay` interactions that the bot already had.
        """
        await self.gateway.drop(code, shard, replay)

    @asynccontextmanager
    async def gateway_down(self, *, shard: int | None = None, replay: int = 0) -> AsyncIterator[None]:
        """`drop_gateway`, with the resume held back until the block ends. Inside it, use `wait=False`."""
        self.gateway.admitting.clear()
        try:
            await self.drop_gateway(shard=shard, replay=replay)
            yield
        finally:
            self.gateway.admitting.set()


def _message(shown: Shown) -> Message:
    return shown.message if isinstance(shown, Reply | Followup) else Message(shown)
