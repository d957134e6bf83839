import pytest

from tests.builders import picture_file
from tournament.core.refusal import Refusal
from tournament.core.text_files import decode
from tournament.team_import.spreadsheets.files import read_grids

TEXT = "Équipe;Chloé Lefèvre;Noël Çelik\r\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"],
)
def test_text_is_decoded_as_editors_and_spreadsheets_save_it(encoding):
    assert decode(TEXT.encode(encoding)).text == TEXT


def test_the_end_of_file_mark_of_old_programs_is_dropped():
    assert decode(b"R1 K3\x1a").text == "R1 K3"


def test_an_accent_far_into_a_file_decides_its_encoding():
    text = "Ana;Bob\n" * 30_000 + TEXT
    assert decode(text.encode("cp1252")).text == text


def test_a_binary_file_is_refused():
    with pytest.raises(Refusal, match="not a text file"):
        decode(picture_file())
    with pytest.raises(Refusal, match="not a spreadsheet"):
        read_grids(picture_file())


@pytest.mark.parametrize(("encoding", "name"), [("mac_roman", "Macintosh"), ("cp850", "MS-DOS")])
def test_a_spreadsheet_in_a_rare_encoding_says_so(encoding, name):
    [grid] = read_grids(TEXT.encode(encoding))
    assert list(map(str, grid.notices)) == [f"The file was read as {name} text: check the accents."]


def test_accents_that_excel_garbled_are_mended():
    [grid] = read_grids("ChloÃ©;VoilÃ\xa0;SÃO".encode())
    assert grid.rows[0].cells == ("Chloé", "Voilà", "SÃO")
