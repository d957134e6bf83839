"""Bytes to text, by fixed rules: a statistical guesser corrupts short French files."""

import codecs
import re

from tournament.core.refusal import Phrase
from tournament.spreadsheets.grid import not_a_spreadsheet

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_EXCEL_ENCODINGS = {"mac_roman": "Macintosh", "cp850": "MS-DOS"}
_NEVER_IN_WINDOWS_TEXT = re.compile("[a-zA-Z][Ž‚Š‰‡ˆ]|[a-z]‘[a-z]|ƒ|\ufffd")
_FRENCH_LETTER = re.compile("[àâçéèêëîïôöùûüÉ]")
_UTF8_READ_AS_WINDOWS = re.compile("Ã[\xa0-\xbf‰ˆ€‡Š”]|â€|Å[“’]")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def decode(data: bytes) -> tuple[str, tuple[Phrase, ...]]:
    """The text, with a notice if its encoding was a guess."""
    encoding = _wide_encoding(data) or _narrow_encoding(data)
    text = data.removeprefix(codecs.BOM_UTF8).decode(encoding, errors="replace").rstrip("\x00\x1a")
    if _BINARY.search(text):
        raise not_a_spreadsheet()
    if name := _OTHER_EXCEL_ENCODINGS.get(encoding):
        return text, (Phrase("The file was read as %(encoding)s text: check the accents.", encoding=name),)
    return text, ()


def mend_accents(cell: str) -> str:
    """Undoes “ChloÃ©”, which Excel makes of a UTF-8 file that has no byte-order mark."""
    if not _UTF8_READ_AS_WINDOWS.search(cell):
        return cell
    try:
        return cell.encode("cp1252").decode("utf-8")
    except UnicodeError:
        return cell


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:2000].rstrip(b"\x00")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _narrow_encoding(data: bytes) -> str:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _legacy_encoding(data)
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    if not _NEVER_IN_WINDOWS_TEXT.search(data.decode("cp1252", errors="replace")):
        return "cp1252"
    return max(
        ["cp1252", *_OTHER_EXCEL_ENCODINGS],
        key=lambda encoding: len(_FRENCH_LETTER.findall(data.decode(encoding, errors="replace"))),
    )
