"""What is stored about a player: reading of it, downloading it and erasing it."""

from bot.chat.registry import HOURLY, Context, button, cancel, command
from bot.chat.responder import Expect
from bot.core.servers import GRACE_DAYS
from bot.features.privacy import rules
from bot.views.message import Accent, Attachment, Button, Message, Tone, blocks, heading, lines, small
from engine.text import Text, tr

HOURLY(rules.delete_old_data)


@command("absurdle privacy", tr("See, download or erase what is stored about you"), Expect.PRIVATE)
async def privacy(context: Context) -> None:
    text = lines(
        heading(tr("Your data")),
        tr("I store your Discord id, your games and your points."),
        tr("No names, and no messages. I read a message only when a player uses Solve this on it."),
        small(
            tr(
                "A server's data is deleted {days} days after it removes the bot. It is never shown in another server, "
                "unless you post your daily there.",
                days=GRACE_DAYS,
            )
        ),
    )
    await context.send(_card(text, details.button(tr("Details"))))


@button("privacy_details", Expect.IN_PLACE)
async def details(context: Context) -> None:
    text = blocks(
        lines(
            heading(tr("Your data")),
            tr(
                "Your id is stored with your games, guesses, votes and points, the board that you last used, "
                "and your view."
            ),
            tr("Each word that you enter in a round, and how it did."),
            tr("The secret word or the replies that you choose as the opponent."),
            tr("The races that you host or join, and the days on which you mended a streak."),
        ),
        tr("Backups are deleted within 28 days. A hash of your id is kept for 30, so that none can undo an erasure."),
    )
    await context.replace(_card(text))


def _card(text: Text, *more: Button) -> Message:
    buttons = (download.button(tr("Download my data")), ask_first.button(tr("Erase my data"), tone=Tone.DANGER), *more)
    return Message(text, True, buttons, accent=Accent.PAGE)


@button("export", Expect.PRIVATE)
async def download(context: Context) -> None:
    without = tr("I may not attach files in this channel. Use `/absurdle privacy` in a direct message with me.")
    for name, data in await rules.export(context.app, context.request):
        file = Attachment(name, lambda *_, data=data: data, tr("Your Absurdle data"), without)
        await context.send(Message(tr("This is everything stored about you."), private=True, attachment=file))


@button("ask_erase", Expect.IN_PLACE)
async def ask_first(context: Context) -> None:
    buttons = (erase.button(tr("Yes, erase it"), tone=Tone.DANGER), cancel.button(tr("Keep it")))
    text = lines(
        tr("Erase your data in every server? Your points and stats go for good."),
        small(
            tr(
                "Erasing takes your id off everything. Your private games go. Shared ones stay whole, with your "
                "guesses played by “someone”."
            )
        ),
    )
    await context.replace(Message(text, True, buttons))


@button("erase", Expect.IN_PLACE)
async def erase(context: Context) -> None:
    await rules.erase(context.app, context.request)
    done = tr("Erased. Boards that were posted before are Discord messages, and keep your name until deleted.")
    await context.replace(Message(done, private=True))
