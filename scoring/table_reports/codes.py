"""Turning table reporting on, and the secret code that opens each table's page."""

import hmac
import re
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from scoring.models import TableReporting
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.models import Authority, Event
from tournament.tokens import new_secret, new_token

_MODE_SET = EntryKind(
    "reporting.set", _("Changed who enters scores. %(mode)s."), mode=TableReporting.Mode.choices
)
_RENEWED = EntryKind("reporting.code-renewed", _("Renewed the code of table %(table)s."))
_ALL_RENEWED = EntryKind("reporting.codes-renewed", _("Renewed the codes of all the tables."))

# The event's id, the table's number, and a signature of 120 bits.
_CODE = re.compile(r"(\d{1,9})-(\d{1,4})-[\w-]{20}", re.ASCII)


@dataclass(frozen=True)
class TableActor(Actor):
    """Whoever holds a table's code."""

    table_number: int = 0
    # Tells the phones at a table apart. It gives no right.
    device: str = ""


def reporting_mode(event: Event) -> TableReporting.Mode:
    stored = TableReporting.objects.filter(event=event).values_list("mode", flat=True).first()
    return TableReporting.Mode(stored or TableReporting.Mode.OFF)


def set_reporting_mode(actor: Actor, mode: TableReporting.Mode) -> None:
    """Sets whether and how tables report their score. Turning reporting off and on again keeps the codes."""
    with change(actor) as log:
        if mode != reporting_mode(actor.event):
            TableReporting.objects.update_or_create(event=actor.event, defaults={"mode": mode})
            log(_MODE_SET, mode=mode)


def renew_codes(actor: Actor, table_number: int | None) -> None:
    """Ends one table's printed code, or every table's."""
    with change(actor) as log:
        reporting = TableReporting.objects.get_or_create(event=actor.event)[0]
        if table_number is None:
            reporting.secret, reporting.renewals = new_secret(), {}
            log(_ALL_RENEWED)
        else:
            reporting.renewals[str(table_number)] = new_token()
            log(_RENEWED, table=table_number)
        reporting.save(update_fields=["secret", "renewals"])


def table_codes(event: Event, numbers: Iterable[int]) -> dict[int, str]:
    """Each table's code, the same at every call until it is renewed. Empty while reporting is off."""
    reporting = _turned_on(event.pk)
    return {number: _code(reporting, number) for number in numbers} if reporting else {}


def table_links(event: Event, numbers: Iterable[int]) -> dict[int, str]:
    """The path of each table's page, to print as a QR code. Empty while reporting is off."""
    return {n: reverse("table-link", args=[code]) for n, code in table_codes(event, numbers).items()}


def code_holder(code: str) -> TableActor | None:
    """The actor for a table's code. None for a wrong or renewed code, and while reporting is off."""
    parts = _CODE.fullmatch(code)
    reporting = _turned_on(int(parts[1])) if parts else None
    if parts and reporting and hmac.compare_digest(code, _code(reporting, int(parts[2]))):
        return TableActor(reporting.event, Authority.TABLE, table_number=int(parts[2]))
    return None


def _turned_on(event_id: int) -> TableReporting | None:
    rows = TableReporting.objects.select_related("event").exclude(mode=TableReporting.Mode.OFF)
    return rows.filter(event=event_id, event__deleted_at=None).first()


def _code(reporting: TableReporting, number: int) -> str:
    signed = f"{number} {reporting.renewals.get(str(number), '')}"
    signature = hmac.digest(reporting.secret.encode(), signed.encode(), "sha256")[:15]
    return f"{reporting.event_id}-{number}-{urlsafe_b64encode(signature).decode()}"
