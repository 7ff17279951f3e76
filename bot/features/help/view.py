"""How to play. Each page fits on a phone's screen."""

from bot.core.settings import OWN_LANGUAGE, Look, Style
from bot.features.rankings.view import ONLY_THE_BEST
from bot.views.message import blocks, heading, lines, small
from bot.views.tiles import bucket_table, marks_in
from engine import Game, Lexicon, Turn
from engine.marks import GREEN
from engine.text import Text, as_is, sentences, tr, tr_n

_ANSWERS, _GUESSES = ("mouse", "house", "horse", "worse"), ("mouse", "throw", "worse")
_CREDIT = tr("Absurdle is a game by qntm.")
_EXAMPLE = ("batch", "ditch", "hatch", "latch", "match", "pitch", "watch")


def help_pages(look: Look, language: str) -> list[tuple[Text, Text]]:
    """Return each page with the label of its button. `language` is the server's."""
    grey, yellow, green = (as_is("{}:" if look.style is Style.WORDS else "{}", marks_in(look, "A", m)) for m in "012")
    shown = Game(lexicon=Lexicon(_ANSWERS, _GUESSES))
    rules = blocks(
        lines(
            heading(tr("There is no secret word")),
            tr("Each guess gets the reply that keeps the most words alive. Corner me into one word, then guess it."),
        ),
        lines(
            small(tr("Say that these English words are left: {words}.", words=", ".join(_ANSWERS).upper())),
            *(_row(shown.guess(word), look) for word in _GUESSES),
        ),
        lines(
            tr("{tile} right letter, right place", tile=green),
            tr("{tile} in the word, somewhere else", tile=yellow),
            tr("{tile} not in the word", tile=grey),
        ),
        lines(
            tr("`/absurdle start` opens a game for the channel, and `/guess` plays a word."),
            small(sentences(Text(lambda to: "" if to.language == language else OWN_LANGUAGE.say(to)), _CREDIT)),
        ),
    )
    example = Game(lexicon=Lexicon(_EXAMPLE))
    example.guess("match")
    dodging = blocks(
        small(tr("Say that these English words are left: {words}.", words=", ".join(_EXAMPLE).upper())),
        bucket_table(example, 1, look),
        tr("I keep the largest group. In a game, Why? under More shows this table for the last guess."),
    )
    crowd = blocks(
        tr(
            "Alone, your guess is played at once. When others are guessing too, everyone enters one word, and the best "
            "is played."
        ),
        tr("The best word is the one that leaves the fewest at worst. Guess again to replace your entry."),
        tr("`/absurdle race` gives everyone the same opening, each on their own board."),
    )
    opponents = blocks(
        lines(
            tr("**Classic** keeps as many words as it can."),
            tr("**Perfect** looks ahead, and keeps the words that will take you longest."),
            tr("**Fixed** has one secret word, and gives you six guesses, as Wordle does."),
            tr("**Me** is you: set a word for the channel, or choose each reply."),
        ),
        tr("In **hard** mode, every guess must fit all the clues so far."),
        tr("`/absurdle challenge` names a word, and you must corner me into that one."),
    )
    dailies = blocks(
        tr("`/absurdle daily` is the same puzzle for everyone, in private, with one try. Win it to keep a streak."),
        lines(
            tr("**Par** is the number of guesses that a very good game takes."),
            tr("A win at par pays 100, each guess more takes off 30%, and each guess fewer adds 25."),
            small(
                sentences(ONLY_THE_BEST, tr("A hint, an undo, or a line that has won or been shown here pays nothing."))
            ),
        ),
        tr("`/absurdle leaderboard` and `/absurdle stats` keep the score."),
    )
    alone = blocks(
        tr("Add `solo` to `/absurdle start` for a board that only you see."),
        tr("`/absurdle solve` helps with any word puzzle. Or hold a message, and choose Apps, then Solve this."),
        tr("`/absurdle view` shows boards as lettered tiles, a picture or plain words."),
        small(tr("Definitions are partly from WordNet, and from Wiktionary under CC BY-SA 4.0.")),
    )
    labels = (
        tr("Rules"),
        tr("How I dodge"),
        tr("Playing together"),
        tr("Opponents"),
        tr("Daily and points"),
        tr("Playing alone"),
    )
    others = zip(labels[1:], (dodging, crowd, opponents, dailies, alone), strict=True)
    return [(labels[0], rules), *((label, lines(heading(label), page)) for label, page in others)]


def _row(turn: Turn, look: Look) -> Text:
    word = turn.guess.upper()
    marks = marks_in(look, word, turn.marks)
    left = tr_n("{n} left", "{n} left", turn.remaining) if turn.marks.strip(GREEN) else tr("Solved!")
    return as_is("{} `{}` · {}", marks, word, left)
