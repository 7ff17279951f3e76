"""The solver's help inside a channel: hints, reviews, and puzzles from elsewhere."""

import asyncio
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bot.service.coaching import solving
from bot.service.coaching.solving import Problem, Question, Solution
from bot.service.matches import group_rules
from bot.service.matches.group_rules import Petition
from bot.service.matches.repository import Repository
from bot.service.model.match import Ask, Match, MatchView
from bot.service.model.refusals import UNRANKS_A_TRY, AboutAGame, HintsOff, NeedsConfirming, NoGame
from bot.service.model.request import Request, Snapshot
from bot.service.rankings import lines
from bot.service.saving import saving
from bot.service.solver.lanes import GAME, HINT, PROOF, PUZZLE
from bot.service.solver.pool import Order, SolverPool
from bot.service.solver.puzzles import Puzzles, daily_id
from bot.service.words.standard import WordLists
from bot.store.store import Store
from engine.clues import narrow
from engine.goals import Goal
from engine.refusals import NotAllowed
from engine.solver import book
from engine.solver.budget import SECOND
from engine.text import tr

if TYPE_CHECKING:
    from engine.solver.hints import Hint
    from engine.solver.review import Review

_MANY_WORDS = 300
_WORK = {Goal.EXACT: 6 * SECOND, Goal.MEAN: 6 * SECOND}  # and for the goals that search nothing, a second


@dataclass(frozen=True, slots=True)
class Hinted:
    match: Match
    hint: "Hint"

    @property
    def step(self) -> int:
        """Step 1 is a nudge, step 2 names a guess, and later steps repeat that guess."""
        return self.match.hint_step


@dataclass(frozen=True, slots=True)
class Reviewed:
    view: MatchView
    review: "Review"


@dataclass(frozen=True, slots=True)
class Solved:
    solution: Solution
    games_marked: int


