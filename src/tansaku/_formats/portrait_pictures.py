"""Makes a small square portrait from a photograph or a standing picture."""

import warnings
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from tansaku._wording import Unreadable

SIDE = 256
MAX_MEGAPIXELS = 64  # a phone's camera at its finest takes 48 or 50

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_NEAR_THE_TOP = (0.5, 0.1)  # of what is cut away, this share is cut from the left and from the top


def make_portrait(data: bytes) -> bytes:
    """Return a WebP that holds nothing but pixels: a photograph's place and time stay behind."""
    picture = _upright(data)
    # A standing picture often floats in a clear canvas.
    drawn = picture.getbbox()
    if not drawn:
        raise Unreadable("portrait.blank")
    square = ImageOps.fit(
        picture.crop(drawn), (SIDE, SIDE), Image.Resampling.LANCZOS, centering=_NEAR_THE_TOP
    )
    square.save(written := BytesIO(), "WEBP", quality=85)
    return written.getvalue()


def is_portrait(data: bytes) -> bool:
    """Return whether a picture is of the format and size that `make_portrait` gives."""
    try:
        return Image.open(BytesIO(data), formats=["WEBP"]).size == (SIDE, SIDE)
    except (OSError, Image.DecompressionBombError):
        return False


def _upright(data: bytes) -> Image.Image:
    """Return a picture's first frame as bare RGBA pixels, turned as its camera was held."""
    too_large = Unreadable("portrait.too_many_pixels", megapixels=MAX_MEGAPIXELS)
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size that is refused below, or of odd EXIF
            picture: Image.Image = Image.open(BytesIO(data), formats=_FORMATS)
            picture.draft("RGB", (4 * SIDE, 4 * SIDE))  # a JPEG is decoded small
            if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
                raise too_large
            orientation = picture.getexif().get(ExifTags.Base.Orientation)
            if picture.mode == "I;16":  # converting would clip it to white
                picture = picture.point(lambda value: value / 256)
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Unreadable("portrait.not_a_picture") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Unreadable("portrait.damaged") from None
    picture.info.clear()  # Pillow would write the other tags out again, and fail on an odd one
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(picture, in_place=True)
    return picture
