"""Parses CSV, TSV and pasted text into a grid."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice

from tournament.core.names import tidy
from tournament.core.refusal import Refusal
from tournament.team_import.spreadsheets.grid import (
    MOST_CELLS,
    MOST_LINES,
    Grid,
    Row,
    make_row,
    mend_accents,
    too_large,
)
from tournament.team_import.spreadsheets.guard import unguard

_SEPARATORS = "\t;,|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\s;,]*', re.IGNORECASE | re.DOTALL)
_LONGEST_LINE = 100_000
_SAMPLE_ROWS = 40

# How much a row looks like the header that the caller expects. It helps to choose the separator.
HeaderScore = Callable[[Row], int]


def read_text(text: str, header_score: HeaderScore | None = None) -> Grid:
    lines = _lines(text)
    if (declared := _DECLARED_SEPARATOR.fullmatch(lines[0])) and declared[1] not in '"\n ':
        return Grid(tuple(_rows(["\n", *lines[1:]], declared[1])))
    separator = max(_SEPARATORS, key=lambda candidate: _fitness(lines, candidate, header_score))
    return Grid(tuple(_rows(lines, separator)))


def split_single_column(grid: Grid, header_score: HeaderScore | None) -> Grid:
    """Splits a sheet whose lines are each in one cell, as after opening a CSV with the wrong separator."""
    if grid.width != 1:
        return grid
    cells = {row.line: " ".join(row.cells[0].splitlines()) for row in grid.rows}
    split = read_text("\n".join(cells.get(line, "") for line in range(1, max(cells) + 1)), header_score)
    return Grid(split.rows, grid.name, grid.notices) if split.width > 1 else grid


def _lines(text: str) -> list[str]:
    # Excel pads a sheet that was formatted to its end with lines of bare separators.
    content = text.lstrip("\ufeff").rstrip(_SEPARATORS + " \r\n")
    lines = re.sub("\r\r\n|\r\n?", "\n", content).split("\n", MOST_LINES)
    if len(lines) > MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise too_large()
    return [line + "\n" for line in lines]


def _fitness(lines: list[str], separator: str, header_score: HeaderScore | None) -> tuple[int, int]:
    """Scores a separator: by the best header that it reveals, then by how many lines it cuts."""
    rows: list[Row] = []
    try:
        for row in islice(_rows(lines, separator), _SAMPLE_ROWS):
            rows.append(row)
    except Refusal:
        pass
    best_header = max(map(header_score, rows), default=0) if header_score else 0
    return best_header, sum(len(row.filled) > 1 for row in rows)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    start = size = 0
    while start < len(lines):
        cells, length = _record(lines, start, separator)
        row = make_row(start + 1, [unguard(mend_accents(cell).strip()) if cell else "" for cell in cells])
        start += length
        size += len(row.filled)
        if size > MOST_CELLS:
            raise too_large()
        if any(map(tidy, row.filled)):
            yield row


def _record(lines: list[str], start: int, separator: str) -> tuple[list[str], int]:
    """The cells of the record that starts at this line, and how many lines it takes."""
    rest = (lines[i] for i in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return _loosely_quoted(lines[start], start + 1, separator), 1


def _loosely_quoted(line: str, number: int, separator: str) -> list[str]:
    """Splits a line that strict CSV forbids, such as `"Feu, d'artifice" ;` or `"Les" Artificiers`."""
    if line.count('"') % 2:
        raise Refusal(
            "Line %(line)s: a quotation mark is never closed in “%(text)s”.",
            line=number,
            text=tidy(line[:60]),
        )
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    typed = [cell.strip() for cell in line.split(separator)]
    if len(typed) != len(cells):
        return cells
    return [cell if raw.endswith('"') else raw for cell, raw in zip(cells, typed, strict=True)]
