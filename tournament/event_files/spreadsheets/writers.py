"""Rows to XLSX, and to CSV as French Excel expects it. Text always stays text."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import xlsxwriter

from tournament.team_import.spreadsheets.guard import guard

Cell = str | int | Fraction | None

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_NARROWEST, _WIDEST = 8, 50


@dataclass(frozen=True)
class Worksheet:
    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]] = ()


def write_csv(sheet: Worksheet) -> bytes:
    """The sheet as CSV, with the byte-order mark that makes Excel read UTF-8.

    It has no `sep=` line, which would cancel the mark.
    """
    output = io.StringIO()
    csv.writer(output, delimiter=";").writerows(map(_csv_cell, line) for line in (sheet.header, *sheet.rows))
    return output.getvalue().encode("utf-8-sig", errors="replace")


def write_xlsx(sheets: Sequence[Worksheet]) -> bytes:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        for sheet in sheets:
            _add_sheet(workbook, sheet)
    return output.getvalue()


def _csv_cell(cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return guard(cell or "")
    return f"{float(cell):.15g}".replace(".", ",")


def _add_sheet(workbook: xlsxwriter.Workbook, sheet: Worksheet) -> None:
    page = workbook.add_worksheet(sheet.name)
    bold = workbook.add_format({"bold": True, "bottom": 1, "num_format": "@"})
    # The text format keeps “007” or “=1+1” as it is when someone edits the cell, or fills in a template.
    text = workbook.add_format({"num_format": "@"})
    number = workbook.add_format()
    for column, title in enumerate(sheet.header):
        cells = [row[column] for row in sheet.rows if column < len(row) and row[column] is not None]
        longest = max(len(str(cell)) for cell in [title, *cells]) if sheet.rows else 20
        holds_text = all(isinstance(cell, str) for cell in cells)
        page.set_column(
            column, column, min(max(longest + 2, _NARROWEST), _WIDEST), text if holds_text else None
        )
    lines: list[Sequence[Cell]] = [sheet.header, *sheet.rows]
    for line, row in enumerate(lines):
        for column, cell in enumerate(row):
            style = text if line else bold
            if isinstance(cell, str) and cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter takes such a string for ready-made XML, unless it comes in fragments.
                page.write_rich_string(line, column, cell[:1], cell[1:2], cell[2:], style)
            elif isinstance(cell, str) and cell:
                page.write_string(line, column, cell, style)
            elif cell is not None and not isinstance(cell, str):
                page.write_number(line, column, float(cell), number)
    page.freeze_panes(1, 0)
    page.repeat_rows(0)
    page.fit_to_pages(1, 0)
