"""The form submission being handled, for `change()`: its idempotency key, and what its page showed.

`IdempotencyMiddleware` sets it for each POST that carries the form markers.
"""

from contextvars import ContextVar
from dataclasses import dataclass, field

from tournament.core.encrypted_store import store_value
from tournament.core.locks import Lock
from tournament.core.refusal import Refusal

# Stored under the idempotency key once the form is saved, until the response replaces it.
SAVED = "saved"


@dataclass(frozen=True)
class Seen:
    """What a page showed when it was rendered."""

    # The id of the latest journal entry.
    journal: int | None = None
    # A lasting id for what the page named by number, as {"round 2": "17", "team 5": "<identity>"}.
    ids: dict[str, str] = field(default_factory=dict)
    # The stored values in its form's fields. None if the form is only a button.
    fields: dict[str, list[str]] | None = None


@dataclass
class Submission:
    key: str
    seen: Seen
    is_saved: bool = False
    is_refused: bool = False
    # Its form was merged with stored values that were read before the event's lock was taken.
    awaits_lock: bool = False

    def mark_saved(self, location: str = "") -> None:
        """Call it in the transaction that saves, so that a resend saves nothing even after a crash.

        After such a crash, the resend is redirected to `location`.
        """
        store_value(self.key, {"location": location, "cookies": []} if location else SAVED)
        self.is_saved = True


current_submission: ContextVar[Submission | None] = ContextVar("current_submission", default=None)


class ConcurrentEdit(Exception):
    """The event changed between the merge of a form and its lock. The view runs again, under the lock."""

    def __init__(self, locks: list[Lock]) -> None:
        self.locks = locks


class StaleForm(Refusal):
    """The URL now refers to another object than the one that the page showed, or to none."""


def seen() -> Seen:
    submission = current_submission.get()
    return submission.seen if submission else Seen()
