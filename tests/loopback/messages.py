"""Messages as they stand, and the record of every send and edit."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from typing import Any

from .clock import Clock
from .limits import check_message, require
from .mentions import Ping, live_mentions
from .permissions import ATTACH_FILES
from .places import Channel
from .protocol import (
    APP_ID,
    BUTTON,
    EPHEMERAL,
    FILE_LIMIT,
    LOADING,
    TEXT_DISPLAY,
    Files,
    Json,
    Refusal,
    user_json,
    walk,
)

RECENT = 8  # without history, a channel keeps this many public messages and as many private ones
ERRORS_KEPT = 1000  # and the records of what went wrong stop growing here
_PARTS = ("content", "embeds", "components", "attachments")


class Message(dict[str, Any]):
    """A message's JSON at one moment: an edit makes a new one."""

    @property
    def id(self) -> int:
        return int(self["id"])

    @property
    def text(self) -> str:
        displays = [c["content"] for c in walk(self.get("components", [])) if c["type"] == TEXT_DISPLAY]
        return "\n".join(filter(None, [self.get("content"), *displays]))

    @property
    def ephemeral(self) -> bool:
        return bool(self.get("flags", 0) & EPHEMERAL)

    @property
    def loading(self) -> bool:
        """Whether it is the "thinking…" placeholder of a deferral."""
        return bool(self.get("flags", 0) & LOADING)

    @property
    def buttons(self) -> dict[str, str]:
        """Label (or else emoji) to custom_id, for the buttons that can be pressed."""
        return {
            c.get("label") or c["emoji"]["name"]: c["custom_id"]
            for c in walk(self.get("components", []))
            if c["type"] == BUTTON and "custom_id" in c and not c.get("disabled")
        }


class Messages:
    def __init__(self, clock: Clock, *, history: bool) -> None:
        self._clock, self._history = clock, history
        self.by_id: dict[str, Message] = {}  # oldest first
        self._ids: defaultdict[str, dict[str, None]] = defaultdict(dict)  # by channel, with deleted ones too
        self.sent: list[tuple[Json, Files]] = []
        self.pings: list[Ping] = []
        self._nonces: dict[str, tuple[float, Message]] = {}
        self.unnamed: list[str] = []
        self._recent: defaultdict[tuple[int, bool], deque[str]] = defaultdict(deque)

    def get(self, id_: str) -> Message:
        if id_ not in self.by_id:
            raise Refusal(404, 10008, "Unknown Message")
        return self.by_id[id_]

    def within(self, channel: int) -> list[Message]:
        return [self.by_id[id_] for id_ in self._ids[str(channel)] if id_ in self.by_id]

    def create(self, channel: Channel, data: Json, files: Files, origin: Json, *, loading: bool = False) -> Message:
        """`origin` holds the fields that depend on the route by which the message came."""
        blank = Message(
            id=self._clock.snowflake(),
            channel_id=str(channel.id),
            author=user_json(APP_ID),
            type=0,
            content="",
            embeds=[],
            components=[],
            attachments=[],
            timestamp=self._clock.now().isoformat(),
            edited_timestamp=None,
            flags=(data.get("flags") or 0) & EPHEMERAL,
        )
        blank.update(origin)
        self._ids[blank["channel_id"]][blank["id"]] = None
        if loading:
            blank["flags"] |= LOADING
            self.by_id[blank["id"]] = blank
            return blank
        message = self._write(channel, blank, data, files)
        self._note_pings(channel, data, plain="interaction_metadata" not in origin, edit=False)
        self._forget_older(channel, message)
        return message

    def create_once(self, channel: Channel, data: Json, files: Files) -> Message:
        """A nonce that is enforced gives the earlier message back, for "a few minutes": three, here."""
        nonce, now = data["nonce"], self._clock.seconds()
        require(len(nonce) <= 25, "a nonce of over 25 characters")
        if nonce not in self._nonces or now - self._nonces[nonce][0] > 180:
            self._nonces[nonce] = now, self.create(channel, data, files, {"flags": 0})
        return self._nonces[nonce][1]

    def edit(self, channel: Channel, id_: str, data: Json, files: Files, *, plain: bool = False) -> Message:
        """An edit keeps what it does not name, and cannot change whether a message is ephemeral."""
        old = self.get(id_)
        new = self._write(channel, old, data, files)
        if old.loading or not old.get("mention_roles"):  # a mention that was there before notifies nobody
            self._note_pings(channel, data, plain=plain, edit=True)
        if old.loading:
            self._forget_older(channel, new)
        else:
            new["edited_timestamp"] = self._clock.now().isoformat()
        return new

    def _forget_older(self, channel: Channel, newest: Message) -> None:
        if not self._history:
            recent = self._recent[channel.id, newest.ephemeral]
            recent.append(newest["id"])
            if len(recent) > RECENT:
                self.by_id.pop(oldest := recent.popleft(), None)
                self._ids[str(channel.id)].pop(oldest, None)

    def _write(self, channel: Channel, old: Message, data: Json, files: Files) -> Message:
        if files:
            channel.require(ATTACH_FILES)
        if any(len(content) > FILE_LIMIT for content in files.values()):
            raise Refusal(413, 40005, "Request entity too large")
        new = Message(old)
        new.update({key: data[key] or [] for key in ("embeds", "components") if key in data})
        if "content" in data:
            new["content"] = (data["content"] or "").strip()
        if "attachments" in data:
            kept = {attachment["id"]: attachment for attachment in old["attachments"]}
            new["attachments"] = [kept.get(str(a["id"])) or self._upload(a, files) for a in data["attachments"] or []]
        new["flags"] = (old["flags"] | (data.get("flags") or 0) & ~EPHEMERAL) & ~LOADING
        if "content" in data or "components" in data:  # an edit works out the mentions afresh
            found = live_mentions(data, interaction=True)
            new["mention_roles"] = [mention[3:-1] for mention, _ in found if mention.startswith("<@&")]
        check_message(new)
        if not any(new[part] for part in _PARTS):
            raise Refusal(400, 50006, "Cannot send an empty message")
        self.by_id[new["id"]] = new
        if self._history:
            self.sent.append((data, files))
        return new

    def _note_pings(self, channel: Channel, data: Json, *, plain: bool, edit: bool) -> None:
        if self._history or len(self.pings) < ERRORS_KEPT:
            mentions = live_mentions(data, interaction=not plain)
            self.pings += [Ping(mention, channel.id, text, edit) for mention, text in mentions]
        if len(self.unnamed) < ERRORS_KEPT:  # without a ping, only a client that has met the user shows a name
            self.unnamed += re.findall(r"<@!?\d+>", Message(data | {"components": data.get("components") or []}).text)

    def _upload(self, attachment: Json, files: Files) -> Json:
        require(attachment.get("filename") in files, "an attachment that is neither kept nor uploaded")
        size = len(files[attachment["filename"]])
        return attachment | {"id": self._clock.snowflake(), "size": size, "url": "about:blank", "proxy_url": ""}
