"""What we tell someone who asks for the impossible.

Free of Django, so that rules can refuse too: the message stays an untranslated English template with its
values until `tournament.core.language.say` shows it.
"""


class Phrase:
    """A message with `%(name)s` placeholders. A value may be another phrase, or a list of values."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message = message
        self.values = values

    def __str__(self) -> str:
        return self.message % {name: _in_english(value) for name, value in self.values.items()}

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"


class Refusal(Exception):
    """A user's mistake, as opposed to a bug. It names the cause and, where it can, the way out.

    `field` is the form field at fault, if there is one.
    """

    def __init__(self, message: str, /, field: str | None = None, **values: object) -> None:
        self.phrase = Phrase(message, **values)
        self.field = field
        super().__init__(str(self.phrase))


def changed_meanwhile() -> Refusal:
    """The refusal for a request about something that was changed or deleted after its page was shown."""
    return Refusal("Someone has just changed or removed this. Check the page and try again.")


def _in_english(value: object) -> str:
    return ", ".join(map(_in_english, value)) if isinstance(value, list | tuple) else str(value)
