"""The candidates falling turn by turn, beside the solver's own line."""

from collections.abc import Sequence
from math import ceil, log10

from bot.core.settings import Palette
from bot.views.canvas import CARD, COLOURS, FAINT, MUTED, card, png, title, write
from engine import Turn
from engine.text import Translator, tr

# Drawn at twice the size and shrunk, since Pillow does not smooth lines.
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 1400, 960, 170, 1320, 220, 800
_LABELLED_TURNS = 10


def draw_review(start: int, played: Sequence[Turn], solvers: Sequence[Turn], palette: Palette, to: Translator) -> bytes:
    image, draw = card(_WIDTH, _HEIGHT)
    turns, decades = max(len(played), len(solvers)), max(1.0, log10(start))
    ours = COLOURS[palette].present

    def point(turn: int, words: int) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * turn / turns, _BOTTOM - (_BOTTOM - _TOP) * log10(words) / decades

    title(draw, (50, 80), tr("Words left after each guess").say(to), image)
    for power in range(int(decades) + 1):
        y = point(0, 10**power)[1]
        draw.line((_LEFT, y, _RIGHT, y), FAINT, 2)
        write(draw, (_LEFT - 30, y), to.number(10**power), 40, MUTED, "rm")
    # Translators: "start" and "guess" label the axis that counts the guesses.
    for turn in range(0, turns + 1, ceil(turns / _LABELLED_TURNS)):
        write(draw, (point(turn, 1)[0], _BOTTOM + 66), str(turn) if turn else tr("start").say(to), 40, MUTED, "ms")
    write(draw, ((_LEFT + _RIGHT) / 2, _HEIGHT - 36), tr("guess").say(to), 40, MUTED, "ms")

    # Hollow and filled dots tell the two lines apart without colour, and a hollow one shows round a filled one.
    for name, line, colour, fill, radius, legend in (
        (tr("the solver"), solvers, MUTED, CARD, 20, 560),
        (tr("this game"), played, ours, ours, 13, 50),
    ):
        points = [point(turn, words) for turn, words in enumerate([start, *(turn.remaining for turn in line)])]
        draw.line(points, colour, 8, joint="curve")
        draw.line((legend, 140, legend + 90, 140), colour, 8)
        for dot in [*(points if turns <= 3 * _LABELLED_TURNS else points[-1:]), (legend + 45, 140)]:
            draw.circle(dot, radius, fill, colour, 6)
        write(draw, (legend + 110, 140), name.say(to), 44, colour, "lm")
    for number, turn_played in enumerate(played if turns <= _LABELLED_TURNS else (), 1):
        x, y = point(number, turn_played.remaining)
        write(draw, (x + 12, y - 28), to.number(turn_played.remaining), 42, ours, "ls")
    return png(image.reduce(2))
