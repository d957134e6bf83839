"""A list of people adds a detail to a name only where it says something more."""

from tournament.models import User
from tournament.teams import TeamDetails, register_team


def test_an_account_named_like_its_user_name_is_not_named_twice(regional, desk):
    for username in ("nadia", "nadia-b"):
        User.objects.create(username=username, name="Nadia")
    text = desk.get("/events/regional/desk/settings/organisers/").text
    assert ("Nadia (nadia)" in text, "Nadia (nadia-b)" in text) == (False, True)


def test_a_player_named_like_their_team_is_not_named_twice(regional, desk):
    register_team(regional, TeamDetails("Nadia", ["Nadia", "Luc"]))
    text = desk.get("/events/regional/desk/settings/privacy/").text
    assert ("Nadia (Nadia)" in text, "Luc (Nadia)" in text) == (False, True)
