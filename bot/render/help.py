"""How to play."""

from bot.render.message import Message, lines
from bot.render.tiles import SQUARES
from bot.service.settings.preferences import Look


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
