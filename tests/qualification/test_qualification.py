import pytest
from django.utils.html import strip_tags

from games.models import Hold
from games.rounds.round_edits import hold_scores
from scoring.models import TieMethod
from scoring.qualification import finalists
from scoring.qualification.proposals import field_of, flags
from scoring.standings import public_results
from tests.builders import enter, make_event, play
from tests.qualification.builders import confirm, line_up, stay_home
from tournament.core.refusal import Refusal
from tournament.teams.teams import TeamDetails, register_team, withdraw_team


def test_the_finalist_is_completed_and_a_taken_name_gains_its_club(events):
    regional, final = events
    withdraw_team(regional, regional.event.teams.get(name="Sud"))
    stay_home(regional, "Nord 1", "Nord 2")
    qualification = confirm(regional, "centre")
    assert (qualification.finalist.event, qualification.finalist.name) == (final.event, "centre (Ludo-club)")
    assert line_up(qualification) == ["Nord 3", "Nord 4", "Est 1", "Est 2"]


def test_a_correction_flags_the_finalist_and_only_confirming_replaces_it(events):
    regional, final = events
    first = confirm(regional)
    enter(regional, 25, table=2, amends=1, reason="Fiche relue")
    for event in (regional.event, final.event):
        assert [str(doubt) for _, doubt in flags(event)] == ["“Sud” now comes first."]
    assert line_up(first)[0] == "Nord 1"
    second = confirm(regional, "Sud")
    assert (second.finalist, second.finalist.name, line_up(second)[0]) == (first.finalist, "Sud", "Sud 1")
    assert list(flags(regional.event)) == []


def test_a_finalist_that_has_played_is_never_changed_from_its_regional(events):
    regional, final = events
    confirm(regional)
    enter(final, 20)
    stay_home(regional, "Nord 1")
    with pytest.raises(Refusal, match="“Nord” has already played in the final"):
        confirm(regional)
    assert len(list(flags(final.event))) == 1
    withdraw_team(final, final.event.teams.get(name="Nord"))
    direct = register_team(final, TeamDetails("Nord bis", ["Nord 2", "Nord 3", "Nord 4", "Sud 1"]))
    assert (confirm(regional).finalist, list(flags(final.event))) == (direct, [])


def test_a_finalist_that_was_typed_into_the_final_is_not_entered_twice(events):
    regional, final = events
    direct = register_team(
        final, TeamDetails("Nord", ["nord 4", "Nord 3", "Nord 2", "Nord 1"], contact_name="Zoé")
    )
    finalist = confirm(regional).finalist
    assert (finalist, finalist.name, finalist.contact_name, final.event.teams.count()) == (
        direct,
        "Nord",
        "Zoé",
        2,
    )


def test_a_tie_waits_for_the_organiser_and_the_board_shows_the_method(events, client):
    regional, _final = events
    for number in (1, 2, 3):
        enter(regional, 22, number, table=2, amends=1, reason="Fiche relue")
    with pytest.raises(Refusal, match="how the tie was settled"):
        confirm(regional)
    finalists.settle_tie(regional, [2, 1], TieMethod.PLAY_OFF)
    assert [team.name for team in field_of(regional.event).teams.values()][:2] == ["Sud", "Nord"]
    assert line_up(confirm(regional, "Sud"))[0] == "Sud 1"
    assert [row.rank for row in public_results(regional.event).standings] == [1, 1, 3, 4]
    assert "Tie settled (Play-off), in this order: Sud, Nord." in strip_tags(
        client.get("/events/regional/").text
    )


def test_going_below_the_third_team_needs_a_reason(events):
    regional, _final = events
    stay_home(regional, *(f"{team} {n}" for team in ("Nord", "Sud", "Est") for n in (2, 3, 4)))
    with pytest.raises(Refusal, match="record why"):
        confirm(regional)
    assert line_up(confirm(regional, reason="Grève des trains")) == ["Nord 1", "Sud 1", "Est 1", "Ouest 1"]


def test_held_scores_cannot_leak_through_the_final(events):
    regional, final = events
    hold_scores(regional, regional.event.rounds.last(), Hold.UNTIL_REVEALED)
    with pytest.raises(Refusal, match="reveal any held scores"):
        confirm(regional)
    assert final.event.teams.count() == 1


def test_a_large_regional_offers_its_leading_teams_until_more_are_needed(organiser, desk):
    names = [f"Club {letter}" for letter in "ABCDEFGHIJKLMNOP"]
    regional = make_event(organiser, full=names)
    for number in (1, 2, 3):
        play(regional, number, range(25, 9, -1))

    def offered(query=""):
        page = desk.get(f"/events/regional/desk/qualification/{query}")
        teams = [team for team, _players in page.context["form"].fields["player_1"].choices if team]
        assert ('href="?all"' in page.text) == (teams != names)
        return teams

    assert (offered(), offered("?all")) == (names[:12], names)
    last = regional.event.teams.get(name="Club P").line_up()
    chosen = {f"player_{n}": player.pk for n, player in enumerate(last, 1)}
    desk.post("/events/regional/desk/qualification/", {"name": "Club P", "reason": "Forfaits", **chosen})
    assert regional.event.qualification.name == "Club P"
    assert offered() == names
    assert list(flags(regional.event)) == []

    confirm(regional, "Club A")
    assert offered() == names[:12]
    stay_home(regional, *(f"{name} {n}" for name in names[:12] for n in (1, 2, 3, 4)))
    assert offered() == names
    assert desk.get("/events/regional/desk/qualification/").context["form"]["name"].initial == "Club M"


@pytest.mark.parametrize(
    ("name", "entered"),
    [
        ("Régionale de Saint-Germain-en-Laye et environs", "Régionale de Saint-Germain-en-Laye et…"),
        ("x" * 41, "x" * 39 + "…"),
        ("x" * 40, "x" * 40),
    ],
)
def test_the_event_name_that_a_taken_name_gains_is_cut_at_a_word(events, name, entered):
    regional, _final = events
    regional.event.name, regional.event.venue = name, ""
    regional.event.save()
    assert confirm(regional, "Centre").finalist.name == f"Centre ({entered})"
