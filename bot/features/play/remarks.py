"""What the opponent says about the reply that it has just made. It names only words that no longer fit."""

from bot.core.match import Match
from engine import score
from engine.marks import GREEN
from engine.position import Bucket
from engine.text import Text, tr, tr_n

_BUCKETS = 12  # the largest, which are the ones that the opponent could have been tempted by
_CLOSE = 0.85  # of the kept bucket's size
_FEW = 12  # words, among which having guessed one is always worth a remark


def remark(match: Match) -> Text:
    """Choose among the true remarks by the position, so that the same game always gets the same words."""
    turn, before = match.turns[-1], match.game.position(len(match.turns) - 1)
    word = match.upper(turn.guess)
    was_possible = match.lexicon.is_answer(turn.guess) and all(
        score(earlier.guess, turn.guess) == earlier.marks for earlier in match.turns[:-1]
    )
    if turn.remaining == len(before):
        options = _wasted(word, turn.remaining)
    elif turn.remaining == 1:
        options = _cornered(word, was_possible=was_possible)
    else:
        given_up = [each for each in before.buckets(turn.guess, most=_BUCKETS) if each.marks != turn.marks]
        options = _could_have_been(word) if was_possible else []
        if not (was_possible and len(before) <= _FEW):
            options = _close_call(turn.remaining, given_up[0]) or [*options, *_greens(match, given_up)]
        options = options or _plain(len(before) - turn.remaining)
    return options[(len(before) + turn.remaining + len(match.turns)) % len(options)]


def _wasted(word: str, left: int) -> list[Text]:
    if left == 1:
        return [tr("Still one word. That was not it.")]
    return [tr("That ruled out nothing."), tr("All my words give {word} the same reply, so I lost none.", word=word)]


def _cornered(word: str, *, was_possible: bool) -> list[Text]:
    if was_possible:
        return [tr("It could have been {word}, so I slipped into the last word that I had.", word=word)]
    return [tr("Cornered. One word left."), tr("Every reply left me just one word. Now find it.")]


def _could_have_been(word: str) -> list[Text]:
    return [
        tr("It could have been {word}, until you guessed it.", word=word),
        tr("{word} was one of my words. Not any more.", word=word),
        tr("I could have let you win with {word}. I chose not to.", word=word),
    ]


def _close_call(kept: int, rival: Bucket) -> list[Text]:
    if len(rival) == kept:
        return [tr_n("A tie: another reply also kept {n} word.", "A tie: another reply also kept {n} words.", kept)]
    if not _CLOSE * kept <= len(rival) < kept:
        return []
    return [
        tr("A close call: this reply keeps {kept}, and the next best {other}.", kept=kept, other=len(rival)),
        tr("I nearly went the other way: {kept} words against {other}.", kept=kept, other=len(rival)),
    ]


def _greens(match: Match, given_up: list[Bucket]) -> list[Text]:
    """Name a word that would have earned more greens. The guess itself does not count."""
    turn = match.turns[-1]
    best = max(
        (each for each in given_up if set(each.marks) != {GREEN}),
        key=lambda each: each.marks.count(GREEN),
        default=None,
    )
    if best is None or (greens := best.marks.count(GREEN)) <= turn.marks.count(GREEN):
        return []
    drawn = match.lexicon.answers[best.members[turn.remaining % len(best)]]
    if not match.lexicon.may_volunteer(drawn):
        return []
    word = match.spelled(drawn)
    return [
        tr_n(
            "As {word}, I would have owed you {n} green. So I am not {word}.",
            "As {word}, I would have owed you {n} greens. So I am not {word}.",
            greens,
            word=word,
        ),
        tr_n(
            "I dropped {word} rather than show you {n} green.",
            "I dropped {word} rather than show you {n} greens.",
            greens,
            word=word,
        ),
        tr_n(
            "{word} would have earned you {n} green. I let it go.",
            "{word} would have earned you {n} greens. I let it go.",
            greens,
            word=word,
        ),
    ]


def _plain(lost: int) -> list[Text]:
    return [
        tr_n("I gave up {n} word to keep the rest.", "I gave up {n} words to keep the rest.", lost),
        tr_n(
            "That cost me {n} word. Any other reply would have been worse.",
            "That cost me {n} words. Any other reply would have been worse.",
            lost,
        ),
    ]
