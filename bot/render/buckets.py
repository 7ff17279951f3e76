"""The table that shows how a guess split the words, and which part the opponent kept."""

from bot.render.message import lines, small
from bot.render.tiles import spoken, squares
from bot.service.model.settings import Look, Style
from engine import Game
from engine.text import Text, as_is, joined, tr, tr_n

_ROWS, _EXAMPLES = 6, 2


def bucket_table(game: Game, number: int, look: Look) -> Text:
    """List the largest buckets of guess `number`, counted from 1. Only buckets that were given up have examples."""
    turn, lexicon = game.turns[number - 1], game.lexicon
    before, word = game.position(number - 1), lexicon.upper(turn.guess)
    buckets, rows = before.buckets(turn.guess), []
    for place, bucket in enumerate(buckets):
        is_kept = bucket.marks == turn.marks
        if place < _ROWS or is_kept:
            marks = spoken(word, bucket.marks) if look.style is Style.WORDS else squares(bucket.marks, look.palette)
            words = list(filter(lexicon.may_volunteer, before.within(turn.guess, bucket).words))
            some = words[:: max(1, len(words) // _EXAMPLES)][:_EXAMPLES]
            examples = " ".join(lexicon.upper(lexicon.spelled(each)) for each in some)
            # Translators: "kept" marks the group of words that the opponent chose.
            rows.append(joined(" · ", [as_is("{} {}", marks, len(bucket)), tr("**kept**") if is_kept else examples]))
    rest = len(buckets) - len(rows)
    return lines(
        tr_n(
            "**{word}** split {n} word by the reply that each would give:",
            "**{word}** split {n} words by the reply that each would give:",
            len(before),
            word=word,
        ),
        *rows,
        small(tr_n("and {n} smaller group", "and {n} smaller groups", rest)) if rest else None,
        small(tr("A smaller group can take more guesses, so I kept that.")) if turn.passed_over else None,
    )
