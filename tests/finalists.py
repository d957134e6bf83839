"""Steps of a qualification, for the `events` fixture."""

from scoring.qualification import finalists
from scoring.qualification.proposals import field_of


def confirm(regional, name="Nord", reason=""):
    return finalists.confirm_finalist(regional, name, field_of(regional.event).proposal.players, reason)


def stay_home(regional, *names):
    ids = list(regional.event.players.filter(name__in=names).values_list("pk", flat=True))
    finalists.mark_who_cannot_travel(regional, ids, ids)


def line_up(qualification):
    return [player.name for player in qualification.finalist.line_up()]
