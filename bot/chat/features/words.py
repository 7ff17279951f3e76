"""A server's own answers."""

from bot.chat.context import Context
from bot.chat.features.cancel import cancel
from bot.chat.options import File, describe
from bot.chat.registry import CONFIRMED, button, command, refusal
from bot.chat.responder import Expect
from bot.render import own_words as render
from bot.render.message import Message, Tone
from bot.service.refusals import NoRoomForWords
from engine.refusals import BadOptions
from engine.text import tr


@command("absurdle words", tr("Play with this server's own answers (needs Manage Server)"), Expect.PRIVATE)
@describe(file=tr("A list of answers: text, CSV, JSON or .dic"), reset=tr("Go back to the standard words"))
async def words(context: Context, file: File | None = None, reset: bool = False) -> None:
    own_words, request = context.service.own_words, context.request
    if file and reset:
        raise BadOptions(tr("Give a `file` or `reset`, not both."))
    if file:
        read = await own_words.read(request, file)
        yes = accept.button(tr("Use these words"), read.id, tone=Tone.PRIMARY)
        buttons = (yes, cancel.button(tr("Never mind"))) if read.counts else ()
        await context.send(Message(render.reading(read), True, buttons))
    elif reset and await own_words.reset(request):
        await context.send(Message(tr("New games have the standard words again. Those under way keep theirs."), True))
    else:
        await context.send(Message(render.in_use(await own_words.in_use(request)), True))


@button("use_words", Expect.IN_PLACE)
async def accept(context: Context) -> None:
    state = await context.service.own_words.accept(context.request, context.request.game or 0)
    await context.replace(Message(render.in_use(state), True))


@refusal(NoRoomForWords)
def offer_to_make_room(refused: NoRoomForWords) -> Message:
    yes = accept.button(tr("Delete those games"), refused.upload, word=CONFIRMED, tone=Tone.DANGER)
    return Message(refused.text, True, (yes, cancel.button(tr("Never mind"))))
