import re
from urllib.parse import unquote

import pytest
from django.utils.html import strip_tags

from scoring.qualification.finalists import confirm_finalist
from scoring.qualification.proposals import field_of
from tests.builders import enter, make_event, play
from tests.forms import open_form
from tests.registration.builders import join, open_sign_up, signed_up
from tests.servers import link_in
from tournament.core.jobs import run_due_jobs
from tournament.models import Team
from tournament.registration.sign_up import issue_link
from tournament.seasons.championships import create_championship
from tournament.teams.teams import exclude_team

PAGE = "/events/final/desk/teams/coming/"


@pytest.fixture
def season(organiser, desk):
    """The final's actor, and the regional's links. Un and Deux went as “Un”, and Centre has no contact."""
    france = create_championship(organiser, "France")
    regional = make_event(organiser, championship=france)
    final = make_event(organiser, "final", full=["Centre"], championship=france)
    open_sign_up(regional)
    links = {"Un": signed_up("Un", "Ana", "Bob"), "Deux": signed_up("Deux", "Cid", "Dan")}
    links["Last"] = signed_up("Last", "E", "F", "G", "H")
    join(desk, "Un", "Deux")
    for number in (1, 2, 3):
        play(regional, number, [20, 10])
    confirm_finalist(regional, "Un", field_of(regional.event).proposal.players)
    return final, links


def coming():
    return [team.name for team in Team.objects.exclude(coming_confirmed_at=None)]


def test_each_contact_of_a_finalist_is_mailed_a_link_that_confirms(
    season, desk, client, settings, mailoutbox
):
    settings.SENDS_MAIL = True
    assert desk.get(PAGE).text.count("No contact") == 1
    assert "pass the link on yourself" in open_form(desk, PAGE).send(follow=True).text
    run_due_jobs()
    assert [message.to for message in mailoutbox] == [["ana@example.org"], ["cid@example.org"]]
    link = link_in(mailoutbox[1].body)
    assert "has confirmed" in open_form(client, link, having="coming").send(follow=True).text
    assert coming() == ["Un"]
    assert open_form(desk, PAGE).values["team"] == Team.objects.get(name="Centre").identity.hex
    open_form(client, link, having="coming").send()
    assert coming() == []


def test_without_mail_the_links_go_through_the_organisers_own_program(season, desk):
    shown = open_form(desk, PAGE).send()["Location"]
    letter = desk.get(shown).context["letters"][1]
    assert letter["mailto"].startswith("mailto:ana@example.org?subject=Final&body=")
    assert letter["link"] in unquote(letter["mailto"])


def test_the_links_say_whose_they_are_under_one_notice(season, desk):
    shown = desk.get(open_form(desk, PAGE).send()["Location"])
    assert [each.name for each in shown.templates].count("laptop/phones_notice.html") == 1
    assert re.findall("Link for (.*)", strip_tags(shown.text))[1:] == ["Ana, Bob", "Cid, Dan"]


def test_a_private_page_names_the_final_once(season, client):
    final, links = season
    own = f"/links/team/{issue_link(final, Team.objects.get(name='Centre'))}/"
    texts = [strip_tags(client.get(link).text.partition("<main")[2]) for link in (links["Deux"], own)]
    # The final's own page has its name in the header.
    assert [" ".join(text.split()).count("Final · ") for text in texts] == [1, 0]


def test_the_regionals_link_confirms_only_for_those_who_qualified(season, client):
    _final, links = season
    assert "We are coming" not in client.get(links["Last"]).text
    client.post(links["Last"], {"coming": "yes"})
    assert coming() == []
    open_form(client, links["Deux"], having="coming").send()
    assert [team.event.slug for team in Team.objects.exclude(coming_confirmed_at=None)] == ["final"]


def test_the_organiser_records_an_answer_given_by_phone(season, desk):
    open_form(desk, "/events/final/desk/teams/1/", "coming/").send()
    assert coming() == ["Centre"]


@pytest.mark.parametrize("obstacle", ["excluded", "play has begun"])
def test_confirming_is_refused_once_it_means_nothing(season, client, obstacle):
    final, _links = season
    centre = Team.objects.get(name="Centre")
    form = open_form(client, f"/links/team/{issue_link(final, centre)}/", having="coming")
    if obstacle == "excluded":
        exclude_team(final, centre, "Triche")
    else:
        enter(final, 20)
    assert ("still to come" in form.send(follow=True).text, coming()) == (True, [])
