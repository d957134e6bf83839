"""Long selects, and the tabs above an organiser's pages."""

from django import forms
from django.test.html import parse_html

from tournament.web.forms.selects import LongChoices, LongSelect

MARKUP = """"><option value="2"> & l'été</textarea>"""
ATTRIBUTES = {"id": "id_a", "required": True, "disabled": False, "maxlength": 1000, "title": MARKUP}


def test_shared_choices_are_selected_as_django_selects_them():
    choices = [("", "—"), (MARKUP, [(1, MARKUP), (12, "Douze")]), (2, "Deux"), (MARKUP, "Piège"), (2, "Bis")]
    shared = LongSelect(choices=LongChoices(choices))
    for value in (None, 1, 2, 12, 3, MARKUP, ""):
        expected = forms.Select(choices=choices).render("a", value, ATTRIBUTES)
        assert parse_html(shared.render("a", value, ATTRIBUTES)) == parse_html(expected)


def test_the_tabs_follow_the_page_the_event_and_the_language(regional, final, desk):
    def current_tab(address):
        before, _mark, after = desk.get(address).text.partition('aria-current="page"')
        return before.rpartition('href="')[2].partition('"')[0], after.partition(">")[2].partition("<")[0]

    assert current_tab("/events/final/desk/teams/1/") == ("/events/final/desk/teams/", "Teams")
    assert current_tab("/events/final/desk/rounds/") == ("/events/final/desk/rounds/", "Rounds")
    assert current_tab("/events/regional/desk/teams/") == ("/events/regional/desk/teams/", "Teams")
    assert current_tab("/events/final/desk/teams/?lang=fr") == ("/events/final/desk/teams/", "Équipes")
