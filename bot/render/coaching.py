"""Hints and reviews."""

from typing import TYPE_CHECKING

from bot.render.markup import fitted, mention
from bot.render.message import Attachment, Message, lines
from bot.service.coaching.coach import Hinted, Reviewed
from bot.service.settings.preferences import Palette
from engine.spelling import counted, listed

if TYPE_CHECKING:
    from engine.solver.review import Verdict

_REVIEWED_ROWS = 12
_TO_GO = "-# To go: the guesses that a word takes to finish on average, itself included."


def advice(hinted: Hinted) -> str:
    match, found = hinted.match, hinted.hint
    if own := match.mode.advice(match, found):
        return own
    letters = listed(list(found.letters.upper()), 4)
    if hinted.step > 1:
        word = str(found.guess).upper()
        if found.remaining == 1:
            return f"Only {word} fits."
        aside = f" (The rare word {found.rarer.word.upper()} leaves {found.rarer.worst_case:,}.)" if found.rarer else ""
        return f"Try {word}. At worst it leaves {found.worst_case:,} of {found.remaining:,} words.{aside}"
    if found.corridor:
        way = "Hard mode allows only one at a time." if match.hard else "Test several letters in one guess."
        return f"This is a corridor: {found.remaining} words differ in one place. {way}"
    if found.remaining == 1:
        return "Only one word fits. " + (f"It has {letters} in it." if letters else "You have found all its letters.")
    return f"Worth testing: {letters}." if letters else "No untried letter will help. Rearrange the ones that you have."


def hint(hinted: Hinted) -> Message:
    again = "Ask again for a guess. " if hinted.step == 1 and hinted.hint.guess else ""
    text = lines(f"**Hint:** {advice(hinted)}", f"-# {again}This game is now assisted, so it is not ranked.")
    return Message(text, private=hinted.match.is_private or hinted.step > 2)  # by then the channel has seen it


def turning_points(reviewed: Reviewed) -> str:
    review = reviewed.review
    sentences = []
    for verdict in review.verdicts:
        turn = f"guess {verdict.number}, {verdict.guess.upper()}"
        if verdict.number == review.dragged:
            sentences.append(f"Dragged out by {turn}.")
        if verdict.number == review.decided:
            found = "won" if verdict is review.verdicts[-1] and reviewed.view.match.won else "left one word"
            sentences.append(f"Decided by {turn}, which {'lost the target' if review.target_lost else found}.")
    return " ".join(sentences) or f"Never decided: {reviewed.view.match.counts[-1]:,} words were left."


def solver_line(reviewed: Reviewed) -> str:
    match, words = reviewed.view.match, [turn.guess.upper() for turn in reviewed.review.solver_line]
    if match.par and len(words) > match.par:
        return f"The solver's line: {', '.join(words)}. Par takes a rare word."
    return f"The solver's line: {', '.join(words)}." if len(words) > match.given else "The solver found no line."


def narrowing(verdict: "Verdict") -> str:
    """Skill goes by the mean or else the worst case, and that is shown wherever the opponent kept fewer words."""
    if verdict.before == 1:
        return "1 word left"
    if verdict.mean:
        return f"{verdict.before:,} → {verdict.after:,} ({'lucky; ' * verdict.lucky}{verdict.mean:.2f} to go)"
    risk = f" ({'lucky: ' * verdict.lucky}at worst {verdict.worst_case:,})" * (verdict.after < verdict.worst_case)
    return f"{verdict.before:,} → {verdict.after:,}{risk}"


def better(verdict: "Verdict") -> str | None:
    if verdict.better is None:
        return None
    if verdict.best_mean:
        return f"{verdict.better.upper()} ({verdict.best_mean:.2f} to go)"
    return verdict.better.upper() + ("" if verdict.before == 1 else f" (at worst {verdict.better_leaves:,})")


def review(reviewed: Reviewed, *, private: bool) -> Message:
    view, match, found = reviewed.view, reviewed.view.match, reviewed.review

    def write(most: int) -> str:
        key = [v for v in found.verdicts if v.number in (found.decided, found.dragged) or v is found.verdicts[-1]]
        chosen = list(dict.fromkeys([*key, *found.verdicts]))[:most]
        rows = []
        for v in sorted(chosen, key=lambda v: v.number):
            rows.append(
                f"`{v.number}` `{v.guess.upper()}` {'' if match.is_private else mention(match.players[v.number - 1])}"
            )
            rows.append(f"-# {narrowing(v)} · skill {v.skill}" + (f" · better: {better(v)}" if v.better else ""))
        rest = len(found.verdicts) - len(chosen)
        skipped = f"-# {counted(rest, 'other guess')}: see the picture." if rest else None
        retry = "-# Another try at this puzzle will count as assisted." if match.mode.will_be_retried(match) else None
        means = _TO_GO if any(v.mean for v in chosen) else None
        return lines("**Review**", *rows, skipped, means, turning_points(reviewed), solver_line(reviewed), retry)

    ours, solvers = match.counts, [found.start, *(turn.remaining for turn in found.solver_line)]
    alt = f"Line chart of the words left after each guess. This game: {_series(ours)}. The solver: {_series(solvers)}."
    palette = (view.private_look if private else view.settings.look).palette
    picture = Attachment("review.png", lambda _: _draw(reviewed, palette), alt)
    return Message(fitted(write, _REVIEWED_ROWS), private, attachment=picture)


def _series(counts: list[int]) -> str:
    return listed([str(count) for count in counts], 30)


def _draw(reviewed: Reviewed, palette: Palette) -> bytes:
    from bot.render.pictures.review import draw_review

    return draw_review(reviewed.review.start, reviewed.view.match.game.turns, reviewed.review.solver_line, palette)
