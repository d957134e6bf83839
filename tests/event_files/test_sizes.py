"""An event file's limits are checked first, and whatever is within them is read in few queries."""

import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.deals.deals import MOST_DEALS_A_ROUND
from games.rounds.rounds import MOST_ROUNDS
from scoring.models import Penalty, Sheet
from tests.builders import enter
from tests.event_files.builders import SMALL, edited, load, node
from tournament.core import limits
from tournament.core.names import MOST_TEAMS, MOST_WAITING
from tournament.core.refusal import Refusal
from tournament.event_files.format import exporting, sizes
from tournament.event_files.format.importing import replace_event, restore_copy
from tournament.event_files.format.nodes import parse
from tournament.events.deleting import delete_event, undelete_event
from tournament.models import Event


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


def test_staff_are_saved_in_bulk(db):
    def queries(count):
        staff = [{"id": n, "name": f"Arbitre {n}"} for n in range(count)]
        with CaptureQueriesContext(connection) as captured:
            assert load(SMALL | {"staff": staff}, f"of-{count}").staff.count() == count + 1
        return len(captured)

    assert queries(700) < queries(7) + 10


def test_a_sheet_corrected_a_thousand_times_imports_again(db):
    event = load(edited(SMALL, "rounds.0.tables.0.sheet.earlier", [{"score": 3}] * 1_001))
    assert load(exporting.export_event(event), "again").sheets.count() == 1_003


def test_an_export_that_would_be_too_large_sheds_its_oldest_journal_entries(world, monkeypatch):
    whole = exporting.export_event(world.final.event)
    half = len(exporting.export_text(world.final.event)) // 2
    monkeypatch.setattr(exporting, "MOST_UPLOAD_BYTES", half)
    file = parse(exporting.export_text(world.final.event).encode()).value
    assert file == whole | {"journal": whole["journal"][-len(file["journal"]) :]}
    assert len(file["journal"]) < len(whole["journal"])


@pytest.fixture
def wordy(regional):
    """The file, of 21 MB, of a regional with 5,000 penalties whose remarks are as long as they may be."""
    sheet, remark = enter(regional, 20), "🎆" * 500
    penalty = {"event": regional.event, "game": sheet.game, "offence": "other", "sanction": "warning"}
    remarks = {"note": remark, "cancel_reason": remark, "cancelled_at": sheet.at}
    Penalty.objects.bulk_create(Penalty(**penalty, **remarks) for _ in range(5_000))
    Sheet.objects.bulk_create(
        Sheet(event=regional.event, game=sheet.game, version=n, score=9, reason=remark) for n in range(2, 400)
    )
    file = exporting.export_text(regional.event).encode()
    assert len(file) > 20 * 2**20
    return file


@pytest.mark.slow
def test_an_export_too_large_to_upload_is_imported_by_the_command(regional, wordy, desk, tmp_path):
    before = exporting.export_event(regional.event)
    page = desk.post("/new/upload/", {"file": SimpleUploadedFile("e.json", wordy)})
    assert "import_event" in page.text
    delete_event(regional, "Regional")
    (path := tmp_path / "e.json").write_bytes(wordy)
    call_command("import_event", path)
    after = exporting.export_event(Event.objects.get())
    assert (after["rounds"], after["journal"][:-1]) == (before["rounds"], before["journal"])


@pytest.mark.slow
def test_a_kept_copy_has_no_size_limit(regional, wordy, organiser):
    before = exporting.export_event(regional.event)["rounds"]
    replace_event(regional, node(SMALL))
    restore_copy(regional, regional.event.kept_copies.get())
    back = undelete_event(organiser, delete_event(regional, "Regional"))
    assert exporting.export_event(back)["rounds"] == before


def test_a_file_that_its_confirmation_could_not_carry_is_refused_before_the_preview(desk, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100_000
    file = json.dumps(SMALL | {"unknown": Random(1).randbytes(100_000).hex()}).encode()
    assert "import_event" in desk.post("/new/upload/", {"file": SimpleUploadedFile("e.json", file)}).text


def test_an_event_at_every_limit_has_no_more_values_than_a_file_may():
    at, stacks = {"key": 0, "author_id": 0, "at": 0}, dict.fromkeys("KRBYGM", 0)
    sheet = at | dict.fromkeys(("referee", "referee_id", "score", "ending", "reason", "reported"), 0)
    seat = {"team": 0, "pair": 0, "player_ids": [0, 0]}
    game = {"pairs": [seat, seat], "recording": dict.fromkeys("abcde", 0)} | dict.fromkeys("abcdefg", 0)
    values = {"stacks": stacks, "referee": {"staff": 0}, "stand_ins": [{"player": 0}] * 2}
    group = {key: [0] * 4 for key in "abcdefgh"} | {"contact": at} | dict.fromkeys("ijklmnopq", 0)
    # A record in a list of its own is at its heaviest. The journal is left out, since an export sheds it.
    fullest = [
        (limits.GAMES.most, game),
        (limits.SHEETS.most, [sheet | {"stacks": stacks, "withdrawn": at}]),
        (limits.PENALTIES.most, [at | dict.fromkeys("abcd", 0) | {"cancelled": at}]),
        (limits.CONFLICTS.most, [at | dict.fromkeys("abcde", 0) | {"values": values | sheet}]),
        (limits.PLAYERS.most + MOST_TEAMS + MOST_WAITING, group),
        (limits.TIE_DECISIONS.most, {"order": [0] * MOST_TEAMS, "method": 0}),
        (sizes.STAFF.most, at),
        (MOST_ROUNDS * MOST_DEALS_A_ROUND, dict.fromkeys("abcd", 0) | {"moves": [[0, 0]] * 100}),
    ]
    assert sizes.is_light(json.dumps([[record] * count for count, record in fullest]))
