"""Hints and reviews."""

from typing import TYPE_CHECKING

from bot.render.markup import fitted, mention
from bot.render.message import Attachment, Message, lines, small
from bot.render.modes import wording_of
from bot.service.coaching.coach import Hinted, Reviewed
from bot.service.model.match import Match
from bot.service.model.settings import Palette
from engine import Opponent
from engine.text import Text, Translator, as_is, decimal, joined, listed, sentences, tr, tr_n

if TYPE_CHECKING:
    from engine.solver.hints import Hint
    from engine.solver.review import Verdict

_REVIEWED_ROWS = 12
_TO_GO = tr("To go: the guesses that a word takes to finish on average, itself included.")


def advice(hinted: Hinted) -> Text:
    match, found = hinted.match, hinted.hint
    if special := wording_of(match).advice(found):
        return special
    if hinted.step > 1:
        return _guess_to_try(match, found)
    letters = listed(match.upper(found.letters), 4)
    if found.corridor:
        return sentences(
            tr_n(
                "This is a corridor: {n} word differs in one place.",
                "This is a corridor: {n} words differ in one place.",
                found.remaining,
            ),
            tr("Hard mode allows only one at a time.") if match.hard else tr("Test several letters in one guess."),
        )
    if found.remaining == 1 and found.letters:
        return tr("Only one word fits. It has {letter} in it.", letter=letters)
    if found.remaining == 1:
        return tr("Only one word fits. You have found all its letters.")
    if found.letters:
        return tr("Worth testing: {letters}.", letters=letters)
    return tr("No untried letter will help. Rearrange the ones that you have.")


def hint(hinted: Hinted) -> Message:
    again = tr("Ask again for a guess.") if hinted.step == 1 and hinted.hint.guess else None
    cost = small(sentences(again, tr("This game is now assisted, so it is not ranked.")))
    is_repeated = hinted.step > 2
    text = lines(tr("**Hint:** {hint}", hint=advice(hinted)), cost)
    return Message(text, private=hinted.match.is_private or is_repeated)


def turning_points(reviewed: Reviewed) -> Text:
    review, match = reviewed.review, reviewed.view.match
    found = []
    for verdict in review.verdicts:
        number, word = verdict.number, match.upper(verdict.guess)
        if number == review.dragged:
            found.append(tr("Dragged out by guess {number}, {word}.", number=number, word=word))
        if number != review.decided:
            continue
        if review.target_lost:
            found.append(tr("Decided by guess {number}, {word}, which lost the target.", number=number, word=word))
        elif verdict is review.verdicts[-1] and match.won:
            found.append(tr("Decided by guess {number}, {word}, which won.", number=number, word=word))
        else:
            found.append(tr("Decided by guess {number}, {word}, which left one word.", number=number, word=word))
    never = tr_n("Never decided: {n} word was left.", "Never decided: {n} words were left.", match.counts[-1])
    return sentences(*found) if found else never


def solver_line(reviewed: Reviewed) -> Text:
    match = reviewed.view.match
    line = reviewed.review.solver_line
    is_cornered = [False, *(turn.remaining == 1 for turn in line)]
    words = [match.lexicon.volunteered(turn.guess, is_last=last) for turn, last in zip(line, is_cornered, strict=False)]
    if len(words) <= match.given:
        return tr("The solver found no line.")
    return sentences(tr("The solver's line: {words}.", words=", ".join(words)), _why_over_par(reviewed, len(words)))


def _why_over_par(reviewed: Reviewed, guesses: int) -> Text | None:
    match = reviewed.view.match
    if guesses <= (par := match.mode.par(match)) or match.has_uploaded_words:
        return None
    if match.opponent is Opponent.CLASSIC and not match.hard:
        return tr(
            "Par is {par}, which takes planning all my replies ahead. This line plays one good word at a time.", par=par
        )
    return tr("Par is {par}, a typical result for such games. This one was harder.", par=par)


def narrowing(verdict: "Verdict") -> Text:
    """Skill goes by the mean or else the worst case, and that is shown wherever the opponent kept fewer words."""
    if verdict.before == 1:
        return tr("1 word left")
    fall = as_is("{} → {}", verdict.before, verdict.after)
    if verdict.mean:
        mean = decimal(verdict.mean, 2)
        # Translators: "to go" is the mean number of guesses that are still needed.
        aside = tr("lucky; {mean} to go", mean=mean) if verdict.lucky else tr("{mean} to go", mean=mean)
    elif verdict.after < verdict.worst_case:
        aside = (
            tr("lucky: at worst {words}", words=verdict.worst_case) if verdict.lucky else at_worst(verdict.worst_case)
        )
    else:
        return fall
    return as_is("{} ({})", fall, aside)


def at_worst(words: int) -> Text:
    return tr("at worst {words}", words=words)


def better(match: Match, verdict: "Verdict") -> Text | str:
    word = match.lexicon.volunteered(verdict.better or "", is_last=verdict.before == 1)
    if word and verdict.best_mean:
        return as_is("{} ({})", word, tr("{mean} to go", mean=decimal(verdict.best_mean, 2)))
    return as_is("{} ({})", word, at_worst(verdict.better_leaves or 0)) if word and verdict.before > 1 else word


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
            turning_points(reviewed),
            solver_line(reviewed),
        )

    alt = tr(
        "Line chart of the words left after each guess. This game: {ours}. The solver: {solvers}.",
        ours=_series(match.counts),
        solvers=_series([found.start, *(turn.remaining for turn in found.solver_line)]),
    )
    palette = (view.private_look if private else view.settings.look).palette
    picture = Attachment("review.png", lambda _, to: _draw(reviewed, palette, to), alt)
    return Message(fitted(write, _REVIEWED_ROWS), private, attachment=picture)


def _guess_to_try(match: Match, found: "Hint") -> Text:
    word = match.lexicon.volunteered(str(found.guess), is_last=found.remaining == 1)
    if found.remaining == 1:
        return tr("Only {word} fits.", word=word)
    aside = None
    if (rarer := found.rarer) and match.lexicon.may_volunteer(rarer.word):
        aside = tr("(The rare word {word} leaves {left}.)", word=match.upper(rarer.word), left=rarer.worst_case)
    return sentences(
        tr_n(
            "Try {word}. At worst it leaves {left} of {n} word.",
            "Try {word}. At worst it leaves {left} of {n} words.",
            found.remaining,
            word=word,
            left=found.worst_case or 0,
        ),
        aside,
    )


def _judged(match: Match, verdict: "Verdict") -> Text:
    player = "" if match.is_private else mention(match.players[verdict.number - 1])
    instead = tr("better: {guess}", guess=better(match, verdict)) if verdict.better else None
    figures = joined(" · ", [narrowing(verdict), tr("skill {score}", score=verdict.skill), instead])
    return lines(as_is("`{}` `{}` {}", str(verdict.number), match.upper(verdict.guess), player), small(figures))


def _series(counts: list[int]) -> Text:
    return listed([str(count) for count in counts], 30)


def _draw(reviewed: Reviewed, palette: Palette, to: Translator) -> bytes:
    from bot.render.pictures.review import draw_review

    return draw_review(reviewed.review.start, reviewed.view.match.game.turns, reviewed.review.solver_line, palette, to)
