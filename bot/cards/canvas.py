"""What boards and charts are drawn on."""

import io
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont

TEXT_SIZE = 24
# A colour's places in the palette, and how many steps take it to its ink. The rest are for text over text.
SHADES, STEPS = 32, 15

Colour = tuple[int, int, int]
PAPER: Colour = (35, 37, 43)
INK: Colour = (242, 243, 245)


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _lettering(text: str, size: int, anchor: str) -> tuple[Image.Image, int, int]:
    """How many shades to add to each pixel, and where that starts from the anchor."""
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor=anchor))
    shades = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(shades).text((-left, -top), text, STEPS, font(size), anchor)
    return shades, left, top


# Labels come again and again, and rendering one holds the GIL. Titles do not, and are large.
_label = lru_cache(maxsize=128)(_lettering)
_LONGEST_LABEL = 20


class Canvas:
    """A picture in a palette, which is several times smaller than in RGB, and quicker to save.

    Each of up to 8 colours has a run of shades. Text moves a pixel along its run, so edges stay smooth, and
    it is light on a dark colour and dark on a light one.
    """

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("L", (width, height))
        self.draw = ImageDraw.Draw(self.image)
        self._colours = [PAPER]

    def colour(self, colour: Colour | str) -> int:
        """What to draw with."""
        red, green, blue = ImageColor.getrgb(colour)[:3] if isinstance(colour, str) else colour
        if (red, green, blue) not in self._colours:
            self._colours.append((red, green, blue))
        return SHADES * self._colours.index((red, green, blue))

    def write(self, x: float, y: float, text: str, anchor: str, size: int = TEXT_SIZE) -> None:
        shades, left, top = (_label if len(text) <= _LONGEST_LABEL else _lettering)(text, size, anchor)
        left, top = left + round(x), top + round(y)
        under = self.image.crop((left, top, left + shades.width, top + shades.height))
        self.image.paste(ImageChops.add(under, shades), (left, top))

    def png(self) -> bytes:
        self.image.putpalette(b"".join(map(_run, self._colours)))
        buffer = io.BytesIO()
        # Given a format and no name, Pillow loads its code for four other formats too.
        buffer.name = "picture.png"
        self.image.save(buffer, compress_level=4)
        return buffer.getvalue()


@cache
def _run(colour: Colour) -> bytes:
    ink = PAPER if sum(colour) > 3 * 128 else INK
    return bytes(
        round(start + (end - start) * min(shade / STEPS, 1))
        for shade in range(SHADES)
        for start, end in zip(colour, ink, strict=True)
    )
