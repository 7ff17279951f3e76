"""Prompts: the public messages that ask a channel to agree to give up, or to a hint. Each is closed when it is moot."""

from bot.chat.sending.responder import Outbox, Responder
from bot.render.message import Message
from bot.service.matches.repository import Repository
from bot.service.model.match import Ask, Match
from bot.store.values import Place
from engine.text import tr

_MOOT = {
    Ask.GIVE_UP: Message(tr("The game is over, so the vote to give up has closed.")),
    Ask.HINT: Message(tr("The game is over, so the request for a hint has closed.")),
}
_ASKED_ALREADY = Message(tr("That has just been asked: see the message beside this one."))


class Prompts:
    def __init__(self, outbox: Outbox, matches: Repository) -> None:
        self._outbox, self._matches = outbox, matches

    async def open(self, responder: Responder, match: Match, kind: Ask, message: Message) -> None:
        if sent := await responder.send(message):
            await self._confirm(responder.place, match, kind, sent)

    async def update(self, place: Place, match: Match, kind: Ask, message: Message | None) -> None:
        """Edit the prompt. Pass no `message` if a press on the prompt has just replaced it."""
        if id_ := match.prompt(kind):
            if message:
                await self._outbox.edit(place, id_, message)
            await self._confirm(place, match, kind, id_)

    async def close(self, place: Place, match: Match, kind: Ask, message: Message | None) -> Match:
        """Close the prompt, replacing it with any `message`, and return the updated match."""
        if id_ := match.prompt(kind):
            await self._matches.forget_prompt(match, kind)
            if message:
                await self._outbox.edit(place, id_, message)
        return match.without_prompt(kind)

    async def close_all(self, place: Place, match: Match) -> None:
        for kind, message in _MOOT.items():
            await self.close(place, match, kind, message)

    async def _confirm(self, place: Place, match: Match, kind: Ask, id_: int) -> None:
        """Record the prompt, or withdraw it if the match ended or another prompt was posted meanwhile."""
        if (noted := await self._matches.note_prompt(match, kind, id_)) != id_:
            await self._outbox.edit(place, id_, _ASKED_ALREADY if noted else _MOOT[kind])
