"""What `change()` knows of the form that is being handled: its key, and what its page showed.

`tournament.web.forms.repeats` sets it for each POST that carries the markers. A program has none.
"""

from contextvars import ContextVar
from dataclasses import dataclass, field

from tournament.core.locks import Lock
from tournament.core.refusal import Refusal
from tournament.core.sealed_notes import keep_note

# The note of a form that was saved, until the answer replaces it.
SAVED = "saved"


@dataclass(frozen=True)
class Seen:
    """What a page showed when it was rendered."""

    # The id of the latest journal entry.
    journal: int | None = None
    # A lasting id for what the page named by number, as {"round 2": "17", "team 5": "<identity>"}.
    ids: dict[str, str] = field(default_factory=dict)
    # The stored values in its form's fields. None for a mere button.
    fields: dict[str, list[str]] | None = None


@dataclass
class Submission:
    key: str
    seen: Seen
    is_saved: bool = False
    is_refused: bool = False
    # Its form was merged with stored values that were read before the event's lock was taken.
    awaits_lock: bool = False

    def note_saved(self, location: str = "") -> None:
        """Call it in the transaction that saves, so that not even a crash lets a repeat save again.

        After such a crash, the repeat is redirected to `location`.
        """
        keep_note(self.key, {"location": location, "cookies": []} if location else SAVED)
        self.is_saved = True


current_submission: ContextVar[Submission | None] = ContextVar("current_submission", default=None)


class Overtaken(Exception):
    """The event changed between the merge of a form and its lock. The view runs again, under the lock."""

    def __init__(self, locks: list[Lock]) -> None:
        self.locks = locks


class NotWhatWasSeen(Refusal):
    """The address names another object than the page showed, or none."""


def seen() -> Seen:
    submission = current_submission.get()
    return submission.seen if submission else Seen()
