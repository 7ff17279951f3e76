"""What a feature's handler is given."""

from dataclasses import dataclass

from bot.chat.live.boards import BoardPoster, board
from bot.chat.live.prompts import Prompts
from bot.chat.sending.responder import Expect, Outbox, Responder
from bot.render.markup import mention
from bot.render.message import Message, Press
from bot.service.app import Service
from bot.service.model.match import MatchView
from bot.service.model.request import Request
from bot.service.settings.obstacles import Obstacle
from bot.store.values import Place
from engine.text import Text


@dataclass(frozen=True, slots=True)
class Context:
    request: Request
    responder: Responder
    service: Service
    boards: BoardPoster
    prompts: Prompts
    outbox: Outbox
    expect: Expect  # as the feature declared it
    press: Press | None = None  # None for a command

    @property
    def seen(self) -> int | None:
        """The newest turn on the message whose button was pressed."""
        return self.press.number if self.press else None

    @property
    def who(self) -> Text | str:
        return mention(self.request.player)

    def obstacle_in(self, channel: int) -> Obstacle | None:
        """Return what keeps the bot from posting by itself in a channel of this server."""
        return self.outbox.obstacle(Place(channel, self.request.server))

    @property
    def subject(self) -> int:
        """The id that the pressed button is about."""
        return self.press.subject if self.press else 0

    def expect_match(self, *, private: bool) -> None:
        """Have a slow answer deferred as privately as its match. A private board is answered in place."""
        in_place = self.responder.pressed and self.responder.pressed.is_private
        self.responder.expect((Expect.IN_PLACE if in_place else Expect.PRIVATE) if private else Expect.PUBLIC)

    async def send(self, message: Message) -> int | None:
        return await self.responder.send(message)

    async def replace(self, message: Message) -> None:
        await self.responder.replace(message)

    async def post_board(self, view: MatchView, note: Text | None = None) -> None:
        if view.match.is_private:
            in_place = self.responder.in_place and self.request.match == view.match.id
            await (self.replace if in_place else self.send)(board(view, note, view.private_look))
            return
        try:
            await self.boards.post(self.responder, view, note)
        finally:
            if view.match.outcome:
                await self.prompts.close_all(self.responder.place, view.match)
