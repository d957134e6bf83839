"""Checks an uploaded logo, scales it down and re-encodes it, so that nothing but its pixels is kept."""

import hashlib
import io
import struct
from contextlib import suppress

from PIL import Image, ImageOps

from tournament.core.refusal import Refusal
from tournament.models import Picture

LARGEST_FILE = 8 * 1024 * 1024
LONGEST_SIDE = 480
_MOST_PIXELS = 25_000_000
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
    pixels = image.convert("RGBA")
    pixels.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    pixels.info.clear()
    written = io.BytesIO()
    pixels.save(written, "PNG")
    return written.getvalue()