class Coach:
    def __init__(
        self, matches: Repository, store: Store, lists: WordLists, solver: SolverPool, puzzles: Puzzles
    ) -> None:
        self._matches, self._store, self._lists, self._solver, self._puzzles = matches, store, lists, solver, puzzles

    async def hint(self, request: Request) -> Hinted | Petition:
        async def decide(snapshot: Snapshot) -> Hinted | Petition:
            snapshot.require_allowed()
            _require_hints(snapshot)
            match, store = snapshot.open_match(), self._store
            if not match.mode.offers_hints:
                raise NotAllowed(tr("This kind of game has no hints."))
            if vote := group_rules.vote_for_hint(request, match):
                await self._matches.commit(request, snapshot.view(), match.with_ask(vote.kind, request.player))
                return vote
            # A public request for a hint has already stated the cost.
            if match.may_be_ranked and not (request.confirmed or match.asked_by(Ask.HINT)):
                cost = UNRANKS_A_TRY if match.due_at else tr("That takes this game out of the rankings.")
                raise NeedsConfirming(cost, match, "hint")
            route = GAME if match.game.rules.target else HINT
            order = Order(request.scope, request.player, route, ("hint", match.position_key), match=match.id)
            hint, hinted = await self._solver.run(order, lambda: _hint(match)), match.with_hint()
            if hinted.hint_step > 1 and hint.guess:
                shown = [*lines.narrowing(match), *[hint.guess] * (hint.remaining > 1)]
                await store.scores.note_lines_shown(request.scope, lines.steps(match.game.rules, shown)[-1:])
            return Hinted((await self._matches.commit(request, snapshot.view(), hinted)).match, hint)

        return await self._matches.change(request, decide)

    async def review(self, request: Request) -> Reviewed:
        """Review a button's match, or else the last match to finish."""
        snapshot = await self._matches.load(request, match=request.match, finished=True)
        snapshot.require_allowed()
        snapshot.require_not_barred()
        match, store = snapshot.match, self._store
        if match is None or not match.outcome:
            raise NoGame(tr("There is no finished game here to review."))
        if not match.has_guesses:
            raise NotAllowed(tr("Nobody guessed in that game, so there is nothing to review."))
        with saving(tr("No review was given.")):
            race = await store.races.of_round(match.key.round) if match.key.round else None
            if race and race.is_running and race.round == match.key.round:
                raise NotAllowed(tr("A review shows the winning line, so it waits until this round is over."))
            # A replay of a daily is a solo game, so its key names no round.
            id_ = daily_id(match.day, match.language) if match.day and match.is_private else match.key.round
            round_ = await self._puzzles.stored(id_) if id_ else None
            line = round_.puzzle.line if round_ else ()
            key, size = ("review", match.position_key, match.seed, match.given, line), 1 + len(match.turns) // 10
            order = Order(request.scope, request.player, GAME, key, size)
            review = await self._solver.run(order, lambda: _review(match, line))
            await store.scores.note_lines_shown(request.scope, _shown_in(review, match))
        return Reviewed(snapshot.view(match), review)

    async def asking_for_hints(self, scope: int) -> list[Match]:
        return [await self._matches.resume(each) for each in await self._store.matches.prompting(scope, Ask.HINT)]

    async def solve(self, request: Request, question: Question, *, confirmed: bool = False) -> Solved:
        _require_hints(snapshot := await self._matches.load(request))
        question, player = replace(question, language=question.language or snapshot.settings.language), request.player
        puzzle = await asyncio.to_thread(solving.read, self._lists, question)
        with saving(tr("No answer was given.")):
            helped = await self._about(request, puzzle)
            if not confirmed and (
                costly := [m for m in helped if not (m.assisted or player in m.asked_by(Ask.SOLVER))]
            ):
                raise AboutAGame(puzzle.clues, costly, player)
            work = _WORK.get(question.goal, SECOND)
            solution = await self._solver.run(_order(request, puzzle), lambda: solving.solve(puzzle, work))
            theirs = {match.id for match in helped if match.involves(player)}
            if helped:
                await self._store.matches.note_help(request, Ask.SOLVER, theirs, {m.id for m in helped} - theirs)
        return Solved(solution, len(theirs))

    async def _about(self, request: Request, puzzle: Problem) -> list[Match]:
        """Find the open matches that share a row with the clues, or that have exactly the same words left."""
        fitting = set(narrow(puzzle.lexicon, puzzle.clues).words) if puzzle.clues else set()
        rows = {(clue.guess, clue.marks) for clue in puzzle.clues}
        found = await self._store.matches.open_like(
            request.scope, request.channel, request.player, [guess for guess, _ in rows], len(fitting)
        )
        return [
            match
            for match in [await self._matches.resume(saved) for saved in found if fitting]
            if fitting.intersection(words := match.game.candidates)
            and (fitting == set(words) or any((turn.guess, turn.marks) in rows for turn in match.turns))
        ]


def _order(request: Request, puzzle: Problem) -> Order:
    """Choose the lanes for a question. With many words left, a proof uses its whole budget."""
    question, lexicon = puzzle.question, puzzle.lexicon
    position = narrow(lexicon.widened if question.all_words else lexicon, puzzle.clues, hard=question.hard)
    is_proof = question.goal in _WORK and len(position) > _MANY_WORDS and not book.look_up(position)
    key = None if puzzle.clues else (lexicon.id, replace(question, clues=""))
    return Order(request.scope, request.player, PROOF if is_proof else PUZZLE, key, size=len(lexicon.guesses) // 200)


def _shown_in(review: "Review", match: Match) -> set[bytes]:
    rules = match.game.rules
    shown = set(lines.steps(rules, [turn.guess for turn in review.solver_line[:-1]]))
    for verdict in review.verdicts:
        if verdict.better:
            line = [*lines.narrowing(match, verdict.number - 1), *[verdict.better] * (verdict.before > 1)]
            shown.update(lines.steps(rules, line)[-1:])
    return shown


def _require_hints(snapshot: Snapshot) -> None:
    if not snapshot.settings.hints:
        raise HintsOff(tr("This server has turned off hints and the solver."))


def _hint(match: Match) -> "Hint":
    from engine.solver.hints import hint

    return hint(match.game)


def _review(match: Match, par_line: tuple[str, ...]) -> "Review":
    from engine.solver.review import review

    return review(match.game, match.given, par_line)
