"""What the pictures share: colours, the font, and a dark card that reads the same on a light theme and a dark one."""

import io
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.core.settings import Palette

CARD, FAINT, MUTED, INK, DARK_INK = "#1b1d21", "#3a3d44", "#aeb3bc", "#ffffff", "#101114"

_lettering = threading.Lock()  # a FreeType face is not safe to share between threads


@dataclass(frozen=True, slots=True)
class Colours:
    present: str
    placed: str


COLOURS = {Palette.STANDARD: Colours("#f2cc4d", "#4cb860"), Palette.CONTRAST: Colours("#85c0f9", "#f5793a")}


def card(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (width, height), CARD)
    return image, ImageDraw.Draw(image)


def write(
    draw: ImageDraw.ImageDraw, at: tuple[float, float], text: str, size: int, colour: str, anchor: str, bold: float = 0
) -> None:
    with _lettering:
        draw.text(at, text, colour, _font(size), anchor, stroke_width=bold)


def png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=2)
    return buffer.getvalue()


def width_of(text: str, size: int) -> float:
    with _lettering:
        return _font(size).getlength(text)


def extent(text: str, size: int) -> tuple[float, float, float, float]:
    """Return a text's left, top, right and bottom, from the middle of its baseline."""
    with _lettering:
        return _font(size).getbbox(text, anchor="ms")


def size_to_fit(text: str, size: int, width: float) -> int:
    """A translation may be longer than the English that a picture was laid out for."""
    return min(size, int(size * width / max(1, width_of(text, size))))


def title(draw: ImageDraw.ImageDraw, at: tuple[float, float], text: str, picture: Image.Image) -> None:
    write(draw, at, text, size_to_fit(text, 52, picture.width - 2 * at[0]), INK, "ls", bold=1)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(__file__).parent / "font" / "DejaVuSans.ttf", size)
