"""A script that reads a workbook on standard input, and prints its sheets as JSON.

Calamine allocates whatever range a file claims, and a failed allocation in Rust aborts the interpreter. In a
process of its own, a damaged file cannot take the server down with it.
"""

import contextlib
import datetime
import io
import json
import sys

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 512 * 1024 * 1024


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    return str(value)


def read(data: bytes, lines: int, columns: int, cells: int, length: int) -> dict[str, object]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    worksheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    sheets = []
    for name in (sheet.name for sheet in visible or worksheets):
        sheet = workbook.get_sheet_by_name(name)
        last_line, last_column = sheet.end or (0, 0)
        if last_line >= lines or last_column >= columns:
            return {"error": "size"}
        rows = []
        for line, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
            if filled := len(values) - values.count(""):
                cells -= filled
                rows.append((line, [as_text(value)[:length] for value in values]))
            if cells < 0:
                return {"error": "size"}
        sheets.append((name, rows))
    return {"sheets": sheets}


def limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


if __name__ == "__main__":
    limit_resources()
    try:
        answer = read(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))
    except PasswordError:
        answer = {"error": "password"}
    sys.stdout.write(json.dumps(answer))
