"""The same two teams, in each of the ways that people save a spreadsheet."""

import io
import zipfile

from tournament.event_files.spreadsheets.writers import Worksheet, write_xlsx

WANTED = [
    ("Les Étincelles", ("Zoé Roux", "Léo Petit", "Inès Cœur", "Noé Blanc")),
    ("Duo", ("Ana Gil", "Bob Lee")),
]
ROWS = [
    ["Équipe", "Joueur 1", "Joueur 2", "Joueur 3", "Joueur 4"],
    *([name, *players] for name, players in WANTED),
]
BY_PLAYER = [
    ["NOM", "prénom", "Team"],
    *([*player.split()[::-1], name] for name, players in WANTED for player in players),
]


def text(rows, separator=";"):
    return "\r\n".join(separator.join(row) for row in rows)


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="F">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return output.getvalue()


FILES = {
    "comma": text(ROWS, ",").encode(),
    "French Excel": text(ROWS).encode("cp1252"),
    "Unicode text": text(ROWS, "\t").encode("utf-16"),
    "titles and spaces": text(
        [["Inscriptions 2027"], [], ROWS[0], [], *([f" {c} " for c in row] for row in ROWS[1:])]
    ).encode("utf-8-sig"),
    "other order, extra column": text(
        [[*[*row, "", ""][1:5], "Repas" if row is ROWS[0] else "oui", row[0]] for row in ROWS]
    ).encode(),
    "a row for each player": text(BY_PLAYER).encode(),
    "xlsx": write_xlsx([Worksheet("Notes", ["Rien"]), Worksheet("Feuil2", ROWS[0], ROWS[1:])]),
    "ods": ods(BY_PLAYER),
}
