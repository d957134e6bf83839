from tournament.core.changes import in_lock_order
from tournament.models import Event, Phase


def test_events_are_locked_by_primary_key_with_finals_last():
    phases = {4: Phase.REGIONAL, 1: Phase.FINAL, 3: Phase.FRIENDLY, 2: Phase.REGIONAL}
    events = [Event(pk=pk, phase=phase) for pk, phase in phases.items()]
    assert [event.pk for event in in_lock_order(events)] == [2, 3, 4, 1]
