"""A list of people adds a detail to a name only where it says something more."""

from scoring.desk.setup.records import ErasureForm
from scoring.privacy import erase_person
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


def erasable(event):
    return list(ErasureForm(event=event).fields["person"].choices)[1:]


def test_a_stand_in_is_listed_once_and_that_line_erases_every_seat(regional):
    event = regional.event
    for name in ("Zoé", "Éloïse", "Zoé", "eloise"):
        event.players.create(name=name)
    register_team(regional, TeamDetails("Homonymes", ["Zoé", "Zoé"]))
    keys = {label: key for key, label in erasable(event)}
    labels = [label for _key, label in erasable(event) if "Stand-ins" in label or "Homonymes" in label]
    assert labels == ["Éloïse (Stand-ins)", "Zoé (Homonymes)", "Zoé (Homonymes)", "Zoé (Stand-ins)"]
    erase_person(regional, event.players.get(pk=keys["Éloïse (Stand-ins)"].removeprefix("player-")))
    assert list(event.players.filter(pair=None).values_list("name", flat=True)) == ["Zoé", "", "Zoé", ""]
