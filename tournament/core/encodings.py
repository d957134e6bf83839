"""Decodes an uploaded text file: spreadsheets, deal files and event files all come through here.

The encoding is chosen by fixed rules, since a statistical guesser corrupts short French files.
"""

import codecs
import re

# UTF-32 first: its little-endian byte-order mark starts with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Excel's other CSV encodings, by the names that its Save dialog gives them.
RARE_ENCODINGS = {"mac_roman": "Macintosh", "cp850": "MS-DOS"}
_NEVER_IN_WINDOWS_TEXT = re.compile("[a-zA-Z][Ž‚Š‰‡ˆ]|[a-z]‘[a-z]|ƒ|\ufffd")
_FRENCH_LETTER = re.compile("[àâçéèêëîïôöùûüÉ]")
_SAMPLE_BYTES = 500_000


def decode_text(data: bytes) -> str:
    """The file's text, without byte-order mark or end-of-file padding. A bad byte becomes U+FFFD."""
    return data.removeprefix(codecs.BOM_UTF8).decode(encoding_of(data), errors="replace").rstrip("\x00\x1a")


def encoding_of(data: bytes) -> str:
    """UTF-16 or UTF-32 if the bytes show it, else UTF-8 if they are valid, else an 8-bit encoding."""
    if wide := _wide_encoding(data):
        return wide
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        return _legacy_encoding(data[max(0, error.start - 1) :][:_SAMPLE_BYTES])
    return "utf-8"


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:2000].rstrip(b"\x00")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _legacy_encoding(data: bytes) -> str:
    if not _NEVER_IN_WINDOWS_TEXT.search(data.decode("cp1252", errors="replace")):
        return "cp1252"
    return max(
        ["cp1252", *RARE_ENCODINGS],
        key=lambda encoding: len(_FRENCH_LETTER.findall(data.decode(encoding, errors="replace"))),
    )
