"""Uploaded logos."""

import io
import struct
import zlib

import pytest
from PIL import Image, ImageDraw

from tests.builders import picture_file
from tournament.core.pictures import checked_picture, drop_if_unused, stored
from tournament.core.refusal import Refusal
from tournament.models import Picture


def png(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def header_only(width, height):
    """A PNG that claims this size, so that only a refusal made before decoding can name it."""
    small = png(Image.new("1", (1, 1)))
    chunk = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + chunk + struct.pack(">I", zlib.crc32(chunk)) + small[33:]


def drawn_logo(fill, outline=None):
    image = Image.new("RGBA", (160, 160))
    ImageDraw.Draw(image).ellipse((20, 20, 140, 140), fill, outline, width=4)
    return png(image)


def corner_and_centre(data):
    image = Image.open(io.BytesIO(checked_picture(data).content))
    return image.getpixel((0, 0)), image.getpixel((image.width // 2, image.height // 2))


def test_a_white_logo_gets_a_dark_background_once():
    assert corner_and_centre(drawn_logo("white")) == ((11, 16, 38, 255), (255, 255, 255, 255))
    first = checked_picture(drawn_logo("white"))
    assert checked_picture(first.content).digest == first.digest


@pytest.mark.parametrize(("fill", "outline"), [("black", None), ("red", None), ("white", "black")])
def test_a_logo_that_shows_on_white_stays_transparent(fill, outline):
    assert corner_and_centre(drawn_logo(fill, outline))[0] == (0, 0, 0, 0)


def test_sixteen_bit_grey_keeps_its_greys_and_its_transparency():
    image = Image.new("I;16", (40, 40), 0xC000)
    image.paste(Image.new("I;16", (20, 20), 0x4000), (10, 10))
    assert corner_and_centre(png(image)) == ((192, 192, 192, 255), (64, 64, 64, 255))
    assert corner_and_centre(png(image, transparency=0xC000)) == ((192, 192, 192, 0), (64, 64, 64, 255))


def test_a_photo_is_turned_upright_scaled_down_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Zoé Photographe"
    content = checked_picture(picture_file((2000, 1000), "JPEG", exif=exif) + b"<script>").content
    image = Image.open(io.BytesIO(content))
    assert (image.format, image.size, image.info) == ("PNG", (240, 480), {})
    assert b"Photographe" not in content and b"<script>" not in content


def test_a_photo_with_faulty_metadata_is_turned_all_the_same():
    exif = Image.Exif()
    exif[0x0112], exif[0x011A] = 6, 72.0
    photo, as_number, as_text = picture_file(format="JPEG", exif=exif), b"\x01\x1a\0\x05", b"\x01\x1a\0\x02"
    assert as_number in photo
    assert Image.open(io.BytesIO(checked_picture(photo.replace(as_number, as_text)).content)).size == (40, 60)


def test_a_picture_that_comes_back_in_a_file_keeps_its_address():
    first = checked_picture(picture_file((900, 700), "WEBP"))
    assert checked_picture(first.content).digest == first.digest


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a whole"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a whole"),
        (picture_file(format="BMP"), "not a whole"),
        (picture_file((400, 400))[:200], "not a whole"),
        (
            picture_file(format="GIF")[:6] + b"\x10\x27\x10\x27" + picture_file(format="GIF")[10:],
            "million pixels",
        ),
        (bytes(9 * 2**20), "over 8 MB"),
        (header_only(1, 25_000_000), "wide or high"),
        (header_only(25_000_000, 1), "wide or high"),
    ],
    ids=["empty", "svg", "bmp", "cut", "huge", "heavy", "tall", "wide"],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_anything_else_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        checked_picture(data)


def test_a_picture_is_served_while_something_uses_it(regional, client):
    event = regional.event
    event.logo = logo = stored(checked_picture(picture_file()))
    event.save()
    drop_if_unused(logo.pk)
    response = client.get(event.logo_url())
    assert (response["Content-Type"], response.content) == ("image/png", logo.content)
    event.logo = None
    event.save()
    drop_if_unused(logo.pk)
    assert not Picture.objects.exists()
