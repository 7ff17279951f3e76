"""How to play. Each page fits on a phone's screen."""

from bot.core.settings import OWN_LANGUAGE, Look
from bot.features.rankings.view import ONLY_THE_BEST
from bot.views.message import lines, small
from bot.views.tiles import SQUARES, bucket_table, marks_in
from engine import Game, Lexicon, Turn
from engine.marks import GREEN
from engine.text import Text, as_is, sentences, tr, tr_n

_ANSWERS, _GUESSES = ("mouse", "house", "horse", "worse"), ("mouse", "throw", "worse")
_CREDIT = tr("Absurdle is a game by qntm.")
_EXAMPLE = ("batch", "ditch", "hatch", "latch", "match", "pitch", "watch")


def help_pages(look: Look, language: str) -> list[tuple[Text, Text]]:
    """Return each page with the label of its button. `language` is the server's."""
    grey, yellow, green = SQUARES[look.palette]
    together = tr(
        "Alone, your guess is played at once. When others are guessing too, everyone enters one word, and the best "
        "is played."
    )
    shown = Game(lexicon=Lexicon(_ANSWERS, _GUESSES))
    rows = [_row(shown.guess(word), look) for word in _GUESSES]
    rules = lines(
        tr("**Absurdle has no secret word.**"),
        tr("Each guess gets the reply that keeps the most words alive. Corner me into one word, then guess it."),
        tr("Say that these English words are left: {words}.", words=", ".join(_ANSWERS).upper()),
        *rows,
        tr("{tile} right letter, right place", tile=green),
        tr("{tile} in the word, somewhere else", tile=yellow),
        tr("{tile} not in the word", tile=grey),
        tr("`/absurdle start` opens a game for the channel, and `/guess` plays a word."),
        small(sentences(Text(lambda to: "" if to.language == language else OWN_LANGUAGE.say(to)), _CREDIT)),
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
        tr("**The daily**"),
        tr("`/absurdle daily` is the same puzzle for everyone, in private, with one try. Win it to keep a streak."),
        tr("With `solo:False`, the channel plays the day's other opening together. That keeps a streak too."),
        tr("**Points**"),
        tr("**Par** is the number of guesses that a very good game takes."),
        tr("A win at par pays 100, each guess more takes off 30%, and each guess fewer adds 25."),
        ONLY_THE_BEST,
        tr("A hint, an undo, or a line that has won or been shown here pays nothing."),
        tr("`/absurdle leaderboard` and `/absurdle stats` keep the score."),
    )
    alone = lines(
        tr("**Playing alone, or against friends**"),
        tr(
            "Add `solo` to `/absurdle start` or `/absurdle challenge` for a private board. "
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
        tr("Daily and points"),
        tr("Playing alone"),
    )
    return list(zip(labels, (rules, dodging, crowd, opponents, dailies, alone), strict=True))


def _row(turn: Turn, look: Look) -> Text:
    word = turn.guess.upper()
    marks = marks_in(look, word, turn.marks)
    left = tr_n("{n} left", "{n} left", turn.remaining) if turn.marks.strip(GREEN) else tr("Solved!")
    return as_is("{} `{}` · {}", marks, word, left)
