"""A result against par, in words."""

_NAMES = ("par", "a bogey", "a double bogey", "a triple bogey")


def golf(guesses: int, par: int) -> str:
    over = guesses - par
    if over < 0:
        return f"{-over} under par"
    name = _NAMES[over] if over < len(_NAMES) else f"{over} over par"
    return f"{name} (+{over})" if 0 < over < len(_NAMES) else name


def to_par(guesses: int, par: int) -> str:
    return f"{guesses - par:+d}" if guesses != par else "even"
