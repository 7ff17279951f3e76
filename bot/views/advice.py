"""The words of a hint and of a review, for both Discord and the terminal."""

from typing import TYPE_CHECKING

from bot.core.match import Match
from engine import Opponent
from engine.text import Text, as_is, decimal, listed, sentences, tr, tr_n

if TYPE_CHECKING:
    from engine.solver.hints import Hint
    from engine.solver.review import Review, Verdict


def advice(match: Match, found: "Hint") -> Text:
    """Word a hint. The first at a position is a nudge, and later ones name a guess."""
    if match.rules.target and (special := _towards_the_target(match, found)):
        return special
    if match.hint_step > 1:
        return _guess_to_try(match, found)
    letters = listed(match.upper(found.letters), 4)
    if found.corridor:
        return sentences(
            tr_n(
                "This is a corridor: {n} word differs in one place.",
                "This is a corridor: {n} words differ in one place.",
                found.remaining,
            ),
            tr("Hard mode allows only one at a time.")
            if match.rules.hard
            else tr("Test several letters in one guess."),
        )
    if found.remaining == 1 and found.letters:
        return tr("Only one word fits. It has {letter} in it.", letter=letters)
    if found.remaining == 1:
        return tr("Only one word fits. You have found all its letters.")
    if found.letters:
        return tr("Worth testing: {letters}.", letters=letters)
    return tr("No untried letter will help. Rearrange the ones that you have.")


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


def _towards_the_target(match: Match, hint: "Hint") -> Text | None:
    target = match.upper(str(match.rules.target))
    if hint.guess is None:
        return tr("I can find no way to force {target} from here. Undo may help.", target=target)
    if match.hint_step == 1:
        letters = tr("Try a word with {letters}.", letters=listed(match.upper(hint.letters), 4))
        return sentences(_way_to(target, hint), letters if hint.letters and hint.remaining > 1 else None)
    if hint.remaining == 1:
        return None
    if hint.worst_case == 1:
        return tr("Try {word}. It leaves only {target}.", word=match.lexicon.volunteered(hint.guess), target=target)
    return tr_n(
        "Try {word}. It keeps {target} among {n} word.",
        "Try {word}. It keeps {target} among {n} words.",
        hint.worst_case or 0,
        word=match.lexicon.volunteered(hint.guess),
        target=target,
    )


def _way_to(target: str, hint: "Hint") -> Text:
    guesses = hint.line_length or 0
    if hint.needs_a_rare_word:
        return tr_n(
            "{target} can be forced in {n} more guess, with a rare word or two.",
            "{target} can be forced in {n} more guesses, with a rare word or two.",
            guesses,
            target=target,
        )
    return tr_n(
        "{target} can be forced in {n} more guess.",
        "{target} can be forced in {n} more guesses.",
        guesses,
        target=target,
    )


def turning_points(match: Match, review: "Review") -> Text:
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


def solver_line(match: Match, review: "Review") -> Text:
    line = review.solver_line
    is_cornered = [False, *(turn.remaining == 1 for turn in line)]
    words = [match.lexicon.volunteered(turn.guess, is_last=last) for turn, last in zip(line, is_cornered, strict=False)]
    if len(words) <= match.given:
        return tr("The solver found no line.")
    return sentences(tr("The solver's line: {words}.", words=", ".join(words)), _why_over_par(match, len(words)))


def _why_over_par(match: Match, guesses: int) -> Text | None:
    if guesses <= (par := match.par) or match.has_uploaded_words:
        return None
    if match.rules.opponent is Opponent.CLASSIC and not match.rules.hard:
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
