"""Hints, reviews, and the solver's answer to a puzzle from elsewhere, as Discord messages."""

import re
from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from bot.core.match import Match
from bot.core.settings import Look, Palette, Style
from bot.features.coach.rules import Hinted, Reviewed, Solved
from bot.features.play.wording import wording_of
from bot.features.rankings.fairness import is_theirs
from bot.views.advice import advice, at_worst, better, narrowing, solver_line, turning_points
from bot.views.markup import fitted, mention, square_row
from bot.views.message import Accent, Attachment, Message, blocks, heading, headline, lines, small
from bot.views.phrases import words_tags
from bot.views.solutions import certainty, chance, colours_read, fitting, legend, masked
from bot.views.tiles import SQUARES, spoken
from engine.clues.reading import Clue
from engine.text import Text, Translator, as_is, decimal, joined, listed, sentences, tr, tr_n

if TYPE_CHECKING:
    from engine.solver.ranking import Suggestion
    from engine.solver.review import Verdict

_PAGE, _FEW = 6, 6  # guesses on a page of a review, and words that a solution names
_MOST_ROWS = 8  # of clues that are drawn as squares
_TO_GO = tr("To go: the guesses that a word takes to finish on average, itself included.")


def hint(hinted: Hinted) -> Message:
    again = tr("Ask again for a guess.") if hinted.match.hint_step == 1 and hinted.hint.guess else None
    assisted = tr("This game is now assisted, so it is not ranked.")
    cost = small(sentences(again, assisted if hinted.match.mode.is_scored(hinted.match) else None))
    is_repeated = hinted.match.hint_step > 2
    text = lines(tr("**Hint:** {hint}", hint=advice(*hinted)), cost)
    return Message(text, private=hinted.match.is_private or is_repeated)


def review(reviewed: Reviewed, *, private: bool) -> Message:
    """Give a verdict, and the one guess that lost the most."""
    match, verdicts = reviewed.view.match, reviewed.review.verdicts
    skill = sum(each.skill for each in verdicts) // len(verdicts)
    guesses = tr_n("In {n} guess", "In {n} guesses", len(match.turns))
    score = as_is("{}: {}.", guesses, wording_of(match).score()) if match.won and not match.has_uploaded_words else None
    story = turning_points(match, reviewed.review)
    verdict = lines(heading(tr("Review: {score} out of 100", score=skill)), sentences(score, story))
    key = tr("I can find no guess to improve.")
    if improvable := [each for each in verdicts if each.better]:
        lost = reviewed.review.decided if reviewed.review.target_lost else None
        worst = min(improvable, key=lambda each: (each.number != lost, each.skill))
        key = lines(tr("**The guess that mattered most**"), _judged(match, worst))
    return Message(blocks(verdict, key), private, accent=Accent.PAGE)


def pages(reviewed: Reviewed) -> int:
    return ceil(len(reviewed.review.verdicts) / _PAGE)


def every_guess(reviewed: Reviewed, page: int) -> Message:
    match, shown = reviewed.view.match, reviewed.review.verdicts[page * _PAGE :][:_PAGE]
    rows = lines(heading(tr("Every guess")), *(_judged(match, each) for each in shown))
    return Message(blocks(rows, small(_TO_GO if any(each.mean for each in shown) else None)), True, accent=Accent.PAGE)


def chart(reviewed: Reviewed) -> Message:
    match, found = reviewed.view.match, reviewed.review
    counts = tr(
        "This game: {ours}. The solver: {solvers}.",
        ours=_series(match.counts),
        solvers=_series([found.start, *(turn.remaining for turn in found.solver_line)]),
    )
    title, line = heading(tr("The solver's game")), solver_line(match, found)
    alt, palette = (
        sentences(tr("Line chart of the words left after each guess."), counts),
        reviewed.view.private_look.palette,
    )
    without = blocks(title, lines(line, small(sentences(as_is("{}.", tr("Words left after each guess")), counts))))
    picture = Attachment("review.png", lambda _, to: _draw(reviewed, palette, to), alt, without)
    return Message(blocks(title, line), True, attachment=picture, accent=Accent.PAGE)


def _judged(match: Match, verdict: "Verdict") -> Text:
    player = "" if match.is_private else mention(match.players[verdict.number - 1])
    figures = joined(" · ", [narrowing(verdict), tr("skill {score}", score=verdict.skill)])
    instead = tr("better: {guess}", guess=better(match, verdict)) if verdict.better else None
    return lines(
        as_is("`{}` `{}` {}", str(verdict.number), match.upper(verdict.guess), player), small(figures), instead
    )


def _series(counts: list[int]) -> Text:
    return listed([str(count) for count in counts], 30)


def _draw(reviewed: Reviewed, palette: Palette, to: Translator) -> bytes:
    from bot.features.coach.pictures import draw_review

    return draw_review(reviewed.review.start, reviewed.view.match.game.turns, reviewed.review.solver_line, palette, to)


def solved(answer: Solved, look: Look, *, in_full: bool = False) -> Message:
    """Give the best guess, the clues as they were read, and a few of the words left. `in_full` adds the rest."""
    solution, clues, lexicon = answer.solution, answer.solution.puzzle.clues, answer.solution.puzzle.lexicon
    best, *others = solution.advice.suggestions
    few = len(solution.advice.candidates) <= 2

    def figures(each: "Suggestion") -> Text:
        return joined(" · ", [None if few else _leaves(each), chance(each)])

    top = lines(
        headline(tr("Try {word}", word=masked(solution, best.word))),
        figures(best),
        small(joined(" · ", words_tags(lexicon))),
    )
    marked = tr_n(
        "{n} open game of yours will count as assisted.",
        "{n} open games of yours will count as assisted.",
        answer.games_marked,
    )
    read = lines(clue_rows(clues, look), small(colours_read(clues)), small(marked if answer.games_marked else None))
    if answer.is_won:
        return Message(blocks(headline(tr("Solved!")), read), True, accent=Accent.PAGE)
    if not in_full:
        left, *rarer = fitting(solution, _FEW, 2 if solution.advice.answers else _FEW)
        return Message(blocks(top, read, lines(left, *map(small, rarer))), True, accent=Accent.PAGE)
    rows = [sentences(f"`{masked(solution, each.word)}`", figures(each)) for each in others]
    rest = lines(certainty(solution), *rows, small(None if few else legend(solution)))
    return Message(
        fitted(lambda most: blocks(top, read, lines(*fitting(solution, most)), rest), 20), True, accent=Accent.PAGE
    )


def clue_rows(clues: Sequence[Clue], look: Look) -> Text:
    """Show clues so that `clues_in` can read them back. They are too long for a button's id."""
    if len(clues) > _MOST_ROWS:
        return as_is("`{}`", " ".join(map(str, clues)))
    if look.style is Style.WORDS:
        return lines(*(as_is("`{}` {}", str(each), spoken(each.word, each.marks)) for each in clues))
    return lines(*(square_row(each.word, each.marks, look.palette).rstrip() for each in clues))


def clues_in(text: str) -> list[str]:
    to_marks = {ord(square): mark for each in SQUARES.values() for square, mark in zip(each, "012", strict=True)}
    found = re.findall(r"([⬜🟨🟩⬛🟦🟧]+)\s`(\w+)`|\b(\w+=[012]+)", text)
    return [typed or f"{word}={row.translate(to_marks)}" for row, word, typed in found]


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
