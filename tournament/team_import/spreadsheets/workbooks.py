"""Reads XLSX, ODS and XLS files into grids."""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path
from typing import Any

from tournament.core.refusal import Refusal
from tournament.team_import.spreadsheets.grid import (
    MEGABYTE,
    MOST_CELL_LENGTH,
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_LINES,
    MOST_UNPACKED_BYTES,
    Grid,
    make_row,
    mend_accents,
    not_a_spreadsheet,
    too_large,
)

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_PATIENCE_SECONDS = 20
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)

# Only cells with a value count: ordinary files format, or repeat, empty cells to the end of the sheet.
_XLSX_VALUE = re.compile(rb'<(?:\w{1,9}:)?c r="([A-Z]{1,9})(\d{1,12})"[^<>/]{0,200}><(?!/)')
_ODS_ROW = b"<table:table-row"
_ODS_REPEAT = re.compile(rb'[^<>]{0,200}?number-rows-repeated="(\d{1,18})"')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes) -> list[Grid]:
    """The visible worksheets. A merged cell's text is in its first cell only."""
    if data.startswith(_ZIP):
        _check_archive(data)
    answer = _ask_calamine(data)
    if answer.get("error") == "password":
        raise Refusal("This workbook is protected by a password. Save a copy without one.")
    if answer.get("error") == "size":
        raise too_large()
    return [_grid(name, rows) for name, rows in answer["sheets"]]


def _grid(name: str, lines: list[tuple[int, list[str]]]) -> Grid:
    rows = (make_row(line, [mend_accents(cell) for cell in cells]) for line, cells in lines)
    return Grid(tuple(row for row in rows if row.filled), name)


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
                raise Refusal(
                    "This workbook is too large once unpacked: %(limit)s MB at most.",
                    limit=MOST_UNPACKED_BYTES // MEGABYTE,
                )
            for part in parts:
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise not_a_spreadsheet()
                with archive.open(part) as content:
                    _check_extent(content.read(part.file_size))
    except _DAMAGED_ZIP:
        raise not_a_spreadsheet() from None


def _check_extent(xml: bytes) -> None:
    """Refuses a sheet with a far-away cell, before memory is asked for it: not every system can cap that."""
    for cell in _XLSX_VALUE.finditer(xml):
        if int(cell[2]) > MOST_LINES or len(cell[1]) > 2:
            raise too_large()
    for table in xml.split(b"<table:table ")[1:]:
        line = 0
        for row in table.split(_ODS_ROW)[1:]:
            line += int(repeat[1]) if (repeat := _ODS_REPEAT.match(row)) else 1
            if line > MOST_LINES and b"office:value-type" in row:
                raise too_large()


def _ask_calamine(data: bytes) -> dict[str, Any]:
    script = Path(__file__).with_name("calamine_process.py")
    limits = map(str, (MOST_LINES, MOST_COLUMNS, MOST_CELLS, MOST_CELL_LENGTH))
    try:
        process = subprocess.run(
            [sys.executable, "-P", script, *limits],
            input=data,
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise too_large() from None
    if process.returncode:
        out_of_memory = b"memory allocation" in process.stderr or b"MemoryError" in process.stderr
        raise too_large() if out_of_memory else not_a_spreadsheet()
    return dict(json.loads(process.stdout))
