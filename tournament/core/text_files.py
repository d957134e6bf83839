"""Turns an uploaded file's bytes into text, for spreadsheets, deal files and event files alike."""

from typing import NamedTuple

import chardet

from tournament.core.refusal import Refusal

# What editors and Excel write in western Europe. Offered every encoding, chardet misreads short French files.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "mac-roman", "cp850"),
)
_END_OF_FILE = b"\x1a"


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """The text has no byte-order mark, and a bad byte becomes U+FFFD. A binary file is refused."""
    content = data.removesuffix(_END_OF_FILE)
    found = chardet.detect(content, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise Refusal("This file is damaged, or is not a text file.")
    return Decoded(content.decode(found["encoding"], errors="replace"), found["encoding"])
