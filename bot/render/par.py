"""A result against par, in words."""

from engine.text import Text, tr, tr_n


def against_par(over: int) -> Text:
    if over < 0:
        return tr_n("{n} under par", "{n} under par", -over)
    # Translators: a score in golf. It stands alone, as in "That is {score}."
    return tr_n("{n} over par", "{n} over par", over) if over else tr("par")
