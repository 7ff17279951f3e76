"""How to play. Each page fits on a phone's screen."""

from bot.render.message import lines
from bot.render.tiles import SQUARES
from bot.service.settings.preferences import Look


def help_pages(look: Look) -> dict[str, str]:
    """By the label of the button that leads to each."""
    grey, yellow, green = SQUARES[look.palette]
    return {
        "Rules": lines(
            "**Absurdle has no secret word.**",
            "Each guess gets the reply that keeps the most words alive. Corner me into one word, then guess it. "
            "The whole channel shares one board, with no turn limit.",
            f"{green} right letter, right place",
            f"{yellow} in the word, somewhere else",
            f"{grey} not in the word",
            "`/absurdle start` opens a game",
            "`/guess` plays a word",
            "`/giveup` ends the game",
            "-# Absurdle is a game by qntm.",
        ),
        "Opponents": lines(
            "**Opponents**, on `/absurdle start`",
            "**Classic** keeps as many words as it can.",
            "**Perfect** looks ahead, and keeps the words that will take you longest.",
            "**Fixed** has one secret word, and gives you six guesses, as Wordle does.",
            "In **hard** mode, every guess must fit all the clues so far.",
            "`/absurdle challenge` names a word, and you must corner me into that one.",
        ),
        "Daily and par": lines(
            "**The daily**",
            "In `/absurdle daily` I play the first guess, the same one in every server.",
            "**Par** is the fewest guesses that win, counting mine. One more is a bogey, as in golf.",
            "Win on the day to keep the streak.",
        ),
        "Points": lines(
            "**Points**",
            "A win is 100 points, shared by how far each player's guesses narrowed things down.",
            "A game with a hint or an undo pays nothing, and nor does a line that has won here before.",
            "`/absurdle leaderboard` and `/absurdle stats` keep the score. `/absurdle review` shows what was better.",
        ),
        "Playing alone": lines(
            "**Playing alone**",
            "Open a direct message with me, and use `/absurdle start` there. That game is yours alone.",
            "`/absurdle view` gives you a private copy of a channel's board, in high contrast or in plain words.",
            "`/absurdle solve` helps with a puzzle from elsewhere, and `/absurdle privacy` shows what I store.",
        ),
    }
