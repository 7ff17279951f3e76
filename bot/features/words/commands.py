"""A server's own answers."""

from collections.abc import Callable

from bot.chat.options import File, describe
from bot.chat.registry import CONFIRMED, HOURLY, Context, button, cancel, command, refusal
from bot.chat.responder import Expect
from bot.core.app import App
from bot.features.words import rules
from bot.features.words import view as render
from bot.features.words.rules import UPLOADS_A_DAY, NoRoomForWords, Reading, TooManyUploads, Unclear
from bot.views.markup import moment
from bot.views.message import Message, Tone
from engine.refusals import BadOptions
from engine.text import as_is, tr


@command("absurdle words", tr("Play with this server's own answers (needs Manage Server)"), Expect.PRIVATE)
@describe(file=tr("A list of answers: text, Excel, CSV, JSON or .dic"), reset=tr("Go back to the standard words"))
async def words(context: Context, file: File | None = None, reset: bool = False) -> None:
    app, request = context.app, context.request
    if file and reset:
        raise BadOptions(tr("Give a `file` or `reset`, not both."))
    if file:
        await context.send(_preview(await rules.read(app, request, *file)))
    elif reset and await rules.reset(app, request):
        await context.send(Message(tr("New games have the standard words again. Those under way keep theirs."), True))
    else:
        await context.send(Message(render.in_use(await rules.in_use(app, request)), True))


@button("words_column", Expect.IN_PLACE, of_match=False)
async def choose_column(context: Context) -> None:
    column = context.seen - 1 if context.seen else None
    await context.replace(_preview(await rules.choose(context.app, context.request, context.subject, column)))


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
    state = await rules.accept(context.app, context.request, context.subject)
    await context.replace(Message(render.in_use(state), True))


@refusal(NoRoomForWords)
def offer_to_make_room(refused: NoRoomForWords) -> Message:
    yes = accept.button(tr("Delete those games"), refused.upload, word=CONFIRMED, tone=Tone.DANGER)
    return Message(refused.text, True, (yes, cancel.button(tr("Never mind"))))


@refusal(TooManyUploads)
def say_when(refused: TooManyUploads) -> Message:
    when = moment(refused.next_at)
    return Message(
        tr("A server can upload {most} lists a day. The next can come {when}.", most=UPLOADS_A_DAY, when=when), True
    )


@HOURLY
async def clean_up(app: App, is_ours: Callable[[int], bool]) -> None:
    await rules.clean_up(app)
