"""Every rule against cheating. A win is not ranked if it had help, or if its line has won or been shown here before.

Only hashes of lines are stored.
"""

import hashlib
from collections.abc import Sequence
from sqlite3 import Connection
from typing import TYPE_CHECKING

from bot.core.app import App
from bot.core.match import Match
from bot.core.questions import Problem
from bot.core.request import Request
from bot.features.rankings import store
from bot.features.rankings.store import Unranked
from engine import Rules
from engine.clues.fitting import narrow
from engine.puzzle import Puzzle
from engine.text import tr

if TYPE_CHECKING:
    from engine.solver.review import Review

SOLVER = "solver"  # the stored ask of a player who has solved a game's clues before guessing in it
UNRANKS_A_TRY = tr("That takes this try out of the rankings. A win would still keep your streak.")


def may_be_ranked(match: Match) -> bool:
    return match.mode.is_scored(match) and not (match.assisted or match.seed_typed or match.has_uploaded_words)


def why_unranked(db: Connection, match: Match) -> Unranked | None:
    """Judge a win. At a shared puzzle, every line counts as new."""
    if not may_be_ranked(match):
        return Unranked.RULES
    if match.key.puzzle:
        return None
    if store.has_won(db, match.scope, winning_line(match)):
        return Unranked.REPEAT
    # A win was shown if all of it was, or all but one of its guesses, so long as that is two guesses or more.
    own = _steps(match.rules, _narrowing(match))[match.given :]
    is_shown = any(store.was_shown(db, match.scope, step) for step in (own[-2:] if len(own) >= 3 else own[-1:]))
    return Unranked.SHOWN if is_shown else None


def winning_line(match: Match) -> bytes:
    """Hash the guesses of a win."""
    return _hash([*_narrowing(match, -1), match.turns[-1].guess])


def with_known_help(match: Match) -> Match:
    """Mark a match as assisted once someone who has solved its clues joins in."""
    return match.with_help() if not match.asked_by(SOLVER).isdisjoint(match.guessers) else match


async def note_hint(app: App, scope: int, match: Match, guess: str) -> None:
    await app.write(store.note_lines_shown, scope, _after(match, len(match.turns), guess))


async def note_review(app: App, scope: int, match: Match, review: "Review") -> None:
    shown = _steps(match.rules, [turn.guess for turn in review.solver_line[:-1]])
    shown += [step for each in review.verdicts if each.better for step in _after(match, each.number - 1, each.better)]
    await app.write(store.note_lines_shown, scope, shown)


async def note_solution(app: App, scope: int, puzzle: Puzzle) -> None:
    shown = [*(turn.guess for turn in puzzle.opening), *puzzle.line[:-1]]
    await app.write(store.note_lines_shown, scope, _steps(puzzle.rules, shown))


async def games_about(app: App, request: Request, problem: Problem) -> list[Match]:
    """Find the open matches that share a row with the clues, or that have exactly the same words left."""
    fitting = set(narrow(problem.lexicon, problem.clues).words) if problem.clues else set()
    rows = {(clue.guess, clue.marks) for clue in problem.clues}
    found = await app.read(
        store.open_like, request.scope, request.channel, request.player, [guess for guess, _ in rows], len(fitting)
    )
    return [
        match
        for match in [await app.matches.resume(saved) for saved in found if fitting]
        if fitting.intersection(words := match.game.candidates)
        and (fitting == set(words) or any((turn.guess, turn.marks) in rows for turn in match.turns))
    ]


def is_theirs(match: Match, player: int) -> bool:
    return (player == match.starter and not match.is_opponent(player)) or player in match.guessers


async def note_solved(app: App, request: Request, helped: list[Match]) -> int:
    """Record that a player has solved the clues of some matches. Return how many of those they are playing."""
    theirs = {match.id for match in helped if is_theirs(match, request.player)}
    if helped:
        await app.write(store.note_help, request, SOLVER, theirs, {match.id for match in helped} - theirs)
    return len(theirs)


def _after(match: Match, played: int, guess: str) -> list[bytes]:
    """Hash the line that plays `guess` after the first `played` turns. With one word left, it adds nothing."""
    return _steps(match.rules, [*_narrowing(match, played), *([guess] if match.counts[played] > 1 else [])])[-1:]


def _narrowing(match: Match, played: int | None = None) -> list[str]:
    """List the guesses that ruled something out, of the first `played` or all. Padding does not make a line new."""
    return [
        turn.guess for turn, count in zip(match.turns[:played], match.counts, strict=False) if turn.remaining < count
    ]


def _steps(rules: Rules, guesses: Sequence[str]) -> list[bytes]:
    """Hash each beginning of a line. The order of its guesses is ignored, since it seldom changes the game."""
    return [_hash([rules.opponent, str(rules.seed), *sorted(guesses[: n + 1])]) for n in range(len(guesses))]


def _hash(words: Sequence[str]) -> bytes:
    return hashlib.sha256(" ".join(words).encode()).digest()[:12]
