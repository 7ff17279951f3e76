"""The board as letter tiles over a keyboard."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.core.settings import Palette
from bot.views.canvas import COLOURS, DARK_INK, FAINT, INK, MUTED, card, extent, png, write
from engine import Game
from engine.marks import GREEN, GREY, YELLOW
from engine.text import Translator

_KEY_WIDTH, _KEY_HEIGHT, _GAP, _MARGIN, _COUNT_WIDTH = 44, 50, 6, 20, 66
_SMOOTHING = 3
_EMOJI_SIZE = 128


def draw_grid(game: Game, palette: Palette, rows: int, to: Translator) -> bytes:
    alphabet = game.lexicon.alphabet
    length, turns = game.rules.length, game.turns[-rows:]
    tile = 64 if length <= 6 else 52 if length <= 8 else 46
    step = tile + _GAP
    grid_width, keys_width = length * step - _GAP, max(10, *map(len, alphabet.rows)) * (_KEY_WIDTH + _GAP) - _GAP
    width = 2 * _MARGIN + max(keys_width, grid_width + _COUNT_WIDTH)
    left = min((width - grid_width) // 2, width - _MARGIN - _COUNT_WIDTH - grid_width)
    keys_top = _MARGIN + (len(turns) + (game.outcome is None)) * step + _MARGIN - _GAP
    image, draw = card(width, keys_top + len(alphabet.rows) * (_KEY_HEIGHT + _GAP) - _GAP + _MARGIN)

    for row, turn in enumerate(turns):
        top = _MARGIN + row * step
        for place, (letter, mark) in enumerate(zip(alphabet.upper(turn.guess), turn.marks, strict=True)):
            image.paste(_tile(letter, *_paint(mark, palette, INK), tile, tile), (left + place * step, top))
        write(draw, (left + grid_width + 12, top + tile / 2), to.number(turn.remaining), 20, MUTED, "lm")
    for place in range(length if game.outcome is None else 0):
        image.paste(_tile("", None, INK, tile, tile), (left + place * step, _MARGIN + len(turns) * step))

    keyboard = game.keyboard
    for row, letters in enumerate(alphabet.rows):
        indent = (width - len(letters) * (_KEY_WIDTH + _GAP) + _GAP) // 2
        for place, letter in enumerate(letters):
            key = _tile(
                alphabet.upper(letter), *_paint(keyboard.get(letter), palette, "#868b95"), _KEY_WIDTH, _KEY_HEIGHT
            )
            image.paste(key, (indent + place * (_KEY_WIDTH + _GAP), keys_top + row * (_KEY_HEIGHT + _GAP)))
    return png(image)


def draw_tile(letter: str, mark: str, palette: Palette) -> bytes:
    """Draw an emoji. Discord shows it about 22 pixels high, so the letter is large and heavy."""
    size = _EMOJI_SIZE * _SMOOTHING
    fill, ink = ("#5c6069", INK) if mark == GREY else _paint(mark, palette, INK)
    draw = ImageDraw.Draw(image := Image.new("RGBA", (size, size), fill + "00"))
    draw.rounded_rectangle((size * 0.04, size * 0.04, size * 0.96, size * 0.96), size * 0.12, fill)
    _write_within(draw, letter, (size, size), round(size * 0.68), ink)
    return png(image.reduce(_SMOOTHING))


def _paint(mark: str | None, palette: Palette, ink_if_out: str) -> tuple[str, str]:
    colours = COLOURS[palette]
    if mark == GREY:
        return FAINT, ink_if_out
    return {GREEN: colours.placed, YELLOW: colours.present, None: "#e4e6ea"}[mark], DARK_INK


@lru_cache(maxsize=1024)
def _tile(letter: str, fill: str | None, ink: str, width: int, height: int) -> Image.Image:
    """Draw a tile large and shrink it, since Pillow does not smooth corners."""
    image, draw = card(width * _SMOOTHING, height * _SMOOTHING)
    box = (0, 0, image.width - 1, image.height - 1)
    draw.rounded_rectangle(box, 7 * _SMOOTHING, fill, outline=fill or FAINT, width=2 * _SMOOTHING)
    _write_within(draw, letter, image.size, round(0.56 * image.width), ink)
    return image.reduce(_SMOOTHING)


def _write_within(draw: ImageDraw.ImageDraw, letter: str, tile: tuple[int, int], size: int, ink: str) -> None:
    """Write on the baseline that centres a plain capital. A wide or accented letter shrinks until it fits."""
    width, height = tile
    baseline = height / 2 + 0.35 * size
    left, top, right, bottom = extent(letter or "I", size)
    room = (
        0.78 * width / (right - left),
        (baseline - 0.11 * height) / -top,
        (0.91 * height - baseline) / max(1, bottom),
    )
    write(draw, (width / 2, baseline), letter, round(size * min(1, *room)), ink, "ms", bold=size / 40)
