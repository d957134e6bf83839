"""Reads an uploaded file or pasted text into grids. The content decides the format, not the extension."""

import re

from tournament.core.refusal import Phrase, Refusal
from tournament.core.text_files import decode
from tournament.team_import.spreadsheets.delimited import HeaderScore, read_text, split_single_column
from tournament.team_import.spreadsheets.grid import MEGABYTE, MOST_BYTES, Grid, not_a_spreadsheet
from tournament.team_import.spreadsheets.workbooks import is_workbook, read_workbook

# By the names in Excel's Save dialog. A short file does not always tell them from Windows-1252.
_RARE_ENCODINGS = {"mac-roman": "Macintosh", "cp850": "MS-DOS"}
_OTHER_DOCUMENT = re.compile(
    r'\s*(%PDF-|\{\\rtf|<\?xml|<!doctype|<html|<table|\{\s*"|\[\s*\{)', re.IGNORECASE
)


def read_grids(source: bytes, header_score: HeaderScore | None = None) -> list[Grid]:
    """One grid for each sheet that holds something. Refuses a file that has none."""
    if len(source) > MOST_BYTES:
        raise Refusal("This file is too large: %(limit)s MB at most.", limit=MOST_BYTES // MEGABYTE)
    grids = read_workbook(source) if is_workbook(source) else [_text_grid(source, header_score)]
    if not any(grid.rows for grid in grids):
        raise Refusal("This file is empty.")
    return [split_single_column(grid, header_score) for grid in grids if grid.rows]


def _text_grid(source: bytes, header_score: HeaderScore | None) -> Grid:
    try:
        text, encoding = decode(source)
    except Refusal:
        raise not_a_spreadsheet() from None
    if _OTHER_DOCUMENT.match(text):
        raise not_a_spreadsheet()
    rows = read_text(text, header_score).rows
    if name := _RARE_ENCODINGS.get(encoding):
        notice = Phrase("The file was read as %(encoding)s text: check the accents.", encoding=name)
        return Grid(rows, notices=(notice,))
    return Grid(rows)
