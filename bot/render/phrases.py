"""What is said about any match, in plain sentences that suit both Discord and a terminal. Its mode says the rest."""

from bot.render.message import lines
from bot.render.tiles import spoken, squares
from bot.service.model.match import Match
from bot.service.model.settings import Look, Style
from engine.text import Part, Text, as_is, decimal, joined, tr_n

_TRAIL = 6


def trail(match: Match, *, in_words: bool = False) -> Text:
    """How the count has fallen. A guess that ruled out nothing adds no step."""
    *before, left = dict.fromkeys(counts := match.counts)
    if in_words and len(set(counts[-2:])) > 1:
        return tr_n("{n} word fits, from {before}", "{n} words fit, from {before}", left, before=before[-1])
    steps: list[Part] = [] if in_words else [decimal(count) for count in before]
    if len(steps) >= _TRAIL:
        steps[1 : 3 - _TRAIL] = ["…"]
    return joined(" → ", [*steps, tr_n("{n} word fits", "{n} words fit", left)])


def verdict(match: Match, look: Look) -> Text:
    def show_marks(word: str, marks: str) -> Text | str:
        return as_is("({})", spoken(word, marks)) if look.style is Style.WORDS else squares(marks, look.palette)

    return match.mode.verdict(match, show_marks)


def meaning(match: Match) -> str | None:
    """In the language of the word."""
    word = match.mode.final_word(match)
    entry = match.lexicon.definition(word) if word else None
    return f"{word} ({entry[0]}): {entry[1]}" if entry else None


def share(match: Match, look: Look, rows: int) -> Text:
    """The grid without its letters."""
    folded = len(match.turns) - rows
    return lines(
        f"Absurdle {len(match.turns) if match.won else 'X'}/{match.mode.guess_limit or '∞'}",
        joined(" · ", match.mode.share_tags(match)),
        tr_n("… {n} row before", "… {n} rows before", folded) if folded > 0 else None,
        *(squares(turn.marks, look.palette) for turn in match.turns[-rows:]),
    )
