"""Decodes a CSV or TSV file, and repairs accents that Excel has garbled."""

import re

from tournament.core.encodings import RARE_ENCODINGS, decode_text, encoding_of
from tournament.core.refusal import Phrase
from tournament.spreadsheets.grid import not_a_spreadsheet

_UTF8_READ_AS_WINDOWS = re.compile("Ã[\xa0-\xbf‰ˆ€‡Š”]|â€|Å[“’]")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def decode(data: bytes) -> tuple[str, tuple[Phrase, ...]]:
    """The text, with a notice if its encoding was a guess. A binary file is refused."""
    text = decode_text(data)
    if _BINARY.search(text):
        raise not_a_spreadsheet()
    if name := RARE_ENCODINGS.get(encoding_of(data)):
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
