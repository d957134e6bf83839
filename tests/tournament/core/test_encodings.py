import pytest

from tournament.core.encodings import decode_text

TEXT = "Équipe;Chloé Lefèvre;Noël Çelik\r\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"],
)
def test_text_is_decoded_as_editors_and_spreadsheets_save_it(encoding):
    assert decode_text(TEXT.encode(encoding)) == TEXT


def test_the_end_of_file_mark_of_old_programs_is_dropped():
    assert decode_text(b"R1 K3\x1a") == "R1 K3"
