"""What is stored about a player: reading of it, downloading it and erasing it."""

from bot.chat.registry import HOURLY, Context, button, cancel, command
from bot.chat.responder import Expect
from bot.core.servers import GRACE_DAYS
from bot.features.privacy import rules
from bot.views.message import Attachment, Message, Tone, lines
from engine.text import tr

HOURLY(rules.delete_old_data)


@command("absurdle privacy", tr("See, download or erase what is stored about you"), Expect.PRIVATE)
async def privacy(context: Context) -> None:
    text = lines(
        tr("**What Absurdle stores**"),
        tr(
            "Your Discord id, with the games that you start, your guesses and their times, your votes, your points, "
            "which board you last used and your own view. Server and channel ids, and each server's settings and "
            "any words that it uploads. No names, and no messages."
        ),
        tr("Each word that you enter in a round, and how it did."),
        tr("The races that you host or join, and the days on which you mended a streak."),
        tr(
            "A server's data is deleted {days} days after it removes the bot. It is never shown in another server, "
            "unless you post your daily there.",
            days=GRACE_DAYS,
        ),
        tr(
            "Erasing takes your id off everything. Your private games go. Shared ones stay whole, with your guesses "
            "played by “someone”."
        ),
        tr("Backups are deleted within 28 days. A hash of your id is kept for 30, so that none can undo an erasure."),
    )
    buttons = (download.button(tr("Download my data")), ask_first.button(tr("Erase my data"), tone=Tone.DANGER))
    await context.send(Message(text, True, buttons))


@button("export", Expect.PRIVATE)
async def download(context: Context) -> None:
    without = tr("I may not attach files in this channel. Use `/absurdle privacy` in a direct message with me.")
    for name, data in await rules.export(context.app, context.request):
        file = Attachment(name, lambda *_, data=data: data, tr("Your Absurdle data"), without)
        await context.send(Message(tr("This is everything stored about you."), private=True, attachment=file))


@button("ask_erase", Expect.IN_PLACE)
async def ask_first(context: Context) -> None:
    buttons = (erase.button(tr("Yes, erase it"), tone=Tone.DANGER), cancel.button(tr("Keep it")))
    await context.replace(
        Message(tr("Erase your data in every server? Your points and stats go for good."), True, buttons)
    )


@button("erase", Expect.IN_PLACE)
async def erase(context: Context) -> None:
    await rules.erase(context.app, context.request)
    done = tr("Erased. Boards that were posted before are Discord messages, and keep your name until deleted.")
    await context.replace(Message(done, private=True))
