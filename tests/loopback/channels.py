"""The /channels routes, which unlike an interaction's token need the bot to be present and permitted."""

from __future__ import annotations

from aiohttp import web

from .interactions import Interactions
from .limits import check_length
from .messages import Message, Messages
from .permissions import (
    CREATE_PUBLIC_THREADS,
    EMBED_LINKS,
    READ_MESSAGE_HISTORY,
    SEND_MESSAGES,
    SEND_MESSAGES_IN_THREADS,
    VIEW_CHANNEL,
)
from .places import FORUM, PRIVATE_THREAD, TEXT, Channel, Places
from .protocol import API, APP_ID, Refusal, answer, read_body


class ChannelRoutes:
    def __init__(self, places: Places, messages: Messages, interactions: Interactions) -> None:
        self._places, self._messages, self._interactions = places, messages, interactions

    def routes(self) -> list[web.RouteDef]:
        channel = API + "/channels/{channel}"
        message = channel + "/messages/{message}"
        return [
            web.get(channel, self._describe),
            web.patch(channel, self._reopen),
            web.post(channel + "/messages", self._send),
            web.get(channel + "/messages", self._history),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
            web.post(message + "/threads", self._start_thread),
        ]

    async def _describe(self, request: web.Request) -> web.Response:
        return answer(self._channel(request).json())

    async def _reopen(self, request: web.Request) -> web.Response:
        (thread := self._channel(request)).require(SEND_MESSAGES_IN_THREADS)
        self._places.archive(thread, (await request.json())["archived"])
        return answer(thread.json())

    async def _send(self, request: web.Request) -> web.Response:
        data, files = await read_body(request)
        channel = self._channel(request)
        if channel.kind == FORUM:
            raise Refusal(400, 40058, "Cannot send a message in a forum channel")
        if channel.guild:
            channel.require(SEND_MESSAGES_IN_THREADS if channel.parent else SEND_MESSAGES)
            channel.require(EMBED_LINKS if data.get("embeds") else 0)
            channel.require(READ_MESSAGE_HISTORY if data.get("message_reference") else 0)
        if channel.archived:
            self._places.archive(channel, False)
        if data.get("enforce_nonce"):
            message = self._messages.create_once(channel, data, files)
            self._interactions.note_post(data["nonce"], message, files)
            return answer(message)
        return answer(self._messages.create(channel, data, files, {"flags": 0}))

    async def _history(self, request: web.Request) -> web.Response:
        """Newest first. Without the permission it is empty, and not an error."""
        channel, after = self._channel(request), int(request.query.get("after", 0))
        found = [each for each in self._messages.within(channel.id) if each.id > after and not each.ephemeral]
        return answer(
            found[: int(request.query["limit"])][::-1] if channel.app_permissions & READ_MESSAGE_HISTORY else []
        )

    async def _fetch(self, request: web.Request) -> web.Response:
        channel = self._channel(request)
        if channel.guild:
            channel.require(READ_MESSAGE_HISTORY)
        return answer(self._message(channel, request))

    async def _edit(self, request: web.Request) -> web.Response:
        data, files = await read_body(request)
        channel = self._channel(request)
        channel.require(EMBED_LINKS if data.get("embeds") else 0)
        if channel.archived:
            raise Refusal(400, 50083, "Thread is archived")
        return answer(self._messages.edit(channel, self._message(channel, request)["id"], data, files, plain=True))

    async def _delete(self, request: web.Request) -> web.Response:
        del self._messages.by_id[self._message(self._channel(request), request)["id"]]
        return web.Response(status=204)

    async def _start_thread(self, request: web.Request) -> web.Response:
        data = await request.json()
        channel = self._channel(request)
        if channel.kind != TEXT:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        channel.require(CREATE_PUBLIC_THREADS)
        message = self._message(channel, request)
        if message.id in self._places.channels:
            raise Refusal(400, 160004, "A thread has already been created for this message")
        check_length("a thread's name", data.get("name"), 100, 1)
        return answer(self._places.add_thread(message.id, channel, APP_ID, data["name"]).json(), 201)

    def _channel(self, request: web.Request) -> Channel:
        channel = self._places.channels.get(int(request.match_info["channel"]))
        if not channel or channel.deleted:
            raise Refusal(404, 10003, "Unknown Channel")
        if (
            not channel.has_bot
            or channel.kind == PRIVATE_THREAD
            or (channel.guild and not channel.app_permissions & VIEW_CHANNEL)
        ):
            raise Refusal(403, 50001, "Missing Access")
        return channel

    def _message(self, channel: Channel, request: web.Request) -> Message:
        message = self._messages.get(request.match_info["message"])
        if message.ephemeral or message["channel_id"] != str(channel.id):
            raise Refusal(404, 10008, "Unknown Message")
        return message
