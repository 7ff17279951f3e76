"""Screens that are mostly fixed text: help, settings and privacy."""

from bot.render.message import Action, Attachment, Button, Message, Press, Tone, lines
from bot.render.tiles import SQUARES
from bot.service.privacy.retention import GRACE_DAYS
from bot.service.settings.preferences import Look, Palette, Settings, Style

STYLES = {Style.EMOJI: "emoji", Style.PICTURE: "picture", Style.WORDS: "plain words"}
PALETTES = {Palette.STANDARD: "standard", Palette.CONTRAST: "high contrast"}

APOLOGY = Message(
    "Sorry, something went wrong on my side. `/absurdle board` shows where the game stands.", private=True
)
NOT_SHOWN = Message("Discord would not take my reply. `/absurdle board` shows where the game stands.", private=True)
TOO_FAST = Message("That is too many commands in one minute, so nothing was played. Wait a moment.", private=True)
RESTARTING = Message("I am restarting, so nothing was played. Try again in a moment.", private=True)
OUT_OF_DATE = Message("I do not know that command or button as it was sent. `/absurdle help` lists mine.", private=True)

PRIVACY = Message(
    lines(
        "**What Absurdle stores**",
        "Your Discord id, with the games that you start, your guesses and their times, your votes, your points and "
        "your own view. Server and channel ids, and each server's settings. No names, and no messages.",
        f"A server's data is deleted {GRACE_DAYS} days after it removes the bot. It is never shown in another server.",
        "Erasing takes your id off everything. The games stay whole, with your guesses played by “someone”.",
    ),
    private=True,
    buttons=(
        Button("Download my data", Press(Action.EXPORT)),
        Button("Erase my data", Press(Action.ASK_ERASE), Tone.DANGER),
    ),
)
CONFIRM_ERASE = Message(
    "Erase your data in every server? Your points and stats go for good.",
    private=True,
    buttons=(Button("Yes, erase it", Press(Action.ERASE), Tone.DANGER), Button("Keep it", Press(Action.CANCEL))),
)
ERASED = Message("Erased. Boards that were posted before are Discord messages, and keep your name until deleted.", True)


def help_page(look: Look) -> Message:
    grey, yellow, green = SQUARES[look.palette]
    return Message(
        lines(
            "**Absurdle has no secret word.**",
            "Each guess gets the reply that keeps the most words alive. Corner me into one word, then guess it. "
            "The whole channel shares one board, with no turn limit.",
            f"{green} right letter, right place",
            f"{yellow} in the word, somewhere else",
            f"{grey} not in the word",
            "`/absurdle start` opens a game",
            "`/guess crane` plays a word",
            "`/giveup` ends the game",
            "More under `/absurdle`: board, hint, undo, random, review, daily, challenge, solve, stats, leaderboard, "
            "view, settings, privacy.",
            "-# Absurdle is a game by qntm.",
        ),
        private=True,
    )


def settings(current: Settings) -> Message:
    def switch(on: bool) -> str:
        return "on" if on else "off"

    values = {
        "length": current.length,
        "opponent": current.opponent,
        "hard": switch(current.hard),
        "style": STYLES[current.look.style],
        "palette": PALETTES[current.look.palette],
        "channels": ", ".join(f"<#{channel}>" for channel in current.channels) or "all",
        "hints": switch(current.hints),
        "take_turns": switch(current.take_turns),
        "hold_guesses": switch(current.hold_guesses),
        "shrink_boards": switch(current.shrink_boards),
        "threads": switch(current.threads),
        "time_zone": current.time_zone.replace("_", " "),
    }
    rows = [f"`{name}` {value}" for name, value in values.items()]
    how = "-# Add an option to this command to change it. `reset` restores them all."
    return Message(lines("**Absurdle settings**", *rows, how), private=True)


def view(own: Look | None) -> str:
    if own is None:
        return "You see boards as the server shows them. Choose a `style` or a `palette` for a private view."
    return (
        f"Your view: {STYLES[own.style]}, {PALETTES[own.palette]} colours. You get it in private after each of your "
        "guesses, and from `/absurdle board`."
    )


def export(data: bytes) -> Message:
    without = "I may not attach files in this channel. Use `/absurdle privacy` in a direct message with me."
    file = Attachment("absurdle-data.json", lambda: data, "Your Absurdle data", text_without=without)
    return Message("This is everything stored about you.", private=True, attachment=file)
