"""French sentences that a word-for-word translation would get wrong."""

from datetime import UTC, datetime

import pytest
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils import translation

from games.hanabi.deal_file import read_deal
from scoring.table_reports.codes import set_reporting_mode
from tests.registration.builders import open_sign_up
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.event_files.format.exporting import export_event
from tournament.event_files.preview.differences import differences
from tournament.models import Event

FRENCH = {"Accept-Language": "fr"}


@pytest.fixture(autouse=True)
def french():
    with translation.override("fr"):
        yield


def test_the_deadline_has_its_day_and_its_hour(regional, client):
    open_sign_up(regional)
    Event.objects.update(sign_up_deadline=datetime(2055, 2, 1, 9, tzinfo=UTC), time_zone="Europe/Paris")
    assert "le 1er février 2055 à 10:00" in client.get("/events/regional/sign-up/", headers=FRENCH).text


def test_a_wrong_card_is_answered_with_the_letters_that_the_help_teaches():
    with pytest.raises(Refusal) as refusal:
        read_deal("X1")
    assert "(N, R, B, J, V ou M)" in say(refusal.value)


def test_a_wrong_address_is_called_what_its_field_is():
    with pytest.raises(ValidationError) as error:
        validate_email("anaïs")
    assert error.value.messages == ["Saisissez une adresse e-mail valide."]


def test_a_contact_is_named_without_a_preposition(regional, desk):
    regional.event.teams.filter(name="Duo").update(name="Les Fusées", contact_name="Anaïs")
    page = desk.get("/events/regional/desk/settings/privacy/", headers=FRENCH).text
    assert "Anaïs (contact\xa0: Les Fusées)" in page


def test_a_preview_says_that_a_value_comes_or_goes(regional):
    before = export_event(regional.event)
    set_reporting_mode(regional, "accepted")
    after = before | {"table_reporting": export_event(regional.event)["table_reporting"]}
    [added], [removed] = map(say, differences(before, after)), map(say, differences(after, before))
    assert added.startswith("Qui saisit les scores\xa0: Les tables déclarent")
    assert (added.endswith("(nouveau)"), removed.endswith("(retiré)")) == (True, True)


def test_the_home_page_does_not_say_that_its_events_are_under_way(regional, desk):
    assert "Récents et à venir" in desk.get("/", headers=FRENCH).text
