"""Where an event stands for the public: announced, open for sign-up, today, in play, over."""

from datetime import date, datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.standings.shapes import EventResult, Results
from tournament.models import EventStatus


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
    return event.sign_up_open and in_time and is_ahead


def version_of(results: Results) -> str:
    """The cache key of an event's pages: its revision and, before play, all that they take from the clock."""
    event = results.event
    if results.has_begun:
        return event.revision
    return f"{event.revision}~{max(days_to(event), -1)}{'x' * _has_passed(event.sign_up_deadline)}"


def _has_passed(deadline: datetime | None) -> bool:
    return deadline is not None and deadline <= timezone.now()
