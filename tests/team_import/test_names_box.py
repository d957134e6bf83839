"""The box saves plain names at once, and shows how it read any other line before it saves anything."""

import pytest

from tests.builders import make_event
from tests.forms import forms_in, open_form
from tests.registration.builders import TEAMS, line_ups, looking
from tournament.models import Party
from tournament.team_import.name_lines import read_lines

BOX = TEAMS + "names/"
MIXED = "Ana\r\n1/ Carl\r\nBob - bob@example.org\r\nHal (arrive à 20:30)\r\nIvy: 2 places"


@pytest.fixture
def check(organiser, desk):
    """Types a text in the box, and returns the form that shows how it was read."""
    make_event(organiser)

    def check(text):
        page = open_form(desk, BOX).send(names=text).text
        return next(form for form in forms_in(desk, BOX, page) if "checked" in form.values)

    return check


@pytest.mark.parametrize(
    "line",
    [
        "Jean-Pierre N’Diaye",
        "ana, bob et cid",
        "Charles de La Tour & Maëlle d'Arc",
        "Les 2 Rives : Ana + Bob",
        "Camille M.",
        "ANA GIL",
        "王芳",
    ],
)
def test_these_are_plain_names(line):
    assert read_lines(line)[0].is_plain


@pytest.mark.parametrize(
    ("line", "players", "left_out"),
    [
        ("1/ Carl", ["Carl"], []),
        ("Bob - bob@example.org", ["Bob"], []),
        ("Hal (arrive à 20:30)", ["Hal"], ["arrive à 20:30"]),
        ("Ivy: 2 places", ["Ivy"], ["2 places"]),
        ("Ana +1", ["Ana"], ["1"]),
        ("Ana - peut-être", ["Ana"], ["peut-être"]),
        ("Ana - Bob", ["Ana", "Bob"], []),
        ("Ana, absente", ["Ana", "absente"], []),
        ("GIL, Ana", ["GIL", "Ana"], []),
        ("Ana et sa sœur", ["Ana", "sa sœur"], []),
        ("Ana 👍", ["Ana 👍"], []),
        ("Ana ?", ["Ana ?"], []),
        ("Participants", ["Participants"], []),
        ("Comètes:", ["Comètes"], []),
        ("ana@example.org", [], []),
    ],
)
def test_any_other_line_is_to_be_confirmed(line, players, left_out):
    [read] = read_lines(line)
    assert (read.is_plain, read.details.players, read.left_out) == (False, players, left_out)


def test_nothing_is_saved_before_the_reading_is_confirmed_and_then_only_once(check):
    form = check(MIXED)
    assert looking() == []
    form.send()
    form.send()
    assert looking() == [["Ana"], ["Carl"], ["Bob"], ["Hal"], ["Ivy"]]
    assert Party.objects.get(players__name="Bob").contact_email == "bob@example.org"


def test_a_reading_is_corrected_or_left_out(check):
    check(MIXED).send(**{"players-2": "", "players-5": "Ivy\r\n\r\nJo", "name-5": "Duo"})
    assert (looking(), line_ups()) == ([["Ana"], ["Bob"], ["Hal"]], {"Duo": ["Ivy", "Jo"]})


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [("players-4", "A\nB\nC\nD\nE", "four names at most"), ("contact_email-3", "bob@", "valid email")],
)
def test_a_bad_correction_saves_nothing_and_keeps_the_others(check, field, text, cause):
    answer = check(MIXED).send(**{field: text, "players-2": "Carla"})
    assert cause in answer.context["form"].errors[field][0]
    assert ("Carla</textarea>" in answer.text, looking()) == (True, [])


def test_going_back_gives_the_list_as_it_was_typed(check):
    assert (f"{MIXED}</textarea>" in check(MIXED).send(retype="").text, looking()) == (True, [])


def test_the_same_list_confirmed_from_a_second_tab_is_questioned(check):
    one, other = check(MIXED), check(MIXED)
    one.send()
    assert "sent_again.html" in [template.name for template in other.send(**{"players-2": "Karl"}).templates]
    assert "already saved" in other.send(follow=True).text
    assert len(looking()) == 5


def test_going_back_to_the_readings_asks_once_before_the_list_is_added_again(organiser, desk):
    def form_in(response):
        return next(form for form in forms_in(desk, BOX, response.text) if "names" in form.values)

    make_event(organiser)
    box = open_form(desk, BOX)
    form_in(box.send(names=MIXED)).send()
    question = box.send(names=MIXED)
    assert "You have already sent this form" in question.text
    form_in(form_in(question).send(resend_answer="as-well")).send()
    assert len(looking()) == 10
