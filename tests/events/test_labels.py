"""A list of people adds a detail to a name only where it says something more."""

from games.rounds.round_edits import name_stand_ins
from tests.builders import game_at, make_event
from tournament.models import User
from tournament.privacy.people import erase_person
from tournament.privacy.views.organisers import ErasureForm
from tournament.teams.teams import TeamDetails, register_team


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


def test_stand_ins_of_one_name_are_told_apart_by_their_seats(organiser):
    actor = make_event(organiser, half=["Duo"])
    for round in (1, 2):
        name_stand_ins(actor, game_at(actor, round), ["Zoé", "Luc"])
    keys = {label: key for key, label in erasable(actor.event) if "Zoé" in label}
    assert list(keys) == ["Zoé (stand-in in round 1, table 1)", "Zoé (stand-in in round 2, table 1)"]
    first, second = (actor.event.players.get(pk=key.removeprefix("player-")) for key in keys.values())
    [left] = erase_person(actor, first)
    assert "If it is the same person, erase that line too" in str(left)
    assert list(actor.event.players.filter(name="Zoé")) == [second]
