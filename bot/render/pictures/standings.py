"""The leading players, each with a bar for their points."""

from collections.abc import Sequence

from bot.render import names
from bot.render.pictures.canvas import COLOURS, INK, MUTED, card, drawable, png, title, width_of, write
from bot.service.model.settings import Palette
from engine.text import Translator, tr

_WIDTH, _MARGIN, _TOP, _ROW, _NAME_LEFT, _BAR_LEFT, _LONGEST, _SIZE = 1280, 50, 130, 84, 140, 560, 490, 46


def draw_standings(heading: str, players: Sequence[tuple[int, str, float]], palette: Palette, to: Translator) -> bytes:
    """Each player is a place, a name and points."""
    image, draw = card(_WIDTH, _TOP + len(players) * _ROW + 30)
    title(draw, (_MARGIN, 84), heading, image)
    most = max(points for *_, points in players)
    for row, (place, name, points) in enumerate(players):
        top, right = _TOP + row * _ROW, _BAR_LEFT + max(6, _LONGEST * points / most)
        write(draw, (_NAME_LEFT - 28, top + 32), str(place), _SIZE, MUTED, "rm")
        shown = _fitting(name)
        write(draw, (_NAME_LEFT, top + 32), shown or tr("(see the list)").say(to), _SIZE, INK if shown else MUTED, "lm")
        draw.rectangle((_BAR_LEFT, top, right, top + 64), COLOURS[palette].placed)
        write(draw, (right + 18, top + 32), to.number(points), _SIZE, INK, "lm")
    return png(image.reduce(2))


def _fitting(name: str) -> str:
    """As much of a name as the font has and the column holds. Not every Pillow can lay out right-to-left text."""
    name = "" if names.is_right_to_left(name) else drawable(names.visible(name, 32, 0))
    shortened = (names.visible(name, most, 0) for most in range(32, 1, -1))
    return next((each for each in shortened if width_of(each, _SIZE) <= _BAR_LEFT - _NAME_LEFT - 20), "")
