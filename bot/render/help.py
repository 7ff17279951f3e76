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
            "**Two dailies**",
            "`/absurdle daily` is the channel's: I play the first guess, and you win it together.",
            "With `solo`, it is your own: another puzzle, in private, with one scored try. Monday is easy, and the "
            "weekend is not.",
            "**Par** is the fewest guesses that win, counting mine. One more is a bogey, as in golf. In your own "
            "daily it takes only familiar words.",
            "Win either on the day to keep your streak.",
        ),
        "Points": lines(
            "**Points**",
            "A win at par pays 100. Each guess more takes off 30% of what is left, and each guess fewer adds 25.",
            "Everyone who found the word, or ruled out a quarter of the words at a stroke, gets it all.",
            "Your own daily and your best other win of the day count in full, the next for half, and so on. "
            "Of games played alone, only the day's first five count.",
            "A hint, an undo, or a line that has won or been shown here pays nothing.",
            "`/absurdle leaderboard` and `/absurdle stats` keep the score.",
        ),
        "Playing alone": lines(
            "**Playing alone, or against friends**",
            "Add `solo` to `/absurdle start`, `/absurdle challenge` or `/absurdle daily` for a private board. "
            "`/guess` plays the board that you last opened or pressed in the channel.",
            "`/absurdle board` shows that board again, and asking for `solo` again returns to your own.",
            "`/absurdle race` gives everyone the same opening, each on their own board.",
            "`/absurdle solve` helps with a puzzle from elsewhere, and `/absurdle privacy` shows what I store.",
        ),
    }
