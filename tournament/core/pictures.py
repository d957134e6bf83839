"""Checks an uploaded logo, scales it down and re-encodes it, so that nothing but its pixels is kept."""

import hashlib
import io
import struct
from contextlib import suppress

from PIL import Image, ImageChops, ImageFilter, ImageOps

from tournament.core.refusal import Refusal
from tournament.models import Picture

LARGEST_FILE = 8 * 1024 * 1024
LONGEST_SIDE = 480
_MOST_PIXELS = 25_000_000
# Decoding costs memory for each row too, however narrow it is.
_MOST_PIXELS_A_SIDE = 12_000
_NIGHT = "#0b1026"
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def checked_picture(data: bytes, field: str = "logo") -> Picture:
    """An unsaved picture. Decoding is slow, so call it before `change()`, and `stored` inside."""
    if len(data) > LARGEST_FILE:
        raise Refusal("This picture is over %(limit)s MB.", field=field, limit=LARGEST_FILE // 2**20)
    too_large = Refusal(
        "This picture has over %(limit)s million pixels.", field=field, limit=_MOST_PIXELS // 10**6
    )
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise too_large
            if max(image.size) > _MOST_PIXELS_A_SIDE:
                raise Refusal(
                    "This picture is over %(limit)s pixels wide or high.", field, limit=_MOST_PIXELS_A_SIDE
                )
            content = _as_small_png(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("This is not a whole PNG, JPEG, WebP or GIF picture.", field=field) from None
    return Picture(digest=hashlib.sha256(content).hexdigest()[:32], content=content)


def stored(picture: Picture) -> Picture:
    Picture.objects.bulk_create([picture], ignore_conflicts=True)
    return picture


def drop_if_unused(digest: str | None) -> None:
    """Deletes a picture that no event or championship uses.

    Call it with the former `logo_id`, once the logo has been changed or its owner deleted.
    """
    Picture.objects.filter(digest=digest, events=None, championships=None).delete()


def _as_small_png(image: Image.Image) -> bytes:
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    image.load()
    # Pillow turns the pixels, then fails to rewrite metadata that has a tag of the wrong type.
    with suppress(AttributeError, TypeError, struct.error):
        ImageOps.exif_transpose(image, in_place=True)
    pixels = _in_eight_bits(image).convert("RGBA")
    pixels.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    if _is_lost_on_white(pixels):
        pixels = _on_night_sky(pixels)
    pixels.info.clear()
    written = io.BytesIO()
    pixels.save(written, "PNG")
    return written.getvalue()


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Scales 16-bit grey down. Left to itself, Pillow clips it, which turns nearly every grey white."""
    if image.mode != "I;16":
        return image
    grey = image.point(lambda level: level / 256).convert("L")
    if "transparency" in image.info:
        grey.info["transparency"] = image.info["transparency"] // 256
    return grey


def _is_lost_on_white(logo: Image.Image) -> bool:
    """Whether the logo was drawn for a dark background: its edges are more often pale than dark.

    Pages, paper and pictures all show a logo on white.
    """
    drawn = logo.getchannel("A").point(lambda alpha: 255 * (alpha >= 64))
    edges = ImageChops.subtract(drawn, drawn.filter(ImageFilter.MinFilter(7)))
    levels = logo.convert("L").histogram(edges)
    pale, dark = sum(levels[216:]), sum(levels[:80])
    return pale > dark and 5 * pale > sum(levels)


def _on_night_sky(logo: Image.Image) -> Image.Image:
    padded = ImageOps.expand(logo, max(logo.size) // 16)
    plate = Image.alpha_composite(Image.new("RGBA", padded.size, _NIGHT), padded)
    plate.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return plate
