"""A sheet as plain text cells, whatever file it came from, and the limits on its size."""

import re
from dataclasses import dataclass

from tournament.core.refusal import Phrase, Refusal

MEGABYTE = 1024 * 1024
MOST_BYTES = 5 * MEGABYTE
MOST_UNPACKED_BYTES = 30 * MEGABYTE
MOST_LINES = 10_000
MOST_COLUMNS = 256
MOST_CELLS = 200_000
MOST_CELL_LENGTH = 2_000

_UTF8_READ_AS_WINDOWS = re.compile("Ã[\xa0-\xbf‰ˆ€‡Š”]|â€|Å[“’]")


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Grid:
    """The rows that hold something, each with the line number that its author sees."""

    rows: tuple[Row, ...]
    name: str = ""
    notices: tuple[Phrase, ...] = ()

    @property
    def width(self) -> int:
        return max((i + 1 for row in self.rows for i, cell in enumerate(row.cells) if cell), default=0)

    def at(self, line: int | None) -> Row:
        return next((row for row in self.rows if row.line == line), Row(0, ()))

    def below(self, line: int | None) -> list[Row]:
        return [row for row in self.rows if row.line > (line or 0)]


def make_row(line: int, cells: list[str]) -> Row:
    """A row of trimmed cells. Long ones are cut, not refused: they are remarks, since no name is so long."""
    if line > MOST_LINES or any(cell.strip() for cell in cells[MOST_COLUMNS:]):
        raise too_large()
    return Row(line, tuple(cell.strip()[:MOST_CELL_LENGTH] for cell in cells[:MOST_COLUMNS]))


def mend_accents(cell: str) -> str:
    """Undoes “ChloÃ©”, which Excel writes into the cells when it opens a UTF-8 file as Windows text."""
    if not _UTF8_READ_AS_WINDOWS.search(cell):
        return cell
    try:
        return cell.encode("cp1252").decode("utf-8")
    except UnicodeError:
        return cell


def column_letter(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def too_large() -> Refusal:
    return Refusal(
        "This sheet is too large, or has a cell far from the others: %(lines)s lines, %(columns)s columns "
        "and %(cells)s cells at most. Copy the teams alone into a new file.",
        lines=MOST_LINES,
        columns=MOST_COLUMNS,
        cells=MOST_CELLS,
    )


def not_a_spreadsheet() -> Refusal:
    return Refusal("This file is damaged or is not a spreadsheet. Save it again as XLSX, ODS or CSV.")
