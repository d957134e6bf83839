"""What the project writes itself, to be quick, is what Django would write."""

import pytest
from django import forms
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.forms.renderers import DjangoTemplates
from django.template import Context, Engine, Template
from django.test.html import parse_html
from django.urls import NoReverseMatch
from django.utils import timezone

from tournament.web.forms.renderer import Renderer
from tournament.web.forms.selects import LongChoices, LongSelect
from tournament.web.sessions import SessionStore

MARKUP = """"><option value="2"> & l'été</textarea>"""
ATTRIBUTES = {"id": "id_a", "required": True, "disabled": False, "maxlength": 1000, "title": MARKUP}


@pytest.mark.parametrize(
    "widget",
    [
        *(forms.TextInput(), forms.EmailInput(), forms.TelInput(), forms.NumberInput(), forms.HiddenInput()),
        *(forms.PasswordInput(), forms.CheckboxInput(), forms.DateInput({"type": "date"}), forms.TimeInput()),
        *(forms.DateTimeInput(), forms.Textarea()),
    ],
    ids=lambda widget: type(widget).__name__,
)
def test_an_input_is_written_as_django_writes_it(widget):
    for value in (None, "", 0, True, MARKUP, "\nA line", timezone.now()):
        ours, djangos = (
            widget.render("a", value, ATTRIBUTES, each()) for each in (Renderer, DjangoTemplates)
        )
        assert ours == djangos


def test_shared_choices_are_selected_as_django_selects_them():
    choices = [("", "—"), (MARKUP, [(1, MARKUP), (12, "Douze")]), (2, "Deux"), (MARKUP, "Piège"), (2, "Bis")]
    shared = LongSelect(choices=LongChoices(choices))
    for value in (None, 1, 2, 12, 3, MARKUP, ""):
        expected = forms.Select(choices=choices).render("a", value, ATTRIBUTES)
        assert parse_html(shared.render("a", value, ATTRIBUTES)) == parse_html(expected)


def test_addresses_are_those_of_djangos_tag():
    source = (
        "{% url 'home' %} {% url route slug n %} {% url 'board' slug=slug %} {% url 'no' as no %}{{ no }}"
    )
    for route, slug, n in (("round", "lyon", 1), ("round", "lyon", 2), ("game", "nice", "ab12")):
        context = Context({"route": route, "slug": slug, "n": n})
        assert Template(source).render(context) == Engine().from_string(source).render(context)
    with pytest.raises(NoReverseMatch):
        Template("{% url 'round' 'lyon' missing %}").render(Context())


@pytest.mark.django_db
def test_a_session_that_django_stored_opens_until_it_expires():
    stored = db.SessionStore()
    stored["cards"] = {"1": "é"}
    stored.save()
    assert SessionStore(stored.session_key)["cards"] == {"1": "é"}
    Session.objects.update(expire_date=timezone.now())
    expired = SessionStore(stored.session_key)
    assert (dict(expired.items()), expired.session_key) == ({}, None)
    assert dict(SessionStore("abcdefgh\0ij").items()) == {}


def test_kept_tabs_follow_the_page_the_event_and_the_language(regional, final, desk):
    def current_tab(address):
        before, _mark, after = desk.get(address).text.partition('aria-current="page"')
        return before.rpartition('href="')[2].partition('"')[0], after.partition(">")[2].partition("<")[0]

    assert current_tab("/events/final/desk/teams/1/") == ("/events/final/desk/teams/", "Teams")
    assert current_tab("/events/final/desk/rounds/") == ("/events/final/desk/rounds/", "Rounds")
    assert current_tab("/events/regional/desk/teams/") == ("/events/regional/desk/teams/", "Teams")
    assert current_tab("/events/final/desk/teams/?lang=fr") == ("/events/final/desk/teams/", "Équipes")
