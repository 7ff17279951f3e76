"""What is said about a game, in plain sentences that suit both Discord and a terminal."""

from bot.render.message import listed
from bot.render.tiles import spoken, squares
from bot.service.matches.match import Board
from bot.service.settings.preferences import Look, Style
from engine import Opponent, Outcome
from engine.rules import FIXED_GUESSES
from engine.spelling import counted

_DODGES = ("I dodged into {} words.", "{} words left to hide in.", "I can still be any of {} words.")
_GOLF = ("par", "a bogey", "a double bogey", "a triple bogey")
_SAMPLE = 8
_TRAIL = 6


def modes(board: Board) -> list[str]:
    """Whatever sets this game apart from the plain one. A seed is the word itself, so it waits for the end."""
    rules, stored = board.game.rules, board.stored
    found = {
        f"daily {stored.day}": board.day,
        f"par {stored.par}" + ("" if stored.par_proved else " (best known)"): stored.par,
        f"challenge {str(rules.target).upper()}": rules.target,
        f"{rules.length} letters": rules.length != 5,
        f"{rules.opponent} opponent": rules.opponent is not Opponent.CLASSIC,
        f"seed {rules.seed}": rules.seed is not None and board.game.outcome,
        "hard mode": rules.hard,
        "assisted": stored.assisted,
    }
    return [name for name, applies in found.items() if applies]


def trail(board: Board, *, in_words: bool = False) -> str:
    counts = [f"{count:,}" for count in board.counts]
    fit = "word fits" if board.counts[-1] == 1 else "words fit"
    if in_words:
        return f"{counts[-1]} {fit}" + (f", from {counts[-2]}" if len(counts) > 1 else "")
    if len(counts) > _TRAIL:
        counts[1 : 2 - _TRAIL] = ["…"]
    return f"{' → '.join(counts)} {fit}"


def invitation(board: Board) -> str:
    rules = board.game.rules
    if rules.target:
        return f"Corner me into {rules.target.upper()}. If it stops fitting, you lose."
    if rules.opponent is Opponent.FIXED:
        return f"I have picked a word. You have {FIXED_GUESSES} guesses."
    if rules.opponent is Opponent.PERFECT:
        return "I have no word in mind, and I look ahead."
    return "I have no word in mind. Corner me."


def remark(board: Board) -> str:
    """The opponent's one line about the newest turn of an open game."""
    game, counts = board.game, board.counts
    if not game.turns:
        return invitation(board)
    turn, left = game.turns[-1], counts[-1]
    if turn.passed_over:
        harder = "are harder" if turn.proved else "look harder"
        line = f"I passed over a bucket of {turn.passed_over:,} words. These {left:,} {harder}."
    elif len(game.turns) == board.given:
        line = f"I opened for you. Par is {board.stored.par}, counting that guess."
    elif left == 1:
        line = "Cornered. One word left." if counts[-2] > 1 else "Still one word. That was not it."
    elif game.position().corridor():
        line = f"A corridor: {left} words, one letter apart."
    elif left == counts[-2]:
        line = "That ruled out nothing."
    elif game.rules.opponent is Opponent.FIXED:
        line = f"Mine is one of {left:,} words."
    else:
        line = _DODGES[(len(game.turns) - 1) % len(_DODGES)].format(f"{left:,}")
    if game.rules.opponent is Opponent.FIXED:
        line += f" You have {counted(FIXED_GUESSES - len(game.turns), 'guess')} to go."
    return line + (" This reply is not proved to be my best." if turn.proved is False else "")


def verdict(board: Board, look: Look) -> str:
    """How a finished game ended."""
    game = board.game
    word = game.word.upper() if game.word else None
    if game.outcome is Outcome.WON:
        return f"{word}, in {counted(len(game.turns), 'guess')}."
    if target := board.lost_target:
        return _miss(board, target, look)
    if game.rules.opponent is Opponent.FIXED:
        return f"The word was {word}."
    if word:
        return f"Only {word} was left."
    words = game.candidates
    some = [word.upper() for word in words[:: max(1, len(words) // _SAMPLE)]]
    return f"I never had to choose. {len(words):,} words still fit: {listed(some, _SAMPLE, len(words))}."


def heading(board: Board) -> str:
    assert board.game.outcome
    return {Outcome.WON: "Solved!", Outcome.LOST: "Lost.", Outcome.GAVE_UP: "Given up."}[board.game.outcome]


def golf(guesses: int, par: int) -> str:
    over = guesses - par
    if over < 0:
        return f"{-over} under par"
    name = _GOLF[over] if over < len(_GOLF) else f"{over} over par"
    return f"{name} (+{over})" if 0 < over < len(_GOLF) else name


def share(board: Board, look: Look, rows: int) -> str:
    """The grid without its letters."""
    game, stored = board.game, board.stored
    won = game.outcome is Outcome.WON
    out_of = FIXED_GUESSES if game.rules.opponent is Opponent.FIXED else "∞"
    tags = modes(board)
    if won and stored.par:
        tags.insert(2, f"{len(game.turns) - stored.par:+d}" if len(game.turns) != stored.par else "even")
    folded = len(game.turns) - rows
    return "\n".join(
        [
            f"Absurdle {len(game.turns) if won else 'X'}/{out_of}",
            *([" · ".join(tags)] if tags else []),
            *([f"… {counted(folded, 'row')} before"] if folded > 0 else []),
            *(squares(turn.marks, look.palette) for turn in game.turns[-rows:]),
        ]
    )


def _miss(board: Board, target: str, look: Look) -> str:
    game = board.game
    turn, miss = game.turns[-1], game.miss()
    marks, size = miss.marks, len(miss)
    bucket = f"({spoken(turn.guess, marks)})" if look.style is Style.WORDS else squares(marks, look.palette)
    tie = " It lost on the tie-break." if size == turn.remaining else ""
    kept = f"I kept a bucket of {turn.remaining:,}.{tie}"
    return f"{target.upper()} fell in the bucket {bucket}, of {counted(size, 'word')}. {kept}"
