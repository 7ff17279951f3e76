"""A finished match's definition and its grid to share, for both Discord and the terminal."""

from bot.render.message import lines
from bot.render.modes import wording_of
from bot.render.tiles import squares
from bot.service.model.match import Match
from bot.service.model.settings import Look
from engine.text import Text, joined, tr_n


def word(match: Match) -> str | None:
    """Return the word that a match ended on, if it came down to one."""
    return None if match.can_be_reopened else match.game.word


def meaning(match: Match) -> str | None:
    """Define the word that a match ended on, in that word's language."""
    if not (last := word(match)) or not (entry := match.lexicon.definition(last)):
        return None
    part, gloss = entry
    return f"{last} ({part}): {gloss}" if part else f"{match.spelled(last)} – {gloss}"


def share(match: Match, look: Look, rows: int) -> Text:
    """Return the grid without its letters."""
    folded = len(match.turns) - rows
    return lines(
        f"Absurdle {len(match.turns) if match.won else 'X'}/{wording_of(match).guess_limit}",
        joined(" · ", wording_of(match).share_tags()),
        tr_n("… {n} row before", "… {n} rows before", folded) if folded > 0 else None,
        *(squares(turn.marks, look.palette) for turn in match.turns[-rows:]),
    )
