"""An interaction's token: its first response, then its edits and follow-ups."""

from __future__ import annotations

import time
from collections import OrderedDict, defaultdict, deque

from aiohttp import web

from .clock import Clock
from .limits import check_choices, check_modal, require
from .messages import RECENT, Message, Messages
from .permissions import USE_EXTERNAL_APPS
from .protocol import (
    API,
    APP_ID,
    AUTOCOMPLETE,
    CHOICES,
    COMMAND,
    DEFER,
    DEFER_UPDATE,
    EPHEMERAL,
    MESSAGE,
    MODAL,
    SUBMIT,
    UPDATE,
    Files,
    Json,
    Refusal,
    answer,
    read_body,
    user_json,
)
from .reply import Followup, Reply

TOKEN_LIFE = 15 * 60
_GUEST_FOLLOWUPS = 5


class Interactions:
    def __init__(self, clock: Clock, messages: Messages, *, history: bool) -> None:
        self._clock, self._messages, self._history = clock, messages, history
        self.by_token: dict[str, Reply] = {}
        self.orphans: list[Message] = []
        self._unfinished: OrderedDict[str, Reply] = OrderedDict()  # these two are used only without history
        self._recent: defaultdict[tuple[int, bool], deque[str]] = defaultdict(deque)

    def routes(self) -> list[web.RouteDef]:
        hook = API + "/webhooks/{app}/{token}"
        return [
            web.post(API + "/interactions/{id}/{token}/callback", self._callback),
            web.post(hook, self._follow_up),
            web.get(hook + "/messages/{message}", self._fetch),
            web.patch(hook + "/messages/{message}", self._edit),
            web.delete(hook + "/messages/{message}", self._delete),
        ]

    def open(self, reply: Reply) -> None:
        self.by_token[reply.event["token"]] = reply
        if self._history:
            return
        self._unfinished[reply.event["token"]] = reply
        while reply.started - (oldest := next(iter(self._unfinished.values()))).started > (
            oldest.ack_deadline + oldest.timeout
        ):
            del self._unfinished[oldest.event["token"]], self.by_token[oldest.event["token"]]
            if self._placeholder_waits(oldest):
                del self._messages.by_id[oldest.original]

    def note_post(self, nonce: str, message: Message, files: Files) -> None:
        """For the tests' sake, count a post in the channel as a follow-up if its nonce names an interaction."""
        id_, is_answer, _ = nonce.partition("-")
        reply = is_answer and id_ != "welcome" and self.by_token.get(f"t{int(id_, 16)}")
        if reply and all(each.message.id != message.id for each in reply.followups):
            reply.followups.append(Followup(message, files))
            self._finish(reply, message, files)

    def _finish(self, reply: Reply, message: Message, files: Files) -> None:
        if reply.done.is_set():
            return
        reply.finish(message, files)
        if self._unfinished.pop(reply.event["token"], None):
            # Private replies are counted apart, so that a run of refusals cannot push out the last board's token.
            recent = self._recent[reply.channel, reply.ephemeral or not message]
            recent.append(reply.event["token"])
            if len(recent) > RECENT:
                del self.by_token[recent.popleft()]

    async def _callback(self, request: web.Request) -> web.Response:
        body, files = await read_body(request)
        reply = self.by_token.get(request.match_info["token"])
        if reply and reply.callback:
            raise Refusal(400, 40060, "Interaction has already been acknowledged")
        if not reply or reply.lapsed or (elapsed := time.perf_counter() - reply.started) > reply.ack_deadline:
            raise Refusal(404, 10062, "Unknown interaction")
        kind = body["type"]
        message = self._respond(reply, kind, body.get("data") or {}, files)
        reply.callback, reply.ack_s = kind, elapsed
        reply.acked.set()
        if not reply.deferred or (kind == DEFER_UPDATE and not self._history):  # a press needs no more than that
            self._finish(reply, message, files)
        if request.query.get("with_response", "").lower() not in ("1", "true"):
            return web.Response(status=204)
        about = {
            "id": reply.event["id"],
            "type": reply.event["type"],
            "response_message_id": reply.original or None,
            "response_message_loading": message.loading,
            "response_message_ephemeral": message.ephemeral,
        }
        resource = {"type": kind, "message": message} if kind in (MESSAGE, UPDATE) else {"type": kind}
        return answer({"interaction": about, "resource": resource})

    def _respond(self, reply: Reply, kind: int, data: Json, files: Files) -> Message:
        """Carry out a first response. The message is empty for a kind that writes none."""
        asked, source, message = reply.event["type"], reply.event.get("message"), Message()
        wrong = f"callback type {kind} is not valid here"
        require((kind == CHOICES) == (asked == AUTOCOMPLETE), wrong)
        _require_channel(reply)
        if kind == CHOICES:
            check_choices(data["choices"])
            reply.choices = data["choices"]
        elif kind == MODAL:
            require(asked != SUBMIT, wrong)
            check_modal(data)
            reply.modal = data
        elif kind in (MESSAGE, DEFER):
            message = self._create(reply, data, files, loading=kind == DEFER)
            reply.original = message["id"]
        else:
            require(kind in (UPDATE, DEFER_UPDATE) and source, wrong)
            if kind == UPDATE:
                message = self._messages.edit(reply.seat.channel, source["id"], data, files)
            reply.original = source["id"]
        return message

    def _create(self, reply: Reply, data: Json, files: Files, *, loading: bool = False) -> Message:
        seat, event = reply.seat, reply.event
        if seat.channel.guild and not seat.channel.has_bot and not seat.permissions & USE_EXTERNAL_APPS:
            data = data | {"flags": (data.get("flags") or 0) | EPHEMERAL}
        origin = {
            "type": 20 if event["type"] == COMMAND else 19,
            "webhook_id": str(APP_ID),
            "application_id": str(APP_ID),
            "interaction_metadata": {
                "id": event["id"],
                "type": event["type"],
                "user": user_json(seat.user),
                "authorizing_integration_owners": event["authorizing_integration_owners"],
            },
        }
        return self._messages.create(seat.channel, data, files, origin, loading=loading)

    async def _follow_up(self, request: web.Request) -> web.Response:
        data, files = await read_body(request)
        reply = self._holder(request)
        if self._placeholder_waits(reply):  # it fills the placeholder, and so cannot choose to be ephemeral
            message = self._messages.edit(reply.seat.channel, reply.original, data, files)
        elif "0" not in reply.seat.owners and len(reply.followups) >= _GUEST_FOLLOWUPS:
            raise Refusal(400, 40094, "This interaction has hit the maximum number of follow up messages")
        else:
            message = self._create(reply, data, files)
            reply.followups.append(Followup(message, files))
            if not message.ephemeral and self._messages.by_id.get(reply.original, Message(flags=EPHEMERAL)).ephemeral:
                self.orphans.append(message)
        self._finish(reply, message, files)
        return answer(message)

    async def _fetch(self, request: web.Request) -> web.Response:
        return answer(self._named(self._holder(request), request))

    async def _edit(self, request: web.Request) -> web.Response:
        data, files = await read_body(request)
        reply = self._holder(request)
        message = self._messages.edit(reply.seat.channel, self._named(reply, request)["id"], data, files)
        self._finish(reply, message, files)
        return answer(message)

    async def _delete(self, request: web.Request) -> web.Response:
        reply = self._holder(request)
        id_ = self._named(reply, request)["id"]
        del self._messages.by_id[id_]
        reply.deleted |= id_ == reply.original
        return web.Response(status=204)

    def _holder(self, request: web.Request) -> Reply:
        reply = self.by_token.get(request.match_info["token"])
        if not reply or not reply.callback:
            raise Refusal(404, 10015, "Unknown Webhook")
        if self._clock.seconds() > reply.expires:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        _require_channel(reply)
        return reply

    def _named(self, reply: Reply, request: web.Request) -> Message:
        """A token reaches its own original and follow-ups, and no other message."""
        id_ = request.match_info["message"].replace("@original", reply.original)
        if id_ != reply.original and all(followup.message["id"] != id_ for followup in reply.followups):
            raise Refusal(404, 10008, "Unknown Message")
        return self._messages.get(id_)

    def _placeholder_waits(self, reply: Reply) -> bool:
        original = self._messages.by_id.get(reply.original)
        return original is not None and original.loading


def _require_channel(reply: Reply) -> None:
    if reply.seat.channel.deleted:
        raise Refusal(404, 10003, "Unknown Channel")
