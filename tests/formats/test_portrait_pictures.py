from io import BytesIO

import pytest
from pictures import GREEN, RED, colour_at, saved, standing
from PIL import ExifTags, Image
from saves import refused

from tansaku._formats.portrait_pictures import is_portrait, make_portrait


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGB"), ("PNG", "P"), ("JPEG", "RGB"), ("JPEG", "CMYK"), ("WEBP", "RGBA"), ("GIF", "P")],
)
def test_a_standing_picture_is_cropped_to_its_face(kind, mode):
    portrait = make_portrait(saved(standing().convert(mode), kind))
    assert is_portrait(portrait)
    assert [colour_at(portrait, (128, y)) for y in (5, 128, 250)] == [RED, RED, GREEN]


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG", "MPO"])
def test_the_first_of_several_frames_is_taken(kind):
    frames = [Image.new("RGB", (30, 30), colour) for colour in (RED, GREEN)]
    assert colour_at(make_portrait(saved(frames[0], kind, save_all=True, append_images=frames[1:]))) == RED


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_a_photograph_is_turned_upright_and_loses_its_notes(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Secret camera"
    portrait = make_portrait(saved(standing().rotate(90, expand=True), kind, exif=exif))
    assert [colour_at(portrait, (128, y)) for y in (5, 250)] == [RED, GREEN]
    assert b"Secret" not in portrait


def test_a_photograph_with_a_note_of_the_wrong_type_is_still_turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "camera"
    odd = exif.tobytes().replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")  # text, as the resolution
    assert odd != exif.tobytes()
    assert colour_at(make_portrait(saved(standing().rotate(90, expand=True), "JPEG", exif=odd))) == RED


def test_a_clear_canvas_is_cut_away_and_clear_parts_stay_clear():
    canvas = Image.new("RGBA", (1000, 1200), (255, 255, 255, 0))
    canvas.paste(standing(), (700, 500))
    canvas.paste((0, 0, 0, 0), (700, 500, 740, 600))
    portrait = make_portrait(saved(canvas))
    assert (colour_at(portrait), Image.open(BytesIO(portrait)).getpixel((5, 5))[3]) == (RED, 0)


def test_sixteen_bit_grey_keeps_its_shade():
    assert colour_at(make_portrait(saved(Image.new("I;16", (9, 9), 9_000)))) == (0, 0, 0)


@pytest.mark.parametrize(
    ("make", "key"),
    [
        (lambda: b"", "not_a_picture"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "not_a_picture"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not_a_picture"),
        (lambda: saved(standing(), "BMP"), "not_a_picture"),
        (lambda: saved(standing())[:-400], "damaged"),
        (lambda: saved(standing(), "JPEG")[:-400], "damaged"),
        (lambda: saved(standing(), "WEBP")[:-100], "damaged"),
        (lambda: saved(Image.new("RGBA", (9, 9))), "blank"),
        (lambda: saved(Image.new("1", (9_000, 8_000))), "too_many_pixels"),
    ],
)
def test_anything_else_is_refused_with_its_cause(make, key):
    assert refused(lambda: make_portrait(make())) == f"portrait.{key}"
