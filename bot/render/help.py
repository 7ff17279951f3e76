"""How to play. Each page fits on a phone's screen."""

from bot.render.buckets import bucket_table
from bot.render.message import lines, small
from bot.render.tiles import SQUARES
from bot.service.model.settings import Look
from engine import Game, Lexicon
from engine.text import Text, tr

_EXAMPLE = ("batch", "ditch", "hatch", "latch", "match", "pitch", "watch")


def help_pages(look: Look) -> list[tuple[Text, Text]]:
    """Each with the label of the button that leads to it."""
    grey, yellow, green = SQUARES[look.palette]
    together = tr(
        "Alone, your guess is played at once. When others are guessing too, everyone enters one word, and the best "
        "is played."
    )
    rules = lines(
        tr("**Absurdle has no secret word.**"),
        tr(
            "Each guess gets the reply that keeps the most words alive. Corner me into one word, then guess it. "
            "The whole channel shares one board, with no turn limit."
        ),
        together,
        tr("{tile} right letter, right place", tile=green),
        tr("{tile} in the word, somewhere else", tile=yellow),
        tr("{tile} not in the word", tile=grey),
        tr("`/absurdle start` opens a game"),
        tr("`/guess` plays a word"),
        tr("`/giveup` ends the game"),
        small(tr("Absurdle is a game by qntm.")),
    )
    example = Game(lexicon=Lexicon(_EXAMPLE))
    example.guess("match")
    dodging = lines(
        tr("**How I dodge**"),
        tr("Say that these English words are left: {words}.", words=", ".join(_EXAMPLE).upper()),
        bucket_table(example, 1, look),
        tr("I keep the largest group. In a game, Why? under More shows this table for the last guess."),
    )
    opponents = lines(
        tr("**Opponents**, on `/absurdle start`"),
        tr("**Classic** keeps as many words as it can."),
        tr("**Perfect** looks ahead, and keeps the words that will take you longest."),
        tr("**Fixed** has one secret word, and gives you six guesses, as Wordle does."),
        tr("In **hard** mode, every guess must fit all the clues so far."),
        tr("`language` picks the words. Accents make no difference, but a letter such as Ñ or Ö is one of its own."),
        tr("`/absurdle challenge` names a word, and you must corner me into that one."),
        small(tr("Definitions are partly from WordNet, and from Wiktionary under CC BY-SA 4.0.")),
    )
    dailies = lines(
        tr("**Two dailies**"),
        tr("`/absurdle daily` is the **channel daily**: I play the first guess, and you win it together."),
        tr(
            "With `solo`, it is your **personal daily**: "
            "another puzzle, in private, with one scored try. Monday is easy, and the "
            "weekend is not."
        ),
        tr(
            "**Par** is the fewest guesses that win, counting mine. One more is a bogey, as in golf. In a personal "
            "daily it takes only familiar words."
        ),
        tr("Win either on the day to keep your streak."),
    )
    points = lines(
        tr("**Points**"),
        tr("A win at par pays 100. Each guess more takes off 30% of what is left, and each guess fewer adds 25."),
        tr("It goes to whoever found the word, and to everyone whose words mostly fitted the clues or were played."),
        tr(
            "Your personal daily and your best other win of the day count in full, the next for half, and so on. "
            "Of games played alone, only the day's first five count."
        ),
        tr("A hint, an undo, or a line that has won or been shown here pays nothing."),
        tr("`/absurdle leaderboard` and `/absurdle stats` keep the score."),
    )
    alone = lines(
        tr("**Playing alone, or against friends**"),
        tr(
            "Add `solo` to `/absurdle start`, `/absurdle challenge` or `/absurdle daily` for a private board. "
            "`/guess` plays the board that you last opened or pressed in the channel."
        ),
        tr("`/absurdle board` shows that board again, and asking for `solo` again returns to your own."),
        tr("`/absurdle race` gives everyone the same opening, each on their own board."),
        tr("`/absurdle solve` helps with a puzzle from elsewhere, and `/absurdle privacy` shows what I store."),
    )
    crowd = lines(
        tr("**Playing together**"),
        together,
        tr("The best word is the one that leaves the fewest at worst. Guess again to replace your entry."),
        tr("Entries are secret until the round closes, after 20 seconds at most. My place tells how yours did."),
    )
    labels = (
        tr("Rules"),
        tr("How I dodge"),
        tr("Playing together"),
        tr("Opponents"),
        tr("Daily and par"),
        tr("Points"),
        tr("Playing alone"),
    )
    return list(zip(labels, (rules, dodging, crowd, opponents, dailies, points, alone), strict=True))
