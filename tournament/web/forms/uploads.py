"""Carries an upload from its preview to its confirmation inside the form: the server keeps nothing."""

import base64
import zlib

from django.http import HttpRequest

from tournament.core.refusal import Refusal


def uploaded_content(request: HttpRequest, limit: int) -> bytes:
    """The chosen file, else the pasted text, else the carried file: `limit + 1` bytes at most."""
    if upload := request.FILES.get("file"):
        return bytes(upload.read(limit + 1))
    if (pasted := request.POST.get("pasted", "")).strip():
        return pasted.encode("utf-8-sig", errors="replace")
    try:
        packed = base64.urlsafe_b64decode(request.POST["carried"])
        return zlib.decompressobj().decompress(packed, limit + 1)
    except (KeyError, ValueError, zlib.error):
        raise Refusal("Choose a file first.") from None


def packed_for_form(content: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content)).decode()
