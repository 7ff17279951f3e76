"""A server's own answers."""

from bot.chat.features.cancel import cancel
from bot.chat.routing.context import Context
from bot.chat.routing.options import File, describe
from bot.chat.routing.registry import CONFIRMED, button, command, refusal
from bot.chat.sending.responder import Expect
from bot.render import uploads as render
from bot.render.message import Message, Tone
from bot.service.model.refusals import NoRoomForWords
from engine.refusals import BadOptions
from engine.text import tr


@command("absurdle words", tr("Play with this server's own answers (needs Manage Server)"), Expect.PRIVATE)
@describe(file=tr("A list of answers: text, CSV, JSON or .dic"), reset=tr("Go back to the standard words"))
async def words(context: Context, file: File | None = None, reset: bool = False) -> None:
    uploads, request = context.service.uploads, context.request
    if file and reset:
        raise BadOptions(tr("Give a `file` or `reset`, not both."))
    if file:
        read = await uploads.read(request, file)
        yes = accept.button(tr("Use these words"), read.id, tone=Tone.PRIMARY)
        buttons = (yes, cancel.button(tr("Never mind"))) if read.counts else ()
        await context.send(Message(render.reading(read), True, buttons))
    elif reset and await uploads.reset(request):
        await context.send(Message(tr("New games have the standard words again. Those under way keep theirs."), True))
    else:
        await context.send(Message(render.in_use(await uploads.in_use(request)), True))


@button("use_words", Expect.IN_PLACE, of_match=False)
async def accept(context: Context) -> None:
    state = await context.service.uploads.accept(context.request, context.subject)
    await context.replace(Message(render.in_use(state), True))


@refusal(NoRoomForWords)
def offer_to_make_room(refused: NoRoomForWords) -> Message:
    yes = accept.button(tr("Delete those games"), refused.upload, word=CONFIRMED, tone=Tone.DANGER)
    return Message(refused.text, True, (yes, cancel.button(tr("Never mind"))))
