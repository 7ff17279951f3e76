"""What is said when an interaction cannot be served."""

from bot.render.message import Message
from engine.text import tr

APOLOGY = Message(
    tr("Sorry, something went wrong on my side. `/absurdle board` shows where the game stands."), private=True
)
NOT_SHOWN = Message(tr("Discord would not take my reply. `/absurdle board` shows where the game stands."), private=True)
TOO_FAST = Message(tr("That is too many commands in one minute, so nothing was played. Wait a moment."), private=True)
BUSY = Message(tr("I am very busy, so nothing was played. Try again in a moment."), private=True)
COMPILING = Message(
    tr("I am setting up my solver, which I do once after an install or update. Your answer will follow.")
)
RESTARTING = Message(tr("I am restarting, so nothing was played. Try again in a moment."), private=True)
OUT_OF_DATE = Message(tr("That command or button is out of date. `/absurdle help` lists mine."), private=True)
