"""Questions that come before something costly, and the way out of any question."""

from bot.chat.routing.context import Context
from bot.chat.routing.registry import BUTTONS, CONFIRMED, button, refusal
from bot.chat.sending.responder import Expect
from bot.render.message import Message, Tone
from bot.service.model.refusals import NeedsConfirming
from engine.text import tr


@button("cancel", Expect.IN_PLACE)
async def cancel(context: Context) -> None:
    await context.replace(Message(tr("Nothing was changed."), private=True))


@refusal(NeedsConfirming)
def ask_to_confirm(refused: NeedsConfirming) -> Message:
    yes = BUTTONS[refused.what].button(
        tr("Go ahead"), refused.match.id, refused.match.newest_turn, CONFIRMED, Tone.DANGER
    )
    return Message(refused.text, True, (yes, cancel.button(tr("Never mind"))))
