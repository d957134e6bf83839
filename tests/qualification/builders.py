"""Steps of a qualification, for the `events` fixture."""

from scoring.qualification import finalists
from scoring.qualification.proposals import field_of


def confirm(regional, name="Nord", reason=""):
    return finalists.confirm_finalist(regional, name, field_of(regional.event).proposal.players, reason)


def stay_home(regional, *names):
    ids = list(regional.event.players.filter(name__in=names).values_list("pk", flat=True))
    finalists.mark_who_cannot_travel(regional, ids, ids)


def confirm_proposal(regional, staying=""):
    """Confirms the proposed finalist under its proposed name, once the team `staying` has stayed home."""
    absent = list(regional.event.players.filter(pair__team__name=staying).values_list("pk", flat=True))
    finalists.mark_who_cannot_travel(regional, absent, absent)
    field = field_of(regional.event)
    finalists.confirm_finalist(regional, field.proposed_name, field.proposal.players)


def line_up(qualification):
    return [player.name for player in qualification.finalist.line_up()]
