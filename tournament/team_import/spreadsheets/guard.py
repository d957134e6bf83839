"""The apostrophe that keeps a CSV cell from being run as a formula or turned into a number or date."""

import re

# Apostrophes already in front of such text get one more, so that removing one always gives the text back.
_AT_RISK = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r]|(0\d+|\d{12,}|\d+[/:.,eE%-][\d/:.,+-]*)\Z)")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def guard(text: str) -> str:
    return f"'{text}" if _AT_RISK.match(text) else text


def unguard(cell: str) -> str:
    if formula := _TEXT_FORMULA.fullmatch(cell):
        return formula[1]
    return cell[1:] if cell.startswith("'") and _AT_RISK.match(cell) else cell
