"""A round that has not started may hold records, and its event's file must still open."""

import pytest

from games.rounds.formats import RoundFormat, Seating, Variant
from games.rounds.round_edits import edit_round
from scoring.models import Offence, Sanction
from scoring.sheets.entries import GameReference
from scoring.sheets.penalties import PenaltyEntry, record_penalty
from scoring.sheets.sheets import withdraw_sheet
from tests.builders import drawn, enter, game_at
from tests.event_files.builders import load
from tournament.desk.closing import cancel_start
from tournament.event_files.format.exporting import export_event


def assert_opens(event):
    file = export_event(event)
    assert export_event(load(file, "bis"))["rounds"] == file["rounds"]


def test_a_penalty_before_the_start(regional):
    record_penalty(regional, PenaltyEntry(GameReference.of(game_at(regional)), Offence.SIGN, Sanction.RED))
    assert_opens(regional.event)


@pytest.mark.parametrize(
    ("was", "becomes", "sheet"),
    [
        (Variant.FIVE_COLOURS, Variant.AVALANCHE, {"score": 20, "stacks": dict.fromkeys("KRBYG", 4)}),
        (Variant.FIVE_COLOURS, Variant.AVALANCHE, {"score": 25, "ending": "perfect"}),
        (Variant.AVALANCHE, Variant.FIVE_COLOURS, {"score": 28}),
    ],
)
def test_a_sheet_withdrawn_before_the_variant_changed(regional, was, becomes, sheet):
    round = drawn(regional)
    edit_round(regional, round, RoundFormat(Seating.TEAMS, was))
    withdraw_sheet(regional, enter(regional, **sheet), "Mauvaise variante")
    cancel_start(regional, round)
    edit_round(regional, round, RoundFormat(Seating.TEAMS, becomes))
    assert_opens(regional.event)
