"""A result against par, in words."""

from engine.text import Text, as_is, tr, tr_n

# Translators: a score in golf. It stands alone after a label, as in "That is {score}." or "Today: {score}."
_NAMES = (tr("par"), tr("a bogey (+1)"), tr("a double bogey (+2)"), tr("a triple bogey (+3)"))


def golf(guesses: int, par: int, *, assisted: bool = False) -> Text:
    over = guesses - par
    if over < 0:
        score = tr_n("{n} under par", "{n} under par", -over)
    else:
        score = _NAMES[over] if over < len(_NAMES) else tr_n("{n} over par", "{n} over par", over)
    return tr("{score}, assisted", score=score) if assisted else score


def to_par(guesses: int, par: int = 0) -> Text:
    # Translators: level with par, where another score would be +1 or -1.
    return as_is(f"{guesses - par:+d}") if guesses != par else tr("even")
