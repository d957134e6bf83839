"""Where an event stands for the public: announced, open for sign-up, today, in play, over."""

from datetime import date, datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.standings.shapes import EventResult, Results
from tournament.core.language import written_date
from tournament.models import EventStatus, Writer

# A laptop with nothing new says so every half minute.
_SILENCE = timedelta(seconds=75)


class Stage(StrEnum):
    COMING = "coming"
    TODAY = "today"
    # Its day has passed, and its results have not reached this site.
    AWAITED = "awaited"
    IN_PLAY = "in-play"
    OVER = "over"
    POSTPONED = "postponed"
    CANCELLED = "cancelled"

    @property
    def label(self) -> str:
        return {
            Stage.COMING: _("To come"),
            Stage.TODAY: _("Today"),
            Stage.AWAITED: _("Results awaited"),
            Stage.IN_PLAY: _("In play"),
            Stage.OVER: _("Finished"),
            Stage.POSTPONED: str(EventStatus.POSTPONED.label),
            Stage.CANCELLED: str(EventStatus.CANCELLED.label),
        }[self]


def today_in(time_zone: str) -> date:
    return timezone.now().astimezone(ZoneInfo(time_zone)).date()


def days_to(event: EventResult) -> int:
    return (event.date - today_in(event.time_zone)).days


def stage_of(results: Results) -> Stage:
    event = results.event
    if event.status != EventStatus.PLANNED:
        return Stage(event.status)
    if results.has_begun:
        return Stage.OVER if results.is_over else Stage.IN_PLAY
    days = days_to(event)
    if days == 0:
        return Stage.TODAY
    return Stage.COMING if days > 0 else Stage.AWAITED


def takes_sign_ups(results: Results) -> bool:
    """`tournament.registration.sign_up.is_open`, from the results and with no query."""
    event = results.event
    in_time = not _has_passed(event.sign_up_deadline)
    is_ahead = stage_of(results) in (Stage.COMING, Stage.TODAY, Stage.POSTPONED) and not results.has_begun
    return event.sign_up_open and in_time and is_ahead and event.writer == Writer.HERE


def is_silent(event: EventResult) -> bool:
    """Whether it is lent to a laptop from which no updates arrive."""
    return event.writer == Writer.LAPTOP and (not event.heard_at or _has_passed(event.heard_at + _SILENCE))


def is_live(results: Results) -> bool:
    return not (results.is_over or is_silent(results.event))


def last_update(results: Results) -> str:
    """What an event's pages say in place of “Live”. Empty unless its laptop has fallen silent."""
    event = results.event
    if not (event.heard_at and is_silent(event)):
        return ""
    at = written_date(event.heard_at.astimezone(ZoneInfo(event.time_zone)), "j F, H:i")
    return _("Last update: %(at)s") % {"at": at}


def version_of(results: Results) -> str:
    """The cache key of an event's pages: its revision, and all that they take from the clock."""
    event = results.event
    version = f"{event.revision}~silent" if is_silent(event) else event.revision
    if results.has_begun:
        return version
    return f"{version}~{max(days_to(event), -1)}{'x' * _has_passed(event.sign_up_deadline)}"


def _has_passed(deadline: datetime | None) -> bool:
    return deadline is not None and deadline <= timezone.now()
