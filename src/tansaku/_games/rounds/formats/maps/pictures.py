"""Makes a map's picture safe and small when it is read, and masks it for each player."""

import warnings as python_warnings
from base64 import b64decode, b64encode
from io import BytesIO
from math import ceil, isclose

from PIL import Image, ImageDraw

from tansaku._games.rounds.grid import Map, Region
from tansaku._games.rounds.grid.divided import ground_seen
from tansaku._wording import Phrase, Unreadable, phrase

MAX_MEGAPIXELS = 89  # just under what Pillow takes for an attack
LONGEST_KEPT = 3_000  # pixels a side
FINEST_KEPT = 100  # pixels a square

_FORMATS = ("PNG", "JPEG", "WEBP")


def read_picture(encoded: str, size: tuple[float, float], file: str, warnings: list[Phrase]) -> bytes:
    """Return a JPEG that holds nothing but pixels, with a whole number of them to each square."""
    width, height = map(ceil, size)
    try:
        data = b64decode(encoded.rpartition(",")[2])  # some tools write a data URL
    except ValueError:
        raise Unreadable("vtt.bad_picture", file=file) from None
    picture = _opened(data, file)
    if not isclose(picture.width / picture.height, size[0] / size[1], rel_tol=0.02):
        warnings.append(phrase("vtt.stretched", width=picture.width, height=picture.height))
    scale = min(ceil(picture.width / size[0]), FINEST_KEPT, LONGEST_KEPT // max(width, height))
    fitted = picture.resize((ceil(size[0] * scale), ceil(size[1] * scale)), reducing_gap=2).convert("RGBA")
    kept = Image.new("RGB", (width * scale, height * scale))
    kept.paste(fitted, mask=fitted)
    return _jpeg(kept, quality=90)


def shown_picture(picture: bytes, terrain: Map, seen: Region | None, longest: int = LONGEST_KEPT) -> str:
    """Return the masked picture as a data URL."""
    image = masked_picture(picture, terrain, seen)
    image.thumbnail((longest, longest))
    return f"data:image/jpeg;base64,{b64encode(_jpeg(image, quality=80)).decode()}"


def masked_picture(picture: bytes, terrain: Map, seen: Region | None) -> Image.Image:
    """Return the picture with all black but what belongs with the `seen` squares. None is the GM's view."""
    image = _opened(picture, "")
    if seen is None:
        return image
    return Image.composite(image, Image.new(image.mode, image.size), _mask(image, terrain, seen))


def _mask(image: Image.Image, terrain: Map, seen: Region) -> Image.Image:
    squares, parts = ground_seen(terrain, seen)
    coarse = Image.new("L", (terrain.width, terrain.height))
    ImageDraw.Draw(coarse).point(squares, 255)
    mask = coarse.resize(image.size, Image.Resampling.NEAREST)
    pen, scale = ImageDraw.Draw(mask), image.width / terrain.width
    for part in parts:
        pen.polygon([(x * scale, y * scale) for x, y in part], 255)
    return mask


def _opened(data: bytes, file: str) -> Image.Image:
    too_large = Unreadable("vtt.huge_picture", file=file, megapixels=MAX_MEGAPIXELS)
    try:
        with python_warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(BytesIO(data), formats=_FORMATS)
        if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
            raise too_large
        picture.load()
        return picture if picture.mode in ("RGB", "RGBA") else picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):  # the last two are Pillow's for broken chunks
        raise Unreadable("vtt.bad_picture", file=file) from None


def _jpeg(image: Image.Image, quality: int) -> bytes:
    saved = BytesIO()
    image.convert("RGB").save(saved, "JPEG", quality=quality)
    return saved.getvalue()
