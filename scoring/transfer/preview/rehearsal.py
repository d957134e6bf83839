"""Previews an import by running it on a scratch database in memory, so the real one is only read."""

from collections.abc import Callable
from dataclasses import dataclass

from scoring.results import Results, organiser_results
from scoring.transfer.event_file.exporting import export_event
from scoring.transfer.event_file.roster import Roster
from scoring.transfer.event_file.rows import Inserts, scratch_database, scratch_keys
from scoring.transfer.preview.differences import became, differences
from tournament import pictures
from tournament.core.bulk_work import bulk_work
from tournament.core.refusal import Phrase
from tournament.models import Event, JournalEntry, Staff


@dataclass(frozen=True)
class Preview:
    results: Results
    differences: list[Phrase]
    # The revision of the event that it was compared with.
    revision: str = ""
    # Whether the file holds a name or a contact that was erased here, and stays so.
    withheld: bool = False


@bulk_work()
def rehearse(read: Callable[[], Roster]) -> Preview:
    """Runs an import on a scratch database, for its preview.

    `read` gives the rows of a new event, or those that would replace a stored one's.
    """
    # The revision is read first, so whatever changes from here on shows the preview again.
    roster = read()
    event = roster.event
    before = (organiser_results(event), export_event(event, with_journal=False)) if event.pk else None
    draft = roster.draft
    draft.rows[Staff] += roster.stored.staff
    draft.rows[JournalEntry].clear()
    draft.number(scratch_keys)
    with scratch_database():
        event.championship = None
        if event.logo:
            pictures.stored(event.logo)
        Event.objects.bulk_create([event])
        Inserts(draft).run(event)
        results = organiser_results(event)
        file = export_event(event, with_journal=False) if before else {}
    if before is None:
        return Preview(results, [], withheld=roster.stored.withheld)
    was, now = _leaders(before[0]), _leaders(results)
    identities = [
        {team["identity"] for team in each["teams"] if team["name"] in names}
        for each, names in ((before[1], was), (file, now))
    ]
    first_place = [became(Phrase("First place"), was, now)] if identities[0] != identities[1] else []
    found = [*first_place, *differences(before[1], file)]
    return Preview(results, found, event.revision, roster.stored.withheld)


def _leaders(results: Results) -> list[str]:
    return [row.team.name for row in results.leaders]
