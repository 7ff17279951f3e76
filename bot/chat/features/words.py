"""A server's own answers."""

from bot.chat.features.cancel import cancel
from bot.chat.routing.context import Context
from bot.chat.routing.options import File, describe
from bot.chat.routing.registry import CONFIRMED, button, command, refusal
from bot.chat.sending.responder import Expect
from bot.render import uploads as render
from bot.render.message import Message, Tone
from bot.service.model.refusals import NoRoomForWords
from bot.service.words.uploads import Reading, Unclear
from engine.refusals import BadOptions
from engine.text import as_is, tr


@command("absurdle words", tr("Play with this server's own answers (needs Manage Server)"), Expect.PRIVATE)
@describe(file=tr("A list of answers: text, Excel, CSV, JSON or .dic"), reset=tr("Go back to the standard words"))
async def words(context: Context, file: File | None = None, reset: bool = False) -> None:
    uploads, request = context.service.uploads, context.request
    if file and reset:
        raise BadOptions(tr("Give a `file` or `reset`, not both."))
    if file:
        await context.send(_preview(await uploads.read(request, file)))
    elif reset and await uploads.reset(request):
        await context.send(Message(tr("New games have the standard words again. Those under way keep theirs."), True))
    else:
        await context.send(Message(render.in_use(await uploads.in_use(request)), True))


@button("words_column", Expect.IN_PLACE, of_match=False)
async def choose_column(context: Context) -> None:
    column = context.seen - 1 if context.seen else None
    await context.replace(_preview(await context.service.uploads.choose(context.request, context.subject, column)))


def _preview(read: Reading | Unclear) -> Message:
    never_mind = cancel.button(tr("Never mind"))
    if isinstance(read, Reading):
        yes = accept.button(tr("Use these words"), read.id, tone=Tone.PRIMARY)
        return Message(render.reading(read), True, (yes, never_mind) if read.counts else ())
    columns = dict(list(read.columns.items())[:8])
    buttons = [choose_column.button(as_is(str(at + 1)), read.id, at + 1, tone=Tone.PRIMARY) for at in columns]
    buttons += [choose_column.button(tr("All of them"), read.id), never_mind]
    return Message(render.which_column(columns), True, tuple(buttons))


@button("use_words", Expect.IN_PLACE, of_match=False)
async def accept(context: Context) -> None:
    state = await context.service.uploads.accept(context.request, context.subject)
    await context.replace(Message(render.in_use(state), True))


@refusal(NoRoomForWords)
def offer_to_make_room(refused: NoRoomForWords) -> Message:
    yes = accept.button(tr("Delete those games"), refused.upload, word=CONFIRMED, tone=Tone.DANGER)
    return Message(refused.text, True, (yes, cancel.button(tr("Never mind"))))
