import pytest

from scoring.models import Offence, Penalty, Sanction
from scoring.sheets.entries import GameReference
from scoring.sheets.penalties import PenaltyEntry, cancel_penalty, record_penalty
from tests.builders import game_at, make_referee, play
from tournament.core.refusal import Refusal


def penalise(actor, offence=Offence.SIGN, sanction=Sanction.RED, **more):
    return record_penalty(actor, PenaltyEntry(GameReference.of(game_at(actor)), offence, sanction, **more))


def test_a_resent_penalty_is_stored_once(regional):
    assert penalise(regional, key="k") == penalise(regional, key="k") == Penalty.objects.get()


@pytest.mark.parametrize("offence", [Offence.SIGN, Offence.OTHER])
def test_a_sanction_outside_the_rulebook_needs_a_note(regional, offence):
    with pytest.raises(Refusal, match="note"):
        penalise(regional, offence, Sanction.BLUE)
    assert penalise(regional, offence, Sanction.BLUE, note="Beginners").note == "Beginners"


def test_exclusion_spares_the_other_pair_and_only_an_organiser_reverses_it(final):
    guilty, innocent = (seat.pair.team for seat in game_at(final).seats.all())
    referee = make_referee(final)
    penalty = penalise(referee, Offence.CHEATING, Sanction.EXCLUSION, team_number=guilty.number)
    assert list(final.event.teams.filter(status="excluded")) == [guilty] != [innocent]
    with pytest.raises(Refusal, match="organiser"):
        cancel_penalty(referee, penalty, "Wrong team")
    cancel_penalty(final, penalty, "Wrong team")
    assert not final.event.teams.filter(status="excluded").exists()
    assert Penalty.objects.get().cancel_reason == "Wrong team"


def test_a_team_from_another_table_cannot_be_excluded(regional):
    with pytest.raises(Refusal, match="does not sit"):
        penalise(regional, Offence.CHEATING, Sanction.EXCLUSION, team_number=2)


def test_a_referees_penalty_after_closing_goes_to_the_organiser(regional, referee):
    play(regional, 1, [20, 20, 20, 20])
    conflict = penalise(referee)
    assert (conflict.kind, conflict.cause, conflict.values["offence"]) == ("penalty", "closed", "sign")
