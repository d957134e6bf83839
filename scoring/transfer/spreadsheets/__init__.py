"""Spreadsheets in and out, free of Django. Start from `read_spreadsheet`, `write_xlsx` and `write_csv`."""

from scoring.transfer.spreadsheets.files import read_grids
from scoring.transfer.spreadsheets.grid import MOST_BYTES, Grid, Row, column_letter
from scoring.transfer.spreadsheets.mapping import column_titles, guess_mapping, mapping_for
from scoring.transfer.spreadsheets.reading import Reading, read_sheet, read_spreadsheet
from scoring.transfer.spreadsheets.roles import Mapping, Role
from scoring.transfer.spreadsheets.team_sheet import TEAM_HEADERS, teams_worksheet
from scoring.transfer.spreadsheets.teams import Problem, SheetTeam
from scoring.transfer.spreadsheets.writers import CSV_TYPE, XLSX_TYPE, Cell, Worksheet, write_csv, write_xlsx

__all__ = [
    "CSV_TYPE",
    "MOST_BYTES",
    "TEAM_HEADERS",
    "XLSX_TYPE",
    "Cell",
    "Grid",
    "Mapping",
    "Problem",
    "Reading",
    "Role",
    "Row",
    "SheetTeam",
    "Worksheet",
    "column_letter",
    "column_titles",
    "guess_mapping",
    "mapping_for",
    "read_grids",
    "read_sheet",
    "read_spreadsheet",
    "teams_worksheet",
    "write_csv",
    "write_xlsx",
]
