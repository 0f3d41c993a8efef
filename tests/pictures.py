"""Pictures as users bring them."""

from io import BytesIO

from PIL import Image

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def saved(image, kind="PNG", **options):
    image.save(written := BytesIO(), kind, **options)
    return written.getvalue()


def plain_picture(colour=RED):
    return saved(Image.new("RGB", (40, 40), colour))


def standing():
    """A tall picture with a red face, a green body and blue legs."""
    image = Image.new("RGB", (200, 600), BLUE)
    image.paste(GREEN, (0, 0, 200, 400))
    image.paste(RED, (0, 0, 200, 200))
    return image


def colour_at(portrait, place=(128, 128)):
    """The nearest pure colour, since a portrait is compressed."""
    pixel = Image.open(BytesIO(portrait)).convert("RGB").getpixel(place)
    return tuple(255 * round(part / 255) for part in pixel)
