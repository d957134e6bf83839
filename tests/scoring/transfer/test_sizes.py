"""An event file's limits are checked first, and whatever is within them is read in few queries."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.transfer.event_file import exporting
from scoring.transfer.event_file.nodes import parse
from tests.scoring.transfer.test_event_file import SMALL, edited, load, node
from tournament.core.refusal import Refusal


@pytest.mark.parametrize(
    ("path", "count", "message"),
    [
        ("staff", 2_501, "2500 referees and organisers"),
        ("other_players", 6_000, "6000 players"),
        ("journal", 25_001, "25000 journal entries"),
        ("rounds.0.tables.0.penalties", 200_000, "5000 penalties"),
        ("rounds.0.tables.0.sheet.earlier", 15_000, "15000 score sheets"),
        ("rounds.0.tables.0.withdrawn_sheets", 15_000, "15000 score sheets"),
        ("rounds.0.voided", 11_000, "11000 games"),
    ],
)
def test_a_list_that_is_too_long_is_refused_before_its_items_are_read(path, count, message):
    with pytest.raises(Refusal, match=message):
        node(edited(SMALL, path, [None] * count))


def test_millions_of_empty_objects_are_refused_before_they_are_built():
    with pytest.raises(Refusal, match="far more values"):
        parse(b'{"format": 1, "x": [' + b"{}," * 6_000_000 + b"{}]}")


def test_brackets_inside_texts_are_not_counted_as_values():
    assert node(SMALL | {"unknown": "{[," * 400_000})["slug"].text() == "club"


def test_700_staff_cost_no_more_queries_than_7(db):
    def queries(count):
        staff = [{"id": n, "name": f"Arbitre {n}"} for n in range(count)]
        with CaptureQueriesContext(connection) as captured:
            assert load(SMALL | {"staff": staff}, f"of-{count}").staff.count() == count + 1
        return len(captured)

    assert queries(700) == queries(7)


def test_a_sheet_corrected_a_thousand_times_imports_again(db):
    event = load(edited(SMALL, "rounds.0.tables.0.sheet.earlier", [{"score": 3}] * 1_001))
    assert load(exporting.export_event(event), "again").sheets.count() == 1_003


def test_an_export_that_would_be_too_large_sheds_its_oldest_journal_entries(world, monkeypatch):
    whole = exporting.export_event(world.final.event)
    monkeypatch.setattr(exporting, "MOST_BYTES", len(exporting.export_text(world.final.event)) // 2)
    file = parse(exporting.export_text(world.final.event).encode()).value
    assert file == whole | {"journal": whole["journal"][-len(file["journal"]) :]}
    assert len(file["journal"]) < len(whole["journal"])
