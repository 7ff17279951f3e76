"""Hints, reviews, and the solver's answer to a puzzle from elsewhere, as Discord messages."""

from typing import TYPE_CHECKING

from bot.core.match import Match
from bot.core.settings import Palette
from bot.features.coach.rules import Hinted, Reviewed, Solved
from bot.features.rankings.fairness import is_theirs
from bot.views.advice import advice, at_worst, better, narrowing, solver_line, turning_points
from bot.views.markup import fitted, mention
from bot.views.message import Attachment, Message, lines, small
from bot.views.phrases import words_tags
from bot.views.solutions import as_read, certainty, chance, fitting, legend, masked
from engine.text import Text, Translator, as_is, decimal, joined, listed, sentences, tr, tr_n

if TYPE_CHECKING:
    from engine.solver.ranking import Suggestion
    from engine.solver.review import Verdict

_REVIEWED_ROWS = 12
_TO_GO = tr("To go: the guesses that a word takes to finish on average, itself included.")


def hint(hinted: Hinted) -> Message:
    again = tr("Ask again for a guess.") if hinted.match.hint_step == 1 and hinted.hint.guess else None
    cost = small(sentences(again, tr("This game is now assisted, so it is not ranked.")))
    is_repeated = hinted.match.hint_step > 2
    text = lines(tr("**Hint:** {hint}", hint=advice(*hinted)), cost)
    return Message(text, private=hinted.match.is_private or is_repeated)


def review(reviewed: Reviewed, *, private: bool) -> Message:
    view, match, found = reviewed.view, reviewed.view.match, reviewed.review

    def write(most: int) -> Text:
        key = [v for v in found.verdicts if v.number in (found.decided, found.dragged) or v is found.verdicts[-1]]
        chosen = list(dict.fromkeys([*key, *found.verdicts]))[:most]
        rest = len(found.verdicts) - len(chosen)
        skipped = tr_n("{n} other guess: see the picture.", "{n} other guesses: see the picture.", rest)
        return lines(
            tr("**Review**"),
            *(_judged(match, verdict) for verdict in sorted(chosen, key=lambda v: v.number)),
            small(skipped if rest else None),
            small(_TO_GO if any(v.mean for v in chosen) else None),
            turning_points(match, found),
            solver_line(match, found),
        )

    alt = tr(
        "Line chart of the words left after each guess. This game: {ours}. The solver: {solvers}.",
        ours=_series(match.counts),
        solvers=_series([found.start, *(turn.remaining for turn in found.solver_line)]),
    )
    palette = (view.private_look if private else view.settings.look).palette
    picture = Attachment("review.png", lambda _, to: _draw(reviewed, palette, to), alt)
    return Message(fitted(write, _REVIEWED_ROWS), private, attachment=picture)


def _judged(match: Match, verdict: "Verdict") -> Text:
    player = "" if match.is_private else mention(match.players[verdict.number - 1])
    instead = tr("better: {guess}", guess=better(match, verdict)) if verdict.better else None
    figures = joined(" · ", [narrowing(verdict), tr("skill {score}", score=verdict.skill), instead])
    return lines(as_is("`{}` `{}` {}", str(verdict.number), match.upper(verdict.guess), player), small(figures))


def _series(counts: list[int]) -> Text:
    return listed([str(count) for count in counts], 30)


def _draw(reviewed: Reviewed, palette: Palette, to: Translator) -> bytes:
    from bot.features.coach.pictures import draw_review

    return draw_review(reviewed.review.start, reviewed.view.match.game.turns, reviewed.review.solver_line, palette, to)


def solved(answer: Solved) -> Message:
    solution, clues, lexicon = answer.solution, answer.solution.puzzle.clues, answer.solution.puzzle.lexicon
    few = len(solution.advice.candidates) <= 2
    rows = [
        sentences(f"`{masked(solution, s.word)}`", joined(" · ", [None if few else _leaves(s), chance(s)]))
        for s in solution.advice.suggestions
    ]
    marked = tr_n(
        "{n} open game of yours will count as assisted.",
        "{n} open games of yours will count as assisted.",
        answer.games_marked,
    )
    notes = map(small, (None if few else legend(solution), as_read(clues), marked if answer.games_marked else None))
    rest = lines(certainty(solution), *rows, *notes)
    return Message(fitted(lambda most: lines(*words_tags(lexicon), *fitting(solution, most), rest), 20), True)


def _leaves(suggestion: "Suggestion") -> Text:
    worst = at_worst(suggestion.worst_case)
    if suggestion.expected_guesses is None:
        return joined(" · ", [worst, tr("{bits} bits", bits=decimal(suggestion.entropy_bits, 2))])
    return joined(" · ", [tr("about {mean} guesses", mean=decimal(suggestion.expected_guesses, 1)), worst])


def about_a_game(matches: list[Match], player: int) -> Text:
    channels = list(dict.fromkeys(f"<#{each.key.channel}>" for each in matches if not each.is_private))
    shared = tr_n(
        "These clues fit the game in {channels}.",
        "These clues fit the games in {channels}.",
        len(channels),
        channels=listed(channels, 3),
    )
    private = tr("These clues fit your own game.") if any(each.is_private for each in matches) else None
    cost = tr_n(
        "Solving them takes it out of the rankings, if you guess in it.",
        "Solving them takes those out of the rankings, if you guess in them.",
        len(matches),
    )
    if any(is_theirs(each, player) for each in matches):
        cost = tr_n(
            "Solving them takes it out of the rankings.",
            "Solving them takes those out of the rankings.",
            len(matches),
        )
    return sentences(private, shared if channels else None, cost)
