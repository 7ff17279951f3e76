"""What is said about any match, in plain sentences that suit both Discord and a terminal. Its mode says the rest."""

from bot.render.tiles import spoken, squares
from bot.service.matches.match import Match
from bot.service.settings.preferences import Look, Style
from engine.spelling import counted
from engine.wordfiles import definition

_TRAIL = 6


def trail(match: Match, *, in_words: bool = False) -> str:
    """How the count has fallen. A guess that ruled out nothing adds no step."""
    counts = [f"{count:,}" for count in dict.fromkeys(match.counts)]
    fit = "word fits" if match.counts[-1] == 1 else "words fit"
    if in_words:
        return f"{counts[-1]} {fit}" + (f", from {counts[-2]}" if len(set(match.counts[-2:])) > 1 else "")
    if len(counts) > _TRAIL:
        counts[1 : 2 - _TRAIL] = ["…"]
    return f"{' → '.join(counts)} {fit}"


def verdict(match: Match, look: Look) -> str:
    def show_marks(guess: str, marks: str) -> str:
        return f"({spoken(guess, marks)})" if look.style is Style.WORDS else squares(marks, look.palette)

    return match.mode.verdict(match, show_marks)


def meaning(match: Match) -> str | None:
    word = match.mode.final_word(match)
    entry = definition(word) if word else None
    return f"{word} ({entry[0]}): {entry[1]}" if entry else None


def share(match: Match, look: Look, rows: int) -> str:
    """The grid without its letters."""
    tags, folded = match.mode.share_tags(match), len(match.turns) - rows
    return "\n".join(
        [
            f"Absurdle {len(match.turns) if match.won else 'X'}/{match.mode.guess_limit or '∞'}",
            *([" · ".join(tags)] if tags else []),
            *([f"… {counted(folded, 'row')} before"] if folded > 0 else []),
            *(squares(turn.marks, look.palette) for turn in match.turns[-rows:]),
        ]
    )
