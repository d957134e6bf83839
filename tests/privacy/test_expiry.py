import datetime
import sqlite3
from contextlib import closing

import pytest
from django.utils import timezone

from tests.board.pages import edit
from tests.builders import client_of, make_event
from tests.forms import open_form
from tests.registration.builders import DESK, open_sign_up, signed_up
from tournament.backups.copies import copies_folder
from tournament.event_files.format.exporting import export_event
from tournament.models import Event, Party, Player, PrivacySettings, Team
from tournament.privacy.expiry import expire, imminent_expiry
from tournament.seasons.championships import create_championship


@pytest.fixture
def club(organiser, settings, tmp_path):
    """Its event is on 10 April 2055."""
    settings.DATA_DIR = tmp_path
    actor = make_event(organiser)
    open_sign_up(actor)
    return actor


@pytest.fixture
def go_to(monkeypatch):
    def go_to(*day):
        monkeypatch.setattr(timezone, "now", lambda: datetime.datetime(*day, 12, tzinfo=datetime.UTC))

    return go_to


def confirm(months=12):
    PrivacySettings.objects.create(responsible="Ludo", contact="ludo@example.org", months=months)


def emails():
    return [each.contact_email for each in (*Team.objects.all(), *Party.objects.all()) if each.has_contact]


def test_nothing_goes_until_an_administrator_confirms_a_period(club, administrator, go_to):
    signed_up("Nord", "Ana", "Bob")
    go_to(2070, 1, 1)
    assert (expire(), emails()) == (0, ["ana@example.org"])
    form = open_form(client_of(administrator), "/administration/privacy/")
    assert "of 1 older event are erased" in form.send(responsible="Ludo", contact="Issy", follow=True).text
    assert emails() == []


def test_contacts_go_after_the_period_and_the_desk_says_so_a_month_before(club, organiser, client, go_to):
    link = signed_up("Nord", "Ana", "Bob")
    signed_up("", "Cid")
    copy = club.event.kept_copies.create(content=b"")
    copy.store(export_event(club.event))
    copy.save()
    confirm()
    for day, is_warned in (((2056, 3, 10), False), ((2056, 3, 11), True), ((2056, 4, 10), True)):
        go_to(*day)
        assert ("will be erased on" in client_of(organiser).get(DESK).text, expire()) == (is_warned, 0)
    go_to(2056, 4, 11)
    assert (expire(), expire(), emails()) == (1, 0, [])
    assert "example.org" not in str(club.event.kept_copies.get().document)
    assert (Player.objects.exclude(name="").count(), client.get(link).status_code) == (3, 200)
    assert "will be erased on" not in client_of(organiser).get(DESK).text


def assert_kept_until(event, go_to, *day):
    go_to(*day)
    event.refresh_from_db()
    following = datetime.date(*day) + datetime.timedelta(days=1)
    assert (expire(), imminent_expiry(event)) == (0, following)
    go_to(*following.timetuple()[:3])
    assert (expire(), emails()) == (1, [])


def test_a_postponed_event_has_a_year_more_to_find_its_date(club, go_to):
    signed_up("Nord", "Ana", "Bob")
    edit(club, status="postponed")
    confirm(months=1)
    assert_kept_until(club.event, go_to, 2056, 5, 10)


@pytest.mark.parametrize(
    ("final", "last_day"),
    [
        ({"date": datetime.date(2055, 9, 1)}, (2055, 9, 1)),
        ({"date": datetime.date(2055, 4, 20)}, (2055, 5, 10)),
        ({"date": datetime.date(2055, 9, 1), "status": "cancelled"}, (2055, 5, 10)),
        ({"date": datetime.date(2055, 9, 1), "status": "postponed"}, (2056, 5, 10)),
        (None, (2056, 4, 10)),
    ],
)
def test_a_regional_keeps_its_contacts_until_its_final(club, organiser, go_to, final, last_day):
    signed_up("Nord", "Ana", "Bob")
    season = create_championship(organiser, "France")
    Event.objects.update(championship=season)
    if final:
        edit(make_event(organiser, "final", championship=season), **final)
    confirm(months=1)
    assert_kept_until(club.event, go_to, *last_day)


def test_a_mistyped_year_leaves_a_month_to_correct_it(club, organiser, go_to):
    signed_up("Nord", "Ana", "Bob")
    confirm()
    go_to(2055, 4, 1)
    open_form(client_of(organiser), DESK + "settings/", having="name").send(date="2045-04-10")
    club.event.journal.update(at=timezone.now())
    assert_kept_until(club.event, go_to, 2055, 5, 1)


def test_a_contact_that_only_an_earlier_version_of_a_deleted_event_holds_goes_too(club, go_to):
    signed_up("Nord", "Ana", "Bob")
    copy = club.event.kept_copies.create(content=b"")
    copy.store(export_event(club.event))
    copy.save()
    Team.objects.all().delete()
    Event.objects.update(deleted_at=timezone.now())
    confirm()
    go_to(2057, 1, 1)
    assert (expire(), "example.org" in str(club.event.kept_copies.get().document)) == (1, False)


@pytest.mark.parametrize(
    ("today", "kept"), [((2056, 2, 1), ["20550201", "20550301", "20550401"]), ((2070, 1, 1), ["20550301"])]
)
def test_snapshots_expire_except_the_newest_good_one(club, go_to, today, kept):
    (folder := copies_folder()).mkdir()
    for name in ("snapshot-20550101", "snapshot-20550201", "snapshot-20550301", "hanabi-backup-20550101"):
        with closing(sqlite3.connect(folder / f"{name}-120000.sqlite3")) as copy:
            copy.executescript("CREATE TABLE django_migrations (id); CREATE TABLE tournament_event (id);")
    (folder / "snapshot-20550401-120000.sqlite3").write_bytes(b"damaged")
    confirm()
    go_to(*today)
    expire()
    assert sorted(path.name.split("-")[1] for path in folder.iterdir()) == [*kept, "backup"]
