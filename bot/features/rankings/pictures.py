"""A player's spread of guesses, over a strip of the last fortnight's dailies."""

from datetime import timedelta

from bot.core.settings import Palette
from bot.features.rankings.rules import RECENT_DAYS, Streak
from bot.views.canvas import COLOURS, DARK_INK, FAINT, INK, MUTED, card, png, size_to_fit, title, write
from engine.text import Translator, tr, tr_n

_WIDTH, _MARGIN, _BARS_TOP, _ROW, _BAR_LEFT, _LONGEST = 1280, 50, 120, 72, 150, 930


def draw_stats(bars: dict[str, int], streak: Streak, palette: Palette, to: Translator) -> bytes:
    """A part that has nothing in it is left out: the bars, or the strip."""
    strip_top = _BARS_TOP + len(bars) * _ROW + 120 if bars else _BARS_TOP
    image, draw = card(_WIDTH, strip_top + 190 if streak.recent else strip_top - 90)
    colour, tallest = COLOURS[palette].placed, max([1, *bars.values()])

    if bars:
        title(draw, (_MARGIN, 80), tr("Ranked wins, by their guesses").say(to), image)
    for row, (guesses, wins) in enumerate(bars.items()):
        top, right = _BARS_TOP + row * _ROW, _BAR_LEFT + max(6, _LONGEST * wins // tallest)
        write(draw, (_BAR_LEFT - 24, top + 28), guesses, size_to_fit(guesses, 44, _BAR_LEFT - 44), MUTED, "rm")
        draw.rectangle((_BAR_LEFT, top, right, top + 56), colour if wins else FAINT)
        write(draw, (right + 18, top + 28), to.number(wins), 44, INK if wins else MUTED, "lm")

    if not streak.recent:
        return png(image.reduce(2))
    days = tr_n("Daily streak: {n} day", "Daily streak: {n} days", streak.current)
    title(draw, (_MARGIN, strip_top - 34), days.say(to), image)
    step = (_WIDTH - 2 * _MARGIN + 10) // RECENT_DAYS
    for place in range(RECENT_DAYS):
        day, left = streak.today - timedelta(RECENT_DAYS - 1 - place), _MARGIN + place * step
        won = day in streak.days_won
        box = (left, strip_top, left + step - 10, strip_top + step - 10)
        draw.rounded_rectangle(box, 12, colour if won else None, colour if won else FAINT, 4)
        write(draw, (left + step / 2 - 5, strip_top + step / 2 - 5), str(day.day), 38, DARK_INK if won else MUTED, "mm")
    write(draw, (_MARGIN, strip_top + 136), tr("A filled day was won").say(to), 38, MUTED, "ls")
    write(draw, (_WIDTH - _MARGIN, strip_top + 136), tr("today").say(to), 38, MUTED, "rs")
    return png(image.reduce(2))
