import io
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from tests.builders import make_event, play
from tests.team_import.team_files import FILES, ROWS, WANTED, text
from tournament.core.refusal import Refusal
from tournament.team_import.importing import import_teams
from tournament.team_import.spreadsheets.grid import MOST_BYTES
from tournament.team_import.team_lists.reading import read_spreadsheet
from tournament.teams.teams import TeamDetails, register_team, withdraw_team


def roster(actor):
    return [
        (
            team.name,
            [p.name for p in team.line_up()],
            team.club,
            team.contact_email,
            team.contact_phone,
            team.status,
        )
        for team in actor.event.teams.all()
    ]


@pytest.mark.parametrize("kind", FILES)
def test_files_are_read_as_people_save_them(kind):
    found = read_spreadsheet(FILES[kind])
    assert ([(team.name, team.players) for team in found.teams], found.problems) == (WANTED, [])


def test_each_problem_names_its_line_team_and_cause_and_nothing_is_imported(regional):
    rows = [*ROWS[:2], ["Trio", "A", "B", "C"], ["nord", "X", "Y"]]
    with pytest.raises(Refusal) as refusal:
        import_teams(regional, read_spreadsheet(text(rows).encode()))
    assert "Line 3, team “Trio”: 3 players" in str(refusal.value)
    assert "Line 4, team “nord”: already registered with other players" in str(refusal.value)
    assert regional.event.teams.count() == 5


def test_importing_again_adds_nobody(organiser):
    actor = make_event(organiser)
    assert [len(import_teams(actor, read_spreadsheet(file)).new) for file in FILES.values()] == [2] + [0] * 7


def test_limits_are_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/workbook.xml", " " * 31 * 2**20)
    for content, message in ((b"a" * (MOST_BYTES + 1), "5 MB"), (packed.getvalue(), "once unpacked")):
        with pytest.raises(Refusal, match=message):
            read_spreadsheet(content)
    many = text([ROWS[0], *([f"Équipe n{n}", f"Ana {n}", f"Bob {n}"] for n in range(501))]).encode()
    assert "501 teams" in str(read_spreadsheet(many).problems[0].message)


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_exported_teams_import_unchanged(regional, organiser, desk, kind, language):
    register_team(
        regional,
        TeamDetails(
            "=1+1", ['-A; "B"', "'=x", "007", "@Zoé"], "Club, 75", "Z", "z@example.org", "+33 6 11 22 33 44"
        ),
    )
    withdraw_team(regional, regional.event.teams.first())
    other = make_event(organiser, slug="other")
    import_teams(
        other, read_spreadsheet(desk.get(f"/events/regional/desk/files/teams.{kind}?lang={language}").content)
    )
    assert roster(other) == roster(regional)


def test_exports_keep_text_as_text_and_half_points_as_numbers(organiser, desk):
    play(make_event(organiser, "final", full=["=1+1", "Sud"]), 1, [22, 19])
    lines = desk.get("/events/final/desk/files/standings.csv?lang=fr").content.decode().splitlines()
    assert lines[:2] == [
        "\ufeffRang;Équipe;Ronde 1;Ronde 2;Ronde 3;Ronde 4;Total;Statut",
        "1;'=1+1;20,5;;;;20,5;En lice",
    ]
    content = desk.get("/events/final/desk/files/all.xlsx?lang=en").content
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    assert workbook.sheet_names == ["Teams", "Draws", "Score sheets", "Penalties", "Standings"]
    assert workbook.get_sheet_by_name("Standings").to_python()[1][:3] == [1, "=1+1", 20.5]


def test_the_template_is_read_once_filled_in(regional, desk):
    header = desk.get("/events/regional/desk/teams/template.csv?lang=fr").content
    assert [
        (team.name, team.players) for team in read_spreadsheet(header + text(ROWS[1:]).encode()).teams
    ] == WANTED
